"""The search for a sum of like peaks: add them one at a time, then try moving each in turn.

A new peak is the one that best matches the residuals (orthogonal matching pursuit: Pati, Rezaiifar
and Krishnaprasad, 1993), or half of a peak that is already there. All then move downhill together.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import Program, derivative, simplify
from fitcore.solvers.levenberg_marquardt import levenberg_marquardt
from fitcore.solvers.peaks import Peak, find_peaks
from fitcore.solvers.problem import Problem
from fitcore.solvers.sampling import for_peaks
from fitcore.solvers.starts import StartGenerator
from fitcore.solvers.structure import is_linear
from fitcore.solvers.variable_projection import Budget, PeakRule, Pool, Projector
from fitcore.solvers.whiteness import has_pattern

# The candidates that are kept at each number of peaks, and the new peaks that each one tries.
_BEAM, _ADDITIONS = 2, 4
# The ratio of neighbouring widths in the dictionary of peaks.
_WIDTH_RATIO = 1.6
# A split moves the halves this many widths apart on each side, and narrows them by this factor.
_SPLIT_SHIFT, _SPLIT_WIDTH = 0.5, 0.75
# Successive halving: how many candidates go on, for how many steps, and to what tolerance.
_HALVINGS = ((40, 3, 1e-4), (8, 6, 1e-5), (3, 15, 1e-6))
# Sums that differ by this share belong to different arrangements of the peaks.
_DISTINCT = 1e-3
# The steps and tolerance of the descent after a peak is taken out.
_WITHOUT_ONE = (6, 1e-4)
# A new peak counts as at least this independent of the rest. The wrong sign is a last resort.
_MIN_NEW, _WRONG_SIGN = 1e-3, 1e-6
_MAX_MOVES = 4
_BASELINE_DRAWS = 60
# A peak is counted if it gains more than this many parameters would under BIC, and more than this
# share of what the baseline leaves.
_PENALTY, _FAINT = 5, 2e-4


def linear_peaks(problem: Problem) -> tuple[Peak, ...]:
    """The formula's peaks, if there is one predictor and their heights enter linearly."""
    peaks = find_peaks(problem.tree, problem.free)
    linear = all(peak.height in problem.split.linear for peak in peaks)
    return peaks if linear and len(problem.x) == 1 else ()


def count_peaks(problem: Problem) -> int:
    """How many of the formula's peaks the points call for; 0 if they do not look like peaks."""
    rows = for_peaks(problem)
    search = MatchingPursuit(rows, Budget())
    penalty = _PENALTY * np.log(len(rows)) / len(rows)
    best = (np.inf, 0)
    for signs in search.likely_signs():
        stages = search.build(signs)
        cost = baseline = next(stages).sums[0]
        count, real = 0, False
        for more, pool in enumerate(stages, 1):
            if not len(pool.sums) or more > count + 2:
                break
            lower, added = pool.sums[0], more - count
            if np.log(cost / lower) > added * penalty and cost - lower > added * _FAINT * baseline:
                count, cost, real = more, lower, search.are_within(pool.theta[0], more)
        best = min(best, (np.log(cost) + count * penalty, count * real))
    return best[1]


def successive_halving(projector: Projector, theta: Array) -> Pool:
    """The best few of these candidates, after ever fewer have taken ever more steps downhill."""
    pool = projector.score(theta)
    for size, steps, tolerance in _HALVINGS:
        pool = pool.best(size, tolerance)
        pool = levenberg_marquardt(projector, pool.theta, steps, tolerance)
    return pool.best(2 * _BEAM, _DISTINCT)


class MatchingPursuit:
    """For rows sorted by x. A candidate holds the `common` parameters, then a block for each peak.

    The first entry of a block is the peak's centre.
    """

    def __init__(self, problem: Problem, budget: Budget) -> None:
        peaks, split = linear_peaks(problem), problem.split
        self.problem, self.peaks, self.budget = problem, peaks, budget
        self.blocks = [(peak.centre, *peak.own) for peak in peaks]
        in_blocks = {name for block in self.blocks for name in block}
        self.common = tuple(name for name in split.nonlinear if name not in in_blocks)
        # A parameter that mixes two shapes is kept between them until every peak has its place.
        mixing = [n for p in peaks for n in p.shape if is_linear(p.term, frozenset([n]))]
        self.bounds = {**dict.fromkeys(mixing, (0.0, 1.0)), **problem.bounds}
        self.order = [self._names(len(peaks)).index(name) for name in split.nonlinear]
        self.generator = StartGenerator(problem)
        self._make_atoms()

    def search(self) -> Pool:
        """The best candidates, with their parameters in the formula's order.

        Peaks of one sign are preferred: others are tried only while the residuals hold a pattern.
        """
        pool = Pool.empty(len(self.order))
        for signs in (*self.likely_signs(), ()):
            if not signs and self.problem.one_sign:
                break
            *_, built = self.build(signs)
            pool = pool.join(self._move_each(built, signs)).best(2 * _BEAM, _DISTINCT)
            whole = self._projector(len(self.peaks), ())
            if len(pool.sums) and not has_pattern(whole.residuals(pool.theta[0])):
                break
        return Pool(pool.theta[:, self.order], pool.sums)

    def likely_signs(self) -> list[tuple[int, ...]]:
        """Peaks, then dips; or the reverse, if the points lean below their baseline."""
        residuals = self._projector(0, ()).residuals(self._baselines(1)[0])
        return [(-1,), (1,)] if np.sum((residuals - residuals.mean()) ** 3) < 0 else [(1,), (-1,)]

    def build(self, signs: tuple[int, ...]) -> Iterator[Pool]:
        """The best candidates with no peak, with one, with two and so on."""
        theta = self._baselines(_BEAM)
        yield (pool := self._projector(0, ()).score(theta))
        for count in range(len(self.peaks)):
            parents = pool.best(_BEAM, _DISTINCT).theta
            children = self._children(parents, count, signs)
            yield (pool := successive_halving(self._projector(count + 1, signs), children))

    def are_within(self, theta: Array, count: int) -> bool:
        """Whether most of a candidate's peaks rise and fall within the range of x."""
        values = dict(zip(self._names(count), theta, strict=True))
        x = self.problem.x[self.peaks[0].predictor]
        within = (
            x[0] + peak.width(values) < values[peak.centre] < x[-1] - peak.width(values)
            for peak in self.peaks[:count]
        )
        return bool(2 * sum(within) > count)

    def _names(self, count: int) -> tuple[str, ...]:
        return self.common + tuple(name for block in self.blocks[:count] for name in block)

    def _projector(self, count: int, signs: tuple[int, ...]) -> Projector:
        """For the formula with only its first `count` peaks."""
        absent = {peak.height: 0.0 for peak in self.peaks[count:]}
        linear = tuple(name for name in self.problem.split.linear if name not in absent)
        names = self._names(count)
        # An open bound keeps a parameter among the nonlinear ones, even where it has no effect.
        bounds = {name: self.bounds.get(name, (-np.inf, np.inf)) for name in names}
        tree = simplify(self.problem.tree, absent)
        stage = replace(self.problem, tree=tree, free=linear + names, bounds=bounds)
        rule = PeakRule(tuple(peak.height for peak in self.peaks[:count]), signs)
        return Projector(stage, self.budget, rule=rule if count else None)

    def _draw_common(self) -> Array:
        drawn = self.generator.draw(_BASELINE_DRAWS, {})
        return drawn[:, [self.generator.names.index(name) for name in self.common]]

    def _baselines(self, count: int) -> Array:
        theta = self._draw_common()
        pool = self._projector(0, ()).score(theta).best(count, _DISTINCT)
        return pool.theta if len(pool.sums) else theta[:1]

    def _make_atoms(self) -> None:
        """The dictionary: peaks at every place, of every width from the gap between points up."""
        peak = self.peaks[0]
        x = self.problem.x[peak.predictor]
        span = float(np.ptp(x))
        places: list[Array] = []
        widths, width = [], span / len(x)
        while 0 < width < span / 2 or not places:
            places.append(x[:: max(1, int(len(x) * width / (2 * span or 1)))])
            widths.append(np.full(len(places[-1]), width))
            width *= _WIDTH_RATIO
        self.atom_widths = np.concatenate(widths)
        self.atom_values = {peak.centre: np.concatenate(places), **peak.shaped(self.atom_widths)}
        values = {name: column[:, None] for name, column in self.atom_values.items()}
        (atoms,) = Program([derivative(peak.term, peak.height)])({**self.problem.x, **values})
        atoms = self.problem.weigh(np.nan_to_num(atoms))
        self.atoms = atoms / (np.sqrt(np.vecdot(atoms, atoms)) * np.sign(atoms.sum(1)))[:, None]

    def _children(self, parents: Array, count: int, signs: tuple[int, ...]) -> Array:
        """Candidates with one more peak than the `count` that these have."""
        at = self._projector(count, ()).project(parents)
        centres, children = self.atom_values[self.blocks[0][0]], []
        for i, parent in enumerate(parents):
            match = self.atoms @ at.residuals[i]
            overlap = self.atoms @ at.directions[:, i].T
            gains = np.nan_to_num(match**2 / np.maximum(1 - np.vecdot(overlap, overlap), _MIN_NEW))
            gains[match * sum(signs) < 0] *= _WRONG_SIGN
            for _ in range(_ADDITIONS):
                best = int(gains.argmax())
                atom = {name: column[best] for name, column in self.atom_values.items()}
                # The first peak also sets the parameters that all peaks share, such as one width.
                shared = [atom.get(name, parent[j]) for j, name in enumerate(self.common)]
                block = [atom[name] for name in self.blocks[0]]
                children.append(np.append(parent if count else shared, block))
                reach = np.minimum(self.atom_widths, self.atom_widths[best])
                gains[np.abs(centres - centres[best]) <= 2 * reach] = -1
            children.extend(self._split(parent, count, j) for j in range(count))
        return np.array(children).reshape(-1, len(self._names(count + 1)))

    def _split(self, parent: Array, count: int, which: int) -> Array:
        """The candidate with one of its peaks replaced by two narrower ones."""
        peak, block = self.peaks[which], self.blocks[which]
        values = dict(zip(self._names(count), parent, strict=True))
        shift = _SPLIT_SHIFT * peak.width(values)
        for name, power in zip(peak.shape, peak.powers, strict=True):
            values[name] *= _SPLIT_WIDTH ** (power * (name in peak.own))
        twin = [values[peak.centre] + shift, *(values[name] for name in block[1:])]
        values[peak.centre] -= shift
        return np.array([*values.values(), *twin])

    def _move_each(self, pool: Pool, signs: tuple[int, ...]) -> Pool:
        """Take out the peaks that are missed least, and put each back wherever it does most."""
        count, size, first = len(self.peaks), len(self.blocks[0]), len(self.common)
        fewer, whole = self._projector(count - 1, signs), self._projector(count, signs)
        for _ in range(_MAX_MOVES if count > 1 else 0):
            if not len(pool.sums) or self.budget.left < 0:
                break
            best, before = pool.theta[0], pool.sums[0]
            starts = first + size * np.arange(count)
            parents = np.array([np.delete(best, np.arange(size) + start) for start in starts])
            leaders = levenberg_marquardt(fewer, parents, *_WITHOUT_ONE).best(_BEAM + 1, _DISTINCT)
            children = self._children(leaders.theta, count - 1, signs)
            if first:
                redrawn = np.tile(best, (_BASELINE_DRAWS, 1))
                redrawn[:, :first] = self._draw_common()
                children = np.vstack([children, whole.score(redrawn).best(_ADDITIONS).theta])
            pool = pool.join(successive_halving(whole, children)).best(2 * _BEAM, _DISTINCT)
            if pool.sums[0] > before * (1 - _DISTINCT):
                break
        return pool
