"""How a formula refers to a table's columns, and follows them when they are renamed."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from fitcore.fitting.model import find_column, read_formula
from fitcore.formula import (
    Formula,
    column_symbols,
    names,
    parse,
    quote,
    substitute,
    symbol,
    symbol_for,
    to_text,
)
from fitcore.text import FitError, FormulaError, joined, tr

_COLUMNS_LISTED = 8


def bind_columns(formula: str, columns: Sequence[str]) -> Formula:
    """Read a formula in which every name must be a column. Its tree has their whole names."""
    parsed = _parse(formula, columns)
    whole = {name: symbol(_column(name, columns)) for name in names(parsed.tree)}
    return replace(parsed, tree=substitute(parsed.tree, whole))


def spelling(column: str, columns: Sequence[str]) -> str:
    """The shortest name by which a formula finds this column among these."""
    short = symbol_for(column)
    alone = quote(short) == short and sum(symbol_for(other) == short for other in columns) == 1
    return short if alone else column


def respelled(
    formula: str, before: Sequence[str], after: Sequence[str], keep: Collection[str] = ()
) -> str:
    """The formula with its columns under their new names. Names in `keep` are not columns."""
    try:
        parsed = read_formula(formula, [*before, "x"])[0] if keep else _parse(formula, before)
        written = [name for name in (parsed.left, *names(parsed.tree)) if name and name not in keep]
        found = {name: find_column(name, before) for name in written}
    except FitError:
        return formula
    meant = {name: after[before.index(old)] for name, old in found.items() if old is not None}
    spelled = {name: spelling(new, after) for name, new in meant.items()}
    if all(name in (spelled[name], meant[name]) for name in meant):
        return formula
    right = to_text(substitute(parsed.tree, {name: symbol(new) for name, new in spelled.items()}))
    return f"{quote(spelled.get(parsed.left, parsed.left))} = {right}" if parsed.left else right


def _parse(formula: str, columns: Sequence[str]) -> Formula:
    return parse(formula, column_symbols(columns), closed=True)


def _column(name: str, columns: Sequence[str]) -> str:
    found = find_column(name, columns)
    if found is None:
        known = [quote(spelling(column, columns)) for column in columns[:_COLUMNS_LISTED]]
        words = {"name": quote(name), "known": joined(known)}
        raise FormulaError(
            tr("There is no column {name}. Use {known} and so on.", **words)
            if len(columns) > _COLUMNS_LISTED
            else tr("There is no column {name}. Use {known}.", **words)
        )
    return found
