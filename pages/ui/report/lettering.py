"""Text on the report's figure: wrapped to a width, and with its powers raised."""

import math
import re
import textwrap

from fitcore.figures import chart_text, letters


def lines_of(text: str, width: int) -> list[str]:
    """The text as it was typed, but with the power in `T^2` raised, in lines of `width` letters."""
    characters = max(width * len(text) // (letters(text) or 1), 2)
    if text and " " not in text:  # With no words to break at, the lines are made even.
        characters = math.ceil(len(text) / math.ceil(len(text) / characters))
    lines = textwrap.wrap(text, characters, max_lines=5, placeholder="…")
    return [re.sub(r"\^(-?\d+(?:\.\d+)?)", r"<sup>\1</sup>", chart_text(own, 200)) for own in lines]
