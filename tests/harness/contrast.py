"""WCAG 2's contrast ratio."""

from PIL import ImageColor


def contrast(first, second):
    """Each colour is a CSS string, or (red, green, blue) from 0 to 255."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour):
    parts = [part / 255 for part in (ImageColor.getrgb(colour) if isinstance(colour, str) else colour)[:3]]
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
