"""A fit as tidy tables: parameters, points and scores. Screen, text and export all read these."""

import math

import numpy as np
import pandas as pd

from fitcore.arrays import Array
from fitcore.diagnostics.residuals import influence, why_no_scatter
from fitcore.diagnostics.scores import scores
from fitcore.diagnostics.variation import overall_f, why_no_split
from fitcore.fitting.result import Fit
from fitcore.text.translation import tr, tr_later

PARAMETER_COLUMNS = ("estimate", "stderr", "t", "p", "lower", "upper", "note")
POINT_COLUMNS = (
    *("y", "fitted", "residual", "square"),
    *("leverage", "standardised", "studentised", "cooks_distance"),
)
SCORE_COLUMNS = ("label", "value", "note", "meaning", "common")
ANOVA_COLUMNS = ("dof", "sum_of_squares", "mean_square", "f", "p")

_HEADINGS = {
    "parameter": tr_later("Parameter"),
    "estimate": tr_later("Estimate"),
    "stderr": tr_later("Standard error"),
    "t": "t",
    "p": "p",
    "lower": tr_later("Lower limit"),
    "upper": tr_later("Upper limit"),
    "note": tr_later("Note"),
    "group": tr_later("Group"),
    "row": tr_later("Row"),
    "sigma": tr_later("Sigma"),
    "weight": tr_later("Weight"),
    "sigma_x": tr_later("Sigma of x"),
    "robust_weight": tr_later("Robust weight"),
    "fitted": tr_later("Fitted"),
    "residual": tr_later("Residual"),
    "square": tr_later("Squared residual"),
    "leverage": tr_later("Leverage"),
    "standardised": tr_later("Standardised residual"),
    "studentised": tr_later("Studentised residual"),
    "cooks_distance": tr_later("Cook's distance"),
    "label": tr_later("Statistic"),
    "value": tr_later("Value"),
    "meaning": tr_later("Meaning"),
    "source": tr_later("Source"),
    "dof": tr_later("Degrees of freedom"),
    "sum_of_squares": tr_later("Sum of squares"),
    "mean_square": tr_later("Mean square"),
    "f": "F",
}


def headings() -> dict[str, str]:
    """The words at the head of each column, by its key."""
    return {key: tr(heading) for key, heading in _HEADINGS.items()}


def parameter_table(fit: Fit, level: float = 0.95) -> pd.DataFrame:
    """The parameters, with their errors, tests and confidence intervals.

    Parameters
    ----------
    fit
        Any fit.
    level
        The share of such intervals that hold the true value.

    Returns
    -------
    pandas.DataFrame
        A row for each parameter: `estimate`, `stderr`, `t` (which is z where sigma is known), `p`,
        `lower`, `upper`, and a `note` on why any of them is undefined.
    """
    limits = fit.confint(level)
    rows = [
        (value, fit.stderr[name], fit.tvalues[name], fit.pvalues[name], *limits[name])
        for name, value in fit.params.items()
    ]
    index = pd.Index(list(fit.params), name="parameter")
    table = pd.DataFrame(rows, index, PARAMETER_COLUMNS[:-1])
    return table.assign(note=[parameter_note(fit, name) for name in fit.params])


def parameter_note(fit: Fit, name: str) -> str:
    if name in fit.held:
        return tr("It was fixed.") if name in fit.options.fixed else tr("It sits at a bound.")
    if name in fit.tangled:
        return tr("The data do not determine it.")
    return why_no_scatter(fit) if math.isnan(fit.tvalues[name]) else ""


def point_table(fit: Fit) -> pd.DataFrame:
    """Each point with its residual and its influence on the fit.

    Parameters
    ----------
    fit
        Any fit.

    Returns
    -------
    pandas.DataFrame
        A row for each fitted point, indexed by its position in the input. The predictors come
        first, under their own names, with `_` added to a name that another column has. Then come
        any `sigma` or `weight`, `robust_weight` and `sigma_x`, and then `POINT_COLUMNS`.
    """
    points, own = fit.points, point_columns(fit)
    predictors = {}
    for given, column in points.x.items():
        name = given
        while name in own or (name != given and name in points.x):
            name += "_"
        predictors[name] = column
    return pd.DataFrame(predictors | own, pd.Index(points.rows, name="row"))


def point_columns(fit: Fit) -> dict[str, Array]:
    """All of `point_table` but the predictors."""
    points, spread = fit.points, {}
    if points.weights is not None:
        known = points.known_sigma
        spread = {"sigma": 1 / np.sqrt(points.weights)} if known else {"weight": points.weights}
    if (shares := fit.robust_weights) is not None:
        spread["robust_weight"] = shares
    for place, name in enumerate(points.x, 1):
        if name in points.sigma_x:
            spread["sigma_x" if len(points.x) == 1 else f"sigma_x{place}"] = points.sigma_x[name]
    values = (points.y, fit.fitted, fit.residuals, fit.residuals**2, fit.leverage, *influence(fit))
    return spread | dict(zip(POINT_COLUMNS, values, strict=True))


def score_table(fit: Fit) -> pd.DataFrame:
    """Every statistic of the fit as a whole.

    Parameters
    ----------
    fit
        Any fit.

    Returns
    -------
    pandas.DataFrame
        A row for each statistic, indexed by a short key such as `r2`: its `label`, `value` and
        `meaning`, and a `note` on why it is undefined, if it is.
    """
    found = scores(fit)
    index = pd.Index([score.key for score in found], name="score")
    return pd.DataFrame([score[1:] for score in found], index, SCORE_COLUMNS)


def anova_table(fit: Fit) -> pd.DataFrame:
    """The variation about the mean, split into the model's part and the residuals'.

    Parameters
    ----------
    fit
        Any fit.

    Returns
    -------
    pandas.DataFrame
        The rows `Model`, `Residual` and `Total`. The variation does not split unless the model
        contains the mean, and the model's row is then NaN.
    """
    test = overall_f(fit)
    model = (math.nan, math.nan)
    left = 0.0 if fit.exact else fit.chi2
    if not why_no_split(fit):
        model = (fit.rank - 1, max(fit.tss - left, 0) if fit.rank > 1 else 0)
    parts = [model, (fit.dof, left), (fit.n - 1, fit.tss)]
    if not fit.plain:
        parts = [model] * 3
    tests = [(test.f, test.p), (math.nan, math.nan), (math.nan, math.nan)]
    rows = [
        (dof, total, total / dof if dof else math.nan, *tested)
        for (dof, total), tested in zip(parts, tests, strict=True)
    ]
    index = pd.Index(["Model", "Residual", "Total"], name="source")
    return pd.DataFrame(rows, index, ANOVA_COLUMNS, dtype=float)
