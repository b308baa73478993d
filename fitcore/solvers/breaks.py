"""Where a piecewise formula changes from one piece to the next (Hudson, 1966).

The sum has a corner, or a step, wherever the break passes a point, and descent cannot cross either.
So the break is tried at each point and in each gap.
"""

from dataclasses import replace

import numpy as np

from fitcore.arrays import Array
from fitcore.solvers.levenberg_marquardt import levenberg_marquardt
from fitcore.solvers.polish import polish
from fitcore.solvers.problem import SAME_COST, Problem, Solution, fix_params
from fitcore.solvers.roles import Break, find_breaks
from fitcore.solvers.variable_projection import Pool, Projector

# The places tried in one scan, times the rows, stay below this.
_MAX_ELEMENTS = 400_000
_MIN_PLACES = 16
# So many of the best places then take damped steps.
_LEADERS = 6
_STEPS, _TOLERANCE = 30, 1e-13


def scan_breaks(projector: Projector, pool: Pool, breaks: tuple[Break, ...]) -> Pool:
    """The pool, and what comes of moving each break of its best candidate in turn."""
    for part in breaks:
        for theta in pool.best(1).theta:
            pool = _scan_break(projector, theta, part).join(pool)
    return pool


def _scan_break(projector: Projector, theta: Array, part: Break) -> Pool:
    """The best candidates that differ from this one in the place of its break.

    Where the rows are many, a coarse scan is narrowed about its best place until no gap is missed.
    """
    column = projector.names.index(part.param)
    x = np.unique(projector.problem.x[part.predictor])
    places = (x[1:] + x[:-1]) / 2
    if not part.jump:
        places = np.sort(np.append(places, x))
    low, high = projector.low[column], projector.high[column]
    places = places[(low <= places) & (places <= high)]
    most = max(_MAX_ELEMENTS // len(projector.problem), _MIN_PLACES)
    pool = Pool.empty(len(theta))
    while len(places):
        stride = 1 + len(places) // most
        trials = np.tile(theta, (len(places[::stride]), 1))
        trials[:, column] = places[::stride]
        sums = projector.project(trials).sums
        pool = pool.join(Pool(trials, sums))
        best = stride * int(sums.argmin())
        places = places[max(best - 2 * stride, 0) : best + 2 * stride] if stride > 1 else places[:0]
    return levenberg_marquardt(projector, pool.best(_LEADERS, 0).theta, _STEPS, _TOLERANCE)


def settle_breaks(problem: Problem, solution: Solution) -> Solution:
    """Put each jump in the middle of its gap, and finish a fit whose break lies on a point.

    There the sum has a corner, so steps go on crossing it though the fit can get no better.
    """
    values, corners = dict(solution.values), {}
    for part in find_breaks(problem.tree, problem.free):
        x, place = problem.x[part.predictor], values[part.param]
        if not part.jump:
            corners[part.param] = float(x[np.abs(x - place).argmin()])
        elif x.min() < place < x.max():
            values[part.param] = float(x[x < place].max() + x[x > place].min()) / 2
    if corners and solution.drift:
        rest = polish(fix_params(problem, corners), values)
        values |= {**corners, **rest.values}
        if rest.drift:
            return solution
    if values == solution.values and not (corners and solution.drift):
        return solution
    settled = polish(problem, values, steps=0)
    if settled.cost > solution.cost * (1 + SAME_COST) or not problem.allows(values):
        return solution
    return replace(settled, drift={}) if corners else settled
