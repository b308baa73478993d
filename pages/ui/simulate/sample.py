"""One sample: the fit beside the truth."""

import pandas as pd
import streamlit as st

from fitcore.simulation import Sample
from fitcore.text import DASH, format_number, tr, tr_in, with_uncertainty
from pages.ui.components import charts
from pages.ui.components.tables import show_table
from pages.ui.components.text import markdown, shorten
from pages.ui.session import models, sources, state
from pages.ui.simulate.drawing import TruthPlot
from pages.ui.simulate.settings import parameter_labels, sample_of, subtracts
from pages.ui.workspace.record import ModelSpec
from pages.ui.workspace.views.simulate import SimulateView


def show_sample(view: SimulateView) -> None:
    sample = sample_of(view)
    experiment, fit = sample.experiment, sample.fit
    plot = TruthPlot(experiment, subtracts(view))
    plot.add_sample()
    plot.add_curve(fit.predict, tr_in("the fitted curve", "Fit"))
    plot.add_truth()
    alt = tr("The sample, its fit and the true curve")
    charts.show(plot.chart, "simulate.sample", alt, reserve=290)
    equations, estimates = st.columns([2, 3])
    with equations:
        true = tr("True curve: ${equation}$", equation=experiment.truth.latex)
        fitted = tr("Fit: ${equation}$", equation=fit.latex)
        st.markdown(f"{true}  \n{fitted}")
        _offer_as_data(sample)
    with estimates:
        _show_estimates(sample)
    for finding in fit.findings:
        st.warning(markdown(finding))


def _show_estimates(sample: Sample) -> None:
    table = sample.table
    errors = table["stderr"].mask(table["covered"].isna())
    shown = {
        tr("Parameter"): list(parameter_labels(sample.experiment.truth).values()),
        tr("True value"): [format_number(value, 10) for value in table["truth"]],
        tr("Estimate ± standard error"): list(map(with_uncertainty, table["estimate"], errors)),
        tr("95% interval holds it"): [
            DASH if pd.isna(covered) else tr("Yes") if covered else tr("No")
            for covered in table["covered"]
        ],
    }
    show_table(pd.DataFrame(shown), tr("The estimates beside the true values"), "wrap")


def _offer_as_data(sample: Sample) -> None:
    experiment = sample.experiment
    title = tr(
        "Sample of {text}, seed {seed}",
        text=shorten(experiment.truth.text, 40),
        seed=experiment.seed,
    )

    def adopt() -> None:
        with state.step(tr("use the sample as the data")):
            sources.open_frame(sample.frame, title)
            models.pick(ModelSpec(experiment.truth.model.formula))

    if state.get().data.frame.equals(sample.frame):
        st.markdown(":material/check: " + tr("This sample is now the data on every page."))
    else:
        st.button(tr("Use this sample as the data"), on_click=adopt)
