"""How well a curve fits. Each score is a short function, under its textbook name."""

import math
from functools import cached_property

import numpy as np

from fitcore.arrays import EPS, quiet
from fitcore.fitting.curve import FittedCurve
from fitcore.fitting.estimate import inapplicable_scores

# A flat line's two sums of squares can differ by this share, through rounding alone.
_ROUNDING = 1e-14


class ScoredCurve(FittedCurve):
    """The second layer of `Fit`. A score that is undefined, or that does not apply, is NaN."""

    @property
    def not_applicable(self) -> dict[str, str]:
        """The scores that mean nothing for this method, which are NaN, each with the reason."""
        return inapplicable_scores(self.points, self.options, self.joint is not None)

    def _if_applicable(self, score: str, value: float) -> float:
        return value if self.plain or score not in self.not_applicable else math.nan

    @property
    def chi2(self) -> float:
        """The weighted sum of squares, which with no weights is `sse`."""
        return self._if_applicable("chi2", self.solution.cost)

    @property
    def deviance(self) -> float:
        """The sum that was minimised, which for least squares is `chi2`."""
        return float(self.estimate.costs.sum()) if self.estimate else self.solution.cost

    @property
    def reduced_chi2(self) -> float:
        return self.joint.fit.reduced_chi2 if self.joint else ratio(self.chi2, self.dof)

    @cached_property
    @quiet
    def sse(self) -> float:
        if self.plain and self.points.weights is None:
            return self.chi2
        residuals = self.residuals
        return float(residuals @ residuals)

    @cached_property
    @quiet
    def tss(self) -> float:
        """The sum of squares about the mean, weighted if the fit is."""
        y = self.points.y
        if y[0] == y[-1] and not np.ptp(y):
            return 0.0
        weights = self.weights
        if weights is not None and self.problem.stiff:
            y = y - y[weights.argmax()]  # Or the mean's rounding would count at that point.
            return float(weights @ (y - (weights / weights.sum()) @ y) ** 2)
        mean = np.average(y, weights=weights)
        parts = (block.weigh(block.y - mean) for block in self.problem.blocks())
        return float(sum(part @ part for part in parts))

    @property
    def r2(self) -> float:
        share = 1 - ratio(self.chi2, self.tss)
        return self._if_applicable("r2", 0.0 if abs(share) < _ROUNDING else share)

    @property
    def adjusted_r2(self) -> float:
        return self._if_applicable("adjusted_r2", 1 - (1 - self.r2) * ratio(self.n - 1, self.dof))

    @property
    def mse(self) -> float:
        return self.sse / self.n

    @property
    def rmse(self) -> float:
        return math.sqrt(self.mse)

    @property
    def residual_stderr(self) -> float:
        if self.estimate and self.estimate.scale is not None:
            return self.estimate.scale
        return math.sqrt(self.reduced_chi2)

    @property
    def scale(self) -> float:
        """The standard deviation of a point of weight one."""
        return 1.0 if self.known_scale else self.residual_stderr

    @cached_property
    @quiet
    def exact(self) -> bool:
        """Whether the residuals are no more than rounding error."""
        if self.problem.stiff:
            return bool(np.all(np.abs(self.residuals) <= 64 * EPS * self._sizes))
        y = self.problem.weigh(self.points.y)
        last_digit = EPS**2 * float(y @ y)
        # Where y varies in its last few digits alone, a miss as large as that variation is real.
        slack = min(256 * last_digit, 1e-4 * self.tss) if self.tss else 256 * last_digit
        return self.solution.cost <= max(last_digit, slack, 1e-24 * self.tss)

    @cached_property
    @quiet
    def loglik(self) -> float:
        if "loglik" in self.not_applicable:
            return math.nan
        if not self.known_scale and (self.exact or not self.dof):
            return math.inf if self.dof else math.nan
        if self.estimate and self.estimate.loglik is not None:
            return self.estimate.loglik
        weights = self.points.weights
        common = self.n * math.log(2 * math.pi) - (0 if weights is None else np.log(weights).sum())
        if self.points.known_sigma:
            return -float(common + self.chi2) / 2
        return -float(common + self.n * (1 + math.log(self.chi2) - math.log(self.n))) / 2

    @property
    def k(self) -> int:
        """Parameters in the likelihood: those at a bound, and the noise unless sigma gives it."""
        at_bound = len(self.held) - len(self.options.fixed)
        return self.rank + at_bound + (not self.known_scale)

    @property
    def aic(self) -> float:
        return 2 * self.k - 2 * self.loglik

    @property
    def aicc(self) -> float:
        return self.aic + ratio(2 * self.k * (self.k + 1), max(self.n - self.k - 1, 0))

    @property
    def bic(self) -> float:
        return self.k * math.log(self.n) - 2 * self.loglik


def ratio(top: float, bottom: float) -> float:
    """NaN where the bottom is zero."""
    return top / bottom if bottom else math.nan
