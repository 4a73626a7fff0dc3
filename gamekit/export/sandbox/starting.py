"""The first import in a sandbox, before its snapshot is taken. It fits the kit to that host."""

import json

from gamekit.export.stubs import stub_babel
from gamekit.host import set_host
from gamekit.places import KIT

set_host(is_in_browser=True, has_babel=False)
stub_babel(json.loads((KIT.parent / "locales.json").read_bytes()))
