import os
from unittest import mock

import pytest

from gamekit import set_language


@pytest.fixture(autouse=True)
def own_variables(tmp_path):
    """A command sets variables and the language. And the doctor must not find the user's real servers."""
    with mock.patch.dict(os.environ, JUPYTER_RUNTIME_DIR=str(tmp_path / "runtime")):
        os.environ.pop("GAMEKIT_LANGUAGE", None)
        yield
    set_language(None)
