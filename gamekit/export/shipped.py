"""The course's pictures and puzzles. Every site has them, so no link need carry them."""

from gamekit.lessons.originals import NOTEBOOKS, ORIGINALS


def shipped_files() -> dict[str, bytes]:
    """By the names that a lesson has for them."""
    pictures = {f"art/{file.name}": file for file in sorted((ORIGINALS / NOTEBOOKS).glob("art/*.svg"))}
    puzzles = {f"../puzzles/{file.name}": file for file in sorted(ORIGINALS.glob("puzzles/*.json"))}
    return {name: file.read_bytes() for name, file in (pictures | puzzles).items()}
