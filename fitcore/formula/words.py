"""Letters that a textbook runs together, such as `mx`, `ae^x` and `Asin`, as separate tokens.

A word is split only round a variable, Euler's e or a function, so `Vmax`, `Km` and `x0` stay whole.
"""

import re
from collections.abc import Collection, Iterator, Sequence

from fitcore.formula.functions import CALLS, SPELLINGS
from fitcore.formula.tokens import Token
from fitcore.text import sentences, tr, tr_later

_COEFFICIENT = r"[^\W\d_](?:_?[0-9]+|[₀-₉]+)?"
_FUNCTION = "|".join(sorted([*SPELLINGS, "lg", "erfc"], key=len, reverse=True))
_TERM_EDGES = ("+", "-", "(", ")", ",", "end")


class WordSplitter:
    """Splits the names of one expression, and keeps a remark on each choice that it made.

    With `closed`, no name is allowed but the `variables`, so any word made of them is a product.
    """

    def __init__(
        self, tokens: list[Token], variables: Collection[str], whole: Collection[str], closed: bool
    ) -> None:
        # One more `end` on each side spares the checks at the edges.
        self._tokens = [tokens[-1], *tokens, tokens[-1], tokens[-1]]
        self._written = {token.text for token in tokens if token.kind in ("name", "quoted")}
        self._variables = [v for v in variables if any(v in word for word in self._written)]
        self._whole = {*self._variables, *whole}
        self._closed = closed
        self.remarks: list[str] = []

    def split(self) -> list[Token]:
        found, said = [], []
        for at, token in enumerate(self._tokens[1:-2], start=1):
            parts = self._parts(at) if token.kind == "name" else None
            if parts is None:
                found.append(token)
                continue
            product = _spelled(parts)
            said.append(tr("{word} is read as {product}.", word=token.text, product=product))
            for i, part in enumerate(parts):
                kind = "^" if part == "^" else "number" if part.isdecimal() else "name"
                if re.fullmatch(_FUNCTION, part, re.IGNORECASE) and part not in self._whole:
                    kind = "function"
                found.append(Token(kind, part, token.position, token.spaced and not i, i > 0))
        if said:
            self.remarks.append(sentences(*dict.fromkeys(said), tr("Backticks keep a name whole.")))
        return found

    def _parts(self, at: int) -> list[str] | None:
        """The factors of the word at this place, or None if it is one name."""
        word, after = self._tokens[at].text, self._tokens[at + 1]
        if after.kind == "(" and after.text != "{":
            # Capitals tell an amplitude from an arc: Asin is A*sin, but asin and ASIN are arcsines.
            amplitude = re.fullmatch("(?i)a(sin|cos|tan)h?", word) and word != word.lower()
            if word.lower() in CALLS and not (amplitude and word != word.upper()):
                return None
            for size in range(1, len(word)):
                named = re.fullmatch(_FUNCTION, word[size:], re.IGNORECASE)
                if named and (stem := self._stem(word[:size])):
                    return [*stem, word[size:]]
        if word in self._whole or word in SPELLINGS:
            return None
        if after.kind == "^" and self._varies(at + 2):
            if word.endswith("e") and (stem := self._stem(word[:-1])):
                return [*stem, "e"]
            if re.fullmatch("[a-z]{2}", word) and not self._product(word) and not self._closed:
                if self._tokens[at + 2].text == "{":
                    return list(word)  # In LaTeX each letter stands alone.
                self._kept(word, f"{word[0]}*{word[1]}")
        found = re.fullmatch(rf"({_COEFFICIENT})(sin|cos|tan|ln)", word)
        if found and after.kind in ("name", "quoted", "^") and not self._closed:
            return list(found.groups())  # Asin x and Asin²(x)
        parts = self._product(word)
        if parts and self._is_scale(at, parts[-1]):
            self._kept(word, _spelled(parts))
            return None
        if not parts and not self._closed and re.fullmatch(f"{_COEFFICIENT}x[2-9]?", word):
            self._kept(word, word.replace("x", "*x"))
        return parts

    def _kept(self, word: str, product: str) -> None:
        message = tr_later("{word} is read as one name. For a product, write {product}.")
        self.remarks.append(tr(message, word=word, product=product))

    def _stem(self, word: str) -> list[str] | None:
        """What may stand before e or a function."""
        if word in self._whole or (re.fullmatch(_COEFFICIENT, word) and not self._closed):
            return [word]
        return self._product(word)

    def _product(self, word: str) -> list[str] | None:
        if self._closed and all(letter in self._whole for letter in word):
            return list(word)
        for variable in self._variables:
            parts = run_together(word, variable)
            # The abx of abx/(1 + bx): a letter before a word that is split elsewhere.
            if not parts and word[1:] in self._written and word != "max" and word[0].isalpha():
                parts = (rest := run_together(word[1:], variable)) and [word[0], *rest]
            if parts and not (self._closed and self._unknown(parts)):
                return parts
        return None

    def _unknown(self, parts: list[str]) -> bool:
        return any(re.fullmatch(_COEFFICIENT, part) and part not in self._whole for part in parts)

    def _varies(self, at: int) -> bool:
        """Whether the exponent that begins here holds a variable."""
        return any(
            token.text in self._variables or (token.kind == "name" and self._product(token.text))
            for token in _exponent(self._tokens[at:])
        )

    def _is_scale(self, at: int, variable: str) -> bool:
        """Whether the word is set against its own variable, as in `(x - x0)/dx` or `Ks + s`."""
        if self._closed or variable not in self._written:
            return False
        tokens = self._tokens
        if tokens[at - 1].kind == "/":
            return tokens[at + 1].kind in _TERM_EDGES
        return any(
            first > 0
            and tokens[first + 1].kind in ("+", "-")
            and tokens[other].text == variable
            and tokens[first - 1].kind in _TERM_EDGES
            and tokens[first + 3].kind in _TERM_EDGES
            for first, other in ((at, at + 2), (at - 2, at - 2))
        )


def run_together(word: str, variable: str) -> list[str] | None:
    """The parts of `bx`, `ax2`, `blnx` or `Asinωx`, if the variable is x."""
    if variable not in word or word == variable:
        return None
    own = re.escape(variable)
    found = (
        re.fullmatch(rf"({_COEFFICIENT})({own})([2-9])?", word)
        or re.fullmatch(rf"({_COEFFICIENT})?({_FUNCTION})({own})([2-9])?", word)
        or re.fullmatch(rf"({_COEFFICIENT})?(sin|cos|tan)([0-9]+|{_COEFFICIENT})({own})()", word)
    )
    if found is None:
        return None
    *factors, exponent = found.groups()
    return [*filter(None, factors), *(("^", exponent) if exponent else ())]


def _exponent(tokens: Sequence[Token]) -> Iterator[Token]:
    """The tokens from the start of an exponent to the end of its term."""
    depth = 0
    for i, token in enumerate(tokens):
        depth += (token.kind == "(") - (token.kind == ")")
        if depth <= 0 and i and (token.spaced or token.kind in ("+", "-", "*", "/", ")", "end")):
            return
        yield token


def _spelled(parts: list[str]) -> str:
    text = "*".join(parts).replace("*^*", "^")
    return re.sub(rf"(?i)\b({_FUNCTION})\*(.+)", r"\1(\2)", text)
