"""How a language's textbooks write the straight line. The catalogue supplies the letters."""

from dataclasses import dataclass

from fitcore.fitting.result import Fit
from fitcore.formula import latex_name, parse
from fitcore.text import tr_in


@dataclass(frozen=True)
class LineNotation:
    """`letters` gives the names to show for the library's slope a and intercept b.

    All else is LaTeX. The `best_` symbols are the estimates, which some textbooks give a hat.
    """

    letters: dict[str, str]
    slope: str
    intercept: str
    best_slope: str
    best_intercept: str
    best_y: str

    @property
    def line(self) -> str:
        return f"{self.best_y} = {self.best_slope}x + {self.best_intercept}"

    @property
    def residual(self) -> str:
        return f"y - {self.slope}x - {self.intercept}"


def line_notation() -> LineNotation:
    """The notation of the current language."""
    letters = {
        "a": tr_in("the letter for the slope in Steps", "a"),
        "b": tr_in("the letter for the intercept in Steps", "b"),
    }
    slope, intercept = map(latex_name, letters.values())
    estimates = (
        tr_in("a fitted value in Steps, in LaTeX: with a hat, or as it is", "{symbol}", symbol=own)
        for own in (slope, intercept, "y")
    )
    return LineNotation(letters, slope, intercept, *estimates)


def is_line(fit: Fit) -> bool:
    """Whether the model is a*x + b, and so is written in the line's notation."""
    return fit.model.tree is parse("a*x + b").tree
