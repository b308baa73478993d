"""Changing the workspace, undoing changes, and the points and fits that come from it."""

from typing import get_args

import numpy as np
import pandas as pd
import pytest

import fitcore as fc
from fitcore.fitting.model import VariableError
from fitcore.lab import Computed, Uncertainty
from pages.ui.session import cache, columns, edits, models, sources, state
from pages.ui.session.fits import fit_of, try_fit
from pages.ui.session.ranking import current_model
from pages.ui.session.series import current_series, series_named, series_names
from pages.ui.workspace.record import Data, ModelSpec
from pages.ui.workspace.views.steps import Method

pytestmark = pytest.mark.usefixtures("session")

LAB = "Time (s),V,dV,run\n1,6,0.5,a\n2,5,0.5,a\n3,7,0.5,b\n4,10,0.5,b\n"


@pytest.fixture
def lab(session):
    sources.open_file("lab.csv", LAB.encode())
    columns.change("", x="Time (s)", y="V")


def test_a_first_visit_has_the_ten_points_and_nothing_to_undo():
    assert state.get().data.example == "ten-points"
    assert len(current_series()) == 10
    assert state.undo_label() is None


def test_a_failed_upload_changes_nothing(lab):
    before = state.get()
    with pytest.raises(fc.FitError, match="PDF"):
        sources.open_file("paper.pdf", b"%PDF-1.7\n\x00\x01")
    assert state.get() is before


def test_undo_walks_back_through_every_kind_of_change(lab):
    steps = [
        lambda: edits.edit_table(cells={1: {"V": 50, "run": "c"}}),
        lambda: edits.edit_table(added=[{"Time (s)": 5, "V": 11}]),
        lambda: edits.exclude([0, 2]),
        lambda: edits.edit_table(deleted=[2]),
        lambda: edits.rename_column("V", "Volts"),
        edits.bring_back,
        columns.swap,
        lambda: sources.open_text("(1, 2) (3, 4)"),
        lambda: sources.open_example("ten-points"),
    ]
    seen = []
    for step in steps:
        seen.append((state.get().digest, state.get().data.frame.copy(), state.get().data.source))
        step()
        assert state.get().digest != seen[-1][0]
    for digest, frame, source in reversed(seen):
        state.undo()
        assert (state.get().digest, state.get().data.source) == (digest, source)
        pd.testing.assert_frame_equal(state.get().data.frame, frame)


def test_undo_takes_back_the_last_change_alone_and_redo_reverses_it(lab):
    models.remove(ModelSpec("quadratic"))
    models.add(spec := ModelSpec("m*x + c"))
    models.constrain(spec, ModelSpec(spec.text, fixed={"c": 1.0}))
    assert state.undo_label() == "change the settings of m*x + c"
    state.undo()
    assert [(m.text, m.fixed) for m in state.get().models] == [
        ("line", {}),
        ("exponential", {}),
        ("m*x + c", {}),
    ]
    assert (state.undo_label(), state.redo_label()) == (
        "add m*x + c",
        "change the settings of m*x + c",
    )
    state.redo()
    assert (state.get().models[-1].fixed, state.redo_label()) == ({"c": 1}, None)


def test_opening_a_tab_is_no_step_and_undo_leaves_it_open(lab):
    edits.exclude([0])
    state.set_at("views.steps.method", get_args(Method)[2])
    assert state.undo_label() == "leave rows out"
    state.undo()
    assert state.get().views.steps.method == get_args(Method)[2]


def test_a_bad_cell_changes_nothing(lab):
    before = state.get().data.frame.copy()
    with pytest.raises(fc.FitError, match="not a number"):
        edits.edit_table(cells={0: {"V": 1}, 1: {"V": "six"}})
    pd.testing.assert_frame_equal(state.get().data.frame, before)


def test_history_is_bounded_by_steps_and_by_size(lab, monkeypatch):
    for value in range(state.MAX_STEPS + 5):
        edits.edit_table(cells={0: {"V": value}})
    assert len(state.session().history) == state.MAX_STEPS
    monkeypatch.setattr(state, "HISTORY_CELLS", 3 * state.get().data.frame.size)
    edits.edit_table(cells={0: {"V": -1}})
    assert len(state.session().history) == 3


def test_the_digest_sees_any_one_cell_of_a_large_table():
    frame = pd.DataFrame({"x": np.arange(200_000.0), "label": "a"})
    digests = {Data(frame, "").digest}
    for column, value in ("x", 0.5), ("label", "b"):
        frame = frame.copy()
        frame.loc[123_457, column] = value
        digests.add(Data(frame, "").digest)
    assert len(digests) == 3


def test_left_out_rows_leave_the_fit_and_keep_their_ids(lab):
    assert fit_of(ModelSpec("line"), current_series()).params == pytest.approx({"a": 1.4, "b": 3.5})
    edits.exclude([1])
    edits.edit_table(deleted=[0])
    series = current_series()
    assert (series.ids.tolist(), series.excluded.ids.tolist()) == ([2, 3], [1])
    assert fit_of(ModelSpec("line"), series).params == pytest.approx({"a": 3, "b": -2})
    assert [note.kind for note in series.points.notes] == ["excluded"]


def test_errors_number_rows_as_the_table_does(lab):
    edits.edit_table(cells={2: {"dV": 0}})
    edits.exclude([0])
    columns.change("", uncertainties=(Uncertainty("sigma", "dV", of="V"),))
    with pytest.raises(fc.FitError, match="row 3"):
        current_series()
    edits.exclude([2])
    assert current_series().sigma.tolist() == [0.5, 0.5]


def test_dates_count_from_the_first_even_if_it_is_left_out():
    sources.open_text("day,y\n2024-03-01,1\n2024-03-02,2\n2024-03-05,4")
    edits.exclude([0])
    series = current_series()
    assert series.x.tolist() == [1, 4]
    assert str(series.on_axis(series.x)[1]).startswith("2024-03-05")
    assert series.from_axis(["2024-03-03 12:00"]).tolist() == [2.5]


@pytest.mark.parametrize("formula", ["m*x + c", "m*Time + c", "V = m*`Time (s)` + c"])
@pytest.mark.parametrize("predictors", [(), ("dV",)])
def test_the_x_column_answers_to_x_and_to_its_name(lab, formula, predictors):
    columns.change("", predictors=predictors)
    assert fit_of(ModelSpec(formula), current_series()).params == pytest.approx(
        {"m": 1.4, "c": 3.5}
    )


def test_a_symbol_becomes_x_once_the_user_says_so(lab):
    assert isinstance(try_fit(ModelSpec("m*t + c"), current_series()), VariableError)
    columns.change("", symbols=("t",))
    assert fit_of(ModelSpec("m*t + c"), current_series()).params == pytest.approx(
        {"m": 1.4, "c": 3.5}
    )


def test_a_model_keeps_its_colour_and_its_settings(lab):
    models.add(ModelSpec("cubic"), ModelSpec("power"))
    cubic, power = state.get().models[-2:]
    models.remove(cubic)
    models.constrain(power, ModelSpec("power", fixed={"b": 1.0}))
    models.pick(ModelSpec("power"))
    assert current_model().slot == power.slot
    assert fit_of(current_model(), current_series()).params["a"] == pytest.approx(77 / 30)
    models.add(ModelSpec("mean"))
    assert state.get().models[-1].slot == cubic.slot


def test_the_cache_computes_once_and_is_bounded():
    calls = []
    for key in [0, 0, *range(1, cache.MAX_RESULTS + 1), 0]:
        cache.memoize((key,), lambda key=key: calls.append(key))
    assert calls.count(0) == 2
    assert len(calls) == cache.MAX_RESULTS + 2


def test_a_computed_column_follows_edits_and_renaming_and_carries_its_uncertainty(lab):
    state.change("", computed=(Computed("V2", formula="V^2"),))
    columns.change("", y="V2", uncertainties=(Uncertainty("sigma", "dV", of="V"),))
    edits.rename_column("V", "Volts")
    edits.edit_table(cells={0: {"Volts": 3}})
    series = current_series()
    assert series.y.tolist() == [9, 25, 49, 100]
    assert series.sigma.tolist() == [3, 5, 7, 10]  # 2 V dV


def test_groups_keep_their_rows_and_do_not_call_the_others_missing(lab):
    columns.change("", split="run", shown="b")
    edits.exclude([0])
    assert series_names() == ["a", "b"]
    series = current_series()
    assert (series.rows.tolist(), len(series.excluded), series.points.notes) == ([2, 3], 0, ())
    assert series_named("a").excluded.ids.tolist() == [0]


def test_several_y_columns_are_series_too(lab):
    columns.change("", more_y=("dV",), shown="dV")
    assert series_names() == ["V", "dV"]
    assert (current_series().y_label, current_series().y.tolist()) == ("dV", [0.5] * 4)


def test_notes_on_reading_follow_the_language_and_edits_stay():
    content = b'x,y\n1,"1,250"\n2,"2,500"\n3,"3,100"\n'
    sources.open_file("lab.csv", content)
    edits.edit_table(cells={0: {"y": 7}})
    with fc.language("zh_Hans"):
        sources.reword_notes()
        assert state.get().data.notes == tuple(fc.read_table(content).notes) != ()
        assert state.undo_label() == "上一项更改"
    sources.reword_notes()
    assert state.get().data.notes == tuple(fc.read_table(content).notes)
    assert state.get().data.frame["y"].tolist() == [7, 2500, 3100]
    assert state.undo_label() == "edit the table"
