"""The field for a prediction, and the lines to put in order. Both write into their card's cell."""

import ast
from typing import Any

from traitlets import Unicode

from gamekit.display.cell_editor import CellEditor, Sources
from gamekit.errors import UserError
from gamekit.language import translate
from gamekit.notebook.cells import Names, running_cell
from gamekit.notebook.rewriting import replaced, text_literal, top_level
from gamekit.teaching.challenges import Challenges
from gamekit.teaching.exercises import Ordering, Prediction, answer_to, tidied


class AnswerEditor(CellEditor):
    """`code` is that of a prediction. With none, it is for an ordering."""

    code = Unicode().tag(sync=True)
    first_value = Unicode().tag(sync=True)

    def __init__(self, challenges: Challenges, number: int, names: Names) -> None:
        self._challenges, self._number, self._names = challenges, number, names
        self._exercise = exercise = challenges[number].exercise
        code = exercise.code if isinstance(exercise, Prediction) else ""
        drag = translate(
            "Drag a line up or down, or sideways to indent it. Shift and the arrow keys do the same."
        )
        texts = {
            "label": translate("What will it show?") if code else drag,
            "run": translate("Run it") if code else translate("Check"),
            "place": translate("Line {line}, indent {indent}"),
        }
        first = self._shown(answer_to(names, (challenges.name, number)))
        super().__init__(cell=str(running_cell().identity), code=code, first_value=first, texts=texts)

    def read(self, sources: Sources) -> str:
        call = self._call_in(sources)
        given = [*call.args[1:], *(each.value for each in call.keywords)]
        if given and not isinstance(given[0], ast.Constant):
            return self._shown(ast.unparse(given[0]))
        return self._shown(tidied(str(getattr(given[0], "value", ""))) if given else "")

    def write(self, sources: Sources, value: Any) -> Sources:
        call = self._call_in(sources)
        answer = f", {text_literal(value.rstrip())}" if value.strip() else ""
        return {
            self.cell: replaced(sources[self.cell], call, f"{ast.unparse(call.func)}({self._number}{answer})")
        }

    def _shown(self, answer: str) -> str:
        return self._exercise.arranged(answer) if isinstance(self._exercise, Ordering) else answer

    def _call_in(self, sources: Sources) -> ast.Call:
        for statement in reversed(top_level(sources.get(self.cell, ""))):
            match statement:
                case ast.Expr(ast.Call(function, [ast.Constant(self._number), *_]) as call):
                    shower = self._names.get(ast.unparse(function).partition(".")[0])
                    if getattr(shower, "__self__", shower) is self._challenges:
                        return call
        raise UserError(translate("I cannot find my line in this cell. Click in the cell, and press Ctrl+Z."))
