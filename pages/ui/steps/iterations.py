"""A nonlinear model, by Gauss-Newton iterations."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from fitcore import Fit
from fitcore.figures import FAINT, Figure, colour, new_figure, overlay, trace_curve
from fitcore.formula import latex_name
from fitcore.text import tr, tr_in, tr_later
from fitcore.working import Iterations, gauss_newton, rough_start
from pages.ui.components import charts
from pages.ui.components.numbers import number_box
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.series import Series
from pages.ui.steps.typesetting import heading, maths, solved, table
from pages.ui.workspace.record import ModelSpec

HEIGHT = 340
ENDINGS = {
    "best": tr_later("The sum has stopped falling: this is the best fit."),
    "elsewhere": tr_later(
        "The sum has stopped falling, but this is not the best fit. Iterations only go downhill, "
        "so the start matters."
    ),
    "unfinished": tr_later("The iterations have not reached the best fit. Try a closer start."),
}


def show_iterations(fit: Fit, series: Series, spec: ModelSpec, key: tuple[object, ...]) -> None:
    heading(
        tr("1. Start from a rough guess."),
        tr(
            "No formula gives this model's parameters, so the Gauss-Newton method improves a guess."
        ),
    )
    rough = memoize(("rough start", *key), lambda: rough_start(fit))
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        start = _choose_start(rough, spec.name)
    work = memoize(("iterations", *key, start), lambda: gauss_newton(fit, start))
    if last := len(work.path) - 1:
        wanted = state.get().views.steps.iteration
        shown = last if wanted is None else min(wanted, last)
        keep = partial(state.set_at, "views.steps.iteration", label=tr("show another iteration"))
        row.slider(tr("Show step"), 0, last, width=240, **bind("steps.iteration", shown, keep))
        _show_path(work, shown, fit, series, spec.slot)
    weighted = fit.points.weights is not None
    heading(
        tr("2. Treat the curve $f$ as linear near the guess."),
        tr("$J$ holds its derivatives at each point, and $r$ the residuals."),
        tr(r"Each row is multiplied by $\sqrt w$.") if weighted else "",
    )
    maths(work.derivatives, [f"J = {work.jacobian}", f"r = {work.residuals}"])
    heading(
        tr("3. Solve for the step."), tr(r"As for a linear model, $J^\top J\,\Delta = J^\top r$.")
    )
    if work.first is None:
        st.markdown(
            tr("Here the columns of $J$ are not independent, so the shortest step is taken.")
        )
    else:
        solved(work.first, work.unknowns)
    heading(
        tr("4. Take the step, and repeat."),
        tr("If it would raise the sum $S$, take half, or less."),
    )
    names = [f"${latex_name(name)}$" for name in start]
    table([tr_in("one iteration", "Step"), *names, "$S$", tr("Part of the step")], work.rows)
    st.markdown(tr(ENDINGS[work.ending]))


def _choose_start(rough: dict[str, float], name: str) -> dict[str, float]:
    view = state.get().views.steps
    own = view.start if view.start_for == name else {}
    start = {parameter: own.get(parameter, value) for parameter, value in rough.items()}

    def keep(values: dict[str, float]) -> None:
        new = replace(view, start=values, start_for=name, iteration=None)
        state.set_view(new, tr("change the first guess"))

    def change(parameter: str, value: float) -> None:
        keep(start | {parameter: value})

    for parameter, value in start.items():
        label, key = markdown(tr("Start for {name}", name=parameter)), f"steps.start.{parameter}"
        number_box(label, value, partial(change, parameter), key=key, width=120)
    if start != rough:
        st.button(tr("Reset the start"), on_click=keep, args=({},))
    return start


def _show_path(work: Iterations, shown: int, fit: Fit, series: Series, slot: int) -> None:
    left, right = st.columns([2, 1])
    columns = [fit.points.x[column] for column in fit.model.predictors.values()]
    drawable = len(columns) == 1 and np.array_equal(columns[0], series.x)
    if drawable:
        with left:
            alt = tr("The points, and the curve up to step {number}", number=shown)
            charts.show(_curves(work, shown, series, slot), "steps.curves", alt)
    with right if drawable else left:
        charts.show(_sums(work, shown, slot), "steps.sums", tr("The sum of squares at each step"))


def _curves(work: Iterations, shown: int, series: Series, slot: int) -> Figure:
    chart = overlay([series], height=HEIGHT, showlegend=True, margin={"t": 32})
    chart.update_traces(showlegend=False)
    for step in range(shown + 1):
        x, y = trace_curve(partial(work.curve, step), chart.panel.x.grid(), series.ranges[1])
        chart.add_scatter(
            x=series.on_axis(x),
            y=y,
            mode="lines",
            line={"color": colour(slot), "width": 3} if step == shown else {"color": FAINT},
            name=tr("Step {number}", number=step),
            showlegend=step == shown,
        )
    return chart


def _sums(work: Iterations, shown: int, slot: int) -> Figure:
    totals = [iterate.sse for iterate in work.path]
    x = {"dtick": 1 + len(totals) // 10}
    y = {"type": "log", "minorloglabels": "none"} if totals[0] > 30 * totals[-1] > 0 else {}
    name, line = tr("Sum of squares"), {"color": colour(slot)}
    chart = new_figure(tr_in("one iteration", "Step"), name, HEIGHT, x=x, y=y, top=32)
    marker = {"size": [14 if step == shown else 7 for step in range(len(totals))], "opacity": 1}
    chart.add_scatter(y=totals, mode="lines+markers", line=line, marker=marker, name=name)
    return chart
