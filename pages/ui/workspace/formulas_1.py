"""A formula saved in format 1, as text that means the same today.

Format 1 read any product with no sign as if it had a `*`, a function's name in any case, and
every other word as one name.
"""

import re
from collections.abc import Collection, Sequence

from fitcore import FitError
from fitcore.formula import MAX_LENGTH, Node, find_variable, parse

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_PLAIN = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | str.maketrans(
    "−–—×·⋅∙∗÷∕[]{}［］｛｝", "---*****//()()()()"
)
_TOKEN = re.compile(
    rf"""(?P<space>\s+)
    | (?P<value>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?|`(?:[^`]|``)+`|π)
    | (?P<raised>⁻?[{_RAISED}]+)
    | (?P<name>[^\W\d{_RAISED}π][^\W{_RAISED}π]*)
    | (?P<sign>\*\*|[-+*/^()=~√])
    | (?P<other>.)""",
    re.VERBOSE,
)
_FUNCTION = r"exp|ln|log(?:10|2)?|sqrt|abs|erf|(?:a|arc)?(?:sin|cos|tan)h?"


def upgrade_formula(text: str, known: Sequence[str], closed: bool = False) -> str:
    """The text itself if it reads the same today, or if format 1 could not read it.

    `known` are the names that may be variables. With `closed`, as in a computed column, they are
    the only names.
    """
    if len(text) > MAX_LENGTH:
        return text
    tokens = list(_TOKEN.finditer(text.translate(_PLAIN)))
    words = {token.group() for token in tokens if token.lastgroup == "name"}
    variables = [name for name in known if name in words] or list(known)

    def read(trial: str) -> Node | None:
        try:
            variable = None if closed else find_variable(trial, known)
            return parse(trial, known if closed else [*variables, variable or "x"], closed).tree
        except FitError:
            return None

    # One letter is never split, and backticks round each would lengthen the text for nothing.
    words = {word for word in words if len(word) > 1 or not word.isascii()}
    meant = read(_explicit(text, tokens, words))
    if meant is None or (not closed and _was_refused(words, variables)):
        return text
    today = read(text)
    changed = words if today is None else words - today.names
    trials = [text, *(_explicit(text, tokens, quoted) for quoted in ((), changed, words))]
    return next(trial for trial in trials if read(trial) is meant)


def _was_refused(words: Collection[str], variables: Sequence[str]) -> bool:
    """Whether a word was a letter or a function run together with a variable, as `bx` is."""
    ends = "|".join(map(re.escape, variables))
    joined = re.compile(rf"(?:[^\W\d_]\d*|{_FUNCTION})(?:{ends})[2-9]?")
    return any(joined.fullmatch(word) and word not in variables for word in words)


def _explicit(text: str, tokens: list[re.Match[str]], quoted: Collection[str]) -> str:
    """The text with every `*` written and these names in backticks; empty if it was not valid."""
    tokens = [token for token in tokens if token.lastgroup != "space"]
    words = [token.group() for token in tokens]
    first = next((i + 1 for i, word in enumerate(words) if word in ("=", "~")), 0)
    at = tokens[first - 1].end() if first else 0
    pieces, ended = [text[:at]], False
    for token, after in zip(tokens[first:], [*words[first + 1 :], ""], strict=False):
        word, kind = token.group(), token.lastgroup
        begins = kind in ("value", "name") or word in ("(", "√")
        called = kind == "name" and after == "(" and word != "pi"
        if kind == "other" or (called and not re.fullmatch(_FUNCTION, word.lower())):
            return ""
        if called:
            word = "ln" if word.lower() == "log" else word.lower()
        elif kind == "name" and re.fullmatch(_FUNCTION, word):
            return ""
        elif word in quoted and word != "pi":
            word = f"`{word}`"
        elif word.startswith("`"):
            word = text[token.start() : token.end()]
        pieces += ["*" if ended and begins else text[at : token.start()], word]
        at, ended = token.end(), not called and (kind != "sign" or word == ")")
    return "".join(pieces)
