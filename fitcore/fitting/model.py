"""A formula bound to the data's columns, which settles what is predictor and what parameter."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fitcore.fitting.catalogue import CATALOGUE, Entry, lookup
from fitcore.formula import Node, latex_name, names, parse, symbol_for, to_latex, to_text, walk
from fitcore.formula.parser import SPELLINGS
from fitcore.solvers.structure import is_linear
from fitcore.text.errors import FormulaError

MAX_PARAMETERS = 30


class VariableError(FormulaError):
    """No name in the formula matches a predictor. `candidates` are the names that might."""

    def __init__(self, message: str, candidates: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.candidates = candidates


@dataclass(frozen=True, eq=False)
class Model:
    """`name` is the text as given; `predictors` maps the formula's symbols to columns."""

    name: str
    response: str
    tree: Node
    params: tuple[str, ...]
    predictors: Mapping[str, str]
    entry: Entry | None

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
        raise FormulaError("The model must be text: a formula such as 'a*x + b', or a name.")
    entry = lookup(text)
    formula = parse(entry.formula if entry else text)
    written = names(formula.tree)
    predictors = _match(("x",) if entry and "x" in written else () if entry else written, columns)
    params = tuple(name for name in written if name not in predictors)
    if entry is None:
        _refuse_slips(text, formula.tree, params, predictors, columns)
        if formula.left in params or ("y" in params and formula.left is None):
            raise FormulaError(
                f"{formula.left or 'y'} is what is fitted, so it cannot be on the right side. "
                "Solve for it, or give the parameter another name."
            )
    elif "x" in params:
        raise FormulaError(
            f"'{entry.name}' takes one predictor, and there are {len(columns)}. "
            "Pass one column, or type a formula that names them."
        )
    if len(params) > MAX_PARAMETERS:
        raise FormulaError(
            f"The formula has {len(params)} parameters; the limit is {MAX_PARAMETERS}. Use fewer."
        )
    return Model(text, formula.left or "y", formula.tree, params, predictors, entry)


def find_column(name: str, columns: Sequence[str]) -> str | None:
    """The column that a name in a formula stands for, in full or by its symbol."""
    found = [name] if name in columns else [c for c in columns if symbol_for(c) == name]
    if len(found) > 1:
        raise FormulaError(
            f"{name} could be the column '{found[0]}' or '{found[1]}'. "
            "Write the whole name between backticks."
        )
    return found[0] if found else None


def _match(written: Sequence[str], columns: Sequence[str]) -> dict[str, str]:
    if len(columns) == 1 and "x" in written:
        return {"x": columns[0]}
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
        for variable in sorted(variables):
            if meant := _run_together(name, variable):
                raise FormulaError(
                    f"{name} would be one parameter. Write {meant} if that is what you meant; "
                    "if not, give the parameter another name.",
                    text.find(name),
                )
        for column in columns:
            own = symbol_for(column)
            if len(own) > 2 and name.lower() == own.lower() and column not in predictors.values():
                raise FormulaError(f"{name} would be a parameter. For the column, write {own}.")
    for node in walk(tree):
        base = node.args[0].name if node.op == "^" else ""
        if base in params and re.fullmatch(r"\we", base) and node.args[1].names & variables:
            raise FormulaError(f"{base} would be one parameter. Write {base[0]}*e^(...).")
    for loose in re.finditer(r"\be *(?:\^|\*\*) *(-?([\w.]+) *[*/] *(\w+))", text):
        if loose[2] not in variables and loose[3] in variables:
            raise FormulaError(f"The power of e would end at {loose[2]}. Write e^({loose[1]}).")
    if not params:
        raise FormulaError(
            "The formula has no parameter to fit. For a straight line use 'line', "
            "or write the parameters out, as in a*x + b."
        )
    if not predictors and (len(params) > 1 or len(params[0]) > 2 or tree.op != "name"):
        _refuse_constant(text, params, columns)


def _run_together(name: str, variable: str) -> str | None:
    """`b*x` for `bx`, `a*x^2` for `ax2` and `sin(x)` for `sinx`."""
    match = re.fullmatch(rf"([^\W\d_]\d*|{'|'.join(SPELLINGS)}){re.escape(variable)}(\d?)", name)
    if match is None or match[2] in ("0", "1"):
        return None
    used = f"{variable}^{match[2]}" if match[2] else variable
    return f"{match[1]}({used})" if match[1] in SPELLINGS else f"{match[1]}*{used}"


def _refuse_constant(text: str, params: tuple[str, ...], columns: Sequence[str]) -> None:
    if re.fullmatch(r"[A-Za-z][A-Za-z0-9 -]{2,}", text.strip()):
        close = difflib.get_close_matches(text.lower(), CATALOGUE, n=1, cutoff=0.5)
        advice = f"Did you mean '{close[0]}'?" if close else "Try 'line', or a formula in x."
        raise FormulaError(f"There is no model named '{text.strip()}'. {advice}")
    wanted = " or ".join(symbol_for(column) for column in columns[:5])
    raise VariableError(
        f"The formula does not use {wanted}, so it cannot follow the data. "
        f"Write {wanted} for the variable, or say which of {', '.join(params)} it is.",
        params,
    )
