"""Gauss-Newton iterations as a textbook gives them: linearise, solve, and halve a step too long."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import numpy as np

from fitcore.arrays import Array, quiet
from fitcore.fitting.result import Fit
from fitcore.formula import Program, derivative, evaluate, latex_name, to_latex
from fitcore.solvers.gauss_newton import linearise
from fitcore.solvers.problem import Problem
from fitcore.solvers.qr import LinearSolution, qr_r, stack
from fitcore.solvers.stiff import least_squares
from fitcore.text import FitError, format_number, round_within, tr, tr_in
from fitcore.working.arithmetic import decimals, inverse, long_decimals
from fitcore.working.calculations import System, solve_system
from fitcore.working.refusals import refuse_unworkable
from fitcore.working.writing import Excerpt, matrix, number_matrix

MAX_STEPS = 30
_MAX_HALVINGS = 12
# The iterations have converged when a step would remove this share of the sum of squares,
# or would remove no more than the rounding error of y, as a share of the sum of y².
_CONVERGED, _ROUNDING = 1e-13, 1e-28
# Sums that differ by this share are the same minimum. So are two that are this far below the first.
_SAME_SUM, _VANISHED = 1e-6, 1e-18
# A rough start is tried on this many points, at each of these distances from the best fit in turn.
_TRIAL_ROWS = 2000
_ROUGHNESS = (0.5, 0.2, 0.05, 0.01, 1e-3, 1e-5)


@dataclass(frozen=True)
class Iterate:
    """`share` is the part of the full step that led here: 1, 1/2, 1/4..., or 0 at the start."""

    values: dict[str, float]
    sse: float
    share: float


@dataclass(frozen=True)
class Iterations:
    """The path, and the first step in LaTeX. `first` is None if J's columns are dependent there.

    `ending` tells whether it converged at the `best` fit or `elsewhere`, or is `unfinished`.
    """

    fit: Fit
    path: list[Iterate]
    ending: Literal["best", "elsewhere", "unfinished"]
    derivatives: list[str]
    unknowns: str
    jacobian: str
    residuals: str
    first: System | None

    @property
    def rows(self) -> list[list[str]]:
        """The path as text: the step's number, the parameters, the sum and the share taken."""
        whole = tr_in("how much of a step was taken", "all")
        digits = {name: _digits([at.values[name] for at in self.path]) for name in self.fit.free}
        return [
            [
                str(step),
                *(format_number(value, digits[name]) for name, value in at.values.items()),
                format_number(at.sse, 8),
                "" if not at.share else whole if at.share == 1 else f"1/{1 / at.share:.0f}",
            ]
            for step, at in enumerate(self.path)
        ]

    def curve(self, step: int, x: Array) -> Array:
        """The curve of one predictor after that many steps."""
        return evaluate(self.fit.tree, dict.fromkeys(self.fit.x, x) | self.path[step].values)


def _digits(values: list[float]) -> int:
    """Enough to show a parameter moving, though it be a year or a timestamp."""
    moved = max(values) - min(values)
    return min(max(6, math.ceil(math.log10(max(map(abs, values)) / moved)) + 4), 17) if moved else 6


def _full_step(problem: Problem, values: Mapping[str, float]) -> LinearSolution | None:
    """None where the curve is not finite."""
    with suppress(FloatingPointError):
        return least_squares(problem, lambda block: linearise(block, values))
    return None


def _sse(problem: Problem, values: Mapping[str, float]) -> float:
    program = Program([problem.tree])
    misses = (b.weigh(b.y - program({**b.x, **values})[0]) for b in problem.blocks())
    return float(sum(miss @ miss for miss in misses))


def _iterate(problem: Problem, start: Mapping[str, float]) -> tuple[list[Iterate], bool]:
    """The iterates, and whether they converged."""
    path = [Iterate(dict(start), _sse(problem, start), 0)]
    floor = _ROUNDING * float(np.sum(problem.weigh(problem.y) ** 2))
    while len(path) <= MAX_STEPS and math.isfinite(path[-1].sse):
        here = path[-1]
        if (full := _full_step(problem, here.values)) is None:
            break
        if full.explained_ss <= _CONVERGED * here.sse + floor:
            return path, True
        for share in (0.5**count for count in range(_MAX_HALVINGS)):
            moves = zip(problem.free, (share * full.step).tolist(), strict=True)
            values = {name: here.values[name] + move for name, move in moves}
            if (sse := _sse(problem, values)) < here.sse:
                path.append(Iterate(values, sse, share))
                break
        else:
            return path, full.explained_ss <= _SAME_SUM * here.sse
    return path, False


def _reaches(path: list[Iterate], best_sse: float) -> bool:
    return path[-1].sse <= best_sse * (1 + _SAME_SUM) + _VANISHED * path[0].sse


@quiet
def rough_start(fit: Fit) -> dict[str, float]:
    """Round numbers, visibly off the best fit, from which the iterations do come back to it."""
    refuse_unworkable(fit)
    problem = fit.problem.take(slice(None, None, -(-fit.n // _TRIAL_ROWS)))
    best = {name: fit.params[name] for name in problem.free}
    best_sse = _iterate(problem, best)[0][-1].sse
    # How far each parameter alone must go to move the curve by the spread of y.
    upper = qr_r(problem, lambda block: linearise(block, best))
    lengths = np.hypot.reduce(upper[:, :-1], axis=0)
    spread = math.sqrt(fit.tss / fit.n * len(problem))
    reach = [float(spread / size) if size and spread else 1.0 for size in lengths]
    for roughness in _ROUGHNESS:
        start = {}
        for i, (name, value) in enumerate(best.items()):
            move = roughness * min(reach[i], abs(value) or math.inf)
            start[name] = round_within(value + (-1) ** i * move, move)
        path, converged = _iterate(problem, start)
        if converged and _reaches(path, best_sse):
            break
    return start


@long_decimals()
def gauss_newton(fit: Fit, start: Mapping[str, float]) -> Iterations:
    """Iterate from `start`, which has a value for each parameter that the fit estimated."""
    refuse_unworkable(fit)
    problem = fit.problem
    if missing := [name for name in problem.free if name not in start]:
        raise FitError(
            tr("The start has no value for {name}. Give one for each parameter.", name=missing[0])
        )
    start = {name: float(start[name]) for name in problem.free}
    full = _full_step(problem, start)
    path, converged = _iterate(problem, start)
    if full is None or not math.isfinite(path[0].sse):
        raise FitError(tr("From this start the curve is not finite at every point. Try another."))
    reached = _reaches(path, fit.chi2)
    excerpt = Excerpt(fit.n, most=10, first=4)
    table = decimals(stack(problem.take(excerpt.rows), lambda few: linearise(few, start)).T)
    return Iterations(
        fit,
        path,
        "best" if reached else "elsewhere" if converged else "unfinished",
        derivatives=[
            rf"\frac{{\partial f}}{{\partial {latex_name(name)}}} = "
            + to_latex(derivative(problem.tree, name))
            for name in problem.free
        ],
        unknowns=matrix([[rf"\Delta {latex_name(name)}"] for name in problem.free]),
        jacobian=number_matrix(table[:, :-1], excerpt=excerpt),
        residuals=number_matrix(table[:, -1], excerpt=excerpt),
        first=None if full.null.size else _normal_equations(full),
    )


def _normal_equations(full: LinearSolution) -> System:
    """Rebuilt from their solution, since sums in floats lose digits where columns are alike."""
    root = inverse(decimals(full.whitener))
    gram = root.T @ root
    return solve_system(gram, gram @ decimals(full.step), 5)
