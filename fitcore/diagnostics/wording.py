"""What the checks say. Each is a whole sentence, chosen by its key."""

TITLES = {
    "curvature": "Curvature",
    "spread": "Uneven spread",
    "normality": "Non-normal residuals",
    "influence": "Outliers",
    "error bars": "Size of the scatter",
}
SAYINGS = {
    "no scatter": "That leaves no scatter to check.",
    "too few": "There are too few points to tell.",
    "few x": "x takes too few different values to tell.",
    "fitted": "the fitted value",
    # Curvature
    "pattern": "The points leave the curve in a pattern along {axis}, so the model misses part of "
    "the shape. Try another model.",
    "faint": "A faint pattern is left, too small to matter beside the scatter.",
    "no pattern": "The residuals follow no curve.",
    # Spread
    "high": "The scatter is wider where {axis} is high, so the errors and intervals may mislead.",
    "low": "The scatter is wider where {axis} is low, so the errors and intervals may mislead.",
    "ends": "The scatter is wider at both ends of {axis}, so the errors and intervals may mislead.",
    "middle": "The scatter is wider in the middle of {axis}, so the errors and intervals may "
    "mislead.",
    "give weights": "Give each point an uncertainty.",
    "check weights": "The weights do not account for it, so check how uncertain the points are.",
    "proportional": "The scatter grows in proportion to y, but the fit takes it to be even, so the "
    "errors and intervals may mislead. Fit with proportional scatter.",
    "even": "The scatter is much the same everywhere.",
    "even weighted": "The scatter is much the same everywhere, allowing for the weights.",
    # Normality
    "bell": "The residuals look bell-shaped.",
    "bell but": "Apart from the outliers, the residuals look bell-shaped.",
    "counts": "Counts are not expected to be bell-shaped.",
    "skew high": "The residuals are lopsided, with a long tail above, so prediction intervals may "
    "mislead.",
    "skew low": "The residuals are lopsided, with a long tail below, so prediction intervals may "
    "mislead.",
    "heavy": "The residuals have heavy tails, so prediction intervals may mislead.",
    "flat": "The residuals are flatter than a bell, so prediction intervals may mislead.",
    # Outliers
    "in line": "No point is out of line with the rest.",
    "leans": "No point is out of line with the rest. The fit leans most on {rows}.",
    "slip": "Check for a slip in the data.",
    "maybe spread": "It may be only the uneven spread, so mend that before leaving any out.",
}
# For one row, and for several.
ROW_SAYINGS = {
    "alone": (
        "{rows} settles part of the fit alone, unchecked by the rest. Add points nearby.",
        "{rows} settle part of the fit alone, unchecked by the rest. Add points nearby.",
    ),
    "pulls": (
        "{rows} lies far from the rest, and pulls the fit.",
        "{rows} lie far from the rest, and pull the fit.",
    ),
    "far": (
        "{rows} lies far from the rest, though it moves the fit little.",
        "{rows} lie far from the rest, though each moves the fit little.",
    ),
    "discounted": (
        "{rows} lies far from the rest, and the robust fit discounts it.",
        "{rows} lie far from the rest, and the robust fit discounts them.",
    ),
}
