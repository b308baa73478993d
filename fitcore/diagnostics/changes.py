"""Two fits of one model side by side, as with and without some points."""

import pandas as pd

from fitcore.diagnostics.labels import SCORES, format_score
from fitcore.diagnostics.results import lab_results
from fitcore.fitting.result import Fit
from fitcore.text.rounding import with_uncertainty
from fitcore.text.translation import tr


def side_by_side(fits: dict[str, Fit]) -> pd.DataFrame:
    """A column of rounded text for each fit: its results, then its scores."""
    columns = {}
    for label, fit in fits.items():
        column = {each.title: with_uncertainty(each.value, each.error) for each in lab_results(fit)}
        if len({each.formula for each in fits.values()}) > 1:  # The origin moved differently.
            column = {tr("Formula"): fit.formula} | column
        values = {"sse": 0 if fit.exact else fit.sse, "r2": fit.r2, "n": fit.n}
        columns[label] = column | {
            SCORES[key].label: format_score(key, value)
            for key, value in values.items()
            if key not in fit.not_applicable
        }
    return pd.DataFrame(columns)
