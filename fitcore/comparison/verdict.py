"""What a comparison comes to: one short sentence, and the reasons behind it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from fitcore.comparison.doubts import DOUBTS, doubt_about
from fitcore.comparison.naming import nouns
from fitcore.comparison.nesting import f_test
from fitcore.comparison.scores import Candidate, default_score, rank, validation_score
from fitcore.fitting.distributions import SIGNIFICANCE
from fitcore.text import sentences, tr, tr_later
from fitcore.text.rounding import format_number, state_p

# AICc scores nearer than this are too close to call (Burnham and Anderson's rule of thumb).
CLOSE = 2.0
# Ranked by cross-validation, a close model also has at least a twentieth of the leader's support.
CLOSE_ODDS = 20
FEW_POINTS = 6
# The most models that get a sentence for any one reason.
MAX_NAMED = 2

_SAYINGS = DOUBTS | {
    "alone": tr_later("The {best} is the only model fitted."),
    "too few": tr_later("There are too few points to tell these models apart."),
    "unsure": tr_later("The {best} does best, but the points are too few to be sure."),
    "same": tr_later("These models all draw the same curve."),
    "disagree": tr_later("The scores disagree between the {best} and the {other}."),
    "tie": tr_later("The {best} and the {other} are too close to call."),
    "noise": tr_later("The {best} predicts best; the {other} follows the noise."),
    "simplest": tr_later("The data support the {best}, the simplest of the leaders."),
    "supported": tr_later("The data support the {best}."),
    "add": tr_later("Add another model to compare it with."),
    "untested": tr_later("None of them can be tested on a point that is left out of the fit."),
    "exact": tr_later("The {best} passes through every point."),
    "also exact": tr_later("The {other} passes through every point too."),
    "aicc": tr_later(
        "The {best} has the lowest AICc, which weighs a close fit against extra parameters."
    ),
    "robust": tr_later(
        "A robust fit has no AICc, so the models are ranked by their mean absolute "
        "miss on left-out points."
    ),
    "predicts": tr_later("The {other} best predicts points that are left out of the fit."),
    "f test": tr_later("The {other} beats the {best} in an F test ({p})."),
    "close": tr_later("The {other} is too close behind to rule out."),
    "saturated": tr_later("The {other} overfits: it has a parameter for every point."),
    "wild": tr_later(
        "The {other} overfits: it comes closer to these points, but can miss a "
        "left-out point wildly."
    ),
    "overfit": tr_later(
        "The {other} overfits: it comes closer to these points, but misses "
        "left-out points by {theirs}, where the {best} misses by {ours}."
    ),
    "next aicc": tr_later("The {other} is {gap} behind on AICc, where under 2 is close."),
    "next miss": tr_later(
        "The {other} misses left-out points by {theirs}, where the {best} misses by {ours}."
    ),
}


@dataclass(frozen=True)
class Verdict:
    """Which model the data support. It prints as the `headline` and then the `reasons`.

    `best` leads the ranking, `close` are too close behind to rule out, and `overfit` follow the
    noise. It is `settled` if no other is close and nothing is in doubt.
    """

    headline: str
    reasons: tuple[str, ...] = ()
    best: str | None = None
    close: tuple[str, ...] = ()
    overfit: tuple[str, ...] = ()
    settled: bool = False

    @property
    def sentences(self) -> tuple[str, ...]:
        return self.headline, *self.reasons

    def __str__(self) -> str:
        return sentences(*self.sentences)


def judge(candidates: Sequence[Candidate]) -> Verdict:
    if not candidates:
        return Verdict(tr("No model could be fitted to these points."))
    case = _Standings(candidates)
    if len(candidates) == 1:
        return Verdict(case.say("alone"), (*case.doubts, case.say("add")), case.best.name)
    if math.isnan(case.best.score(case.basis)):
        return Verdict(case.say("too few"), (case.say("untested"),))
    headline = case.headline()
    return Verdict(
        headline,
        tuple(reason for reason in case.reasons() if reason != headline),
        case.best.name,
        tuple(candidate.name for candidate in case.close),
        tuple(candidate.name for candidate in case.overfit),
        not (case.few or case.doubts or case.close or case.challenge or case.outpredicted),
    )


class _Standings:
    """How the leader stands against the others."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self.basis, self.nouns = default_score(candidates), nouns(candidates)
        self.error = validation_score(candidates)
        self.best, *others = ranked = rank(candidates, self.basis)
        fit, miss = self.best.fit, self.miss(self.best)
        self.others = [candidate for candidate in others if not _same_curve(candidate, self.best)]
        self.doubts = [self.say(doubt)] if (doubt := doubt_about(fit)) else []
        self.few = fit.n <= FEW_POINTS or fit.dof < 3
        first = rank(ranked, self.error)[0]
        self.predictor = first if miss > self.miss(first) * (1 + 1e-9) else self.best
        # Two standard errors of the ratio of two root mean squares, and never under a tenth.
        limit = miss * (1 + max(2 / math.sqrt(fit.n), 0.1))
        if fit.exact and not fit.known_scale:
            self.close = [
                candidate for candidate in self.others if candidate.fit.exact and candidate.fit.dof
            ]
        elif self.basis == "aicc":
            self.close = [
                candidate for candidate in self.others if candidate.fit.aicc < fit.aicc + CLOSE
            ]
        else:
            near = min(limit, miss * CLOSE_ODDS ** (1 / fit.n))
            self.close = [candidate for candidate in self.others if self.miss(candidate) <= near]
        misfit = self.best.training_error(self.error)
        closer = [
            candidate for candidate in self.others if candidate.training_error(self.error) < misfit
        ]
        self.overfit = [
            candidate
            for candidate in closer
            if candidate not in self.close and candidate.fit.rank > fit.rank
            if not candidate.fit.dof or self.miss(candidate) > limit
        ]
        self.overfit.sort(
            key=lambda candidate: (not candidate.fit.dof, -self.miss(candidate), candidate.name)
        )
        tests = ((candidate, f_test(fit, candidate.fit)) for candidate in closer)
        self.challenge = next(
            ((candidate, t.p) for candidate, t in tests if t and not t.idle and t.p < SIGNIFICANCE),
            None,
        )
        # A share of 1/n in the cross-validation error is worth about as much as 2 in AICc.
        self.outpredicted = first not in self.close and miss > self.miss(first) * (1 + 1 / fit.n)

    def miss(self, candidate: Candidate) -> float:
        """The cross-validation error, which is infinite for a model that cannot be tested."""
        miss = candidate.score(self.error)
        return math.inf if math.isnan(miss) else miss

    def say(self, key: str, other: Candidate | None = None, **values: str) -> str:
        if other:
            values |= {
                "other": self.nouns[other.name],
                "theirs": format_number(self.miss(other), 3),
            }
        ours = format_number(self.miss(self.best), 3)
        return tr(_SAYINGS[key], best=self.nouns[self.best.name], ours=ours, **values)

    def headline(self) -> str:
        fit = self.best.fit
        rivals = [candidate for candidate in self.close if candidate.fit.rank <= fit.rank]
        dissent = [self.predictor] * self.outpredicted
        if self.challenge and self.challenge[0] not in self.overfit:
            dissent.append(self.challenge[0])
        if not self.others:
            return self.say("same")
        if self.few:
            undecided = dissent or rivals or fit.n < 3 or (self.close and not fit.exact)
            return self.say("too few" if undecided else "unsure")
        if self.doubts:
            return self.doubts[0]
        if dissent or rivals:
            return self.say("disagree", dissent[0]) if dissent else self.say("tie", rivals[0])
        if self.overfit and self.predictor is self.best:
            return self.say("noise", self.overfit[0])
        return self.say("simplest" if self.close else "supported")

    def reasons(self) -> Iterator[str]:
        fit = self.best.fit
        yield from self.doubts
        yield from map(str, fit.findings)
        if fit.exact:
            yield self.say("exact")
        elif self.basis == "aicc":
            yield self.say("aicc")
        elif self.basis == "cv_mae":
            yield self.say("robust")
        if not fit.exact and math.isfinite(self.miss(self.predictor)):
            yield self.say("predicts", self.predictor)
        for candidate in self.close[:MAX_NAMED]:
            yield self.say("also exact" if candidate.fit.exact else "close", candidate)
        if self.challenge:
            yield self.say("f test", self.challenge[0], p=state_p(self.challenge[1]))
        for candidate in self.overfit[:MAX_NAMED]:
            kind = "wild" if self.miss(candidate) > 1e4 * self.miss(self.best) else "overfit"
            yield self.say(kind if candidate.fit.dof else "saturated", candidate)
        behind = [
            candidate for candidate in self.others if candidate not in (*self.close, *self.overfit)
        ]
        if behind and not fit.exact and not math.isnan(behind[0].score(self.basis)):
            gap = format_number(behind[0].fit.aicc - fit.aicc, 2)
            yield self.say("next aicc" if self.basis == "aicc" else "next miss", behind[0], gap=gap)


def _same_curve(one: Candidate, other: Candidate) -> bool:
    """Two ways to write one model, as `line` and `m*x + c` are."""
    a, b = one.fit, other.fit
    if a.rank != b.rank or a.exact or not math.isclose(a.sse, b.sse, rel_tol=1e-9):
        return False
    return bool(np.abs(a.fitted - b.fitted).max() <= 1e-6 * a.rmse)
