import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import fitcore as fc

X, Y = [1, 2, 3, 4], [6, 5, 7, 10]
LINE = {"a": 1.4, "b": 3.5}
DATES = pd.date_range("2024-03-01", periods=5).to_numpy()


def test_iterators_and_the_views_of_a_dictionary_are_columns():
    pairs = dict(zip(X, Y, strict=True))
    assert fc.fit("line", pairs.keys(), pairs.values()).params == pytest.approx(LINE)
    assert fc.fit("line", iter(X), map(float, Y)).params == pytest.approx(LINE)
    assert fc.compare(["line"], iter(X), iter(Y)).fits["line"].params == pytest.approx(LINE)


@pytest.mark.parametrize("x", [DATES, DATES - DATES[0], np.arange(5), np.array(list("0123?"))])
def test_a_masked_array_of_any_type_loses_only_its_masked_rows(x):
    fit = fc.fit("line", np.ma.array(x, mask=[0, 0, 0, 0, 1]), [*Y, 99])
    assert fit.params == pytest.approx({"a": 1.4, "b": 4.9})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weights": DATES[:4]}, "is a date"),
        ({"sigma": DATES[:4]}, "is a date"),
        ({"weights": [0, 0, 0, 0]}, "Every weight is zero"),
        ({"fixed": {"a": 1e160}}, "overflows"),
        ({"bounds": {"a": (1e200, None)}}, "overflows"),
    ],
)
def test_senseless_options_are_refused(options, message):
    with pytest.raises(fc.FitError, match=message):
        fc.fit("line", X, Y, **options)


@pytest.mark.parametrize("level", ["95%", None, [0.9, 0.95], np.array([0.9, 0.95])])
def test_a_level_must_be_one_number(level):
    with pytest.raises(fc.FitError, match="between 0 and 1"):
        fc.fit("line", X, Y).interval(X, level=level)


def test_series_sorted_apart_are_paired_by_position_with_a_note():
    x, y = pd.Series(X), pd.Series(Y)
    assert not fc.fit("line", x, y).notes
    assert not fc.fit("line", x, y.set_axis(list("abcd"))).notes
    fit = fc.fit("line", x, y[::-1])
    assert fit.params["a"] == pytest.approx(-1.4)
    assert [note.kind for note in fit.notes] == ["index"]


def test_variation_in_the_last_digits_of_y_is_not_rounding_error():
    x = np.arange(8.0)
    result = fc.compare(["mean", "line"], x, 1e15 + x)
    assert list(result.table.index) == ["line", "mean"]
    assert result.table.loc["mean", "sse"] == pytest.approx(42)
    assert result.fits["line"].exact
    assert fc.fit("mean", X, [0.3, 0.1 + 0.2, 0.3, 0.3]).exact


def test_collinear_predictors_give_an_interval_only_where_the_data_settle_the_curve():
    u = np.array(X, dtype=float)
    fit = fc.fit("a*u + b*v + c", {"u": u, "v": 2 * u + 1}, Y)
    band = np.array(fit.interval({"u": [7, 1], "v": [15, 5]}))
    expected = sm.OLS(Y, sm.add_constant(u)).fit().get_prediction([1, 7]).conf_int()[0]
    assert band[:, 0] == pytest.approx(expected)
    assert np.isnan(band[:, 1]).all()


@pytest.mark.parametrize(("unit", "nearest"), [(1e24, 2), (-1e24, 1)])
def test_bounds_far_from_the_optimum_hold_at_the_nearer_end(unit, nearest):
    fit = fc.fit("line", X, np.array(Y) * unit, bounds={"a": (1, 2)})
    assert fit.params == pytest.approx({"a": nearest, "b": 7 * unit})
