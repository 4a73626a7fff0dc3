"""A game's settings: the names in capitals that its rules read."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from gamekit.engine.errors import did_you_mean, plain
from gamekit.engine.rules import Rules
from gamekit.language import translate
from gamekit.notebook.definitions import restoring


def settings_of(rules: Rules) -> dict[str, Any]:
    """In the order in which the notebook defined them."""
    used = rules.names_used_by(rules.functions)
    return {name: value for name, value in rules.namespace.items() if name in used and name.isupper()}


def require_settings(rules: Rules, names: Iterable[str]) -> None:
    for name in names:
        if name not in rules.namespace:
            sentence = translate("This game has no setting called {name}.", name=name)
            raise plain(NameError, sentence + did_you_mean(str(name), settings_of(rules)))


@contextlib.contextmanager
def trying(rules: Rules, settings: Mapping[str, object]) -> Iterator[None]:
    """Give settings other values for a while."""
    require_settings(rules, settings)
    with restoring(rules.namespace, settings):
        rules.namespace.update(settings)
        yield
