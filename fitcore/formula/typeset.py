"""Trees as they would be printed in a book: in LaTeX, or in HTML, which needs no typesetter."""

import html
import re
from collections.abc import Callable
from dataclasses import replace

from fitcore.formula.functions import GREEK
from fitcore.formula.notation import Digits, Notation, write
from fitcore.formula.render import shortest
from fitcore.formula.tree import COMPARISONS, Node

_FRACTION = '<span class="fraction">'
_EXPONENT = re.compile(r"e\+?(-?)0*(\d+)")
# Spelled out, so that no character can end the text, or the Markdown around it.
_LATEX_ESCAPES = {char: f"\\{char}" for char in "{}_%&#"}
_LATEX_ESCAPES |= {char: rf"\char{ord(char)}{{}}" for char in "\\$^~`|<>[]*"}


def _letter(name: str) -> tuple[str, str] | None:
    """The letter and subscript of a name such as `tau` or `x0`."""
    match = re.fullmatch(r"([A-Za-z]+)_?([0-9]*)|[α-ω]", name)
    if not match or not match[1]:
        return (name, "") if match else None
    return (match[1], match[2]) if len(match[1]) == 1 or match[1] in GREEK else None


def latex_name(name: str) -> str:
    """Any name as safe LaTeX: `tau` and `x0` as in print, anything else as plain text."""
    if found := _letter(name):
        letter, below = found
        stem = letter if len(letter) == 1 else f"{{\\{letter}}}"
        return f"{stem}_{{{below}}}" if below else stem
    text = "".join(_LATEX_ESCAPES.get(c, c if c.isprintable() else " ") for c in name)
    return rf"\text{{{text}}}"


def html_name(name: str) -> str:
    """`latex_name` for HTML. A hyphen is spelled out, since a bare one is taken for a minus."""
    if found := _letter(name):
        letter, below = found
        stem = f"<i>{letter if len(letter) == 1 else f'&{letter};'}</i>"
        return f"{stem}<sub>{below}</sub>" if below else stem
    return f"<span>{html.escape(name).replace('-', '&#45;')}</span>"


def latex_number(text: str) -> str:
    """A number's text as LaTeX: `1.5e-7` with a power of ten."""
    return _EXPONENT.sub(r" \\times 10^{\1\2}", text)


def _html_number(text: str) -> str:
    return _EXPONENT.sub(r"&nbsp;×&nbsp;10<sup>\1\2</sup>", text)


def _html_bracket(text: str) -> str:
    tall = _FRACTION in text
    return f'<span class="tall">(</span>{text}<span class="tall">)</span>' if tall else f"({text})"


_LATEX = Notation(
    latex_name,
    latex_number,
    r"\left({}\right)".format,
    r"\{*\d|\\frac",
    {
        "pi": r"{\pi}",
        "beside": r"%s\,%s",
        "dot": r"%s \cdot %s",
        "/": r"\frac{%s}{%s}",
        "^": "{%s}^{%s}",
        "sqrt": r"\sqrt{%s}",
        "abs": r"\left\lvert %s\right\rvert ",
        "if": r"\begin{cases} %s & \text{if } %s \\ %s & \text{otherwise} \end{cases}",
        **dict(zip(COMPARISONS, (r"\lt", r"\le", r"\gt", r"\ge", "=", r"\ne"), strict=True)),
        "function": r"\operatorname{%s}",
        "log10": r"\log_{10}",
        "log2": r"\log_{2}",
        **{name: rf"\arc{name[1:]}" for name in ("asin", "acos", "atan")},
        **{name: f"\\{name}" for name in ("exp", "ln", "sin", "cos", "tan", "min", "max")},
    },
)
_HTML = Notation(
    html_name,
    _html_number,
    _html_bracket,
    rf"\d|{_FRACTION}",
    {
        "pi": "<i>π</i>",
        "beside": "%s&#8239;%s",
        "dot": "%s · %s",
        "/": f"{_FRACTION}<span>%s</span><span>%s</span></span>",
        "^": "%s<sup>%s</sup>",
        "sqrt": '√<span class="root">%s</span>',
        "abs": "|%s|",
        "if": "{%s if %s; otherwise %s}",
        **dict(zip(COMPARISONS, ("&lt;", "≤", "&gt;", "≥", "=", "≠"), strict=True)),
        "log10": "log<sub>10</sub>",
        "log2": "log<sub>2</sub>",
        **{name: f"arc{name[1:]}" for name in ("asin", "acos", "atan")},
    },
)


# A chart's label has no style sheet, so nothing is stacked. A line may end at each `_BREAK`.
_BREAK = "\0"
_INLINE = {**_HTML.forms, "over": f"%s/{_BREAK}%s", "sqrt": "√(%s)"}
_INLINE |= dict.fromkeys(("beside", "dot"), f"%s·{_BREAK}%s")


def to_latex(tree: Node, digits: Digits = shortest) -> str:
    return write(tree, digits, _LATEX)


def to_html(tree: Node) -> str:
    """A style sheet must stack a `.fraction`, rule over a `.root` and stretch what is `.tall`."""
    return write(tree, shortest, _HTML).replace("-", "−")


def equation_html(
    response: str, tree: Node, escape: Callable[[str], str] = html.escape, width: int = 0
) -> str:
    """An equation in HTML that needs no style sheet. A `width` breaks lines near that length."""

    def name(text: str) -> str:
        safe = escape(text).replace(_BREAK, "").replace("-", "&#45;").replace("+", "&#43;")
        return f"<i>{safe}</i>"

    notation = replace(_HTML, name=name, bracket="({})".format, forms=_INLINE)
    text = f"{name(response)} = {write(tree, shortest, notation)}"
    lines = [""]
    for piece in re.split(rf"(?= [-+] )|{_BREAK}", text):
        raised = lines[-1].count("<sup>") > lines[-1].count("</sup>")
        letters = html.unescape(re.sub("<[^>]*>", "", lines[-1] + piece))
        if width and lines[-1] and len(letters) > width and not raised:
            lines.append("\u2003")
        lines[-1] += piece
    return "<br>".join(lines).replace("-", "−")
