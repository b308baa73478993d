"""Whether the scatter agrees with the uncertainties that were given: the chi-square test."""

import math

from fitcore.diagnostics.checks import Check
from fitcore.diagnostics.variation import chi2_p
from fitcore.fitting.result import Fit
from fitcore.text.rounding import format_number
from fitcore.text.translation import tr, tr_later

_TAIL = 0.01
_SAYINGS = {
    "over": tr_later(
        "Reduced chi-square is {value}: the points scatter more than their error bars allow. "
        "Either the model is wrong or the bars are too small, and then so are these uncertainties."
    ),
    "under": tr_later(
        "Reduced chi-square is {value}: the points scatter less than their error bars, which may "
        "be too large."
    ),
    "agrees": tr_later("Reduced chi-square is {value}: the scatter agrees with the error bars."),
}
_OF_COUNTS = {
    "over": tr_later(
        "Reduced chi-square is {value}: the points scatter more than counts do. Either the "
        "model is wrong or the events are not independent, and then these uncertainties are too "
        "small."
    ),
    "under": tr_later(
        "Reduced chi-square is {value}: the points scatter less than counts do, so they may have "
        "been scaled or smoothed."
    ),
    "agrees": tr_later("Reduced chi-square is {value}: the scatter is that of counts."),
}


def error_bar_check(fit: Fit) -> Check | None:
    """What reduced chi-square says of the error bars; None where there are none."""
    if math.isnan(p := chi2_p(fit)):
        return None
    key = "over" if p < _TAIL else "under" if p > 1 - _TAIL else "agrees"
    sayings = _OF_COUNTS if fit.options.scatter == "counts" else _SAYINGS
    text = tr(sayings[key], value=format_number(0 if fit.exact else fit.reduced_chi2, 3))
    return Check("error bars", "ok" if key == "agrees" else "flagged", text)
