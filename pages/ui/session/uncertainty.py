"""From the columns' uncertainties to the way in which the points are fitted."""

from typing import Literal, NamedTuple

import numpy as np

from fitcore import Note, lab
from fitcore.arrays import Array, Mask
from fitcore.data import to_numbers
from fitcore.text import tr

Scatter = Literal["even", "proportional", "counts"]


class Errors(NamedTuple):
    """A fit takes `sigma`, `weights`, `sigma_x` and `scatter`. A figure draws the bars."""

    sigma: Array | None = None
    weights: Array | None = None
    sigma_x: Array | None = None
    scatter: Scatter = "even"
    bars: Array | None = None
    x_bars: Array | None = None
    notes: tuple[Note, ...] = ()


def errors_of(
    sheet: lab.Sheet, x: str | None, y: str, rules: list[lab.Uncertainty], used: Mask
) -> Errors:
    """Raises `FitError` if a row that is used has no usable uncertainty."""
    errors = _of_y(sheet, y, rules, used)
    if x is None or not (behind_x := lab.rules_behind(sheet, x, rules)):
        return errors
    across = lab.spread_of(sheet, x, rules, used=used)
    if not behind_x.keys().isdisjoint(lab.rules_behind(sheet, y, rules)):
        reason = tr(
            "The uncertainty of {x} is not counted again, because it is part of that of {y}.",
            x=x,
            y=y,
        )
    elif across.sigma is None or errors.sigma is None:
        reason = tr(
            "The uncertainty of {x} is not used. The fit needs its size and that of {y}.", x=x, y=y
        )
    else:
        return errors._replace(sigma_x=across.sigma, x_bars=across.bars)
    return errors._replace(x_bars=across.bars, notes=(*errors.notes, Note("unused x", reason)))


def _of_y(sheet: lab.Sheet, y: str, rules: list[lab.Uncertainty], used: Mask) -> Errors:
    """Counts and proportional scatter have fits of their own, if y is what was measured."""
    own = lab.rules_behind(sheet, y, rules).get(y, lab.Uncertainty())
    if own.kind == "proportional":
        return Errors(scatter="proportional")
    spread = lab.spread_of(sheet, y, rules, used=used)
    notes = spread.notes
    if own.kind == "count":
        if not np.any(to_numbers(sheet.frame[y], y)[0][used] % 1 > 0):
            return Errors(scatter="counts", bars=spread.bars)
        text = tr(
            "{y} is not in whole numbers, so each value's square root is its uncertainty.", y=y
        )
        notes += (Note("not counts", text),)
    return Errors(spread.sigma, spread.weights, bars=spread.bars, notes=notes)
