"""NIST's Statistical Reference Datasets for regression, read from the original `.dat` files."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np


def _powers(degree):
    return "B0 + " + " + ".join(f"B{k}*x^{k}" for k in range(1, degree + 1))


LINEAR = {
    "Norris": _powers(1),
    "Pontius": _powers(2),
    "NoInt1": "B1*x",
    "NoInt2": "B1*x",
    "Filip": _powers(10),
    "Longley": "B0 + " + " + ".join(f"B{k}*x{k}" for k in range(1, 7)),
    **{f"Wampler{k}": _powers(5) for k in range(1, 6)},
}
NONLINEAR = [
    *("Misra1a", "Misra1b", "Misra1c", "Misra1d", "Chwirut1", "Chwirut2", "DanWood"),
    *("Lanczos1", "Lanczos2", "Lanczos3", "Gauss1", "Gauss2", "Gauss3", "Kirby2", "Hahn1"),
    *("Nelson", "MGH09", "MGH10", "MGH17", "Roszman1", "ENSO", "Thurber", "BoxBOD"),
    *("Rat42", "Rat43", "Eckerle4", "Bennett5"),
]


@dataclass
class Problem:
    formula: str
    x: dict
    y: np.ndarray
    params: dict
    stderr: dict
    start: dict
    sse: float


def folder():
    """Where the files are, or None if `NIST_STRD_DIR` is not set."""
    return os.environ.get("NIST_STRD_DIR")


def load(name):
    text = (Path(folder()) / f"{name}.dat").read_text()
    first, last = map(int, re.search(r"Data\s+\(lines (\d+) to\s+(\d+)\)", text).groups())
    y, *columns = np.loadtxt(text.splitlines()[first - 1 : last], unpack=True)
    x = {f"x{i + 1}" if len(columns) > 1 else "x": column for i, column in enumerate(columns)}
    found = re.findall(r"^ +([bB]\d+)(?: =)?((?: +[-\d.E+]+){2,4}) *$", text, re.MULTILINE)
    rows = {key: [float(word) for word in words.split()] for key, words in found}
    params, stderr = ({key: row[i] for key, row in rows.items()} for i in (-2, -1))
    if name in LINEAR:
        return Problem(LINEAR[name], x, y, params, stderr, {}, np.nan)
    left, formula = re.search(r"^ +(y|log\[y\]) += (.*?)\+ +e\s*$", text, re.M | re.S).groups()
    start = {key: row[1] for key, row in rows.items()}
    sse = float(re.search(r"Residual Sum of Squares: +(\S+)", text)[1])
    y = y if left == "y" else np.log(y)
    return Problem(" ".join(formula.split()), x, y, params, stderr, start, sse)


def digits(got, want):
    """The fewest correct significant digits; absolute where the true value is zero."""
    errors = [abs(got[name] - value) / (abs(value) or 1) for name, value in want.items()]
    return -np.log10(max(np.nan_to_num(errors, nan=1).max(), 1e-16))
