"""A report's account of how the curves were fitted and their intervals found."""

from collections.abc import Mapping

import numpy as np

from fitcore.fitting.result import Fit
from fitcore.text import format_number

_SAYINGS = {
    "ordinary": "The fit is by ordinary least squares.",
    "weighted": "The fit is by weighted least squares.",
    "log y": "The fit is by least squares on ln y.",
    "trials": "Each point is a mean of trials, weighted by their number.",
    "separate": "Each group was fitted by itself.",
    "fixed": "{} was fixed at {}.",
    "bounded": "{} was kept between {} and {}.",
    "profile": "The parameters' 95% intervals are by profile likelihood, so they may be lopsided.",
    "derived": "A result that is worked out from several parameters has its error to first order, "
    "through their covariance.",
}


def describe_method(fits: Mapping[str, Fit]) -> list[str]:
    """Sentences on the method, which every group has in common."""
    fit = next(iter(fits.values()))
    options, weights = fit.options, fit.points.weights
    plain = "log y" if options.log_y else "ordinary" if weights is None else "weighted"
    said = [_SAYINGS[plain]] * (fit.estimate is None) + [fit.method] * bool(fit.method)
    said += [_SAYINGS["trials"]] * fit.points.averaged
    said += [_SAYINGS["separate"]] * (len(fits) > 1 and not fit.joint)
    for name, value in options.fixed.items():
        said.append(_SAYINGS["fixed"].format(name, format_number(value, 12)))
    for name, ends in options.limits.items():
        said.append(_SAYINGS["bounded"].format(name, *(format_number(end, 12) for end in ends)))
    if not options.log_y and any(map(_is_profiled, fits.values())):
        said.append(_SAYINGS["profile"])
    return [*said, _SAYINGS["derived"]]


def _is_profiled(fit: Fit) -> bool:
    profile, linear = fit.confint(), fit.confint(method="linear")
    return not np.array_equal(list(profile.values()), list(linear.values()), equal_nan=True)
