"""A short Python script that makes the same fits. Users' text goes in only as string literals."""

import math
import textwrap
from dataclasses import asdict

import numpy as np

from fitcore.arrays import Array
from fitcore.fitting.options import FitOptions
from fitcore.fitting.result import Fit
from fitcore.lab import Analysis

MAX_INLINE = 1000
POINTS_FILE = "points.csv"


def needs_points_file(analysis: Analysis) -> bool:
    """Whether there are too many points to write out, so that the script reads their CSV."""
    return sum(fit.n for fit in analysis.fits.values()) > MAX_INLINE


def python_script(analysis: Analysis) -> str:
    """The script leaves `fit`, or `fits` by group."""
    first, grouped = analysis.first, any(analysis.fits)
    filed = needs_points_file(analysis)
    lines = ['"""Repeats a fit made in Fit Explorer."""', "", "import fitcore as fc"]
    lines += ["import pandas as pd"] * filed
    lines += ["from fitcore import lab"] * bool(analysis.formulas or analysis.test)
    lines += ["", f"model = {first.model.name!r}"]
    if filed:
        read = f'pd.read_csv("{POINTS_FILE}", low_memory=False)'
        lines += [f"table = {read}"]
    lines += [f"# Days are counted from {day}." for day in first.points.date_origins.values()]
    lines += ["fits = {}"] * grouped
    row = 0
    for group, fit in analysis.fits.items():
        data = _data(fit, slice(row, row + fit.n) if filed else None, 1 + grouped)
        spread = "".join(f", {name}={name}" for name in data if name not in ("x", "y"))
        target = f"fits[{group!r}]" if grouped else "fit"
        lines += ["", *(f"{name} = {text}" for name, text in data.items())]
        call = f"fc.fit(model, x, y{spread}{_options(fit)})"
        lines += [f"{target} = {call}"]
        row += fit.n
    lines += [""]
    if analysis.test:
        lines += ["test = lab.compare_groups(fits)", "fits = test.fits", "print(test)"]
    shown = ["print(fit.summary())", *(f"print(lab.derive(fit, {f!r}))" for f in analysis.formulas)]
    if grouped:
        shown = ["for name, fit in fits.items():", *(f"    {s}" for s in ("print(name)", *shown))]
    return "\n".join([*lines, *shown, ""])


def _data(fit: Fit, rows: slice | None, skipped: int) -> dict[str, str]:
    """The code for x, y and any spread. The file has them in the order of `point_table`."""
    points = fit.points
    own = {"y": points.y}
    if points.weights is not None:
        spread = {"sigma": 1 / np.sqrt(points.weights)}
        own = (spread if points.known_sigma else {"weights": points.weights}) | own
    code = [
        _numbers(values) if rows is None else f"table.iloc[{rows.start}:{rows.stop}, {place}]"
        for place, values in enumerate([*points.x.values(), *own.values()], skipped)
    ]
    x = "".join(
        textwrap.indent(f"{name!r}: {text},\n", "    ")
        for name, text in zip(points.x, code, strict=False)
    )
    return {"x": f"{{\n{x}}}"} | dict(reversed([*zip(own, code[len(points.x) :], strict=True)]))


def _numbers(values: Array) -> str:
    text = ", ".join(map(repr, values.tolist()))
    if len(text) < 76:
        return f"[{text}]"
    return "[\n" + textwrap.indent(textwrap.fill(text, 88, break_on_hyphens=False), "    ") + "\n]"


def _options(fit: Fit) -> str:
    bounds = {
        name: tuple(end if math.isfinite(end) else None for end in ends)
        for name, ends in fit.options.limits.items()
    }
    options = asdict(fit.options) | {"bounds": bounds}
    usual = asdict(FitOptions())
    return "".join(f", {name}={given!r}" for name, given in options.items() if given != usual[name])
