"""Tokens to a tree, by recursive descent. The text is never executed.

Each level of precedence is a method of `Parser`. From the loosest, they are `choice`, `comparison`,
`sum`, `product`, `signed`, `power` and `atom`.
"""

import difflib
import functools
import math
import re
from collections.abc import Callable, Collection, Mapping

from fitcore.formula.calls import CHAINED, LOG_TO_BASE, remark_on, resolve
from fitcore.formula.functions import CALLS, DEFINITIONS, PI_SPELLINGS, SPELLINGS
from fitcore.formula.render import to_text
from fitcore.formula.tokens import Token, error_at, tokenize
from fitcore.formula.tree import COMPARISONS, ONE, PI, Node, apply, fold, number, substitute, symbol
from fitcore.text import tr, tr_later

MAX_NESTING = 40
# Definitions can double a formula's size again and again. A formula without them stays below this.
MAX_OPERATIONS = 3000

_FACTORS = ("name", "quoted", "function", "(", "√", "frac", "e")
_VECTORS = ("beta", "theta", "par", "param", "params", "coef")
# A name that no function has, so a bracket after it is a factor.
_SYMBOL = re.compile(r"[^\W\d_](?:_\w+|[0-9₀-₉]*|max|min)")


class Parser:
    """Reads one expression. `remarks` say which reading it took wherever there were two.

    `defined` gives the trees that some names stand for.
    """

    def __init__(
        self,
        tokens: list[Token],
        variables: Collection[str] = (),
        defined: Mapping[str, Node] | None = None,
    ) -> None:
        self.tokens = tokens
        self.variables = variables
        self.defined = defined or {}
        self.remarks: list[str] = []
        self.at = 0
        self.open: list[str] = []

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def take(self) -> Token:
        token = self.next
        self.at += token.kind != "end"
        return token

    def ahead(self, count: int) -> list[str]:
        return [token.kind for token in self.tokens[self.at : self.at + count]]

    def nested(self, token: Token, read: Callable[[], Node]) -> Node:
        """Read what this token opens, one level deeper."""
        self.open.append(token.kind)
        if len(self.open) > MAX_NESTING:
            message = tr_later(
                "The formula nests more than {limit} levels deep at character {at}. Simplify it."
            )
            raise error_at(message, token.position, limit=MAX_NESTING)
        tree = read()
        self.open.pop()
        return tree

    def limited(self, tree: Node) -> Node:
        if fold(tree, lambda _, sizes: 1 + sum(sizes)) > MAX_OPERATIONS:
            message = tr_later(
                "Written out, the formula is too long at character {at}. Simplify it."
            )
            raise error_at(message, 0)
        return tree

    def remark(self, message: str, part: Node, **values: str) -> None:
        """Say how a part of the formula was read."""
        self.remarks.append(tr(message, part=to_text(self.limited(part)), **values))

    def whole(self) -> Node:
        tree = self.choice()
        token = self.next
        if token.kind == "end":
            return self.limited(tree)
        message = {
            ")": tr_later("There is a ) with no ( at character {at}. Remove it or add a (."),
            ",": tr_later(
                "There is a comma at character {at}. Write decimals with a point, as in 1.5."
            ),
            "=": tr_later("There is a second = at character {at}. Remove it."),
        }.get(token.kind, tr_later("There is a stray {text} at character {at}. Remove it."))
        raise error_at(message, token.position, text=token.text)

    def choice(self) -> Node:
        """`x < 2 ? a : b` as in Origin, or `x < 2: a, b` between braces as in Desmos."""
        test = self.comparison()
        while self.next.kind == "&":
            self.take()
            test = _defined("and", [test, self.comparison()])
        if self.next.kind not in ("?", ":") or (self.next.kind == ":" and not _is_test(test)):
            return test
        mark = self.take()
        then = self.nested(mark, self.sum)
        if self.take().kind != (":" if mark.kind == "?" else ","):
            message = tr_later(
                "The condition at character {at} needs a value for other cases. Write IF(x < 2, "
                "a, b)."
            )
            raise error_at(message, mark.position)
        return apply("if", test, then, self.nested(mark, self.choice))

    def comparison(self) -> Node:
        """A sum, or sums compared, as in `0 < x <= 5`."""
        sides, tests = [self.sum()], []
        while self.next.kind in COMPARISONS or (self.next.kind == "=" and self.open):
            kind = self.take().kind
            sides.append(self.sum())
            tests.append(apply("==" if kind == "=" else kind, *sides[-2:]))
        return functools.reduce(functools.partial(apply, "*"), tests or sides)

    def sum(self) -> Node:
        tree = self.product()
        while self.next.kind in ("+", "-"):
            tree = apply(self.take().kind, tree, self.product())
        return tree

    def factor_follows(self) -> bool:
        return self.next.kind in _FACTORS or (self.next.kind == "|" and self.open[-1:] != ["|"])

    def product(self) -> Node:
        tree = last = self.signed()
        while True:
            if self.next.kind == "/":
                self.take()
                tree = last = apply("/", tree, self.divisor(last))
            elif self.next.kind == "*" or self.factor_follows():
                self.at += self.next.kind == "*"
                last = self.signed()
                tree = apply("*", tree, last)
            elif self.next.kind == "number":
                message = tr_later(
                    "No sign comes before {text} at character {at}. Write * to multiply or ^ for "
                    "a power."
                )
                raise error_at(message, self.next.position, text=self.next.text)
            else:
                return tree

    def divisor(self, above: Node) -> Node:
        """A number over a number is a fraction. Otherwise a product with no spaces divides."""
        first = tree = self.signed()
        if not (_is_number(above) and _is_number(first)):
            tree = self.implicit_product(first, lambda token: not token.spaced)
        if tree is not first:
            self.remark(tr_later("All of {part} is read as the divisor."), tree)
        elif self.factor_follows():
            message = tr_later(
                "Only {part} is read as the divisor. To divide by more, use brackets."
            )
            self.remark(message, tree)
        return tree

    def implicit_product(self, tree: Node, belongs: Callable[[Token], bool]) -> Node:
        """The tree, times the factors that follow it with no sign for as long as they belong."""
        while self.factor_follows() and belongs(self.next):
            tree = apply("*", tree, self.power())
        return tree

    def is_letter(self, token: Token) -> bool:
        """Whether the next token is a plain name, and neither a function nor the base e."""
        called = token.text.lower() in CALLS and self.ahead(2)[1:] == ["("]
        special = called or token.text in SPELLINGS or self.is_euler()
        return token.kind == "quoted" or (token.kind == "name" and not special)

    def is_euler(self) -> bool:
        return self.next.text == "e" and self.ahead(2) in (["name", "^"], ["e", "^"])

    def signed(self) -> Node:
        negative = False
        while self.next.kind in ("+", "-"):
            negative ^= self.take().kind == "-"
        tree = self.power()
        return apply("neg", tree) if negative else tree

    def power(self) -> Node:
        euler = self.is_euler()
        base = self.atom()
        if self.next.kind != "^":
            return base
        exponent = self.nested(self.take(), self.power_of_e if euler else self.exponent)
        return apply("exp", exponent) if euler else apply("^", base, exponent)

    def exponent(self) -> Node:
        return self.implicit_product(
            self.signed(), lambda token: token.joined and self.is_letter(token)
        )

    def power_of_e(self) -> Node:
        if self.next.kind == "(":
            return self.signed()
        first = self.signed()
        tree = self.implicit_product(
            first, lambda token: not token.spaced and self.is_letter(token)
        )
        if self.next.kind == "(" and self.tokens[self.at - 1].text not in self.variables:
            tree = self.implicit_product(tree, lambda token: not token.spaced and token.kind == "(")
        if self.is_letter(self.next):
            message = tr_later(
                "It is unclear where the power of e ends at character {at}. Put it in brackets: "
                "e^(2x)."
            )
            raise error_at(message, self.next.position)
        if tree is not first or self.next.kind in ("/", "("):
            message = tr_later("The power of e is read as {part}. To change it, use brackets.")
            self.remark(message, tree)
        return tree

    def atom(self) -> Node:
        token = self.take()
        match token.kind:
            case "number":
                if math.isinf(float(token.text)):
                    message = tr_later(
                        "A number is too large at character {at}. The limit is 1e308."
                    )
                    raise error_at(message, token.position)
                return number(float(token.text))
            case "e":
                return apply("exp", ONE)
            case "quoted":
                return self.named(token.text)
            case "name":
                return self.word(token)
            case "function":
                return self.call(token)
            case "(":
                return self.group(token)
            case "|":
                tree = self.nested(token, self.sum)
                if self.take().kind != "|":
                    message = tr_later("Nothing closes the | at character {at}. Add a |.")
                    raise error_at(message, token.position)
                return apply("abs", tree)
            case "frac":
                return apply("/", self.nested(token, self.atom), self.nested(token, self.atom))
            case "√" if token.text == r"\sqrt" and self.next.text == "[":
                degree = self.nested(token, self.atom)
                return apply("^", self.nested(token, self.atom), apply("/", ONE, degree))
            case "√":
                return apply("sqrt", self.nested(token, self.atom))
            case "end":
                message = tr_later(
                    "The formula ends at character {at}. A number, a name or a ( should come there."
                )
            case _:
                message = tr_later(
                    "There is a {text} at character {at}. A number or a name should come there."
                )
        raise error_at(message, token.position, text=token.text)

    def group(self, opening: Token) -> Node:
        tree, *more = self.values(opening)
        if more:
            message = tr_later(
                "There is a comma in the brackets at character {at}. Write decimals with a point, "
                "as in 1.5."
            )
            raise error_at(message, opening.position)
        if opening.text == r"\{" and _is_test(tree):
            message = tr_later(
                "A formula cannot limit x at character {at}. Remove the limit, and leave out "
                "those rows."
            )
            raise error_at(message, opening.position)
        return tree

    def values(self, opening: Token) -> list[Node]:
        found = [self.nested(opening, self.choice)]
        while self.next.kind in (",", ";"):
            self.take()
            found.append(self.nested(opening, self.choice))
        if self.take().kind != ")":
            message = tr_later("Nothing closes the ( at character {at}. Add a ).")
            raise error_at(message, opening.position)
        return found

    def named(self, name: str) -> Node:
        return self.defined.get(name) or symbol(name)

    def word(self, token: Token) -> Node:
        """A name that is not quoted: π, a function, an entry of a vector, or a symbol."""
        name, bracket = token.text, self.next
        known = name in self.variables or name in self.defined
        if name in PI_SPELLINGS[:2] or (name in PI_SPELLINGS and not known):
            if self.ahead(2) == ["(", ")"]:
                self.at += 2
            elif name in PI_SPELLINGS[2:]:
                self.remarks.append(
                    tr("{name} is read as π. For a name, put it between backticks.", name=name)
                )
            return PI
        called = bracket.kind == "("
        if name in SPELLINGS or (called and (name.lower() in CALLS or LOG_TO_BASE.fullmatch(name))):
            return self.call(token)
        if not called or bracket.text == "{":
            return self.named(name)
        inside = self.tokens[self.at + 1]
        indexed = self.ahead(3) == ["(", "number", ")"] and inside.text.isdecimal() and not known
        if indexed and (bracket.text == "[" or _SYMBOL.fullmatch(name) or name in _VECTORS):
            self.at += 3
            return self.named(name + inside.text)  # NumPy's p[0] and MATLAB's b(1)
        # f(x), J0(x) and T (s) are no products.
        applied = bracket.text == "(" and self.ahead(3) == ["(", "name", ")"]
        if applied or not (known or _SYMBOL.fullmatch(name)):
            close = difflib.get_close_matches(name.lower(), CALLS, n=1) if len(name) > 1 else []
            if close:
                message = tr_later(
                    "There is no function {name} at character {at}. Did you mean {close}? To "
                    "multiply, write {name}*(...)."
                )
                raise error_at(message, token.position, name=name, close=close[0])
            message = tr_later(
                "There is no function {name} at character {at}. To multiply, write {name}*(...)."
            )
            raise error_at(message, token.position, name=name)
        if not known:
            self.remarks.append(tr("{name}(...) is read as the product {name}*(...).", name=name))
        return self.named(name)

    def call(self, token: Token) -> Node:
        """A function with its values, also as in `sin x` and `sin^2(x)`."""
        exponent = self.nested(self.take(), self.raised) if self.next.kind == "^" else None
        if self.next.kind == "(":
            opening = self.take()
            values = self.values(opening)
            if len(values) == 2 and token.text == "Log" and opening.text == "[":
                values.reverse()  # Mathematica gives the base first.
        elif self.factor_follows() or self.next.kind == "number":
            values = [
                self.nested(token, lambda: self.implicit_product(self.power(), self.is_letter))
            ]
            if values[0].args or self.next.kind in ("*", "/"):
                message = tr_later("{name} is applied to {part} alone.")
                self.remark(message, values[0], name=token.text)
        else:
            message = tr_later("{text} needs brackets at character {at}. Write {text}(x).")
            raise error_at(message, token.position, text=token.text)
        if exponent is None:
            return self.applied(token, values)
        if not (exponent.op == "number" and exponent.value > 0):
            message = tr_later(
                "The power of {text} is unclear at character {at}. Write arcsin(x) or sin(x)^n."
            )
            raise error_at(message, token.position, text=token.text)
        return apply("^", self.applied(token, values), exponent)

    def raised(self) -> Node:
        return self.atom() if self.next.kind in ("number", "(") else self.signed()

    def applied(self, token: Token, values: list[Node]) -> Node:
        own = self.tokens[self.tokens.index(token) : self.at]
        decimal_comma = any(
            (a.kind, b.kind, c.kind, c.spaced) == ("number", ",", "number", False)
            for a, b, c in zip(own, own[1:], own[2:], strict=False)
        )
        if len(values) == 1 and (remark := remark_on(token.text)):
            self.remarks.append(remark)
        op, operands = resolve(token, values, decimal_comma)
        if op in CHAINED:
            return functools.reduce(lambda a, b: _defined(op, [a, b]), operands)
        return _defined(op, operands)


def _defined(op: str, values: list[Node]) -> Node:
    if op not in DEFINITIONS:
        return apply(op, *values)
    tree = Parser(tokenize(DEFINITIONS[op])).whole()
    return substitute(tree, dict(zip("uv", values, strict=False)))


def _is_number(tree: Node) -> bool:
    return (tree.args[0] if tree.op == "neg" else tree).op == "number"


def _is_test(tree: Node) -> bool:
    return (tree.args[1] if tree.op == "*" else tree).op in COMPARISONS
