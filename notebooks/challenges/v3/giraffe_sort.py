"""The checks for sorting the giraffes. A sort is told from the others by the rows that it passes through."""

from itertools import pairwise
from typing import Any

from gamekit import translate
from gamekit.teaching import Challenges, Trial, brief

challenges = Challenges()

MIXED = [50, 20, 60, 10, 40, 30]
ROWS = [[20, 10], [10, 20], [30], [30, 10, 20], [30, 20, 10], [20, 20, 10], MIXED, [*range(90, 0, -10)]]
SORTED = [*range(10, 110, 10)]


class WatchedRow(list[int]):
    """`states` are the orders that it has been in. Half of a swap is not one."""

    def __init__(self, heights: list[int]) -> None:
        super().__init__(heights)
        self.states = [[*heights]]

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value)
        self._note()

    def insert(self, index: Any, value: int) -> None:
        super().insert(index, value)
        self._note()

    def _note(self) -> None:
        if self != self.states[-1] and set(self) == set(self.states[0]):
            self.states.append([*self])


def forbid_shortcuts(trial: Trial, name: str, *words: str) -> None:
    trial.forbid(name, "sort", "sorted", *words, because=translate("Write the steps yourself."))


def watch_sorting(trial: Trial, name: str) -> list[list[int]]:
    """The function must sort. Returns the orders through which it takes MIXED."""
    trial.cases(name, sorted, ROWS, in_place=True)
    forbid_shortcuts(trial, name)
    trial.run(name, row := WatchedRow(MIXED))
    return row.states


def shown(states: list[list[int]]) -> str:
    return " → ".join(map(str, states[:4])) + " …" * (len(states) > 4)


def expect_bubbles(trial: Trial, name: str) -> None:
    states = watch_sorting(trial, name)
    for before, after in pairwise(states):
        moved = [place for place, height in enumerate(before) if height != after[place]]
        trial.expect(moved[-1] - moved[0] == 1, translate("Only neighbours swap."), shown([before, after]))
    # A walk may also go from right to left.
    walked = [20, 50, 10, 40, 30, 60], [10, 50, 20, 60, 30, 40]
    wanted = translate("After the first walk: {row}", row=walked[0])
    trial.expect(any(row in states for row in walked), wanted, shown(states))


def expect_few_comparisons(trial: Trial, most: int, name: str, row: list[int], *values: int) -> None:
    count = trial.comparisons(name, row, *values)
    wanted = translate("Comparisons: at most {most}.", most=most)
    trial.expect(count <= most, wanted, translate("Comparisons: {count}.", count=count))


challenges.predict(
    translate("Which giraffe?"),
    """
    row = [50, 20, 60, 30]
    print(row[1])
    print(len(row))
    print(row[len(row) - 1])
    """,
    translate("Which index does the first item have? So which does the last one have?"),
)


@challenges.mend(
    translate("The lost giraffe"),
    translate("After the first line, where is the old value of row[a]?"),
    translate("Keep it in a variable of its own first, such as spare."),
)
def swaps(trial: Trial) -> None:
    def right(row: list[int], a: int, b: int) -> list[int]:
        row[a], row[b] = row[b], row[a]
        return row

    cases = [([50, 20, 30], 0, 2), ([50, 20, 30], 1, 1), (MIXED, 4, 1), (MIXED, 2, 3)]
    trial.cases("swap", right, cases, in_place=True)


@challenges.order(
    translate("The tallest"),
    """
    return best
    if height > best:
    def tallest(row):
    best = height
    for height in row:
    best = row[0]
    """,
    translate("What is best before the loop? When can you be sure of the answer?"),
    translate(
        "The if goes inside the for. The return comes after the loop, with the same indent as the for."
    ),
)
def finds_the_tallest(trial: Trial) -> None:
    trial.cases("tallest", max, [*ROWS, [10, 30, 20]])


challenges.predict(
    translate("Counting with range"),
    """
    row = [50, 20, 60, 30]
    for i in range(2, len(row)):
        print(i)
        print(row[i])
    """,
    translate("What is len(row)? Which numbers does range give before it stops?"),
)


@challenges.add(
    translate("Where is the shortest?"),
    translate("If best is an index, how do you get that giraffe's height?"),
    translate("Let i count from first to the end. Compare row[i] with row[best]."),
)
def finds_the_shortest(trial: Trial) -> None:
    cases = [([10, 60, 30], 1), ([30, 10, 20], 0), ([700, 900, 500, 600], 0)]
    cases += [(MIXED, first) for first in range(len(MIXED))]
    trial.cases("shortest", lambda row, first: row.index(min(row[first:])), cases)
    trial.cases("shortest", lambda row, first: row, [(MIXED, 0)], in_place=True)
    forbid_shortcuts(trial, "shortest", "min")


@challenges.add(
    translate("Selection sort"),
    translate("Are challenges 2 and 5 solved? Which of those functions does step 1, and which step 2?"),
    translate("Loop with for i in range(len(row)): and keep what shortest(row, i) returns."),
)
def sorts_by_selection(trial: Trial) -> None:
    states = watch_sorting(trial, "selection_sort")
    goal = sorted(MIXED)
    for before, after in pairwise(states):
        is_placed = any(old != new == right for old, new, right in zip(before, after, goal, strict=True))
        trial.expect(
            is_placed, translate("Each swap puts a giraffe in its final place."), shown([before, after])
        )


@challenges.add(
    translate("Is it in order?"),
    translate("How many wrong pairs prove False? How many pairs must you see before you can say True?"),
    translate("Compare row[i] with row[i + 1], so stop one index early. Return True only after the loop."),
)
def tells_order(trial: Trial) -> None:
    rows = [*ROWS, SORTED, [10, 20, 20], [10, 30, 20], [10, 30, 20, 40], [10, 20, 40, 30]]
    trial.cases("is_sorted", lambda row: row == sorted(row), rows)
    forbid_shortcuts(trial, "is_sorted")


@challenges.add(
    translate("From shortest to tallest"),
    translate("Which two heights must you remember? What are they before the loop?"),
    translate("Begin both as row[0]. One loop with two ifs finds them."),
)
def measures_spread(trial: Trial) -> None:
    trial.cases("spread", lambda row: max(row) - min(row), [*ROWS, [700, 900, 500]])
    trial.cases("spread", list, [MIXED], in_place=True)
    forbid_shortcuts(trial, "spread", "min", "max")


challenges.predict(
    translate("A loop in a loop"),
    """
    for tens in [10, 20]:
        for ones in range(3):
            print(tens + ones)
    """,
    translate("While tens is 10, which values does ones go through?"),
)


@challenges.add(
    translate("Bubble sort"),
    translate("The last giraffe has no neighbour on its right. So where must i stop?"),
    translate("You need a for, in it a for with range(len(row) - 1), and in that an if."),
)
def sorts_by_bubbles(trial: Trial) -> None:
    expect_bubbles(trial, "bubble_sort")


@challenges.add(
    translate("Insertion sort"),
    translate("A giraffe stands at place. What is the index of the one on its left?"),
    translate("The inner loop is: while place > 0 and row[place - 1] > row[place]:"),
)
def sorts_by_insertion(trial: Trial) -> None:
    states = watch_sorting(trial, "insertion_sort")
    for count in range(2, len(MIXED)):
        row = sorted(MIXED[:count]) + MIXED[count:]
        wanted = translate("The sorted part grows from the left. On the way: {row}", row=brief(row))
        trial.expect(row in states, wanted, shown(states))
    expect_few_comparisons(trial, 30, "insertion_sort", SORTED)


challenges.predict(
    translate("How much work?"),
    """
    count = 0
    for first in range(5):
        for i in range(first + 1, 5):
            count = count + 1
    print(count)
    """,
    translate("How many turns does the inner loop take when first is 0? And when it is 1?"),
)


@challenges.add(
    translate("Turn the row round"),
    translate("Who swaps with the first giraffe? And with the second? When must you stop?"),
    translate("Stop in the middle, or every pair is swapped back again."),
)
def turns_round(trial: Trial) -> None:
    trial.cases("turn_round", lambda row: row[::-1], ROWS, in_place=True)
    forbid_shortcuts(trial, "turn_round", "reverse", "reversed")


@challenges.add(
    translate("Stop in time"),
    translate("How can the robot remember whether this walk had a swap?"),
    translate("Set swapped to False before each walk, and to True at a swap. Walk again while it is True."),
)
def stops_early(trial: Trial) -> None:
    expect_bubbles(trial, "smart_bubble_sort")
    expect_few_comparisons(trial, 18, "smart_bubble_sort", SORTED)
    expect_few_comparisons(trial, 36, "smart_bubble_sort", [20, 10, *SORTED[2:]])


@challenges.add(
    translate("Find a giraffe"),
    translate("What are the lowest and the highest index at first? How do you know that none is left?"),
    translate("Go on while low <= high. Compare row[middle] with height. After the loop, return -1."),
)
def finds_by_halving(trial: Trial) -> None:
    cases = [
        (row, height) for row in ([10], [10, 20, 30], SORTED[:6]) for height in range(5, row[-1] + 10, 5)
    ]
    trial.cases("find", lambda row, height: row.index(height) if height in row else -1, cases)
    for height in [1, 70, 100]:
        expect_few_comparisons(trial, 25, "find", [*range(1, 101)], height)


challenge = challenges.show
