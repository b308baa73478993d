"""Each example loads cleanly, fits its own models, and shows what it claims to teach."""

import numpy as np
import pytest
from statsmodels import datasets

import fitcore as fc
from fitcore.examples import EXAMPLES, load_example


def fits(name, frame=None):
    example = EXAMPLES[name]
    frame = load_example(name).frame if frame is None else frame
    x = frame[[example.x, *example.predictors]]
    sigma = frame[example.sigma] if example.sigma else None
    return [fc.fit(model, x, frame[example.y], sigma=sigma) for model in example.models]


@pytest.mark.parametrize("name", EXAMPLES)
def test_loads_with_nothing_assumed_and_fits(name):
    example, table = EXAMPLES[name], load_example(name)
    assert table.notes == ()
    assert not table.frame.isna().any(axis=None)
    assert example.group in (None, *table.frame)
    assert ("simulated" in example.title) == example.source.startswith("Simulated")
    assert all(np.isfinite(fit.sse) for fit in fits(name))


def test_an_unknown_name_is_refused():
    with pytest.raises(fc.FitError, match="ten-points"):
        load_example("../reading/read")


def test_worked_examples_match_r():
    sums = [10.953338423, 9.75812412594, 3.45304106109, 8.9662120251, 15.7402479103, 2.58276365905]
    assert [fit.sse for fit in fits("ten-points")] == pytest.approx(sums)
    assert fits("heights-weights")[0].sse == pytest.approx(113.624293785)
    assert fits("four-points")[0].params == pytest.approx({"a": 1.4, "b": 3.5})


@pytest.mark.parametrize(("x", "y"), [("x", "y1"), ("x", "y2"), ("x", "y3"), ("x4", "y4")])
def test_anscombes_sets_share_a_line(x, y):
    frame = load_example("anscombe").frame
    assert np.polyfit(frame[x], frame[y], 1) == pytest.approx([0.5, 3], abs=0.003)


@pytest.mark.parametrize(
    ("name", "source", "theirs"),
    [
        ("food-spending", datasets.engel, "foodexp"),
        ("poverty-murder", datasets.statecrime, "murder"),
        ("stack-loss", datasets.stackloss, "STACKLOSS"),
    ],
)
def test_real_data_is_as_published(name, source, theirs):
    assert "public domain" in source.COPYRIGHT.lower()
    ours = load_example(name).frame[EXAMPLES[name].y]
    np.testing.assert_allclose(ours, source.load_pandas().data[theirs], atol=0.005)


def test_the_season_is_a_year():
    assert abs(fits("mauna-loa")[1].params["P"]) == pytest.approx(365.25, abs=1)


def test_simulated_sets_give_back_their_truth():
    pendulum = fits("pendulum")[0]
    assert pendulum.params["g"] == pytest.approx(9.81, abs=3 * pendulum.stderr["g"])
    assert fits("cooling")[2].params["c"] == pytest.approx(21, abs=1)
    groups = load_example("enzyme").frame.groupby("Group")
    halves = [fits("enzyme", rows)[0].params["Km"] for _, rows in groups]
    assert halves == pytest.approx([2, 6], rel=0.2)


def test_the_doses_have_normal_noise_and_no_planted_outlier():
    frame = load_example("dose-response").frame
    dose, half = frame["Dose (nM)"], frame["Compound"].map({"A": 20, "B": 150, "C": 4000})
    noise = np.random.default_rng(3).normal(0, 4, len(frame))
    truth = 5 + 95 * dose / (dose + half)
    np.testing.assert_allclose(frame["Response (%)"], truth + noise, atol=0.05)
