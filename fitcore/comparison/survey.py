"""Trying the whole catalogue: which models are worth a try, and which of them to offer."""

from collections.abc import Sequence

import numpy as np

from fitcore.arrays import quiet
from fitcore.comparison.scores import Candidate, default_score, rank
from fitcore.data.points import Points
from fitcore.fitting.catalogue import CATALOGUE, FAMILIES, MAX_PEAKS
from fitcore.fitting.least_squares import build_problem
from fitcore.fitting.model import make_model
from fitcore.solvers.matching_pursuit import count_peaks
from fitcore.text import round_to, tr
from fitcore.text.errors import FitError

OFFERED = 5
_PEAK_FAMILIES = [name for name, family in FAMILIES.items() if family.peaks]


def worth_trying(points: Points) -> list[str]:
    """The catalogue, less the models that are too flexible for so few points.

    A model needs more than two points a parameter (three points do for two parameters), and more
    different values of x than it has parameters. Peaks on a baseline are tried only if the points
    show some, and only in that number.
    """
    names = [name for name, entry in CATALOGUE.items() if not (entry.family and entry.family.peaks)]
    # The pseudo-Voigt shape needs no extra peaks to make up for tails of the wrong kind.
    if count := _count_peaks(points, "voigts"):
        names += [FAMILIES[family].entry(count).name for family in _PEAK_FAMILIES]
    most = _most_parameters(points)
    return [name for name in names if len(make_model(name).params) <= most]


def suggest_peak_count(points: Points, family: str = "gaussians") -> int:
    """How many peaks, or dips, the points hold.

    Parameters
    ----------
    points
        Points with one predictor, such as a fit's `points`.
    family
        The shape of the peaks: "gaussians", "lorentzians" or "voigts".

    Returns
    -------
    int
        From 1 to 8. A peak counts if noise could not explain it.

    Examples
    --------
    >>> x = np.arange(100)
    >>> y = np.exp(-((x - 30) ** 2) / 50) + np.exp(-((x - 60) ** 2) / 50) + np.sin(x * x) / 50
    >>> suggest_peak_count(fc.fit("line", x, y).points)
    2
    """
    if family not in _PEAK_FAMILIES:
        raise FitError(
            tr(
                "{family!r} is no family of peaks. Use one of {families}.",
                family=family,
                families=", ".join(_PEAK_FAMILIES),
            )
        )
    counts = (_count_peaks(points, shape) for shape in dict.fromkeys([family, "voigts"]))
    return min(filter(None, counts), default=1)


def best_few(candidates: Sequence[Candidate], count: int = OFFERED) -> list[Candidate]:
    """The leaders among the fits that are in no doubt, with at most one from each family.

    Among dozens of models, one with many parameters often leads on AICc by luck. So each is judged
    by the stricter of its AICc and its BIC.
    """
    score = default_score(candidates)
    ranked = rank([candidate for candidate in candidates if not candidate.fit.findings], score)
    if score == "aicc":
        ranked.sort(key=lambda candidate: round_to(max(candidate.fit.aicc, candidate.fit.bic), 12))
    leaders: dict[str, Candidate] = {}
    for candidate in ranked:
        entry = candidate.fit.model.entry
        leaders.setdefault(
            entry.family.name if entry and entry.family else candidate.name, candidate
        )
    return list(leaders.values())[:count]


def _most_parameters(points: Points) -> int:
    x = next(iter(points.x.values()))
    distinct = len(np.unique(x[:1000]))
    distinct = distinct if distinct > 30 else len(np.unique(x))
    return min(max((len(points) - 1) // 2, 2), max(distinct - 1, 1))


@quiet
def _count_peaks(points: Points, family: str) -> int:
    # Each peak has three parameters; the baseline and the shape have up to three more.
    most = min((_most_parameters(points) - 3) // 3, MAX_PEAKS)
    if most < 1 or len(points.x) != 1:
        return 0
    model = make_model(FAMILIES[family].entry(most).name, list(points.x))
    return count_peaks(build_problem(model, points))
