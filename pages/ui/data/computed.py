"""The controls for computed columns."""

import streamlit as st

from fitcore import lab
from fitcore.formula import quote, to_latex
from fitcore.lab import spelling
from fitcore.text import DataError, sentences, tr, tr_later
from pages.ui.components.guard import callback, show_failure
from pages.ui.components.text import markdown, shorten, translated
from pages.ui.platform.languages import key_in_language
from pages.ui.session import state
from pages.ui.session.columns import add_computed, likely_trials, set_axes
from pages.ui.session.series import full_sheet

PLACE = "data.computed"
KINDS = {"formula": tr_later("A formula"), "trials": tr_later("The mean of trials")}
USES = {"auto": tr_later("Automatic"), "y": "y", "x": "x", "none": tr_later("Neither")}


def show_computed() -> None:
    """The computed columns, and a form for a new one."""
    sheet = full_sheet()
    for number, column in enumerate(state.get().computed):
        _show(column, sheet, number)
    show_failure(f"{PLACE}.remove")
    kind = st.radio(
        tr("New column from"),
        list(KINDS),
        format_func=translated(KINDS).__getitem__,
        key=key_in_language(f"{PLACE}.kind"),
        horizontal=True,
    )
    with st.form(f"{PLACE}.form", border=False):
        (_formula_box if kind == "formula" else _trials_box)()
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False):
            st.text_input(
                tr("Name"), key=f"{PLACE}.name", placeholder=tr("Automatic"), max_chars=200
            )
            st.selectbox(
                tr("Use as"),
                list(USES),
                format_func=translated(USES).__getitem__,
                key=key_in_language(f"{PLACE}.use"),
            )
            st.form_submit_button(
                tr("Add column"), type="primary", on_click=callback(PLACE, _add, kind)
            )
    show_failure(PLACE)


def _show(column: lab.Computed, sheet: lab.Sheet, number: int) -> None:
    tree = None if column.name in sheet.broken else sheet.trees.get(column.name)
    meaning = (
        markdown(shorten(lab.describe(column), 150)) if tree is None else f"${to_latex(tree)}$"
    )
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f"**{markdown(column.name) or '–'}** = {meaning}", width="stretch")
        st.button(
            tr("Remove"),
            key=f"{PLACE}.remove.{number}",
            type="tertiary",
            icon=":material/close:",
            on_click=callback(f"{PLACE}.remove", _remove, column),
        )
    for note in sheet.remarks.get(column.name, ()):
        st.caption(markdown(note))


def _formula_box() -> None:
    workspace = state.get()
    names = [quote(spelling(name, workspace.column_names)) for name in workspace.numeric_names]
    st.text_input(
        tr("Column formula"),
        key=f"{PLACE}.formula",
        placeholder=tr(
            "Such as {example}",
            example=next((name for name in names[::-1] if name.isidentifier()), "T") + "^2",
        ),
        help=tr(
            "Such as `T^2`, `1/T`, `ln(k)` or `A - 0.042`. It follows edits to its "
            "sources. The columns are {names}.",
            names=markdown(", ".join(names[:20])),
        ),
    )


def _trials_key() -> str:
    return f"{PLACE}.trials.{likely_trials()}"


def _trials_box() -> None:
    st.session_state.setdefault(_trials_key(), likely_trials())
    st.multiselect(
        tr("Trial columns"),
        state.get().numeric_names,
        key=_trials_key(),
        placeholder=tr("Choose two or more"),
        wrap=True,
        help=tr("Adds each row's mean and its standard error. Blank trials are skipped."),
    )


def _add(kind: str) -> None:
    workspace, typed = state.get(), st.session_state
    names, name = workspace.column_names, typed[f"{PLACE}.name"]
    trials_key = _trials_key()
    if kind == "trials":
        new: tuple[lab.Computed, ...] = lab.trial_columns(typed[trials_key], names, name)
    elif typed[f"{PLACE}.formula"].strip():
        new = (lab.formula_column(typed[f"{PLACE}.formula"], names, name),)
    else:
        raise DataError(tr("There is no formula. Type one that uses a column's name."))
    sheet = lab.compute(workspace.data.frame, (*workspace.computed, *new))
    for column in new:
        if column.name in sheet.broken:
            fact = tr("{name} cannot be added.", name=column.name)
            raise DataError(sentences(fact, sheet.broken[column.name]))
    use = typed[key_in_language(f"{PLACE}.use")]
    if use == "auto":
        # A column that is computed from x alone takes its place.
        x, chain = workspace.columns.x, sheet.chain(new[0].name)
        use = "x" if x in chain and len(set(chain) - set(sheet.chain(x))) == 1 else "y"
    add_computed(new, use)
    typed.update({f"{PLACE}.name": "", f"{PLACE}.formula": "", trials_key: []})


def _remove(column: lab.Computed) -> None:
    workspace, sheet = state.get(), full_sheet()
    for other in workspace.computed:
        if other.name != column.name and column.name in (*sheet.chain(other.name), *other.trials):
            raise DataError(
                tr(
                    "{name} is computed from {source}. Remove it first.",
                    name=other.name,
                    source=column.name,
                )
            )
    # An axis that showed the column goes back to the column's source.
    tree, columns = sheet.trees.get(column.name), workspace.columns
    sources = [*column.trials, *sorted(tree.names if tree else ())]
    x, y = columns.x, columns.y
    if x == column.name:
        x = next((name for name in sources if name != columns.y), x)
    if y == column.name:
        y = next((name for name in sources if name != columns.x), y)
    rest = tuple(other for other in workspace.computed if other is not column)
    with state.step(tr("remove the column {name}", name=column.name)):
        set_axes(x, y)
        state.change("", computed=rest)
