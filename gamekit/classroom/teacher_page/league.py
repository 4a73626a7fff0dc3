"""What `gamekit league` does, with the page's files and sandboxes. browser/league.js is its other half."""

import asyncio
import base64
import tempfile
from pathlib import Path
from typing import Any

from gamekit.classroom.league import SHIPPED_LEAGUE, referee
from gamekit.classroom.league.entries import entries_in
from gamekit.classroom.league.rules import read_rules
from gamekit.classroom.marking.finding import Finder
from gamekit.classroom.teacher_page.channel import Channel
from gamekit.classroom.teacher_page.folders import FolderCopy
from gamekit.classroom.teacher_page.marking import LESSONS
from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.league.rounds import as_points, ranked
from gamekit.lessons.originals import NOTEBOOKS, in_language
from gamekit.places import KIT, visible


class LeagueSection:
    """What was chosen has two folders: `drop` with the hand-ins, and `rules`, which may be empty."""

    def __init__(self, channel: Channel, source: int, _name: str, at_once: int) -> None:
        self._channel, self._source, self._at_once = channel, source, at_once
        self._copy = FolderCopy(channel, source, Path(f"/v{source}"))
        self._task = asyncio.create_task(self._run())

    def receive(self, message: dict[str, Any]) -> None:
        pass

    def stop(self) -> None:
        self._task.cancel()

    async def _run(self) -> None:
        try:
            await self._copy.copy_all()
            await self._play()
        except Exception as error:  # Otherwise the page would wait for ever.
            self._show(problem=str(error) if isinstance(error, UserError) else repr(error))
        finally:
            self._copy.remove()

    async def _play(self) -> None:
        rules, top = await read_rules(self._rules_file()), self._copy.top / "drop"
        if len(chosen := [*visible(top, "*")]) == 1:
            [top] = chosen
        with tempfile.TemporaryDirectory() as scratch:
            entries, notes = entries_in(Finder(Path(scratch)).find(top), rules, top)

        def show(done: int) -> None:
            self._show(done=done, all=len(entries), words=referee.progress(done, entries))

        show(0)
        seeds = referee.fresh_seeds(rules.league.rounds)
        standings = await referee.play_league(
            rules, entries, seeds, self._channel.sandbox, self._at_once, show
        )
        rival = translate("built-in rival")
        rows = [
            (place, each.name, as_points(each.score), [rival] * each.is_rival + each.faults)
            for place, each in ranked(standings)
        ]
        race = base64.b64encode(rules.race(seeds, standings).written()).decode()
        self._show(rows=rows, notes=notes, race=race)

    def _rules_file(self) -> Path:
        notebooks = KIT.parent / LESSONS / NOTEBOOKS
        for own in visible(self._copy.top / "rules", "*"):
            own.with_name("art").symlink_to(notebooks / "art")
            return own
        if not (shipped := notebooks / in_language(notebooks, SHIPPED_LEAGUE)).is_file():
            raise UserError(translate("This site's lessons have no league. Choose your own rules."))
        return shipped

    def _show(self, **data: object) -> None:
        self._channel.tell("show", self._source, data)


def league_texts() -> dict[str, str]:
    return {
        "league": translate("Run the robot league"),
        "leagueDrop": translate(
            "Drop the class's robots here. They all play the same new rounds, and so do the league's "
            "built-in rivals, such as the Fox."
        ),
        "leagueRules": translate("For a league of your own, first choose its notebook:"),
        "leagueSandbox": translate(
            "Each robot runs in a sandbox, and gives only moves. This page counts the scores, so a pupil "
            "gains nothing by changing the rules."
        ),
        "leagueAgain": translate("Play new rounds"),
        "leagueTable": translate("The table, and why rounds were lost"),
    }
