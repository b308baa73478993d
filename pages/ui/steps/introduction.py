"""The fit that is worked out, and the words that introduce it."""

from dataclasses import replace

import streamlit as st

from fitcore import Fit, FitOptions
from fitcore.fitting import fit_points
from fitcore.text import sentences, tr, tr_n
from fitcore.working import is_line, line_notation
from pages.ui.components.text import markdown
from pages.ui.components.widgets import bind
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.fits import fit_key, fit_of
from pages.ui.session.ranking import current_model
from pages.ui.session.series import Series
from pages.ui.workspace.record import ModelSpec


def line_fit(series: Series) -> Fit:
    """The straight line with both parameters free, whichever model is current."""
    current = current_model()
    line = ModelSpec("line")
    spec = current if current.text == line.text else line
    fit = plain_fit(spec, series, free=True)
    words = fitted_to(line_notation().line, fit)
    if spec is not current:
        other = tr(
            "For the current model, {title}, see **By matrices**.", title=markdown(current.title)
        )
        words = sentences(words, other)
    introduce(words, fit, series)
    return fit


def plain_fit(spec: ModelSpec, series: Series, *, free: bool = False) -> Fit:
    """The model by ordinary or weighted least squares, with a notice if it is fitted otherwise."""
    shown = fit_of(spec, series)
    own = shown.options
    ways = (
        (own.log_y, tr("The other pages fit the logarithm of y.")),
        (shown.points.sigma_x, tr("The other pages allow for the uncertainty in x.")),
        (own.scatter == "counts", tr("The other pages treat y as counts, with a Poisson fit.")),
        (own.scatter == "proportional", tr("The other pages let the scatter grow with y.")),
        (own.loss != "squares", tr("The other pages use a robust fit, which discounts outliers.")),
        (own.shared, tr("The other pages share parameters between the groups.")),
        (free and (own.fixed or own.bounds), tr("The other pages fix or bound a parameter.")),
    )
    differences = [sentence for applies, sentence in ways if applies]
    if not differences:
        return shown
    ending = tr("This working is for plain least squares, so its numbers may differ from theirs.")
    st.info(sentences(*differences, ending), icon=":material/info:")
    options = FitOptions() if free else FitOptions(own.start, own.bounds, own.fixed)
    return memoize(
        ("plain fit", free, *fit_key(spec, series)),
        lambda: fit_points(shown.model, replace(shown.points, sigma_x={}), options),
    )


def fitted_to(equation: str, fit: Fit) -> str:
    return tr_n(
        "${equation}$ is fitted to {n:,} point.",
        "${equation}$ is fitted to {n:,} points.",
        fit.n,
        equation=equation,
    )


def _meanings(fit: Fit, series: Series) -> list[tuple[str, str]]:
    """Each variable as the equation writes it, with its column."""
    if is_line(fit):
        return [("x", series.x_label), ("y", series.y_label)]
    return [*fit.model.predictors.items(), (fit.model.response, series.y_label)]


def introduce(opening: str, fit: Fit, series: Series) -> None:
    """Say what the symbols stand for and what was left out, beside the switch for the answers."""
    words = [opening]
    if series.name and series.name != series.y_label:
        words.append(tr("Only the group {name} is worked out.", name=markdown(series.name)))
    for symbol, label in _meanings(fit, series):
        if label != symbol:
            words.append(
                tr("{symbol} is {column}.", symbol=markdown(symbol), column=markdown(label))
            )
    if is_line(fit) and any(own != shown for own, shown in line_notation().letters.items()):
        words.append(tr("The other pages write this line as $y = ax + b$, where $a$ is the slope."))
    if fit.points.known_sigma:
        words.append(tr(r"Each point counts by its weight $w = 1/\sigma^2$."))
    elif fit.points.weights is not None:
        words.append(tr("Each point counts by its weight $w$."))

    def hide(hidden: bool) -> None:
        label = tr("hide the answers") if hidden else tr("show the answers")
        state.set_at("views.steps.hide_answers", hidden, label)

    with st.container(horizontal=True, vertical_alignment="center", key="steps-opening"):
        st.caption(sentences(*words, *map(markdown, series.points.notes)))
        hidden = state.get().views.steps.hide_answers
        st.toggle(tr("Hide the answers"), **bind("steps.hide_answers", hidden, hide))
