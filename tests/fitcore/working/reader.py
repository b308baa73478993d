"""A student with an exact calculator, who knows only what the page shows."""

import re
from decimal import Decimal
from fractions import Fraction

import mpmath
import numpy as np

K = np.arange(8.0)
Y = np.array([1.2, 2.3, 2.9, 4.4, 5.1, 5.8, 7.3, 7.7])
SIGMA = np.array([0.1, 0.2, 0.1, 0.3, 0.7, 0.2, 0.15, 0.4])
AWKWARD = {
    "plain": (K * 0.7, Y, None),
    "error bars": (K, Y, SIGMA),
    "years": (2001 + K, Y, None),
    "years with error bars": (2001 + K, Y, SIGMA),
    "timestamps": (1.7e9 + 60 * K, Y, None),
    "1e15 and up": (1e15 + K, Y, None),
    "multiples of 1e15": (1e15 * (K + 1), Y, None),
    "huge y": (K, 1e12 + Y, None),
    "tiny": (1e-9 * K, -1e-9 * Y, 1e-9 * SIGMA),
    "no slope": (K[:3], np.array([1.0, 2, 1]), None),
    "two points": (np.array([2.6, -2.1]), np.array([-13.0, -3]), None),
    "a long exact intercept": (
        np.array([1997.9, 2001.1]),
        np.array([-2700.0, -600]),
        np.array([1.4, 2.7]),
    ),
    "through the origin": (3 * K, K, None),
}


def calculate(latex, **unknowns):
    """The exact value of typeset arithmetic."""
    text = re.sub(r" \\times 10\^\{(-?\d+)\}", r"e\1", latex)
    text = re.sub(r"\d[\d.]*(?:e-?\d+)?", r"F('\g<0>')", text).replace("}{", ")/(")
    for old, new in {
        r"\frac": "",
        r"\left": "",
        r"\right": "",
        r"\cdot": "*",
        r"\,": "*",
        "^": "**",
        "{": "(",
        "}": ")",
    }.items():
        text = text.replace(old, new)
    return eval(text, {"F": Fraction, **unknowns})


def last_place(latex):
    """One unit of the last digit shown, counting the zeros that six digits would have."""
    number = Decimal(re.sub(r" \\times 10\^\{(-?\d+)\}", r"e\1", latex)).normalize()
    return Fraction(10) ** min(number.as_tuple().exponent, number.adjusted() - 5 if number else -6)


def rounds_to(value, latex):
    return abs(value - calculate(latex)) <= last_place(latex) * Fraction(52, 100)


def cells(latex):
    body = latex.removeprefix(r"\begin{bmatrix} ").removesuffix(r" \end{bmatrix}")
    return [row.split(" & ") for row in body.split(r" \\ ")]


def exact_matrix(latex):
    values = [[calculate(cell) for cell in row] for row in cells(latex)]
    return mpmath.matrix([[mpmath.mpf(v.numerator) / v.denominator for v in r] for r in values])


def float_matrix(latex):
    return np.array([[float(calculate(cell)) for cell in row] for row in cells(latex)])


def exact_line(x, y, sigma=None):
    """Slope, intercept, sum of squares and R², in fractions, straight from their definitions."""
    x, y = ([Fraction(repr(float(v))) for v in values] for values in (x, y))
    w = [1] * len(x) if sigma is None else [Fraction(f"{s:.15g}") ** -2 for s in sigma]
    rows = list(zip(w, x, y, strict=True))
    mx, my = (sum(row[0] * row[i] for row in rows) / sum(w) for i in (1, 2))
    a = sum(w * (x - mx) * (y - my) for w, x, y in rows)
    a /= sum(w * (x - mx) ** 2 for w, x, _ in rows)
    b = my - a * mx
    least = sum(w * (y - a * x - b) ** 2 for w, x, y in rows)
    total = sum(w * (y - my) ** 2 for w, _, y in rows)
    return a, b, least, 1 - least / total if total else None
