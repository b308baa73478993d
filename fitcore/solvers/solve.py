"""From a problem to its solution: which solver runs, and how starts, bounds and origins enter."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import evaluate
from fitcore.solvers.linear import active_bounds, hold, solve_linear
from fitcore.solvers.natural import natural
from fitcore.solvers.origin import Move, move_origin
from fitcore.solvers.polish import polish
from fitcore.solvers.problem import Problem, Solution
from fitcore.solvers.projection import Effort, Projector
from fitcore.solvers.search import LADDER, Search, sample
from fitcore.solvers.structure import is_linear

# How far the origin may scale an amplitude before it is unreadable, or near overflow.
READABLE, REPRESENTABLE = 1e6, 1e130
_SORTED_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class Answer:
    """`held` has the parameters that ended at a bound; `problem` is what remained to solve."""

    problem: Problem
    solution: Solution
    held: Mapping[str, float] = field(default_factory=dict)
    move: Move | None = None


def solve(problem: Problem, start: Mapping[str, float], largest_factor: float) -> Answer:
    """The least sum. The origin moves if an amplitude would be scaled past `largest_factor`.

    Raises FloatingPointError if no parameters make the formula finite at every point.
    """
    if is_linear(problem.tree, frozenset(problem.free)):
        return _solve_linear(problem)
    # One order for any order of the rows, so that even a fit that runs off is repeatable.
    rows = sample(problem, _SORTED_ROWS) if len(problem) <= _SORTED_ROWS else problem
    answer = _solve_at_best_origin(rows, start, largest_factor)
    used = answer.problem
    return replace(answer, problem=replace(used, x=problem.x, y=problem.y, root=problem.root))


def _solve_linear(problem: Problem) -> Answer:
    solution = solve_linear(problem)
    if problem.allows(solution.values):
        return Answer(problem, solution)
    if solution.tangled:
        return _solve_nonlinear(problem, {})
    held = active_bounds(problem, solution)
    return Answer(hold(problem, held), solve_linear(hold(problem, held)), held)


def _solve_at_best_origin(problem: Problem, start: Mapping[str, float], largest: float) -> Answer:
    # Bounds of zero or infinity only set a sign, which is the same at any origin.
    sized = [
        name for name, ends in problem.bounds.items() if any(0 < abs(e) < np.inf for e in ends)
    ]
    move = move_origin(problem, sized)
    if move is None:
        return _solve_nonlinear(problem, start)
    moved = _solve_nonlinear(replace(problem, tree=move.applied(problem.tree)), start)
    values = {**moved.held, **moved.solution.values}
    if all(1 / largest < evaluate(factor, values) < largest for factor in move.factors):
        with suppress(FloatingPointError):
            plain = hold(problem, dict(moved.held))
            projector = Projector(sample(plain.unbounded(), LADDER[0]), Effort())
            theta = np.array([values[name] for name in projector.names])
            return Answer(plain, polish(plain, projector.values(theta)), moved.held)
    return replace(moved, move=move)


def _solve_nonlinear(problem: Problem, start: Mapping[str, float]) -> Answer:
    effort = Effort()
    seeds = []
    if problem.bounds and not is_linear(problem.tree, frozenset(problem.free)):
        with suppress(FloatingPointError):
            free = _solve_nonlinear(problem.unbounded(), start)
            if problem.allows(free.solution.values):
                return replace(free, problem=problem)
            seeds.append(free.solution.values)
    search = Search(problem, effort)
    answers = []
    if start.keys() & set(search.names) and (own := search.follow(start)) is not None:
        with suppress(FloatingPointError):
            answers.append(_settle(search, own))
    if (found := search.explore(seeds)) is not None:
        with suppress(FloatingPointError):
            tidy = natural(Projector(search.small, effort), search.roles, found)
            answers.append(_settle(search, tidy))
    if not answers:
        raise FloatingPointError
    first, last = answers[0].solution.least, answers[-1].solution.least
    y = problem.weigh(problem.y)
    lower = first - last > 1e-9 * first + 1e-14 * float(np.sqrt(first) * np.sqrt(y @ y))
    return answers[-1] if lower else answers[0]


def _settle(search: Search, theta: Array) -> Answer:
    problem = search.problem
    answer = _polish(problem, Projector(search.middle, search.effort).values(theta))
    if answer.solution.drift and len(search.middle) < len(problem):
        theta = search.finish({**answer.held, **answer.solution.values})
        again = _polish(problem, Projector(problem, search.effort).values(theta))
        return min(answer, again, key=lambda each: each.solution.least)
    return answer


def _polish(problem: Problem, values: Mapping[str, float]) -> Answer:
    held = {name: values[name] for name, ends in problem.bounds.items() if values[name] in ends}
    rest = hold(problem, held)
    return Answer(rest, polish(rest, values), held)
