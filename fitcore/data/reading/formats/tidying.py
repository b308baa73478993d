"""Making text uniform before it is split: line ends, full-width characters, typeset tables."""

import re

from fitcore.data.reading.limits import MAX_ROWS, check_shape
from fitcore.text import ReadError, sentences, tr

_PLAIN = dict(zip("０１２３４５６７８９．－\u3000\x1a\x0c\u2028", "0123456789.-   \n", strict=True))
_WIDE_MARKS = str.maketrans("，；、", ",;,")
_APART_FROM_WORDS = re.compile(r"(?<![^\W\d])[，；、](?![^\W\d])")
_NUMBER = r"[-+−]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_TYPED_POINT = re.compile(rf" *({_NUMBER})( *[,;] *|[ \t]+| *: +| *(?:[-=]>|→) *)({_NUMBER})[ ,;]*")
_LATEX = (
    (r"\\\\|\\(?:hline|[a-z]+rule)|\$|\\[,;!]|\\(?=%)", ""),
    (r"\\(?:text[a-z]*|math[a-z]+|num|si|unit)\{([^{}]*)\}|\{([,.])\}", r"\1\2"),
    (r"\\pm(?![a-z])", "±"),
    (r"\\(?:times|cdot)(?![a-z])", "×"),
    (r"\\mu(?![a-z]) ?", "µ"),
    ("&", "\t"),
)
_TYPED = 20_000  # characters: nobody types more


def not_a_table(fact: str) -> ReadError:
    return ReadError(sentences(fact, tr("Save the numbers as CSV or xlsx, or paste them.")))


def tidied(text: str) -> str:
    """The text with the same lines, in plainer characters. Refuses what cannot be a table."""
    text = text.removeprefix("\ufeff")
    if not text or text.isspace():
        raise ReadError(tr("There is nothing to read: the text is empty. Give one point a line."))
    if "\x00" in text:
        raise not_a_table(tr("This is binary data, or text in another encoding."))
    if re.match(r"(?i)\s*(?:<\?xml|<!doctype|<html|<table|<svg|\{\\rtf)", text[:200]):
        raise not_a_table(tr("This is a web page, XML or rich text, not a table."))
    if "\r" in text:
        text = text.replace("\r\r\n", "\n") if "\r\r\n" in text[:_TYPED] else text
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    for wide, plain in _PLAIN.items():
        if wide in text:
            text = text.replace(wide, plain)
    if len(text) > 2 * MAX_ROWS:
        check_shape(text.count("\n"), 1)
    if any(wide in text for wide in "，；、"):
        text = "\n".join(map(_with_plain_separators, text.split("\n")))
    if len(text) < _TYPED and "&" in text and re.search(r"\\\\ *(?:\\hline *)?\n", text):
        for pattern, by in _LATEX:
            text = re.sub(pattern, by, text)
    if _has_quoted_lines(text):
        text = re.sub(r'(?m)^"|"$', "", text)
    if len(text) < _TYPED:
        text = re.sub(r"(?<!\d)\xa0|\xa0(?!\d{3}(?!\d))", " ", text)
        text = re.sub(r"(?m)^ *(?:[•*]|\d+\)) +(?=[-−(]?\d)", "", text)  # a list's bullets
        text = re.sub(r"(?m)^```\w* *$", "", text)  # Markdown's code fences
    return text


def _with_plain_separators(line: str) -> str:
    """On a line that has plain separators too, a full-width comma beside a word is prose."""
    if not any(mark in line for mark in ",;\t"):
        return line.translate(_WIDE_MARKS)
    return _APART_FROM_WORDS.sub(lambda found: found[0].translate(_WIDE_MARKS), line)


def _has_quoted_lines(text: str) -> bool:
    """A CSV file opened with the wrong separator and saved again has each line in quotes."""
    lines = text[:_TYPED].split("\n")[:-1][:20]
    if len(lines) < 2 or not all(re.fullmatch(r'"[^",;\t]*[,;\t][^"]*"', line) for line in lines):
        return False
    one_number = r'"\W?(?:[\d.]+,\d+|\d+(?:,\d{3})+(?:\.\d+)?)"'
    return not all(re.fullmatch(one_number, line) for line in lines[1:])


def with_one_separator(text: str) -> str:
    """Points typed as '1, 6' on one line and '2 5' or '3: 7' on the next, with one separator."""
    lines = text.split("\n") if len(text) < _TYPED else []
    points = [_TYPED_POINT.fullmatch(line) for line in lines]
    first = next((k for k, point in enumerate(points) if point), len(lines))
    others = any(lines[k].strip() and not points[k] for k in range(first, len(lines)))
    marks = {point[2].strip() for point in points if point}
    if others or (len(marks) < 2 and marks <= {"", ",", ";"}):
        return text
    above = (re.sub(r" *[,;] *|^(\S+) +(?=\w\S*$)", r"\1\t", line) for line in lines[:first])
    return "\n".join([*above, *(f"{p[1]}\t{p[3]}" if p else "" for p in points[first:])])
