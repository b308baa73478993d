"""A short Python script that makes the same fits. Users' text goes in only as string literals."""

import math
import textwrap
from collections.abc import Mapping
from dataclasses import fields, replace

import pandas as pd

from fitcore.export.tables import point_rows
from fitcore.fitting.model import make_model
from fitcore.fitting.options import FitOptions
from fitcore.fitting.result import Fit
from fitcore.formula import quote
from fitcore.lab import Analysis

MAX_INLINE = 1000
POINTS_FILE, FIGURE_FILE = "points.csv", "figure.html"

_START = """\
\"""Repeats a fit made in Fit Explorer.\"""

import sys

{imports}import fitcore as fc
from fitcore import {modules}

if hasattr(sys.stdout, "reconfigure"):  # Not every console's own encoding has the units' signs.
    sys.stdout.reconfigure(encoding="utf-8")
"""
_AS_TRIALS = """\
# Counts take no weights, so each mean stands in for as many trials as it had.
y = [[m] * int(n) + [None] * int(max(weights) + 1 - n) for m, n in zip(y, weights)]"""
# The keyword of `fit` that takes each column of the points.
_KEYWORDS = {"sigma": "sigma", "weight": "weights", "sigma_x": "sigma_x"}


def needs_points_file(analysis: Analysis) -> bool:
    """Whether there are too many points to write out, so that the script reads their CSV."""
    return sum(fit.n for fit in analysis.fits.values()) > MAX_INLINE


def python_script(analysis: Analysis) -> str:
    """Write a script that repeats the fit and prints its results, and saves its figure.

    Parameters
    ----------
    analysis
        What `fitcore.lab.analyse` gathered. Beyond 1,000 points the script reads `points.csv`,
        which `to_csv(points(analysis))` makes.

    Returns
    -------
    str
        Python source, to be saved as UTF-8. It leaves `fit`, or `fits` by group.

    Examples
    --------
    >>> import fitcore as fc
    >>> from fitcore import lab
    >>> "fit = fc.fit(" in python_script(lab.analyse(fc.fit("line", [1, 2, 3], [6, 5, 7])))
    True
    """
    first, grouped, filed = analysis.first, any(analysis.fits), needs_points_file(analysis)
    table, _ = point_rows(analysis)
    imports, modules = "import pandas as pd\n\n" * filed, "figures, lab" if grouped else "lab"
    lines = [_START.format(imports=imports, modules=modules)]
    if filed:
        lines += [f"names = {list(table)!r}"]
        lines += [f'table = pd.read_csv("{POINTS_FILE}", header=0, names=names, low_memory=False)']
    lines += [f"# Days are counted from {day}." for day in first.points.date_origins.values()]
    if first.joint:
        by = " + ".join(f"[{group!r}] * {fit.n}" for group, fit in analysis.fits.items())
        data, arguments = _arguments(first, table, filed)
        lines += [*data, f"by = {by}", f"fits = fc.fit_groups({arguments}, by=by).fits", ""]
    else:
        lines += ["fits = {}"] * grouped
        for group, fit in analysis.fits.items():
            own = table[table["group"] == group] if grouped else table
            data, arguments = _arguments(fit, own, filed)
            lines += [
                *data,
                f"{f'fits[{group!r}]' if grouped else 'fit'} = fc.fit({arguments})",
                "",
            ]
    dated = next(iter(first.points.x)) in first.points.date_origins
    x = f"{analysis.x} (day)" if dated else analysis.x
    return "\n".join([*lines, *_results(analysis, x), *_figure(analysis, x), ""])


def _arguments(fit: Fit, table: pd.DataFrame, filed: bool) -> tuple[list[str], str]:
    """The lines that set up these rows of the points, and the arguments that fit them."""
    rows = f"[{table.index[0]}:{table.index[-1] + 1}]"
    code = {
        str(key): f"table[{key!r}]{rows}" if filed else _list(values)
        for key, values in table.dropna(axis="columns").items()
    }
    places = dict(enumerate(fit.points.x, 1))
    data = {"x": _dict({name: code[f"x{i}"] for i, name in places.items()}), "y": code["y"]}
    spread = {word: code[key] for key, word in _KEYWORDS.items() if key in code}
    if of_x := {n: code[f"sigma_x{i}"] for i, n in places.items() if f"sigma_x{i}" in code}:
        spread["sigma_x"] = _dict(of_x)
    lines = [f"{name} = {text}" for name, text in (data | spread).items()]
    if fit.points.averaged and fit.options.scatter == "counts":
        lines += [_AS_TRIALS]
        del spread["weights"]
    given = [repr(_model(fit)), *data, *(f"{word}={word}" for word in spread), *_options(fit)]
    return lines, ", ".join(given)


def _results(analysis: Analysis, x: str) -> list[str]:
    given = f"{_formulas(analysis)!r}, x={x!r}"
    if not any(analysis.fits):
        return [
            f"analysis = lab.analyse(fit, {given}, y={analysis.y['']!r})",
            'print(fit.summary(), analysis, sep="\\n\\n")',
        ]
    tested = analysis.test is not None
    return [
        f"analysis = lab.analyse(fits, {given}, y={dict(analysis.y)!r}, test={tested})",
        "fits, test = analysis.fits, analysis.test",
        "for name, fit in fits.items():",
        '    print(name, fit.summary(), "", sep="\\n")',
        "print(analysis)",
    ]


def _figure(analysis: Analysis, x: str) -> list[str]:
    """A file, since showing the figure would wait for a browser."""
    if len(analysis.first.model.predictors) > 1:
        return []
    labels = f"x_label={x!r}, y_label={', '.join(dict.fromkeys(analysis.y.values()))!r}"
    call = f"figures.plot_groups(fits, {labels})" if any(analysis.fits) else f"fit.plot({labels})"
    return [
        "",
        f"figure = {call}",
        f'figure.write_html("{FIGURE_FILE}")',
        f'print("The figure is in {FIGURE_FILE}.")',
    ]


def _model(fit: Fit) -> str:
    """The model's text; but starts, bounds and fixed values refer to any moved origin."""
    model, options = fit.model, fit.options
    moved = model.formula != make_model(model.name, list(fit.points.x)).formula
    if moved and (options.start or options.bounds or options.fixed):
        return f"{quote(model.response)} = {model.formula}"
    return model.name


def _formulas(analysis: Analysis) -> list[str]:
    """The results to work out, with a catalogue model's own where its name cannot be used."""
    if _model(analysis.first) == analysis.first.model.name:
        return list(analysis.formulas)
    derived = next(iter(analysis.derived.values()))
    return [
        f"{quote(quantity.name)} = {quantity.formula}" for quantity in derived if quantity.formula
    ]


def _options(fit: Fit) -> list[str]:
    """Every option that is not at its default, as a keyword."""
    names, usual = [field.name for field in fields(FitOptions)], FitOptions()
    options = fit.options if fit.joint else replace(fit.options, shared=())
    given = {name: getattr(options, name) for name in names}
    return [f"{n}={_plain(value)!r}" for n, value in given.items() if value != getattr(usual, n)]


def _plain(value: object) -> object:
    """A value whose `repr` is a literal. An infinite bound is None."""
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return None if isinstance(value, float) and math.isinf(value) else value


def _dict(code: Mapping[str, str]) -> str:
    items = "".join(f"{name!r}: {text},\n" for name, text in code.items())
    return f"{{\n{textwrap.indent(items, '    ')}}}"


def _list(values: "pd.Series[float]") -> str:
    text = ", ".join(map(repr, values.tolist()))
    if len(text) < 76:
        return f"[{text}]"
    return "[\n" + textwrap.indent(textwrap.fill(text, 88, break_on_hyphens=False), "    ") + "\n]"
