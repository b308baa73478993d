"""Which fit the page is about."""

from pages.ui.components.picker import model_picker
from pages.ui.session.fits import fit_of
from pages.ui.session.series import Series
from pages.ui.session.subject import Subject


def choose_subject(series: Series) -> Subject:
    """Draw the choice of model, and fit it. Raises `FitError`."""
    spec = model_picker(series, typeset=False)
    return Subject(spec, series, fit_of(spec, series))
