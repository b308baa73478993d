"""A report's account of how the curves were fitted and their intervals found."""

from collections.abc import Iterator, Mapping

import numpy as np

from fitcore.fitting.result import Fit
from fitcore.solvers.peaks import find_peaks
from fitcore.text import format_number, tr


def describe_method(fits: Mapping[str, Fit]) -> Iterator[str]:
    """Sentences on the method, which every group has in common."""
    fit = next(iter(fits.values()))
    options = fit.options
    if fit.estimate is None:
        yield _least_squares(fit)
    if fit.method:
        yield fit.method
    if fit.points.averaged:
        yield tr("Each point is a mean of trials, weighted by their number.")
    if len(fits) > 1 and not fit.joint:
        yield tr("Each group was fitted by itself.")
    for name, value in options.fixed.items():
        yield tr("{name} was fixed at {value}.", name=name, value=format_number(value, 12))
    for name, ends in options.limits.items():
        low, high = (format_number(end, 12) for end in ends)
        yield tr("{name} was kept between {low} and {high}.", name=name, low=low, high=high)
    if find_peaks(fit.model.tree, fit.model.params):
        yield tr(
            "A peak's height, width and area are those of its fitted curve above the baseline."
        )
    if not options.log_y and any(map(_is_profiled, fits.values())):
        yield tr(
            "The parameters' 95% intervals are by profile likelihood, so they may be lopsided."
        )
    yield tr(
        "A result that is worked out from several parameters has its error to first order, "
        "through their covariance."
    )


def _least_squares(fit: Fit) -> str:
    if fit.options.log_y:
        return tr("The fit is by least squares on ln y.")
    if fit.points.weights is None:
        return tr("The fit is by ordinary least squares.")
    return tr("The fit is by weighted least squares.")


def _is_profiled(fit: Fit) -> bool:
    profile, linear = fit.confint(), fit.confint(method="linear")
    return not np.array_equal(list(profile.values()), list(linear.values()), equal_nan=True)
