"""A class's work from the files to the marked rows. The command and the teacher's page both go this way."""

from gamekit.classroom.marking.course import Course
from gamekit.classroom.marking.finding import Arrivals
from gamekit.classroom.marking.jobs import Jobs
from gamekit.classroom.marking.marker import Marker
from gamekit.classroom.marking.problems import Unmarkable, in_words
from gamekit.classroom.marking.rows import Row, conclude, listed, sort_out
from gamekit.classroom.sandboxes import Sandboxes
from gamekit.classroom.worker.project import MOVES
from gamekit.errors import UserError
from gamekit.language import translate

MOST_STRAYS_NAMED = 100


class ClassWork:
    def __init__(self, arrivals: Arrivals, course: Course, only: str | None = None) -> None:
        """With `only`, one lesson counts."""
        self.rows, self._strays = sort_out(arrivals, course, course.named(only) if only else None)
        if all(row.problems and row.problems[0].kind == "stray" for row in self.rows):
            files = listed([row.file for row in self.rows] + self._strays)
            others = " " + translate("Only these files are there: {names}", names=files) if files else ""
            raise UserError(translate("No lesson or project was found.") + others)
        self.course, self.jobs = course, Jobs(course, self.rows)

    async def mark(self, sandboxes: Sandboxes) -> None:
        await sandboxes.for_each(self.rows, lambda row: self.run(row, sandboxes))
        self.rows = conclude(self.rows)

    async def run(self, row: Row, sandboxes: Sandboxes, moves: int = MOVES) -> str:
        """Gives a line about the result. A project that has its game already is not run again."""
        try:
            if row.notebook and not (row.project and row.project.game):
                await Marker(row, self.jobs.for_row(row, moves), sandboxes).run()
        except Unmarkable as error:
            row.problems.insert(0, error.problem)
        score = f"{row.solved}/{len(row.lesson.tasks)}" if row.lesson and row.marks else "-"
        what = row.lesson.name if row.lesson else row.file
        return "  ".join([row.pupil, what, score, *in_words(row.problems)[:1]])

    def summary(self) -> list[str]:
        marked = sum(bool(row.marks or row.project) for row in self.rows)
        robots = sum(row.is_robot for row in self.rows)
        others = len(self.rows) - robots
        lines = [translate("Marked: {marked} of {all}.", marked=marked, all=others)] if others else []
        if projects := sum(bool(row.project) for row in self.rows):
            lines.append(translate("Projects among them: {n}. You give their points.", n=projects))
        if robots:
            sentence = translate(
                "Robots for the league: {n}. They get no marks. To race them, drop them on “Run the robot "
                "league” on the teacher's page, or use gamekit league."
            )
            lines.append(sentence.format(n=robots))
        if self._strays:
            names = listed(self._strays, MOST_STRAYS_NAMED)
            lines.append(translate("These are no lessons, and were not marked: {names}", names=names))
        return lines
