"""What is on the board just now: the points, the model to fit by hand, and the view."""

from dataclasses import dataclass, replace

from fitcore import FitOptions
from fitcore.data import Points, make_points
from fitcore.fitting import Model, fit_points
from fitcore.formula import to_text
from fitcore.teaching import ManualFit, Measure, manual_curve, manual_line
from fitcore.text import FitError, tr
from pages.ui.session import state
from pages.ui.session.cache import memoize
from pages.ui.session.fits import bind_model, fit_key, fit_of, options_of
from pages.ui.session.ranking import current_model
from pages.ui.session.series import Series, current_series
from pages.ui.workspace.record import ModelSpec, digest_of
from pages.ui.workspace.views.squares import SquaresView

LINE = "line"


@dataclass(frozen=True, eq=False)
class BoardState:
    """`spec` is None for a straight line, which also stands in for a model with a `problem`.

    `key` names all that the points and the best fit depend on.
    """

    series: Series
    spec: ModelSpec | None
    manual: ManualFit
    view: SquaresView
    key: str
    problem: FitError | None = None
    model: Model | None = None

    def refit(self, points: Points) -> ManualFit:
        """The same model, on points of which one is being dragged. It needs no session."""
        if self.spec is None or self.model is None:
            return manual_line(points, self.manual.measure, self.manual.origin)
        return manual_curve(fit_points(self.model, points, self.spec.options))


def current_board() -> BoardState:
    """Raises `FitError` if there are no points."""
    view, series = state.get().views.squares, current_series()
    if view.shows("class"):
        return class_board(series)
    measure = view.measure if view.shows("why") else "vertical"
    spec = least_squares_of(current_model()) if view.shows("model") else ModelSpec(LINE)
    if spec.options == FitOptions() and spec.text == LINE:
        return line_board(series, measure)
    key = ("squares.curve", *fit_key(spec, series))
    try:
        manual = memoize(key, lambda: manual_curve(fit_of(spec, _plain(series))))
    except FitError as error:
        return replace(line_board(series, measure), problem=error)
    view, model = _view(series, manual), bind_model(spec, series)[0]
    return BoardState(series, spec, manual, view, digest_of(*key), None, model)


def least_squares_of(spec: ModelSpec) -> ModelSpec:
    """The model with its starts, bounds and fixed values, but fitted by least squares on y."""
    kept = ("start", "bounds", "fixed", "moved", "not_columns")
    return ModelSpec(spec.text, spec.slot, **{name: getattr(spec, name) for name in kept})


def _plain(series: Series) -> Series:
    """The series with nothing that would call for another method than least squares on y."""
    if not (series.robust or series.scatter != "even" or series.points.sigma_x):
        return series
    points, digest = replace(series.points, sigma_x={}), f"{series.digest} on y"
    return replace(series, points=points, scatter="even", robust=False, digest=digest)


def line_board(series: Series, measure: Measure = "vertical") -> BoardState:
    key = ("squares.line", series.digest, measure)
    manual = memoize(key, lambda: manual_line(replace(series.points, x={"x": series.x}), measure))
    return BoardState(series, None, manual, _view(series, manual), digest_of(*key))


def class_board(series: Series) -> BoardState:
    """The line as a class has it. Phones get x and y alone, so every point counts the same."""
    points = make_points({"x": series.x}, series.y)
    return line_board(replace(series, sigma=None, points=points, digest=f"{series.digest} plain"))


def _view(series: Series, manual: ManualFit) -> SquaresView:
    form = digest_of(to_text(manual.tree), manual.origin)[:12]
    return state.get().views.squares.about(state.get().lesson_subject(series.name), form)


def method_note(board: BoardState) -> str:
    """A sentence, if the other pages fit the model on the board in another way."""
    spec = current_model() if board.spec else state.get().placed(ModelSpec(LINE))
    series = board.series
    if series.points.sigma_x or options_of(spec, series) != least_squares_of(spec).options:
        return tr(
            "This is the least-squares fit on y, while the other pages use the method that you set."
        )
    return ""
