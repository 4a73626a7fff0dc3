"""Names that the notebook still uses, though the text that defined them has been changed or deleted."""

from gamekit.engine.errors import nearest, suggest
from gamekit.language import translate
from gamekit.notebook.cells import Names, cells_of
from gamekit.notebook.definitions import defined_by, definitions_of, statements_in
from gamekit.notebook.trees import parsed, stores
from gamekit.teaching.mistakes.table import Diagnosis


def gone_but_used(names: Names, cell: object = None) -> list[str]:
    """A sentence for each such name, of any cell or only of this one."""
    gone = [name for name, home in definitions_of(names).gone.items() if cell in (None, home)]
    used = _used_in(names) if gone else set()
    return [found.sentence for name in gone if name in used and (found := why_gone(name, names))]


def why_gone(name: str, names: Names) -> Diagnosis | None:
    """It points at the likely misspelling, if there is one."""
    if name not in (gone := definitions_of(names).gone):
        return None
    sentence = translate("No cell defines {name} any more.", name=name)
    if not (cell := cells_of(names).get(gone[name])):
        return Diagnosis(
            f"{sentence} {translate('To get its cell back, choose Edit > Undo Cell Operation.')}"
        )
    used = _used_in(names)
    typed = nearest(name, [each for each in defined_by(cell.source) if each not in used])
    if not typed:
        return Diagnosis(f"{sentence} {translate('To get it back, click in its cell and press Ctrl+Z.')}")
    tree = parsed(cell.source)
    written = [*stores(tree, typed), *(node for node in tree.body if getattr(node, "name", "") == typed)]
    sentence += " " + translate("Its cell now has {name}.", name=typed) + suggest(name)
    return Diagnosis(sentence, next(iter(written), None))


def _used_in(names: Names) -> set[str]:
    return {
        name for cell in cells_of(names).values() for each in statements_in(cell.source) for name in each.uses
    }
