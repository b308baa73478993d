"""A model, its points and their fit, with whatever is worked out from that fit."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from fitcore.fitting import Fit
from pages.ui.session.cache import memoize
from pages.ui.session.fits import fit_key
from pages.ui.session.series import Series
from pages.ui.workspace.record import ModelSpec

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Subject:
    """A model, its points and their fit."""

    spec: ModelSpec
    series: Series
    fit: Fit

    @property
    def several(self) -> bool:
        return len(self.fit.model.predictors) > 1

    @property
    def columns(self) -> dict[str, str]:
        """The table's name for each column that the fit uses, by the fit's name for it."""
        labels = {name: name for name in self.fit.model.predictors.values()}
        renamed = {name: self.series.x_label for name in labels if name not in self.series.points.x}
        return labels | renamed or {self.series.x_label: self.series.x_label}

    @property
    def on_x(self) -> bool:
        """Whether the fit is a curve over the x column."""
        return list(self.columns.values()) == [self.series.x_label]

    @property
    def as_fitted(self) -> "Subject":
        """The fit whose residuals were made small: for one on log y, the line through ln y."""
        return replace(self, fit=self.fit.as_fitted)

    def derive(self, compute: Callable[..., T], *args: Any) -> T:
        """`compute(fit, *args)`, once for this fit."""
        key = (
            compute.__qualname__,
            self.fit.options.log_y,
            *fit_key(self.spec, self.series),
            *args,
        )
        return memoize(key, lambda: compute(self.fit, *args))
