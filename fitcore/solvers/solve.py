"""From a problem to its solution: which solver runs, and how starts, bounds and origins enter.

A linear problem goes to `linear.py`. Any other is searched (`search.py`), put in its canonical form
(`canonical.py`) and polished (`polish.py`).
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import evaluate
from fitcore.solvers.breaks import settle_breaks
from fitcore.solvers.canonical import canonical
from fitcore.solvers.levenberg_marquardt import levenberg_marquardt
from fitcore.solvers.linear import active_bounds, solve_linear
from fitcore.solvers.origin import OriginShift, move_origin
from fitcore.solvers.peaks import find_peaks
from fitcore.solvers.polish import polish
from fitcore.solvers.problem import SAME_COST, Problem, Solution, fix_params
from fitcore.solvers.sampling import MEDIUM_SAMPLE, sample
from fitcore.solvers.search import FINAL_TOLERANCE, Search
from fitcore.solvers.stiff import relaxed
from fitcore.solvers.variable_projection import Projector

# How far the origin may scale an amplitude before it is unreadable, or near overflow.
READABLE, REPRESENTABLE = 1e6, 1e130
# Up to this many rows are sorted before a search.
_SORTED_ROWS = 20_000
# A point of overwhelming weight is an equality constraint. It is relaxed to each of these multiples
# of the next point's precision in turn, as in a penalty method (Van Loan, 1985).
_RELAXATIONS, _RELAXED_STEPS = (30, 30**2, 30**3), 100
# The relative error in y within which two sums count as equal.
_ROUNDING = 1e-14


@dataclass(frozen=True, eq=False)
class Answer:
    """`held` has the parameters that ended at a bound; `problem` is what remained to solve."""

    problem: Problem
    solution: Solution
    held: Mapping[str, float] = field(default_factory=dict)
    move: OriginShift | None = None

    @property
    def values(self) -> dict[str, float]:
        return {**self.held, **self.solution.values}

    def with_certainty(self, sure: bool) -> "Answer":
        return self if sure else replace(self, solution=replace(self.solution, sure=False))


def solve(problem: Problem, start: Mapping[str, float], largest_factor: float) -> Answer:
    """The least sum. The origin moves if an amplitude would be scaled past `largest_factor`.

    Raises FloatingPointError if no parameters make the formula finite at every point.
    """
    rows = problem
    if not problem.linear and len(problem) <= _SORTED_ROWS:
        # One order for any order of the rows, so that even a fit that runs off is repeatable.
        rows = sample(problem, _SORTED_ROWS)
    answer = _solve_at_best_origin(rows, start, largest_factor)
    if not problem.linear and (eased := relaxed(rows, _RELAXATIONS[0])) is not rows:
        # An equality constraint leaves a valley too narrow for the search to follow.
        with suppress(FloatingPointError):
            other = _tighten(_solve_at_best_origin(eased, start, largest_factor), rows)
            if other.solution.cost <= answer.solution.cost * (1 + SAME_COST):
                answer = other
    used = replace(answer.problem, x=problem.x, y=problem.y, sqrt_weights=problem.sqrt_weights)
    return replace(answer, problem=used)


def _tighten(answer: Answer, problem: Problem) -> Answer:
    """From the answer for relaxed weights to the answer for the problem's own."""
    tree = problem.tree if answer.move is None else answer.move.applied(problem.tree)
    moved = replace(problem, tree=tree)
    values = answer.values
    for gap in _RELAXATIONS[1:] if len(problem) <= _SORTED_ROWS else ():
        projector = Projector(relaxed(moved, gap))
        theta = np.array([[values[name] for name in projector.names]])
        pool = levenberg_marquardt(projector, theta, _RELAXED_STEPS, FINAL_TOLERANCE)
        values = projector.values(pool.theta[0])
    return replace(_polish(moved, values), move=answer.move).with_certainty(answer.solution.sure)


def _solve_at_best_origin(problem: Problem, start: Mapping[str, float], largest: float) -> Answer:
    """Solve near the points, then return to the formula's own origin if its amplitudes allow."""
    # Bounds of zero or infinity only set a sign, which is the same at any origin.
    sized = [n for n, ends in problem.bounds.items() if any(0 < abs(e) < np.inf for e in ends)]
    move = move_origin(problem, sized)
    if move is None:
        return _solve(problem, start)
    moved = _solve(replace(problem, tree=move.applied(problem.tree)), start)
    values = moved.values
    if all(1 / largest < evaluate(factor, values) < largest for factor in move.factors):
        with suppress(FloatingPointError):
            plain = fix_params(problem, moved.held)
            projector = Projector(sample(plain.unbounded(), MEDIUM_SAMPLE))
            theta = np.array([values[name] for name in projector.names])
            plainer = _polish(problem, {**moved.held, **projector.values(theta)})
            return plainer.with_certainty(moved.solution.sure)
    return replace(moved, move=move)


def _solve(problem: Problem, start: Mapping[str, float]) -> Answer:
    """Solve without the bounds first: an answer that lies within them needs no more."""
    if problem.linear:
        free = solve_linear(problem)
    elif not problem.bounds:
        return _search(problem, start, [])
    else:
        try:
            free = _search(problem.unbounded(), start, []).solution
        except FloatingPointError:
            return _search(problem, start, [])
    if problem.allows(free.values):
        return Answer(problem, free)
    if not problem.linear or free.tangled:
        return _search(problem, start, [free.values])
    held = active_bounds(problem, free)
    rest = fix_params(problem, held)
    return Answer(rest, solve_linear(rest), held)


def _search(
    problem: Problem, start: Mapping[str, float], seeds: list[Mapping[str, float]]
) -> Answer:
    """The start's own solution, unless the search lowers the sum."""
    search = Search(problem)

    def settle(theta: Array | None) -> list[Answer]:
        with suppress(FloatingPointError):
            if theta is not None:
                return [_polish(problem, Projector(search.medium).values(theta))]
        return []

    answers = settle(search.follow(start) if start.keys() & set(search.names) else None)
    if (found := search.explore(seeds)) is not None:
        found = found if search.unique else canonical(search.small, found)
        answers += [answer.with_certainty(search.sure) for answer in settle(found)]
    if not answers:
        raise FloatingPointError
    if len(answers) == 1:
        return answers[0]
    own, searched = (answer.solution.cost for answer in answers)
    y = problem.weigh(problem.y)
    rounding = _ROUNDING * float(np.sqrt(own) * np.sqrt(y @ y))
    return answers[1] if own - searched > SAME_COST * own + rounding else answers[0]


def _polish(problem: Problem, values: Mapping[str, float]) -> Answer:
    held = {name: values[name] for name, ends in problem.bounds.items() if values[name] in ends}
    rest = fix_params(problem, held)
    solution = polish(rest, values)
    if rest.one_sign and _has_both_signs(rest, solution.values):
        solution = polish(rest, values, steps=0)
    return Answer(rest, settle_breaks(rest, solution), held)


def _has_both_signs(problem: Problem, values: Mapping[str, float]) -> bool:
    heights = [values[peak.height] for peak in find_peaks(problem.tree, problem.free)]
    return min(heights, default=0) < 0 < max(heights, default=0)
