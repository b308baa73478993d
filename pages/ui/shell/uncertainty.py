"""The one question about uncertainty. Each answer belongs to its column."""

from dataclasses import replace
from typing import Any

import streamlit as st

from fitcore import DataError, lab
from fitcore.text import listed, sentences, tr, tr_later
from pages.ui.components.numbers import number_box
from pages.ui.components.text import markdown, shorten
from pages.ui.components.widgets import bind, bound
from pages.ui.session import columns, state
from pages.ui.session.series import full_sheet, uncertainties

PLACE = "uncertainty"
KINDS: dict[lab.UncertaintyKind, str] = {
    "none": tr_later("Equally, size unknown"),
    "proportional": tr_later("In proportion to the value"),
    "count": tr_later("They are counts"),
    "sigma": tr_later("By the ± in a column"),
    "constant": tr_later("By the same ± for all"),
    "percent": tr_later("By a known percentage"),
    "weights": tr_later("By weights in a column"),
}


def offer_error_bars() -> None:
    """A column that is named like an uncertainty. Using it changes the fit, so it is a choice."""
    roles = state.get().columns
    found = {rule.of: str(rule.column) for rule in columns.named_uncertainties()}
    usable = roles.y in found or roles.uncertainty_of(roles.y).given
    if usable and (names := [found[axis] for axis in (roles.y, roles.x) if axis in found]):
        st.button(
            tr(
                "Use {columns} as error bars",
                columns=listed(markdown(shorten(name, 20)) for name in names),
            ),
            icon=":material/height:",
            type="tertiary",
            on_click=columns.use_named_uncertainties,
        )


def choose_uncertainty() -> None:
    roles, sheet = state.get().columns, full_sheet()
    if not (concerned := _concerned()):
        return
    name = st.session_state.get(f"{PLACE}.of")
    name = name if name in concerned else concerned[0]
    rule = roles.uncertainty_of(name)

    def field(part: str) -> dict[str, Any]:
        return bind(f"{PLACE}.{part}", getattr(rule, part), lambda new: _set(rule, **{part: new}))

    if len(concerned) > 1:
        st.selectbox(
            tr("Uncertainty of"),
            concerned,
            **bind(
                f"{PLACE}.which", name, lambda new: st.session_state.update({f"{PLACE}.of": new})
            ),
        )
    st.selectbox(
        tr("How uncertain are the points?"),
        list(KINDS | {rule.kind: ""}),
        format_func=lambda kind: tr(KINDS[kind]) if kind in KINDS else kind,
        help=tr(
            "A ± is one standard deviation. It is drawn as an error bar, and sets the ± "
            "of the results. If its size is unknown, the scatter of the points sets "
            "them. Counts get a Poisson fit. With a ± for both x and y, the fit is by "
            "orthogonal distance."
        ),
        **field("kind"),
    )
    if rule.kind in ("sigma", "weights"):
        label = tr("Uncertainty column") if rule.kind == "sigma" else tr("Weights column")
        names = [n for n in state.get().numeric_names if n == rule.column or n != name]
        st.selectbox(label, names, index=None, placeholder=tr("Choose a column"), **field("column"))
    elif rule.kind in ("constant", "percent"):
        label = tr("Uncertainty") if rule.kind == "constant" else tr("Percent")
        number_box(label, rule.amount, lambda new: _set(rule, amount=new), key=f"{PLACE}.amount")
    said = (s for y in roles.every_y for s in lab.describe_rules(sheet, y, uncertainties()))
    if text := sentences(*dict.fromkeys(said)):
        st.caption(markdown(text))


def choose_robust() -> None:
    st.toggle(
        tr("Resist outliers"),
        help=tr(
            "Robust regression (Tukey's bisquare): points far from the rest count for "
            "little or nothing, and are marked."
        ),
        **bound("columns.robust", tr("change whether the fits resist outliers")),
    )


def _concerned() -> list[str]:
    """The columns whose uncertainty would reach the fit, with y's measured source first."""
    roles, sheet = state.get().columns, full_sheet()
    if roles.y is None:
        return []
    first = next(iter(lab.rules_behind(sheet, roles.y, uncertainties())), None)
    first = first or lab.measured_column(sheet, roles.y, lab.Uncertainty(), roles.x)
    behind = (name for axis in (*roles.every_y, roles.x) for name in sheet.chain(axis))
    return list(dict.fromkeys([first, *behind]))


def _set(rule: lab.Uncertainty, **changes: Any) -> None:
    """Other y columns that had the same answer follow it, unless it names a column."""
    new, roles = replace(rule, **changes), state.get().columns
    if not new.amount > 0:
        raise DataError(tr("An uncertainty must be more than zero."))
    alike = [y for y in roles.every_y if roles.uncertainty_of(y) == replace(rule, of=y)]
    together = rule.of == roles.y and "column" not in changes
    with state.step(tr("change the uncertainty of {column}", column=rule.of)):
        for name in alike if together else [rule.of]:
            own = replace(new, of=name)
            columns.set_uncertainty(columns.with_likely_column(own) if "kind" in changes else own)
