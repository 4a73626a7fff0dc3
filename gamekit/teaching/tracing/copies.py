"""Keeps a value as it was at each of many steps, in memory that follows what changes."""

import functools
import io
import pickle
from collections.abc import Callable
from types import GeneratorType, ModuleType
from typing import Any

from gamekit.engine.history.reach import ATOMS

BYTES_PER_CHUNK = 1024


class ValueCopies:
    """A value is pickled and cut into chunks, of which each different one is kept once."""

    def __init__(self) -> None:
        self.size = 0
        self._chunks: dict[bytes, bytes] = {}
        self._shared: dict[int, object] = {}
        self._last: dict[str, tuple[object, tuple[bytes, ...], Callable[[], Any]]] = {}

    def keep(self, name: str, value: Any) -> Callable[[], Any]:
        """Returns a function that gives a copy of `value` as it is now. What has no copy is given itself."""
        flat, earlier, read = self._last.get(name, (self, (), self.keep))
        # Comparing a long, flat list is far quicker than pickling it.
        if value is flat or (type(value) is type(flat) is list and _are_equal(value, flat)):
            return read  # type: ignore[return-value]
        chunks: tuple[bytes, ...] = ()
        if type(value) in ATOMS:
            flat, read = value, lambda: value
            self.size += len(value) if type(value) in (str, bytes) else 0
        else:
            flat = value[:] if type(value) is list and {*map(type, value)} <= ATOMS else self
            chunks = self._chunks_of(value)
            if chunks != earlier or not chunks:
                read = functools.partial(self._unpickle, chunks) if chunks else lambda: value
                self.size += 8 * len(chunks)
        self._last[name] = flat, chunks, read  # type: ignore[assignment]
        return read  # type: ignore[return-value]

    def _chunks_of(self, value: object) -> tuple[bytes, ...]:
        try:
            _Pickler(file := io.BytesIO(), self._shared).dump(value)
        except Exception:
            return ()
        data, known = file.getvalue(), len(self._chunks)
        pieces = (data[start : start + BYTES_PER_CHUNK] for start in range(0, len(data), BYTES_PER_CHUNK))
        chunks = tuple(self._chunks.setdefault(piece, piece) for piece in pieces)
        self.size += min(len(data), (len(self._chunks) - known) * BYTES_PER_CHUNK)
        return chunks

    def _unpickle(self, chunks: tuple[bytes, ...]) -> Any:
        return _Unpickler(io.BytesIO(b"".join(chunks)), self._shared).load()


def _are_equal(these: list[Any], those: list[Any]) -> bool:
    try:
        return len(these) > 100 and these == those
    except Exception:  # NumPy's arrays do not say.
        return False


def shared_object(identity: int) -> None:
    """Stands in a pickle for a class or a function, which a notebook may define again or give no name."""


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO, shared: dict[int, object]) -> None:
        super().__init__(file)
        self._shared = shared

    def reducer_override(self, value: object) -> Any:
        is_shared = isinstance(value, type | ModuleType | GeneratorType) or hasattr(value, "__code__")
        if not is_shared or value is shared_object:
            return NotImplemented
        self._shared[id(value)] = value
        return shared_object, (id(value),)


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, shared: dict[int, object]) -> None:
        super().__init__(file)
        self._shared = shared

    def find_class(self, module: str, name: str) -> Any:
        return self._shared.get if module == __name__ else super().find_class(module, name)
