"""The profile likelihood of one parameter, from which its interval is read."""

import math

import numpy as np
import streamlit as st

from fitcore import Fit
from fitcore.figures import FAINT, Figure, chart_text, colour, new_figure
from fitcore.fitting import critical_value
from fitcore.text import sentences, tr
from pages.ui.components import charts
from pages.ui.components.widgets import bind
from pages.ui.diagnose.level import level
from pages.ui.diagnose.scatter_plot import GUIDE
from pages.ui.session import progress
from pages.ui.session.subject import Subject

HEIGHT = 290
_KEY = "diagnose.profiled"


def is_informative(fit: Fit) -> bool:
    """Least squares on a linear model gives an exact parabola, which says no more than the ±."""
    parabola = fit.plain and fit.model.linear and not fit.options.bounds
    return not parabola and bool(_uncertain(fit))


def _uncertain(fit: Fit) -> list[str]:
    tested = (name for name, t in fit.tvalues.items() if not math.isnan(t))
    return [name for name in tested if 0 < fit.stderr[name] < math.inf]


def show_profile(subject: Subject) -> None:
    names = _uncertain(subject.fit)
    name = kept if (kept := st.session_state.get(f"{_KEY}.name")) in names else names[0]
    st.selectbox(
        tr("Profile likelihood of"),
        names,
        width=220,
        help=tr(
            "How much worse the fit becomes as this parameter is moved and the others are "
            "fitted again."
        ),
        **bind(_KEY, name, lambda new: st.session_state.update({f"{_KEY}.name": new})),
    )
    with progress.task(tr("Tracing the profile")):
        chart = _figure(subject, name)
    charts.show(chart, "diagnose.profile", tr("The profile likelihood of {name}", name=name))
    remarks = [tr("The interval is the stretch over which the profile is below the level line.")]
    if np.isinf(subject.fit.confint(level())[name]).any():
        remarks.append(tr("Where it never rises to that line, the data set no limit."))
    st.caption(sentences(*remarks))


def _figure(subject: Subject, name: str) -> Figure:
    fit = subject.fit
    values, t = subject.derive(Fit.profile, name)
    top = 1.15 * critical_value(0.99, fit.t_dof) ** 2
    chart = new_figure(name, "Δχ²", HEIGHT, y={"range": [0, top]}, showlegend=True)
    chart.add_rule(
        "y",
        critical_value(level(), fit.t_dof) ** 2,
        {"color": FAINT, "width": 1.5},
        f"{level():.0%}",
    )
    errors = math.sqrt(top) * np.linspace(-1, 1, 61)
    chart.add_scatter(
        x=fit.params[name] + errors * fit.stderr[name],
        y=errors**2,
        mode="lines",
        line=GUIDE,
        name=tr("From the standard error"),
        hoverinfo="skip",
    )
    chart.add_scatter(
        x=values,
        y=t**2,
        mode="lines",
        line={"color": colour(subject.spec.slot), "width": 3},
        name=tr("Profile"),
        hovertemplate=chart_text(name) + " = %{x:.4~g}<extra></extra>",
    )
    return chart
