"""The fit's numbers in full: the coefficients, their profiles and the other statistics."""

import pandas as pd
import streamlit as st

from fitcore import diagnostics
from fitcore.text import joined, sentences, tr
from pages.ui.components.guard import guarded
from pages.ui.components.tables import show_table
from pages.ui.components.text import markdown
from pages.ui.diagnose import exclusion, profile
from pages.ui.diagnose.level import choose_level, level
from pages.ui.session.subject import Subject


def show_statistics(subject: Subject) -> None:
    _show_parameters(subject)
    choose_level()
    scores = subject.derive(diagnostics.score_table)
    profiled = profile.is_informative(subject.fit)
    places = st.columns(1 + profiled, gap="medium")
    with places[-1], st.container(key="diagnose-scores"):
        _show_scores(scores[scores["common"]], tr("The main statistics"))
    if profiled:
        with places[0], guarded():
            profile.show_profile(subject)
    with st.expander(tr("More statistics")):
        _show_scores(scores[~scores["common"]], tr("The rarer statistics"))
    with st.expander(tr("Analysis of variance (ANOVA)")):
        show_table(subject.derive(diagnostics.readable_anova), tr("The analysis of variance"))
        if reason := scores.loc["f", "note"]:
            st.caption(markdown(sentences(tr("F is undefined."), str(reason))))
    if len(subject.series.excluded):
        title = tr("With and without the rows that are left out")
        with st.expander(title, key="diagnose.effect", on_change="rerun") as box, guarded():
            if box.open:
                exclusion.show_effect(subject)
    with st.expander(tr("Everything as text"), key="diagnose.text", on_change="rerun") as text:
        if text.open:
            st.code(subject.derive(diagnostics.summary), language=None)


def _show_parameters(subject: Subject) -> None:
    table = subject.derive(diagnostics.readable_parameters, level())
    column = diagnostics.headings()["note"]
    show_table(table.drop(columns=column, errors="ignore"), tr("The coefficients"), "fold")
    if column in table:
        groups = table[table[column] != ""].groupby(column, sort=False)
        said = (
            tr("Dashes for {names}: {reason}", names=joined(rows.index), reason=note)
            for note, rows in groups
        )
        st.caption(markdown(sentences(*said)))


def _show_scores(scores: pd.DataFrame, alt: str) -> None:
    shown = {
        "label": scores["label"],
        "value": list(map(diagnostics.format_score, scores.index, scores["value"])),
        "meaning": scores["note"].where(scores["note"] != "", scores["meaning"]),
    }
    table = pd.DataFrame(shown).rename(columns=diagnostics.headings())
    show_table(table.reset_index(drop=True), alt, "wrap")
