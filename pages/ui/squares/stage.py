"""What is on the board just now: the points, the model set up for guessing, and the view."""

from dataclasses import dataclass, replace

from fitcore import FitOptions
from fitcore.data import Points, make_points
from fitcore.fitting import Model, fit_points
from fitcore.formula import to_text
from fitcore.teaching import Guessing, Measure, guess_curve, guess_line
from fitcore.text import FitError, tr, tr_later
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.fits import bind_model, fit_key, fit_of
from pages.ui.session.ranking import current_model
from pages.ui.session.series import Series, current_series
from pages.ui.workspace.record import ModelSpec, digest_of
from pages.ui.workspace.views.squares import SquaresView

LINE = "line"
_OTHER_METHOD = tr_later(
    "This is the least-squares fit on y, while the other pages use the method that you set."
)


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
    problem: FitError | None = None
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
    view, series = state.get().views.squares, current_series()
    if view.shows("class"):
        return class_stage(series)
    measure = view.measure if view.shows("why") else "vertical"
    spec = least_squares_of(current_model()) if view.shows("model") else ModelSpec(LINE)
    if spec.options == FitOptions() and spec.text == LINE:
        return line_stage(series, measure)
    key = ("squares.curve", *fit_key(spec, series))
    try:
        guessing = memoize(key, lambda: guess_curve(fit_of(spec, series)))
    except FitError as error:
        return replace(line_stage(series, measure), problem=error)
    view, model = _view(series, guessing), bind_model(spec, series)[0]
    return Stage(series, spec, guessing, view, digest_of(*key), None, model)


def least_squares_of(spec: ModelSpec) -> ModelSpec:
    """The model with its starts, bounds and fixed values, but fitted by least squares on y."""
    kept = ("start", "bounds", "fixed", "moved", "not_columns")
    return ModelSpec(spec.text, spec.slot, **{name: getattr(spec, name) for name in kept})


def line_stage(series: Series, measure: Measure = "vertical") -> Stage:
    key = ("squares.line", series.digest, measure)
    guessing = memoize(key, lambda: guess_line(replace(series.points, x={"x": series.x}), measure))
    return Stage(series, None, guessing, _view(series, guessing), digest_of(*key))


def class_stage(series: Series) -> Stage:
    """The line as a class has it. Phones get x and y alone, so every point counts the same."""
    points = make_points({"x": series.x}, series.y)
    return line_stage(replace(series, sigma=None, points=points, digest=f"{series.digest} plain"))


def _view(series: Series, guessing: Guessing) -> SquaresView:
    form = digest_of(to_text(guessing.tree), guessing.origin)[:12]
    return state.get().views.squares.about(state.get().lesson_subject(series.name), form)


def method_note(stage: Stage) -> str:
    """A sentence, if the other pages fit the model on the board in another way."""
    text = stage.spec.text if stage.spec else LINE
    spec = current_model() if stage.spec else state.get().placed(ModelSpec(LINE))
    if spec.text == text and spec.options != least_squares_of(spec).options:
        return tr(_OTHER_METHOD)
    return ""
