"""The kit's own share of a game's state: the clock, what is held down, and what is on show."""

import copy
import time
from dataclasses import dataclass, field
from types import FunctionType
from typing import Literal, NamedTuple, TypeAlias

from gamekit.engine.drawing.images import ImageFile
from gamekit.engine.history.state import Past
from gamekit.engine.inputs import NOTHING_SAVED, Input, Mouse, Saved
from gamekit.engine.intervals import CallSite, Intervals
from gamekit.engine.saving import SavedValues
from gamekit.engine.shapes import FIXED, Action, Camera
from gamekit.engine.sounds import Sound
from gamekit.engine.steering import Steering

TICKS_PER_SECOND = 60
SECONDS_PER_TICK = 1 / TICKS_PER_SECOND


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


class Effect(NamedTuple):
    kind: Literal["pop", "ripple"]
    begins: int
    ends: int
    x: float
    y: float
    color: str
    text: str = ""


class Message(NamedTuple):
    begins: int
    ends: int
    text: str
    y: float
    background: ImageFile | None
    icon: ImageFile | None


class Music(NamedTuple):
    begins: int
    sound: Sound
    volume: float


class Dialog(NamedTuple):
    """Its buttons work from the tick `armed` on."""

    begins: int
    armed: int
    text: str
    details: str
    buttons: tuple[tuple[str, Action | None], ...]
    background: ImageFile | None
    icon: ImageFile | None

    @property
    def wording(self) -> str:
        return f"{self.text}\n{self.details}".strip()


class Later(NamedTuple):
    """An action that is kept for later. A function that was known by a `name` goes on following it."""

    action: Action
    name: str | None

    @classmethod
    def of(cls, action: Action) -> "Later":
        function = action.function
        named = isinstance(function, FunctionType) and function.__globals__.get(function.__name__) is function
        return cls(action, function.__name__ if named else None)

    def as_edited(self, *more_values: object) -> Action:
        function = self.action.function
        latest = function.__globals__.get(self.name) if self.name else None
        return Action(latest if callable(latest) else function, (*self.action.values, *more_values))


class Timer(NamedTuple):
    """Its exact time is `remainder` of a tick from `due`."""

    due: int
    remainder: float
    then: Later


class Question(NamedTuple):
    text: str
    then: Later
    asked_at: tuple[int, int]


class Given(NamedTuple):
    """What a round takes over from before it. With no `mouse`, the pointer is in the middle.

    `clock` is what `time.time()` says as it begins, and `past` has the globals as they were then.
    """

    saved: Saved = NOTHING_SAVED
    mouse: Mouse | None = None
    clock: float = 0
    past: Past | None = None


class Outcome(NamedTuple):
    """One of the world's attributes: in short, as a fingerprint, and item by item in short."""

    text: str
    fingerprint: bytes
    items: dict[str, str]


class Round(NamedTuple):
    """All that is needed to play a round again, and how it came out."""

    seed: int
    opening: Action | None
    inputs: tuple[tuple[int, Input], ...]
    ticks: int
    ending: str | None
    outcomes: dict[str, Outcome]
    complete: bool
    given: Given
    set_by_hand: tuple[str, ...]

    @property
    def values(self) -> dict[str, str]:
        return {name: outcome.text for name, outcome in self.outcomes.items()}


class Output(NamedTuple):
    """Something that leaves the game. It is held back until the player has seen its tick."""

    tick: int
    kind: Literal["print", "event", "remark", "sound", "save"]
    text: str
    values: tuple[object, ...] = ()


# A linked list, newest first, so that snapshots share it instead of copying it.
InputLog: TypeAlias = "tuple[int, Input, InputLog] | None"


@dataclass
class Stage:
    """Only `saved` and `intervals` are changed in place. Every other field holds an immutable value."""

    width: int
    height: int
    seed: int
    tick: int = 0
    round_began: int = 0
    opening: Action | None = None
    log: InputLog = None
    input_count: int = 0
    previous_round: Round | None = None
    # This round as it ended, if an answer has changed the world since.
    ended_round: Round | None = None
    pressed: Mouse | None = None
    camera: Camera = FIXED
    follows_camera: bool = False
    keys: frozenset[str] = frozenset()
    effects: tuple[Effect, ...] = ()
    message: Message | None = None
    dialog: Dialog | None = None
    music: Music | None = None
    last_announcement: int = -1
    timers: tuple[Timer, ...] = ()
    intervals: dict[CallSite, Intervals] = field(default_factory=dict)
    question: Question | None = None
    given: Given = field(default_factory=Given)
    saved: SavedValues = field(init=False)
    mouse: Mouse = field(init=False)
    steering: Steering = field(init=False)
    clock: float = field(init=False)
    set_by_hand: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.saved, self.clock = SavedValues(self.given.saved), self.given.clock or time.time()
        self.mouse = self.given.mouse or Mouse(self.width / 2, self.height / 2)
        self.steering = Steering(self.mouse)

    def copy(self) -> "Stage":
        twin = copy.copy(self)
        twin.saved = SavedValues(self.saved)
        twin.intervals = {site: each.copy() for site, each in self.intervals.items()}
        return twin

    @property
    def round_tick(self) -> int:
        return self.tick - self.round_began

    @property
    def moment(self) -> tuple[int, int]:
        """It changes with each tick and each input."""
        return self.tick, self.input_count

    @property
    def now(self) -> float:
        """What `time.time()` says inside the game."""
        return self.clock + self.round_tick * SECONDS_PER_TICK

    @property
    def held_for_later(self) -> object:
        """Whatever may refer to a pupil's own objects."""
        return self.opening, self.dialog and self.dialog.buttons, self.timers, self.question

    @property
    def animating(self) -> bool:
        return bool(self.effects or self.message or (self.dialog and self.tick < self.dialog.armed))

    def in_world(self, mouse: Mouse) -> Mouse:
        """A place on the screen, as a place in the world that has scrolled under it."""
        return mouse._replace(x=mouse.x + self.camera.left, y=mouse.y + self.camera.top)

    def advance(self) -> None:
        self.tick += 1
        if self.steering.keys_to_come or self.steering.mice_to_come:
            self.steering = self.steering.at(self.tick)
        if self.effects:
            self.effects = tuple(effect for effect in self.effects if effect.ends > self.tick)
        if self.message and self.message.ends <= self.tick:
            self.message = None


@dataclass
class RunContext:
    """What a run shares with its world, out of a pupil's sight."""

    stage: Stage
    outputs: list[Output] = field(default_factory=list)
    # Which of "keys" and "mouse" the game has been seen to read.
    steered_by: set[str] = field(default_factory=set)
    taking_input: bool = False
    # That of the timer whose function is running. A timer that it sets takes it on, so a chain keeps time.
    timer_remainder: float = 0

    def controls(self, name: Literal["keys", "mouse"]) -> Stage | Steering:
        """Whichever has `keys` and `mouse` as the running rule should see them."""
        self.steered_by.add(name)
        return self.stage if self.taking_input else self.stage.steering
