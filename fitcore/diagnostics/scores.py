"""Every statistic of the whole fit, each with its name, its meaning and why it may be undefined."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from fitcore.diagnostics import residuals
from fitcore.diagnostics.variation import chi2_p, condition_number, overall_f
from fitcore.fitting.result import Fit
from fitcore.text.rounding import format_number, format_p

_COMMON = {"n", "sse", "r2", "adjusted_r2", "residual_stderr", "reduced_chi2", "f", "f_p", "aic"}
_SCATTER = {"sse", "chi2", "reduced_chi2", "residual_stderr", "mse", "rmse"}
_QUARTILES = {
    "min": ("Least residual", "The point furthest below the curve."),
    "q1": ("Lower quartile", "A quarter of the residuals are below this."),
    "median": ("Median residual", "Half of the residuals are below this."),
    "q3": ("Upper quartile", "A quarter of the residuals are above this."),
    "max": ("Greatest residual", "The point furthest above the curve."),
}
_WORDS = {
    "n": ("Points", "How many points were fitted (n)."),
    "dof": ("Degrees of freedom", "Points, less the parameters that were estimated."),
    "sse": ("Sum of squares", "The squared residuals added up (SSE), with no weights."),
    "chi2": ("Chi-square", "The sum that was minimised: each square times its weight, 1/σ²."),
    "reduced_chi2": (
        "Reduced chi-square",
        "Chi-square for each degree of freedom: near 1 if the scatter matches the error bars.",
    ),
    "chi2_p": ("p of chi-square", "The chance of this much scatter, if the error bars are right."),
    "residual_stderr": (
        "Residual standard error",
        "The typical size of a residual (weighted, if the fit is), allowing for the parameters.",
    ),
    "mse": ("MSE", "The mean squared error: SSE / n."),
    "rmse": ("RMSE", "The root of the mean squared error."),
    "r2": ("R²", "The share of y's variation about its mean that the model accounts for."),
    "adjusted_r2": ("Adjusted R²", "R², with a penalty for each parameter."),
    "f": ("F", "What the model gains over the mean alone, against the scatter that is left."),
    "f_p": ("p of F", "The chance of so large an F, if y did not depend on x."),
    "loglik": ("Log-likelihood", "How probable the points are under the fit, with normal noise."),
    "aic": ("AIC", "Lower is better. Unless sigma is given, statsmodels' is lower by 2."),
    "aicc": ("AICc", "AIC, corrected for few points."),
    "bic": ("BIC", "Lower is better. Unless sigma is given, statsmodels' is lower by ln n."),
    **{f"residual_{key}": words for key, words in _QUARTILES.items()},
    "skew": ("Skew", "How lopsided the residuals are: 0 for normal noise."),
    "kurtosis": ("Kurtosis", "How heavy the residuals' tails are: 3 for normal noise."),
    "jarque_bera": ("Jarque-Bera", "Skew and kurtosis as one test of normality, for many points."),
    "jarque_bera_p": ("p of Jarque-Bera", "Small if the residuals are not normal."),
    "omnibus": ("Omnibus", "D'Agostino and Pearson's test of normality."),
    "omnibus_p": ("p of Omnibus", "Small if the residuals are not normal."),
    "durbin_watson": (
        "Durbin-Watson",
        "Near 2 if each row's residual is independent of the last; near 0 if they drift together.",
    ),
    "condition_number": (
        "Condition number",
        "Large if the model's terms are nearly alike, or very different in size.",
    ),
}


class Score(NamedTuple):
    key: str
    label: str
    value: float
    note: str
    meaning: str
    common: bool


def scores(fit: Fit) -> list[Score]:
    found = []
    for key, value, note in _values(fit):
        label, meaning = _WORDS[key]
        if key == "chi2" and not fit.points.known_sigma:
            label = "Weighted sum of squares"
        if key == "f_p" and not fit.model.linear:
            meaning += " Only rough for a nonlinear model, and too small for a peak or a period."
        if fit.exact and key in _SCATTER and math.isfinite(value):
            value = 0.0  # It is only rounding error.
        reason = "" if math.isfinite(value) else note
        found.append(Score(key, label, float(value), reason, meaning, key in _COMMON))
    return found


def format_score(key: str, value: float) -> str:
    if key in ("n", "dof"):
        return f"{value:,.0f}"
    if key in ("loglik", "aic", "aicc", "bic") and math.isfinite(value):
        return f"{value:.2f}"  # Only differences matter, however large the value.
    if key.endswith("r2") and 0.999 < value < 1:  # Keep what tells it from a perfect fit.
        return format_number(value, min(2 - math.floor(math.log10(1 - value)), 10))
    return format_p(value) if key.endswith("_p") else format_number(value)


def _values(fit: Fit) -> Iterator[tuple[str, float, str]]:
    """Each key and value, with the reason that applies should the value be undefined."""
    no_scatter = residuals.why_no_scatter(fit)
    flat = "" if fit.tss else "y is constant."
    yield "n", fit.n, ""
    yield "dof", fit.dof, ""
    yield "sse", fit.sse, ""
    if fit.points.weights is not None:
        yield "chi2", fit.chi2, ""
    if fit.points.known_sigma:
        yield "reduced_chi2", fit.reduced_chi2, no_scatter
        yield "chi2_p", chi2_p(fit), no_scatter
    yield "residual_stderr", fit.residual_stderr, no_scatter
    yield "mse", fit.mse, ""
    yield "rmse", fit.rmse, ""
    yield "r2", fit.r2, flat
    yield "adjusted_r2", fit.adjusted_r2, flat or no_scatter
    test = overall_f(fit)
    yield "f", test.f, test.reason
    yield "f_p", test.p, test.reason
    yield "loglik", fit.loglik, no_scatter
    yield "aic", fit.aic, no_scatter
    yield "aicc", fit.aicc, no_scatter or f"It needs at least {fit.k + 2} points."
    yield "bic", fit.bic, no_scatter
    for key, value in zip(_QUARTILES, residuals.quartiles(fit), strict=True):
        yield f"residual_{key}", value, ""
    shape = residuals.shape(residuals.scaled_residuals(fit))
    alike = "The residuals are all equal." if math.isnan(shape.skew) else ""
    for key, value in shape._asdict().items():
        yield key, value, no_scatter or alike or "It needs at least 8 points."
    yield "durbin_watson", residuals.durbin_watson(fit), no_scatter
    loose = "The data do not determine every parameter." if fit.problem.free else "Nothing is free."
    yield "condition_number", condition_number(fit), loose
