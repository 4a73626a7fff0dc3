"""Solves a word search from what is drawn, as a player does. It shares no code with the game."""

STEPS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class Sight:
    """`texts` are things with `text`, `x` and `y`: from a headless game, or from a real canvas."""

    def __init__(self, texts):
        letters = [each for each in texts if len(each.text) == 1 and each.text.isalpha()]
        self._xs, self._ys = sorted({each.x for each in letters}), sorted({each.y for each in letters})
        self.grid = {(self._xs.index(each.x), self._ys.index(each.y)): each.text for each in letters}

    def point(self, x, y):
        return self._xs[x], self._ys[y]

    def end_cells(self, word):
        for x, y in self.grid:
            for dx, dy in STEPS:
                cells = [(x + step * dx, y + step * dy) for step in range(len(word))]
                if [self.grid.get(cell) for cell in cells] == list(word):
                    return cells[0], cells[-1]
        raise AssertionError(f"The grid does not spell {word}.")

    def ends(self, word):
        return [self.point(*cell) for cell in self.end_cells(word)]

    def keys(self, words):
        """The keys that select these words, from a cursor in the top left corner."""
        x = y = 0
        for word in words:
            for to_x, to_y in self.end_cells(word):
                yield from ["right"] * (to_x - x) + ["left"] * (x - to_x)
                yield from ["down"] * (to_y - y) + ["up"] * (y - to_y)
                yield "space"
                x, y = to_x, to_y
