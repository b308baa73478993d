"""Four checks of a fit's residuals, in plain words.

Their false alarms add up to about one sound sample in twenty. With many points a test detects
faults too slight to matter, so each also has a size below which it is not flagged.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from fitcore.arrays import Array, Index, quiet
from fitcore.data.points import Points
from fitcore.diagnostics.heteroscedasticity import heteroscedasticity
from fitcore.diagnostics.lack_of_fit import FITTED, lack_of_fit
from fitcore.diagnostics.normality import normality
from fitcore.diagnostics.outliers import lone_points, outliers
from fitcore.diagnostics.plotting import most_influential
from fitcore.diagnostics.proportional import proportional_scatter
from fitcore.diagnostics.residuals import (
    Influence,
    fit_to_check,
    influence,
    scaled_residuals,
    shape,
    why_no_scatter,
)
from fitcore.diagnostics.wording import SAYINGS, TITLES, about_rows
from fitcore.fitting.result import Fit
from fitcore.text.errors import FitError
from fitcore.text.notes import name_rows, sentences
from fitcore.text.translation import tr

KINDS = ("curvature", "spread", "normality", "influence")
ALARM, PROPORTIONAL_ALARM = 0.016, 0.03
LEAST_SHARE, LEAST_RATIO, NEARLY_NORMAL = 0.02, 1.25, 0.995
# With fewer degrees of freedom than this, finding no fault says nothing.
ENOUGH = 5
# So few outliers are slips, which the other checks set aside. More are a trait of the noise.
MAX_SLIPS = 3
Status = Literal["ok", "flagged", "unknown"]


@dataclass(frozen=True)
class Check:
    """`rows` are the input positions of any outliers, the most influential first. `remedy` is the
    `scatter` with which to fit again, where that would mend the fault."""

    kind: str
    status: Status
    text: str
    rows: tuple[int, ...] = ()
    remedy: str = ""

    @property
    def title(self) -> str:
        return tr(TITLES[self.kind])

    def __str__(self) -> str:
        return tr("{title}: {text}", title=self.title, text=self.text)


@quiet
def checklist(fit: Fit) -> tuple[Check, ...]:
    """Check a fit's residuals for curvature, uneven spread, non-normality and outliers.

    One fault is reported once. A few outliers are set aside while the rest are checked, and points
    that only look like outliers because the scatter grows with y are not blamed.

    Parameters
    ----------
    fit
        Any fit. One on log y is checked in ln y, and a robust one without the points that it
        discounts.

    Returns
    -------
    tuple of Check
        The four, in that order. Each `status` is `ok`, `flagged` or `unknown`.

    Examples
    --------
    >>> import fitcore as fc
    >>> checklist(fc.fit("line", range(8), [0.1, 0.9, 2.1, 30, 4.1, 4.9, 5.9, 7.1]))[3].rows
    (3,)
    """
    try:
        checked = fit_to_check(fit)
    except FitError:
        return tuple(_check(kind, "unknown", "too few") for kind in KINDS)
    if reason := why_no_scatter(checked):
        said = sentences(reason, tr(SAYINGS["no scatter"]))
        checks = [Check(kind, "unknown", said) for kind in KINDS]
    elif checked.dof < 2:
        checks = [_check(kind, "unknown", "too few") for kind in KINDS]
    else:
        unweighted = fit.points.weights is None or fit.points.averaged
        even = unweighted and fit.estimate is None and not fit.options.log_y
        checks = [
            _check(each.kind, "unknown", "too few")
            if each.status == "ok" and checked.dof < ENOUGH
            else each
            for each in _examine(checked, even)
        ]
    if fit.discounted.any():
        places = np.flatnonzero(fit.discounted)
        places = places[np.argsort(-np.abs(scaled_residuals(fit)[places]), kind="stable")]
        checks[-1] = _about_rows(fit, places, "ok", "discounted")
    return tuple(checks)


def _examine(fit: Fit, even: bool) -> tuple[Check, Check, Check, Check]:
    """`even` says that the fit takes every point to be as uncertain as any other."""
    measures = influence(fit)
    far = outliers(fit, measures, ALARM)
    rest = fit
    if 0 < len(far) <= MAX_SLIPS:
        rest = _refit(fit, fit.points.take(np.delete(np.arange(fit.n), far)))
    others = measures if rest is fit else influence(rest)
    spread = _spread(rest, others, far if rest is fit else far[:0])
    if even and (weighted := _proportional(fit, rest, spread.status == "flagged")):
        curvature, _, bell, points = _examine(weighted, even=False)
        spread = replace(_check("spread", "flagged", "proportional"), remedy="proportional")
        return curvature, spread, bell, points
    bell = _normality(rest, others, fit.n - rest.n)
    return _curvature(rest), spread, bell, _influence(fit, measures, far, spread)


def _check(kind: str, status: Status, *keys: str, axis: str = FITTED, rows: str = "") -> Check:
    axis = axis or tr(SAYINGS["fitted"])
    return Check(kind, status, sentences(*(tr(SAYINGS[key], axis=axis, rows=rows) for key in keys)))


def _refit(fit: Fit, points: Points) -> Fit:
    """The fit to other points; failing that, the fit itself."""
    with suppress(FitError):
        return fit.refit_points(points)
    return fit


def _reweighted(fit: Fit, factors: Array) -> Fit:
    return _refit(fit, replace(fit.points, weights=fit.information * factors))


def _proportional(fit: Fit, rest: Fit, uneven: bool) -> Fit | None:
    """The fit weighted for proportional scatter, if that is what the points show.

    `rest` is the fit without the outliers, and `uneven` says that a general test was failed.
    """
    own = None if rest.exact else proportional_scatter(rest)
    alarm = PROPORTIONAL_ALARM if rest is fit else ALARM / 2  # A second fault needs more evidence.
    if own and own.log_ratio > 0 and (uneven or own.p < alarm):
        floor = np.abs(rest.points.y).min()
        weights = (
            own.weights if rest is fit else np.fmax(abs(rest.predict(fit.points.x)), floor) ** -2
        )
        return _reweighted(fit, weights)
    whole = None if rest is fit else proportional_scatter(fit)
    if not (whole and whole.p < PROPORTIONAL_ALARM):
        return None
    # The evidence rests on the outliers. The other points must agree, unless they are too few to
    # say, and the outliers must be ordinary once they are weighted.
    if rest.exact or (rest.dof >= ENOUGH and not (own and own.p < 0.1)):
        return None
    weighted = _reweighted(fit, whole.weights)
    return None if len(outliers(weighted, influence(weighted), ALARM)) else weighted


def _curvature(fit: Fit) -> Check:
    if fit.exact and fit.dof:
        return _check("curvature", "ok", "no pattern")
    if not (tests := lack_of_fit(fit) if fit.dof >= 2 else []):
        return _check("curvature", "unknown", "few x" if fit.dof >= 2 else "too few")
    detected = [test for test in tests if test.p < ALARM]
    if clear := [test for test in detected if test.size >= LEAST_SHARE]:
        return _check("curvature", "flagged", "pattern", axis=min(clear).axis)
    return _check("curvature", "ok", "faint" if detected else "no pattern")


def _spread(fit: Fit, measures: Influence, far: Index) -> Check:
    if fit.exact:
        return _check("spread", "unknown", "too few")
    kept = np.isfinite(measures.standardised)
    if fit.options.scatter == "counts":  # Those near zero have too few values to scatter over.
        kept &= fit.fitted >= 1
    kept[far] = False
    enough = fit.dof >= ENOUGH and kept.sum() >= ENOUGH
    tests = heteroscedasticity(fit, measures.standardised, kept) if enough else []
    # These tests overlap and are cautious, so they raise fewer alarms than they are allowed.
    clear = [(t, place) for t, place in tests if t.p < 1.5 * ALARM and t.size >= LEAST_RATIO]
    weighted = fit.weights is not None and bool(np.ptp(fit.weights))
    if clear:
        test, place = min(clear, key=lambda pair: (pair[0].p, pair[0].axis == FITTED))
        advice = "check weights" if weighted else "give weights"
        return _check("spread", "flagged", place, advice, axis=test.axis)
    if not tests:
        return _check("spread", "unknown", "few x" if enough else "too few")
    return _check("spread", "ok", "even weighted" if weighted else "even")


def _normality(fit: Fit, measures: Influence, trimmed: int) -> Check:
    """`trimmed` is the number of outliers that were set aside."""
    if fit.options.scatter == "counts":
        return _check("normality", "unknown", "counts")
    values = measures.standardised[np.isfinite(measures.standardised)]
    w, p = normality(values) if fit.dof >= ENOUGH and len(values) >= 6 else (np.nan, np.nan)
    if np.isnan(p):
        return _check("normality", "unknown", "too few")
    moments = shape(values)
    # Several outliers hint at heavy tails, so the rest need show less.
    alarm = 0.1 if trimmed > 1 and moments.kurtosis > 3 else ALARM
    if p >= alarm or w > NEARLY_NORMAL:
        return _check("normality", "ok", "bell but" if trimmed else "bell")
    if moments.skew**2 > max(abs(moments.kurtosis - 3) / 3, 0.1):
        return _check("normality", "flagged", "skew high" if moments.skew > 0 else "skew low")
    return _check("normality", "flagged", "heavy" if moments.kurtosis > 3 else "flat")


def _influence(fit: Fit, measures: Influence, far: Index, spread: Check) -> Check:
    if len(far):
        # No parameter moves by more of its standard errors than this when the point is left out.
        moved = np.sqrt(measures.cooks_distance[far[0]] * fit.rank)
        check = _about_rows(fit, far, "flagged", "pulls" if moved > 0.5 else "far")
        advice = SAYINGS["maybe spread" if spread.status == "flagged" else "slip"]
        return replace(check, text=sentences(check.text, tr(advice)))
    if len(lone := lone_points(fit)):
        return _about_rows(fit, lone, "flagged", "alone")
    (most,) = most_influential(fit, 1, measures)
    if measures.cooks_distance[most] > 1 or fit.leverage[most] > 0.9:
        return _check("influence", "ok", "leans", rows=name_rows([int(fit.points.rows[most])]))
    return _check("influence", "ok", "in line")


def _about_rows(fit: Fit, places: Index, status: Status, key: str) -> Check:
    rows = tuple(fit.points.rows[places].tolist())
    # A list of numbers that have commas of their own cannot be read.
    named = name_rows(rows, "Row", 5 if max(rows) < 999 else 1)
    return Check("influence", status, about_rows(key, named, len(rows)), rows)


def flagged(checks: Iterable[Check]) -> list[Check]:
    """Those that found a fault. Outliers come first, since they are the first thing to mend."""
    found = [check for check in checks if check.status == "flagged"]
    return sorted(found, key=lambda check: not check.rows)
