"""Labels at the ends of curves, moved apart until none covers another."""

import textwrap
from typing import Any, NamedTuple

import numpy as np

from fitcore.arrays import Array
from fitcore.figures.panel import Panel
from fitcore.figures.text import chart_text, letters

# In pixels: the type's size, the height of a line, and the width of a letter.
SIZE, LINE, LETTER = 14, 18, 8
MAX_LETTERS = 16
# The width of the plot on a phone, in pixels.
NARROW_PLOT = 270
# Within a narrow plot: the most labels, and the cost of covering a point or a bit of a curve.
MAX_INNER, POINT_COST, CURVE_COST = 4, 4, 1


class EndLabel(NamedTuple):
    """`across` and `up` are the places that the curve runs through."""

    text: str
    colour: str
    slot: int
    across: Array
    up: Array


def end_labels(panel: Panel, labels: list[EndLabel]) -> tuple[list[Any], int]:
    """Annotations where the curves leave the panel, and the right margin that they need."""
    placed = [(label, seen[:, -1]) for label in labels if (seen := _in_view(panel, label)).size]
    roomy = 2 * LINE * len(placed) <= panel.pixels
    texts = [_lines(label.text, 2 if roomy else 1) for label, _ in placed]
    heights = np.array([LINE * len(lines) for lines in texts], dtype=float)
    shrink = min(1.0, panel.pixels / (heights.sum() or 1))
    wanted = np.array([up * panel.pixels for _, (_, up) in placed])
    found = spread_out(wanted, heights * shrink, panel.pixels) / panel.pixels
    notes, widest = [], 0
    for (label, (across, _)), lines, up in zip(placed, texts, found, strict=True):
        outside = across > 0.93
        side, shift = ("left", 5) if outside or across < 0.6 else ("right", -8)
        widest = max(widest, *(letters(line) * outside for line in lines))
        note = _note(panel, label, lines, 1 if outside else across, up, max(SIZE * shrink, 8))
        notes.append(note | {"xanchor": side, "align": side, "xshift": shift})
    return notes, round(widest * LETTER * shrink) + 16


def inner_labels(panel: Panel, labels: list[EndLabel], x: Array, y: Array) -> list[Any]:
    """For a narrow panel: each label beside its curve, where it covers least.

    `x` and `y` are the points. The last labels matter most, and only a few are drawn.
    """
    size = np.array([[NARROW_PLOT], [panel.pixels]])
    curves = [_in_view(panel, label) * size for label in labels]
    dots = np.array([panel.x.share(x), panel.y.share(y)]) * size
    ink = np.hstack([dots, *(curve[:, ::3] for curve in curves)])
    counts = [len(x), *(curve[:, ::3].shape[1] for curve in curves)]
    owners = np.repeat(np.arange(-1, len(curves)), counts)
    costs = np.where(owners < 0, POINT_COST, CURVE_COST)
    taken: list[tuple[Array, Array]] = []
    notes: list[Any] = []
    for number, label in reversed(list(enumerate(labels))):
        curve, lines = curves[number], _lines(label.text, 2)
        half = np.array([[max(map(letters, lines)) * LETTER / 2], [len(lines) * LINE / 2]])
        along = curve[:, :: -max(curve.shape[1] // 24, 1)]  # From the right, which wins a tie.
        sides = np.array([[-1, 1, 0, 0, -1, 1], [1, -1, 1, -1, -1, 1]]) * (half + 4)
        spots = np.clip((along[:, :, None] + sides[:, None]).reshape(2, -1), half, size - half)
        for centre, other in taken:
            spots = spots[:, (np.abs(spots - centre) >= half + other).any(axis=0)]
        if not spots.size or len(notes) == MAX_INNER:
            continue
        gaps = (np.abs(spots[:, :, None] - ink[:, None]) - half[:, None]).max(axis=0)
        nearest = np.where(owners < 0, np.inf, gaps).argmin(axis=1)
        # A label that is nearer to another curve could be taken for that one's.
        cost = (gaps < 3) @ costs + 0.5 * (owners[nearest] != number)
        taken.append((spots[:, [cost.argmin()]], half))
        across, up = (taken[-1][0] / size).ravel()
        notes.append(_note(panel, label, lines, across, up, SIZE - 1))
    return notes


def _note(
    panel: Panel, label: EndLabel, lines: list[str], across: float, up: float, size: float
) -> dict[str, Any]:
    return {
        "text": "<br>".join(map(chart_text, lines)),
        "name": f"model {label.slot}",
        "showarrow": False,
        "font": {"color": label.colour, "size": size, "weight": 600},
        "xref": f"{panel.axes['xaxis']} domain",
        "x": across,
        "xanchor": "center",
        "yref": panel.axes["yaxis"],
        "y": panel.y.ends[0] + up * panel.y.span,
        "yanchor": "middle",
    }


def _in_view(panel: Panel, label: EndLabel) -> Array:
    """Where the curve is in view, left to right: a row for each axis, from 0 to 1."""
    across = (label.across - panel.x.ends[0]) / panel.x.span
    up = (label.up - panel.y.ends[0]) / panel.y.span
    seen = np.flatnonzero((np.abs(up - 0.5) <= 0.5) & (np.abs(across - 0.5) <= 0.501))
    return np.array([across, up])[:, seen[np.argsort(across[seen])]]


def _lines(text: str, most: int) -> list[str]:
    width = (MAX_LETTERS if most > 1 else MAX_LETTERS + 6) * len(text) // letters(text)
    lines = textwrap.wrap(text, width, break_on_hyphens=True) or [""]
    return lines if len(lines) <= most else [*lines[: most - 1], lines[most - 1] + "…"]


def spread_out(wanted: Array, sizes: Array, room: float) -> Array:
    """Centres from 0 to `room`, as near those wanted as they can be with no two overlapping.

    Less the room that those below it take, the centres need only be in order, so the nearest
    are an isotonic regression, found here by pooling adjacent violators.
    """
    order = np.argsort(wanted, kind="stable")
    below = np.cumsum(sizes[order]) - sizes[order] / 2
    pools: list[list[float]] = []
    for slack in wanted[order] - below:
        pools.append([slack])
        while len(pools) > 1 and np.mean(pools[-2]) > np.mean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    slacks = [np.mean(pool) for pool in pools for _ in pool]
    centres = np.empty(len(wanted))
    centres[order] = np.clip(slacks, 0, max(room - sizes.sum(), 0)) + below
    return centres
