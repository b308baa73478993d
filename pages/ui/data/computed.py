"""The controls for computed columns."""

from dataclasses import replace

import streamlit as st

from fitcore import lab
from fitcore.formula import quote, to_latex
from fitcore.lab.columns import spelling
from fitcore.text.errors import DataError
from pages.ui.components.guard import callback, show_failure
from pages.ui.components.text import markdown, shorten
from pages.ui.session import state
from pages.ui.session.columns import set_axes
from pages.ui.session.series import full_sheet

FORMULA, TRIALS = "A formula", "The mean of trials"
USES = ("Automatic", "y", "x", "neither")


def computed_columns(place: str) -> None:
    """The computed columns, and a form for a new one. `place` keeps copies on a page apart."""
    sheet = full_sheet()
    for number, column in enumerate(state.get().computed):
        _show(column, sheet, f"{place}.remove.{number}")
    show_failure(f"{place}.remove")
    kind = st.radio("New column from", (FORMULA, TRIALS), key=f"{place}.kind", horizontal=True)
    with st.form(f"{place}.form", border=False), _row():
        (_formula_box if kind == FORMULA else _trials_box)(place)
        st.text_input(
            "Name", key=f"{place}.name", placeholder="Automatic", max_chars=200, width=150
        )
        st.selectbox("Use as", USES, key=f"{place}.use", width=130)
        st.form_submit_button("Add column", on_click=callback(place, _add, place, kind))
    show_failure(place)


def _row() -> st.delta_generator.DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="bottom")


def _show(column: lab.Computed, sheet: lab.Sheet, key: str) -> None:
    tree = None if column.name in sheet.broken else sheet.trees.get(column.name)
    meaning = (
        markdown(shorten(lab.describe(column), 150)) if tree is None else f"${to_latex(tree)}$"
    )
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f"**{markdown(column.name) or '–'}** = {meaning}", width="stretch")
        st.button(
            "Remove",
            key=key,
            type="tertiary",
            icon=":material/close:",
            on_click=callback(key.rpartition(".")[0], _remove, column),
        )
    for note in sheet.remarks.get(column.name, ()):
        st.caption(markdown(note))


def _formula_box(place: str) -> None:
    workspace = state.get()
    names = [quote(spelling(name, workspace.column_names)) for name in workspace.numeric_names]
    st.text_input(
        "Column formula",
        key=f"{place}.formula",
        placeholder=f"Such as {next((name for name in names[::-1] if name.isidentifier()), 'T')}^2",
        help="Such as `T^2`, `1/T`, `ln(k)` or `A - 0.042`. It follows edits to its sources. "
        f"The columns are {markdown(', '.join(names[:20]))}.",
    )


def _trials_box(place: str) -> None:
    st.multiselect(
        "Trial columns",
        state.get().numeric_names,
        key=f"{place}.trials",
        placeholder="Choose two or more",
        help="Adds each row's mean and its standard error. Blank trials are skipped.",
    )


def _add(place: str, kind: str) -> None:
    workspace, typed = state.get(), st.session_state
    names, name = workspace.column_names, typed[f"{place}.name"]
    if kind == TRIALS:
        new: tuple[lab.Computed, ...] = lab.trial_columns(typed[f"{place}.trials"], names, name)
    elif typed[f"{place}.formula"].strip():
        new = (lab.formula_column(typed[f"{place}.formula"], names, name),)
    else:
        raise DataError("There is no formula. Type one that uses a column's name.")
    computed = (*workspace.computed, *new)
    sheet, columns = lab.compute(workspace.data.frame, computed), workspace.columns
    for column in new:
        if column.name in sheet.broken:
            raise DataError(f"{column.name} cannot be added. {sheet.broken[column.name]}")
    use = typed[f"{place}.use"]
    if use == "Automatic":
        chain = sheet.chain(new[0].name)
        use = (
            "x"
            if columns.x in chain and len(set(chain) - set(sheet.chain(columns.x))) == 1
            else "y"
        )
    with state.step(f"add the column {new[0].name}"):
        state.change("", computed=computed)
        set_axes(*(new[0].name if use == axis else getattr(columns, axis) for axis in "xy"))
    typed.update({f"{place}.name": "", f"{place}.formula": "", f"{place}.trials": []})


def _remove(column: lab.Computed) -> None:
    workspace, sheet = state.get(), full_sheet()
    for other in workspace.computed:
        if other.name != column.name and column.name in (*sheet.chain(other.name), *other.trials):
            raise DataError(f"{other.name} is computed from {column.name}. Remove it first.")
    # An axis that showed the column goes back to the column's source.
    tree, columns = sheet.trees.get(column.name), workspace.columns
    sources = [*column.trials, *sorted(tree.names if tree else ())]
    for axis, other_axis in (("x", columns.y), ("y", columns.x)):
        source = next((name for name in sources if name != other_axis), None)
        if source and getattr(columns, axis) == column.name:
            columns = replace(columns, x=source) if axis == "x" else replace(columns, y=source)
    rest = tuple(other for other in workspace.computed if other is not column)
    with state.step(f"remove the column {column.name}"):
        set_axes(columns.x, columns.y)
        state.change("", computed=rest)
