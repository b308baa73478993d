"""The straight line, as the one that makes the points most likely."""

import numpy as np
import streamlit as st

from fitcore.figures import FAINT, Figure, colour, new_figure, overlay, padded
from fitcore.formula import latex_number
from fitcore.text import format_number, sentences, tr, tr_n
from fitcore.working import Likelihood, by_likelihood, line_notation, normal_density
from pages.ui.components import charts
from pages.ui.components.widgets import bound
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.series import Series
from pages.ui.steps.introduction import line_fit
from pages.ui.steps.typesetting import calculations, heading, maths, working_area
from pages.ui.workspace.record import ModelSpec
from pages.ui.workspace.views.steps import MAX_TURN

# Places in the palette.
SUM_COLOUR, HEIGHT_COLOUR, BELL_COLOUR = range(3)
CROWD = 100


def show_by_likelihood(series: Series) -> None:
    fit = line_fit(series)
    with working_area(series.digest):
        _show(memoize(("by likelihood", series.digest), lambda: by_likelihood(fit)), series)


def _show(work: Likelihood, series: Series) -> None:
    fit, turn = work.fit, state.get().views.steps.turn
    heading(
        tr("1. Suppose that each y scatters about the line in a bell curve."),
        tr("The height of the bell at a point (orange) says how likely that point was."),
        _say_width(work),
    )
    left, right = st.columns([2, 1])
    with left:
        alt = tr("Bell curves along the line, and the height of each at its point")
        charts.show(_bells(work, series, turn), "steps.bells", alt, reserve=310)
        if len(work.bell_rows) < fit.n:
            st.caption(
                tr_n(
                    "Every point has a bell; {n} is drawn.",
                    "Every point has a bell; {n} are drawn.",
                    len(work.bell_rows),
                )
            )
    with right:
        st.slider(
            tr("Turn the line"),
            -MAX_TURN,
            MAX_TURN,
            step=0.25,
            format="%g",
            help=tr("In standard errors of the slope. At 0 it is the least-squares line."),
            **bound("views.steps.turn", tr("turn the line")),
        )
        alt = tr("The likelihood peaks at the slope where the sum of squares is least")
        charts.show(_profile(work, turn), "steps.profile", alt, reserve=395)
    heading(tr("2. Multiply the heights."), tr("That is the likelihood of the line."))
    w = "" if fit.points.weights is None or fit.points.known_sigma else "w"
    height = (r"\frac{\sqrt w}" if w else r"\frac{1}") + r"{\sigma\sqrt{2\pi}}"
    square = f"{w}({line_notation().residual})^2"
    rule = rf"L = \prod {height}\,e^{{-{square}/2\sigma^2}}"
    maths(work.equation(turn), f"{rule} = {work.product(turn)}")
    term = rf"{square}/\sigma^2" if fit.points.known_sigma else square
    heading(
        tr("3. Take the logarithm."),
        tr(
            r"The exponents add up to the sum of squares, $S = \sum {square}$, and the rest is a "
            "constant $C$ that no line can change.",
            square=term,
        ),
    )
    calculations(work.logarithm(turn))
    st.markdown(
        tr(
            "$S$ comes with a minus sign, so **the line with the least squares is the most "
            "likely**. That rests on the bell: if wild points are common, another measure "
            "does better."
        )
    )


def _say_width(work: Likelihood) -> str:
    points = work.fit.points
    sigma = rf"$\sigma = {latex_number(format_number(work.sigma))}$"
    if points.known_sigma:
        return tr(r"Each bell's width $\sigma$ is that point's error bar.")
    words = tr("The width is the likeliest one, {sigma}.", sigma=sigma)
    if work.assumed:
        words = tr(
            "These points lie exactly on a line, so the width is made up: {sigma}.", sigma=sigma
        )
    if points.weights is None:
        return words
    return sentences(words, tr(r"At each point it is divided by $\sqrt w$."))


def _bells(work: Likelihood, series: Series, turn: float) -> Figure:
    chart = overlay([series], height=380, showlegend=False)
    if len(series) > CROWD:  # Or the points and their error bars would bury the bells.
        chart.update_traces(opacity=0.5, error_y=None)
    bells = work.bells(turn)
    x, y = series.x[bells.rows], series.y[bells.rows]
    (low, high), y_range = series.ranges
    room = (high - low) / max(len(x) + 2, 9)
    stretch = room / normal_density(bells.centres, bells.centres, bells.widths).max()
    ends = np.array([low, high + room])
    # Each bell lies on its side: its outline runs out along y, and back down its base at x.
    along = bells.centres + np.linspace(-3, 3, 41)[:, None] * bells.widths
    out = x + stretch * normal_density(along, bells.centres, bells.widths)
    chart.add_lines(
        series.on_axis(np.vstack([out, x, x, out[0]]).T),
        np.vstack([along, along[-1], along[0], along[0]]).T,
        fill="toself",
        fillcolor=colour(BELL_COLOUR, 0.15),
        line={"color": colour(BELL_COLOUR), "width": 1},
        hoverinfo="skip",
    )
    heights = series.on_axis(np.column_stack([x, x + stretch * bells.heights]))
    chart.add_lines(
        heights, y[:, None], line={"color": colour(HEIGHT_COLOUR), "width": 3}, hoverinfo="skip"
    )
    slot = state.get().placed(ModelSpec("line")).slot
    line = {"color": colour(slot), "width": 2.5}
    chart.add_scatter(
        x=series.on_axis(ends), y=work.line(turn, ends), mode="lines", line=line, name=tr("Line")
    )
    still = work.bells(0)  # The axes hold still while the line turns.
    reach = (still.centres + sign * 3 * still.widths for sign in (-1, 1))
    y_range = padded(np.array(y_range), *reach, share=0.01)
    chart.update_layout(xaxis={"range": list(series.on_axis(ends))}, yaxis={"range": y_range})
    return chart


def _profile(work: Likelihood, turn: float) -> Figure:
    turns, here = np.linspace(-MAX_TURN, MAX_TURN, 81), np.array([turn])
    chart = new_figure(
        tr("Slope"),
        tr("Sum of squares"),
        370,
        y={"domain": [0, 0.52]},
        yaxis2={"domain": [0.6, 1], "title": {"text": tr("Likelihood")}, "tickformat": ".0%"},
        showlegend=False,
    )
    for name, axis, values, ink in (
        (tr("Sum of squares"), "y", work.sse, colour(SUM_COLOUR)),
        (tr("Likelihood"), "y2", work.relative, colour(HEIGHT_COLOUR)),
    ):
        common = {"name": name, "yaxis": axis}
        chart.add_scatter(x=work.slope(turns), y=values(turns), line={"color": ink}, **common)
        marker = {"color": ink, "size": 12}
        chart.add_scatter(
            x=work.slope(here), y=values(here), mode="markers", marker=marker, **common
        )
    chart.add_rule("x", float(work.slope(np.array(0.0))), {"color": FAINT, "dash": "dot"})
    return chart
