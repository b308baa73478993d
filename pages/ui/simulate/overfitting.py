"""Overfitting: a polynomial's error on its own sample, and on fresh points."""

import numpy as np
import streamlit as st

from fitcore.figures import FAINT, Figure, colour, new_figure
from fitcore.simulation import Overfitting, overfit
from fitcore.simulation.overfitting import FRESH_POINTS
from fitcore.text.rounding import format_number
from pages.ui.components import charts
from pages.ui.components.widgets import bind
from pages.ui.session.cache import memoize
from pages.ui.simulate.controls import change, experiment_key, experiment_of
from pages.ui.simulate.drawing import FITTED, MISSED, Plot, offer_subtract
from pages.ui.workspace.views.simulate import SimulateView

FEW_POINTS = 16
HEIGHT = 300


def show_overfitting(view: SimulateView) -> None:
    experiment = experiment_of(view)
    result = memoize(("overfitting", *experiment_key(view)), lambda: overfit(experiment))
    top = len(result.fits) - 1
    degree = min(view.degree, top)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        st.slider(
            "Degree of the polynomial",
            0,
            max(top, 1),
            width=300,
            **bind("simulate.degree", degree, lambda chosen: change(degree=chosen)),
        )
        st.button("Degree up", disabled=degree >= top, on_click=lambda: change(degree=degree + 1))
        subtract = offer_subtract()
        if view.points > 2 * FEW_POINTS:
            st.button(
                f"Many points hide the effect: try {FEW_POINTS}",
                on_click=lambda: change(points=FEW_POINTS),
            )
    own, fresh = (format_number(e[degree], 3) for e in (result.sample_error, result.fresh_error))
    st.markdown(
        f"At degree {degree} the error is **{own}** on the sample and **{fresh}** on fresh points. "
        + _verdict(degree, result.best)
    )
    left, right = st.columns(2)
    with left:
        plot = Plot(experiment, subtract, HEIGHT)
        x, y = result.fresh_x[:150], result.fresh_y[:150]
        marker = {"color": colour(MISSED, 0.45), "size": 4, "symbol": "diamond"}
        plot.chart.add_scatter(x=x, y=plot.place(x, y), mode="markers", marker=marker, name="Fresh")
        plot.add_sample()
        plot.add_curve(result.fits[degree].predict, f"Degree {degree}")
        plot.add_truth()
        alt = f"The polynomial of degree {degree}, the sample and some fresh points"
        charts.show(plot.chart, "simulate.polynomial", alt)
    with right:
        alt = "The error on the sample and on fresh points, against the degree"
        charts.show(_errors(result, degree, view.noise), "simulate.errors", alt)
    st.caption(
        f"An error is the root mean square of the residuals. The {FRESH_POINTS:,} fresh points "
        "come from the same truth and range, and the fit never sees them."
    )


def _verdict(degree: int, best: int) -> str:
    if degree == best:
        return "No degree does better on fresh points."
    if degree < best:
        return "A higher degree would do better on both."
    return f"Degree {best} does better on fresh points: the extra terms follow the noise."


def _errors(result: Overfitting, degree: int, noise: float) -> Figure:
    degrees = np.arange(len(result.fits))
    x = {"dtick": 1, "range": [-0.6, degrees[-1] + 0.6]}
    chart = new_figure("Degree", "Error", HEIGHT, x=x)
    for name, errors, slot, symbol in (
        ("On the sample", result.sample_error, FITTED, "circle"),
        ("On fresh points", result.fresh_error, MISSED, "diamond"),
    ):
        marker = {"size": np.where(degrees == degree, 14, 6), "symbol": symbol, "opacity": 1}
        line = {"color": colour(slot)}
        chart.add_scatter(
            x=degrees, y=errors, mode="lines+markers", line=line, marker=marker, name=name
        )
    chart.add_rule("y", noise, {"color": FAINT, "dash": "dot"}, "Noise")
    # The scale suits the degrees from the best one up; errors far above it run off the top.
    least, lowest = result.fresh_error[result.best], min(result.sample_error.min(), noise)
    highest = max(
        min(result.fresh_error[result.best :].max(), 4 * least),
        noise,
        result.sample_error[result.best],
    )
    margin = (highest - lowest) / 4
    if margin > 0:
        chart.update_layout(yaxis={"range": [max(lowest - margin, -margin / 5), highest + margin]})
    return chart
