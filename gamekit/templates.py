"""The one way to fill in an HTML page."""

import functools
from pathlib import Path

import jinja2


def render(template: Path, /, **values: object) -> str:
    """Every value is escaped, unless the template says `{{ value | safe }}`. A missing one is an error."""
    return _environment(template.parent).get_template(template.name).render(values)


@functools.cache
def _environment(folder: Path) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
    )
