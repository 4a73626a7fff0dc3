"""How a round came out, in a form that can be kept, compared and shown."""

import itertools
from collections.abc import Mapping
from typing import Any

from gamekit.engine.history.fingerprints import fingerprint
from gamekit.engine.history.reach import Reach
from gamekit.engine.stage import Outcome
from gamekit.engine.values import brief, rounded

MOST_ITEMS_SHOWN = 300


def outcomes_of(attributes: Mapping[str, Any], reach: Reach) -> dict[str, Outcome]:
    return {
        name: Outcome(rounded(value), fingerprint(value, reach), _items(value))
        for name, value in attributes.items()
    }


def _items(value: Any) -> dict[str, str]:
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return {f"[{brief(key)}]": rounded(item) for key, item in itertools.islice(items, MOST_ITEMS_SHOWN)}
