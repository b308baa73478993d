"""Points that disagree with the rest.

Each point's studentised residual is tested, with the chance of a false alarm shared among the
points so that those with the most pull need the least evidence. A fixed limit on Cook's distance
would flag most small samples and no large one.
"""

import numpy as np

from fitcore.arrays import Index, quiet
from fitcore.diagnostics.residuals import ALONE, Influence, scaled_residuals, studentise
from fitcore.fitting.distributions import two_sided_p
from fitcore.fitting.result import Fit

_PEELED_ROWS = 5000
_PEELS = 4
_PEEL_SHARE = 0.05


@quiet
def outliers(fit: Fit, measures: Influence, alarm: float) -> Index:
    """Positions among the fitted points, the one that moves the fit most first."""
    from scipy import special

    sizes = np.abs(measures.studentised)
    pull = np.nan_to_num(np.minimum(fit.leverage / np.abs(1 - fit.leverage), 20))
    shares = (1 / fit.n + pull / (pull.sum() or 1)) / 2
    first = alarm * (1 - _PEELS * _PEEL_SHARE)
    # No point can pass unless it would with the greatest share.
    near = np.flatnonzero(sizes > -special.stdtrit(fit.dof - 1, first * shares.max() / 2))
    found = near[2 * special.stdtr(fit.dof - 1, -sizes[near]) < first * shares[near]]
    if fit.n <= _PEELED_ROWS:
        found = np.union1d(found, _masked(fit, alarm * _PEEL_SHARE))
    return np.asarray(found[np.argsort(-measures.cooks_distance[found], kind="stable")])


def _masked(fit: Fit, alarm: float) -> Index:
    """Outliers that hide one another: take out the worst in turn, as Rosner's test does."""
    basis = fit.weighted_basis
    residuals, leverage = scaled_residuals(fit), fit.leverage
    taken: list[int] = []
    count = 0
    for step in range(1 + min(_PEELS, fit.dof // 6)):
        dof = fit.dof - step
        total = residuals @ residuals
        if total < 1e-12:
            break
        sizes = np.abs(residuals) / np.sqrt((1 - leverage) * total / dof)
        sizes[~(leverage < ALONE)] = 0
        worst = int(np.argmax(sizes))
        taken.append(worst)
        size = studentise(sizes[[worst]], dof)[0]
        if step and two_sided_p(size, dof - 1) * (fit.n - step) < alarm:
            count = step + 1
        # The fit without this point, with no new solve: its row joins the orthonormal basis.
        column = -(basis @ basis[worst])
        column[worst] += 1
        column /= np.linalg.norm(column)
        residuals = residuals - column * (column @ residuals)
        leverage = leverage + column**2
        basis = np.column_stack([basis, column])
    return np.array(taken[:count], dtype=np.intp)


def lone_points(fit: Fit) -> Index:
    """Points that settle a parameter by themselves, although there are plenty of others."""
    return np.flatnonzero((fit.leverage > 0.9999) & (fit.n >= 4 * fit.rank))
