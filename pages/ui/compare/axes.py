"""Which axes can be logarithmic."""

from fitcore.figures import scale_of
from pages.ui.session.series import Series


def can_be_log(series: Series) -> tuple[bool, bool]:
    return scale_of([series], "x", log=True).log, scale_of([series], "y", log=True).log
