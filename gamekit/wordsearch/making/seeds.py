"""Random choices that a seed repeats on every machine."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")
Seed = int | float | str | None


def new_seed() -> str:
    """Short enough to note down."""
    return str(random.SystemRandom().randrange(1_000_000))


class SeededRandom:
    """Built on random() alone, the one method whose sequence Python promises never to change."""

    def __init__(self, seed: Seed) -> None:
        # As text, so that 7 from code and "7" from a text box are one seed.
        self.random = random.Random(None if seed is None else str(seed)).random

    def below(self, limit: int) -> int:
        return int(self.random() * limit)

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.random())
