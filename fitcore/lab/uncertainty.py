"""The uncertainty of a column from rules, carried to first order through its formulas."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from fitcore.arrays import Array, Mask, quiet
from fitcore.data import to_numbers
from fitcore.data.points import refuse_rows
from fitcore.lab.columns import Sheet, summarise_trials
from fitcore.text import DataError, Note, listed, name_rows, tr, tr_later

UncertaintyKind = Literal[
    "none", "sigma", "weights", "constant", "percent", "count", "proportional", "trials"
]
# These say how the rows' uncertainties compare, and leave their size to the scatter of the points.
_RELATIVE = ("weights", "proportional", "trials")
_SENTENCES = {
    "sigma": tr_later("The uncertainty of {name} is in {column}."),
    "weights": tr_later("The uncertainty of {name} is given by the relative weights in {column}."),
    "constant": tr_later("The uncertainty of {name} is {amount:g}."),
    "percent": tr_later("The uncertainty of {name} is {amount:g}%."),
    "count": tr_later("{name} is a count, so its variance equals its expected value."),
    "proportional": tr_later("The scatter of {name} is in proportion to its size."),
    "trials": tr_later(
        "Each mean in {name} is weighted by its number of trials. The bars show "
        "the standard errors of the means."
    ),
}


@dataclass(frozen=True)
class Uncertainty:
    """`column` serves sigma and weights; `amount` serves constant and percent.

    `of` names the column that is this uncertain: y, or one that y is computed from. Left out, it
    is the column that was measured. A mean of trials with no rule of its own has the kind `trials`.
    """

    kind: UncertaintyKind = "none"
    column: str | None = None
    amount: float = 1.0
    of: str | None = None

    @property
    def given(self) -> bool:
        return self.kind != "none" and (self.kind not in ("sigma", "weights") or bool(self.column))


class Spread(NamedTuple):
    """A fit takes `sigma` or `weights`, of which at most one is given. A figure draws `bars`."""

    sigma: Array | None = None
    weights: Array | None = None
    notes: tuple[Note, ...] = ()
    bars: Array | None = None


def measured_column(sheet: Sheet, y: str, rule: Uncertainty, x: str | None = None) -> str:
    """Which of y and its sources a rule is about. The rule need not name it."""
    chain = sheet.chain(y)
    if rule.of is not None and rule.of in chain:
        return rule.of
    if rule.kind in ("sigma", "weights") and rule.column in sheet.trees:
        return y  # It was worked out by a formula, as y was.
    measured = [name for name in chain if name not in sheet.trees]
    trials = sheet.errors.get(rule.column or "") if rule.kind == "sigma" else None
    besides = set(sheet.chain(x))

    def preference(name: str) -> tuple[bool, bool, bool]:
        """The mean of the rule's own trials, then any mean, then what x is not made from."""
        own = sheet.trials.get(name, ())
        return set(own) == set(trials or [""]), bool(own and trials), name not in besides

    return max(measured, key=preference, default=y)


def rules_behind(sheet: Sheet, y: str, rules: Sequence[Uncertainty] = ()) -> dict[str, Uncertainty]:
    """The rules that reach y, by column. A computed column's own rule hides its sources' rules."""
    given = {rule.of or measured_column(sheet, y, rule): rule for rule in rules if rule.given}
    # Where one mean's standard error is taken as known, so is every mean's.
    known = (r for r in given.values() if r.kind == "sigma" and r.column in sheet.errors)
    of_means = next(known, Uncertainty("trials"))
    found, reached = {}, {y}
    for name in reversed(sheet.chain(y)):
        if name in reached and (name in given or name in sheet.trials):
            found[name] = replace(given.get(name, of_means), of=name)
        elif name in reached and name in sheet.trees:
            reached |= sheet.trees[name].names
    return dict(reversed(found.items()))


def describe_rules(sheet: Sheet, y: str, rules: Sequence[Uncertainty] = ()) -> list[str]:
    """A sentence for each uncertainty that reaches y."""
    return [
        tr(_SENTENCES[rule.kind], name=name, column=rule.column, amount=rule.amount)
        for name, rule in rules_behind(sheet, y, rules).items()
    ]


@quiet
def spread_of(
    sheet: Sheet, y: str, rules: Sequence[Uncertainty] = (), used: Mask | None = None
) -> Spread:
    """The uncertainty of a column in every row.

    Parameters
    ----------
    sheet, y
        The table from `compute`, and the column's name.
    rules
        The uncertainties of y, or of columns that it is computed from. These are taken to be
        independent. A mean of trials needs no rule.
    used
        The rows that will be fitted. Only these can be refused.

    Returns
    -------
    Spread
        With `sigma` if every source's uncertainty is known, and otherwise with `weights`.

    Examples
    --------
    >>> from fitcore import lab
    >>> table = fc.parse_table("T\\n1.5\\n2").frame
    >>> sheet = lab.compute(table, [lab.Computed("square", formula="T^2")])
    >>> spread_of(sheet, "square", [Uncertainty("constant", amount=0.01, of="T")]).sigma
    array([0.03, 0.04])
    """
    if not (sources := rules_behind(sheet, y, rules)):
        return Spread()
    kinds = {rule.kind for rule in sources.values()}
    if len(sources) > 1 and kinds & {"weights", "proportional"}:
        raise DataError(
            tr(
                "{y} is computed from {sources}, and a relative uncertainty cannot be added "
                "to another. Give each a size, or give the uncertainty of {y} itself.",
                y=y,
                sources=listed(sources),
            )
        )
    slopes = {name: sheet.slope(y, name) for name in sources}
    if kinds == {"weights"}:
        ((name, rule),) = sources.items()
        return Spread(weights=_values(sheet, rule.column) / slopes[name] ** 2)

    def carried(errors: dict[str, Array]) -> Array:
        parts = [slopes[name] * error for name, error in errors.items()]
        return errors[y] if y in errors else np.hypot.reduce(parts, axis=0, initial=0)

    used = ~np.isnan(_values(sheet, y)) & (True if used is None else used)
    notes: list[Note] = []
    errors = {name: _deviation(sheet, name, rule, used, notes) for name, rule in sources.items()}
    sigma = carried(errors)
    if y not in sources:
        names = listed(sources)
        refuse_rows(
            np.flatnonzero(used & ((sigma == 0) | np.isinf(sigma))),
            tr(
                "Carried from {names}, the uncertainty of {y} is zero or infinite", names=names, y=y
            ),
            tr("Leave the row out, or give the uncertainty of {y} itself.", y=y),
        )
        text = tr("The uncertainty of {names} is carried through to {y}.", names=names, y=y)
        notes.append(Note("carried", text))
    if kinds.isdisjoint(_RELATIVE):
        return Spread(sigma, None, tuple(notes), sigma)

    # A standard error from a few trials is too rough to weight a point by, so it is only drawn.
    for name in (name for name, rule in sources.items() if rule.kind == "trials"):
        errors[name] = np.nan_to_num(summarise_trials(sheet.frame, sheet.trials[name]).error)
    bars = None if "proportional" in kinds else carried(errors)
    weights = (np.min(sigma, where=used & (sigma > 0), initial=np.inf) / sigma) ** 2
    even = np.allclose(weights[used], 1, rtol=1e-12, atol=0)
    return Spread(None, None if even else weights, tuple(notes), bars)


def _values(sheet: Sheet, column: str | None) -> Array:
    if column is None or column not in sheet.frame.columns:
        raise DataError(
            tr(
                "There is no column '{column}' to give the uncertainty. Choose another.",
                column=column,
            )
        )
    return to_numbers(sheet.frame[column], column)[0]


def _deviation(sheet: Sheet, name: str, rule: Uncertainty, used: Mask, notes: list[Note]) -> Array:
    """One standard deviation of the named column. Whatever is assumed is added to `notes`."""
    values = _values(sheet, name)

    def refuse(rows: Mask, fact: str, advice: str) -> None:
        refuse_rows(np.flatnonzero(used & rows), fact, advice)

    if rule.kind == "trials":
        if name not in sheet.trials:
            raise DataError(
                tr("{name} is not a mean of trials. Choose another kind of uncertainty.", name=name)
            )
        trials = summarise_trials(sheet.frame, sheet.trials[name])
        return np.asarray((trials.pooled_deviation or 1.0) / np.sqrt(trials.number))
    if rule.kind == "count":
        advice = tr("Correct it, or choose another kind of uncertainty.")
        refuse(values < 0, tr("The count {name} is negative", name=name), advice)
        if empty := tuple(np.flatnonzero(used & (values == 0)).tolist()):
            text = tr(
                "The count is 0 in {rows}, so its uncertainty is taken as 1.", rows=name_rows(empty)
            )
            notes.append(Note("zero count", text, empty))
        return np.sqrt(np.where(values == 0, 1.0, values))
    if rule.kind in ("constant", "percent", "proportional"):
        if not 0 < rule.amount < np.inf:
            raise DataError(
                tr("The uncertainty is {amount:g}. Give a number above zero.", amount=rule.amount)
            )
        if rule.kind == "constant":
            return np.full(len(values), float(rule.amount))
        fact = tr("{name} is 0, so a percentage of it is no uncertainty,", name=name)
        advice = tr("Leave the row out, or give the same uncertainty for every point.")
        refuse(values == 0, fact, advice)
        return np.abs(values) * (rule.amount / 100)
    if rule.column in sheet.errors and name in sheet.trials:
        error = summarise_trials(sheet.frame, sheet.trials[name]).error
        fact = tr("The trials of {name} are all equal, so their standard error is zero,", name=name)
        advice = tr("Give the instrument's uncertainty instead, the same for every point.")
        refuse(error == 0, fact, advice)
        return error
    error = _values(sheet, rule.column)
    advice = tr("Uncertainties must be positive: correct it or leave the row out.")
    refuse(error < 0, tr("{column} is negative", column=rule.column), advice)
    return error
