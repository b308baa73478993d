"""Overfitting: a polynomial's error on its own sample, and on new points."""

from functools import partial

import numpy as np
import streamlit as st

from fitcore.figures import FAINT, Figure, colour, new_figure
from fitcore.simulation import FRESH_POINTS, Overfitting, overfit
from fitcore.text import format_number, sentences, tr, tr_in
from pages.ui.components import charts
from pages.ui.components.widgets import bind
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.simulate.drawing import FITTED, MISSED, TruthPlot
from pages.ui.simulate.settings import experiment_key, experiment_of, subtracts
from pages.ui.workspace.views.simulate import SimulateView

FEW_POINTS = 15
# An error within this factor of the least is not clearly worse.
NEARLY = 1.01
HEIGHT, TALL, RESERVE = 340, 478, 290


def show_overfitting(view: SimulateView) -> None:
    experiment = experiment_of(view)
    result = memoize(("overfitting", *experiment_key(view)), lambda: overfit(experiment))
    top = len(result.fits) - 1
    degree = min(view.degree, top)
    own, fresh = (format_number(e[degree], 3) for e in (result.sample_error, result.fresh_error))
    slider, words = st.columns([1, 2], gap="medium", vertical_alignment="center")
    with slider:
        keep = partial(state.set_at, "views.simulate.degree", label=tr("change the degree"))
        chosen = bind("simulate.degree", degree, keep)
        st.slider(tr("Degree of the polynomial"), 0, max(top, 1), **chosen)
    with words:
        errors = tr(
            "At degree {degree} the error is **{own}** on the sample and **{fresh}** on new "
            "points.",
            degree=degree,
            own=own,
            fresh=fresh,
        )
        st.markdown(sentences(errors, _verdict(result, degree, view.noise)))
    left, right = st.columns([3, 2])
    with left:
        plot = TruthPlot(experiment, subtracts(view), HEIGHT)
        x, y = result.fresh_x[:150], result.fresh_y[:150]
        marker = {"color": colour(MISSED, 0.45), "size": 4, "symbol": "diamond"}
        plot.chart.add_scatter(
            x=x, y=plot.place(x, y), mode="markers", marker=marker, name=tr("New points")
        )
        plot.add_sample()
        plot.add_curve(result.fits[degree].predict, tr("Degree {degree}", degree=degree))
        plot.add_truth()
        alt = tr("The polynomial of degree {degree}, the sample and some new points", degree=degree)
        charts.show(plot.chart, "simulate.polynomial", alt, reserve=RESERVE)
    with right:
        alt = tr("The error on the sample and on new points, against the degree")
        charts.show(_errors(result, degree, view.noise), "simulate.errors", alt, reserve=RESERVE)
    about = tr(
        "The error is the root mean square of the residuals. The {count:,} new "
        "points come from the same curve and range, and the fit never sees them.",
        count=FRESH_POINTS,
    )
    if view.points > 2 * FEW_POINTS:
        about = sentences(
            about, tr("Many points hide overfitting, so try about {count}.", count=FEW_POINTS)
        )
    st.caption(about)


def _verdict(result: Overfitting, degree: int, noise: float) -> str:
    best, errors = result.best, result.fresh_error
    if degree == best:
        return tr("No degree does better on new points.")
    if noise and errors[degree] < NEARLY * errors[best]:
        return tr("No degree does clearly better on new points.")
    if degree < best:
        return tr("A higher degree would do better on both.")
    if not noise:
        return tr("Degree {best} does at least as well on new points.", best=best)
    return tr(
        "Degree {best} does better on new points: the extra terms follow the noise.", best=best
    )


def _errors(result: Overfitting, degree: int, noise: float) -> Figure:
    degrees = np.arange(len(result.fits))
    x = {"dtick": 1, "range": [-0.6, degrees[-1] + 0.6]}
    chart = new_figure(tr("Degree"), tr_in("how far a curve misses", "Error"), TALL, x=x)
    for name, errors, slot, symbol in (
        (tr("On the sample"), result.sample_error, FITTED, "circle"),
        (tr("On new points"), result.fresh_error, MISSED, "diamond"),
    ):
        marker = {"size": np.where(degrees == degree, 14, 6), "symbol": symbol, "opacity": 1}
        line = {"color": colour(slot)}
        chart.add_scatter(
            x=degrees, y=errors, mode="lines+markers", line=line, marker=marker, name=name
        )
    if noise:
        chart.add_rule("y", noise, {"color": FAINT, "dash": "dot"}, tr("Noise"))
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
