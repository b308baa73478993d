"""Several predictors: the plain model in all of them, and what each contributes."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from fitcore.arrays import quiet
from fitcore.fitting.model import MAX_PARAMETERS
from fitcore.fitting.result import Fit
from fitcore.formula import derivative, evaluate, quote, symbol_for, to_text
from fitcore.text.errors import FitError
from fitcore.text.translation import tr

PREDICTOR_COLUMNS = ("term", "standardised", "standardised_stderr", "vif")


def linear_formula(columns: Sequence[str]) -> str:
    """`b0 + b1*age + b2*dose`, or with `b_0`... if a column is named like a coefficient."""
    if len(columns) >= MAX_PARAMETERS:
        raise FitError(
            tr(
                "There are {count} predictors; the limit is {limit}. Use fewer.",
                count=len(columns),
                limit=MAX_PARAMETERS - 1,
            )
        )
    taken = [name.lower() for column in columns for name in (column, symbol_for(column))]
    prefix = "b_" if any(name.isdigit() for name in taken) else "b"
    while any(name.startswith(prefix) and name[len(prefix) :].isdigit() for name in taken):
        prefix += "_"
    short = [symbol_for(column) for column in columns]
    pairs = zip(short, columns, strict=True)
    names = [quote(own if short.count(own) == 1 else column) for own, column in pairs]
    terms = [f"{prefix}{i}*{name}" for i, name in enumerate(names, 1)]
    return " + ".join([f"{prefix}0", *terms])


@quiet
def predictor_table(fit: Fit) -> pd.DataFrame:
    """How much each term of a model in several predictors contributes, the strongest first.

    Parameters
    ----------
    fit
        Any fit. Each parameter that multiplies a term in the predictors gets a row.

    Returns
    -------
    pandas.DataFrame
        `standardised` is the change in y, in its standard deviations, for one standard deviation
        of the `term`. `vif` is the factor by which the other terms inflate the parameter's
        variance, taken about zero if the model has no constant. Both are weighted if the fit is.
    """
    weights = fit.weights
    columns = {name: derivative(fit.tree, name) for name in fit.free}
    constant = any(not column.names for column in columns.values())
    rows, counted = {}, fit.information
    for (name, column), factor in zip(columns.items(), fit.unscaled_root, strict=True):
        if name in column.names or not column.names & fit.x.keys():
            continue
        values = evaluate(column, {**fit.x, **fit.params})
        centred = fit.weigh(values - np.average(values, weights=weights))
        scale = math.sqrt(centred @ centred / fit.tss) if fit.tss else math.nan
        middle = np.average(values, weights=counted) if constant else 0
        length = math.sqrt(counted @ (values - middle) ** 2)
        vif = float(np.hypot.reduce(factor, initial=0) * length) ** 2
        if name in fit.tangled:
            scale, vif = math.nan, math.inf
        term = column.name or to_text(column)
        rows[name] = (term, fit.params[name] * scale, fit.stderr[name] * scale, vif)
    table = pd.DataFrame(list(rows.values()), list(rows), PREDICTOR_COLUMNS)
    ranked = table.sort_values("standardised", key=abs, ascending=False, kind="stable")
    return ranked.rename_axis("parameter")
