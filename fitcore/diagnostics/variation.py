"""The fit as a whole: how y's variation divides, and how well the parameters are conditioned."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from fitcore.arrays import quiet
from fitcore.diagnostics.residuals import why_no_scatter
from fitcore.fitting.distributions import extra_squares_test
from fitcore.fitting.result import Fit
from fitcore.formula import Node, Program
from fitcore.formula.tree import ONE, ZERO
from fitcore.solvers.problem import Problem
from fitcore.solvers.qr import qr_r, solve_from_r
from fitcore.solvers.stiff import relaxed
from fitcore.text.translation import tr


class OverallF(NamedTuple):
    """The model against the mean alone. `reason` says why it is undefined, if it is."""

    f: float
    p: float
    reason: str = ""


@quiet
def contains_mean(fit: Fit) -> bool:
    """Whether some values of the free parameters make the curve flat at any height."""
    split = fit.separation
    if split.offset is ZERO and any(not column.names for column in split.columns):
        return True
    # A rate or an exponent of zero flattens a curve that has no constant term.
    trials = [{}, *({name: 0.0} for name in split.nonlinear)]
    targets = [ONE] if split.offset is ZERO else [ONE, split.offset]
    glance = fit.problem.take(slice(None, None, fit.n // 1000 + 1))
    return any(
        all(
            _spans(problem, split.columns, target, fit.params | trial)
            for problem in (glance, fit.problem)
            for target in targets
        )
        for trial in trials
    )


def _spans(
    problem: Problem, columns: Sequence[Node], target: Node, values: dict[str, float]
) -> bool:
    program = Program([*columns, target])

    def evaluated(block: Problem) -> list[Any]:
        return program({**block.x, **values})

    upper = qr_r(relaxed(problem), evaluated)
    if not np.isfinite(upper).all():
        return False
    inverse = solve_from_r(upper)
    return inverse.residual_ss <= 1e-26 * inverse.explained_ss


def why_no_split(fit: Fit) -> str:
    """Why y's variation does not divide between model and residuals; empty if it does."""
    if fit.joint:
        return tr("The groups share parameters, so the F test between them takes its place.")
    if not fit.plain:
        return tr("It needs the least sum of squares in y, which this method does not seek.")
    if fit.options.log_y:
        return tr("The fit was made on log y, so its sum of squares in y is not the least.")
    if not contains_mean(fit):
        return tr("The model does not contain the mean: it cannot be flat at just any height.")
    return ""


def overall_f(fit: Fit) -> OverallF:
    alone = tr("The model is only the mean.") if fit.rank < 2 else ""
    if reason := why_no_split(fit) or alone or why_no_scatter(fit):
        return OverallF(math.nan, math.nan, reason)
    return OverallF(*extra_squares_test(fit.tss, fit.chi2, fit.rank - 1, fit.dof))


def chi2_p(fit: Fit) -> float:
    """The chance of so large a chi-square, if the model and the error bars are right."""
    from scipy import special

    if fit.joint:
        return chi2_p(fit.joint.fit)
    if not (fit.known_scale and fit.dof):
        return math.nan
    # Low counts make it vary more than a chi-square does, so its variance is matched.
    factor = 1.0
    if fit.options.scatter == "counts":
        trials = 1 if fit.points.weights is None else fit.points.weights
        factor += float(np.mean(1 / np.maximum(trials * fit.fitted, 0.05))) / 2
    return float(special.chdtrc(fit.dof / factor, fit.chi2 / factor))


@quiet
def condition_number(fit: Fit) -> float:
    """Of the weighted design matrix, unscaled; of the Jacobian for a nonlinear model."""
    factor = fit.unscaled_root
    if not fit.free:
        return math.nan
    if fit.rank < len(fit.free) or not np.isfinite(factor).all():
        return math.inf
    return float(np.linalg.cond(factor))
