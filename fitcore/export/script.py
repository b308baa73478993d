"""A short Python script that makes the same fits. Users' text goes in only as string literals."""

import math
import textwrap
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import NamedTuple

import pandas as pd

from fitcore.export.markup import TEMPLATES
from fitcore.export.tables import point_rows
from fitcore.figures import PlotOptions
from fitcore.fitting.model import make_model
from fitcore.fitting.options import FitOptions
from fitcore.fitting.result import Fit
from fitcore.formula import quote
from fitcore.lab import Analysis, Contrasts

MAX_INLINE = 1000
POINTS_FILE = "points.csv"
# The keyword of `fit` that takes each column of the points.
_KEYWORDS = {"sigma": "sigma", "weight": "weights", "sigma_x": "sigma_x"}


class _Call(NamedTuple):
    """The code for each variable, and the arguments that fit them."""

    variables: dict[str, str]
    arguments: str
    as_trials: bool


def needs_points_file(analysis: Analysis) -> bool:
    """Whether there are too many points to write out, so that the script reads their CSV."""
    return sum(fit.n for fit in analysis.fits.values()) > MAX_INLINE


def python_script(
    analysis: Analysis, *, contrasts: Contrasts | None = None, plot: PlotOptions | None = None
) -> str:
    """Write a script that repeats the fit and prints its results, and saves its figure.

    Parameters
    ----------
    analysis
        What `fitcore.lab.analyse` gathered. Beyond 1,000 points the script reads `points.csv`,
        which `to_csv(points(analysis))` makes.
    contrasts
        Differences or ratios between the groups, which the script works out again.
    plot
        Options for the figure, as `plot()` takes them.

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
    by = ""
    if first.joint:
        by = " + ".join(f"[{group!r}] * {fit.n}" for group, fit in analysis.fits.items())
        calls = {"": _call(first, table, filed)}
    else:
        calls = {
            group: _call(fit, table[table["group"] == group] if grouped else table, filed)
            for group, fit in analysis.fits.items()
        }
    dated = next(iter(first.points.x)) in first.points.date_origins
    x = f"{analysis.x} (day)" if dated else analysis.x
    return TEMPLATES.get_template("script.py.jinja").render(
        names=list(table) if filed else [],
        points_file=POINTS_FILE,
        origins=first.points.date_origins.values(),
        grouped=grouped,
        by=by,
        calls=calls,
        analysed=_analysed(analysis, x),
        contrasts=contrasts,
        drawn=_drawn(analysis, x, plot or {}),
    )


def _call(fit: Fit, table: pd.DataFrame, filed: bool) -> _Call:
    """The fit of these rows of the points."""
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
    variables = data | spread
    if as_trials := fit.points.averaged and fit.options.scatter == "counts":
        del spread["weights"]
    given = [repr(_model(fit)), *data, *(f"{word}={word}" for word in spread), *_options(fit)]
    return _Call(variables, ", ".join(given), as_trials)


def _analysed(analysis: Analysis, x: str) -> str:
    """The arguments of `analyse` that follow the fits."""
    keywords: dict[str, object] = {"x": x, "y": analysis.y.get("", dict(analysis.y))}
    if any(analysis.fits):
        keywords["test"] = analysis.test is not None
    return f"{_formulas(analysis)!r}, {_keywords(keywords)}"


def _drawn(analysis: Analysis, x: str, plot: PlotOptions) -> str:
    """The options of the figure, or nothing if the fit is no curve."""
    if len(analysis.first.model.predictors) > 1:
        return ""
    y = ", ".join(dict.fromkeys(analysis.y.values()))
    return _keywords({"x_label": x, "y_label": y, **plot})


def _keywords(values: Mapping[str, object]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in values.items())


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
