"""What is written beside a game: its error, notices, and what its rules have printed."""

from collections.abc import Iterable
from html import escape

from gamekit.language import translate
from gamekit.live.session import PRINTED_LINES_KEPT, Session
from gamekit.teaching.mistakes import Mistake, explain


def report_html(session: Session, more_notices: Iterable[str] = ()) -> str:
    parts = [_mistake(explain(session.error, session.rules))] if session.error else []
    parts += [
        f'<div class="gamekit-notice">{escape(notice)}</div>'
        for notice in (*session.notices(), *more_notices)
    ]
    if session.printed:
        parts.append(_printed(list(session.printed)))
    return "".join(parts)


def _mistake(mistake: Mistake) -> str:
    where = f'<div class="gamekit-where">{escape(mistake.where)}</div>' if mistake.where else ""
    line = f"<pre>{escape(mistake.line)}</pre>" if mistake.line else ""
    advice = escape(translate("Fix the cell and run it again."))
    return (
        f'<div class="gamekit-error" role="alert"><strong>{escape(mistake.name)}</strong>{where}{line}'
        f'<div>{escape(mistake.sentence)}</div><div class="gamekit-where">{advice}</div></div>'
    )


def _printed(lines: list[str]) -> str:
    full = len(lines) >= PRINTED_LINES_KEPT
    title = translate("Printed (the last {n} lines)", n=len(lines)) if full else translate("Printed")
    text = escape("\n".join(lines))
    return (
        f'<div class="gamekit-where">{escape(title)}</div>'
        f'<div class="gamekit-printed" tabindex="0"><pre>{text}</pre></div>'
    )
