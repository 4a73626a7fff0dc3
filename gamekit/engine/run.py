"""One game going forward: ticks, input and pictures. The same seed and input give the same game."""

import array
import contextlib
import random
from typing import Any, NamedTuple

from gamekit.engine.drawing.camera import CameraOnlyScreen, may_scroll_under_mouse
from gamekit.engine.drawing.draw_check import DrawCheck
from gamekit.engine.drawing.overlays import draw_overlays
from gamekit.engine.drawing.screen import Screen
from gamekit.engine.guard.isolation import Guard
from gamekit.engine.history.state import Past, State, Values
from gamekit.engine.inputs import NOWHERE, Input, Mouse
from gamekit.engine.outcomes import outcomes_of
from gamekit.engine.rules import Rule, Rules, check_parameters
from gamekit.engine.saving import SavedValues
from gamekit.engine.shapes import Action, Camera, Picture
from gamekit.engine.stage import SECONDS_PER_TICK, Dialog, Given, Output, Round, RunContext, Stage, ticks
from gamekit.engine.things import use_edges
from gamekit.engine.world import World, WorldInDraw

MOST_LOGGED_INPUTS = 20_000
LONGEST_PRINTED_LINE = 2000
PRINTS_KEPT = 2500
# A dialog's buttons wait for a gap in the tapping, but not for ever.
QUIET_TICKS_BEFORE_DIALOG = ticks(0.6)
LONGEST_DIALOG_GUARD = ticks(4)


def restart(world: World) -> None:
    """As a button's action, it starts a new round."""


class Snapshot(NamedTuple):
    stage: Stage
    past: Past
    random_state: tuple[int, "array.array[int]", Any]


class Run:
    """Errors in the game's code are raised. With no seed, every round has a different one."""

    def __init__(
        self, rules: Rules, size: tuple[int, int], seed: int | None, given: Given | None = None
    ) -> None:
        self.rules = rules
        self._keeps_seed = seed is not None
        seed = random.SystemRandom().getrandbits(32) if seed is None else seed
        self._context = RunContext(Stage(*size, seed, given=given or Given()))
        self.world = World(self._context)
        self.guard = Guard(rules.namespace, self._record_print, rules.kept, lambda: self.stage.now)
        self.state = State(self.world, rules, self.guard, lambda: self.stage.held_for_later)
        self.draw_check = DrawCheck(self.state, rules, self.guard.watchdog)
        self.remembers_beginnings = False
        # Grows whenever the game itself may have changed something.
        self.activity = 0
        self._most_outputs = 2 * PRINTS_KEPT
        self._shows_animation = False

    @property
    def stage(self) -> Stage:
        return self._context.stage

    @property
    def outputs(self) -> list[Output]:
        return self._context.outputs

    @property
    def steered_by(self) -> set[str]:
        """Which of `world.keys` and `world.mouse` the game has been seen to read."""
        return self._context.steered_by

    @property
    def moving(self) -> bool:
        """Whether anything can change without input."""
        return self._updating or bool(self.stage.timers) or self.stage.animating or self._shows_animation

    @property
    def _updating(self) -> bool:
        return "update" in self.rules.functions and not self.stage.dialog

    def begin(self, opening: Action | None = None) -> None:
        """Start a round on an empty world."""
        old = self.stage
        vars(self.world).clear()
        past = self.state.capture() if self.remembers_beginnings else None
        self._context.stage = Stage(
            old.width,
            old.height,
            old.seed,
            old.tick,
            old.tick,
            opening,
            previous_round=old.previous_round,
            given=Given(old.saved, old.mouse, old.now, past),
        )
        self.rules.check()
        with self.guard:
            random.seed(old.seed)
            self._call("start")
            if opening:
                self._do(opening)
        self.look_for_camera()

    def look_for_camera(self) -> None:
        """The code is new, and may have gained a camera or lost it."""
        stage = self.stage
        did, stage.follows_camera = stage.follows_camera, may_scroll_under_mouse(self.rules)
        if stage.follows_camera != did:
            self.find_camera()

    def find_camera(self) -> Camera:
        """The frames on show cannot tell where it is: which of them are drawn depends on the network."""
        known = len(self.outputs)
        # A mistake in `draw` is for the next real picture to report.
        with contextlib.suppress(Exception):
            self.stage.camera = self._draw(False, CameraOnlyScreen).world_camera
        del self.outputs[known:]
        return self.stage.camera

    def step(self) -> None:
        stage = self.stage
        stage.advance()
        while stage.timers and stage.timers[0].due <= stage.tick:
            timer, stage.timers = stage.timers[0], stage.timers[1:]
            self._context.timer_remainder = timer.remainder
            try:
                self._do(timer.then.as_edited())
            finally:
                self._context.timer_remainder = 0
        if not stage.dialog:
            self._call("update", SECONDS_PER_TICK)
            if stage.follows_camera:
                self.find_camera()

    def apply(self, act: Input) -> None:
        """Give one input to the rules. Any order of input is repaired to press, moves, release."""
        stage = self.stage
        if act.kind != "restart" and not stage.dialog:
            stage.input_count += 1
            if stage.input_count <= MOST_LOGGED_INPUTS:
                stage.log = (stage.round_tick, act, stage.log)
        if not self._updating:  # No ticks have been counting the time.
            stage.clock += max(0, act.at - stage.now)
        # Where no `update` is running, nothing can jump, and ticks may not pass at all.
        lag = act.lag if self._updating else 0
        if act.mouse not in (NOWHERE, stage.mouse):
            stage.mouse, stage.steering = act.mouse, stage.steering.pointing(act.mouse, stage.tick, lag)
        held = stage.keys
        self._context.taking_input = True
        try:
            self._take(act)
        finally:
            self._context.taking_input = False
        if stage.keys != held:
            stage.steering = stage.steering.holding(stage.keys, stage.tick, lag)
        if stage.follows_camera:
            self.find_camera()

    def _take(self, act: Input) -> None:
        stage = self.stage
        match act.kind:
            case "press":
                self._release()
                self._press(act.mouse)
            case "move" | "release" if stage.pressed:
                stage.pressed = act.mouse._replace(button=stage.pressed.button)
                if not stage.dialog and {"drag", "drop"} & self.rules.functions.keys():
                    self.find_camera()
                if act.kind == "release":
                    self._release()
                elif not stage.dialog:
                    self._call("drag", stage.in_world(stage.pressed))
            case "key_down" if not stage.dialog:
                stage.keys |= {act.key}
                self._call("key", act.key)
            case "key_up":
                stage.keys -= {act.key}
            case "let_go":
                stage.keys = frozenset()
                self._release()
            case "answer" if stage.question:
                question, stage.question = stage.question, None
                if stage.dialog:
                    stage.ended_round = self.this_round()
                self._do(question.then.as_edited(act.text))
            case "load":
                stage.saved = SavedValues(act.saved)
            case "restart":
                self._restart(None)

    def picture(self, reduced_motion: bool = False, onto: Picture | None = None) -> Picture:
        picture = self._draw(reduced_motion, onto=onto)
        if onto is None:  # Any other is not the one on show.
            self._shows_animation = picture.is_animated and not self.stage.dialog
        if picture.remarks and not self.stage.dialog:
            self.outputs.append(Output(self.stage.tick, "remark", picture.remarks[0]))
        draw_overlays(self.stage, picture, reduced_motion)
        return picture

    def snapshot(self, empty: bool = False) -> Snapshot:
        with self.guard:
            version, numbers, spare = random.getstate()
            past = Past({}, self.state.edition) if empty else self.state.capture()
            return Snapshot(self.stage.copy(), past, (version, array.array("I", numbers), spare))

    def restore(self, snapshot: Snapshot) -> Values:
        """Returns the edits that this has undone, for `state.swap`."""
        self.activity += 1
        self._context.stage = snapshot.stage.copy()
        version, numbers, spare = snapshot.random_state
        with self.guard:
            random.setstate((version, tuple(numbers), spare))
            return self.state.go_back(snapshot.past)

    def this_round(self) -> Round:
        stage, inputs = self.stage, []
        if stage.ended_round:
            return stage.ended_round
        link = stage.log
        while link:
            tick, act, link = link
            inputs.append((tick, act))
        dialog = stage.dialog
        return Round(
            seed=stage.seed,
            opening=stage.opening,
            inputs=tuple(reversed(inputs)),
            ticks=(dialog.begins if dialog else stage.tick) - stage.round_began,
            ending=dialog.wording if dialog else None,
            outcomes=outcomes_of(vars(self.world), self.state.tracker.reach),
            complete=stage.input_count <= MOST_LOGGED_INPUTS,
            given=stage.given,
            set_by_hand=stage.set_by_hand,
        )

    def _call(self, role: str, *values: object) -> None:
        if function := self.rules.functions.get(role):
            self._run_rule(function, values)

    def _do(self, action: Action) -> None:
        check_parameters(action.function, ("world", *["value"] * len(action.values)))
        self._run_rule(*action)

    def _run_rule(self, function: Rule, values: tuple[object, ...]) -> None:
        self.activity += 1
        use_edges(self.stage.width, self.stage.height)
        with self.guard:
            self.guard.call(function, self.world, *values)

    def _press(self, mouse: Mouse) -> None:
        stage = self.stage
        if stage.dialog and stage.tick < stage.dialog.armed:
            stage.dialog = _kept_waiting(stage.dialog, stage.tick)
            return
        # This picture is drawn only to find its buttons and its camera, so what it prints is not news.
        known = len(self.outputs)
        picture = self.picture() if stage.dialog else self._draw(reduced_motion=False)
        del self.outputs[known:]
        buttons, stage.camera = picture.buttons, picture.world_camera
        button = next((each for each in reversed(buttons) if each.covers(mouse.x, mouse.y)), None)
        if stage.dialog:
            if button:
                self._restart(button.action)
        elif button and button.action == Action(restart, ()):
            self._restart(None)
        elif button and button.action:
            World.ripple(self.world, *stage.in_world(mouse)[:2])
            self._do(button.action)
        else:
            stage.pressed = mouse
            self._call("click", stage.in_world(mouse))

    def _release(self) -> None:
        mouse, self.stage.pressed = self.stage.pressed, None
        if mouse:
            self._call("drop", self.stage.in_world(mouse))

    def _restart(self, opening: Action | None) -> None:
        self._release()
        stage = self.stage
        if stage.input_count or stage.dialog:
            stage.previous_round = self.this_round()
        if not self._keeps_seed:
            stage.seed = random.Random(stage.seed).getrandbits(32)
        self.begin(opening)

    def _draw(
        self, reduced_motion: bool, kind: type[Screen] = Screen, onto: Picture | None = None
    ) -> Picture:
        stage = self.stage
        pictures: list[Picture] = []

        def draw() -> None:
            pictures.append(onto if onto and not pictures else Picture())
            pictures[-1].seconds = stage.round_tick * SECONDS_PER_TICK
            # How often a game is drawn depends on the network, so drawing must not use up random numbers.
            before = random.getstate()
            random.seed((stage.seed << 32) + stage.tick)
            object.__setattr__(self.world, "__class__", WorldInDraw)
            try:
                self._call("draw", kind(stage.width, stage.height, reduced_motion, onto=pictures[-1]))
            finally:
                object.__setattr__(self.world, "__class__", World)
                random.setstate(before)

        with self.guard:
            self.draw_check.around(draw)
        return pictures[0]

    def _record_print(self, text: str) -> None:
        outputs, tick = self.outputs, self.stage.tick
        if outputs and outputs[-1][:2] == (tick, "print") and not outputs[-1].text.endswith("\n"):
            text = outputs.pop().text + text
        outputs.append(Output(tick, "print", text[-LONGEST_PRINTED_LINE:]))
        if len(outputs) > self._most_outputs:
            # A flood keeps its latest lines, and all that is not text.
            texts = [index for index, output in enumerate(outputs) if output.kind in ("print", "remark")]
            dropped = set(texts[:-PRINTS_KEPT])
            outputs[:] = [output for index, output in enumerate(outputs) if index not in dropped]
            self._most_outputs = 2 * max(PRINTS_KEPT, len(outputs))


def _kept_waiting(dialog: Dialog, tick: int) -> Dialog:
    armed = min(tick + QUIET_TICKS_BEFORE_DIALOG, dialog.begins + LONGEST_DIALOG_GUARD)
    return dialog._replace(armed=max(dialog.armed, armed))
