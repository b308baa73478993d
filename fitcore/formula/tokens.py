"""Text to tokens, each of which keeps its position so that an error can point at it.

LaTeX's commands, MATLAB's dots and NumPy's prefixes end here: they give the same tokens as the
plain spelling.
"""

import re
import unicodedata
from typing import NamedTuple

from fitcore.formula.functions import CALLS, GREEK
from fitcore.text import tr, tr_later
from fitcore.text.errors import FormulaError

MAX_LENGTH = 1000

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = str.maketrans(_RAISED + "⁻", "0123456789-")
_FRACTIONS = "½⅓⅔¼¾"
_LETTER = rf"[^\W{_RAISED}π]"
NAME = re.compile(rf"(?![\d{_FRACTIONS}]){_LETTER}+")

# One character for one, so that positions hold: full-width forms, an equation editor's italics.
PLAIN = {
    code: ord(unicodedata.normalize("NFKC", chr(code)))
    for code in (*range(0xFF01, 0xFF5F), *range(0x1D400, 0x1D800), *map(ord, "ℎℯ"))
} | str.maketrans("−–—×·⋅∙∗÷∕∼≈", "---*****//~=")

_BRACED = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_STYLE = r"\\(?:operatorname|mathrm|mathit|text|textrm|hat|widehat|rm)(?![A-Za-z])"
_BELOW = rf"_(?:{_BRACED}|{_STYLE}{_BRACED}|\\[A-Za-z]+)"
_TOKEN = re.compile(
    rf"""(?P<space>\s+|\\[,;:!\s]|\\q?quad)
    | (?P<cell>\$[A-Z]{{1,2}}\$?[0-9]+(?!\w)|[A-Z]{{1,2}}\$[0-9]+)
    | (?P<silent>\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![A-Za-z])|\\[][()]
        |[$\u0302\u200b\u2061\u2062])
    | (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)
    | (?P<quoted>`(?:[^`]|``)+`)
    | (?P<raised>⁻?[{_RAISED}]+)
    | (?P<fraction>[{_FRACTIONS}]|\\[dt]?frac\s*[0-9][0-9])
    | (?P<library>(?:(?:np|numpy|jnp|[mM]ath|scipy|sp|special)\.)+(?P<member>[A-Za-z]\w*))
    | (?P<styled>{_STYLE}\s*\{{\s*(?P<inside>{NAME.pattern})\s*\}}(?P<under>{_BELOW}|_\w)?)
    | (?P<command>\\(?P<word>[A-Za-z]+)(?P<below>{_BELOW}|_\w)?\s*)
    | (?P<indexed>(?P<stem>{NAME.pattern})(?P<index>{_BELOW}))
    | (?P<name>π|{NAME.pattern})
    | (?P<sign>\*\*|\.[*/^]|[<>=!~]=|<>|&&|\\[{{}}]|[-+*/^()\[\]{{}}=~√<>≤≥≠,;:?|&])""",
    re.VERBOSE,
)
_SIGNS = {"**": "^", ".^": "^", ".*": "*", "./": "/", "&&": "&"}
_SIGNS |= {"≤": "<=", "≥": ">=", "≠": "!=", "<>": "!=", "~=": "!="}
_SIGNS |= dict.fromkeys(("[", "{", r"\{"), "(") | dict.fromkeys(("]", "}", r"\}"), ")")
_COMMANDS = {"cdot": "*", "times": "*", "ast": "*", "div": "/", "sim": "~", "approx": "="}
_COMMANDS |= {"lt": "<", "gt": ">", "le": "<=", "leq": "<=", "ge": ">=", "geq": ">="}
_COMMANDS |= {"ne": "!=", "neq": "!=", "sqrt": "√", "lvert": "|", "rvert": "|", "vert": "|"}
_COMMANDS |= dict.fromkeys(("frac", "dfrac", "tfrac", "cfrac"), "frac")
_ADVICE = {
    "`": tr_later("Put a backtick on each side of the name."),
    ".": tr_later("Write a function by its name alone, as in exp(x)."),
}
_USUAL_ADVICE = tr_later("Use numbers, names, brackets and + - * / ^.")
_CANNOT_HOLD = tr_later("A formula cannot hold {text} at character {at}. {advice}")


class Token(NamedTuple):
    """`kind` is number, name, quoted, function, frac, e, end, or the sign that the text stands for.

    A quoted name is never split or taken for a function. A token is `spaced` if a space comes
    before it, and `joined` if it was written in one word with the token before it.
    """

    kind: str
    text: str
    position: int
    spaced: bool = False
    joined: bool = False


def error_at(message: str, position: int, **values: object) -> FormulaError:
    """An error at one character, whose number goes in the message's `{at}`."""
    return FormulaError(tr(message, at=position + 1, **values), position)


def plain_text(text: str) -> str:
    """The text in ordinary characters, each in its own place."""
    if len(text) > MAX_LENGTH:
        raise FormulaError(
            tr(
                "The formula has {count:,} characters; the limit is {limit:,}. Shorten it.",
                count=len(text),
                limit=MAX_LENGTH,
            )
        )
    plain = text.translate(PLAIN)
    semicolons = (found.start() for found in re.finditer(r"(?<!\\);", plain))
    if any(plain.count("(", 0, at) > plain.count(")", 0, at) for at in semicolons):
        # A spreadsheet that puts ; between values writes its decimals with commas.
        return re.sub(r"(?<=[0-9]),(?=[0-9])", ".", plain)
    return plain


def tokenize(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    plain = plain_text(text)[:end]
    tokens: list[Token] = []
    at, spaced = start, False
    while at < len(plain):
        match = _TOKEN.match(plain, at)
        if match is None:
            advice = tr(_ADVICE.get(plain[at], _USUAL_ADVICE))
            raise error_at(_CANNOT_HOLD, at, text=repr(text[at]), advice=advice)
        if match.lastgroup in ("space", "silent"):
            spaced |= match.lastgroup == "space"
        else:
            for kind, word in _read(match, text):
                tokens.append(Token(kind, word, at, spaced))
                spaced = False
        at = match.end()
    return [*tokens, Token("end", "", len(plain))]


def _read(match: re.Match[str], text: str) -> list[tuple[str, str]]:
    """The kind and the text of each token that one match stands for."""
    word, opening, closing = match.group(), ("(", "{"), (")", "}")
    match match.lastgroup:
        case "sign":
            return [(_SIGNS.get(word, word), word)]
        case "raised":
            return [("^", "^"), opening, ("number", word.translate(_LOWERED)), closing]
        case "fraction":
            above, below = re.findall("[0-9]", unicodedata.normalize("NFKC", word))
            return [opening, ("number", above), ("/", "/"), ("number", below), closing]
        case "quoted":
            return [("quoted", text[match.start() + 1 : match.end() - 1].replace("``", "`"))]
        case "cell":
            return [("quoted", word.replace("$", ""))]
        case "library":
            return _member(match["member"], match.start())
        case "styled":
            name = match["inside"] + _subscript(match["under"])
            return [("name" if name == "e" or name.lower() in CALLS else "quoted", name)]
        case "command":
            return [_command(match["word"], _subscript(match["below"]), match.start())]
        case "indexed":
            return [("name", match["stem"] + _subscript(match["index"]))]
    return [(str(match.lastgroup), word)]


def _subscript(text: str | None) -> str:
    r"""`_max` for `_{max}` or `_{\text{max}}`."""
    return re.sub(rf"{_STYLE}|\W", "", text or "").rstrip("_")


def _member(name: str, position: int) -> list[tuple[str, str]]:
    if name.lower() == "e":
        return [("e", name)]
    if name.lower() == "pi":
        return [("name", "π")]
    if name.lower() not in CALLS:
        message = tr_later(
            "There is no function {name} at character {at}. Write it with other functions."
        )
        raise error_at(message, position, name=name)
    return [("function", "ln" if name.lower() == "log" else name.lower())]


def _command(word: str, below: str, position: int) -> tuple[str, str]:
    if word == "log":
        return "function", f"log{below}" if below else r"\log"
    if word.removeprefix("var") in GREEK:
        return "quoted", word.removeprefix("var") + below
    if word == "pi" and not below:
        return "name", "π"
    if word in _COMMANDS and not below:
        return _COMMANDS[word], f"\\{word}"
    if word in CALLS and not below:
        return "function", word
    cases, plain = tr("Write IF(x < 2, a, b) for cases."), tr("Write it in plain signs.")
    raise error_at(
        _CANNOT_HOLD, position, text=f"\\{word}{below}", advice=cases if word == "begin" else plain
    )
