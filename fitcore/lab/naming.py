"""New computed columns under names that carry their units."""

import re
from collections.abc import Sequence

from fitcore.formula import symbol_for
from fitcore.lab.columns import Computed
from fitcore.lab.dimensions import Dimensions
from fitcore.lab.references import bind_columns
from fitcore.lab.units import header_unit
from fitcore.text import joined, tr

_COUNTER = re.compile(r"(?i)(?:[\W_]*(?<![a-z])(?:trial|run|replicate|rep))?[\W_]*\d*[\W_]*$")


def formula_column(formula: str, columns: Sequence[str], name: str = "") -> Computed:
    """Unless it is given a name, `T^2` of `T (s)` is called `T^2 (s²)`."""
    parsed = bind_columns(formula, columns)
    units = {own: unit for own in parsed.tree.names if (unit := header_unit(own))}
    unit = Dimensions(units).unit(parsed.tree)
    stem = parsed.left or parsed.right.replace("`", "")
    # Square brackets keep the unit apart from the formula's own.
    suffix = "" if not unit else f" [{unit}]" if "(" in stem else f" ({unit})"
    return Computed(name.strip() or stem + suffix, formula=parsed.right)


def trial_columns(
    trials: Sequence[str], columns: Sequence[str], name: str = ""
) -> tuple[Computed, Computed]:
    """The mean and its standard error. Unless given a name, `T1 (s)` and `T2 (s)` make `T (s)`."""
    units = {header_unit(trial) for trial in trials}
    unit = units.pop() if len(units) == 1 else None
    if not (name := name.strip()):
        name = common_stem(trials)
        if not name or name in map(symbol_for, columns):
            name = tr("Mean_{name}", name=name) if name else tr("Mean")
    if unit and not header_unit(name):
        name = f"{name} ({unit})"
    mean = Computed(name, "mean", trials=tuple(trials))
    return mean, Computed(tr("SE of {name}", name=name), "stderr", trials=mean.trials)


def common_stem(columns: Sequence[str]) -> str:
    """What the names share, less a count and a unit: `T` of `T1 (s)` and `T2 (s)`. Or nothing."""
    names = [re.split(r"[(\[]", column)[0].strip() for column in columns]
    # Only the last number counts, and the first name may lack it: `AZ-12`, `AZ-12 2`.
    readings = [{name, _COUNTER.sub("", name)} for name in names]
    return max(set.intersection(*readings), key=len, default="") if names else ""


def describe(column: Computed) -> str:
    """How the column is made, to stand beside its name."""
    if column.kind == "formula":
        return tr("computed as {formula}", formula=column.formula)
    if column.kind == "mean":
        return tr("the mean of {trials}", trials=joined(column.trials))
    return tr("the standard error of the mean of {trials}", trials=joined(column.trials))
