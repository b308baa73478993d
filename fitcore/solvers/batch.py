"""Many small problems with one formula, solved together by variable projection.

One dictionary of candidate curves is matched against every problem in a single matrix product, and
the best matches go downhill as one stack (Golub and Pereyra, 1973). An answer is kept only if it is
beyond doubt. Any other problem is left for the full search, so that each is as right as if it had
been solved alone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fitcore.arrays import Array, Index
from fitcore.formula import derivative
from fitcore.solvers.canonical import canonical
from fitcore.solvers.gauss_newton import stacked_step
from fitcore.solvers.levenberg_marquardt import levenberg_marquardt
from fitcore.solvers.origin import move_origin
from fitcore.solvers.problem import Curve, Problem, Solution
from fitcore.solvers.search import Search
from fitcore.solvers.variable_projection import Projector

MAX_ROWS = 2000
_MIN_BATCH = 4
# Problems share a dictionary if the ends of their x agree within this share of its range, and
# their numbers of rows within this factor.
_LIKE_RANGE, _LIKE_LENGTH = 0.25, 2
# The array elements in one stack: few enough to stay in the processor's cache.
_STACK = 16_000
# The candidates for one nonlinear parameter, and the starts that each problem gets with more.
_DICTIONARY, _STARTS = 300, 2
_STEPS, _TOLERANCE = 25, 1e-9
# An answer is beyond doubt only within all of the limits below.
_MAX_UNEXPLAINED = 0.5  # The share of the variation in y that it leaves.
_SAME_MINIMUM = 1e-6  # The share by which the sums from its starts differ.
_SETTLED = 1e-9  # The share of its sum that one more step would gain.
_MAX_CONDITION = 1e5  # The condition number of its Jacobian, with unit columns.
_MAX_LEVERAGE = 0.9  # The leverage of any point, if there are several nonlinear parameters.
_MIN_T = 4  # The standard errors between zero and each nonlinear parameter that is no location.
# Below this share of the sum of y squared, a sum is too near rounding for the tests above.
_NEARLY_EXACT = 1e-18


class BatchSolution(NamedTuple):
    """Solutions, with their places in the list of problems, and a row of `values` for each.

    `errors` are the standard errors if the weights are 1/variance, and `scales` the scatter.
    """

    places: Index
    solutions: list[Solution]
    values: Array
    errors: Array
    scales: Array


def solve_many(problems: Sequence[Problem]) -> Iterator[BatchSolution]:
    """Solve those that are beyond doubt. The problems differ only in their points."""
    if len(problems) < _MIN_BATCH or not _is_plain(problems[0]):
        return
    ((name, _),) = problems[0].x.items()
    lengths = np.array([len(problem) for problem in problems])
    starts = np.cumsum(lengths) - lengths
    every_x = np.concatenate([problem.x[name] for problem in problems])
    low, high = np.minimum.reduceat(every_x, starts), np.maximum.reduceat(every_x, starts)
    waiting = (lengths > len(problems[0].free) + 1) & (lengths <= MAX_ROWS) & (high > low)
    waiting &= [not problem.stiff for problem in problems]
    far = np.maximum(low, -high) > high - low
    if far.any() and move_origin(problems[int(far.argmax())], ()) is not None:
        waiting &= ~far
    while waiting.sum() >= _MIN_BATCH:
        first = int(waiting.argmax())
        apart = np.maximum(np.abs(low - low[first]), np.abs(high - high[first]))
        alike = waiting & (apart <= _LIKE_RANGE * (high - low)[first])
        alike &= np.abs(np.log(lengths / lengths[first])) <= np.log(_LIKE_LENGTH)
        waiting &= ~alike
        if len(members := np.flatnonzero(alike)) >= _MIN_BATCH:
            batch = _Batch(problems[first])
            stacks = 1 + lengths[members].sum() * batch.starts // _STACK
            for part in np.array_split(members, stacks) if len(batch.theta) > _STARTS else ():
                found = batch.solve([problems[i] for i in part])
                yield found._replace(places=part[found.places])


def _is_plain(problem: Problem) -> bool:
    """Whether the formula has one smooth nonlinear term, with an amplitude and no wave."""
    if problem.linear or problem.bounds or len(problem.x) != 1:
        return False
    return problem.roles.smooth and bool(problem.split.linear)


def _stacked(problems: Sequence[Problem]) -> Problem:
    """A row for each problem, sorted by x, and filled out with points of no weight."""
    ((name, _),) = problems[0].x.items()
    lengths = np.array([len(problem) for problem in problems])[:, None]
    columns = np.arange(lengths.max())
    rows = (np.cumsum(lengths) - lengths[:, 0])[:, None] + np.minimum(columns, lengths - 1)
    x = np.concatenate([problem.x[name] for problem in problems])[rows]
    order = np.argsort(x, axis=1, kind="stable")
    rows = np.take_along_axis(rows, order, axis=1)
    weights = None if lengths.min() == lengths.max() else (order < lengths).astype(float)
    if any(problem.sqrt_weights is not None for problem in problems):
        own = np.concatenate([problem.row_scales for problem in problems])
        weights = own[rows] * (order < lengths)
    y = np.concatenate([problem.y for problem in problems])[rows]
    x = np.take_along_axis(x, order, axis=1)
    return replace(problems[0], x={name: x}, y=y, sqrt_weights=weights)


class _Batch:
    """The dictionary of candidate curves for problems whose x is like the example's."""

    def __init__(self, example: Problem) -> None:
        self.search = search = Search(example)
        self.slopes = tuple(derivative(example.tree, name) for name in example.free)
        theta = search.draw(_DICTIONARY * min(len(search.names), 3) ** 2, {})
        blank = replace(search.small, y=np.zeros(len(search.small)))
        at = search.projector(blank).project(theta)
        defined = np.isfinite(at.sums)
        self.theta, self.offsets = theta[defined], at.residuals[defined]
        self.directions = at.directions[:, defined]
        self.starts = 1 if len(search.names) == 1 else _STARTS
        self.sign_changes: dict[bytes, Array] = {}

    def solve(self, problems: Sequence[Problem]) -> BatchSolution:
        stack, search = _stacked(problems), self.search
        starts = self._match(stack)
        count, each = starts.shape
        repeated = stack.take(np.repeat(np.arange(count), each))
        projector = Projector(search.coordinates.applied(repeated))
        pool = levenberg_marquardt(projector, self.theta[starts.ravel()], _STEPS, _TOLERANCE)
        sums = pool.sums.reshape(count, each)
        cost = sums.min(axis=1)
        theta = search.coordinates.from_search(
            pool.theta[each * np.arange(count) + sums.argmin(axis=1)]
        )
        weights = stack.weigh(np.ones_like(stack.y)) ** 2
        spread = stack.y - np.average(stack.y, 1, weights, keepdims=True)
        sound = cost < _MAX_UNEXPLAINED * np.vecdot(weights, spread**2)
        sound &= sums.max(axis=1) <= cost * (1 + _SAME_MINIMUM)
        values = self._canonical(problems, stack, theta, sound)
        lengths = np.array([len(problem) for problem in problems])
        return self._polish(stack, values, np.where(sound, cost, np.nan), lengths)

    def _match(self, stack: Problem) -> Index:
        """The nearest candidates for each row, judged on its curve at the dictionary's x."""
        rows = self.search.small
        ((name, x),) = rows.x.items()
        y = stack.y
        if stack.x[name].shape[1] != len(x) or (stack.x[name] != x).any():
            y = np.array([np.interp(x, *row) for row in zip(stack.x[name], y, strict=True)])
        y = rows.weigh(y)
        sums = 2 * y @ self.offsets.T + np.vecdot(self.offsets, self.offsets)
        for direction in self.directions:
            along = y @ direction.T
            sums -= np.square(along, out=along)
        if self.starts == 1:
            return np.asarray(sums.argmin(axis=1)[:, None])
        return np.argpartition(sums, _STARTS, axis=1)[:, :_STARTS]

    def _canonical(
        self, problems: Sequence[Problem], stack: Problem, theta: Array, sound: NDArray[np.bool_]
    ) -> Array:
        """Every parameter, in its canonical form. Rows with the same signs take the same change."""
        projector, before = Projector(stack), theta.copy()
        named = projector.parameters(theta)
        differences = [named[top] - named[bottom] for top, bottom in stack.roles.differences]
        signs = np.column_stack([*named.values(), *differences]) > 0
        for i in np.flatnonzero(sound).tolist():
            change = self.sign_changes.get(key := signs[i].tobytes())
            if change is None:
                change = canonical(problems[i], theta[i]) / theta[i]
                if (np.abs(change) == 1).all():
                    self.sign_changes[key] = change
            theta[i] *= change
        if (theta != before).any():
            named = projector.parameters(theta)
        return np.column_stack([named[name] for name in stack.free])

    def _polish(self, stack: Problem, start: Array, costs: Array, lengths: Index) -> BatchSolution:
        """One Gauss-Newton step, which also shows which answers are beyond doubt."""
        free, y, at = stack.free, stack.weigh(stack.y), stacked_step(stack, start)
        values, cost = start + at.step, at.residual_ss
        scale = np.sqrt(cost / (lengths - len(free)))[:, None]
        shapes = [free.index(name) for name in self.search.names if name not in stack.roles.places]
        sound = np.abs(cost / costs - 1) < _SAME_MINIMUM
        sound &= cost > _NEARLY_EXACT * np.vecdot(y, y)
        sound &= at.explained_ss <= _SETTLED * cost
        sound &= at.condition < _MAX_CONDITION
        sound &= (np.abs(values) > _MIN_T * at.errors * scale)[:, shapes].all(axis=1)
        if self.starts > 1:
            whitened = at.jacobian @ at.factor
            sound &= np.vecdot(whitened, whitened).max(axis=1) < _MAX_LEVERAGE

        places, solutions = np.flatnonzero(sound), []
        for i in places.tolist():
            params = dict(zip(free, values[i].tolist(), strict=True))
            curve, factor, total = Curve(stack.tree, params), at.factor[i], float(cost[i])
            solutions.append(Solution(params, total, curve, curve, self.slopes, factor, factor))
        return BatchSolution(places, solutions, values[places], at.errors[places], scale[places])
