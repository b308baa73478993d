"""Where the legend, with its equations, covers nothing."""

import html
import re
import unicodedata

import numpy as np

from fitcore.arrays import Array
from fitcore.figures import Figure
from pages.ui.workspace.views.report import Place

CORNERS: dict[Place, tuple[int, int]] = {
    "Top left": (0, 1),
    "Top right": (1, 1),
    "Bottom right": (1, 0),
    "Bottom left": (0, 0),
}
# In pixels: the most that the axes and their labels take of a figure, and the legend's type.
_MARGINS, _LINE, _LETTER, _KEY = (130, 80), 19, 7, 58


def place_legend(
    chart: Figure, size: tuple[int, int], entries: list[str], place: Place, x: Array, y: Array
) -> None:
    """`x` and `y` say where the ink is, from 0 to 1. With no free corner, it goes below."""
    lines = [line for entry in entries for line in entry.split("<br>")]
    plain = (html.unescape(re.sub("<[^>]*>", "", line)) for line in lines)
    width = _KEY + _LETTER * max(map(letters, plain), default=0)
    height = _LINE * len(lines) + 4 * len(entries) + 14
    if place == "Automatic":
        across, up = np.subtract(size, _MARGINS)
        clear = (
            name
            for name, (right, top) in CORNERS.items()
            if not np.any(_near(x, right, width / across) & _near(y, top, height / up))
        )
        place = next(clear, "Below") if width < across and height < up else "Below"
    chart.update_layout(
        legend={
            "orientation": "v",
            "itemclick": False,
            "itemdoubleclick": False,
            "itemwidth": 36,
            "valign": "top",
            "maxheight": max(2 * height, 100),
            "bgcolor": "rgba(255, 255, 255, 0.85)",
        }
    )
    if place == "Below":
        # Only a horizontal legend makes room for itself below; each entry takes a whole row.
        spot = {"orientation": "h", "entrywidthmode": "fraction", "entrywidth": 1, "x": 0}
        spot |= {"y": 0, "yanchor": "bottom", "yref": "container"}
        chart.update_layout(legend=spot, height=chart.layout["height"] + height * bool(entries))
    else:
        right, top = CORNERS[place]
        spot = {"x": 0.01 + 0.98 * right, "xanchor": "right" if right else "left"}
        spot |= {"y": 0.015 + 0.97 * top, "yanchor": "top" if top else "bottom"}
        chart.update_layout(legend=spot)


def _near(shares: Array, end: int, reach: float) -> np.ndarray:
    return np.asarray((shares >= 0) & (shares <= 1) & (np.abs(shares - end) < reach + 0.02))


def letters(text: str) -> int:
    """The text's width, in Latin letters."""
    return sum(2 if unicodedata.east_asian_width(char) == "W" else 1 for char in text)
