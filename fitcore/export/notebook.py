"""How a fit, a comparison and a fit of groups show in a notebook."""

from fitcore.comparison import Comparison
from fitcore.export.markup import TEMPLATES
from fitcore.fitting.result import Fit


def fit_html(fit: Fit) -> str:
    """The equation, the parameters, the main scores, and any findings and notes."""
    return TEMPLATES.get_template("fit.html").render(fit=fit)


def comparison_html(comparison: Comparison) -> str:
    """The verdict and the ranking."""
    return TEMPLATES.get_template("comparison.html").render(comparison=comparison)
