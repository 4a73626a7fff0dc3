"""Seeded games, and an oracle for them that uses nothing of the kit.

The oracle plays a second text of each game in a plain loop. In that text every statement and test reports
itself, so it shares no way of finding them with the kit.
"""

import copy
import random
from collections import Counter
from types import SimpleNamespace

PRELUDE = """
from random import randint
total = 0

class Box:
    def __init__(self):
        self.n = 0
    def __eq__(self, other):
        return self.n == other.n

def start(world):
    world.a, world.b, world.items, world.box, world.table = 0, 0, [0], Box(), {"k": [0]}

def draw(world, screen):
    screen.text(9, 9, randint(0, 9))
"""
GAME = "from gamekit import Game\ngame = Game(start, draw, update=update, click=click, seed=7)"
WATCHED = ["world.a", "world.b", "world.items", "world.box", "world.table", "len(world.items)", "total"]
STATEMENTS = [
    "world.a += randint(0, 2)",
    "world.b = world.a % 3",
    "world.b = 0",
    "world.items.append(world.a)",
    "del world.items[1:]",
    "pile[0] += 1",
    "box.n = (box.n + 1) % 4",
    'world.table["k"][0] = world.b',
    "total += 1",
]
TESTS = ["world.a % 2 == 0", "world.b > 0", "randint(0, 9) == 0", "len(pile) > 3", "world.a < 0", "box.n < 9"]
FUNCTIONS = {"inner": "", "outer": "", "later": "", "unused": "", "update": ", dt", "click": ", mouse"}
CALLS = {"outer": ["inner(world)"], "update": ["inner(world)", "outer(world)"], "later": ["outer(world)"]}
CALLS["click"] = [*CALLS["update"], "world.after(0.05, later)"]


class Generated:
    """Each line ends in a comment with a number of its own."""

    def __init__(self, seed):
        self._dice, self._plain, self._reporting = random.Random(seed), [], []
        self.lines = {}
        for name, more in FUNCTIONS.items():
            self._write(0, f"def {name}(world{more}):")
            self._write(1, "global total")
            self._write(1, "pile, box = world.items, world.box")
            self._block(name, 1, [])
        self.source = PRELUDE + "\n".join(self._plain)
        self.moves = [self._dice.choice([1, 2, 7, "click", "click"]) for _ in range(10)]

    def _write(self, depth, plain, reporting=None):
        self._plain.append("    " * depth + plain)
        self._reporting.append("    " * depth + (reporting or plain))

    def _block(self, name, depth, around):
        dice = self._dice
        for _ in range(dice.randint(1, 3)):
            kind = dice.choice(["plain"] * 3 + (["if", "if", "for", "guard"] if depth < 4 else []))
            if kind == "plain":
                code = dice.choice(STATEMENTS + 2 * CALLS.get(name, []))
                line = f"{code}  # {len(self.lines)}"
                self.lines[line] = name, around
                self._write(depth, line, f"before({line!r}); {code}; after()")
            elif kind == "for":
                self._write(depth, "for _ in range(2):")
                self._block(name, depth + 1, around)
            else:
                test = dice.choice(TESTS)
                self._write(depth, f"if {test}:", f"if tested({test!r}, {test}):")
                if kind == "guard":
                    self._write(depth + 1, "return")
                    continue
                self._block(name, depth + 1, [*around, (test, True)])
                if dice.random() < 0.5:
                    self._write(depth, "else:")
                    self._block(name, depth + 1, [*around, (test, False)])

    def oracle(self):
        """Each watched expression's changes, each line's runs, and the outcomes of each test."""
        changes, runs, outcomes = {each: [] for each in WATCHED}, Counter(), set()
        stack, timers, clock = [], [], [0]
        world = SimpleNamespace(after=lambda _seconds, function: timers.append((clock[0] + 3, function)))

        def values():
            return {each: copy.deepcopy(eval(each, names, {"world": world})) for each in WATCHED}

        def before(line):
            runs[line] += 1
            stack.append(line)

        def after():
            conditions = [test for line in stack for test in self.lines[line][1]]
            line = stack.pop()
            for each, value in values().items():
                if value != last[each]:
                    changes[each].append((clock[0], self.lines[line][0], line, last[each], value, conditions))
                    last[each] = value

        names = {"before": before, "after": after, "tested": lambda t, held: outcomes.add((t, held)) or held}
        exec(PRELUDE + "\n".join(self._reporting), names)
        names["randint"] = random.Random(7).randint
        names["start"](world)
        last = values()
        for move in self.moves:
            if move == "click":
                names["click"](world, None)
            for _ in range(0 if move == "click" else move):
                clock[0] += 1
                for function in [function for due, function in timers if due == clock[0]]:
                    function(world)
                names["update"](world, 1 / 60)
        return changes, runs, outcomes
