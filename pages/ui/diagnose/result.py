"""The fit's numbers: the result for a report, the coefficients and the other statistics."""

import pandas as pd
import streamlit as st

from fitcore import diagnostics, lab
from fitcore.diagnostics import HEADINGS
from pages.ui.components.tables import show_table
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bound
from pages.ui.session import state
from pages.ui.session.subject import Subject


def level() -> float:
    return state.get().views.diagnose.level / 100


def choose_level() -> None:
    st.radio(
        "Confidence level",
        (68, 90, 95, 99),
        format_func="{}%".format,
        horizontal=True,
        **bound("views.diagnose.level", "change the prediction"),
    )


def show_findings(subject: Subject) -> None:
    for finding in subject.fit.findings:
        st.warning(markdown(finding), icon=":material/warning:")


def show_result(subject: Subject) -> None:
    fit, series = subject.fit, subject.series
    st.subheader("Result", anchor=False, help="Each value ± its standard error.")
    st.markdown(f"$\\displaystyle {fit.model.latex}$")
    with st.container(horizontal=True, gap="medium", key="diagnose-results"):
        for result in lab.parameter_results(fit, series.x_label, series.y_label):
            st.markdown(f"**{markdown(result)}**", width="content")
    parameters = diagnostics.readable_parameters(fit, level())
    parameters = parameters.drop(columns=HEADINGS["note"], errors="ignore")
    show_table(parameters, "The coefficients", "fold")
    notes = diagnostics.parameter_table(fit)["note"]
    remarks = [
        f"Dashes for {', '.join(names.index)}: {note}"
        for note, names in notes[notes != ""].groupby(notes, sort=False)
    ]
    remarks.append(diagnostics.error_bar_remark(fit))
    # The reason for the dashes has said that there is no freedom.
    remarks += [str(note) for note in fit.notes if note.kind != "no freedom"]
    if any(remarks):
        st.caption(markdown(" ".join(remarks)))


def show_statistics(subject: Subject) -> None:
    scores = subject.derive(diagnostics.score_table)
    _show_scores(scores[scores["common"]], "The main statistics")
    with st.expander("More statistics"):
        _show_scores(scores[~scores["common"]], "The rarer statistics")
    with st.expander("Analysis of variance (ANOVA)"):
        show_table(subject.derive(diagnostics.readable_anova), "The analysis of variance")
        if reason := scores.loc["f", "note"]:
            st.caption(markdown(f"F is undefined. {reason!s}"))
    with st.expander("Everything as text", key="diagnose.text", on_change="rerun") as text:
        if text.open:
            st.code(subject.derive(diagnostics.summary), language=None)
    choose_level()


def _show_scores(scores: pd.DataFrame, alt: str) -> None:
    shown = {
        "label": scores["label"],
        "value": list(map(diagnostics.format_score, scores.index, scores["value"])),
        "meaning": scores["note"].where(scores["note"] != "", scores["meaning"]),
    }
    show_table(pd.DataFrame(shown).rename(columns=HEADINGS).reset_index(drop=True), alt, "wrap")
