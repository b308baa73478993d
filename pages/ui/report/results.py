"""The results beside the figure: parameters, doubts about them, and derived results."""

import streamlit as st

from fitcore import lab
from fitcore.formula import quote
from fitcore.text import FitError, joined, tr
from pages.ui.components.guard import callback, show_failure
from pages.ui.components.remedy import offer_remedy
from pages.ui.components.tables import show_table
from pages.ui.components.text import markdown
from pages.ui.report.contents import Report
from pages.ui.report.groups import show_groups
from pages.ui.session import state
from pages.ui.workspace.views.report import MAX_DERIVED, Derived

KEY = "report.derived"


def _show_formula(report: Report) -> None:
    """The formula that the parameters belong to: as it was fitted, with any moved origin."""
    formulas = dict.fromkeys(fit.model.latex for fit in report.analysis.fits.values())
    st.markdown(", ".join(f"$\\displaystyle {latex}$" for latex in formulas))


def show_results(report: Report) -> None:
    analysis, table = report.analysis, report.table
    groups = len(analysis.fits)
    shown = table.T.rename_axis(tr("Group")) if groups > 5 else table.rename_axis(tr("Quantity"))
    with st.container(key="report-results", gap="xsmall"):
        for name, peaks in analysis.peaks.items():
            if name:
                st.markdown(f"**{markdown(name)}**")
            show_table(peaks, tr("The peaks"), "wrap")
        with (
            st.expander(tr("Parameters and intervals"))
            if analysis.peaks
            else st.container(gap="xsmall")
        ):
            _show_formula(report)
            show_table(shown, tr("The results"), "fold" if groups > 2 else "wrap")
        if analysis.error_source:
            st.caption(markdown(analysis.error_source))
    if said := [*map(markdown, (*analysis.problems, *report.doubts))]:
        text = said[0] if len(said) == 1 else "\n".join(f"- {each}" for each in said)
        st.warning(text, icon=":material/warning:")
        offer_remedy(check for checks in analysis.checks.values() for check in checks)
    if groups > 1:
        show_groups(report)
    _derived(report)
    if remarks := analysis.remarks():
        st.caption("  \n".join(map(markdown, remarks)))


def _derived(report: Report) -> None:
    names = list(report.analysis.first.params)
    example = "g = 4*pi^2/slope" if report.spec.text == "line" else f"2*{quote(names[-1])}"
    st.text_input(
        tr("Work out a result"),
        key=KEY,
        placeholder=tr("Such as {example}", example=example),
        help=tr(
            "A formula of {names}. Its uncertainty allows for theirs, and for how they "
            "vary together.",
            names=markdown(joined(names)),
        ),
        on_change=callback(KEY, _add, report),
    )
    show_failure(KEY)
    with st.container(horizontal=True, gap="xsmall"):
        for number, own in enumerate(state.get().views.report.derived):
            if own.model == report.spec.text:
                st.button(
                    tr("Remove {formula}", formula=markdown(own.formula)),
                    key=f"{KEY}.{number}",
                    type="tertiary",
                    icon=":material/close:",
                    on_click=_remove,
                    args=(own,),
                )


def _add(report: Report) -> None:
    if formula := st.session_state[KEY].strip():
        lab.derive(report.analysis.first, formula)
        new, old = Derived(report.spec.text, formula), state.get().views.report.derived
        kept = [own for own in old if own != new]
        if len(kept) >= MAX_DERIVED:
            kept = [own for own in kept if own.model == new.model]
        if len(kept) >= MAX_DERIVED:
            raise FitError(
                tr(
                    "At most {most} results can be worked out. Remove one first.",
                    most=MAX_DERIVED,
                )
            )
        state.set_at(
            "views.report.derived", (*kept, new), tr("work out {formula}", formula=formula)
        )
        st.session_state[KEY] = ""


def _remove(own: Derived) -> None:
    kept = tuple(other for other in state.get().views.report.derived if other != own)
    state.set_at("views.report.derived", kept, tr("remove {formula}", formula=own.formula))
