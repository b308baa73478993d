"""What is on the board just now: the points, the model set up for guessing, and the view."""

from dataclasses import dataclass, replace

from fitcore import FitOptions
from fitcore.data.points import Points
from fitcore.fitting.estimation import fit_points
from fitcore.fitting.model import Model
from fitcore.formula import to_text
from fitcore.teaching import Guessing, guess_curve, guess_line
from fitcore.text.errors import FitError
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.fits import bind_model, fit_key, fit_of
from pages.ui.session.ranking import current_model
from pages.ui.session.series import Series, current_series
from pages.ui.workspace.record import ModelSpec, digest_of
from pages.ui.workspace.views.squares import SquaresView

LINE = "line"


@dataclass(frozen=True, eq=False)
class Stage:
    """`spec` is None for a straight line, which also stands in for a model with a `problem`.

    `key` names all that the points and the best fit depend on.
    """

    series: Series
    spec: ModelSpec | None
    guessing: Guessing
    view: SquaresView
    key: str
    problem: FitError | None
    model: Model | None = None

    def refit(self, points: Points) -> Guessing:
        """The same model, on points of which one is being dragged. It needs no session."""
        spec, model = self.spec, self.model
        if spec is None or model is None:
            return guess_line(points, self.guessing.measure, self.guessing.origin)
        fit = fit_points(model, points, spec.options)
        return guess_curve(fit)


def current_stage() -> Stage:
    """Raises `FitError` if there are no points."""
    workspace, series = state.get(), current_series()
    view = workspace.views.squares
    spec = current_model() if "model" in view.tools else ModelSpec(LINE)
    if spec.options == FitOptions() and spec.text == LINE:
        return _line(series, view, None)
    key = ("squares.curve", *fit_key(spec, series))
    try:
        guessing = memoize(key, lambda: guess_curve(fit_of(spec, series)))
    except FitError as error:
        return _line(series, view, error)
    view, model = _current(view, series, guessing), bind_model(spec, series)[0]
    return Stage(series, spec, guessing, view, digest_of(*key), None, model)


def _line(series: Series, view: SquaresView, problem: FitError | None) -> Stage:
    measure = view.measure if "why" in view.tools else "vertical"
    key = ("squares.line", series.digest, measure)
    guessing = memoize(key, lambda: guess_line(replace(series.points, x={"x": series.x}), measure))
    return Stage(series, None, guessing, _current(view, series, guessing), digest_of(*key), problem)


def _current(view: SquaresView, series: Series, guessing: Guessing) -> SquaresView:
    """The view, less whatever belongs to other data or to another formula."""
    subject = state.get().lesson_subject(series.name)
    form = digest_of(to_text(guessing.tree), guessing.origin)[:12]
    if view.subject != subject:
        view = replace(view, subject=subject, form="", pins=(), marker=None)
    return view if view.form == form else replace(view, form=form, guess=(), best=False)
