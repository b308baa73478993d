"""What a fit of several predictors adds."""

import pandas as pd
import streamlit as st

from fitcore.diagnostics import predictor_table
from fitcore.figures import INK, Figure, chart_text, colour, new_figure
from fitcore.text import format_number, joined, tr, with_uncertainty
from pages.ui.components import charts
from pages.ui.components.tables import show_table
from pages.ui.components.text import markdown
from pages.ui.diagnose.layout import titled
from pages.ui.diagnose.scatter_plot import add_diagonal, scatter_plot
from pages.ui.session.subject import Subject

HIGH_INFLATION = 10


def observed_figure(subject: Subject, height: int) -> Figure:
    fitted, name = subject.fit.fitted, subject.series.y_label
    labels = tr("Predicted {y}", y=name), tr("Observed {y}", y=name)
    chart = scatter_plot(subject, *labels, fitted, subject.series.y, height=height)
    add_diagonal(chart, fitted)
    return chart


def show_predictors(subject: Subject) -> None:
    table = subject.derive(predictor_table)
    if table.empty:
        st.info(tr("No parameter simply multiplies a predictor, so there are none to rank."))
        return
    left, right = st.columns(2, gap="medium")
    with left:
        st.markdown(titled(tr("Standardised coefficients"), tr("The strongest is at the top.")))
        charts.show(
            _ranking(subject, table), "diagnose.ranking", tr("The standardised coefficients")
        )
    with right:
        _show_terms(table)


def _show_terms(table: pd.DataFrame) -> None:
    shown = {
        tr("Term"): table["term"],
        tr("Standardised coefficient"): list(
            map(with_uncertainty, table["standardised"], table["standardised_stderr"])
        ),
        tr("Variance inflation"): [format_number(vif, 3) for vif in table["vif"]],
    }
    show_table(
        pd.DataFrame(shown).rename_axis(tr("Parameter")), tr("The predictors, ranked"), "wrap"
    )
    st.caption(
        tr(
            "A standardised coefficient is the change in y, in standard deviations, for one "
            "standard deviation of the term. Variance inflation is 1 for a term unrelated to the "
            "others."
        )
    )
    if alike := list(table["term"][table["vif"] > HIGH_INFLATION]):
        text = tr(
            "Variance inflation is above {limit} for {terms}. The other terms carry nearly the "
            "same information, so the separate effects are uncertain.",
            limit=HIGH_INFLATION,
            terms=joined(alike),
        )
        st.warning(markdown(text), icon=":material/warning:")


def _ranking(subject: Subject, table: pd.DataFrame) -> Figure:
    places = list(range(len(table)))
    names = [chart_text(term, 24) for term in table["term"]]
    y = {"tickvals": places, "ticktext": names, "autorange": "reversed", "showgrid": False}
    chart = new_figure(tr("Standardised coefficient"), "", max(300, 80 + 24 * len(table)), y=y)
    chart.add_bar(
        x=table["standardised"].to_numpy(),
        y=places,
        orientation="h",
        error_x={"array": table["standardised_stderr"].to_numpy(), "color": INK},
        marker={"color": colour(subject.spec.slot, 0.75)},
        hovertemplate="%{x:.3~g}<extra></extra>",
    )
    return chart
