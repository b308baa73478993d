"""The evidence behind the verdict: errors on seen and unseen points, and the F tests."""

import math

import numpy as np
import pandas as pd
import streamlit as st

from fitcore.comparison import SIGNIFICANCE
from fitcore.figures import FAINT, chart_text, colour, new_figure, padded
from fitcore.text import DASH, format_number, format_p, joined, sentences, tr
from pages.ui.compare.ranking import Ranking
from pages.ui.components import charts
from pages.ui.components.tables import show_table
from pages.ui.components.text import markdown


def show_errors(ranking: Ranking) -> None:
    """A row a model, from its error on the fitted points to its error on those left out."""
    candidates = sorted(ranking.comparison.candidates, key=lambda candidate: candidate.fit.rank)
    if not candidates:
        st.caption(tr("No model has been fitted."))
        return
    errors = np.array(
        [[candidate.training_error(), candidate.score("cv_rmse")] for candidate in candidates]
    )
    known = errors[np.isfinite(errors)]
    log = known.min() > 0 and known.max() > 10 * known.min()
    ends = padded(np.log10(known), share=0.18) if log else (0, 1.18 * known.max() or 1)
    y = ranking.series.y_label
    label = (
        tr("Root mean square error in {y} (log scale)", y=y)
        if log
        else tr("Root mean square error in {y}", y=y)
    )
    rows = np.arange(len(candidates))
    guides = {"tickvals": rows.tolist(), "showticklabels": False, "zeroline": False}
    chart = new_figure(
        label,
        "",
        130 + 42 * len(candidates),
        x={"type": "log" if log else "linear", "range": ends, "minorloglabels": "none"},
        y=guides | {"range": [len(candidates) - 0.6, -0.8]},
        margin={"l": 12},
    )
    chart.add_scatter(
        x=np.column_stack([errors, rows * np.nan]).ravel(),
        y=rows.repeat(3),
        mode="lines",
        line={"color": FAINT, "width": 3},
        showlegend=False,
        hoverinfo="skip",
    )
    colours = [colour(ranking.slot(candidate)) for candidate in candidates]
    kinds = (
        (tr("On the fitted points"), "circle-open", "left"),
        (tr("On left-out points"), "diamond", "right"),
    )
    for (name, symbol, side), values in zip(kinds, errors.T, strict=True):
        outline = {"width": 2 * (side == "left")}
        chart.add_scatter(
            x=values,
            y=rows,
            mode="markers+text",
            text=[f" {format_number(value, 3)} " for value in values],
            textposition=f"middle {side}",
            marker={"symbol": symbol, "size": 12, "color": colours, "line": outline},
            name=name,
            hoverinfo="name+x",
            cliponaxis=False,
        )
    # Each name goes above its bar, since a phone has no room beside it.
    for row, candidate in enumerate(candidates):
        text = f"{chart_text(ranking.titles[candidate.name], 40)} ({candidate.fit.rank})"
        chart.add_annotation(
            text=text, xref="paper", x=0, xanchor="left", y=row - 0.42, borderpad=0
        )
    charts.show(chart, "compare.errors", tr("Each model's error on fitted and on left-out points"))
    said = tr(
        "The number after each name counts its parameters. More of them bring a curve "
        "closer to the points it was fitted to; a long bar means that it then misses "
        "points it has not seen."
    )
    untested = [ranking.titles[t.name] for t in candidates if math.isnan(t.score("cv_rmse"))]
    missing = tr("There is no cross-validation error for {models}.", models=joined(untested))
    st.caption(markdown(sentences(said, missing if untested else "")))


def show_f_tests(ranking: Ranking) -> None:
    tests = ranking.comparison.f_tests
    rows = [
        [
            *(ranking.titles[name] for name in (simpler, larger)),
            format_number(f),
            f"{extra}, {dof:,}",
            DASH if math.isnan(p) else format_p(p),
            _reading(p, dof, idle),
        ]
        for simpler, larger, f, extra, dof, p, idle in tests.itertuples(index=False)
    ]
    if rows:
        headings = [
            tr("Simpler"),
            tr("Larger"),
            "F",
            tr("Degrees of freedom"),
            "p",
            tr("The extra parameters"),
        ]
        with st.container(key="compare-f-tests"):
            show_table(pd.DataFrame(rows, columns=headings), tr("F tests"), "fold")
    needs = tr(
        "The test needs one model to be a special case of the other, as a line is of a cubic. It "
        "is approximate for nonlinear models, and leaves out fits with bounds or on log y."
    )
    st.caption(
        sentences("" if rows else tr("None of these models is a special case of another."), needs)
    )


def _reading(p: float, dof: int, idle: bool) -> str:
    if math.isnan(p) and dof:
        return tr("cannot be tested: the simpler fit is exact")
    if math.isnan(p):
        return tr("cannot be tested: too few points")
    if p >= SIGNIFICANCE:
        return tr("gain no more than chance could")
    if idle:
        return tr(
            "may help, but p is too small here: one of them has no effect in the simpler model"
        )
    return tr("gain more than chance would")
