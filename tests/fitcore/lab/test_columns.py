"""Computed columns against NumPy and SciPy, and their names."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from fitcore import FitError, lab
from fitcore.lab import Computed

TRIALS = ("T1 (s)", "T2 (s)", "T3 (s)")


def column(formula, **table):
    return lab.compute(pd.DataFrame(table), [Computed("new", formula=formula)])


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("T^2", lambda t: t**2),
        ("1/T", lambda t: 1 / t),
        ("ln(T)", np.log),
        ("T - 0.042", lambda t: t - 0.042),
        ("2`T (s)`²", lambda t: 2 * t**2),
        ("9.81", lambda t: np.full(3, 9.81)),
    ],
)
def test_formulas(formula, expected):
    t = np.array([0.5, 1.5, 4.0])
    sheet = column(formula, **{"T (s)": t})
    assert_allclose(sheet.frame["new"], expected(t), rtol=1e-15)
    assert sheet.notes() == ()


def test_columns_chain_and_leave_the_table_alone():
    frame = pd.DataFrame({"T": [1.0, 2.0]}, index=[7, 3])
    computed = [Computed("T^2", formula="T^2"), Computed("z", formula="`T^2` + T")]
    assert lab.compute(frame, computed).frame["z"].to_dict() == {7: 2, 3: 6}
    assert list(frame) == ["T"]


def test_rows_that_cannot_be_computed_are_named():
    sheet = column("ln(k)", k=[1.0, 0.0, np.nan, -2.0])
    assert sheet.frame["new"].isna().tolist() == [False, True, True, True]
    undefined, missing = sheet.notes("new")
    assert (undefined.rows, missing.rows) == ((1, 3), (2,))
    assert "rows 2 and 4" in undefined.text
    assert "k is 0" in undefined.text


def test_a_gap_stays_a_gap_even_to_the_power_zero():
    assert np.isnan(column("k^0", k=[np.nan]).frame["new"][0])


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("Q^2", "no column Q"),
        ("new + 1", "no column new"),
        ("name*2", "not a number"),
        ("T", "backticks"),
        ("__import__('os')", "cannot hold"),
        ("sin(angle)", "sin(angle*pi/180)"),
    ],
)
def test_a_broken_column_is_blank_and_says_why(formula, reason):
    sheet = column(formula, **{"T (s)": [1.0], "T (K)": [2.0], "name": ["a"], "angle (°)": [3.0]})
    assert reason in sheet.broken["new"]
    assert sheet.frame["new"].isna().all()


def test_a_computed_column_never_overwrites_a_measured_one():
    sheet = lab.compute(pd.DataFrame({"T": [2.0]}), [Computed("T", formula="T^2")])
    assert sheet.frame["T"][0] == 2
    assert "T" in sheet.broken


def test_too_many_columns_are_refused():
    with pytest.raises(FitError, match="At most 40"):
        lab.compute(pd.DataFrame(), [Computed(str(n), formula="1") for n in range(41)])


def test_one_date_is_taken_from_another():
    start, end = pd.to_datetime(["2024-01-01", "2024-02-01"]), pd.to_datetime(["2024-03-01"] * 2)
    assert column("end - start", start=start, end=end).frame["new"].tolist() == [60, 29]


@pytest.mark.parametrize("offset", [0, 1e9])
def test_mean_and_standard_error_skip_blank_trials(offset):
    values = np.random.default_rng(1).normal(offset, 1, (30, 3))
    values[::4, 1] = np.nan
    frame = pd.DataFrame(values, columns=TRIALS)
    made = lab.compute(frame, lab.trial_columns(TRIALS, TRIALS)).frame
    assert_allclose(made["T (s)"], np.nanmean(values, axis=1), rtol=1e-13)
    assert_allclose(made["SE of T (s)"], stats.sem(values - offset, axis=1, nan_policy="omit"))


def test_equal_trials_have_no_error_and_one_trial_an_undefined_one():
    frame = pd.DataFrame([[0.1, 0.1, 0.1], [2, np.nan, np.nan]], columns=TRIALS)
    sheet = lab.compute(frame, lab.trial_columns(TRIALS, TRIALS))
    assert sheet.frame["T (s)"].tolist() == [0.1, 2]
    assert sheet.frame["SE of T (s)"][0] == 0
    assert [note.rows for note in sheet.notes()] == [(1,)]


@pytest.mark.parametrize(
    ("formula", "name"),
    [
        ("T^2", "T^2 (s²)"),
        ("1/T", "1/T (1/s)"),
        ("ln(T)", "ln(T)"),
        ("v = L/T", "v (m/s)"),
        ("T - 0.042", "T - 0.042 (s)"),
        ("1/(C + 273.15)", "1/(C + 273.15) [1/K]"),
        ("100*L", "100*L"),
        ("L + T", "L + T"),
    ],
)
def test_a_name_carries_a_unit_only_where_it_is_certain(formula, name):
    assert lab.formula_column(formula, ["T (s)", "L (m)", "C (°C)"]).name == name


@pytest.mark.parametrize(
    ("trials", "name"),
    [
        (["Trial 1 (s)", "Trial 2 (s)"], "Mean (s)"),
        (["mass_rep1", "mass_rep2"], "mass"),
        (["L1 (m)", "L2 (m)"], "Mean_L (m)"),
        (["a (s)", "b (ms)"], "Mean"),
    ],
)
def test_the_means_name(trials, name):
    assert lab.trial_columns(trials, [*trials, "L (m)"])[0].name == name


@pytest.mark.parametrize("renamed", [{"T (s)": "my `T`"}, {"L": "T (K)"}, {"u": "L (x)"}])
def test_values_survive_a_renaming(renamed):
    frame = pd.DataFrame({"T (s)": [1.0, 2.0], "L": [3.0, 5.0]})
    computed = [Computed("u", formula="T^2/L"), Computed("w", formula="u - T")]
    after = lab.follow_renaming(computed, list(frame), renamed)
    assert_allclose(lab.compute(frame.rename(columns=renamed), after).frame["w"], [-2 / 3, -1.2])
