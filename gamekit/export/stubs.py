"""The little of Babel that puzzles need, for a page that does not have it."""

import sys
import types
from typing import Any


def stub_babel(locales: dict[str, Any]) -> None:
    """`locales` are its answers, worked out before the export."""
    sys.modules["babel"] = types.ModuleType("babel")
    vars(sys.modules["babel"]).update(
        Locale=lambda code: types.SimpleNamespace(**locales[code]),
        localedata=types.SimpleNamespace(exists=locales.__contains__),
    )
