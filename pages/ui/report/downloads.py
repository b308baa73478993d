"""The files and equations to take away. Nothing is built until it is asked for."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import pandas as pd
import streamlit as st

from fitcore import export, lab
from fitcore.comparison import Comparison
from fitcore.figures import PlotOptions, scale_of
from fitcore.text import FitError, current_language, joined, language, tr, tr_in
from pages.ui.components import charts
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind
from pages.ui.platform.mount import mount
from pages.ui.report.contents import Report, contrasts_of
from pages.ui.report.figure import report_figure
from pages.ui.session import state
from pages.ui.session.ranking import comparison_of
from pages.ui.session.series import full_sheet, uncertainties

# The browser draws the figure, and puts its address in the report in the place of this one.
FIGURE_MARK = "data:,figure"
ASKED, ROOM = "report.asked", "report.room"
# In pixels: between these widths the figure is laid out afresh, and not just drawn smaller.
NARROWEST, NARROW = 240, 440


def narrow_room() -> int | None:
    """The figure's width on a small screen, as the buttons under it last measured it."""
    room = st.session_state.get(ROOM)
    return max(room, NARROWEST) if isinstance(room, int) and room < NARROW else None


def figure_buttons(report: Report) -> None:
    """The report, PNG and SVG. A press asks this side for the figure, which the browser draws."""
    asked = st.session_state.pop(ASKED, None)
    data: dict[str, object] = {"room": narrow_room() or NARROW, "limits": (NARROWEST, NARROW)}
    if isinstance(asked, str):
        data |= {"asked": asked, "figure": charts.as_json(report_figure(report))}
        data["library"] = charts.library_address()
        if asked.startswith("report"):
            data["report"] = {"html": _report(report), "mark": FIGURE_MARK}
    keep = st.session_state.__setitem__
    on = {"file": partial(keep, ASKED), "room": partial(keep, ROOM)}
    mount("report/main.js", data, key="report-files", on=on)


def _report(report: Report) -> str:
    workspace = state.get()
    y_label = scale_of(list(report.series.values()), "y").label
    title = workspace.views.report.title or tr("{y} against {x}", y=y_label, x=report.first.x_label)
    compared = _comparison(report) if len(workspace.models) > 1 else None
    return export.html_report(
        report.analysis,
        title,
        figure=FIGURE_MARK,
        about=list(_about(report)),
        comparisons=compared,
        contrasts=_contrasts(report),
    )


def _about(report: Report) -> Iterator[str]:
    """Where the points and their uncertainties come from."""
    workspace, sheet, rules = state.get(), full_sheet(), uncertainties()
    x, ys = report.first.x_label, list(dict.fromkeys(own.y_label for own in report.series.values()))
    yield tr("The data are from {title}.", title=workspace.data.title)
    yield tr("x is {x}, and y is {y}.", x=x, y=tr_in("between alternatives", " or ").join(ys))
    if split := workspace.columns.split:
        yield tr("The groups are by {column}.", column=split)
    used = sheet.chain(x, *(rule.column for rule in rules), *ys, *workspace.predictors)
    for column in workspace.computed:
        if column.name in used:
            yield tr("{name} is {description}.", name=column.name, description=lab.describe(column))
    uncertain = [*ys, *report.first.points.sigma_x]
    yield from dict.fromkeys(
        s for name in uncertain for s in lab.describe_rules(sheet, name, rules)
    )


def _contrasts(report: Report) -> lab.Contrasts | None:
    with suppress(FitError):  # The results say why there are none.
        return contrasts_of(report)
    return None


def _shown(report: Report) -> str:
    """The group that the pages of a single series show, if it has a fit."""
    shown, fits = state.get().columns.shown, report.analysis.fits
    return shown if shown is not None and shown in fits else next(iter(fits))


def _comparison(report: Report) -> dict[str, Comparison]:
    """The list of models."""
    group = _shown(report)
    return {group: comparison_of(state.get().models, report.series[group])}


def other_exports(report: Report) -> None:
    analysis, compared, contrasts = report.analysis, _comparison(report), _contrasts(report)
    with st.container(horizontal=True, gap="xsmall"):
        _csv(tr("Parameters (CSV)"), "parameters.csv", lambda: export.parameters(analysis))
        _csv(tr("Points and residuals (CSV)"), export.POINTS_FILE, lambda: export.points(analysis))
        _csv(tr("Comparison (CSV)"), "comparison.csv", lambda: export.comparisons(compared))
        if analysis.test:
            _csv(tr("Group test (CSV)"), "group-test.csv", lambda: export.group_test(analysis))
        if contrasts:
            label = tr("Differences or ratios (CSV)")
            _csv(label, "contrasts.csv", partial(export.group_contrasts, contrasts))
        axes = state.get().axes
        plot = PlotOptions(log_x=axes.log_x, log_y=axes.log_y, means=axes.means)
        script = partial(export.python_script, analysis, contrasts=contrasts, plot=plot)
        _button(tr("Python script"), "fit.py", "text/x-python", script)
    if export.needs_points_file(analysis):
        st.caption(
            tr(
                "With this many points the script reads {points_file}: save both in one folder.",
                points_file=export.POINTS_FILE,
            )
        )
    _equations(analysis, _shown(report))


def _csv(label: str, name: str, table: Callable[[], pd.DataFrame]) -> None:
    _button(label, name, "text/csv", lambda: export.to_csv(table()))


def _button(label: str, name: str, kind: str, content: Callable[[], str | bytes]) -> None:
    code = current_language()

    def make() -> str | bytes:
        with language(code):  # It runs later, in a thread that knows no visitor.
            return content()

    st.download_button(label, make, name, kind, on_click="ignore", icon=":material/download:")


def _equations(analysis: lab.Analysis, group: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(analysis.fits) > 1:
            shown = bind(
                "report.shown",
                group,
                lambda name: state.set_at("columns.shown", name, tr("show another group")),
            )
            st.selectbox(tr("Equation and comparison for"), list(analysis.fits), width=260, **shown)
        rounded = st.toggle(tr("Round the text and LaTeX as on the figure"), key="report.rounded")
    fit = analysis.fits[group]
    first = next(iter(fit.points.x))
    cells = joined(
        tr(
            "{name} in {cell}",
            name=analysis.x if fit.model.predictors[name] == first else name,
            cell=cell,
        )
        for name, cell in export.spreadsheet_cells(fit).items()
    )
    sheet = (
        tr("Spreadsheet formula, with {cells}", cells=cells) if cells else tr("Spreadsheet formula")
    )
    for label, text in (
        (
            tr("Text. {caption}", caption=fit.caption) if fit.caption else tr("Text"),
            fit.equation if rounded else export.equation_text(fit),
        ),
        ("LaTeX", fit.latex if rounded else export.equation_latex(fit)),
        (sheet, export.spreadsheet_formula(fit)),
    ):
        st.caption(markdown(label))
        st.code(text, language=None, wrap_lines=True)
