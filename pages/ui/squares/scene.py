"""The scene: the points, the formula and the best fit, as the plain data that the browser draws."""

import re
from typing import Any

import numpy as np
import pandas as pd

from fitcore.arrays import Array
from fitcore.figures import colour, thin
from fitcore.formula import substitute, symbol, to_json, to_text
from fitcore.teaching import ManualFit
from pages.ui.session import state
from pages.ui.squares.board_state import LINE, BoardState
from pages.ui.squares.point_edits import date_origins, why_locked
from pages.ui.workspace.record import ModelSpec
from pages.ui.workspace.views.squares import MAX_PINS

Json = dict[str, Any]
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def scene(board: BoardState) -> Json:
    """Past the budget of markers it holds a sample, and the board asks for its totals."""
    series, manual = board.series, board.manual
    chosen = thin(series.x, series.y)
    shown, weights = series.take(chosen), series.points.weights
    excluded = series.excluded.take(thin(series.excluded.x, series.excluded.y))
    bars = 0 if series.sigma is None else np.nan_to_num(series.sigma)
    x_origin, y_origin = date_origins(series)
    return {
        "key": board.key,
        "count": len(series),
        "measure": manual.measure,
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
        "formula": {
            **_formula(manual),
            "line": board.spec is None,
            "origin": manual.origin,
            "start": manual.sliders.start,
            "ranges": manual.sliders.ranges,
        },
        "answer": answer(manual),
    }


def answer(manual: ManualFit) -> Json:
    """The part of the scene that changes as a point is dragged."""
    best = None
    if found := manual.best:
        written = manual.written(found)
        best = _formula(manual) | {"values": found.values, "written": written, "cost": found.cost}
    return {
        "sums": manual.sums,
        "baseline": manual.baseline,
        "remark": manual.remark,
        "best": best,
    }


def colours(board: BoardState) -> Json:
    """The model's colour on every page. A `warm` colour is too like the guess's orange."""
    slot = (board.spec or state.get().placed(ModelSpec(LINE))).slot
    red, green, blue = bytes.fromhex(colour(slot)[1:])
    return {"colour": colour(slot), "warm": red > green > blue}


def _axis(name: str, origin: pd.Timestamp | None, *parts: Array) -> Json:
    filled = [part for part in parts if len(part)]
    return {
        "name": name,
        "epoch": None if origin is None else origin.timestamp() * 1000,
        "extent": [min(part.min() for part in filled), max(part.max() for part in filled)],
    }


def _formula(manual: ManualFit) -> Json:
    """The tree, and the equation as `pieces`: text, and the positions of parameters within it."""
    slots = {name: symbol(f"\0{i}") for i, name in enumerate(manual.names)}
    text = to_text(substitute(manual.tree, slots))
    if manual.origin is not None:
        text = text.replace("*", "")
    text = re.sub(r"\^([0-9]+)(?![0-9.e^])", lambda power: power[1].translate(_RAISED), text)
    parts = re.split("`\0([0-9]+)`", f"y = {text}")
    pieces = [int(part) if i % 2 else part for i, part in enumerate(parts)]
    return {"tree": to_json(manual.tree), "names": manual.names, "pieces": pieces}
