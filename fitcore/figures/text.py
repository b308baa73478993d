"""Users' text, made safe for a figure."""

import html
import unicodedata


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def chart_text(text: object, most: int = 80) -> str:
    """The text, to be shown literally in a Plotly title, legend or hover template."""
    escaped = html.escape(shorten(" ".join(str(text).split()), most), quote=False)
    return escaped.replace("$", "&#36;").replace("%{", "&#37;{")


def letters(text: str) -> int:
    """The text's width, in Latin letters."""
    return sum(2 if unicodedata.east_asian_width(char) == "W" else 1 for char in text)
