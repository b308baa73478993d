"""From a problem to its solution: which solver runs, and how starts, bounds and origins enter."""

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
from fitcore.solvers.origin import Move, move_origin
from fitcore.solvers.peaks import find_peaks
from fitcore.solvers.polish import polish
from fitcore.solvers.problem import Problem, Solution, fix_params
from fitcore.solvers.sampling import MEDIUM_SAMPLE, sample
from fitcore.solvers.search import FINAL_TOLERANCE, Search
from fitcore.solvers.stiff import relaxed
from fitcore.solvers.variable_projection import Projector

# How far the origin may scale an amplitude before it is unreadable, or near overflow.
READABLE, REPRESENTABLE = 1e6, 1e130
_SORTED_ROWS = 20_000
# Pins are first loosened to this many times the precision of the next point.
_FIRST_GAP = 30
# Sums count as equal within this share, or within this relative error in y.
_SAME_COST, _ROUNDING = 1e-9, 1e-14


@dataclass(frozen=True, eq=False)
class Answer:
    """`held` has the parameters that ended at a bound; `problem` is what remained to solve."""

    problem: Problem
    solution: Solution
    held: Mapping[str, float] = field(default_factory=dict)
    move: Move | None = None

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
    if not problem.linear and (eased := relaxed(rows, _FIRST_GAP)) is not rows:
        # A pinned point leaves a valley too narrow for the search to follow.
        with suppress(FloatingPointError):
            other = _tighten(_solve_at_best_origin(eased, start, largest_factor), rows)
            if other.solution.cost <= answer.solution.cost * (1 + _SAME_COST):
                answer = other
    used = replace(answer.problem, x=problem.x, y=problem.y, sqrt_weights=problem.sqrt_weights)
    return replace(answer, problem=used)


def _tighten(answer: Answer, problem: Problem) -> Answer:
    """From the answer for relaxed weights to the answer for the problem's own."""
    tree = problem.tree if answer.move is None else answer.move.applied(problem.tree)
    moved = replace(problem, tree=tree)
    values = {**answer.held, **answer.solution.values}
    for gap in (_FIRST_GAP**2, _FIRST_GAP**3):
        eased = relaxed(moved, gap)
        projector = Projector(eased)
        theta = np.array([[values[name] for name in projector.names]])
        if projector.names and len(eased) <= _SORTED_ROWS:
            values = projector.values(
                levenberg_marquardt(projector, theta, 100, FINAL_TOLERANCE).theta[0]
            )
    return replace(_polish(moved, values), move=answer.move).with_certainty(answer.solution.sure)


def _solve_at_best_origin(problem: Problem, start: Mapping[str, float], largest: float) -> Answer:
    # Bounds of zero or infinity only set a sign, which is the same at any origin.
    sized = [n for n, ends in problem.bounds.items() if any(0 < abs(e) < np.inf for e in ends)]
    move = move_origin(problem, sized)
    if move is None:
        return _solve(problem, start)
    moved = _solve(replace(problem, tree=move.applied(problem.tree)), start)
    values = {**moved.held, **moved.solution.values}
    if all(1 / largest < evaluate(factor, values) < largest for factor in move.factors):
        with suppress(FloatingPointError):
            plain = fix_params(problem, dict(moved.held))
            projector = Projector(sample(plain.unbounded(), MEDIUM_SAMPLE))
            theta = np.array([values[name] for name in projector.names])
            plainer = _polish(problem, {**moved.held, **projector.values(theta)})
            return plainer.with_certainty(moved.solution.sure)
    return replace(moved, move=move)


def _solve(problem: Problem, start: Mapping[str, float]) -> Answer:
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
                return [_polish(problem, Projector(search.middle).values(theta))]
        return []

    answers = settle(search.follow(start) if start.keys() & set(search.names) else None)
    if (found := search.explore(seeds)) is not None:
        found = found if search.unique else canonical(search.small, search.roles, found)
        answers += [answer.with_certainty(search.sure) for answer in settle(found)]
    if not answers:
        raise FloatingPointError
    if len(answers) == 1:
        return answers[0]
    own, searched = (answer.solution.cost for answer in answers)
    y = problem.weigh(problem.y)
    rounding = _ROUNDING * float(np.sqrt(own) * np.sqrt(y @ y))
    return answers[1] if own - searched > _SAME_COST * own + rounding else answers[0]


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
