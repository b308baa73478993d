"""Four checks of a fit's residuals, in plain words.

Their false alarms add up to about one sound sample in twenty. With many points a test detects
faults too slight to matter, so each also has a size below which it is not flagged.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from fitcore.arrays import Index, quiet
from fitcore.diagnostics.heteroscedasticity import heteroscedasticity
from fitcore.diagnostics.lack_of_fit import FITTED, lack_of_fit
from fitcore.diagnostics.normality import normality
from fitcore.diagnostics.outliers import lone_points, outliers
from fitcore.diagnostics.plotting import most_influential
from fitcore.diagnostics.residuals import Influence, influence, shape, why_no_scatter
from fitcore.fitting.result import Fit
from fitcore.text.notes import name_rows

ALARM = 0.016
LEAST_SHARE, LEAST_RATIO, NEARLY_NORMAL = 0.02, 1.25, 0.995
# With fewer degrees of freedom than this, finding no fault says nothing.
ENOUGH = 5
TITLES = {
    "curvature": "Curvature",
    "spread": "Uneven spread",
    "normality": "Non-normal residuals",
    "influence": "Influential points",
    "error bars": "Error bars",
}
Status = Literal["ok", "flagged", "unknown"]
_TOO_FEW = "There are too few points to tell."


@dataclass(frozen=True)
class Check:
    """`rows` are the input positions of any suspect points, the most influential first."""

    kind: str
    status: Status
    text: str
    rows: tuple[int, ...] = ()

    @property
    def title(self) -> str:
        return TITLES[self.kind]

    def __str__(self) -> str:
        return f"{self.title}: {self.text}"


@quiet
def checklist(fit: Fit) -> tuple[Check, ...]:
    """Curvature, uneven spread, non-normal residuals and influential points, in that order."""
    reason = why_no_scatter(fit)
    if reason or fit.dof < 2:
        text = f"{reason} That leaves no scatter to check." if reason else _TOO_FEW
        return tuple(Check(kind, "unknown", text) for kind in list(TITLES)[:4])
    measures = influence(fit)
    far = outliers(fit, measures, ALARM)
    curvature, spread = _curvature(fit), _spread(fit, measures, far)
    advice = "Check for a slip in the data."
    if spread.status == "flagged":
        advice = "It may be only the uneven spread, so mend that before leaving any out."
    checks = (
        curvature,
        spread,
        _normality(fit, measures, far),
        _influence(fit, measures, far, advice),
    )
    return tuple(
        Check(each.kind, "unknown", _TOO_FEW) if each.status == "ok" and fit.dof < ENOUGH else each
        for each in checks
    )


def _axis_name(axis: str) -> str:
    return "the fitted value" if axis == FITTED else axis


def _curvature(fit: Fit) -> Check:
    tests = lack_of_fit(fit)
    if not tests:
        return Check("curvature", "unknown", "x takes too few different values to tell.")
    detected = [test for test in tests if test.p < ALARM]
    if clear := [test for test in detected if test.size >= LEAST_SHARE]:
        text = (
            f"The points leave the curve in a pattern along {_axis_name(min(clear).axis)}, "
            "so the model misses part of the shape. Try another model."
        )
        return Check("curvature", "flagged", text)
    slight = "A faint pattern is left, too small to matter beside the scatter."
    return Check("curvature", "ok", slight if detected else "The residuals follow no curve.")


def _spread(fit: Fit, measures: Influence, far: Index) -> Check:
    if fit.dof < ENOUGH:
        return Check("spread", "unknown", _TOO_FEW)
    kept = np.isfinite(measures.standardised)
    kept[far] = False
    tests = heteroscedasticity(fit, measures.standardised, kept)
    if not tests:
        return Check("spread", "unknown", "x takes too few different values to tell.")
    # These tests overlap and are cautious, so they raise fewer alarms than they are allowed.
    detected = [(test, place) for test, place in tests if test.p < 1.5 * ALARM]
    weighted = fit.points.weights is not None
    if clear := [(test, place) for test, place in detected if test.size >= LEAST_RATIO]:
        test, place = min(clear, key=lambda pair: (pair[0].p, pair[0].axis == FITTED))
        axis = _axis_name(test.axis)
        where = {"ends": f"at both ends of {axis}", "middle": f"in the middle of {axis}"}
        advice = "Check the uncertainties." if weighted else "Give each point an uncertainty."
        text = (
            f"The scatter is wider {where.get(place, f'where {axis} is {place}')}"
            f"{', even allowing for the weights' * weighted}, "
            f"so the errors and intervals may mislead. {advice}"
        )
        return Check("spread", "flagged", text)
    even = "The scatter is much the same everywhere" + ", allowing for the weights" * weighted
    return Check("spread", "ok", f"{even}.")


def _normality(fit: Fit, measures: Influence, far: Index) -> Check:
    values = measures.standardised[np.isfinite(measures.standardised)]
    w, p = normality(values) if fit.dof >= ENOUGH and len(values) >= 6 else (np.nan, np.nan)
    if np.isnan(p):
        return Check("normality", "unknown", _TOO_FEW)
    if p >= ALARM or w > NEARLY_NORMAL:
        return Check("normality", "ok", "They look bell-shaped.")
    moments = shape(values)
    if 0 < len(far) <= 5 and len(values) - len(far) >= 6:
        rest = np.delete(measures.standardised, far)
        if normality(rest[np.isfinite(rest)])[1] >= ALARM:
            text = "Only the suspect points spoil the bell shape."
            return Check("normality", "flagged", text)
    if moments.skew**2 > max(abs(moments.kurtosis - 3) / 3, 0.1):
        fault = f"are lopsided, with a long tail {'above' if moments.skew > 0 else 'below'}"
    else:
        fault = "have heavy tails" if moments.kurtosis > 3 else "are flatter than a bell"
    text = f"The residuals {fault}, so prediction intervals may mislead."
    return Check("normality", "flagged", text)


def _influence(fit: Fit, measures: Influence, far: Index, advice: str) -> Check:
    doubtful = far if len(far) else lone_points(fit)
    rows = tuple(fit.points.rows[doubtful].tolist())
    if not rows:
        text = "No point is out of line with the rest."
        (most,) = most_influential(fit, 1, measures)
        if measures.cooks_distance[most] > 1 or fit.leverage[most] > 0.9:
            text += f" The fit leans most on {name_rows([int(fit.points.rows[most])])}."
        return Check("influence", "ok", text)
    # A list of numbers that have commas of their own cannot be read.
    named, one = name_rows(rows, "Row", 5 if max(rows) < 999 else 1), len(rows) == 1
    if not len(far):
        text = f"{named} {'settles' if one else 'settle'} part of the fit alone, unchecked by "
        return Check("influence", "flagged", f"{text}the rest. Add points nearby.", rows)
    # No parameter moves by more of its standard errors than this when the point is left out.
    moved = np.sqrt(measures.cooks_distance[far[0]] * fit.rank)
    effect = "and {} the fit" if moved > 0.5 else "though {} the fit little"
    verb = ("pulls" if one else "pull") if moved > 0.5 else "it moves" if one else "each moves"
    text = f"{named} {'lies' if one else 'lie'} far from the rest, {effect.format(verb)}. {advice}"
    return Check("influence", "flagged", text, rows)


def flagged(checks: Iterable[Check]) -> list[Check]:
    """Those that found a fault. Outliers come first, since they are the first thing to mend."""
    found = [check for check in checks if check.status == "flagged"]
    return sorted(found, key=lambda check: not check.rows)
