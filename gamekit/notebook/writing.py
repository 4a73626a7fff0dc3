"""A notebook's file, made fit to hand to someone else."""

import json
from collections.abc import Callable

from gamekit.notebook.reading import parse_notebook


def clean_copy(content: bytes, rewrite_prose: Callable[[str], str] = str) -> bytes:
    """Without outputs, which are nobody else's business. Raises a ValueError as `parse_notebook` does."""
    read = parse_notebook(content)
    # The reader keeps only what gamekit uses, and the rest has to stay too.
    whole = json.loads(content, strict=False)
    whole["metadata"] = {key: value for key, value in read.metadata.items() if key != "widgets"}
    for cell, written in zip(read.cells, whole["cells"], strict=True):
        if cell.kind == "markdown":
            written["source"] = rewrite_prose(cell.source).splitlines(keepends=True)
        elif cell.kind == "code":
            written.update(outputs=[], execution_count=None)
    return (json.dumps(whole, indent=1, ensure_ascii=False) + "\n").encode(errors="replace")
