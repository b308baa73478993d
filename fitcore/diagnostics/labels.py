"""Every score's name and meaning, written once for the pages, the summary and the report."""

import math
from typing import NamedTuple

from fitcore.fitting.result import Fit
from fitcore.text.rounding import format_number, format_p
from fitcore.text.translation import tr, tr_later


class Score(NamedTuple):
    """`sign` is 1 where lower is better and -1 where higher is."""

    english_label: str
    english_meaning: str
    sign: int = 1

    @property
    def label(self) -> str:
        return tr(self.english_label)

    @property
    def meaning(self) -> str:
        return tr(self.english_meaning)


SCORES = {
    "n": Score(tr_later("Points"), tr_later("How many points were fitted (n).")),
    "parameters": Score(tr_later("Parameters"), tr_later("How many numbers the fit had to find.")),
    "dof": Score(
        tr_later("Degrees of freedom"),
        tr_later("The points, less the parameters that were estimated."),
    ),
    "sse": Score(
        tr_later("Sum of squares"),
        tr_later("The squared residuals added up (SSE), with no weights."),
    ),
    "chi2": Score(
        tr_later("Chi-square"), tr_later("Each squared residual times its weight, 1/σ², added up.")
    ),
    "reduced_chi2": Score(
        tr_later("Reduced chi-square"),
        tr_later(
            "Chi-square for each degree of freedom: near 1 if the scatter matches the error bars."
        ),
    ),
    "chi2_p": Score(
        tr_later("p of chi-square"),
        tr_later("The chance of this much scatter, if the error bars are right."),
    ),
    "residual_stderr": Score(
        tr_later("Residual standard error"),
        tr_later(
            "The typical size of a residual (weighted, if the fit is), allowing for the parameters."
        ),
    ),
    "mse": Score(
        tr_later("MSE"),
        tr_later("The mean squared error: the sum of squares over the number of points."),
    ),
    "rmse": Score(
        tr_later("RMSE"), tr_later("The root of the mean squared error: the typical miss.")
    ),
    "cv_rmse": Score(
        tr_later("Cross-validation error"),
        tr_later("The typical miss (RMSE) on points that were left out of the fit, each in turn."),
    ),
    "cv_mae": Score(
        tr_later("Cross-validation error (absolute)"),
        tr_later(
            "The mean absolute miss on points that were left out of the fit. Outliers sway it less."
        ),
    ),
    "deviance": Score(
        tr_later("Deviance"),
        tr_later("What the fit made smallest, in place of the sum of squares."),
    ),
    "r2": Score(
        "R²", tr_later("The share of y's variation about its mean that the model explains."), -1
    ),
    "adjusted_r2": Score(
        tr_later("Adjusted R²"), tr_later("R², with a penalty for each parameter."), -1
    ),
    "f": Score(
        "F", tr_later("What the model gains over the mean alone, against the scatter that is left.")
    ),
    "f_p": Score(
        tr_later("p of F"), tr_later("The chance of so large an F, if y did not depend on x.")
    ),
    "loglik": Score(
        tr_later("Log-likelihood"), tr_later("How probable the points are under the fit."), -1
    ),
    "aic": Score("AIC", tr_later("The misfit, plus 2 for each parameter. Lower is better.")),
    "aicc": Score(
        "AICc", tr_later("AIC, with a heavier penalty when the points are few. Lower is better.")
    ),
    "bic": Score("BIC", tr_later("The misfit, plus ln n for each parameter. Lower is better.")),
    "weight": Score(
        tr_later("Akaike weight"),
        tr_later("The share of the evidence that goes to this model, from AICc."),
        -1,
    ),
    "residual_min": Score(
        tr_later("Least residual"), tr_later("The point furthest below the curve.")
    ),
    "residual_q1": Score(
        tr_later("Lower quartile"), tr_later("A quarter of the residuals are below this.")
    ),
    "residual_median": Score(
        tr_later("Median residual"), tr_later("Half of the residuals are below this.")
    ),
    "residual_q3": Score(
        tr_later("Upper quartile"), tr_later("A quarter of the residuals are above this.")
    ),
    "residual_max": Score(
        tr_later("Greatest residual"), tr_later("The point furthest above the curve.")
    ),
    "skew": Score(
        tr_later("Skew"), tr_later("How lopsided the residuals are: 0 for normal noise.")
    ),
    "kurtosis": Score(
        tr_later("Kurtosis"), tr_later("How heavy the residuals' tails are: 3 for normal noise.")
    ),
    "jarque_bera": Score(
        tr_later("Jarque-Bera"),
        tr_later("Skew and kurtosis as one test of normality, for many points."),
    ),
    "jarque_bera_p": Score(
        tr_later("p of Jarque-Bera"), tr_later("Small if the residuals are not normal.")
    ),
    "omnibus": Score(tr_later("Omnibus"), tr_later("D'Agostino and Pearson's test of normality.")),
    "omnibus_p": Score(
        tr_later("p of Omnibus"), tr_later("Small if the residuals are not normal.")
    ),
    "durbin_watson": Score(
        tr_later("Durbin-Watson"),
        tr_later(
            "Near 2 if each row's residual is independent of the last; near 0 if they drift "
            "together."
        ),
    ),
    "condition_number": Score(
        tr_later("Condition number"),
        tr_later("Large if the model's terms are nearly alike, or very different in size."),
    ),
}
_WEIGHTED = Score(
    tr_later("Weighted sum of squares"),
    tr_later("Each squared residual times its weight, added up."),
)


def describe_score(key: str, fit: Fit) -> Score:
    """A score's words for this fit: the weighted sum is a chi-square only where sigma is known."""
    return _WEIGHTED if key == "chi2" and not fit.known_scale else SCORES[key]


def format_score(key: str, value: float) -> str:
    """A score, rounded as its kind is read."""
    if math.isnan(value):
        return format_number(value)
    if key in ("n", "dof"):
        return f"{value:,.0f}"
    if key == "weight":
        return "< 1%" if value < 0.005 else "> 99%" if 0.995 < value < 1 else f"{value:.0%}"
    if key in ("loglik", "aic", "aicc", "bic") and abs(value) < 1e9:
        return f"{value:.2f}"  # Only differences matter, however large the value.
    if key.endswith("r2") and 0.999 < value < 1:  # Keep what tells it from a perfect fit.
        return format_number(value, min(2 - math.floor(math.log10(1 - value)), 10))
    return format_p(value) if key.endswith("_p") else format_number(value)
