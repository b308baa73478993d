"""The ranking, which is also the legend and the list of models. static/compare/list.js draws it."""

from dataclasses import dataclass, field, replace
from typing import Literal

import msgspec
import streamlit as st

from fitcore import lab
from fitcore.comparison import SCORES, Candidate
from fitcore.diagnostics import format_score
from fitcore.figures import colour
from fitcore.fitting import VariableError
from fitcore.formula import html_name, to_html
from fitcore.text import joined, sentences, tr
from pages.ui.compare import extending, settings
from pages.ui.compare.ranking import Ranking
from pages.ui.components.guard import attempt, show_failure
from pages.ui.components.symbols import explain_model
from pages.ui.components.text import markdown
from pages.ui.platform.mount import mount
from pages.ui.session import models, state
from pages.ui.session.ranking import current_model
from pages.ui.workspace.record import ModelSpec

PLACE = "compare.list"
MAX_RESULTS = 8


@dataclass(frozen=True)
class Row:
    """All is plain text but `equation`, which is HTML. `results` are for the current model."""

    name: str
    title: str
    slot: int
    colour: str
    hidden: bool
    current: bool
    tags: list[str]
    equation: str = ""
    spoken: str = ""
    total: str = ""
    support: float = 0.0
    share: str = ""
    results: list[str] = field(default_factory=list)
    prediction: str = ""
    doubts: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Action:
    kind: Literal["pick", "hide", "remove", "settings"]
    name: str


def show_list(ranking: Ranking) -> None:
    series, current = ranking.series, current_model()
    extending.choose_target(series)
    rows = [_fitted_row(ranking, candidate, current) for candidate in ranking.ranked]
    rows += [
        replace(
            _row(ranking, ranking.specs[name], current),
            doubts=[tr("Not fitted. {error}", error=error)],
        )
        for name, error in ranking.comparison.errors.items()
    ]
    data = {"rows": rows, "total": SCORES[ranking.total].label}
    mount(
        "compare/list.js",
        data,
        key="compare-list",
        on={"action": _hear},
        isolated=False,
    )
    show_failure(PLACE)
    errors = ranking.comparison.errors.items()
    unmatched = (ranking.specs[name] for name, e in errors if isinstance(e, VariableError))
    explain_model(next(unmatched, current), series, "compare", typeset=False)
    _show_remarks(ranking, current)


def _row(ranking: Ranking, spec: ModelSpec, current: ModelSpec) -> Row:
    tags = {
        tr("overfits"): spec.name in ranking.comparison.verdict.overfit,
        tr("bounded"): bool(spec.bounds),
        tr("fixed"): bool(spec.fixed),
        tr("hidden"): spec.hidden,
        tr("shares {names}", names=joined(spec.shared)): bool(spec.shared and ranking.series.name),
    }
    return Row(
        spec.name,
        ranking.titles[spec.name],
        spec.slot,
        colour(spec.slot),
        spec.hidden,
        spec.name == current.name,
        [tag for tag, applies in tags.items() if applies],
    )


def _fitted_row(ranking: Ranking, candidate: Candidate, current: ModelSpec) -> Row:
    fit, series, key = candidate.fit, ranking.series, ranking.total
    row, x = _row(ranking, ranking.specs[candidate.name], current), extending.target(series)
    results = lab.parameter_results(fit, series.x_label, series.y_label) if row.current else []
    return replace(
        row,
        equation=f"{html_name(fit.model.response)} = {to_html(fit.rounded)}",
        spoken=fit.equation,
        total=format_score(key, candidate.score(key)),
        support=ranking.comparison.support[candidate.name],
        share=format_score("weight", ranking.comparison.support[candidate.name]),
        results=list(map(str, results)) if len(results) <= MAX_RESULTS else [],
        prediction="" if x is None else extending.prediction(fit, series, x),
        doubts=list(map(str, fit.findings)),
    )


def _hear(sent: object) -> None:
    action = msgspec.convert(sent, Action)
    if spec := next((model for model in state.get().models if model.name == action.name), None):
        attempt(PLACE, _act, action.kind, spec)


def _act(kind: str, spec: ModelSpec) -> None:
    match kind:
        case "pick":
            models.pick(spec)
        case "hide":
            label = (
                tr("show {title}", title=spec.title)
                if spec.hidden
                else tr("hide {title}", title=spec.title)
            )
            models.change(label, spec, replace(spec, hidden=not spec.hidden))
        case "remove":
            models.remove(spec)
        case "settings":
            settings.open_for(spec)


def _show_remarks(ranking: Ranking, current: ModelSpec) -> None:
    best = next((candidate.name for candidate in ranking.ranked), current.name)
    if state.get().picked not in (None, best):
        st.button(tr("Follow the best again"), type="tertiary", on_click=models.follow_best)
    # The equation shows a moved origin, and the evidence says why a score is missing.
    notes = (note for fit in ranking.comparison.fits.values() for note in fit.notes)
    said = dict.fromkeys(
        note.text for note in notes if note.kind not in ("origin", "no freedom", "formula")
    )
    if said:
        st.caption(markdown(sentences(*said)))
