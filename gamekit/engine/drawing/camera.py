"""Finding the camera, which only `draw` knows, for the sake of the mouse."""

from gamekit.engine.drawing.screen import Screen
from gamekit.engine.rules import Rules
from gamekit.notebook.names import all_names


class CameraOnlyScreen(Screen):
    """A screen that follows the camera and paints nothing."""

    def _skip(self, *values: object, **options: object) -> None:
        pass

    fill = rect = circle = ellipse = polygon = line = text = image = button = draw = _skip


def may_scroll_under_mouse(rules: Rules) -> bool:
    """Whether `world.mouse` can change while the pointer is still, so that every tick must find the camera.

    It is read from the code. What a game has been seen to do depends on which of its frames were drawn.
    """
    functions = rules.reach_of(rules.functions).functions
    return {"camera", "mouse"} <= {name for each in functions for name in all_names(each.__code__)}
