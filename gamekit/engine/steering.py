"""The keys and the pointer as `update` and `draw` see them.

A press is judged on the tick that the player saw. Steering from that tick on would change frames that
have been shown since, and whatever is steered would jump. So it takes hold on the first tick to come.
"""

from typing import NamedTuple

from gamekit.engine.inputs import Mouse

# A page tells of the pointer on every second tick, or so. It glides through the ticks between.
USUAL_GLIDE = 2
LONGEST_GLIDE = 4


class Steering(NamedTuple):
    """What is to come is in order, each with the tick on which it takes hold."""

    mouse: Mouse
    keys: frozenset[str] = frozenset()
    mice_to_come: tuple[tuple[int, Mouse], ...] = ()
    keys_to_come: tuple[tuple[int, frozenset[str]], ...] = ()
    pointed_at: int = -LONGEST_GLIDE - 1

    def holding(self, keys: frozenset[str], tick: int, lag: int) -> "Steering":
        if not lag:
            return self._replace(keys=keys, keys_to_come=())
        last_due, last = self.keys_to_come[-1] if self.keys_to_come else (tick, self.keys)
        # However short a tap is, one `update` sees it.
        due = max(tick + lag + 1, last_due + bool(last - keys - self.keys))
        return self._replace(keys_to_come=(*self.keys_to_come, (due, keys)))

    def pointing(self, mouse: Mouse, tick: int, lag: int) -> "Steering":
        if not lag:
            return self._replace(mouse=mouse, mice_to_come=())
        last_due, last = self.mice_to_come[-1] if self.mice_to_come else (tick, self.mouse)
        begins, gap = max(tick + lag, last_due), tick - self.pointed_at
        steps = gap if USUAL_GLIDE < gap <= LONGEST_GLIDE else USUAL_GLIDE
        # It hurries rather than fall ever further behind the hand.
        steps = max(1, min(steps, tick + lag + LONGEST_GLIDE + 1 - begins))
        path = [(begins + step, _between(last, mouse, step / steps)) for step in range(1, steps)]
        return self._replace(
            mice_to_come=(*self.mice_to_come, *path, (begins + steps, mouse)), pointed_at=tick
        )

    def at(self, tick: int) -> "Steering":
        mouse, keys, mice, held, pointed_at = self
        while mice and mice[0][0] <= tick:
            mouse, mice = mice[0][1], mice[1:]
        while held and held[0][0] <= tick:
            keys, held = held[0][1], held[1:]
        return Steering(mouse, keys, mice, held, pointed_at)


def _between(start: Mouse, end: Mouse, share: float) -> Mouse:
    return Mouse(start.x + (end.x - start.x) * share, start.y + (end.y - start.y) * share, end.button)
