"""A dot plot as SVG. Matplotlib would nearly double the memory of every pupil's kernel."""

import statistics
from html import escape

from gamekit.engine.palette import VIOLET
from gamekit.teaching.cards import Markup, tag

WIDTH, MARGIN, ROW_HEIGHT, AXIS_HEIGHT = 600, 30, 66, 30
AXIS_STEPS = 4
MOST_DOTS = 300
LONGEST_LABEL = 60
GOLDEN_RATIO = 0.618


def dot_plot(rows: list[tuple[str, list[float]]]) -> Markup:
    """One labelled row of dots for each list of values, on a shared scale that includes 0."""
    everything = [value for _, values in rows for value in values]
    least, most = min(0, *everything), max(0, *everything)
    span = most - least or 1

    def across(value: float) -> float:
        return round(MARGIN + (WIDTH - 2 * MARGIN) * (value - least) / span, 1)

    bottom, marks, summary = len(rows) * ROW_HEIGHT, [], []
    for step in range(AXIS_STEPS + 1):
        value = least + span * step / AXIS_STEPS
        marks.append(f'<path d="M{across(value)} {bottom}v6" stroke="currentColor"/>')
        marks.append(f'<text x="{across(value)}" y="{bottom + 22}" text-anchor="middle">{value:.3g}</text>')
    marks.append(f'<path d="M{MARGIN} {bottom}H{WIDTH - MARGIN}" stroke="currentColor"/>')
    for index, (label, values) in enumerate(rows):
        top, average = index * ROW_HEIGHT, statistics.fmean(values)
        summary.append(f"{label[:LONGEST_LABEL]} → {average:.3g}")
        marks.append(f'<text x="{MARGIN - 6}" y="{top + 20}">{escape(summary[-1])}</text>')
        for count, value in enumerate(values[:MOST_DOTS]):
            # Spread up and down, so that equal scores do not hide each other.
            y = top + 33 + 22 * (count * GOLDEN_RATIO % 1)
            marks.append(f'<circle cx="{across(value)}" cy="{y:.1f}" r="5" fill="{VIOLET}" opacity="0.7"/>')
        marks.append(f'<path d="M{across(average)} {top + 27}v34" stroke="currentColor" stroke-width="3"/>')
    box, style = (
        f"0 0 {WIDTH} {bottom + AXIS_HEIGHT}",
        "display: block; width: 100%; fill: currentColor; font-size: 14px",
    )
    return tag(
        "svg", *map(Markup, marks), role="img", aria_label="; ".join(summary), viewBox=box, style=style
    )
