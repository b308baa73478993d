"""Every score's name and meaning, written once for the pages, the summary and the report."""

import math
from typing import NamedTuple

from fitcore.fitting.result import Fit
from fitcore.text.rounding import format_number, format_p


class Score(NamedTuple):
    """`sign` is 1 where lower is better and -1 where higher is."""

    label: str
    meaning: str
    sign: int = 1


SCORES = {
    "n": Score("Points", "How many points were fitted (n)."),
    "parameters": Score("Parameters", "How many numbers the fit had to find."),
    "dof": Score("Degrees of freedom", "The points, less the parameters that were estimated."),
    "sse": Score("Sum of squares", "The squared residuals added up (SSE), with no weights."),
    "chi2": Score("Chi-square", "Each squared residual times its weight, 1/σ², added up."),
    "reduced_chi2": Score(
        "Reduced chi-square",
        "Chi-square for each degree of freedom: near 1 if the scatter matches the error bars.",
    ),
    "chi2_p": Score(
        "p of chi-square", "The chance of this much scatter, if the error bars are right."
    ),
    "residual_stderr": Score(
        "Residual standard error",
        "The typical size of a residual (weighted, if the fit is), allowing for the parameters.",
    ),
    "mse": Score("MSE", "The mean squared error: the sum of squares over the number of points."),
    "rmse": Score("RMSE", "The root of the mean squared error: the typical miss."),
    "cv_rmse": Score(
        "Cross-validation error",
        "The typical miss (RMSE) on points that were left out of the fit, each in turn.",
    ),
    "cv_mae": Score(
        "Cross-validation error (absolute)",
        "The mean absolute miss on points that were left out of the fit. Outliers sway it less.",
    ),
    "deviance": Score("Deviance", "What the fit made smallest, in place of the sum of squares."),
    "r2": Score("R²", "The share of y's variation about its mean that the model explains.", -1),
    "adjusted_r2": Score("Adjusted R²", "R², with a penalty for each parameter.", -1),
    "f": Score("F", "What the model gains over the mean alone, against the scatter that is left."),
    "f_p": Score("p of F", "The chance of so large an F, if y did not depend on x."),
    "loglik": Score("Log-likelihood", "How probable the points are under the fit.", -1),
    "aic": Score("AIC", "The misfit, plus 2 for each parameter. Lower is better."),
    "aicc": Score("AICc", "AIC, with a heavier penalty when the points are few. Lower is better."),
    "bic": Score("BIC", "The misfit, plus ln n for each parameter. Lower is better."),
    "weight": Score(
        "Akaike weight", "The share of the evidence that goes to this model, from AICc.", -1
    ),
    "residual_min": Score("Least residual", "The point furthest below the curve."),
    "residual_q1": Score("Lower quartile", "A quarter of the residuals are below this."),
    "residual_median": Score("Median residual", "Half of the residuals are below this."),
    "residual_q3": Score("Upper quartile", "A quarter of the residuals are above this."),
    "residual_max": Score("Greatest residual", "The point furthest above the curve."),
    "skew": Score("Skew", "How lopsided the residuals are: 0 for normal noise."),
    "kurtosis": Score("Kurtosis", "How heavy the residuals' tails are: 3 for normal noise."),
    "jarque_bera": Score(
        "Jarque-Bera", "Skew and kurtosis as one test of normality, for many points."
    ),
    "jarque_bera_p": Score("p of Jarque-Bera", "Small if the residuals are not normal."),
    "omnibus": Score("Omnibus", "D'Agostino and Pearson's test of normality."),
    "omnibus_p": Score("p of Omnibus", "Small if the residuals are not normal."),
    "durbin_watson": Score(
        "Durbin-Watson",
        "Near 2 if each row's residual is independent of the last; near 0 if they drift together.",
    ),
    "condition_number": Score(
        "Condition number",
        "Large if the model's terms are nearly alike, or very different in size.",
    ),
}
_WEIGHTED = Score("Weighted sum of squares", "Each squared residual times its weight, added up.")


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
        return "< 1%" if 0 < value < 0.005 else "> 99%" if 0.995 < value < 1 else f"{value:.0%}"
    if key in ("loglik", "aic", "aicc", "bic") and abs(value) < 1e9:
        return f"{value:.2f}"  # Only differences matter, however large the value.
    if key.endswith("r2") and 0.999 < value < 1:  # Keep what tells it from a perfect fit.
        return format_number(value, min(2 - math.floor(math.log10(1 - value)), 10))
    return format_p(value) if key.endswith("_p") else format_number(value)
