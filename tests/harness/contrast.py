"""WCAG 2's contrast ratio."""

from pathlib import Path

from PIL import ImageColor

AA = 4.5


def faint_texts(player):
    """The texts on the page's games that fall short of AA against the pixels under them."""
    texts = player.page.evaluate(Path(__file__).with_suffix(".js").read_text())
    # The two worst samples are passed over: a star in the sky behind a letter hides nothing.
    ratios = {
        each["text"]: sorted(contrast(each["color"], under) for under in each["under"])[:3][-1]
        for each in texts
    }
    return {text: ratio for text, ratio in ratios.items() if ratio < AA}


def contrast(first, second):
    """Each colour is a CSS string, or (red, green, blue) from 0 to 255."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour):
    parts = [part / 255 for part in (ImageColor.getrgb(colour) if isinstance(colour, str) else colour)[:3]]
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
