"""Which of a lesson's challenges have a card in it. No pupil has seen the others, so they do not count."""

import ast

from gamekit.classroom.marking.reading import NotebookToMark
from gamekit.classroom.syllabus import Lesson
from gamekit.notebook.definitions import statements_in

# A file of checks, and a challenge's number in it. None stands for one that is worked out, as in a loop.
Card = tuple[str, object]


def with_cards_only(lesson: Lesson, own: list[NotebookToMark], shipped: list[NotebookToMark]) -> Lesson:
    """`own` are the teacher's copies, in each language. A card may be taken out of only the one in use."""
    copies, originals = [*map(_cards_in, own)], [*map(_cards_in, shipped)]
    cards = set[Card]().union(*([each for each in copies if each not in originals] or copies))
    # Checks that are used in any other way all count.
    plain = {module for module, _ in cards if (module, None) not in cards}
    tasks = [task for task in lesson.tasks if task.module not in plain or task.key in cards]
    return lesson._replace(tasks=tasks or lesson.tasks)


def _cards_in(notebook: NotebookToMark) -> set[Card]:
    modules: dict[str, str] = {}
    cards: set[Card] = set()
    for statement in (each for source in notebook.sources for each in statements_in(source)):
        match statement.node:
            case ast.ImportFrom(module=str(module)):
                modules |= dict.fromkeys(statement.binds, module)
            case ast.Expr(ast.Call(ast.Name(name), [ast.Constant(number), *_])) if name in modules:
                cards.add((modules[name], number))
            case _:
                cards |= {(modules[name], None) for name in statement.uses & modules.keys()}
    return cards
