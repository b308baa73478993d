"""The search for the least sum with no start: draw candidates, take the best downhill, repeat.

It runs on a few hundred points. The winners then climb a ladder of larger samples.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from fitcore.arrays import Array
from fitcore.formula import evaluate
from fitcore.solvers.candidates import Sampler
from fitcore.solvers.levenberg_marquardt import Pool, levenberg_marquardt
from fitcore.solvers.origin import Centring
from fitcore.solvers.periodogram import highest_frequency
from fitcore.solvers.problem import Problem
from fitcore.solvers.roles import read_roles
from fitcore.solvers.sampling import LADDER, SEARCHED_ROWS, averages, sample
from fitcore.solvers.structure import separate
from fitcore.solvers.variable_projection import Effort, Projector

_ROUNDS = 5
_WINNERS = 5


class Search:
    """Rows of `theta` hold the nonlinear parameters in `names`, in the search's coordinates."""

    def __init__(self, problem: Problem, effort: Effort) -> None:
        self.problem, self.effort = problem, effort
        self.middle = sample(problem, LADDER[0])
        self.small = (
            sample(self.middle, SEARCHED_ROWS) if len(problem) > SEARCHED_ROWS else self.middle
        )
        self.names = separate(problem.tree, problem.free, frozenset(problem.bounds)).nonlinear
        self.roles = roles = read_roles(problem.tree, problem.free, self.names)
        self.centring = Centring(self.small, self.names, roles)
        highest = {w.predictor: highest_frequency(problem.x[w.predictor]) for w in roles.waves}
        self.ceilings = {
            wave.frequency: highest[wave.predictor] * (1 + 1e-9)
            for wave in roles.waves
            if wave.param not in problem.bounds
        }
        self.sampler = Sampler(self.small, self.names, roles, highest)
        self.sampler.listen(problem.x, problem.y)

    def projector(self, rows: Problem, aliases: bool = False) -> Projector:
        return Projector(self.centring.applied(rows), self.effort, {} if aliases else self.ceilings)

    def explore(self, seeds: Sequence[Mapping[str, float]] = ()) -> Array | None:
        """The best candidate found anywhere, or None if the formula is never defined."""
        projector = self.projector(self.small)
        pool = Pool(np.empty((0, len(self.names))), np.empty(0))
        if seeds:
            rows = np.array([[seed[name] for name in self.names] for seed in seeds])
            pool = levenberg_marquardt(projector, self.centring.inward(rows), 40, 1e-9)
        for attempt in range(_ROUNDS):
            before = pool.sums.min(initial=np.inf)
            fresh = self._round(projector, {})
            pool = pool.join(fresh).best(2 * _WINNERS)
            if not len(pool.sums):
                continue
            if len(self.roles.groups) > 1:
                pool = self._redraw_terms(projector, pool)
            # Stop once many starts agree on the least sum, or a whole round finds nothing lower.
            agreed = np.mean(fresh.sums <= pool.sums[0] * (1 + 1e-5)) >= 0.3
            stalled = pool.sums[0] > before * (1 - 1e-6)
            plain = len(self.roles.groups) == 1 and not self.roles.waves
            exact = pool.sums[0] <= 1e4 * projector.rounding
            if (agreed and plain) or (stalled and attempt) or exact or self.effort.left < 0:
                break
        if (smoothed := self._explore_averages(pool)) is not None:
            theta = self.centring.inward(smoothed[None])
            pool = pool.best(_WINNERS - 1).join(Pool(theta, projector.project(theta).sums))
        return self._climb(pool, aliases=False)

    def _explore_averages(self, pool: Pool) -> Array | None:
        """Noise can hide a feature from a sample, yet leave it plain in local averages."""
        rows = self.small
        if len(self.problem) <= SEARCHED_ROWS or len(rows.x) > 1 or self.roles.waves:
            return None
        spread = rows.weigh(rows.y - rows.y.mean())
        if pool.sums.min(initial=np.inf) < 0.25 * (spread @ spread):
            return None
        return Search(averages(sample(self.problem, LADDER[1])), self.effort).explore()

    def follow(self, start: Mapping[str, float]) -> Array | None:
        """The solution that a start leads to. Parameters that it leaves out are searched for."""
        pinned = {name: value for name, value in start.items() if name in self.names}
        if len(pinned) < len(self.names):
            pool = self._round(self.projector(self.small, aliases=True), pinned)
        else:
            theta = self.centring.inward(np.array([[pinned[name] for name in self.names]]))
            pool = Pool(theta, np.zeros(1))
        return self._climb(pool, aliases=True)

    def _round(self, projector: Projector, pinned: Mapping[str, float], share: float = 1) -> Pool:
        """Score a fresh draw; take its best, and some others for variety, downhill."""
        drawn = len(self.names) - len(pinned)
        few = min(2.0, max(1.0, 40 / len(self.small)))
        count = int(min(60 + 90 * (drawn - 1) + 150 * len(self.roles.waves), 400) * few)
        theta = self.centring.inward(self.sampler.draw(count, pinned))
        scored = Pool(theta, projector.project(theta).sums).best(count, 1e-12)
        kept = int(min(8 * drawn, 20) * few * share)
        rest = np.arange(kept, len(scored.sums))
        picks = np.append(np.arange(len(scored.sums))[:kept], rest[:: 1 + 2 * len(rest) // kept])
        if not len(picks):
            return scored
        pool = levenberg_marquardt(projector, scored.theta[picks], 12, 1e-7)
        leaders = levenberg_marquardt(projector, pool.best(_WINNERS, 1e-4).theta, 30, 1e-8)
        return pool.join(leaders)

    def _redraw_terms(self, projector: Projector, pool: Pool) -> Pool:
        """Keep the best candidate's other terms, and look afresh for each term in turn."""
        for group in self.roles.groups:
            if self.effort.left < 0:
                break
            best = pool.theta[:1]
            self.sampler.attend(projector.project(best).residuals[0])
            if self.roles.waves:
                self._listen_without(group, best[0])
            values = self.centring.outward(best)[0]
            pinned = {name: values[i] for i, name in enumerate(self.names) if i not in group}
            pool = pool.join(self._round(projector, pinned, 0.5)).best(2 * _WINNERS)
        return pool

    def _listen_without(self, group: tuple[int, ...], theta: Array) -> None:
        """Look for frequencies in what the terms outside the group leave of y."""
        rows = self.problem if len(self.problem) <= LADDER[1] else self.middle
        projector = self.projector(self.small)
        values, split = projector.values(theta), projector.split
        own = {self.names[i] for i in group}
        silent = [
            name for name, c in zip(split.linear, split.columns, strict=True) if c.names & own
        ]
        curve = evaluate(self.centring.tree, {**rows.x, **values, **dict.fromkeys(silent, 0.0)})
        self.sampler.listen(rows.x, np.nan_to_num(rows.y - curve, posinf=0, neginf=0))

    def _climb(self, pool: Pool, aliases: bool) -> Array | None:
        """Settle the contenders on more and more points, and return the last one standing."""
        rows, seen = self.middle, len(self.small)
        for size in LADDER:
            pool = pool.best(_WINNERS, 1e-6)
            if not len(pool.sums):
                return None
            # A sample can misjudge a rival by its sampling error; all the points cannot.
            margin = 1.2 if seen == len(self.problem) else 1 + 30 / seen**0.5
            theta = pool.theta[pool.sums <= pool.sums[0] * margin]
            if size > LADDER[0]:
                if seen == len(self.problem) or len(theta) == 1:
                    break
                rows = sample(self.problem, size)
            steps = 150 if len(rows) <= SEARCHED_ROWS else 100 if size == LADDER[0] else 6
            pool, seen = (
                levenberg_marquardt(self.projector(rows, aliases), theta, steps, 1e-13),
                len(rows),
            )
        best = pool.best(1)
        return np.asarray(self.centring.outward(best.theta)[0]) if len(best.sums) else None
