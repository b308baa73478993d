"""What is wrong with a model on its own, since the best of several may still be bad."""

from fitcore.diagnostics.lack_of_fit import Evidence, lack_of_fit
from fitcore.diagnostics.outliers import outliers
from fitcore.diagnostics.residuals import fit_to_check, influence, scaled_residuals
from fitcore.diagnostics.variation import chi2_p, overall_f
from fitcore.fitting.distributions import SIGNIFICANCE
from fitcore.fitting.result import Fit
from fitcore.text import tr_later
from fitcore.text.errors import FitError

# A misfit is named only when it is beyond dispute, and holds this share of the sum of squares.
CERTAIN, LEAST_SHARE = 0.001, 0.1
_LEAST_FREEDOM = 5
DOUBTS = {
    "findings": tr_later("The {best} is the best of these, but its own fit is in doubt."),
    "worse than mean": tr_later(
        "The {best} is the best of these, but fits worse than a flat line."
    ),
    "error bars": tr_later(
        "The {best} is the best of these, but misses by more than the error bars allow."
    ),
    "counts": tr_later("The {best} is the best of these, but misses by more than counts scatter."),
    "outlier": tr_later("The {best} is the best of these, but one point lies far from the rest."),
    "lack of fit": tr_later("The {best} is the best of these, but misses part of the shape."),
    "no better": tr_later("The {best} is the best of these, but does no better than a flat line."),
}


def doubt_about(fit: Fit) -> str | None:
    """The key in `DOUBTS` of what is wrong, if anything is."""
    if fit.findings:
        return "findings"
    if fit.exact:
        return None
    if fit.r2 < -1e-9:
        return "worse than mean"
    if chi2_p(fit) < CERTAIN:
        return "counts" if fit.options.scatter == "counts" else "error bars"
    if fit.options.log_y or fit.dof < _LEAST_FREEDOM:
        return None
    if _ruled_by_one_point(fit):
        return "outlier"
    if any(test.p < CERTAIN and test.size >= LEAST_SHARE for test in _patterns(fit)):
        return "lack of fit"
    return "no better" if fit.r2 < 0.5 and overall_f(fit).p > SIGNIFICANCE else None


def _ruled_by_one_point(fit: Fit) -> bool:
    """Whether an outlier holds most of the sum of squares, and so decides the ranking."""
    if not fit.plain:
        return False
    squares = scaled_residuals(fit) ** 2
    return bool(2 * squares.max() > squares.sum() and len(outliers(fit, influence(fit), CERTAIN)))


def _patterns(fit: Fit) -> list[Evidence]:
    try:
        checked = fit_to_check(fit)
    except FitError:
        return []
    return [] if checked.exact else lack_of_fit(checked)
