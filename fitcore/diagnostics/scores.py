"""Every statistic of the whole fit, each with its name, its meaning and why it may be undefined."""

import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from fitcore.diagnostics import residuals
from fitcore.diagnostics.labels import describe_score
from fitcore.diagnostics.variation import chi2_p, condition_number, overall_f
from fitcore.fitting.result import Fit
from fitcore.text.notes import sentences
from fitcore.text.translation import tr

_COMMON = {"n", "sse", "r2", "adjusted_r2", "residual_stderr", "reduced_chi2", "f", "f_p", "aic"}
_SCATTER = {"sse", "chi2", "reduced_chi2", "residual_stderr", "mse", "rmse"}
_QUARTILES = ("min", "q1", "median", "q3", "max")


class Statistic(NamedTuple):
    key: str
    label: str
    value: float
    note: str
    meaning: str
    common: bool


def scores(fit: Fit, keys: Collection[str] | None = None) -> list[Statistic]:
    """Every statistic that this fit has, or those of them that are among `keys`."""
    found = []
    for key, value, note in _values(fit):
        if keys is not None and key not in keys:
            continue
        words = describe_score(key, fit)
        meaning = words.meaning
        if key == "f_p" and not fit.model.linear:
            rough = tr("Only rough for a nonlinear model, and too small for a peak or a period.")
            meaning = sentences(meaning, rough)
        if fit.exact and key in _SCATTER and math.isfinite(value):
            value = 0.0  # It is only rounding error.
        reason = "" if math.isfinite(value) else fit.not_applicable.get(key, note)
        found.append(Statistic(key, words.label, float(value), reason, meaning, key in _COMMON))
    return found


def _values(fit: Fit) -> Iterator[tuple[str, float, str]]:
    """Each key and value, with the reason that applies should the value be undefined."""
    no_scatter = residuals.why_no_scatter(fit)
    flat = "" if fit.tss else tr("y is constant.")
    yield "n", fit.n, ""
    yield "dof", fit.dof, ""
    yield "sse", fit.sse, ""
    if fit.options.scatter != "even":
        yield "deviance", fit.deviance, ""
    if fit.weights is not None:
        yield "chi2", fit.chi2, ""
    if fit.known_scale:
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
    yield "aicc", fit.aicc, no_scatter or _needs(fit.k + 2)
    yield "bic", fit.bic, no_scatter
    for key, value in zip(_QUARTILES, residuals.quartiles(fit), strict=True):
        yield f"residual_{key}", value, ""
    shape = residuals.shape(residuals.scaled_residuals(fit))
    alike = tr("The residuals are all equal.") if math.isnan(shape.skew) else ""
    for key, value in shape._asdict().items():
        yield key, value, no_scatter or alike or _needs(8)
    yield "durbin_watson", residuals.durbin_watson(fit), no_scatter
    loose = tr("The data do not determine every parameter.")
    yield (
        "condition_number",
        condition_number(fit),
        loose if fit.free else tr("Nothing is free."),
    )


def _needs(count: int) -> str:
    return tr("It needs at least {count} points.", count=count)
