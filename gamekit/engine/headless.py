"""Playing a game from code, with no browser."""

from gamekit.engine.errors import did_you_mean
from gamekit.engine.inputs import Input, Mouse, key_name
from gamekit.engine.run import Run
from gamekit.engine.shapes import Button, Shape, Text
from gamekit.engine.stage import ticks
from gamekit.engine.world import World


class Headless:
    """A game whose time passes only in `wait`. An error in its code is raised."""

    def __init__(self, run: Run) -> None:
        self.run = run

    @property
    def world(self) -> World:
        return self.run.world

    @property
    def shapes(self) -> list[Shape]:
        """The present picture, from back to front."""
        return self.run.picture().shapes

    @property
    def texts(self) -> list[str]:
        return [shape.text for shape in self.shapes if isinstance(shape, Text)]

    @property
    def buttons(self) -> list[Button]:
        """The buttons that are within the player's reach."""
        return self.run.picture().buttons

    @property
    def message(self) -> str | None:
        """What `world.say` is showing."""
        message = self.run.stage.message
        return message.text if message else None

    @property
    def ending(self) -> str | None:
        """The text of the dialog, once `world.finish` has opened one."""
        dialog = self.run.stage.dialog
        return dialog.wording if dialog else None

    @property
    def events(self) -> list[tuple[object, ...]]:
        """Each event reported so far: its name, then its values."""
        return [(output.text, *output.values) for output in self.run.outputs if output.kind == "event"]

    @property
    def printed(self) -> str:
        return "".join(output.text for output in self.run.outputs if output.kind == "print")

    @property
    def sounds(self) -> list[str]:
        """The name of each sound so far. None of them is heard."""
        return [output.text for output in self.run.outputs if output.kind == "sound"]

    @property
    def music(self) -> str | None:
        """What `world.music` is playing."""
        music = self.run.stage.music
        return music.sound.name if music else None

    @property
    def question(self) -> str | None:
        """What `world.ask` is asking."""
        question = self.run.stage.question
        return question.text if question else None

    def wait(self, seconds: float) -> None:
        with self.run.guard:
            for _ in range(ticks(seconds)):
                self.run.step()

    def press(self, x: float, y: float, button: str = "left") -> None:
        self._apply(Input("press", Mouse(x, y, button)))

    def move(self, x: float, y: float) -> None:
        self._apply(Input("move", Mouse(x, y)))

    def point(self, x: float, y: float) -> None:
        """Put the pointer there, for `world.mouse`. If it is pressed, that is a drag."""
        self.move(x, y)

    def release(self, x: float, y: float) -> None:
        self._apply(Input("release", Mouse(x, y)))

    def click(self, x: float, y: float, button: str = "left") -> None:
        with self.run.guard:
            self.press(x, y, button)
            self.release(x, y)

    def click_button(self, label: str) -> None:
        buttons = {button.label: button for button in self.buttons}
        if label not in buttons:
            raise ValueError(f"There is no button {label!r} on the screen.{did_you_mean(label, buttons)}")
        self.click(*buttons[label].center)

    def key(self, name: str, seconds: float = 0) -> None:
        """Press a key, hold it for `seconds`, and let it go."""
        self._apply(Input("key_down", key=name))
        self.wait(seconds)
        self._apply(Input("key_up", key=name))

    def hold(self, name: str) -> None:
        """Press a key, unless it is down already, and keep it down."""
        if key_name(name) not in self.run.stage.keys:
            self._apply(Input("key_down", key=name))

    def let_go(self, name: str) -> None:
        if key_name(name) in self.run.stage.keys:
            self._apply(Input("key_up", key=name))

    def answer(self, text: object) -> None:
        """Type an answer to `world.ask`, and press Enter."""
        if self.question is None:
            raise ValueError("The game is not asking anything.")
        self._apply(Input("answer", text=str(text)))

    def _apply(self, act: Input) -> None:
        self.run.apply(act)
