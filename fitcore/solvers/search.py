"""The search for the least sum with no start: multistart (Rinnooy Kan and Timmer, 1987).

Candidates are drawn, the best are taken downhill, and that is repeated, on a few hundred points.
The winners then climb a ladder of larger samples.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import evaluate
from fitcore.solvers.breaks import scan_break
from fitcore.solvers.candidates import Sampler
from fitcore.solvers.levenberg_marquardt import Pool, levenberg_marquardt
from fitcore.solvers.matching_pursuit import linear_peaks
from fitcore.solvers.mixed_peaks import search_peaks
from fitcore.solvers.origin import Centring
from fitcore.solvers.peaks import find_peaks
from fitcore.solvers.periodogram import highest_frequency
from fitcore.solvers.problem import Problem
from fitcore.solvers.roles import read_roles
from fitcore.solvers.sampling import (
    LARGE_SAMPLE,
    MEDIUM_SAMPLE,
    SMALL_SAMPLE,
    averages,
    for_peaks,
    sample,
)
from fitcore.solvers.structure import separate
from fitcore.solvers.variable_projection import Budget, PeakRule, Projector
from fitcore.solvers.waves import highest_tone
from fitcore.solvers.whiteness import has_pattern

# Rounds of fresh draws: the most for a fit that looks right, and for one that does not.
_ROUNDS, _MAX_ROUNDS = 5, 12
_WINNERS = 5
_SCANNED = 80
# The turns of a wave by which a place is moved, in search of a better fringe.
_HOPS = (-2, -1, -0.5, -0.25, 0.25, 0.5, 1, 2)
# The steps and tolerance of each descent: for all that a round keeps, its leaders, and seeds.
_ROUGH, _LEADING, _SEEDED = (12, 1e-7), (30, 1e-8), (40, 1e-9)
FINAL_TOLERANCE = 1e-13
# Sums within these shares of each other come from one minimum, or from one valley.
_SAME_MINIMUM, _SAME_VALLEY = 1e-5, 1e-3
_SAME_DRAW = 1e-12
# The search ends early once this share of a round's descents reach the least sum. A rival
# with so many times that sum is then not followed.
_AGREEMENT, _HOPELESS = 0.3, 3
# A fit is poor when it leaves this share of the variation in y; noise may then hide features.
_POOR, _NOISY = 0.1, 0.25
# A sum within this many times the rounding of y is exact.
_EXACT = 1e4
_NYQUIST_SLACK = 1 + 1e-9


def _agrees(pool: Pool, least: float) -> bool:
    return bool(np.mean(pool.sums <= least * (1 + _SAME_MINIMUM)) >= _AGREEMENT)


class Search:
    """Rows of `theta` hold the nonlinear parameters in `names`, in the search's coordinates.

    After `explore`, `sure` says whether there is good reason to think that nothing lower exists,
    and `unique` whether it is known that no other parameters tie.
    """

    def __init__(self, problem: Problem, budget: Budget | None = None) -> None:
        self.problem, self.budget = problem, budget or Budget()
        self.sure, self.unique = True, False
        split = separate(problem.tree, problem.free, frozenset(problem.bounds))
        self.names = split.nonlinear
        self.roles = roles = read_roles(problem.tree, problem.free, self.names)
        peaks = find_peaks(problem.tree, problem.free)
        heights = tuple(peak.height for peak in peaks if peak.height in split.linear)
        signs = (1, -1) if problem.one_sign else ()
        self.rule = PeakRule(heights, signs) if len(heights) > 1 else None
        self.peaks = linear_peaks(problem) if self.rule and not roles.waves else ()

        self.small = self.middle = sample(problem, MEDIUM_SAMPLE)
        if len(self.peaks) > 2:
            self.small = for_peaks(problem)
        elif len(problem) > SMALL_SAMPLE:
            self.small = sample(self.middle, SMALL_SAMPLE)
        self.centring = Centring(self.small, self.names, roles)
        highest = {w.predictor: highest_frequency(problem.x[w.predictor]) for w in roles.waves}
        searched = [w for w in roles.waves if not w.frequency.names & problem.bounds.keys()]
        self.ceilings = {
            self.centring.convert(highest_tone(problem.tree, own)): limit * _NYQUIST_SLACK
            for name, limit in highest.items()
            if (own := [wave for wave in searched if wave.predictor == name])
        }
        self.sampler = Sampler(self.small, self.names, roles, highest)
        self.sampler.listen(problem.x, problem.y)

    def projector(self, rows: Problem, free_rein: bool = False) -> Projector:
        """With `free_rein`, as from a given start, it admits aliases and peaks that cancel."""
        limits = () if free_rein else (self.ceilings, self.rule)
        return Projector(self.centring.applied(rows), self.budget, *limits)

    def explore(self, seeds: Sequence[Mapping[str, float]] = ()) -> Array | None:
        """The best candidate found anywhere, or None if the formula is never defined."""
        projector = self.projector(self.small)
        if not seeds and (only := self._only_minimum(projector)) is not None:
            self.unique = True
            only = levenberg_marquardt(projector, only.theta, *_SEEDED)
            return np.asarray(self.centring.outward(only.theta)[0])
        rows = np.array([[seed[name] for name in self.names] for seed in seeds])
        rows = rows.reshape(-1, len(self.names))
        if self.peaks:
            rows = np.vstack([rows, search_peaks(self.small, self.peaks, self.budget)])
        pool = Pool(rows, np.empty(0))
        if len(rows):
            pool = levenberg_marquardt(projector, self.centring.inward(rows), *_SEEDED)
        if len(self.peaks) > 2 and np.isfinite(pool.sums).any():
            self.sure = self.budget.left > 0
            return self._climb(pool, free_rein=False)
        pool = self._rounds(projector, pool)
        if (smoothed := self._explore_averages(pool)) is not None:
            theta = self.centring.inward(smoothed[None])
            pool = pool.best(_WINNERS - 1).join(Pool(theta, projector.project(theta).sums))
        return self._climb(pool, free_rein=False)

    def follow(self, start: Mapping[str, float]) -> Array | None:
        """The solution that a start leads to. Parameters that it leaves out are searched for."""
        given = {name: value for name, value in start.items() if name in self.names}
        if len(given) < len(self.names):
            pool = self._round(self.projector(self.small, free_rein=True), given)
        else:
            theta = self.centring.inward(np.array([[given[name] for name in self.names]]))
            pool = Pool(theta, np.zeros(1))
        return self._climb(pool, free_rein=True)

    def _only_minimum(self, projector: Projector) -> Pool | None:
        """With one parameter, a scan can show that the sum has a single deep valley."""
        if len(self.names) > 1 or not self.roles.smooth or len(self.small) < len(self.problem):
            return None
        theta = np.sort(self.centring.inward(self.sampler.draw(_SCANNED, {})), axis=0)
        sums = projector.project(theta).sums
        best, variation = int(sums.argmin()), self._variation()
        low = np.flatnonzero(sums < (sums[best] + variation) / 2)
        if not (len(low) > 2 and low[0] < best < low[-1] and sums[best] < _NOISY * variation):
            return None
        steps = np.diff(sums[low[0] : low[-1] + 1])
        if (steps[: best - low[0]] > 0).any() or (steps[best - low[0] :] < 0).any():
            return None
        return Pool(theta[best : best + 1], sums[best : best + 1])

    def _rounds(self, projector: Projector, pool: Pool) -> Pool:
        """Draw afresh until the least sum is beyond doubt, or the budget is spent."""
        roles, stalled, reached = self.roles, 0, []
        for attempt in range(_MAX_ROUNDS):
            before = pool.sums.min(initial=np.inf)
            self.sampler.boldness = 1 + attempt / 2 * (not roles.waves)
            fresh = self._round(projector, {})
            pool = pool.join(fresh).best(2 * _WINNERS)
            if not len(pool.sums):
                continue
            if len(roles.groups) > 1:
                pool = self._redraw_terms(projector, pool)
            if roles.rugged:
                pool = pool.join(self._round(projector, {}, parent=pool.theta[0]))
            pool = self._hop_fringes(projector, pool)
            pool = self._scan_breaks(projector, pool).best(2 * _WINNERS)
            cost = pool.sums[0]
            plain = len(roles.groups) == 1 and not (roles.waves or roles.rugged)
            if (plain and _agrees(fresh, cost)) or cost <= _EXACT * projector.rounding:
                self.sure = True
                break

            reached.append(fresh.sums.min(initial=np.inf))
            repeated = sum(total <= cost * (1 + _SAME_VALLEY) for total in reached) > 1
            stalled = stalled + 1 if cost > before * (1 - _SAME_MINIMUM) else 0
            poor = cost > _POOR * self._variation()
            pattern = len(self.small.x) == 1 and has_pattern(
                projector.project(pool.theta[:1]).residuals[0]
            )
            if roles.rugged and poor and (pattern or not repeated):
                self.sure = done = False
            else:
                self.sure = not pattern or repeated or stalled > 0
                patience = 3 if pattern and len(self.names) > 1 and not repeated else 1
                if pattern and roles.rugged:
                    patience = 4
                done = stalled >= patience or (not pattern and attempt + 1 >= _ROUNDS)
            if done or self.budget.left < 0:
                break
        return pool

    def _variation(self) -> float:
        spread = self.small.weigh(self.small.y - self.small.y.mean())
        return float(spread @ spread)

    def _explore_averages(self, pool: Pool) -> Array | None:
        """Noise can hide a feature from a sample, yet leave it plain in local averages."""
        if len(self.problem) <= len(self.small) or len(self.small.x) > 1 or self.roles.waves:
            return None
        if pool.sums.min(initial=np.inf) < _NOISY * self._variation():
            return None
        rows = averages(sample(self.problem, LARGE_SAMPLE), SMALL_SAMPLE)
        return Search(rows, self.budget).explore()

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
        drawn = len(self.names) - len(given)
        few = min(2.0, max(1.0, 40 / len(self.small)))
        count = int(min(60 + 90 * (drawn - 1) + 150 * len(self.roles.waves), 400) * few)
        theta = self.centring.inward(self.sampler.draw(count, given))
        for phase in (p for p in self.roles.phases if p.pure and not p.rate.names):
            # A huge phase would let descent fit the rounding error of the angle.
            if phase.param not in given and phase.param not in self.problem.bounds:
                theta[:, self.names.index(phase.param)] %= 2 * np.pi / evaluate(phase.rate, {})
        if parent is not None:
            theta = np.where(self.sampler.random.random(theta.shape) < 0.5, parent, theta)
        scored = Pool(theta, projector.project(theta).sums).best(count, _SAME_DRAW)
        kept = int(min(8 * drawn, 20) * few * share)
        rest = np.arange(kept, len(scored.sums))
        picks = np.append(np.arange(len(scored.sums))[:kept], rest[:: 1 + 2 * len(rest) // kept])
        if not len(picks):
            return scored
        pool = levenberg_marquardt(projector, scored.theta[picks], *_ROUGH)
        leaders = pool.best(_WINNERS, _SAME_VALLEY / 10)
        if self.roles.smooth and _agrees(pool, least := pool.sums.min()):
            leaders = leaders.take(np.flatnonzero(leaders.sums <= _HOPELESS * least))
        return pool.join(levenberg_marquardt(projector, leaders.theta, *_LEADING))

    def _redraw_terms(self, projector: Projector, pool: Pool) -> Pool:
        """Keep the best candidate's other terms, and look afresh for each term in turn."""
        for group in self.roles.groups:
            if self.budget.left < 0:
                break
            best = pool.theta[:1]
            self.sampler.attend(projector.project(best).residuals[0])
            if self.roles.waves:
                self._listen_without(group, best[0])
            values = self.centring.outward(best)[0]
            given = {name: values[i] for i, name in enumerate(self.names) if i not in group}
            pool = pool.join(self._round(projector, given, 0.5)).best(2 * _WINNERS)
        return pool

    def _listen_without(self, group: tuple[int, ...], theta: Array) -> None:
        """Look for frequencies in what the terms outside the group leave of y."""
        rows = self.problem if len(self.problem) <= LARGE_SAMPLE else self.middle
        projector = self.projector(self.small)
        values, split = projector.values(theta), projector.split
        own = {self.names[i] for i in group}
        silent = [
            name for name, c in zip(split.linear, split.columns, strict=True) if c.names & own
        ]
        curve = evaluate(self.centring.tree, {**rows.x, **values, **dict.fromkeys(silent, 0.0)})
        self.sampler.listen(rows.x, np.nan_to_num(rows.y - curve, posinf=0, neginf=0))

    def _hop_fringes(self, projector: Projector, pool: Pool) -> Pool:
        """A place that sets both a phase and an envelope has a local minimum at every fringe."""
        for phase in (phase for phase in self.roles.phases if not phase.pure):
            best = self.centring.outward(pool.best(1).theta)
            rate = evaluate(phase.rate, dict(zip(self.names, best[0], strict=True)))
            place = np.array(self.names) == phase.param
            # Half a turn changes the wave's sign, which one other parameter may have to undo.
            signed = best * np.where(place, 1, 1 - 2 * np.eye(len(place)))
            tries = [self.centring.inward(signed + place * 2 * np.pi * hop / rate) for hop in _HOPS]
            starts = np.array([rows[projector.project(rows).sums.argmin()] for rows in tries])
            pool = pool.join(levenberg_marquardt(projector, starts, *_ROUGH))
        return pool

    def _scan_breaks(self, projector: Projector, pool: Pool) -> Pool:
        for part in self.roles.breaks:
            for theta in pool.best(1).theta:
                pool = scan_break(projector, theta, part).join(pool)
        return pool

    def _climb(self, pool: Pool, free_rein: bool) -> Array | None:
        """Settle the contenders on more and more points, and return the last one standing."""
        rows, seen = self.middle, len(self.small)
        for size in (MEDIUM_SAMPLE, LARGE_SAMPLE):
            pool = pool.best(_WINNERS, _SAME_MINIMUM / 10)
            if not len(pool.sums):
                return None
            # A sample can misjudge a rival by its sampling error; all the points cannot.
            margin = 1.2 if seen == len(self.problem) else 1 + 30 / seen**0.5
            theta = pool.theta[pool.sums <= pool.sums[0] * margin]
            if size > MEDIUM_SAMPLE:
                if seen == len(self.problem) or len(theta) == 1:
                    break
                rows = sample(self.problem, size)
            steps = 150 if len(rows) <= SMALL_SAMPLE else 100 if size == MEDIUM_SAMPLE else 6
            projector = self.projector(rows, free_rein)
            pool, seen = levenberg_marquardt(projector, theta, steps, FINAL_TOLERANCE), len(rows)
        best = pool.best(1)
        if self.roles.breaks and len(self.problem) > len(self.small) and not free_rein:
            projector = self.projector(self.problem)
            best = Pool(best.theta, projector.project(best.theta).sums)
            best = self._scan_breaks(projector, best).best(1)
        return np.asarray(self.centring.outward(best.theta)[0]) if len(best.sums) else None
