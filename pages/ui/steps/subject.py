"""The fit that is worked out, and the words that introduce it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import streamlit as st

from fitcore import Fit, FitOptions
from fitcore.fitting import fit_points
from fitcore.working import NoWorkingError
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.fits import fit_key, fit_of
from pages.ui.session.ranking import current_model
from pages.ui.session.series import Series
from pages.ui.workspace.record import ModelSpec, digest_of


@contextmanager
def worksheet(*subject: object) -> Iterator[None]:
    """Holds the working. Another subject gets a new sheet, with its answers hidden again."""
    with st.container(key=f"worksheet-{digest_of(*subject)[:12]}"):
        try:
            yield
        except NoWorkingError as notice:
            st.info(markdown(notice), icon=":material/info:")


def line_fit(series: Series) -> Fit:
    """The straight line with both parameters free, whichever model is current."""
    current = current_model()
    line = ModelSpec("line")
    spec = current if current.text == line.text else line
    fit = plain_fit(spec, series, free=True)
    words = f"The line $y = ax + b$, fitted to {fit.n:,} points."
    if spec is not current:
        words += f" For {markdown(current.title)}, see **By matrices**."
    introduce(words, fit, series)
    return fit


def plain_fit(spec: ModelSpec, series: Series, *, free: bool = False) -> Fit:
    """The model by ordinary or weighted least squares, with a notice if it is fitted otherwise."""
    shown = fit_of(spec, series)
    own = shown.options
    ways = {
        "The other pages fit the logarithm of y.": own.log_y,
        "The other pages allow for the uncertainty in x.": shown.points.sigma_x,
        "The other pages let the scatter grow with y.": own.scatter != "even",
        "The other pages use a robust fit, which discounts outliers.": own.loss != "squares",
        "The other pages share parameters between the groups.": own.shared,
        "The other pages fix or bound a parameter.": free and (own.fixed or own.bounds),
    }
    differences = [sentence for sentence, applies in ways.items() if applies]
    if not differences:
        return shown
    ending = "This working is for plain least squares, so its numbers may differ from theirs."
    st.info(" ".join([*differences, ending]), icon=":material/info:")
    options = FitOptions() if free else FitOptions(own.start, own.bounds, own.fixed)
    return memoize(
        ("plain fit", free, *fit_key(spec, series)),
        lambda: fit_points(shown.model, replace(shown.points, sigma_x={}), options),
    )


def introduce(opening: str, fit: Fit, series: Series) -> None:
    """Say what the symbols stand for and what was left out, beside the switch for the answers."""
    words = [opening]
    for symbol, label in ("x", series.x_label), ("y", series.y_label):
        if label != symbol:
            words.append(f"{symbol} is {markdown(label)}.")
    if fit.points.known_sigma:
        words.append(r"Each point counts by its weight $w = 1/\sigma^2$.")
    elif fit.points.weights is not None:
        words.append("Each point counts by its weight $w$.")

    def hide(hidden: bool) -> None:
        label = "hide the answers" if hidden else "show the answers"
        state.set_at("views.steps.hide_answers", hidden, label)

    with st.container(horizontal=True, vertical_alignment="center", key="steps-opening"):
        st.caption(" ".join([*words, *map(markdown, series.points.notes)]))
        hidden = state.get().views.steps.hide_answers
        st.toggle("Hide the answers", **bind("steps.hide_answers", hidden, hide))
