"""A formula's whole text to its tree, with notes on how it was read."""

import functools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from fitcore.formula.parser import Parser
from fitcore.formula.statements import read_statements
from fitcore.formula.tokens import NAME, Token, error_at
from fitcore.formula.tree import Node
from fitcore.formula.words import WordSplitter
from fitcore.text import current_language, tr_later
from fitcore.text.notes import Note


@dataclass(frozen=True)
class Formula:
    """The right side as a tree and as text, and the name on the left side if one was written.

    Wherever two readings were possible, one of `notes` says which was taken.
    """

    left: str | None
    tree: Node
    right: str
    notes: tuple[Note, ...]


def parse(text: str, variables: Iterable[str] = (), closed: bool = False) -> Formula:
    """Read a formula. Raises `FormulaError`, which points at the character at fault.

    Parameters
    ----------
    text
        As a textbook or another program writes it.
    variables
        The names that a coefficient may be written against, as m is against x in `mx`.
    closed
        True if the formula can use no name but these, so that any word made of them is a product.

    Returns
    -------
    Formula

    Examples
    --------
    >>> parse("y = mx + b", ["x"]).tree
    (+ (* m x) b)
    """
    return _parse(text, tuple(variables), closed, current_language())


@functools.lru_cache(maxsize=256)
def _parse(text: str, variables: tuple[str, ...], closed: bool, _language: str) -> Formula:
    """The language is an argument only so that the cache keeps each one's notes apart."""
    statements, _ = read_statements(text)
    defined: dict[str, Node] = {}
    remarks: list[str] = []
    for i, (left, tokens) in enumerate(statements, start=1):
        tokens = _without_r_wrappers(tokens) if "~" in text else tokens
        words = WordSplitter(tokens, variables, defined, closed)
        parser = Parser(words.split(), variables, defined)
        tree = parser.whole()
        remarks += words.remarks + parser.remarks
        if later := statements[i:]:
            if left is None or not any(t.text == left for s in later for t in s.tokens):
                message = tr_later(
                    "The part at character {at} is not used by what follows it. Give one formula."
                )
                raise error_at(message, tokens[0].position)
            defined[left] = tree
    right = text.split("=", 1)[1] if left and re.match(r"[^=~(<]*=", text) else text
    notes = tuple(Note("formula", remark) for remark in dict.fromkeys(remarks))
    return Formula(left, tree, (text if defined else right).strip(), notes)


def _without_r_wrappers(tokens: list[Token]) -> list[Token]:
    """R wraps arithmetic in `I(...)`, which leaves plain brackets."""
    pairs = zip(tokens, [*tokens[1:], tokens[-1]], strict=True)
    return [t for t, after in pairs if (t.kind, t.text, after.text) != ("name", "I", "(")]


def written_names(text: str) -> set[str]:
    """The words of the right side, before any is split."""
    statements, _ = read_statements(text)
    return {t.text for s in statements for t in s.tokens if t.kind in ("name", "quoted")}


def find_variable(text: str, names: Sequence[str]) -> str | None:
    """The name under which a formula uses its one variable, if it does.

    That is one of `names`, or else the t of `f(t) =`, Prism's X, Desmos's x_1 or a spreadsheet's
    one moving cell. A name written alone comes before one that is run together with another.
    """
    statements, declared = read_statements(text)
    tokens = [token for statement in statements for token in statement.tokens]
    cells = {t.text for t in tokens if t.kind == "name" and re.fullmatch(r"[A-Z][0-9]+", t.text)}
    moving = cells if text.lstrip().startswith("=") and len(cells) == 1 else ()
    candidates = [*names, *filter(None, [declared]), "X", "x_1", "x₁"]

    def among(found: list[Token]) -> list[str]:
        words = {token.text for token in found if token.kind in ("name", "quoted")}
        return [name for name in candidates if name in words]

    alone = among(tokens)
    joined = [c for c in candidates if c in among(WordSplitter(tokens, [c], (), False).split())]
    # In y = mx + c the variable is x, even if a column is called c.
    last = [token.text for token in tokens[-3:-1]]
    once = alone and sum(token.text == alone[0] for token in tokens) == 1
    if once and last == ["+", alone[0]] and joined[:1] == ["x"]:
        return "x"
    return next(iter([*alone, *joined, *moving]), None)


def symbol_for(column: str) -> str:
    """What a formula calls a column: `Time (s)` is `Time`; any other name is itself."""
    stem = re.split(r"[(\[（]|\s/|/\s", column, maxsplit=1)[0].strip()
    return stem if NAME.fullmatch(stem) else column


def column_symbols(columns: Iterable[str]) -> tuple[str, ...]:
    """Every name by which a formula can mean one of these columns."""
    return tuple(dict.fromkeys(name for column in columns for name in (symbol_for(column), column)))
