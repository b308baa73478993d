"""Users' text, made safe for a figure."""

import html


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def chart_text(text: object, most: int = 80) -> str:
    """The text, to be shown literally in a Plotly title, legend or hover template."""
    escaped = html.escape(shorten(" ".join(str(text).split()), most), quote=False)
    return escaped.replace("$", "&#36;").replace("%{", "&#37;{")
