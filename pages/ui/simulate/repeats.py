"""Many samples: the fan of curves, an estimate's histogram, and the intervals that caught it."""

from typing import get_args

import numpy as np
import streamlit as st

from fitcore.figures import Figure, colour, new_figure, padded
from fitcore.simulation import Repeats, Sample, repeat
from fitcore.simulation.repeats import FAN_CURVES, Spread
from fitcore.text.rounding import format_number, with_uncertainty
from pages.ui.components import charts
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind, bound
from pages.ui.session.cache import memoize
from pages.ui.simulate.controls import change, experiment_key
from pages.ui.simulate.drawing import FITTED, MISSED, TRUE_LINE, Plot, offer_subtract
from pages.ui.simulate.sample import sample_of
from pages.ui.workspace.views import simulate as views

HEIGHT = 300


def show_repeats(view: views.SimulateView) -> None:
    sample = sample_of(view)
    names = sample.fit.model.params
    name = view.parameter if view.parameter in names else names[min(1, len(names) - 1)]
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        st.select_slider(
            "Repeats",
            get_args(views.Repeats),
            width=240,
            **bound("views.simulate.repeats", "change the experiment"),
        )
        st.selectbox(
            "Estimate of",
            names,
            width=130,
            **bind("simulate.parameter", name, lambda chosen: change(parameter=chosen)),
        )
        subtract = offer_subtract(sample.close)
    place = st.empty()

    def run() -> Repeats:
        def tell(share: float) -> None:
            place.progress(share, f"Fitted {round(share * view.repeats):,} of {view.repeats:,}")

        return repeat(sample, view.repeats, None if sample.fit.model.linear else tell)

    repeats = memoize(("repeats", *experiment_key(view), view.repeats), run)
    spread = repeats.spread(name)
    place.markdown(
        f"The 95% interval for {markdown(name)} caught the truth in **{spread.caught:,} of "
        f"{spread.intervals:,}** repeats (**{spread.caught / spread.intervals:.1%}**)."
    )
    counts, edges, beyond = repeats.histogram(name)
    fan, bars, ladder = st.columns(3)
    with fan:
        alt = "The fitted curves of the first repeats, fanning out about the true curve"
        charts.show(_fan(repeats, sample, subtract), "simulate.fan", alt)
    with bars:
        chart = new_figure(f"Estimate of {name}", "Repeats", HEIGHT)
        centres, widths = (edges[1:] + edges[:-1]) / 2, np.diff(edges)
        chart.add_bar(
            x=centres, y=counts, width=widths, marker={"color": colour(FITTED, 0.6)}, name="Repeats"
        )
        chart.add_rule("x", spread.truth, TRUE_LINE, "Truth")
        charts.show(chart, "simulate.histogram", "A histogram of the estimates, about the truth")
    with ladder:
        alt = "The intervals of the first repeats, with those that missed the truth marked"
        charts.show(_ladder(spread, name), "simulate.intervals", alt)
    st.caption(_explain(repeats, spread, beyond))


def _explain(repeats: Repeats, spread: Spread, beyond: int) -> str:
    words = [
        f"The estimates are {with_uncertainty(spread.mean, spread.deviation)} (mean ± standard "
        "deviation). One sample's standard error is its guess at that deviation, and is typically "
        f"{format_number(spread.typical_stderr, 2)}."
    ]
    if len(repeats) > FAN_CURVES:
        words.append(f"The first {FAN_CURVES} curves and intervals are drawn.")
    if beyond:
        words.append(f"Beyond the ends of the histogram: {beyond:,}.")
    if failed := len(repeats) - spread.intervals:
        words.append(f"Repeats that gave no interval, and are not counted: {failed:,}.")
    if not repeats.sample.fit.model.linear:
        words.append("Each fit starts from the truth. For a nonlinear model, 95% is approximate.")
    return " ".join(words)


def _fan(repeats: Repeats, sample: Sample, subtract: bool) -> Figure:
    plot = Plot(sample.experiment, subtract, HEIGHT)
    curves = plot.place(repeats.grid, repeats.fan)
    if subtract:
        ends = padded(np.nanpercentile(curves, [0.1, 99.9]), share=0.2)
        plot.chart.update_layout(yaxis={"range": ends})
    low, high = plot.y_range
    curves = np.clip(curves, low - 100 * (high - low), high + 100 * (high - low))
    plot.chart.add_scatter(
        x=np.tile(np.append(repeats.grid, np.nan), len(curves)),
        y=np.column_stack([curves, np.full(len(curves), np.nan)]).ravel(),
        mode="lines",
        line={"color": colour(FITTED, 0.55), "width": 0.6},
        name="Fits",
        hoverinfo="skip",
    )
    plot.add_truth()
    return plot.chart


def _ladder(spread: Spread, name: str) -> Figure:
    chart = new_figure(f"95% interval for {name}", "Repeat", HEIGHT)
    lower, upper = spread.lower[:FAN_CURVES], spread.upper[:FAN_CURVES]
    hits = spread.hits[:FAN_CURVES]
    for label, chosen, line in (
        ("Caught", hits, {"color": colour(FITTED, 0.6), "width": 1}),
        ("Missed", ~hits, {"color": colour(MISSED), "width": 3}),
    ):
        rows = np.flatnonzero(chosen)
        ends = np.column_stack([lower[rows], upper[rows], np.full(len(rows), np.nan)]).ravel()
        chart.add_scatter(x=ends, y=np.repeat(rows + 1, 3), mode="lines", line=line, name=label)
    chart.add_rule("x", spread.truth, TRUE_LINE)
    # A few endless intervals must not squeeze the rest into a line.
    reach = min(
        8 * spread.typical_stderr, np.nanmax(np.abs(np.append(lower, upper) - spread.truth))
    )
    chart.update_layout(xaxis={"range": [spread.truth - 1.05 * reach, spread.truth + 1.05 * reach]})
    return chart
