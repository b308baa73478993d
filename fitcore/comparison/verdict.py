"""What a comparison comes to, in at most three sentences: the conclusion, then the evidence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fitcore.comparison.doubts import doubt_about
from fitcore.comparison.nesting import f_test
from fitcore.comparison.scores import SIGNIFICANCE, Trial, default_score, rank
from fitcore.comparison.titles import in_sentence, titles
from fitcore.text.notes import listed
from fitcore.text.rounding import format_number, state_p

# AICc scores nearer than this are too close to call (Burnham and Anderson's rule of thumb).
CLOSE = 2.0
FEW_POINTS = 6
# Sums within this factor of the least count as the best fits.
_ABOUT_AS_CLOSE = 1.5
_COUNTS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


@dataclass(frozen=True)
class Verdict:
    """`best` leads the ranking; it is `settled` if no other is `close` and nothing is in doubt."""

    sentences: tuple[str, ...]
    best: str | None = None
    close: tuple[str, ...] = ()
    overfit: tuple[str, ...] = ()
    settled: bool = False

    def __str__(self) -> str:
        return " ".join(self.sentences)


def judge(trials: Sequence[Trial]) -> Verdict:
    if not trials:
        return Verdict(("No model could be fitted to these points.",))
    case = _Case(trials)
    if len(trials) == 1:
        said = [f"{case.called(case.leader)} is the only model fitted", case.doubt]
        return Verdict(_sentences(_but(*said), "Add another to compare it with"), case.leader.name)
    if math.isnan(case.leader.score(case.basis)):
        return Verdict(_sentences(case.too_few, "None of them can be tested on a left-out point"))
    close, overfit = (tuple(t.name for t in group) for group in (case.close, case.overfit))
    first, second = case.evidence()
    subject = f"{case.called(case.leader)} "
    if case.alone and first.startswith(subject):
        first = f"it {first.removeprefix(subject)}"
    sentences = _sentences(case.conclusion(), first, second)
    return Verdict(sentences, case.leader.name, close, overfit, case.settled)


class _Case:
    """The facts about the leader and the others, and the words for them."""

    def __init__(self, trials: Sequence[Trial]) -> None:
        self.basis = default_score(trials)
        self.leader, *others = ranked = rank(trials, self.basis)
        self.others = [trial for trial in others if not _same_curve(trial, self.leader)]
        self.titles = titles(trials)
        self.doubt = doubt_about(self.leader.fit)
        self.n = self.leader.fit.n
        self.few = self.n <= FEW_POINTS or self.leader.fit.dof < 3
        # Two standard errors of the ratio of two root mean squares, and never under a tenth.
        self.margin = 1 + max(2 / math.sqrt(self.n), 0.1)
        first = rank(ranked, "cv_rmse")[0]
        self.predictor = first if _miss(self.leader) > _miss(first) * (1 + 1e-9) else self.leader

    @cached_property
    def challenge(self) -> tuple[Trial, float] | None:
        """The best-ranked larger model that beats the leader in an F test, and its p."""
        for trial in self.others:
            if trial.fit.chi2 < self.leader.fit.chi2:
                test = f_test(self.leader.fit, trial.fit)
                if test and not test.idle and test.p < SIGNIFICANCE:
                    return trial, test.p
        return None

    @cached_property
    def close(self) -> list[Trial]:
        leader = self.leader
        if leader.fit.exact and not leader.fit.points.known_sigma:
            return [trial for trial in self.others if trial.fit.exact and trial.fit.dof]
        if self.basis == "aicc":
            return [trial for trial in self.others if trial.fit.aicc < leader.fit.aicc + CLOSE]
        return [trial for trial in self.others if _miss(trial) <= _miss(leader) * self.margin]

    @cached_property
    def overfit(self) -> list[Trial]:
        """More parameters and a closer fit than the leader, but far worse predictions."""
        fit, spared = self.leader.fit, [*self.close, *(self.challenge or ())[:1]]
        found = [
            trial
            for trial in self.others
            if trial not in spared and trial.fit.rank > fit.rank and trial.fit.chi2 < fit.chi2
            if not trial.fit.dof or _miss(trial) > _miss(self.leader) * self.margin
        ]
        return sorted(found, key=lambda trial: (not trial.fit.dof, -_miss(trial), trial.name))

    @property
    def disagree(self) -> bool:
        # A share of 1/n in the left-out error is worth about as much as 2 in AICc.
        better = _miss(self.leader) > _miss(self.predictor) * (1 + 1 / self.n)
        return (better and self.predictor not in self.close) or self.challenge is not None

    @property
    def near(self) -> bool:
        """Whether some close model is behind on its scores, and not only on simplicity."""
        return bool(self.close) and not self.leader.fit.exact

    @property
    def closest(self) -> list[Trial]:
        """The models that come closest to the points, if well closer than the leader."""
        tested = [trial for trial in self.others if trial.fit.dof]
        least = min((trial.fit.chi2 for trial in tested), default=math.inf)
        limit = min(least * _ABOUT_AS_CLOSE, self.leader.score("chi2") / self.margin)
        return rank([trial for trial in tested if trial.fit.chi2 < limit], "chi2")[:2]

    @property
    def rivals(self) -> list[Trial]:
        """Those too close to call, other than ones that spend more parameters to no gain."""
        return [trial for trial in self.close if trial.fit.rank <= self.leader.fit.rank]

    @property
    def alone(self) -> bool:
        """Whether the conclusion names the leader and no other."""
        undecided = self.disagree or self.rivals or (self.few and (self.n < 3 or self.near))
        return bool(self.others) and not undecided

    @property
    def settled(self) -> bool:
        return not (self.few or self.disagree or self.close or self.doubt)

    @property
    def points(self) -> str:
        count = _COUNTS[self.n] if self.n < len(_COUNTS) else f"{self.n:,}"
        return f"{count} point{'s' * (self.n != 1)}"

    @property
    def too_few(self) -> str:
        return f"{self.points} {'is' if self.n == 1 else 'are'} too few to tell these models apart"

    def called(self, *trials: Trial) -> str:
        named = [in_sentence(trial, self.titles[trial.name]) for trial in trials]
        return listed(named if len(named) <= 3 else [*named[:2], f"{len(named) - 2} others"])

    def conclusion(self) -> str:
        leader = self.called(self.leader)
        if not self.others:
            return _but("These models all draw the same curve", self.doubt)
        if self.few:
            if not self.alone:
                return self.too_few
            return f"{leader} does best, but {self.points} are too few to be sure"
        doubt = self.doubt and f"; {leader} leads, but {self.doubt}"
        if self.disagree:
            return f"The scores disagree, and {self.points} cannot settle it{doubt}"
        if self.rivals:
            return f"{self.called(self.leader, *self.close)} are too close to call{doubt}"
        if self.doubt:
            return f"{leader} is the best of these, but {self.doubt}"
        return f"The data support {leader}" + ", as the simplest of the leaders" * bool(self.close)

    def evidence(self) -> list[str]:
        closest, overfit = self.closest, self.overfit
        fit_best = f"{self.called(*closest)} {_verb(closest, 'fit')} these points best"
        if self.challenge:
            winner, p = self.challenge
            beats = f"beats {self.called(self.leader)} in an F test ({state_p(p)})"
            if closest == [winner]:
                first = f"{fit_best}, and {beats}"
            else:
                first = f"{fit_best}, and " * bool(closest) + f"{self.called(winner)} {beats}"
            rest = f", and {self.called(*overfit)} {self._overfits()}" if overfit else ""
            return [first, f"But {self._leads()}{rest}"]
        if closest and set(closest) == set(overfit):
            return [self._leads(), f"{fit_best} but {self._overfits()}"]
        if overfit:
            return [self._leads(), f"{self.called(*overfit)} {self._overfits()}"]
        return [
            self._leads(),
            fit_best if closest else self._runner_up(),
        ]

    def _leads(self) -> str:
        leader = self.called(self.leader)
        if self.leader.fit.exact:
            tied = " with the fewest parameters" * (bool(self.close) and not self.rivals)
            return f"{leader} passes through every point{tied}"
        if self.basis == "cv_rmse":
            said = f"{leader} predicts left-out points best"
        elif self.predictor is not self.leader:
            predictor = self.called(self.predictor)
            said = f"{leader} leads on AICc, while {predictor} predicts left-out points best"
        elif math.isinf(_miss(self.leader)):
            said = f"{leader} leads on AICc"
        else:
            said = f"{leader} predicts left-out points best and leads on AICc"
        named = self.rivals and not (self.few or self.disagree)
        if self.close and not named:
            said += f", with {self.called(*self.close)} too close to call"
        return said

    def _overfits(self) -> str:
        worst, said = self.overfit[0], _verb(self.overfit, "overfit")
        if not worst.fit.dof:
            return f"{said}, with a parameter for every point"
        if _miss(worst) > 1e4 * _miss(self.leader):
            return f"{said}, and can miss a left-out point wildly"
        theirs, ours = (format_number(_miss(trial), 3) for trial in (worst, self.leader))
        reach = "up to " * (len(self.overfit) > 1)
        return f"{said}, missing left-out points by {reach}{theirs} against {ours}"

    def _runner_up(self) -> str:
        rest = [trial for trial in self.others if trial not in self.close]
        told = self.leader.fit.exact or self.predictor in rest
        if told or not rest or math.isnan(rest[0].score(self.basis)):
            return ""
        if self.basis == "aicc":
            gap = rest[0].fit.aicc - self.leader.fit.aicc
            behind = "far behind" if gap > 100 else f"{gap:.1f} behind, where under 2 is close"
            return f"Next on AICc is {self.called(rest[0])}, {behind}"
        theirs, ours = (format_number(_miss(trial), 3) for trial in (rest[0], self.leader))
        return f"{self.called(rest[0])} misses left-out points by {theirs}, against {ours}"


def _miss(trial: Trial) -> float:
    miss = trial.score("cv_rmse")
    return math.inf if math.isnan(miss) else miss


def _same_curve(one: Trial, other: Trial) -> bool:
    """Two ways to write one model, as `line` and `m*x + c` are."""
    a, b = one.fit, other.fit
    if a.rank != b.rank or a.exact or not math.isclose(a.chi2, b.chi2, rel_tol=1e-9):
        return False
    return bool(np.abs(a.fitted - b.fitted).max() <= 1e-6 * a.rmse)


def _verb(subjects: Sequence[Trial], verb: str) -> str:
    return verb + "s" * (len(subjects) == 1)


def _but(first: str, second: str) -> str:
    return f"{first}, but {second}" if second else first


def _sentences(*parts: str) -> tuple[str, ...]:
    return tuple(f"{part[0].upper()}{part[1:]}." for part in parts if part)
