"""Text on the report's figure: wrapped to a width, and with its powers raised."""

import re

from fitcore.figures import chart_text, wrap


def lines_of(text: str, width: int) -> list[str]:
    """The text as it was typed, but with the power in `T^2` raised, in lines of `width` letters."""
    lines = wrap(text, width, 5)
    return [re.sub(r"\^(-?\d+(?:\.\d+)?)", r"<sup>\1</sup>", chart_text(own, 200)) for own in lines]
