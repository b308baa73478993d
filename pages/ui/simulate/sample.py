"""One sample: the fit beside the truth."""

import pandas as pd
import streamlit as st

from fitcore.simulation import Sample, draw_sample
from fitcore.text.rounding import DASH, format_number, with_uncertainty
from pages.ui.components import charts
from pages.ui.components.tables import show_table
from pages.ui.components.text import markdown, shorten
from pages.ui.session import models, sources, state
from pages.ui.session.cache import memoize
from pages.ui.simulate.controls import experiment_key, experiment_of
from pages.ui.simulate.drawing import Plot, offer_subtract
from pages.ui.steps.paper import maths
from pages.ui.workspace.record import ModelSpec
from pages.ui.workspace.views.simulate import SimulateView


def sample_of(view: SimulateView) -> Sample:
    return memoize(("sample", *experiment_key(view)), lambda: draw_sample(experiment_of(view)))


def show_sample(view: SimulateView) -> None:
    sample = sample_of(view)
    experiment, fit = sample.experiment, sample.fit
    left, right = st.columns([3, 2])
    with left:
        plot = Plot(experiment, bool(view.subtract))
        plot.add_sample()
        plot.add_curve(fit.predict, "Fit")
        plot.add_truth()
        charts.show(plot.chart, "simulate.sample", "The sample, its fit and the true curve")
        offer_subtract()
    with right:
        maths(rf"\text{{Truth: }}{experiment.truth.latex}", rf"\text{{Fit: }}{fit.latex}")
        _show_estimates(sample)
        for finding in fit.findings:
            st.warning(markdown(finding))
        _offer_as_data(sample)


def _show_estimates(sample: Sample) -> None:
    table = sample.table
    shown = pd.DataFrame(
        {
            "Parameter": list(table.index),
            "Truth": [format_number(value, 10) for value in table["truth"]],
            "Estimate": map(
                with_uncertainty, table["estimate"], table["stderr"].mask(table["caught"].isna())
            ),
            "Caught": [DASH if pd.isna(hit) else "Yes" if hit else "No" for hit in table["caught"]],
        }
    )
    show_table(shown, "The estimates beside the truth")
    reason = " A dash means that there is no interval to judge." * table["caught"].hasnans
    st.caption(
        "After ± is the standard error. Caught says whether the 95% interval, about two of those "
        f"each way, holds the truth.{reason}"
    )


def _offer_as_data(sample: Sample) -> None:
    experiment = sample.experiment
    title = f"Sample of {shorten(experiment.truth.text, 40)}, seed {experiment.seed}"

    def adopt() -> None:
        with state.step("use the sample as the data"):
            sources.open_frame(sample.frame, title)
            models.pick(ModelSpec(experiment.truth.model.formula))

    if state.get().data.frame.equals(sample.frame):
        st.success("This sample is now the data on every page.", icon=":material/check:")
    else:
        st.button("Use this sample as the data", on_click=adopt)
