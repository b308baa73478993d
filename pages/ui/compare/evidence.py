"""Why the verdict says what it does: its reasons, and every score of every model."""

import math
from html import escape

import pandas as pd
import streamlit as st

from fitcore.comparison import SCORES
from fitcore.diagnostics import format_score
from fitcore.export import explain_dashes
from fitcore.text import DASH, format_number, sentences, tr
from pages.ui.compare import details
from pages.ui.compare.candidates import Candidates
from pages.ui.components.dialogs import dialog, is_open
from pages.ui.components.tables import show_html_table
from pages.ui.components.text import markdown, shorten
from pages.ui.components.widgets import bind
from pages.ui.session import state

DIALOG = "compare.evidence"


def show_dialog(candidates: Candidates) -> None:
    if is_open(DIALOG):
        _ = candidates.comparison.table  # Here, where a click can still stop the work.
        dialog(tr("Why?"), _dialog, candidates, width="large")


def _dialog(candidates: Candidates) -> None:
    verdict = candidates.comparison.verdict
    st.markdown(f"**{markdown(verdict.headline)}** {markdown(sentences(*verdict.reasons))}")
    sections = {
        tr("Scores"): _show_scores,
        tr("Cross-validation"): details.show_errors,
        tr("F tests"): details.show_f_tests,
    }
    tabs = st.tabs(list(sections), key=f"{DIALOG}.tab", on_change="rerun")
    for tab, show in zip(tabs, sections.values(), strict=True):
        if tab.open:
            with tab:
                show(candidates)


def _show_scores(candidates: Candidates) -> None:
    comparison, trials = candidates.comparison, candidates.ranked
    if not trials:
        return
    columns = {
        tr("Model"): [escape(shorten(candidates.titles[trial.name], 60)) for trial in trials]
    }
    for key in comparison.scores:
        values = [comparison.table[key][trial.name] for trial in trials]
        columns[SCORES[key].label] = _cells(key, values)
    words = {True: tr("yes"), False: tr("no"), None: DASH}
    columns[tr("All p < 0.05")] = [words[trial.significant] for trial in trials]
    show_html_table(pd.DataFrame(columns), tr("The models and their scores, best first"), "scores")
    dashes = explain_dashes(comparison, comparison.scores)
    meanings = (
        f"**{SCORES[key].label}**\u2002{markdown(SCORES[key].meaning)}" for key in comparison.scores
    )
    remark = sentences(tr("The best of each score is bold."), *dashes)
    st.caption(markdown(remark), help="\n\n".join(meanings))
    _choose_score(candidates)


def _cells(key: str, values: list[float]) -> list[str]:
    known = [value for value in values if not math.isnan(value)]
    contest = key != "parameters" and len(known) > 1
    best = (min if SCORES[key].sign > 0 else max)(known) if contest else math.nan

    def cell(value: float) -> str:
        # An AIC is written in full, which a hopeless model's is too long for.
        text = escape(format_score(key, value) if abs(value) < 1e9 else format_number(value))
        return f"<b>{text}</b>" if math.isclose(value, best, rel_tol=1e-12) else text

    return list(map(cell, values))


def _choose_score(candidates: Candidates) -> None:
    def keep(key: str) -> None:
        usual = key == candidates.comparison.ranked_by
        state.set_at(
            "views.compare.rank_by",
            "" if usual else key,
            tr("rank by {label}", label=SCORES[key].label),
        )

    st.selectbox(
        tr("Rank the list by"),
        candidates.comparison.scores,
        format_func=lambda key: SCORES[key].label,
        help=tr("The verdict and the support always follow the usual ranking."),
        width=260,
        **bind("compare.rank_by", candidates.rank_by, keep),
    )
