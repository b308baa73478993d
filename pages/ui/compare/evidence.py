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
from pages.ui.compare.ranking import Ranking
from pages.ui.components.dialogs import dialog, is_open
from pages.ui.components.tables import show_html_table
from pages.ui.components.text import markdown, shorten
from pages.ui.components.widgets import bind
from pages.ui.session import state

DIALOG = "compare.evidence"


def show_dialog(ranking: Ranking) -> None:
    if is_open(DIALOG):
        _ = ranking.comparison.table  # Here, where a click can still stop the work.
        dialog(tr("Why?"), _dialog, ranking, width="large")


def _dialog(ranking: Ranking) -> None:
    verdict = ranking.comparison.verdict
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
                show(ranking)


def _show_scores(ranking: Ranking) -> None:
    comparison, candidates = ranking.comparison, ranking.ranked
    if not candidates:
        return
    columns = {
        tr("Model"): [
            escape(shorten(ranking.titles[candidate.name], 60)) for candidate in candidates
        ]
    }
    for key in comparison.scores:
        values = [comparison.table[key][candidate.name] for candidate in candidates]
        columns[SCORES[key].label] = _cells(key, values)
    words = {True: tr("yes"), False: tr("no"), None: DASH}
    columns[tr("All p < 0.05")] = [words[candidate.significant] for candidate in candidates]
    show_html_table(pd.DataFrame(columns), tr("The models and their scores, best first"), "scores")
    dashes = explain_dashes(comparison, comparison.scores)
    meanings = (
        f"**{SCORES[key].label}**\u2002{markdown(SCORES[key].meaning)}" for key in comparison.scores
    )
    remark = sentences(tr("The best of each score is bold."), *dashes)
    st.caption(markdown(remark), help="\n\n".join(meanings))
    _choose_score(ranking)


def _cells(key: str, values: list[float]) -> list[str]:
    known = [value for value in values if not math.isnan(value)]
    contest = key != "parameters" and len(known) > 1
    best = (min if SCORES[key].sign > 0 else max)(known) if contest else math.nan

    def cell(value: float) -> str:
        # An AIC is written in full, which a hopeless model's is too long for.
        text = escape(format_score(key, value) if abs(value) < 1e9 else format_number(value))
        return f"<b>{text}</b>" if math.isclose(value, best, rel_tol=1e-12) else text

    return list(map(cell, values))


def _choose_score(ranking: Ranking) -> None:
    def keep(key: str) -> None:
        usual = key == ranking.comparison.ranked_by
        state.set_at(
            "views.compare.rank_by",
            "" if usual else key,
            tr("rank by {label}", label=SCORES[key].label),
        )

    st.selectbox(
        tr("Rank the list by"),
        ranking.comparison.scores,
        format_func=lambda key: SCORES[key].label,
        help=tr("The verdict and the support always follow the usual ranking."),
        width=260,
        **bind("compare.rank_by", ranking.rank_by, keep),
    )
