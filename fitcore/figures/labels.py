"""Labels at the ends of curves, moved apart until none covers another."""

import textwrap
from typing import Any

import numpy as np

from fitcore.arrays import Array
from fitcore.figures.panel import DrawnCurve, Panel
from fitcore.figures.text import chart_text, letters

# In pixels: the type's size, the height of a line, and the width of a letter.
SIZE, LINE, LETTER = 14, 18, 8
MAX_LETTERS = 16
# In pixels: a figure too narrow for labels in its margin, and the width of the plot on a phone.
NARROW, NARROW_PLOT = 520, 270
# Within a narrow plot: the most labels, and the cost of covering a point or a bit of a curve.
MAX_INNER, POINT_COST, CURVE_COST = 4, 4, 1


def add_labels(panel: Panel, curves: list[DrawnCurve]) -> None:
    """Label the curves at their ends. `meta.widths` has other places, for a narrow figure."""
    if curves := [curve for curve in curves if curve.label]:
        others = panel.figure.layout.get("annotations", [])
        notes, margin = _end_labels(panel, curves)
        wide = {"annotations": others + notes, "margin": {"r": margin}}
        narrow = {"annotations": others + _inner_labels(panel, curves), "margin": {"r": 12}}
        panel.figure.update_layout(**wide, meta={"widths": [[0, narrow], [NARROW, wide]]})


def _end_labels(panel: Panel, curves: list[DrawnCurve]) -> tuple[list[Any], int]:
    """Annotations where the curves leave the panel, and the right margin that they need."""
    placed = [(curve, seen[:, -1]) for curve in curves if (seen := _in_view(panel, curve)).size]
    roomy = 2 * LINE * len(placed) <= panel.pixels
    texts = [_lines(curve.label, 2 if roomy else 1) for curve, _ in placed]
    heights = np.array([LINE * len(lines) for lines in texts], dtype=float)
    shrink = min(1.0, panel.pixels / (heights.sum() or 1))
    wanted = np.array([up * panel.pixels for _, (_, up) in placed])
    found = spread_out(wanted, heights * shrink, panel.pixels) / panel.pixels
    notes, widest = [], 0
    for (curve, (across, _)), lines, up in zip(placed, texts, found, strict=True):
        outside = across > 0.93
        side, shift = ("left", 5) if outside or across < 0.6 else ("right", -8)
        widest = max(widest, *(letters(line) * outside for line in lines))
        note = _note(panel, curve, lines, 1 if outside else across, up, max(SIZE * shrink, 8))
        notes.append(note | {"xanchor": side, "align": side, "xshift": shift})
    return notes, round(widest * LETTER * shrink) + 16


def _inner_labels(panel: Panel, curves: list[DrawnCurve]) -> list[Any]:
    """For a narrow panel: each label beside its curve, where it covers least.

    The last labels matter most, and only a few are drawn.
    """
    size = np.array([[NARROW_PLOT], [panel.pixels]])
    paths = [_in_view(panel, curve) * size for curve in curves]
    points = [data.drawn[0].thinned(100) for data in panel.scene.shown]
    dots = np.hstack([[panel.x.share(own.x), panel.y.share(own.y)] for own in points]) * size
    ink = np.hstack([dots, *(path[:, ::3] for path in paths)])
    counts = [dots.shape[1], *(path[:, ::3].shape[1] for path in paths)]
    owners = np.repeat(np.arange(-1, len(curves)), counts)
    costs = np.where(owners < 0, POINT_COST, CURVE_COST)
    taken: list[tuple[Array, Array]] = []
    notes: list[Any] = []
    for number, curve in reversed(list(enumerate(curves))):
        path, lines = paths[number], _lines(curve.label, 2)
        half = np.array([[max(map(letters, lines)) * LETTER / 2], [len(lines) * LINE / 2]])
        along = path[:, :: -max(path.shape[1] // 24, 1)]  # From the right, which wins a tie.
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
        notes.append(_note(panel, curve, lines, across, up, SIZE - 1))
    return notes


def _note(
    panel: Panel, curve: DrawnCurve, lines: list[str], across: float, up: float, size: float
) -> dict[str, Any]:
    return {
        "text": "<br>".join(map(chart_text, lines)),
        "name": f"model {curve.slot}",
        "showarrow": False,
        "font": {"color": curve.colour, "size": size, "weight": 600},
        "xref": f"{panel.axes[0]} domain",
        "x": across,
        "xanchor": "center",
        "yref": panel.axes[1],
        "y": panel.y.ends[0] + up * panel.y.span,
        "yanchor": "middle",
    }


def _in_view(panel: Panel, curve: DrawnCurve) -> Array:
    """Where the curve is in view, left to right: a row for each axis, from 0 to 1."""
    across = (curve.across - panel.x.ends[0]) / panel.x.span
    up = (curve.up - panel.y.ends[0]) / panel.y.span
    seen = np.flatnonzero((np.abs(up - 0.5) <= 0.5) & (np.abs(across - 0.5) <= 0.501))
    return np.array([across, up])[:, seen[np.argsort(across[seen])]]


def _lines(text: str, most: int) -> list[str]:
    width = (MAX_LETTERS if most > 1 else MAX_LETTERS + 6) * len(text) // letters(text)
    lines = textwrap.wrap(text, width, break_on_hyphens=True) or [""]
    return lines if len(lines) <= most else [*lines[: most - 1], lines[most - 1] + "…"]


def spread_out(wanted: Array, sizes: Array, room: float) -> Array:
    """Centres from 0 to `room`, as near those wanted as they can be with no two overlapping.

    Less the room that those below it take, the centres need only be in order, so the nearest
    are an isotonic regression, found by pooling adjacent violators (SciPy's is slow to import).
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
