"""What is wrong with a model on its own, since the best of several may still be bad."""

from fitcore.comparison.scores import SIGNIFICANCE
from fitcore.diagnostics.lack_of_fit import bends
from fitcore.diagnostics.variation import chi2_p, overall_f
from fitcore.fitting.result import Fit

# A misfit is named only when it is beyond dispute, and holds this share of the sum of squares.
CERTAIN, LEAST_SHARE = 0.001, 0.1
_LEAST_FREEDOM = 5


def doubt_about(fit: Fit) -> str:
    """A clause to follow 'but', or nothing."""
    if fit.findings:
        return "its own fit is in doubt"
    if fit.exact:
        return ""
    if fit.r2 < -1e-9:
        return "it fits worse than a flat line at the mean"
    if chi2_p(fit) < CERTAIN:
        return "it misses by more than the error bars allow"
    if fit.options.log_y or fit.dof < _LEAST_FREEDOM:
        return ""
    if any(test.p < CERTAIN and test.size >= LEAST_SHARE for test in bends(fit)):
        return "it misses part of the shape, so try other models"
    if fit.r2 < 0.5 and overall_f(fit).p > SIGNIFICANCE:
        return "it does no better than a flat line at the mean"
    return ""
