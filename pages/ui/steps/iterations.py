"""A nonlinear model, by Gauss-Newton iterations."""

from dataclasses import replace
from functools import partial

import streamlit as st

from fitcore.figures import FAINT, colour, new_figure, overlay, trace_curve
from fitcore.fitting.result import Fit
from fitcore.formula import latex_name
from fitcore.working import Iterations, gauss_newton, rough_start
from pages.ui.components import charts
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.series import Series
from pages.ui.steps.paper import heading, maths, solved, table
from pages.ui.workspace.record import digest_of

ENDINGS = {
    "best": "The sum has stopped falling: this is the best fit.",
    "elsewhere": "The sum has stopped falling, but this is not the best fit. Iterations only go "
    "downhill, so the start matters.",
    "unfinished": "The iterations have not reached the best fit. Try a closer start.",
}


def show_iterations(fit: Fit, series: Series, slot: int, key: tuple[object, ...]) -> None:
    heading(
        "1. Start from a rough guess.",
        "This model is not linear in its parameters, so no formula gives them. "
        "The Gauss-Newton method improves a guess, step by step.",
    )
    start = _choose_start(memoize(("rough start", *key), lambda: rough_start(fit)), digest_of(key))
    work = memoize(("iterations", *key, start), lambda: gauss_newton(fit, start))
    weighted = fit.points.weights is not None
    heading(
        "2. Treat the curve $f$ as linear near the guess.",
        "$J$ holds its derivatives at each point, and $r$ the residuals."
        + r" Each row is multiplied by $\sqrt{w}$." * weighted,
    )
    maths(
        work.derivatives,
        [f"J = {work.jacobian}", f"r = {work.residuals}"],
    )
    heading("3. Solve for the step,", r"$J^\top J\,\Delta = J^\top r$, as for a linear model.")
    if work.first is None:
        st.markdown("Here the columns of $J$ are not independent, so the shortest step is taken.")
    else:
        solved(work.first, work.unknowns)
    heading("4. Take the step, and repeat.", "If it would raise the sum $S$, take half, or less.")
    table(["Step", *(f"${latex_name(name)}$" for name in start), "$S$", "Share taken"], work.rows)
    st.markdown(ENDINGS[work.ending])
    if len(work.path) > 1:
        _show_path(work, series, slot)


def _choose_start(rough: dict[str, float], name: str) -> dict[str, float]:
    view = state.get().views.steps
    own = view.start if view.start_for == name else {}
    start = {parameter: own.get(parameter, value) for parameter, value in rough.items()}

    def keep(values: dict[str, float]) -> None:
        state.set_view(
            replace(view, start=values, start_for=name, iteration=None), "change the start"
        )

    def change(parameter: str, value: float) -> None:
        keep(start | {parameter: value})

    with st.container(horizontal=True, vertical_alignment="bottom"):
        for parameter, value in start.items():
            st.number_input(
                markdown(f"Start for {parameter}"),
                format="%g",
                step=abs(rough[parameter]) / 10 or 0.1,
                width=150,
                **bind(f"steps.start.{parameter}", value, partial(change, parameter)),
            )
        if start != rough:
            st.button("Reset the start", on_click=keep, args=({},))
    return start


def _show_path(work: Iterations, series: Series, slot: int) -> None:
    last, wanted = len(work.path) - 1, state.get().views.steps.iteration
    shown = last if wanted is None else min(wanted, last)
    keep = partial(state.set_at, "views.steps.iteration", label="show another iteration")
    st.slider("Show step", 0, last, **bind("steps.iteration", shown, keep))
    left, right = st.columns([3, 2])
    if list(work.problem.x.values()) and all(x is series.x for x in work.problem.x.values()):
        chart = overlay([series], height=340, showlegend=True, margin={"t": 32})
        for step in range(shown + 1):
            curve = partial(work.curve, step)
            x, y = trace_curve(curve, chart.panel.x.grid(), series.ranges[1])
            own = {"color": colour(slot), "width": 3}
            line = own if step == shown else {"color": FAINT}
            chart.add_scatter(
                x=series.on_axis(x),
                y=y,
                mode="lines",
                line=line,
                name=f"Step {step}",
                showlegend=step == shown,
            )
        with left:
            charts.show(chart, "steps.curves", f"The points, and the curve up to step {shown}")
    else:
        right = left
    totals = [iterate.total for iterate in work.path]
    y_axis = {"type": "log", "minorloglabels": "none"} if totals[0] > 30 * totals[-1] > 0 else {}
    sums = new_figure("Step", "Sum of squares", 340, x={"dtick": 1 + last // 10}, y=y_axis)
    marker = {"size": [14 if step == shown else 7 for step in range(last + 1)], "opacity": 1}
    sums.add_scatter(
        y=totals, mode="lines+markers", line={"color": colour(slot)}, marker=marker, name="Sum"
    )
    with right:
        charts.show(sums, "steps.sums", "The sum of squares falling, step by step")
