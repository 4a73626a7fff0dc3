"""Plays the last round again, with the same seed and input, under the rules as they are now."""

from dataclasses import dataclass

from gamekit.engine.palette import SKY
from gamekit.engine.run import MOST_LOGGED_INPUTS, Run
from gamekit.engine.stage import SECONDS_PER_TICK, Round
from gamekit.language import translate
from gamekit.teaching.cards import card, line, table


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
        if not (self.then and self.now):
            return translate("Play a round first. Then change a rule, and run this cell again.")
        if (self.then.ending, self.then.values, self.then.ticks) == (
            self.now.ending,
            self.now.values,
            self.now.ticks,
        ):
            return translate("The same moves give the same result.")
        return translate("The same moves give a different result now.")

    def _rows(self) -> list[tuple[str, ...]]:
        if not (self.then and self.now):
            return []
        both = self.then, self.now
        rows = [
            (translate("Ending"), *(each.ending or translate("Not over yet") for each in both)),
            (translate("Seconds"), *(f"{each.ticks * SECONDS_PER_TICK:.1f}" for each in both)),
            *(
                (f"world.{name}", *(each.values.get(name, "") for each in both))
                for name in self.then.values | self.now.values
            ),
        ]
        heading = "", translate("Your round"), translate("With the rules as they are now"), ""
        return [
            heading,
            *(
                (*row, "" if row[1] == row[2] else "←\N{NO-BREAK SPACE}" + translate("changed"))
                for row in rows
            ),
        ]


def replay_last_round(played: Run) -> Replay:
    stage = played.stage
    then = played.this_round() if stage.input_count or stage.dialog else stage.previous_round
    if then is None:
        return Replay(None, None)
    run = Run(played.rules, (stage.width, stage.height), then.seed, then.given)
    with run.guard:
        run.begin(then.opening)
        for tick, act in (*then.inputs, (then.ticks, None)):
            while run.stage.tick < tick and not run.stage.dialog:
                run.step()
            if run.stage.dialog or act is None:
                break
            run.apply(act)
    return Replay(then, run.this_round())
