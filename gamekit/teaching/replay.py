"""Plays the last round again, with the same seed and input, under the rules as they are now."""

from collections.abc import Iterator
from dataclasses import dataclass

from gamekit.engine.palette import SKY
from gamekit.engine.run import MOST_LOGGED_INPUTS, Run
from gamekit.engine.stage import SECONDS_PER_TICK, Outcome, Round
from gamekit.language import translate
from gamekit.live.replaying import played_again
from gamekit.teaching.cards import card, line, table

NONE = Outcome("", b"", {})


@dataclass(repr=False)
class Replay:
    """`then` and `now` are None until a round has been played."""

    then: Round | None
    now: Round | None

    def __repr__(self) -> str:
        return "\n".join([self._title(), *(" | ".join(row) for row in self._rows())])

    def _repr_html_(self) -> str:
        parts = [table(self._rows())]
        if self.then and not self.then.complete:
            parts.append(line(translate("Only the first {n} moves were kept.", n=MOST_LOGGED_INPUTS)))
        return card("replay", SKY, self._title(), *parts)

    def _title(self) -> str:
        if not self.then:
            return translate("Play a round first. Then change a rule, and run this cell again.")
        if not any(mark for *_, mark in self._rows()):
            return translate("The same moves give the same result.")
        if self.then.set_by_hand:
            return translate(
                "{names} was set by hand in your round. A replay repeats only your moves, so it differs.",
                names=", ".join(self.then.set_by_hand),
            )
        return translate("The same moves give a different result now.")

    def _rows(self) -> Iterator[tuple[str, ...]]:
        if not ((then := self.then) and (now := self.now)):
            return
        going_on = translate("Not over yet")
        yield "", translate("Your round"), translate("With the rules as they are now"), ""
        yield (
            translate("Ending"),
            then.ending or going_on,
            now.ending or going_on,
            _mark(then.ending, now.ending),
        )
        before, after = (f"{each.ticks * SECONDS_PER_TICK:.1f}" for each in (then, now))
        yield translate("Seconds"), before, after, _mark(then.ticks, now.ticks)
        for name in then.outcomes | now.outcomes:
            yield from _attribute_rows(name, then.outcomes.get(name, NONE), now.outcomes.get(name, NONE))


def replay_last_round(played: Run) -> Replay:
    stage = played.stage
    then = played.this_round() if stage.input_count or stage.dialog else stage.previous_round
    if then is None:
        return Replay(None, None)
    with played_again(played, then) as run:
        return Replay(then, run.this_round())


def _attribute_rows(name: str, then: Outcome, now: Outcome) -> Iterator[tuple[str, ...]]:
    yield f"world.{name}", then.text, now.text, _mark(then.fingerprint, now.fingerprint)
    if then.text == now.text and then.fingerprint != now.fingerprint:
        # The short text hides the change, so the first item that shows it gets a row.
        for key in then.items | now.items:
            if (before := then.items.get(key, "")) != (after := now.items.get(key, "")):
                yield f"world.{name}{key}", before, after, _mark(before, after)
                return


def _mark(then: object, now: object) -> str:
    return "" if then == now else "←\N{NO-BREAK SPACE}" + translate("changed")
