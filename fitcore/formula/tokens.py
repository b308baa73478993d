"""Text to tokens, each of which keeps its position so that an error can point at it."""

import re
from typing import NamedTuple

from fitcore.text.errors import FormulaError

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans(_RAISED + "⁻", "0123456789-")
NAME = re.compile(rf"[^\W\d{_RAISED}π][^\W{_RAISED}π]*")

# One character for one, so that positions hold.
_PLAIN = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | str.maketrans(
    "−–—×·⋅∙∗÷∕[]{}", "---*****//()()"
)
_TOKEN = re.compile(
    rf"""(?P<space>\s+)
    | (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)
    | (?P<quoted>`(?:[^`]|``)+`)
    | (?P<raised>⁻?[{_RAISED}]+)
    | (?P<name>π|{NAME.pattern})
    | (?P<sign>\*\*|[<>=!~]=|<>|[-+*/^()=~√<>≤≥≠,])""",
    re.VERBOSE,
)
_SIGNS = {"**": "^", "≤": "<=", "≥": ">=", "≠": "!=", "<>": "!=", "~=": "!="}
_ADVICE = {
    "|": "Write abs(x) for an absolute value.",
    "`": "Put a backtick on each side of the name.",
    ".": "Write a function by its name alone, as in exp(x).",
}


class Token(NamedTuple):
    """`kind` is number, name, quoted, end, or the sign itself."""

    kind: str
    text: str
    position: int


def fault(what: str, position: int, advice: str) -> FormulaError:
    return FormulaError(f"{what} at character {position + 1}. {advice}", position)


def tokenize(text: str) -> list[Token]:
    plain = text.translate(_PLAIN)
    tokens: list[Token] = []
    at = 0
    while at < len(text):
        match = _TOKEN.match(plain, at)
        if match is None:
            advice = _ADVICE.get(plain[at], "Use numbers, names, brackets and + - * / ^.")
            raise fault(f"A formula cannot hold {text[at]!r}", at, advice)
        kind, word = match.lastgroup or "", match.group()
        if kind == "sign":
            tokens.append(Token(_SIGNS.get(word, word), word, at))
        elif kind == "raised":
            parts = [("^", "^"), ("(", "("), ("number", word.translate(_LOWERED)), (")", ")")]
            tokens += [Token(*part, at) for part in parts]
        elif kind == "quoted":
            tokens.append(Token(kind, text[at + 1 : match.end() - 1].replace("``", "`"), at))
        elif kind != "space":
            tokens.append(Token(kind, word, at))
        at = match.end()
    return [*tokens, Token("end", "", len(text))]
