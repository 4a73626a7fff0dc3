"""Copies and fingerprints of whatever a pupil keeps in a world."""

import contextlib
import copy
import io
import pickle
from collections.abc import Container, Mapping
from types import FunctionType, ModuleType
from typing import Any

from gamekit.engine.values import brief


def copy_values(values: Mapping[str, Any]) -> tuple[dict[str, Any], frozenset[str]]:
    """A deep copy, and the names of the values that cannot be copied and so are shared."""
    with contextlib.suppress(pickle.PicklingError, RecursionError):
        return _copy_of_plain(dict(values)), frozenset()
    copies: dict[str, Any] = {}
    shared = set()
    # One memo for all, so that `world.chosen` stays the very item that is in `world.items`.
    memo: dict[int, Any] = {}
    for name, value in values.items():
        known = len(memo)
        try:
            copies[name] = copy.deepcopy(value, memo)
        except Exception:
            for half_made in list(memo)[known:]:
                del memo[half_made]
            copies[name] = value
            shared.add(name)
    return copies, frozenset(shared)


def fingerprints(values: Mapping[str, Any], skip: Container[str] = ()) -> dict[str, bytes]:
    """Bytes for each value, which change when anything inside it does."""
    return {name: b"%d" % id(value) if name in skip else fingerprint(value) for name, value in values.items()}


def fingerprint(value: object) -> bytes:
    if value is None or type(value) in (int, float, str, bool):
        return pickle.dumps(value)
    result = io.BytesIO()
    try:
        _Fingerprinter(result).dump(value)
    except Exception:
        return brief(value).encode(errors="replace")
    return result.getvalue()


def changed_names(before: Mapping[str, object], after: Mapping[str, object]) -> list[str]:
    return [name for name in {**before, **after} if before.get(name) != after.get(name)]


def _copy_of_plain(value: Any) -> Any:
    """Ten times as quick as deepcopy, for numbers, text, lists and the like."""
    result = io.BytesIO()
    _PlainPickler(result).dump(value)
    return pickle.loads(result.getvalue())


class _PlainPickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        # Pickle asks only about values that are not of the built-in kinds.
        raise pickle.PicklingError


class _Fingerprinter(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        # Pickle refuses lambdas and redefined classes.
        if value is not int and isinstance(value, type | FunctionType | ModuleType):
            return int, (id(value),)
        # A frozen value may fill a cache when it is read, which is no change.
        if getattr(getattr(value, "__dataclass_params__", None), "frozen", False):
            with contextlib.suppress(TypeError):
                return int, (hash(value),)
        return NotImplemented
