"""The search for the least sum with no start: multistart (Rinnooy Kan and Timmer, 1987).

Candidates are drawn, the best are taken downhill, and that is repeated, on a few hundred points.
The winners are then compared on larger samples.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import evaluate
from fitcore.solvers.breaks import scan_breaks
from fitcore.solvers.levenberg_marquardt import levenberg_marquardt
from fitcore.solvers.matching_pursuit import linear_peaks
from fitcore.solvers.mixed_peaks import search_peaks
from fitcore.solvers.peaks import find_peaks
from fitcore.solvers.periodogram import highest_frequency
from fitcore.solvers.problem import Problem
from fitcore.solvers.reparametrisation import Reparametrisation
from fitcore.solvers.sampling import (
    LARGE_SAMPLE,
    MEDIUM_SAMPLE,
    SMALL_SAMPLE,
    averages,
    for_peaks,
    sample,
)
from fitcore.solvers.starts import StartGenerator
from fitcore.solvers.variable_projection import Budget, PeakRule, Pool, Projector
from fitcore.solvers.waves import fastest_frequency
from fitcore.solvers.whiteness import has_pattern

# Rounds of fresh draws: the most for a fit that looks right, and for one that does not.
_ROUNDS, _MAX_ROUNDS = 5, 12
# The candidates that take further steps, and those that are kept from round to round.
_WINNERS, _KEPT = 5, 10
# The values at which a lone nonlinear parameter is tried.
_SCANNED = 80
# Breaks among many points are first placed among this many local averages.
_AVERAGED = 1000
# The turns of a wave by which a place is moved, in search of a better fringe.
_HOPS = (-2, -1, -0.5, -0.25, 0.25, 0.5, 1, 2)
# The steps and tolerance of each descent: for all that a round keeps, its leaders, and seeds.
_ROUGH, _LEADING, _SEEDED = (12, 1e-7), (30, 1e-8), (40, 1e-9)
# The winners' last descent has these steps on the small, the medium and the large sample.
_FINAL_STEPS, FINAL_TOLERANCE = (150, 100, 6), 1e-13
# Sums within these shares of each other come from one draw, one minimum, or one valley.
_SAME_DRAW, _SAME_MINIMUM, _SAME_VALLEY = 1e-12, 1e-5, 1e-3
# The search ends early once this share of a round's descents reach the least sum. A rival
# with so many times that sum is then not followed.
_AGREEMENT, _HOPELESS = 0.3, 3
# A rival stays in if its sum is within this share of the least. On a sample of n rows, the share
# is the second number over the root of n, to allow for sampling error.
_MARGIN, _SAMPLING_MARGIN = 0.2, 30
# A fit is poor when it leaves this share of the variation in y; noise may then hide features.
_POOR, _NOISY = 0.1, 0.25
# A sum within this many times the rounding of y is exact.
_EXACT = 1e4
_NYQUIST_SLACK = 1 + 1e-9


class Search:
    """Rows of `theta` hold the nonlinear parameters in `names`, in the search's `coordinates`.

    The search runs on the rows of `small`, and its winners are first checked on those of `medium`.
    After `explore`, `sure` says whether there is good reason to think that nothing lower exists,
    and `unique` whether it is known that no other parameters tie.
    """

    def __init__(self, problem: Problem, budget: Budget | None = None) -> None:
        self.problem, self.budget = problem, budget or Budget()
        self.sure, self.unique = True, False
        self.names, self.roles = problem.split.nonlinear, problem.roles
        waves, peaks = self.roles.waves, find_peaks(problem.tree, problem.free)
        heights = tuple(peak.height for peak in peaks if peak.height in problem.split.linear)
        signs = (1, -1) if problem.one_sign else ()
        self.rule = PeakRule(heights, signs) if len(heights) > 1 else None
        self.peaks = linear_peaks(problem) if self.rule and not waves else ()

        self.small = self.medium = sample(problem, MEDIUM_SAMPLE)
        if len(self.peaks) > 2:
            self.small = for_peaks(problem)
        elif len(problem) > SMALL_SAMPLE:
            self.small = sample(self.medium, SMALL_SAMPLE)
        self.coordinates = Reparametrisation(self.small)
        nyquist = {wave.predictor: highest_frequency(problem.x[wave.predictor]) for wave in waves}
        searched = [wave for wave in waves if not wave.frequency.names & problem.bounds.keys()]
        self.ceilings = {
            self.coordinates.convert(fastest_frequency(problem.tree, own)): limit * _NYQUIST_SLACK
            for name, limit in nyquist.items()
            if (own := [wave for wave in searched if wave.predictor == name])
        }
        self.generator = StartGenerator(self.small, nyquist)
        self.generator.read_frequencies(problem.x, problem.y)

    def projector(self, rows: Problem, unrestricted: bool = False) -> Projector:
        """If `unrestricted`, as from a given start, it admits aliases and peaks that cancel."""
        limits = () if unrestricted else (self.ceilings, self.rule)
        return Projector(self.coordinates.applied(rows), self.budget, *limits)

    def draw(self, count: int, given: Mapping[str, float]) -> Array:
        return self.coordinates.to_search(self.generator.draw(count, given))

    def explore(self, seeds: Sequence[Mapping[str, float]] = ()) -> Array | None:
        """The best candidate found anywhere, or None if the formula is never defined."""
        projector = self.projector(self.small)
        if not seeds and (only := self._only_minimum(projector)) is not None:
            self.unique = True
            pool = levenberg_marquardt(projector, only, *_SEEDED)
            return np.asarray(self.coordinates.from_search(pool.theta)[0])
        pool = Pool.empty(len(self.names))
        rows = [[seed[name] for name in self.names] for seed in seeds]
        if self.peaks:
            rows += search_peaks(self.small, self.peaks, self.budget).tolist()
        if rows:
            start = self.coordinates.to_search(np.array(rows))
            pool = levenberg_marquardt(projector, start, *_SEEDED)
        if len(self.peaks) > 2 and np.isfinite(pool.least):
            self.sure = self.budget.left > 0
            return self._winner(pool)
        pool = self._rounds(projector, pool)
        if (smoothed := self._explore_averages(pool)) is not None:
            theta = self.coordinates.to_search(smoothed[None])
            pool = pool.best(_WINNERS - 1).join(projector.score(theta))
        return self._winner(pool)

    def follow(self, start: Mapping[str, float]) -> Array | None:
        """The solution that a start leads to. Parameters that it leaves out are searched for."""
        given = {name: value for name, value in start.items() if name in self.names}
        if len(given) < len(self.names):
            pool = self._round(self.projector(self.small, unrestricted=True), given)
        else:
            theta = self.coordinates.to_search(np.array([[given[name] for name in self.names]]))
            pool = Pool(theta, np.zeros(1))
        return self._winner(pool, unrestricted=True)

    @property
    def _variation(self) -> float:
        spread = self.small.weigh(self.small.y - self.small.y.mean())
        return float(spread @ spread)

    def _only_minimum(self, projector: Projector) -> Array | None:
        """With one parameter, a scan can show that the sum has a single deep valley."""
        if len(self.names) > 1 or not self.roles.smooth or len(self.small) < len(self.problem):
            return None
        theta, sums = projector.score(np.sort(self.draw(_SCANNED, {}), axis=0))
        best, variation = int(sums.argmin()), self._variation
        low = np.flatnonzero(sums < (sums[best] + variation) / 2)
        if not (len(low) > 2 and low[0] < best < low[-1] and sums[best] < _NOISY * variation):
            return None
        steps = np.diff(sums[low[0] : low[-1] + 1])
        if (steps[: best - low[0]] > 0).any() or (steps[best - low[0] :] < 0).any():
            return None
        return theta[best : best + 1]

    def _rounds(self, projector: Projector, pool: Pool) -> Pool:
        """Draw afresh until the least sum is beyond doubt, or the budget is spent."""
        roles, stalled, reached = self.roles, 0, []
        plain = len(roles.groups) == 1 and not (roles.waves or roles.multimodal)
        for attempt in range(_MAX_ROUNDS):
            before = pool.least
            self.generator.dispersion = 1 if roles.waves else 1 + attempt / 2
            fresh = self._round(projector, {})
            pool = pool.join(fresh).best(_KEPT)
            if not len(pool.sums):
                continue
            pool = self._vary_the_best(projector, pool)
            if (plain and _agrees(fresh, pool.least)) or pool.least <= _EXACT * projector.rounding:
                self.sure = True
                break

            reached.append(fresh.least)
            repeated = sum(total <= pool.least * (1 + _SAME_VALLEY) for total in reached) > 1
            stalled = stalled + 1 if pool.least > before * (1 - _SAME_MINIMUM) else 0
            poor = pool.least > _POOR * self._variation
            pattern = len(self.small.x) == 1 and has_pattern(projector.residuals(pool.theta[0]))
            if roles.multimodal and poor and (pattern or not repeated):
                self.sure = done = False
            elif pattern:
                # The residuals say that a better fit may exist, so allow more fruitless rounds.
                patience = 4 if roles.multimodal else 1 if repeated or len(self.names) == 1 else 3
                self.sure, done = repeated or stalled > 0, stalled >= patience
            else:
                self.sure, done = True, stalled > 0 or attempt + 1 >= _ROUNDS
            if done or self.budget.left < 0:
                break
        return pool

    def _round(
        self,
        projector: Projector,
        given: Mapping[str, float],
        share: float = 1,
        parent: Array | None = None,
    ) -> Pool:
        """Score a fresh draw; take its best, and some others for variety, downhill.

        With a `parent`, each candidate takes a random part of its parameters from that one.
        """
        # More parameters and waves need more draws. So do few points, which are also cheap.
        drawn, few = len(self.names) - len(given), min(2.0, max(1.0, 40 / len(self.small)))
        count = int(min(60 + 90 * (drawn - 1) + 150 * len(self.roles.waves), 400) * few)
        kept = int(min(8 * drawn, 20) * few * share)
        theta = self.draw(count, given)
        for phase in (p for p in self.roles.phases if p.pure and not p.rate.names):
            # A huge phase would let descent fit the rounding error of the angle.
            if phase.param not in given and phase.param not in self.problem.bounds:
                theta[:, self.names.index(phase.param)] %= 2 * np.pi / evaluate(phase.rate, {})
        if parent is not None:
            theta = np.where(self.generator.random.random(theta.shape) < 0.5, parent, theta)
        scored = projector.score(theta).best(count, _SAME_DRAW)
        if not len(scored.sums):
            return scored
        best, rest = scored.theta[:kept], scored.theta[kept:]
        starts = np.vstack([best, rest[:: 1 + 2 * len(rest) // kept]])
        pool = levenberg_marquardt(projector, starts, *_ROUGH)
        leaders = pool.best(_WINNERS, _SAME_VALLEY / 10)
        if self.roles.smooth and _agrees(pool, pool.least):
            leaders = leaders.within(_HOPELESS)
            if len(leaders.sums) == 1:
                return pool  # It has no rival, and `_winner` finishes its descent.
        return pool.join(levenberg_marquardt(projector, leaders.theta, *_LEADING))

    def _vary_the_best(self, projector: Projector, pool: Pool) -> Pool:
        """Try the changes to the best candidate that descent cannot make."""
        if len(self.roles.groups) > 1:
            pool = self._redraw_terms(projector, pool)
        if self.roles.multimodal:
            pool = pool.join(self._round(projector, {}, parent=pool.theta[0]))
        return scan_breaks(projector, self._hop_fringes(projector, pool), self.roles.breaks).best(
            _KEPT
        )

    def _redraw_terms(self, projector: Projector, pool: Pool) -> Pool:
        """Keep the best candidate's other terms, and look afresh for each term in turn."""
        for group in self.roles.groups:
            if self.budget.left < 0:
                break
            self.generator.focus_on(projector.residuals(pool.theta[0]))
            if self.roles.waves:
                self._read_frequencies_without(group, pool.theta[0])
            values = self.coordinates.from_search(pool.theta[:1])[0]
            given = {name: values[i] for i, name in enumerate(self.names) if i not in group}
            pool = pool.join(self._round(projector, given, share=0.5)).best(_KEPT)
        return pool

    def _read_frequencies_without(self, group: tuple[int, ...], theta: Array) -> None:
        """Look for frequencies in what the terms outside the group leave of y."""
        rows = self.problem if len(self.problem) <= LARGE_SAMPLE else self.medium
        projector, own = self.projector(self.small), {self.names[i] for i in group}
        columns = zip(projector.split.linear, projector.split.columns, strict=True)
        values = projector.values(theta) | {name: 0.0 for name, c in columns if c.names & own}
        left = rows.y - evaluate(self.coordinates.tree, {**rows.x, **values})
        self.generator.read_frequencies(rows.x, np.nan_to_num(left, posinf=0, neginf=0))

    def _hop_fringes(self, projector: Projector, pool: Pool) -> Pool:
        """A place that sets both a phase and an envelope has a local minimum at every fringe."""
        for phase in (phase for phase in self.roles.phases if not phase.pure):
            best = self.coordinates.from_search(pool.best(1).theta)
            rate = evaluate(phase.rate, dict(zip(self.names, best[0], strict=True)))
            place = np.array(self.names) == phase.param
            # Half a turn changes the wave's sign, which one other parameter may have to undo.
            signed = best * np.where(place, 1, 1 - 2 * np.eye(len(place)))
            hops = (signed + place * 2 * np.pi * hop / rate for hop in _HOPS)
            tries = (projector.score(self.coordinates.to_search(rows)) for rows in hops)
            starts = np.array([theta[sums.argmin()] for theta, sums in tries])
            pool = pool.join(levenberg_marquardt(projector, starts, *_ROUGH))
        return pool

    def _explore_averages(self, pool: Pool) -> Array | None:
        """Noise can hide a feature from a sample, yet leave it plain in local averages."""
        if len(self.problem) <= len(self.small) or len(self.small.x) > 1 or self.roles.waves:
            return None
        if pool.least < _NOISY * self._variation:
            return None
        rows = averages(sample(self.problem, LARGE_SAMPLE), SMALL_SAMPLE)
        return Search(rows, self.budget).explore()

    def _winner(self, pool: Pool, unrestricted: bool = False) -> Array | None:
        """Settle the contenders on more and more points, and return the last one standing."""
        rows, seen = self.medium, len(self.small)
        for large in (False, True):
            # A sample can misjudge a rival by its sampling error; all the points cannot.
            margin = _MARGIN if seen == len(self.problem) else _SAMPLING_MARGIN / seen**0.5
            pool = pool.best(_WINNERS, _SAME_MINIMUM / 10).within(1 + margin)
            if not len(pool.sums):
                return None
            if large:
                if seen == len(self.problem) or len(pool.sums) == 1:
                    break
                rows = sample(self.problem, LARGE_SAMPLE)
            steps, seen = _FINAL_STEPS[(len(rows) > SMALL_SAMPLE) + large], len(rows)
            projector = self.projector(rows, unrestricted)
            pool = levenberg_marquardt(projector, pool.theta, steps, FINAL_TOLERANCE)
        best = pool.best(1)
        sampled = len(self.problem) > len(self.small)
        if self.roles.breaks and sampled and len(best.sums) and not unrestricted:
            best = self._place_breaks(best.theta).best(1)
        return np.asarray(self.coordinates.from_search(best.theta)[0]) if len(best.sums) else None

    def _place_breaks(self, theta: Array) -> Pool:
        """The best gaps for the breaks, of which a sample shows only a few.

        Away from its breaks the curve is smooth, so local averages can stand in for many rows.
        Only the rows about each break then have to be taken one by one.
        """
        breaks, whole = self.roles.breaks, self.projector(self.problem)
        if len(self.problem) <= LARGE_SAMPLE or len(self.problem.x) > 1 or self.roles.waves:
            return scan_breaks(whole, whole.score(theta), breaks)
        (x,) = self.problem.x.values()
        rows, found = self.problem.take(np.argsort(x)), theta
        near: list[int] = []
        for _ in range(2):
            projector = self.projector(averages(rows, _AVERAGED, keep_near=near))
            found = scan_breaks(projector, projector.score(found), breaks).best(1).theta
            places = found[:, [self.names.index(part.param) for part in breaks]].ravel()
            near = np.searchsorted(rows.x[breaks[0].predictor], places).tolist()
        return whole.score(found).join(whole.score(theta))


def _agrees(pool: Pool, least: float) -> bool:
    """Whether enough of the pool's descents ended at the least sum."""
    return bool(np.mean(pool.sums <= least * (1 + _SAME_MINIMUM)) >= _AGREEMENT)
