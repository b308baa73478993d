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


class EndLabel(NamedTuple):
    """`across` and `up` are the places that the curve runs through."""

    text: str
    colour: str
    slot: int
    across: Array
    up: Array


def end_labels(panel: Panel, labels: list[EndLabel], inside: bool) -> tuple[list[Any], int]:
    """Annotations where the curves leave the panel, and the right margin that they need.

    Those that reach the right edge go in the margin, unless all must be `inside`.
    """
    placed = [(label, end) for label in labels if (end := _end(panel, label))]
    roomy = 2 * LINE * len(placed) <= panel.pixels and not inside
    texts = [_lines(label.text, 2 if roomy else 1) for label, _ in placed]
    heights = np.array([LINE * len(lines) for lines in texts], dtype=float)
    shrink = min(1.0, panel.pixels / (heights.sum() or 1))
    wanted = np.array([up * panel.pixels for _, (_, up) in placed]) + inside * LINE * 0.7
    found = spread_out(wanted, heights * shrink, panel.pixels) / panel.pixels
    notes, widest = [], 0
    for (label, (across, _)), lines, up in zip(placed, texts, found, strict=True):
        outside = across > 0.93 and not inside
        left = outside or (across < 0.6 and not inside)
        widest = max(widest, *(letters(line) * outside for line in lines))
        notes.append(
            {
                "text": "<br>".join(map(chart_text, lines)),
                "name": f"model {label.slot}",
                "showarrow": False,
                "font": {"color": label.colour, "size": max(SIZE * shrink, 8), "weight": 600},
                "xref": f"{panel.axes['xaxis']} domain",
                "x": 1 if outside else across,
                "xanchor": "left" if left else "right",
                "xshift": 5 if left else -8,
                "align": "left" if left else "right",
                "yref": panel.axes["yaxis"],
                "y": panel.y.ends[0] + up * panel.y.span,
                "yanchor": "middle",
            }
        )
    return notes, round(widest * LETTER * shrink) + 16


def _end(panel: Panel, label: EndLabel) -> tuple[float, float] | None:
    """The last spot at which the curve is in view, from 0 to 1 each way."""
    across = (label.across - panel.x.ends[0]) / panel.x.span
    up = (label.up - panel.y.ends[0]) / panel.y.span
    seen = np.flatnonzero((np.abs(up - 0.5) <= 0.5) & (np.abs(across - 0.5) <= 0.501))
    if not len(seen):
        return None
    last = seen[across[seen].argmax()]
    return float(across[last]), float(up[last])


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
