"""One model's entry in a comparison, the scores that it gets, and the order that they give."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fitcore.arrays import Array, Index, quiet
from fitcore.diagnostics import labels
from fitcore.diagnostics.residuals import why_no_scatter
from fitcore.diagnostics.scores import score_of, why_undefined
from fitcore.fitting.cross_validation import Validation, cross_validate, weighted
from fitcore.fitting.distributions import SIGNIFICANCE
from fitcore.fitting.result import Fit
from fitcore.text import tr
from fitcore.text.rounding import round_to

SCORES = {
    key: labels.SCORES[key]
    for key in (
        *("sse", "chi2", "r2", "cv_rmse", "weight", "parameters"),
        *("mse", "rmse", "adjusted_r2", "aic", "aicc", "bic", "cv_mae"),
    )
}


@dataclass(frozen=True, eq=False)
class Candidate:
    """A fitted model under its name, with the folds that every model in the comparison shares."""

    name: str
    fit: Fit
    folds: Sequence[Index]

    @cached_property
    def validation(self) -> Validation:
        return cross_validate(self.fit, self.folds)

    def score(self, key: str) -> float:
        """Any of `SCORES` but the weight, which depends on the other models."""
        if key == "parameters":
            return self.fit.k - (not self.fit.known_scale)
        if not key.startswith("cv_"):
            return score_of(self.fit, key)
        value = self.validation.rmse if key == "cv_rmse" else self.validation.mae
        return 0.0 if self.fit.exact and not math.isnan(value) else value

    def training_error(self, key: str = "cv_rmse") -> float:
        """What `cv_rmse` or `cv_mae` would be if no point were left out."""
        fit = self.fit
        if fit.exact:
            return 0.0
        if fit.estimate is None or fit.robust_weights is not None:
            sizes = np.abs(weighted(fit, fit.residuals))
            return float(sizes.mean() if key == "cv_mae" else np.sqrt(np.mean(sizes**2)))
        weights = None if fit.points.sigma_x else fit.points.weights
        return math.sqrt(fit.deviance / (fit.n if weights is None else weights.sum()))

    @property
    def significant(self) -> bool | None:
        """Whether every estimated parameter differs from zero; None where that is undefined."""
        found = [p for name, p in self.fit.pvalues.items() if name not in self.fit.options.fixed]
        if any(p >= SIGNIFICANCE for p in found):
            return False
        return None if not found or any(map(math.isnan, found)) else True

    def why_undefined(self, key: str) -> str:
        """A sentence on why a score is NaN, or `significant` is None."""
        if key.startswith("cv_"):
            return self.validation.reason
        if key == "weight":
            return tr("It needs an AICc for every model.")
        if key == "significant":
            return why_no_scatter(self.fit) or tr("A parameter has no standard error.")
        return why_undefined(self.fit, key)


def validation_score(candidates: Sequence[Candidate]) -> str:
    """The cross-validation error to go by. Squares would judge a robust fit by its outliers."""
    return (
        "cv_mae"
        if any(candidate.fit.options.loss != "squares" for candidate in candidates)
        else "cv_rmse"
    )


def default_score(candidates: Sequence[Candidate]) -> str:
    """AICc where every model has one, else the cross-validation error."""
    return (
        validation_score(candidates) if any(math.isnan(t.fit.aicc) for t in candidates) else "aicc"
    )


def rank(candidates: Sequence[Candidate], key: str) -> list[Candidate]:
    """Best first and undefined last. Ties go to the fewest parameters, then to the first given."""
    key = "aicc" if key == "weight" else key

    def standing(candidate: Candidate) -> tuple[bool, float, int]:
        value = SCORES[key].sign * candidate.score(key)
        return (
            math.isnan(value),
            0 if math.isnan(value) else round_to(value, 12),
            candidate.fit.rank,
        )

    return sorted(candidates, key=standing)


def akaike_weights(candidates: Sequence[Candidate]) -> dict[str, float]:
    """Each model's share of the evidence. Exact fits share all of it."""
    return _shares(candidates, np.array([candidate.fit.aicc for candidate in candidates]))


@quiet
def support(candidates: Sequence[Candidate]) -> dict[str, float]:
    """Each model's share of the evidence, by whichever score ranks them.

    Without AICc it comes from the likelihood of the left-out points, as pseudo-Bayesian model
    averaging has it. A model that cannot be tested gets none, unless no model can be.
    """
    if (key := default_score(candidates)) == "aicc":
        return akaike_weights(candidates)
    deviances = np.array(
        [2 * candidate.fit.n * np.log(candidate.score(key)) for candidate in candidates]
    )
    return _shares(candidates, np.where(np.isnan(deviances), np.inf, deviances))


def _shares(candidates: Sequence[Candidate], deviances: Array) -> dict[str, float]:
    best = deviances.min(initial=math.inf)
    odds = (deviances == best) * 1.0 if math.isinf(best) else np.exp((best - deviances) / 2)
    return {
        candidate.name: float(odd / odds.sum())
        for candidate, odd in zip(candidates, odds, strict=True)
    }
