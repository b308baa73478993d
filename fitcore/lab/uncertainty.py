"""The uncertainty of y from a rule, carried to first order through any formulas that make y."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fitcore.arrays import Array, quiet
from fitcore.data.points import refuse_rows, to_numbers
from fitcore.lab.columns import Sheet, mean_and_error
from fitcore.text.errors import DataError
from fitcore.text.notes import Note, listed, name_rows

UncertaintyKind = Literal["none", "sigma", "weights", "constant", "percent", "count"]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Uncertainty:
    """`column` serves sigma and weights; `amount` serves constant and percent.

    `of` names the column that is this uncertain: y, or one that y is computed from. Left out, it
    is the column that was measured.
    """

    kind: UncertaintyKind = "none"
    column: str | None = None
    amount: float = 1.0
    of: str | None = None

    @property
    def given(self) -> bool:
        return self.kind != "none" and (self.kind not in ("sigma", "weights") or bool(self.column))


class Spread(NamedTuple):
    """What `make_points` takes. At most one of `sigma` and `weights` is given."""

    sigma: Array | None = None
    weights: Array | None = None
    notes: tuple[Note, ...] = ()


def subject(sheet: Sheet, y: str, rule: Uncertainty, x: str | None = None) -> str:
    """The column whose uncertainty the rule gives: one of `sheet.chain(y)`."""
    chain = sheet.chain(y)
    if rule.of is not None and rule.of in chain:
        return rule.of
    if rule.kind in ("sigma", "weights") and rule.column in sheet.trees:
        return y  # It was worked out by a formula, as y was.
    measured = [name for name in chain if name not in sheet.trees]
    trials = sheet.errors.get(rule.column or "") if rule.kind == "sigma" else None
    besides = set(sheet.chain(x))

    def fitness(name: str) -> tuple[bool, bool, bool]:
        own = sheet.trials.get(name, ())
        return set(own) == set(trials or [""]), bool(own and trials), name not in besides

    return max(measured, key=fitness, default=y)


def other_sources(sheet: Sheet, y: str, first: Uncertainty, x: str | None = None) -> list[str]:
    """The measured columns behind y of which the first rule says nothing."""
    covered = sheet.chain(*_covered(sheet, y, first, x))
    return [name for name in sheet.chain(y) if name not in sheet.trees and name not in covered]


def _covered(sheet: Sheet, y: str, first: Uncertainty, x: str | None) -> list[str]:
    """Where the rule is the trials' standard error, every mean behind y brings its own."""
    main = subject(sheet, y, first, x)
    if first.kind == "sigma" and first.column in sheet.errors and main in sheet.trials:
        return [name for name in sheet.chain(y) if name in sheet.trials]
    return [main]


def _assigned(
    sheet: Sheet, y: str, rules: Sequence[Uncertainty], x: str | None
) -> dict[str, Uncertainty]:
    """The rule for each uncertain column."""
    if not rules or not rules[0].given:
        return {}
    assigned = dict.fromkeys(_covered(sheet, y, rules[0], x), rules[0])
    others = [] if rules[0].kind == "weights" else other_sources(sheet, y, rules[0], x)
    usable = (rule for rule in rules[1:] if rule.given and rule.kind != "weights")
    return assigned | {rule.of: rule for rule in usable if rule.of and rule.of in others}


def describe_rules(
    sheet: Sheet, y: str, rules: Sequence[Uncertainty], x: str | None = None
) -> list[str]:
    """A sentence for each uncertainty that counts."""
    sentences = []
    for name, rule in _assigned(sheet, y, rules, x).items():
        trials = rule.column in sheet.errors and name in sheet.trials
        words = {
            "sigma": "the standard error of its trials" if trials else f"in {rule.column}",
            "weights": f"given by the relative weights in {rule.column}",
            "constant": f"{rule.amount:g}",
            "percent": f"{rule.amount:g}%",
            "count": "the square root of the count",
        }
        sentences.append(f"The uncertainty of {name} is {words[rule.kind]}.")
    return sentences


@quiet
def spread_of(
    sheet: Sheet,
    y: str,
    rules: Sequence[Uncertainty],
    x: str | None = None,
    used: Mask | None = None,
) -> Spread:
    """The uncertainty of column y in every row. Only `used` rows can be refused.

    The first rule decides whether there is one. Any others are for further sources of y, which
    they name; sources are taken to be independent.
    """
    if not (assigned := _assigned(sheet, y, rules, x)):
        return Spread()
    if rules[0].kind == "weights":
        slope = sheet.slope(y, next(iter(assigned)))
        return Spread(None, _values(sheet, rules[0].column) / slope**2)

    used = ~np.isnan(_values(sheet, y)) & (True if used is None else used)
    notes: list[Note] = []
    errors = {name: _error(sheet, name, rule, used, notes) for name, rule in assigned.items()}
    if list(errors) == [y]:
        return Spread(errors[y], None, tuple(notes))

    parts = [sheet.slope(y, name) * error for name, error in errors.items()]
    sigma = np.hypot.reduce(parts, axis=0, initial=0)
    sources = listed(errors)
    refuse_rows(
        np.flatnonzero(used & ((sigma == 0) | np.isinf(sigma))),
        f"Carried from {sources}, the uncertainty of {y} is zero or infinite",
        f"Leave the row out, or give the uncertainty of {y} itself.",
    )
    notes.append(Note("carried", f"The uncertainty of {sources} is carried through to {y}."))
    return Spread(sigma, None, tuple(notes))


def _values(sheet: Sheet, column: str | None) -> Array:
    if column is None or column not in sheet.frame.columns:
        raise DataError(f"There is no column '{column}' to give the uncertainty. Choose another.")
    return to_numbers(sheet.frame[column], column)[0]


def _error(sheet: Sheet, name: str, rule: Uncertainty, used: Mask, notes: list[Note]) -> Array:
    """One standard deviation of the named column."""
    values = _values(sheet, name)
    if rule.kind == "count":
        advice = "Correct it, or choose another kind of uncertainty."
        refuse_rows(np.flatnonzero(used & (values < 0)), f"The count {name} is negative", advice)
        if empty := tuple(np.flatnonzero(used & (values == 0)).tolist()):
            text = f"The count is 0 in {name_rows(empty)}, so its uncertainty is taken as 1."
            notes.append(Note("zero count", text, empty))
        return np.sqrt(np.where(values == 0, 1.0, values))
    if rule.kind in ("constant", "percent"):
        if not 0 < rule.amount < np.inf:
            raise DataError(f"The uncertainty is {rule.amount:g}. Give a number above zero.")
        if rule.kind == "constant":
            return np.full(len(values), float(rule.amount))
        advice = "Leave the row out, or give the same uncertainty for every point."
        fact = f"{name} is 0, so a percentage of it is no uncertainty,"
        refuse_rows(np.flatnonzero(used & (values == 0)), fact, advice)
        return np.abs(values) * (rule.amount / 100)
    if rule.column in sheet.errors and name in sheet.trials:
        error = mean_and_error(sheet.frame, sheet.trials[name])[1]
        advice = "Give the instrument's uncertainty instead, the same for every point."
        fact = f"The trials of {name} are all equal, so their standard error is zero,"
        refuse_rows(np.flatnonzero(used & (error == 0)), fact, advice)
        return error
    error = _values(sheet, rule.column)
    advice = "Uncertainties must be positive: correct it or leave the row out."
    refuse_rows(np.flatnonzero(used & (error < 0)), f"{rule.column} is negative", advice)
    return error
