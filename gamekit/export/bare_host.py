"""Importing this fits the kit to a Pyodide with no kernel and no Babel: a page's, or a sandbox's."""

import json
import sys
import types

from gamekit.host import set_host
from gamekit.places import KIT

set_host(is_in_browser=True, has_babel=False)
# The little that puzzles ask of Babel, as bundle.py has worked it out.
_locales = json.loads((KIT.parent / "locales.json").read_bytes())
sys.modules["babel"] = types.ModuleType("babel")
vars(sys.modules["babel"]).update(
    Locale=lambda code: types.SimpleNamespace(**_locales[code]),
    localedata=types.SimpleNamespace(exists=_locales.__contains__),
)
