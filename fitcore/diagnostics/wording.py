"""What the checks say. Each is a whole sentence, chosen by its key."""

from fitcore.text.translation import tr_later, tr_n

TITLES = {
    "curvature": tr_later("Curvature"),
    "spread": tr_later("Uneven spread"),
    "normality": tr_later("Non-normal residuals"),
    "influence": tr_later("Outliers"),
    "error bars": tr_later("Size of the scatter"),
}
SAYINGS = {
    "no scatter": tr_later("That leaves no scatter to check."),
    "too few": tr_later("There are too few points to tell."),
    "few x": tr_later("x takes too few different values to tell."),
    "fitted": tr_later("the fitted value"),
    # Curvature
    "pattern": tr_later(
        "The points leave the curve in a pattern along {axis}, so the model misses part of "
        "the shape. Try another model."
    ),
    "faint": tr_later("A faint pattern is left, too small to matter beside the scatter."),
    "no pattern": tr_later("The residuals follow no curve."),
    # Spread
    "high": tr_later(
        "The scatter is wider where {axis} is high, so the errors and intervals may mislead."
    ),
    "low": tr_later(
        "The scatter is wider where {axis} is low, so the errors and intervals may mislead."
    ),
    "ends": tr_later(
        "The scatter is wider at both ends of {axis}, so the errors and intervals may mislead."
    ),
    "middle": tr_later(
        "The scatter is wider in the middle of {axis}, so the errors and intervals may mislead."
    ),
    "give weights": tr_later("Give each point an uncertainty."),
    "check weights": tr_later(
        "The weights do not account for it, so check how uncertain the points are."
    ),
    "proportional": tr_later(
        "The scatter grows in proportion to y, but the fit takes it to be even, so the "
        "errors and intervals may mislead. Fit with proportional scatter."
    ),
    "even": tr_later("The scatter is much the same everywhere."),
    "even weighted": tr_later("The scatter is much the same everywhere, allowing for the weights."),
    # Normality
    "bell": tr_later("The residuals look bell-shaped."),
    "bell but": tr_later("Apart from the outliers, the residuals look bell-shaped."),
    "counts": tr_later("Counts are not expected to be bell-shaped."),
    "skew high": tr_later(
        "The residuals are lopsided, with a long tail above, so prediction intervals may mislead."
    ),
    "skew low": tr_later(
        "The residuals are lopsided, with a long tail below, so prediction intervals may mislead."
    ),
    "heavy": tr_later("The residuals have heavy tails, so prediction intervals may mislead."),
    "flat": tr_later("The residuals are flatter than a bell, so prediction intervals may mislead."),
    # Outliers
    "in line": tr_later("No point is out of line with the rest."),
    "leans": tr_later("No point is out of line with the rest. The fit leans most on {rows}."),
    "slip": tr_later("Check for a slip in the data."),
    "maybe spread": tr_later(
        "It may be only the uneven spread, so mend that before leaving any out."
    ),
}


def about_rows(key: str, rows: str, count: int) -> str:
    """What is said of `count` points, which `rows` names."""
    return {
        "alone": tr_n(
            "{rows} settles part of the fit alone, unchecked by the rest. Add points nearby.",
            "{rows} settle part of the fit alone, unchecked by the rest. Add points nearby.",
            count,
            rows=rows,
        ),
        "pulls": tr_n(
            "{rows} lies far from the rest, and pulls the fit.",
            "{rows} lie far from the rest, and pull the fit.",
            count,
            rows=rows,
        ),
        "far": tr_n(
            "{rows} lies far from the rest, though it moves the fit little.",
            "{rows} lie far from the rest, though each moves the fit little.",
            count,
            rows=rows,
        ),
        "discounted": tr_n(
            "{rows} lies far from the rest, and the robust fit discounts it.",
            "{rows} lie far from the rest, and the robust fit discounts them.",
            count,
            rows=rows,
        ),
    }[key]
