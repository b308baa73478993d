"""The fits that have no textbook working."""

from fitcore.fitting.result import Fit
from fitcore.text import FitError, listed, tr


class NoWorkingError(FitError):
    """The fit is sound, but a textbook's method cannot show how to reach it."""


def refuse_unworkable(fit: Fit) -> None:
    if not fit.plain or fit.options.log_y:
        raise NoWorkingError(
            tr(
                "The working is for ordinary or weighted least squares in y, and this fit "
                "uses another method. Fit the model again without that option."
            )
        )
    if fit.stiff:
        raise NoWorkingError(
            tr(
                "Some points have millions of times the weight of others, so a textbook's "
                "sums would lose the lighter points to rounding. The fit on the other pages "
                "allows for this. To see the working, give the points more similar "
                "uncertainties."
            )
        )
    if not fit.free:
        raise NoWorkingError(
            tr("Every parameter is fixed, so there is nothing to work out. Free one.")
        )
    if fit.rank < len(fit.free):
        raise NoWorkingError(
            tr(
                "The points cannot tell {names} apart, so the equations have no single answer. "
                "Choose a simpler model.",
                names=listed(fit.tangled or fit.free),
            )
        )
