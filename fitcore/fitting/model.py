"""A formula bound to the data's columns, which settles what is predictor and what parameter."""

import difflib
import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fitcore.fitting.catalogue import CATALOGUE, Entry, lookup
from fitcore.formula import (
    COMPARISONS,
    Formula,
    Node,
    column_symbols,
    find_variable,
    latex_name,
    names,
    parse,
    run_together,
    symbol_for,
    to_latex,
    to_text,
    written_names,
)
from fitcore.solvers.structure import is_linear
from fitcore.text import (
    FitError,
    FormulaError,
    Note,
    current_language,
    joined,
    sentences,
    tr,
)

MAX_PARAMETERS = 30


class VariableError(FormulaError):
    """No name in the formula matches a predictor. `candidates` are the names that might."""

    def __init__(self, message: str, candidates: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.candidates = candidates


@dataclass(frozen=True, eq=False)
class Model:
    """`name` is the text as given; `predictors` maps the formula's symbols to columns.

    Wherever the text could be read in two ways, one of `notes` says which was taken.
    """

    name: str
    response: str
    tree: Node
    params: tuple[str, ...]
    predictors: Mapping[str, str]
    entry: Entry | None
    notes: tuple[Note, ...] = ()

    def require(self, name: str) -> None:
        """Refuse a name that is not one of the parameters."""
        if name not in self.params:
            raise FitError(
                tr(
                    "{name} is not a parameter. Use one of {params}.",
                    name=name,
                    params=joined(self.params),
                )
            )

    @property
    def linear(self) -> bool:
        return is_linear(self.tree, frozenset(self.params))

    @property
    def formula(self) -> str:
        return to_text(self.tree)

    @property
    def latex(self) -> str:
        return f"{latex_name(self.response)} = {to_latex(self.tree)}"


def make_model(text: str, columns: Sequence[str] = ("x",)) -> Model:
    """Read a catalogue name or a formula. A lone column answers to `x` as well as to its name."""
    if not isinstance(text, str):
        raise FormulaError(tr("The model must be text: a formula such as 'a*x + b', or a name."))
    return _make_model(text, tuple(columns), current_language())


@functools.lru_cache(maxsize=256)
def _make_model(text: str, columns: tuple[str, ...], language: str) -> Model:
    """The notes are in the current `language`, so it is a part of the cache's key."""
    entry = lookup(text)
    formula, predictors = read_formula(
        entry.formula if entry else text, ["x"] if entry else columns
    )
    if entry and predictors:
        predictors = {"x": columns[0]} if len(columns) == 1 else _match(["x"], columns)
    params = tuple(name for name in names(formula.tree) if name not in predictors)
    if entry is None:
        _refuse_slips(text, formula.tree, params, predictors, columns)
        if formula.left in params or ("y" in params and formula.left is None):
            raise FormulaError(
                tr(
                    "{name} is what is fitted, so it cannot be on the right side. Solve for "
                    "it, or give the parameter another name.",
                    name=formula.left or "y",
                )
            )
    elif "x" in params:
        raise FormulaError(
            tr(
                "'{name}' takes one predictor, and there are {count}. Pass one column, or "
                "type a formula that names them.",
                name=entry.name,
                count=len(columns),
            )
        )
    if len(params) > MAX_PARAMETERS:
        raise FormulaError(
            tr(
                "The formula has {count} parameters; the limit is {most}. Use fewer.",
                count=len(params),
                most=MAX_PARAMETERS,
            )
        )
    return Model(text, formula.left or "y", formula.tree, params, predictors, entry, formula.notes)


def read_formula(text: str, columns: Sequence[str]) -> tuple[Formula, dict[str, str]]:
    """A typed formula, and the column that each of its variables stands for."""
    known = column_symbols(columns)
    if len(columns) == 1:
        variable = find_variable(text, ["x", *known])
        if variable is not None and variable not in known:
            return parse(text, [variable]), {variable: columns[0]}
    written = written_names(text)
    formula = parse(text, [name for name in known if name in written] or known)
    return formula, _match(names(formula.tree), columns)


def find_column(name: str, columns: Sequence[str]) -> str | None:
    """The column that a name in a formula stands for, in full or by its symbol."""
    found = [name] if name in columns else [c for c in columns if symbol_for(c) == name]
    if len(found) > 1:
        raise FormulaError(
            tr(
                "{name} could be the column '{first}' or '{second}'. Write the whole name "
                "between backticks.",
                name=name,
                first=found[0],
                second=found[1],
            )
        )
    return found[0] if found else None


def _match(written: Sequence[str], columns: Sequence[str]) -> dict[str, str]:
    matched = {}
    for name in written:
        if (found := find_column(name, columns)) is not None:
            matched[name] = found
    return matched


def _refuse_slips(
    text: str,
    tree: Node,
    params: tuple[str, ...],
    predictors: Mapping[str, str],
    columns: Sequence[str],
) -> None:
    """Refuse, with a hint, what would fit but is surely not what was meant."""
    variables = {*predictors, *(() if predictors else ("x", *map(symbol_for, columns[:30])))}
    for name in params:
        for column in columns:
            own = symbol_for(column)
            if len(own) > 2 and name.lower() == own.lower() and column not in predictors.values():
                raise FormulaError(
                    tr(
                        "{name} would be a parameter. For the column, write {own}.",
                        name=name,
                        own=own,
                    )
                )
    for loose in re.finditer(r"\be *(?:\^|\*\*) *(-?([\w.]+) *[*/] *(\w+))", text):
        if loose[2] not in variables and loose[3] in variables:
            raise FormulaError(
                tr(
                    "The power of e would end at {end}. Write e^({power}).",
                    end=loose[2],
                    power=loose[1],
                )
            )
    if tree.op in COMPARISONS:
        raise FormulaError(
            tr("The formula is only a comparison. Write IF(x > 2, a, b), or y = ...")
        )
    if not params:
        raise FormulaError(
            tr(
                "The formula has no parameter to fit. For a straight line use 'line', or "
                "write the parameters out, as in a*x + b."
            )
        )
    if not predictors and (len(params) > 1 or len(params[0]) > 2 or tree.op != "name"):
        _refuse_constant(text, params, columns)


def _refuse_constant(text: str, params: tuple[str, ...], columns: Sequence[str]) -> None:
    if re.fullmatch(r"[A-Za-z][A-Za-z0-9 -]{2,}", text.strip()):
        close = difflib.get_close_matches(text.lower(), CATALOGUE, n=1, cutoff=0.5)
        advice = (
            tr("Did you mean '{close}'?", close=close[0])
            if close
            else tr("Try 'line', or a formula in x.")
        )
        raise FormulaError(
            sentences(tr("There is no model named '{name}'.", name=text.strip()), advice)
        )
    # The t of e^(-kt) is the one letter, beside x, that is commonly run together.
    params += ("t",) * ("t" not in params and any(run_together(name, "t") for name in params))
    wanted = functools.reduce(
        lambda first, last: tr("{first} or {last}", first=first, last=last),
        map(symbol_for, columns[:5] or ["x"]),
    )
    raise VariableError(
        tr(
            "The formula does not use {wanted}, so it cannot follow the data. Write {wanted} "
            "for the variable, or say which of {params} it is.",
            wanted=wanted,
            params=joined(params),
        ),
        params,
    )
