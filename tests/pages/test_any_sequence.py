"""After any sequence of changes the pages show one fit: the one that fitcore gives directly.

Undoing everything then restores the start, and redoing everything restores the end.
"""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
import streamlit as st
from hypothesis import Phase, given, settings
from hypothesis import strategies as some
from streamlit.testing.v1 import AppTest

import fitcore as fc
from fitcore.lab import Uncertainty
from pages.ui.session import columns, edits, models, sources, state
from pages.ui.session.ranking import current_model
from pages.ui.workspace import saved
from pages.ui.workspace.record import ModelSpec
from tests.pages.shown import figures, mounted

ROOT = Path(__file__).parents[2]
FILES = sorted((ROOT / "tests/cases/app").glob("*.csv"))
MODELS = ["line", "quadratic", "exponential with offset", "michaelis-menten", "m*sqrt(x) + c"]


def one_of(items, number):
    return list(items)[number % len(items)]


def a_model(number):
    return one_of(state.get().models, number)


def a_row(number):
    return one_of(state.get().data.frame.index, number)


def a_column(number):
    return one_of(state.get().numeric_names, number)


def upload(number):
    file = one_of(FILES, number)
    sources.open_file(file.name, file.read_bytes())


def fix(number):
    spec = a_model(number)
    name = list(fc.fit(spec.text, [1, 2, 3, 4], [1, 3, 4, 4.5]).params)[-1]
    models.constrain(spec, replace(spec, fixed={name: 1.0 + number % 3}))


def choose_y(number):
    if (y := a_column(number)) != (x := state.get().columns.x):
        columns.set_axes(x, y)


CHANGES = {
    "upload": upload,
    "example": lambda n: sources.open_example(one_of(["four-points", "cooling"], n)),
    "reapply": lambda _: sources.reapply_setup(),
    "edit": lambda n: edits.edit_table(cells={a_row(n): {state.get().columns.y: 1 + n / 7}}),
    "leave out": lambda n: edits.exclude([a_row(n)]),
    "rename": lambda n: edits.rename_column(a_column(n), f"Column{n}"),
    "swap": lambda _: columns.swap(),
    "y": choose_y,
    "sigma": lambda n: columns.set_uncertainty(
        Uncertainty("constant", amount=0.1 + n / 50, of=state.get().columns.y)
    ),
    "add": lambda n: models.add(ModelSpec(one_of(MODELS, n))),
    "pick": lambda n: models.pick(ModelSpec(one_of(MODELS, n))),
    "remove": lambda n: models.remove(a_model(n)),
    "fix": fix,
    "band": lambda n: state.set_at("views.compare.confidence", bool(n % 2), "show the band"),
    "undo": lambda _: state.undo(),
    "redo": lambda _: state.redo(),
}
SEQUENCES = some.lists(
    some.tuples(some.sampled_from(list(CHANGES)), some.integers(0, 99)), min_size=4, max_size=16
)


def work():
    return saved.to_file(state.get(), "")


def act(sequence):
    """Make the changes. Each is at most one step, and one that is refused changes nothing."""
    for name, number in sequence:
        before, steps = work(), len(state.session().history)
        try:
            CHANGES[name](number)
        except fc.FitError:
            assert work() == before
        if name not in ("undo", "redo") and work() != before:
            assert len(state.session().history) == steps + 1
            assert state.undo_label()


def direct_fit(workspace):
    """The fit of the picked model, or else of the best, from fitcore's public interface alone."""
    frame, roles = workspace.data.frame.drop(index=workspace.excluded), workspace.columns
    x, y, fits = frame[roles.x].to_numpy(), frame[roles.y].to_numpy(), {}
    of_x, of_y = map(roles.uncertainty_of, (roles.x, roles.y))
    given = {"sigma": of_y.amount} if of_y.given else {}
    given |= {"sigma_x": of_x.amount} if of_y.given and of_x.given else {}
    for spec in workspace.models:
        with suppress(fc.FitError):
            fits[spec.name] = fc.fit(spec.moved or spec.text, x, y, fixed=spec.fixed, **given)
    scores = {name: fit.aicc for name, fit in fits.items()}
    if workspace.picked is None and not np.isnan(list(scores.values())).any() and scores:
        assert scores[current_model().name] == pytest.approx(min(scores.values()))
    return fits.get(current_model().name)


def draws(app, fit):
    """Whether some curve on the page is the fit's."""
    for trace in (trace for figure in figures(app) for trace in figure["data"]):
        x, y = (np.array(trace.get(axis, []), dtype=float) for axis in "xy")
        if trace.get("mode") == "lines" and len(x) > 1 and np.ptp(x[np.isfinite(x)]) > 0:
            close = np.isclose(y, fit.predict(x), rtol=1e-4, atol=1e-4 * np.ptp(fit.points.y))
            if close.mean() > 0.9:
                return True
    return False


def show(page, workspace):
    app = AppTest.from_file(str(ROOT / f"pages/{page}.py"), default_timeout=120)
    app.session_state["session"] = state.Session(workspace)
    assert not app.run().exception
    return app


@settings(max_examples=60)
@given(SEQUENCES)
def test_undoing_everything_restores_the_start(sequence):
    with patch.object(st, "session_state", {}):
        start = work()
        act(sequence)
        end, steps = work(), len(state.session().history)
        for _ in range(steps):
            state.undo()
        assert (work(), state.undo_label()) == (start, None)
        for _ in range(steps):
            state.redo()
        assert work() == end


@settings(max_examples=15, phases=[Phase.generate])  # Shrinking would run the pages for minutes.
@given(SEQUENCES)
def test_every_page_shows_the_fit_that_fitcore_gives(sequence):
    with patch.object(st, "session_state", {}):
        act(sequence)
        workspace, name, fit = state.get(), current_model().name, direct_fit(state.get())
    (listed,) = mounted(show("compare", workspace), "compare/list.js")
    (current,) = (row for row in listed["rows"] if row["current"])
    assert current["name"] == name
    assert bool(current["total"]) == (fit is not None)
    if fit is not None:
        assert float(current["total"]) == pytest.approx(fit.chi2, rel=1e-3, abs=1e-9)
        for page in "data", "compare", "diagnose", "report":
            assert draws(show(page, workspace), fit), page
