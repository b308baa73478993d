"""Which fit the page is about."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import streamlit as st

from fitcore.diagnostics import linear_formula
from fitcore.fitting.result import Fit
from pages.ui.components.choosers import choose_predictors
from pages.ui.components.picker import model_picker
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.fits import fit_key, fit_of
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


def every_predictor(series: Series) -> ModelSpec | None:
    """The line in all the chosen predictors, where it stands in for the line in x."""
    workspace = state.get()
    wanted = workspace.views.diagnose.together and workspace.model.text == "line"
    if not wanted or len(series.points.x) < 2:
        return None
    return ModelSpec(linear_formula(list(series.points.x)), workspace.model.slot)


def choose_subject(series: Series) -> Subject:
    """Draw the choice of model and predictors, and fit it. Raises `FitError`."""
    workspace, several = state.get(), len(series.points.x) > 1
    together = every_predictor(series)

    def pick(spec: ModelSpec) -> None:
        if several:
            state.set_at("views.diagnose.together", False)
        state.choose_model(spec)

    def fit_together(on: bool) -> None:
        state.set_at("views.diagnose.together", on)
        state.choose_model("line")

    spec = model_picker(series, spec=together, on_pick=pick, typeset=False)
    if len(workspace.numeric_names) > 2 or several:
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.popover("Predictors", icon=":material/add:"):
                choose_predictors("diagnose")
            if several:
                label = f"Fit all {len(series.points.x)} predictors together"
                st.toggle(label, **bind("diagnose.together", together is not None, fit_together))
    subject = Subject(spec, series, fit_of(spec, series))
    if several and not subject.several and subject.fit.model.predictors:
        st.caption(markdown(f"This model uses only {next(iter(subject.columns.values()))}."))
    return subject
