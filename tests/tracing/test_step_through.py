import sys
import tracemalloc

import pytest

from gamekit import step_through
from gamekit.teaching.tracing import steps
from tests.harness.cells import Cells

SORT = """
def swap(pile, i):
    pile[i], pile[i + 1] = pile[i + 1], pile[i]

def sort(numbers):
    for end in range(len(numbers) - 1, 0, -1):
        for i in range(end):
            if numbers[i] > numbers[i + 1]:
                swap(numbers, i)
        print("pass", end)
    return [each for each in numbers]

def bars(values, screen):
    for x, height in enumerate(values["numbers"]):
        screen.rect(x, 0, 1, height)
    screen.text(0, 0, values["i"])
"""


def test_each_step_has_its_line_and_the_values_before_it():
    cells = Cells(SORT)
    call = step_through(cells.sort, [2, 1], draw=cells.bars)
    assert (call.result, call.printed) == ([1, 2], "pass 1\n")
    words = " ".join(step.line.split()[0] for step in call.steps)
    assert words == 'for for if swap(numbers, pile[i], for print("pass", for return'
    assert call.steps[0].values == {"numbers": [2, 1]}
    assert call.steps[4].values == {"pile": [2, 1], "i": 0}
    assert call.steps[5].values == {"numbers": [1, 2], "end": 1, "i": 0}
    assert [len(call.picture(index).shapes) for index in (0, 4)] == [2, 3]


def test_a_pupils_own_objects_are_kept_as_they_were():
    cells = Cells("class Dog: pass\ndef age(dog, years):\n    for dog.n in years:\n        pass")
    call = step_through(cells.age, cells.Dog(), (n for n in (1, 2)))
    assert [vars(step.values["dog"]).get("n") for step in call.steps] == [None, 1, 1, 2, 2]


def test_an_error_is_the_last_step():
    cells = Cells("def last(pile):\n    print('go')\n    return pile[len(pile)]\ndef f():\n    last([1])")
    step = step_through(cells.f).steps[-1]
    assert (step.line, step.error.name, step.values) == (
        "return pile[len(pile)]",
        "IndexError",
        {"pile": [1]},
    )


@pytest.mark.parametrize(
    "body",
    [
        "while True:\n        n += 1",
        "while True: pass",
        "while True:\n        try:\n            n += 1\n        except:\n            pass",
        "f(n)",
    ],
)
def test_an_endless_loop_is_the_last_step(body, monkeypatch):
    monkeypatch.setattr(steps, "MOST_STEPS", 200)
    monkeypatch.setattr(steps, "MOST_EVENTS", 2000)
    tracer = sys.gettrace()
    call = step_through(Cells(f"def f(n):\n    {body}").f, 0)
    assert "after 200 steps" in call.steps[-1].error.sentence and len(call.steps) <= 201
    assert sys.gettrace() is tracer


def test_memory_follows_what_changes():
    function = Cells("def f(pile, table):\n    for n in range(150):\n        table[n] = -n").f
    values = list(range(20_000)), list(range(1000, 6000))
    tracemalloc.start()
    call = step_through(function, *values)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 3_000_000  # A copy of each list for each step would take 60 MB.
    assert call.steps[21].values["table"][9:11] == [-9, 1010]


@pytest.mark.parametrize(("function", "said"), [(sorted, "wrote with def"), ([1], "function's name")])
def test_what_has_no_lines_is_refused(function, said):
    with pytest.raises(TypeError, match=said):
        step_through(function, [1])
