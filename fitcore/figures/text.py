"""Users' text, made safe for a figure."""

import html
import math
import textwrap
import unicodedata

# A saved figure names its fonts. The browser finds others for any letters that these lack.
FONT = "Arial,Helvetica,sans-serif"


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def chart_text(text: object, most: int = 80) -> str:
    """The text, to be shown literally in a Plotly title, legend or hover template."""
    escaped = html.escape(shorten(" ".join(str(text).split()), most), quote=False)
    return escaped.replace("$", "&#36;").replace("%{", "&#37;{")


def letters(text: str) -> int:
    """The text's width, in Latin letters."""
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def wrap(text: str, width: int, most: int | None = None) -> list[str]:
    """At most `most` lines, each about as wide as `width` Latin letters."""
    characters = max(width * len(text) // (letters(text) or 1), 2)
    if text and " " not in text:  # With no words to break at, the lines are made even.
        characters = math.ceil(len(text) / math.ceil(len(text) / characters))
    return textwrap.wrap(text, characters, max_lines=most, placeholder="…")
