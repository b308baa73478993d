"""The first view: the points, the curve and its residuals, with the result and checks beside."""

from dataclasses import replace

import streamlit as st

from fitcore import Fit, lab
from fitcore.figures import Figure, Layer, overlay, spans_decades
from fitcore.text import sentences, tr
from pages.ui.components import charts
from pages.ui.components.axes import axes_menu
from pages.ui.components.tables import show_table
from pages.ui.components.text import markdown
from pages.ui.diagnose import checks, exclusion, selection
from pages.ui.diagnose.layout import RESERVE, plot_and_side
from pages.ui.diagnose.predictors import observed_figure
from pages.ui.diagnose.scatter_plot import ringed
from pages.ui.session import progress, state
from pages.ui.session.subject import Subject

# The plot's least height, in pixels.
HEIGHT = 400


def show_overview(subject: Subject) -> None:
    series = subject.series
    plot, side = plot_and_side()
    with side, st.container(key="diagnose-side", gap="xsmall"):
        if len(selection.positions(series)):
            without = exclusion.show_choice(subject)
        else:
            without = None
            _show_result(subject)
    with plot, st.container(gap=None):
        chart, remarks = _figure(subject, without)
        alt = tr("The points, the fitted curve and the residuals")
        selection.show_clickable(chart, series, "diagnose.fit", alt, RESERVE + charts.group_row())
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(
                markdown(sentences(tr("Click a point to see the fit without it."), *remarks))
            )
            axes = state.get().axes
            scaled = axes.log_x or axes.log_y or axes.means != "none"
            if subject.on_x and (scaled or subject.derive(_spans_decades)):
                axes_menu(series)


def _spans_decades(fit: Fit) -> bool:
    return spans_decades(next(iter(fit.points.x.values()))) or spans_decades(fit.points.y)


def _analyse(fit: Fit, x: str, y: str) -> lab.Analysis:
    with progress.task(tr("Checking the fit")):
        analysis = lab.analyse(fit, x=x, y=y, notes=state.get().data.notes)
        analysis.doubts(), analysis.side_by_side()  # Both are kept, and may take long.
    return analysis


def _show_result(subject: Subject) -> None:
    series = subject.series
    analysis = subject.derive(_analyse, series.x_label, series.y_label)
    checks.show_doubts(analysis, series)
    st.subheader(tr("Result"), anchor=False)
    st.markdown(f"$\\displaystyle {subject.fit.model.latex}$")
    table = (
        analysis.side_by_side()
        .rename_axis(tr("Quantity"))
        .rename(columns={tr("Result"): tr("Value")})
    )
    with st.container(key="diagnose-results"):
        show_table(table, tr("The results"), "wrap")
    # The sidebar has the notes on reading, and the checks name the discounted points.
    unsaid = {*map(str, analysis.notes), *(c.text for c in analysis.checks[""] if c.rows)}
    remarks = [analysis.error_source, *(r for r in analysis.remarks() if r not in unsaid)]
    if any(remarks):
        st.caption(markdown(sentences(*remarks)))
    exclusion.show_left_out(series)
    checks.show_passed(analysis.checks[""], len(series))


def _figure(subject: Subject, without: Subject | None) -> tuple[Figure, list[str]]:
    if not subject.on_x:
        return observed_figure(subject, HEIGHT), []
    series, slot = subject.series, subject.spec.slot
    layers = [Layer(subject.fit, series, tr("With") if without else "", slot)]
    if without:
        layers.append(Layer(without.fit, without.series, tr("Without"), slot + 1))
    display, marked = charts.display(residuals=True, confidence=not without), ringed(subject)
    if len(marked):  # A mean would hide the very point that is ringed.
        display = replace(display, means="none")
    chart = overlay([series], layers, display, HEIGHT, current=slot, pointing=False)
    rings, panel = series.take(marked), chart.panel
    chart.add_rings(panel.x.shown(rings.x), panel.y.shown(rings.y), rings.rows)
    band = [] if without or not subject.fit.dof else [tr("The band is the curve's 95% interval.")]
    return chart, [*band, *chart.remarks]
