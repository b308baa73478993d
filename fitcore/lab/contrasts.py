"""A report's table of every group's parameters against those of one group.

`Groups.difference` and `Groups.ratio` find each number. This adds the names, units and words.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from fitcore.diagnostics import Quantity
from fitcore.fitting import Groups
from fitcore.lab.analysis import Analysis, IntervalEstimate
from fitcore.progress import checkpoint
from fitcore.text import FitError, joined, sentences, tr

ContrastKind = Literal["difference", "ratio"]
_SIGNS = {"difference": "−", "ratio": "/"}


@dataclass(frozen=True, eq=False)
class Contrasts:
    """`found` goes by group, and has an estimate for each parameter that is not shared or fixed.

    With `pooled`, the errors come from the scatter of the two groups taken together.
    """

    kind: ContrastKind
    reference: str
    found: Mapping[str, list[IntervalEstimate]]
    pooled: bool

    def __str__(self) -> str:
        return "\n".join(
            f"{self._pair(group)}: {own}" for group in self.found for own in self.found[group]
        )

    @property
    def title(self) -> str:
        if self.kind == "ratio":
            return tr("Ratios to {group}", group=self.reference)
        return tr("Differences from {group}", group=self.reference)

    @property
    def method(self) -> str:
        return sentences(
            tr(
                "Beneath each difference or ratio between groups is its 95% interval, by profile "
                "likelihood. It is not widened for the number of comparisons."
            ),
            tr("The scatter of the two groups is pooled.") * self.pooled,
        )

    def table(self) -> pd.DataFrame:
        """Text: a row for each pair of groups, and a column for each parameter."""
        rows = [{own.label: own.cell for own in estimates} for estimates in self.found.values()]
        return pd.DataFrame(rows, pd.Index(map(self._pair, self.found), name=tr("Groups")))

    def _pair(self, group: str) -> str:
        return f"{group} {_SIGNS[self.kind]} {self.reference}"


def contrast_groups(analysis: Analysis, kind: ContrastKind, reference: str) -> Contrasts:
    """Compare each group's parameters with those of one group.

    Parameters
    ----------
    analysis
        What `analyse` gathered of two or more groups.
    kind
        "difference" or "ratio".
    reference
        The name of the group that the others are compared with.

    Returns
    -------
    Contrasts
        It prints as text, and `fitcore.export` puts it in a report, a script or a table.

    Examples
    --------
    >>> import fitcore as fc
    >>> from fitcore import lab
    >>> x, y = [1, 2, 3] * 2, [1, 2, 4, 3, 5, 6]
    >>> groups = fc.fit_groups("line", x, y, by=list("AAABBB"), shared=["a"])
    >>> print(contrast_groups(lab.analyse(groups), "difference", "A"))
    B − A: intercept = 2.33 ± 0.27 (95% interval: 1.47 to 3.20)
    """
    first = analysis.first
    alike = {*first.options.shared, *first.options.fixed}
    if kind not in _SIGNS:
        raise FitError(tr("kind is {kind!r}. Use 'difference' or 'ratio'.", kind=kind))
    if len(analysis.fits) < 2:
        raise FitError(tr("There is only one group. It takes two to compare curves."))
    if reference not in analysis.fits:
        known = joined(analysis.fits)
        raise FitError(tr("There is no group {name}. Use {known}.", name=reference, known=known))
    if alike >= set(first.params):
        raise FitError(tr("Every parameter is shared or fixed, so the groups do not differ."))
    groups = Groups(analysis.fits, first.options)
    compare = groups.ratio if kind == "ratio" else groups.difference

    def estimate(own: Quantity, group: str) -> IntervalEstimate:
        checkpoint()
        value, error, lower, upper = compare(own.formula, group, reference)
        unit = own.unit if kind == "difference" else ""
        return IntervalEstimate(Quantity(own.name, own.formula, value, error, unit), lower, upper)

    found = {
        group: [estimate(own, group) for own in results if own.formula not in {"", *alike}]
        for group, results in analysis.parameters.items()
        if group != reference
    }
    return Contrasts(kind, reference, found, not (first.joint or first.known_scale))
