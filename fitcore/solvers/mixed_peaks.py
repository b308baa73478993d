"""The search for a sum of peaks of several kinds, such as Gaussians beside Lorentzians.

The places are found as if every peak were of one kind. Peaks of different kinds then change places
for as long as that lowers the sum: pairwise exchange (Armour and Buffa, 1963).
"""

import itertools
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import apply, names, simplify, substitute, symbol
from fitcore.solvers.matching_pursuit import MatchingPursuit, linear_peaks, successive_halving
from fitcore.solvers.peaks import Peak
from fitcore.solvers.problem import Problem
from fitcore.solvers.variable_projection import Budget, PeakRule, Pool, Projector

# A change of places must lower the sum by this share.
_GAIN = 1e-3
Values = dict[str, Array]


def search_peaks(problem: Problem, peaks: tuple[Peak, ...], budget: Budget) -> Array:
    """The best candidates for a formula with these peaks, of one kind or of several."""
    kinds = {peak.form: peak for peak in peaks}
    if len(kinds) == 1:
        return MatchingPursuit(problem, budget).search().theta
    projector = Projector(problem, budget, rule=PeakRule(tuple(p.height for p in peaks), ()))
    pool = Pool.empty(len(projector.names))
    for kind in kinds.values():
        alike = _all_like(problem, peaks, kind)
        if len(stand_ins := linear_peaks(alike)) == len(peaks):
            for row in MatchingPursuit(alike, budget).search().theta[:1]:
                found = dict(zip(alike.split.nonlinear, row, strict=True))
                start = _placed(dict(zip(peaks, stand_ins, strict=True)), found) | found
                pool = pool.join(_exchange(projector, peaks, start))
    return pool.theta


def _all_like(problem: Problem, peaks: tuple[Peak, ...], kind: Peak) -> Problem:
    """The problem with a peak of this kind in the place of each."""
    tree = simplify(problem.tree, {peak.height: 0.0 for peak in peaks})
    for i in range(len(peaks)):
        own = {name: symbol(f"{name}#{i}") for name in (kind.height, kind.centre, *kind.own)}
        tree = apply("+", tree, substitute(kind.term, own))
    free = tuple(name for name in names(tree) if name not in problem.x)
    bounds = {name: ends for name, ends in problem.bounds.items() if name in free}
    return replace(problem, tree=tree, free=free, bounds=bounds)


def _placed(sources: Mapping[Peak, Peak], values: Values) -> Values:
    """Parameters that give each peak the centre and the width that its source has."""
    placed: Values = {}
    for peak, source in sources.items():
        shape = peak.shaped(np.atleast_1d(source.width(values)))
        placed |= {n: v[0] for n, v in shape.items() if n in peak.own or n not in values}
        placed[peak.centre] = values[source.centre]
    return placed


def _exchange(projector: Projector, peaks: tuple[Peak, ...], values: Values) -> Pool:
    pairs = [(a, b) for a, b in itertools.combinations(peaks, 2) if a.form is not b.form]
    before = np.inf
    for _ in peaks:
        tries = [values, *(values | _placed({a: b, b: a}, values) for a, b in pairs)]
        pool = successive_halving(
            projector, np.array([[each[n] for n in projector.names] for each in tries])
        )
        if not pool.least < before * (1 - _GAIN):
            break
        before, values = pool.sums[0], dict(zip(projector.names, pool.theta[0], strict=True))
    return pool
