"""A made-up class, for a teacher who has no folder to show yet."""

import random

from gamekit.classroom.progress import Pupil
from gamekit.classroom.syllabus import Lesson
from gamekit.language import translate
from gamekit.teaching.record import ChallengeEntry

PUPILS = 12


def example_class(syllabus: list[Lesson], now: float) -> list[Pupil]:
    dice = random.Random(4)
    keys = [task.key for lesson in syllabus[:1] for task in lesson.tasks]
    pupils = [Pupil(translate("Pupil {number}", number=number + 1)) for number in range(PUPILS)]
    for pupil in pupils[:-1]:
        solved, tries = dice.choice([1, 2, 3, 3, 3, 4, 5]), dice.randint(1, 7)
        for key in keys[:solved]:
            pupil.entries[key] = ChallengeEntry(True, now - 1200, 1, now - 1200, now - 1200)
        for key in keys[solved : solved + 1]:
            saw = translate("In a real class, this is what the pupil's own card says.")
            pupil.entries[key] = ChallengeEntry(
                tries=tries, since=now - 90 * tries, last_try=now - 60, saw=saw
            )
    return pupils
