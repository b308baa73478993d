"""The verdict, and the ranked table of equations and scores."""

import math
from collections.abc import Sequence
from html import escape

import pandas as pd
import streamlit as st

from fitcore.comparison import SCORES, Trial
from fitcore.comparison.scores import rank
from fitcore.diagnostics import format_score
from fitcore.figures import colour, dash
from fitcore.fitting.result import Fit
from fitcore.formula import html_name, to_html
from fitcore.text.rounding import DASH, format_number
from pages.ui.compare.results import Entries
from pages.ui.components.tables import show_html_table
from pages.ui.components.text import markdown, shorten
from pages.ui.session import state

_FIRST = ("sse", "chi2", "r2", "cv_rmse", "weight")
SIGNIFICANT = "All significant"
# Notes that the equation, or the reason for a dash, already gives.
_UNSAID = ("origin", "no freedom")


def show_verdict(entries: Entries) -> None:
    with st.container(key="compare-verdict"):
        if not entries.specs:
            st.markdown("**Pick a model or type a formula**, and it is fitted at once.")
            return
        first, *rest = map(markdown, entries.comparison.verdict.sentences)
        st.markdown(f"**{first}** {' '.join(rest)}")


def first_scores(entries: Entries) -> list[str]:
    """The columns that the table opens with. With weights, they include the sum minimised."""
    return [key for key in _FIRST if key in entries.scores]


def show_ranking(entries: Entries) -> None:
    if not entries.specs:
        return
    comparison, everything = entries.comparison, state.get().views.compare.all_scores
    keys = list(dict.fromkeys([*first_scores(entries), *(entries.scores if everything else [])]))
    if entries.rank_by not in (*keys, comparison.ranked_by):
        keys.append(entries.rank_by)
    reasons = show_rows(entries, entries.rank_by, [*keys, *["significant"] * everything])
    order = f"Ranked by {_spoken(entries.rank_by)}"
    if entries.rank_by == comparison.ranked_by == "cv_rmse":
        order += ", since the points are too few for every model to have an AICc"
    fits = comparison.fits.values()
    notes = dict.fromkeys(
        note.text for fit in fits for note in fit.notes if note.kind not in _UNSAID
    )
    remarks = [f"{order}; the best of each score is bold.", *reasons, *notes]
    meanings = (f"**{SCORES[key].label}.** {markdown(SCORES[key].meaning)}" for key in keys)
    extra = [f"**{SIGNIFICANT}.** Whether every parameter has p below 0.05."] * everything
    st.caption(markdown(" ".join(remarks)), help="\n\n".join([*meanings, *extra]))


def show_rows(entries: Entries, by: str, keys: Sequence[str], *, offer: bool = False) -> list[str]:
    """Draw the table, and return the reasons for its dashes."""
    comparison = entries.comparison
    cells, rows = {key: _cells(comparison.table[key]) for key in keys}, {}
    reasons: dict[str, dict[str, None]] = {}
    for trial in rank(comparison.trials, by):
        rows[trial.name] = [_describe(entries, trial, offer)]
        for key in keys:
            rows[trial.name].append(cell := cells[key][trial.name])
            if cell == DASH:
                reasons.setdefault(trial.why_undefined(key), {})[_spoken(key)] = None
    for name, error in comparison.errors.items():
        said = f"<b>{escape(shorten(name, 80))}</b> <em>Not fitted. {escape(str(error))}</em>"
        rows[name] = [said, *[DASH] * len(keys)]
    headings = ["Model", *(SCORES[key].label if key in SCORES else SIGNIFICANT for key in keys)]
    alt = "The best of the catalogue" if offer else "The models and their scores, best first"
    show_html_table(pd.DataFrame(list(rows.values()), columns=headings), alt, "ranking")
    return [f"A dash under {', '.join(labels)}: {why}" for why, labels in reasons.items()]


def _spoken(key: str) -> str:
    """A column's heading, as it is written inside a sentence."""
    label = SCORES[key].label if key in SCORES else SIGNIFICANT
    return label[0].lower() + label[1:] if label[1].islower() and key != "weight" else label


def _describe(entries: Entries, trial: Trial, offer: bool) -> str:
    parts = [f"<b>{escape(shorten(entries.titles[trial.name], 80))}</b>"]
    if not offer:
        parts.insert(0, _swatch(entries.slot(trial)))
        verdict, spec = entries.comparison.verdict, entries.specs[trial.name]
        badges = {
            "overfits": trial.name in verdict.overfit,
            "too close to call": trial.name in verdict.close,
            "constrained": bool(spec.bounds or spec.fixed),
        }
        parts += [f"<mark>{word}</mark>" for word, shown in badges.items() if shown]
    parts.append(_equation(trial.fit))
    entry = trial.fit.model.entry
    remarks = [entry.use] if offer and entry else trial.fit.findings
    return " ".join([*parts, *(f"<em>{escape(str(remark))}</em>" for remark in remarks)])


def _equation(fit: Fit) -> str:
    """In HTML, since KaTeX would take the browser as long as all the rest of the page."""
    shown = f"{html_name(fit.model.response)} = {to_html(fit.rounded)}"
    return f'<div role="math" aria-label="{escape(fit.equation)}">{shown}</div>'


def _swatch(slot: int) -> str:
    """A piece of the model's curve."""
    return f'<span class="swatch {dash(slot)}" style="color: {colour(slot)}"></span>'


def _cells(column: "pd.Series[float]") -> dict[str, str]:
    """One score as text, by model. The best is bold."""
    key, cells = str(column.name), dict.fromkeys(column.index, DASH)
    known = {str(name): value for name, value in column.items() if pd.notna(value)}
    if key == "significant":
        return cells | {name: "yes" if value else "no" for name, value in known.items()}
    contest = key != "parameters" and len(known) > 1
    best = (min if SCORES[key].sign > 0 else max)(known.values()) if contest else math.nan
    for name, value in known.items():
        text = escape(_format(key, value))
        cells[name] = f"<b>{text}</b>" if math.isclose(value, best, rel_tol=1e-12) else text
    return cells


def _format(key: str, value: float) -> str:
    if key == "weight":
        return "< 1%" if 0 < value < 0.005 else "> 99%" if 0.995 < value < 1 else f"{value:.0%}"
    # An AIC is written in full, which a hopeless model's is too long for.
    return format_score(key, value) if abs(value) < 1e9 else format_number(value)
