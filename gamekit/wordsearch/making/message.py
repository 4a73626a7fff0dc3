"""A hidden message lies in the first cells that no word uses. Unless words break it up, it shows."""

from collections.abc import Container, Iterable


def stretches(cells: Iterable[int], left_over: Container[int], length: int) -> list[list[int]]:
    """The message's cells, in groups that follow one another with no word's letter between."""
    groups: list[list[int]] = [[]]
    for cell in cells:
        if not length:
            break
        if cell in left_over:
            groups[-1].append(cell)
            length -= 1
        elif groups[-1]:
            groups.append([])
    return groups


def harmless_length(length: int) -> int:
    """How many letters of a message may stand together and tell nothing."""
    return 2 if length > 5 else 1
