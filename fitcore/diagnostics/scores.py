"""Every statistic of the whole fit, each with its name, its meaning and why it may be undefined."""

import math
from collections.abc import Collection
from typing import NamedTuple

from fitcore.diagnostics import residuals
from fitcore.diagnostics.labels import describe_score
from fitcore.diagnostics.variation import chi2_p, condition_number, overall_f
from fitcore.fitting.result import Fit
from fitcore.text.notes import sentences
from fitcore.text.translation import tr

_COMMON = {"n", "sse", "r2", "adjusted_r2", "residual_stderr", "reduced_chi2", "f", "f_p", "aic"}
# What an exact fit scores, once rounding error is set aside.
_EXACT = dict.fromkeys(("sse", "chi2", "reduced_chi2", "residual_stderr", "mse", "rmse"), 0.0)
_EXACT |= {"r2": 1.0, "adjusted_r2": 1.0}
_QUARTILES = [f"residual_{name}" for name in ("min", "q1", "median", "q3", "max")]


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
    for key, value in _values(fit).items():
        if keys is not None and key not in keys:
            continue
        words = describe_score(key, fit)
        meaning = words.meaning
        if key == "f_p" and not fit.model.linear:
            rough = tr("Only rough for a nonlinear model, and too small for a peak or a period.")
            meaning = sentences(meaning, rough)
        reason = "" if math.isfinite(value) else why_undefined(fit, key)
        found.append(Statistic(key, words.label, value, reason, meaning, key in _COMMON))
    return found


def score_of(fit: Fit, key: str) -> float:
    """A score that the fit has as an attribute, without the rounding error of an exact fit."""
    value = float(getattr(fit, key))
    return _EXACT.get(key, value) if fit.exact and math.isfinite(value) else value


def why_undefined(fit: Fit, key: str) -> str:
    """A sentence on why a score is not a finite number."""
    if key in fit.not_applicable:
        return fit.not_applicable[key]
    if key in ("r2", "adjusted_r2") and not fit.tss:
        return tr("y does not vary, so there is nothing to explain.")
    if key in ("f", "f_p"):
        return overall_f(fit).reason
    if key == "condition_number":
        loose = tr("The data do not determine every parameter.")
        return loose if fit.free else tr("Nothing is free.")
    if reason := residuals.why_no_scatter(fit):
        return reason
    if key in residuals.Shape._fields and math.isnan(_shape(fit).skew):
        return tr("The residuals are all equal.")
    needed = fit.k + 2 if key == "aicc" else residuals.MIN_OMNIBUS
    return tr("It needs at least {count} points.", count=needed)


def _values(fit: Fit) -> dict[str, float]:
    """The statistics that this kind of fit has, in the order in which they are shown."""

    def own(*keys: str) -> dict[str, float]:
        return {key: score_of(fit, key) for key in keys}

    values = own("n", "dof", "sse")
    if fit.options.scatter != "even":
        values |= own("deviance")
    if fit.weights is not None:
        values |= own("chi2")
    if fit.known_scale:
        values |= own("reduced_chi2") | {"chi2_p": chi2_p(fit)}
    test = overall_f(fit)
    return {
        **values,
        **own("residual_stderr", "mse", "rmse", "r2", "adjusted_r2"),
        "f": test.f,
        "f_p": test.p,
        **own("loglik", "aic", "aicc", "bic"),
        **dict(zip(_QUARTILES, residuals.quartiles(fit), strict=True)),
        **_shape(fit)._asdict(),
        "durbin_watson": residuals.durbin_watson(fit),
        "condition_number": condition_number(fit),
    }


def _shape(fit: Fit) -> residuals.Shape:
    return residuals.shape(residuals.scaled_residuals(fit))
