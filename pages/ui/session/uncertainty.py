"""From the columns' uncertainties to the way in which the points are fitted."""

from typing import NamedTuple

import numpy as np

from fitcore import Note, lab
from fitcore.arrays import Array, Mask
from fitcore.data import to_numbers
from fitcore.text import tr


class Weighting(NamedTuple):
    """A fit takes `sigma`, `weights`, `sigma_x` and `scatter`. A figure draws the bars."""

    sigma: Array | None = None
    weights: Array | None = None
    sigma_x: Array | None = None
    scatter: str = "even"
    bars: Array | None = None
    x_bars: Array | None = None
    notes: tuple[Note, ...] = ()


def weighting_of(
    sheet: lab.Sheet, x: str | None, y: str, rules: list[lab.Uncertainty], used: Mask
) -> Weighting:
    """Raises `FitError` if a row that is used has no usable uncertainty."""
    of_y = _weighting_of_y(sheet, y, rules, used)
    reached = {*sheet.chain(y), *sheet.chain(x)}
    for rule in rules:
        if rule.kind != "none" and not rule.given and rule.of in reached:
            text = tr(
                "The uncertainty of {name} is not used, because no column is chosen for it. "
                "Choose one under “Uncertainty and more”.",
                name=rule.of,
            )
            of_y = of_y._replace(notes=(*of_y.notes, Note("no column", text)))
    if x is None or not (behind_x := lab.rules_behind(sheet, x, rules)):
        return of_y
    of_x = lab.spread_of(sheet, x, rules, used=used)
    if not behind_x.keys().isdisjoint(lab.rules_behind(sheet, y, rules)):
        reason = tr(
            "The uncertainty of {x} is not counted again, because it is part of that of {y}.",
            x=x,
            y=y,
        )
    elif of_x.sigma is None or of_y.sigma is None:
        reason = tr(
            "The uncertainty of {x} is not used. The fit needs its size and that of {y}.", x=x, y=y
        )
    else:
        return of_y._replace(sigma_x=of_x.sigma, x_bars=of_x.bars)
    return of_y._replace(x_bars=of_x.bars, notes=(*of_y.notes, Note("unused x", reason)))


def _weighting_of_y(
    sheet: lab.Sheet, y: str, rules: list[lab.Uncertainty], used: Mask
) -> Weighting:
    """Counts and proportional scatter have fits of their own, if y is what was measured."""
    own = lab.rules_behind(sheet, y, rules).get(y, lab.Uncertainty())
    if own.kind == "proportional":
        return Weighting(scatter="proportional")
    spread = lab.spread_of(sheet, y, rules, used=used)
    notes = spread.notes
    if own.kind == "count":
        if not np.any(to_numbers(sheet.frame[y], y)[0][used] % 1 > 0):
            return Weighting(scatter="counts", bars=spread.bars)
        text = tr(
            "{y} is not in whole numbers, so each value's square root is its uncertainty.", y=y
        )
        notes += (Note("not counts", text),)
    return Weighting(spread.sigma, spread.weights, bars=spread.bars, notes=notes)
