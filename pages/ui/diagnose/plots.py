"""The four plots of the residuals."""

import numpy as np
import streamlit as st

from fitcore.diagnostics import (
    histogram,
    influence,
    normal_quantiles,
    weighted_residuals,
    why_no_scatter,
)
from fitcore.figures import Figure, colour, new_figure
from pages.ui.diagnose.leaving import choose_rows
from pages.ui.diagnose.marks import GUIDE, HEIGHT, add_diagonal, scatter
from pages.ui.diagnose.selection import show_clickable
from pages.ui.session.subject import Subject


def show_plots(chosen: Subject) -> None:
    subject = chosen.as_fitted
    if reason := why_no_scatter(subject.fit):
        st.info(f"{reason} The curve passes through every point, so there is nothing to plot.")
        choose_rows(chosen)
        return
    plots = (
        (_against_fitted, "Residuals against fitted values", "Hope for a shapeless, even band."),
        (_leverage, "Leverage and Cook's distance", "High points move the fit the most."),
        (_quantiles, "Normal Q-Q plot", "Normal residuals follow the dashed line."),
        (_histogram, "Histogram of residuals", "Normal residuals follow the dashed bell."),
    )
    for place, (draw, title, hint) in zip([*st.columns(2), *st.columns(2)], plots, strict=True):
        with place, st.container(gap=None):
            st.markdown(f"**{title}.** {hint}")
            show_clickable(draw(subject), subject.series, f"diagnose.{draw.__name__}", title)
    choose_rows(chosen)


def _residual_label(subject: Subject) -> str:
    if subject.spec.log_y:
        return "Residual in ln y"
    return "Residual" if subject.fit.points.weights is None else "Weighted residual"


def _against_fitted(subject: Subject) -> Figure:
    fit, x_label = subject.fit, f"Fitted {'ln ' * subject.spec.log_y}{subject.series.y_label}"
    zero = {"zeroline": True, "zerolinecolor": GUIDE["color"]}
    residuals = weighted_residuals(fit)
    return scatter(subject, x_label, _residual_label(subject), fit.fitted, residuals, y=zero)


def _leverage(subject: Subject) -> Figure:
    cooks = subject.derive(influence).cooks_distance
    leverage, zero = subject.fit.leverage, {"rangemode": "tozero"}
    chart = scatter(subject, "Leverage", "Cook's distance", leverage, cooks, x=zero, y=zero)
    if alone := int(np.isnan(cooks).sum()):
        text = f"{alone:,} with a leverage of 1, and so no distance"
        chart.update_layout(title={"text": text, "font": {"size": 12, "weight": 400}})
    return chart


def _quantiles(subject: Subject) -> Figure:
    expected, found = subject.derive(normal_quantiles)
    chart = scatter(
        subject, "Theoretical normal quantile", "Standardised residual", expected, found
    )
    add_diagonal(chart, expected)
    return chart


def _histogram(subject: Subject) -> Figure:
    bars = subject.derive(histogram)
    chart = new_figure(_residual_label(subject), "Points", HEIGHT, showlegend=False, bargap=0.04)
    chart.add_bar(
        x=(bars.edges[1:] + bars.edges[:-1]) / 2,
        y=bars.counts,
        marker={"color": colour(subject.spec.slot, 0.6)},
        hovertemplate="%{y:,} near %{x:.3~g}<extra></extra>",
    )
    chart.add_scatter(x=bars.bell_x, y=bars.bell_y, mode="lines", line=GUIDE, hoverinfo="skip")
    return chart
