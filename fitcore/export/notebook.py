"""How a fit, a comparison and a fit of groups show in a notebook."""

import itertools

import pandas as pd

from fitcore.comparison import Comparison
from fitcore.export.markup import TEMPLATES
from fitcore.fitting import Groups
from fitcore.fitting.result import Fit
from fitcore.text import tr, with_uncertainty

MAX_SHOWN = 30


def fit_html(fit: Fit) -> str:
    """The equation, the parameters, the main scores, and any findings and notes."""
    return TEMPLATES.get_template("fit.html").render(fit=fit)


def comparison_html(comparison: Comparison) -> str:
    """The verdict and the ranking."""
    return TEMPLATES.get_template("comparison.html").render(comparison=comparison)


def groups_html(groups: Groups) -> str:
    """Each group's parameters with their errors, and any findings. It makes no further fit."""
    fits = dict(itertools.islice(groups.fits.items(), MAX_SHOWN))
    rows = [
        [str(group), *map(with_uncertainty, fit.params.values(), fit.stderr.values()), f"{fit.n:,}"]
        for group, fit in fits.items()
    ]
    first = next(iter(fits.values()))
    return TEMPLATES.get_template("groups.html").render(
        first=first,
        results=pd.DataFrame(rows, columns=[tr("Group"), *first.params, tr("Points")]),
        doubts=[
            tr("{name}: {text}", name=group, text=finding)
            for group, fit in fits.items()
            for finding in fit.findings
        ],
        hidden=len(groups.fits) - len(fits),
    )
