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
from fitcore.text import sentences, tr
from pages.ui.diagnose.exclusion import choose_rows
from pages.ui.diagnose.layout import titled
from pages.ui.diagnose.scatter_plot import GUIDE, HEIGHT, TOP, add_diagonal, scatter_plot
from pages.ui.diagnose.selection import show_clickable
from pages.ui.session.subject import Subject


def show_plots(chosen: Subject) -> None:
    subject = chosen.as_fitted
    if reason := why_no_scatter(subject.fit):
        st.info(
            sentences(
                reason, tr("The curve passes through every point, so there is nothing to plot.")
            )
        )
        choose_rows(chosen)
        return
    plots = (
        (
            _against_fitted,
            tr("Residuals against fitted values"),
            tr("Hope for a shapeless, even band."),
        ),
        (_leverage, tr("Leverage and Cook's distance"), tr("High points move the fit the most.")),
        (_quantiles, tr("Normal Q-Q plot"), tr("Normal residuals follow the dashed line.")),
        (_histogram, tr("Histogram of residuals"), tr("Normal residuals follow the dashed bell.")),
    )
    for place, (draw, title, hint) in zip([*st.columns(2), *st.columns(2)], plots, strict=True):
        with place, st.container(gap=None):
            st.markdown(titled(title, hint))
            show_clickable(draw(subject), subject.series, f"diagnose.{draw.__name__}", title)
    choose_rows(chosen)


def _residual_label(subject: Subject) -> str:
    if subject.spec.log_y:
        return tr("Residual in ln y")
    if subject.fit.options.scatter == "counts":
        return tr("Deviance residual")
    return tr("Residual") if subject.fit.weights is None else tr("Weighted residual")


def _against_fitted(subject: Subject) -> Figure:
    fit = subject.fit
    x_label = tr("Fitted {y}", y="ln " * subject.spec.log_y + subject.series.y_label)
    zero = {"zeroline": True, "zerolinecolor": GUIDE["color"]}
    residuals = weighted_residuals(fit)
    return scatter_plot(subject, x_label, _residual_label(subject), fit.fitted, residuals, y=zero)


def _leverage(subject: Subject) -> Figure:
    cooks = subject.derive(influence).cooks_distance
    leverage, zero = subject.fit.leverage, {"rangemode": "tozero"}
    chart = scatter_plot(
        subject, tr("Leverage"), tr("Cook's distance"), leverage, cooks, x=zero, y=zero
    )
    if alone := int(np.isnan(cooks).sum()):
        text = tr("{count:,} with a leverage of 1, and so no distance", count=alone)
        chart.update_layout(title={"text": text, "font": {"size": 12, "weight": 400}})
    return chart


def _quantiles(subject: Subject) -> Figure:
    expected, found = subject.derive(normal_quantiles)
    chart = scatter_plot(
        subject, tr("Theoretical normal quantile"), tr("Standardised residual"), expected, found
    )
    add_diagonal(chart, expected)
    return chart


def _histogram(subject: Subject) -> Figure:
    bars = subject.derive(histogram)
    chart = new_figure(
        _residual_label(subject),
        tr("Number of points"),
        HEIGHT,
        top=TOP,
        showlegend=False,
        bargap=0.04,
    )
    chart.add_bar(
        x=(bars.edges[1:] + bars.edges[:-1]) / 2,
        y=bars.counts,
        marker={"color": colour(subject.spec.slot, 0.6)},
        hovertemplate=tr("{count} near {value}", count="%{y:,}", value="%{x:.3~g}")
        + "<extra></extra>",
    )
    chart.add_scatter(x=bars.bell_x, y=bars.bell_y, mode="lines", line=GUIDE, hoverinfo="skip")
    return chart
