"""The stage as the plain data that the board draws from."""

import re
from typing import Any

import numpy as np
import pandas as pd

from fitcore.arrays import Array, quiet
from fitcore.figures import colour, thin
from fitcore.formula import evaluate, substitute, symbol, to_json, to_text
from fitcore.teaching import Guessing
from fitcore.text import round_to
from pages.ui.session import state
from pages.ui.squares.point_edits import date_origins, why_locked
from pages.ui.squares.stage import LINE, Stage
from pages.ui.workspace.record import ModelSpec
from pages.ui.workspace.views.squares import MAX_PINS

Json = dict[str, Any]
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def scene(stage: Stage) -> Json:
    """Past the budget of markers it holds a sample, and the board asks for its totals."""
    series, guessing = stage.series, stage.guessing
    chosen = thin(series.x, series.y)
    shown, weights = series.take(chosen), series.points.weights
    excluded = series.excluded.take(thin(series.excluded.x, series.excluded.y))
    bars = 0 if series.sigma is None else np.nan_to_num(series.sigma)
    x_origin, y_origin = date_origins(series)
    return {
        "key": stage.key,
        "count": len(series),
        "measure": guessing.measure,
        "x": _axis(series.x_label, x_origin, series.x, excluded.x),
        "y": _axis(series.y_label, y_origin, series.y - bars, series.y + bars, excluded.y),
        "points": {
            "x": shown.x,
            "y": shown.y,
            "rows": shown.ids,
            "sigma": shown.sigma,
            "weights": None if weights is None else weights[chosen],
        },
        "excluded": {"x": excluded.x, "y": excluded.y},
        "locked": why_locked(series),
        "max_pins": MAX_PINS,
        "form": {
            **_formula(guessing),
            "line": stage.spec is None,
            "origin": guessing.origin,
            "start": guessing.sliders.start,
            "ranges": guessing.sliders.ranges,
        },
        "answer": answer(guessing),
    }


def answer(guessing: Guessing) -> Json:
    """The part of the scene that changes as a point is dragged."""
    best = None
    if found := guessing.best:
        exact = found.cost <= 1e-18 * guessing.baseline
        written = _readable(guessing, found.values) if exact else found.values
        best = _formula(guessing) | {
            "values": found.values,
            "written": written,
            "cost": found.cost,
        }
    return {
        "sums": guessing.sums,
        "baseline": guessing.baseline,
        "remark": guessing.remark,
        "best": best,
    }


@quiet
def _readable(guessing: Guessing, values: tuple[float, ...]) -> tuple[float, ...]:
    """An exact fit needs every digit to score zero, and far fewer to draw the same curve."""
    x = guessing.x[:: len(guessing.x) // 400 + 1]

    def curve(guess: tuple[float, ...]) -> Array:
        return evaluate(
            guessing.tree, {guessing.variable: x, **dict(zip(guessing.names, guess, strict=True))}
        )

    full, allowed = curve(values), 1e-3 * guessing.sums.y_scale
    tries = (tuple(round_to(value, digits) for value in values) for digits in range(6, 17))
    return next((few for few in tries if np.all(np.abs(curve(few) - full) <= allowed)), values)


def look(stage: Stage) -> Json:
    """The model's colour on every page. A `warm` colour is too like the guess's orange."""
    slot = (stage.spec or state.get().placed(ModelSpec(LINE))).slot
    red, green, blue = bytes.fromhex(colour(slot)[1:])
    return {"colour": colour(slot), "warm": red > green > blue}


def _axis(name: str, origin: pd.Timestamp | None, *parts: Array) -> Json:
    filled = [part for part in parts if len(part)]
    return {
        "name": name,
        "epoch": None if origin is None else origin.timestamp() * 1000,
        "extent": [min(part.min() for part in filled), max(part.max() for part in filled)],
    }


def _formula(guessing: Guessing) -> Json:
    """The tree, and the equation as `pieces`: text, and the positions of parameters within it."""
    slots = {name: symbol(f"\0{i}") for i, name in enumerate(guessing.names)}
    text = to_text(substitute(guessing.tree, slots))
    if guessing.origin is not None:
        text = text.replace("*", "")
    text = re.sub(r"\^([0-9]+)(?![0-9.e^])", lambda power: power[1].translate(_RAISED), text)
    parts = re.split("`\0([0-9]+)`", f"y = {text}")
    pieces = [int(part) if i % 2 else part for i, part in enumerate(parts)]
    return {"tree": to_json(guessing.tree), "names": guessing.names, "pieces": pieces}
