"""What stands round an expression: a left side, a function's heading, or earlier definitions."""

import itertools
import re
from typing import NamedTuple

from fitcore.formula.functions import SPELLINGS
from fitcore.formula.tokens import Token, error_at, plain_text, tokenize
from fitcore.text import tr, tr_later
from fitcore.text.errors import FormulaError

_LIST = r"\w[\w\s,]*"
_HEADING = re.compile(
    rf"""\s*(?:
      def\s+\w+\s*\(\s*(?P<python>{_LIST})\)\s*:\s*(?:return\b)?
    | (?:\w+\s*(?:=|<-)\s*)?(?:
        lambda\s+(?P<unnamed>{_LIST}):
      | function\s*\(\s*(?P<r>{_LIST})\)
      | @\s*\(\s*(?P<matlab>{_LIST})\))
    | return\s
    | (?P<wrapper>\{{\s*\\displaystyle)
    )""",
    re.VERBOSE,
)
_NAMES = ("name", "quoted")


class Statement(NamedTuple):
    """`tokens` are those of the right side, and close with one of the kind `end`."""

    left: str | None
    tokens: list[Token]


def read_statements(text: str) -> tuple[list[Statement], str | None]:
    """The definitions and then the formula, and the variable that `f(t) =` or its like declares."""
    plain = plain_text(text)
    start, end, declared = 0, len(text), None
    if heading := _HEADING.match(plain):
        start = heading.end()
        if heading["wrapper"]:
            end = len(plain.rstrip().removesuffix("}"))
        elif heading.lastgroup:
            arguments = re.findall(r"\w+", heading[heading.lastgroup])
            declared = arguments[-1 if heading["matlab"] else 0]
    statements = []
    for tokens in _divided(tokenize(text, start, end)):
        left, right = _sides(tokens)
        if len(left) > 2:
            declared = left[2].text
        statements.append(Statement(left[0].text if left else None, right))
    if not statements or len(statements[-1].tokens) == 1:
        raise FormulaError(tr("The formula is empty. Type one such as a*x + b."))
    return statements, declared


def _divided(tokens: list[Token]) -> list[list[Token]]:
    """A statement ends at a semicolon, or where the next `name =` begins."""
    parts: list[list[Token]] = [[]]
    depth = 0
    for i, token in enumerate(tokens):
        depth += (token.kind == "(") - (token.kind == ")")
        part = parts[-1]
        ends = token.kind == "end" or (token.kind == ";" and not depth)
        begins = token.spaced and token.kind in _NAMES and tokens[i + 1].kind == "=" and not depth
        begins = begins and any(t.kind == "=" for t in part[:-1])
        if ends or begins:
            part.append(Token("end", "", token.position))
            parts.append([])
        if not ends:
            parts[-1].append(token)
    return [part for part in parts if len(part) > 1]


def _sides(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    kinds = ["name" if token.kind in _NAMES else token.kind for token in tokens]
    if kinds[:3] == ["name", "<", "-"] and not tokens[2].spaced:
        return tokens[:1], tokens[3:]
    depths = itertools.accumulate((kind == "(") - (kind == ")") for kind in kinds)
    split = next(
        (i for i, depth in enumerate(depths) if not depth and kinds[i] in ("=", "~")), None
    )
    if split is None:
        return [], tokens
    left, shape = tokens[:split], "".join(kinds[:split])
    called = re.fullmatch(r"name\(name([,;]name)*\)", shape)
    if shape not in ("", "name") and (not called or left[0].text.lower() in SPELLINGS):
        raise error_at(
            tr_later(
                "The left side must be one name, such as y, at character {at}. Solve for y, or "
                "compute that quantity as a column and fit it."
            ),
            left[0].position,
        )
    return left, tokens[split + 1 :]
