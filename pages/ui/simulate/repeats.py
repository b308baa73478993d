"""Many samples: the fan of curves, an estimate's histogram, and its confidence intervals."""

from typing import get_args

import numpy as np
import streamlit as st

from fitcore.figures import AXIS, Figure, colour, new_figure, padded
from fitcore.simulation import FAN_CURVES, Repeats, SamplingDistribution, repeat
from fitcore.text import format_number, sentences, tr, tr_in, tr_later, tr_n, with_uncertainty
from pages.ui.components import charts
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind, bound
from pages.ui.session import progress
from pages.ui.session.cache import memoize
from pages.ui.simulate.drawing import FITTED, MISSED, TRUE_LINE, TruthPlot
from pages.ui.simulate.settings import (
    change,
    experiment_key,
    parameter_labels,
    sample_of,
    subtracts,
)
from pages.ui.workspace.record import digest_of
from pages.ui.workspace.views.simulate import RepeatCount, SimulateView

# A narrow chart does not grow with the window, so it starts at the height of a projector's.
HEIGHT, TALL, RESERVE = 380, 498, 270
VERDICTS = {
    "slope": tr_later(
        "The 95% confidence interval held the true slope in **{caught:,} of {total:,}** "
        "samples (**{share:.1%}**)."
    ),
    "intercept": tr_later(
        "The 95% confidence interval held the true intercept in **{caught:,} of {total:,}** "
        "samples (**{share:.1%}**)."
    ),
    "other": tr_later(
        "The 95% confidence interval held the true {name} in **{caught:,} of {total:,}** "
        "samples (**{share:.1%}**)."
    ),
}


def show_repeats(view: SimulateView) -> None:
    sample = sample_of(view)
    truth = sample.experiment.truth
    labels = parameter_labels(truth)
    # At first it is the second parameter, which is the slope of a + b*x.
    name = view.parameter if view.parameter in labels else list(labels)[:2][-1]
    verdict, choices = st.columns([3, 2], vertical_alignment="center")
    with choices, st.container(horizontal=True, horizontal_alignment="right", gap="xsmall"):
        st.selectbox(
            tr("Parameter"),
            list(labels),
            format_func=labels.__getitem__,
            label_visibility="collapsed",
            width=150,
            **bind(
                # In another formula the same letter may have another label.
                f"simulate.parameter.{digest_of(labels)[:12]}",
                name,
                lambda new: change(tr("show another parameter"), parameter=new),
            ),
        )
        st.selectbox(
            tr("Number of samples"),
            get_args(RepeatCount),
            format_func=lambda count: tr_n("{n:,} sample", "{n:,} samples", count),
            label_visibility="collapsed",
            width=160,
            **bound("views.simulate.repeats", tr("change the number of samples")),
        )

    def run() -> Repeats:
        with progress.task(tr_n("Fitting {n:,} sample", "Fitting {n:,} samples", view.repeats)):
            return repeat(sample, view.repeats)

    repeats = memoize(("repeats", *experiment_key(view), view.repeats), run)
    spread = repeats.spread(name)
    caught, total = spread.caught, spread.intervals
    words = VERDICTS[truth.line_parts.get(name, "other")]
    verdict.markdown(
        tr(words, name=markdown(name), caught=caught, total=total, share=caught / total)
    )
    fan, estimates = st.columns([3, 2])
    with fan:
        alt = tr("The fitted curves of the first samples, fanning out about the true curve")
        charts.show(_fan(repeats, subtracts(view)), "simulate.fan", alt, reserve=RESERVE)
    with estimates:
        alt = tr(
            "A histogram of the estimates, above the confidence intervals of the first samples"
        )
        charts.show(_estimates(spread, labels[name]), "simulate.estimates", alt, reserve=RESERVE)
    st.caption(_explain(repeats, spread))


def _explain(repeats: Repeats, spread: SamplingDistribution) -> str:
    words = [
        tr(
            "The estimates are {mean} (mean ± standard deviation). One sample's standard "
            "error estimates that deviation, and is typically {typical_stderr}.",
            mean=with_uncertainty(spread.mean, spread.deviation),
            typical_stderr=format_number(spread.typical_stderr, 2),
        )
    ]
    if len(repeats) > FAN_CURVES:
        words.append(tr("The first {count} curves and intervals are drawn.", count=FAN_CURVES))
    if beyond := spread.histogram()[2]:
        words.append(tr("Beyond the ends of the histogram: {beyond:,}.", beyond=beyond))
    if failed := len(repeats) - spread.intervals:
        words.append(
            tr("Samples that gave no interval, and are not counted: {failed:,}.", failed=failed)
        )
    if not repeats.sample.fit.model.linear:
        words.append(tr("For a nonlinear model these intervals are only approximate."))
    return sentences(*words)


def _fan(repeats: Repeats, subtract: bool) -> Figure:
    plot = TruthPlot(repeats.sample.experiment, subtract, HEIGHT)
    curves = plot.place(repeats.grid, repeats.fan)
    if subtract:
        ends = padded(np.nanpercentile(curves, [0.1, 99.9]), share=0.2)
        plot.chart.update_layout(yaxis={"range": ends})
    low, high = plot.y_range
    curves = np.clip(curves, low - 100 * (high - low), high + 100 * (high - low))
    line = {"color": colour(FITTED, 0.55), "width": 0.6}
    plot.chart.add_lines(
        repeats.grid, curves, line=line, name=tr("Fitted curves"), hoverinfo="skip"
    )
    plot.add_truth()
    return plot.chart


def _estimates(spread: SamplingDistribution, label: str) -> Figure:
    """A histogram of the estimates, above the first samples' intervals on the same axis."""
    above = AXIS | {
        "domain": [0.7, 1],
        "title": {"text": tr_in("the height of a histogram", "Count")},
        "nticks": 3,
    }
    y = {"domain": [0, 0.66], "showgrid": False}
    chart = new_figure(label, tr("Sample number"), TALL, y=y, yaxis2=above, bargap=0)
    lower, upper = spread.lower[:FAN_CURVES], spread.upper[:FAN_CURVES]
    hits = spread.hits[:FAN_CURVES]
    for name, chosen, line in (
        (tr("Holds the true value"), hits, {"color": colour(FITTED, 0.6), "width": 1}),
        (tr("Misses it"), ~hits, {"color": colour(MISSED), "width": 3}),
    ):
        rows = np.flatnonzero(chosen)
        ends = np.column_stack([lower[rows], upper[rows]])
        chart.add_lines(ends, rows[:, None] + 1, line=line, name=name)
    counts, edges, _ = spread.histogram()
    chart.add_bar(
        x=(edges[1:] + edges[:-1]) / 2,
        y=counts,
        width=np.diff(edges),
        marker={"color": colour(FITTED, 0.6)},
        name=tr("Estimates"),
        yaxis="y2",
        showlegend=False,
    )
    chart.add_rule("x", spread.truth, TRUE_LINE)
    # A few endless intervals must not squeeze the rest into a line.
    reach = min(
        8 * spread.typical_stderr, np.nanmax(np.abs(np.append(lower, upper) - spread.truth))
    )
    chart.update_layout(xaxis={"range": [spread.truth - 1.05 * reach, spread.truth + 1.05 * reach]})
    return chart
