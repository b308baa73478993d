"""The workspace's models, fitted and compared once."""

from dataclasses import dataclass
from functools import cached_property

from fitcore.comparison import Candidate, Comparison, rank, titles
from pages.ui.session import state
from pages.ui.session.ranking import comparison_of, ranked_by
from pages.ui.session.series import Series, current_series
from pages.ui.workspace.record import ModelSpec


@dataclass(frozen=True, eq=False)
class Ranking:
    """A comparison, with what the page needs to show it. `specs` and `titles` go by name."""

    comparison: Comparison
    series: Series
    specs: dict[str, ModelSpec]

    @cached_property
    def titles(self) -> dict[str, str]:
        described = titles(self.comparison.candidates)
        return {name: described.get(name, spec.title) for name, spec in self.specs.items()}

    @property
    def total(self) -> str:
        """The score that was made least: with weights, the weighted sum."""
        return "sse" if self.series.points.weights is None else "chi2"

    @property
    def rank_by(self) -> str:
        return ranked_by(self.comparison)

    @property
    def ranked(self) -> list[Candidate]:
        return rank(self.comparison.candidates, self.rank_by)

    def slot(self, candidate: Candidate) -> int:
        return self.specs[candidate.name].slot


def current_ranking() -> Ranking:
    specs, series = state.get().models, current_series()
    return Ranking(comparison_of(specs, series), series, {spec.name: spec for spec in specs})
