"""Tokens to a tree, by recursive descent. The text is never executed."""

import difflib
import functools
import itertools
import math
import re
from dataclasses import dataclass

from fitcore.formula.tokens import NAME, Token, fault, tokenize
from fitcore.formula.tree import COMPARISONS, FUNCTIONS, PI, Node, apply, number, symbol
from fitcore.text.errors import FormulaError

MAX_LENGTH = 1000
MAX_NESTING = 40

# These words are functions wherever they stand.
SPELLINGS = {name: name for name in FUNCTIONS if name != "erfc"} | {"log": "ln"}
SPELLINGS |= {f"arc{name[1:]}": name for name in FUNCTIONS if name[1:] in FUNCTIONS}
# These are functions only before a bracket, so `min` and `max` can be parameters too.
CALLS = SPELLINGS | {"erfc": "erfc", "lg": "log10", "min": "min", "max": "max"}
CALLS |= {"if": "if", "ifelse": "if", "where": "if"}
_DECIMAL_POINT = "Write decimals with a point, as in 1.5."


@dataclass(frozen=True)
class Formula:
    """The right side as a tree, and the name on the left side if one was written."""

    left: str | None
    tree: Node


@functools.lru_cache(maxsize=256)
def parse(text: str) -> Formula:
    if len(text) > MAX_LENGTH:
        raise FormulaError(
            f"The formula has {len(text):,} characters; the limit is {MAX_LENGTH:,}. Shorten it."
        )
    left, tokens = _split_sides(tokenize(text))
    if len(tokens) == 1:
        raise FormulaError("The formula is empty. Type one such as a*x + b.")
    return Formula(left, _Parser(tokens).whole())


def symbol_for(column: str) -> str:
    """What a formula calls a column: `Time (s)` is `Time`; any other name is itself."""
    stem = re.split(r"[(\[（]|\s/|/\s", column, maxsplit=1)[0].strip()
    return stem if NAME.fullmatch(stem) else column


def _split_sides(tokens: list[Token]) -> tuple[str | None, list[Token]]:
    depths = itertools.accumulate((token.kind == "(") - (token.kind == ")") for token in tokens)
    outside = (i for i, depth in enumerate(depths) if not depth)
    split = next((i for i in outside if tokens[i].kind in ("=", "~")), None)
    if split is None:
        return None, tokens
    shape = [token.kind.replace("quoted", "name") for token in tokens[:split]]
    called = shape == ["name", "(", "name", ")"] and tokens[0].text.lower() not in SPELLINGS
    if shape and shape != ["name"] and not called:
        advice = "Solve for y, or compute that quantity as a column and fit it."
        raise fault("The left side must be one name, such as y,", 0, advice)
    return (tokens[0].text if shape else None), tokens[split + 1 :]


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.at = 0
        self.depth = 0

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def take(self) -> Token:
        self.at += 1
        return self.tokens[self.at - 1]

    def whole(self) -> Node:
        tree = self.sum()
        if self.next.kind == ")":
            raise fault("There is a ) with no (", self.next.position, "Remove it or add a (.")
        if self.next.kind == ",":
            raise fault("There is a comma", self.next.position, _DECIMAL_POINT)
        if self.next.kind in COMPARISONS:
            advice = "Put it in brackets, as in a*(x > 2), or write IF(x > 2, a, b)."
            raise fault("There is a bare comparison", self.next.position, advice)
        if self.next.kind != "end":
            raise fault(f"There is a second {self.next.text}", self.next.position, "Remove it.")
        return tree

    def condition(self) -> Node:
        """What brackets may hold: a sum, or sums compared, as in `0 < x <= 5`."""
        sides, tests = [self.sum()], []
        while self.next.kind in (*COMPARISONS, "="):
            kind = self.take().kind
            sides.append(self.sum())
            tests.append(apply("==" if kind == "=" else kind, *sides[-2:]))
        return functools.reduce(functools.partial(apply, "*"), tests or sides)

    def bracketed(self, opening: Token) -> list[Node]:
        self.descend(opening)
        values = [self.condition()]
        while self.next.kind == ",":
            self.take()
            values.append(self.condition())
        if self.take().kind != ")":
            raise fault("Nothing closes the (", opening.position, "Add a ).")
        self.depth -= 1
        return values

    def call(self, token: Token, op: str) -> Node:
        values = self.bracketed(self.take())
        if op in ("min", "max"):
            if len(values) < 2:
                advice = f"Write {token.text}(x, 0), or {token.text}*(...) to multiply."
                raise fault(f"{token.text} needs two values or more", token.position, advice)
            return functools.reduce(functools.partial(apply, op), values)
        if op == "if" and len(values) != 3:
            advice = f"Write {token.text}(x < 2, value if true, value if false)."
            raise fault(f"{token.text} needs three values", token.position, advice)
        if op != "if" and len(values) != 1:
            raise fault(f"{token.text} takes one value", token.position, _DECIMAL_POINT)
        return apply(op, *values)

    def sum(self) -> Node:
        tree = self.product()
        while self.next.kind in ("+", "-"):
            tree = apply(self.take().kind, tree, self.product())
        return tree

    def product(self) -> Node:
        tree = self.signed()
        while True:
            kind = self.next.kind
            if kind in ("*", "/"):
                tree = apply(self.take().kind, tree, self.signed())
            elif kind in ("name", "quoted", "(", "√"):
                tree = apply("*", tree, self.signed())
            elif kind == "number":
                advice = "Write * to multiply or ^ for a power."
                raise fault(f"No sign comes before {self.next.text}", self.next.position, advice)
            else:
                return tree

    def signed(self) -> Node:
        negative = False
        while self.next.kind in ("+", "-"):
            negative ^= self.take().kind == "-"
        tree = self.power()
        return apply("neg", tree) if negative else tree

    def power(self) -> Node:
        euler = self.next[:2] == ("name", "e")
        base = self.atom()
        if self.next.kind != "^":
            return base
        self.descend(self.take())
        bracketed = self.next.kind == "("
        exponent = self.signed()
        self.depth -= 1
        if euler and not bracketed and self.next.kind in ("name", "quoted"):
            advice = "Put it in brackets, as in e^(2x)."
            raise fault("It is unclear where the power of e ends", self.next.position, advice)
        return apply("exp", exponent) if euler else apply("^", base, exponent)

    def atom(self) -> Node:
        token = self.take()
        if token.kind == "number":
            if math.isinf(float(token.text)):
                raise fault("A number is too large", token.position, "The limit is 1e308.")
            return number(float(token.text))
        if token.kind == "quoted":
            return symbol(token.text)
        if token.kind == "name":
            return self.word(token)
        if token.kind not in ("(", "√"):
            what = "The formula ends" if token.kind == "end" else f"There is a {token.text}"
            raise fault(what, token.position, "A number, a name or a ( should come there.")
        if token.kind == "(":
            tree, *more = self.bracketed(token)
            if more:
                raise fault("There is a comma in the brackets", token.position, _DECIMAL_POINT)
            return tree
        self.descend(token)
        tree = apply("sqrt", self.atom())
        self.depth -= 1
        return tree

    def word(self, token: Token) -> Node:
        name, called = token.text, self.next.kind == "("
        if name in ("pi", "π"):
            return PI
        if called and name.lower() in CALLS:
            return self.call(token, CALLS[name.lower()])
        if name in SPELLINGS:
            advice = f"Write {name}(x), and {name}(x)^2 for its square."
            raise fault(f"{name} needs brackets", token.position, advice)
        if called:
            close = difflib.get_close_matches(name.lower(), CALLS, n=1)
            guess = f"Did you mean {close[0]}? " if close and len(name) > 1 else ""
            advice = f"{guess}To multiply, write {name}*(...)."
            raise fault(f"There is no function {name}", token.position, advice)
        return symbol(name)

    def descend(self, token: Token) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            what = f"The formula nests more than {MAX_NESTING} levels deep"
            raise fault(what, token.position, "Simplify it.")
