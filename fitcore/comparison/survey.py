"""Trying the whole catalogue: which models are worth a try, and which of them to offer."""

from collections.abc import Sequence

import numpy as np

from fitcore.comparison.scores import Trial, default_score, rank
from fitcore.data.points import Points
from fitcore.fitting.catalogue import CATALOGUE
from fitcore.fitting.model import make_model

OFFERED = 5


def worth_trying(points: Points) -> list[str]:
    """The catalogue, less the models that are too flexible for so few points.

    A model needs more than two points a parameter (three points do for two parameters), and more
    different values of x than it has parameters.
    """
    x = next(iter(points.x.values()))
    distinct = len(np.unique(x[:1000]))
    distinct = distinct if distinct > 30 else len(np.unique(x))
    most = min(max((len(points) - 1) // 2, 2), max(distinct - 1, 1))
    names = [name for name, entry in CATALOGUE.items() if not (entry.family and entry.family.peaks)]
    return [name for name in names if len(make_model(name).params) <= most]


def best_few(trials: Sequence[Trial], count: int = OFFERED) -> list[Trial]:
    """The leaders among the fits that are in no doubt, with at most one high polynomial."""
    ranked = rank([trial for trial in trials if not trial.fit.findings], default_score(trials))
    polynomials = [trial for trial in ranked if trial.name.startswith("polynomial ")]
    return [trial for trial in ranked if trial not in polynomials[1:]][:count]
