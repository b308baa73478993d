import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import linprog

import fitcore as fc
from fitcore.teaching.gradient_descent import descend
from fitcore.teaching.measures import best_line, total
from fitcore.teaching.sums import centred_sums

WEIGHT = np.array([48, 57, 50, 54, 64, 61, 43, 59.0])
HEIGHT = np.array([165, 165, 157, 170, 175, 165, 155, 170.0])


def scatter(seed, weighted=False, whole=False):
    rng = np.random.default_rng(seed)
    count = rng.integers(3, 60)
    x = np.append(rng.uniform(0, 6, count), [0, 6])
    y = rng.normal() * x + rng.standard_t(2, count + 2)
    if whole:  # Many ties, and many points in line.
        x, y = np.round(x) / 10, np.round(y) / 10
    return x, y, rng.uniform(0.1, 9, count + 2) if weighted else None


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_the_sums_agrees_with_statsmodels_and_scores_any_line(seed, weighted):
    x, y, weights = scatter(seed, weighted)
    w = np.ones(len(x)) if weights is None else weights
    oracle = sm.WLS(y, sm.add_constant(x), weights=w).fit()
    sums, line = centred_sums(x, y, weights), best_line(x, y, weights)
    assert [line.at(0), line.slope] == pytest.approx(oracle.params, rel=1e-10)
    assert (sums.sse, sums.tss) == pytest.approx((oracle.ssr, oracle.centered_tss), rel=1e-10)
    assert sums.r == pytest.approx(np.sign(line.slope) * np.sqrt(oracle.rsquared), rel=1e-8)
    extra = sums.sxx * (1.7 - sums.slope) ** 2 + sums.weight * (1.7 * sums.x - 3 - sums.y) ** 2
    assert sums.sse + extra == pytest.approx(w @ (y - 1.7 * x + 3) ** 2)


def test_the_sums_keep_their_digits_on_timestamps():
    x, y, _ = scatter(1)
    near, far = centred_sums(np.round(x * 100), y), centred_sums(np.round(x * 100) + 1e15, y)
    assert (far.slope, far.sse) == pytest.approx((near.slope, near.sse), rel=1e-12)


def test_height_on_weight_differs_from_weight_on_height_inverted():
    assert best_line(WEIGHT, HEIGHT).at(60) == pytest.approx(169.38, abs=0.005)
    assert best_line(WEIGHT, HEIGHT, measure="horizontal").at(60) == pytest.approx(
        171.73, abs=0.005
    )


@pytest.mark.parametrize("seed", range(5))
def test_horizontal_squares_regress_x_on_y(seed):
    x, y, weights = scatter(seed, weighted=True)
    oracle = sm.WLS(x, sm.add_constant(y), weights=weights).fit()
    line = best_line(x, y, weights, "horizontal")
    assert (1 / line.slope, line.cost) == pytest.approx((oracle.params[1], oracle.ssr))
    assert total(y - line.at(x), weights, "horizontal", line.slope) == pytest.approx(oracle.ssr)


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
def test_absolute_lengths_reach_the_linear_programme(weighted, whole):
    for seed in range(60):
        x, y, weights = scatter(seed, weighted, whole)
        pull, eye = np.sqrt(weights) if weighted else np.ones(len(x)), np.eye(len(x))
        oracle = linprog(
            [0, 0, *pull, *pull],
            A_eq=np.column_stack([x, np.ones(len(x)), eye, -eye]),
            b_eq=y,
            bounds=[(None, None)] * 2 + [(0, None)] * (2 * len(x)),
        )
        line = best_line(x, y, weights, "absolute")
        assert line.cost == pytest.approx(oracle.fun, rel=1e-8, abs=1e-12), seed
        assert pull @ np.abs(y - line.at(x)) == pytest.approx(line.cost, abs=1e-12)


@pytest.mark.parametrize(
    ("x", "y", "measure", "words"),
    [
        ([1], [2], "vertical", "lone point"),
        ([0.1, 0.1, 0.1], [1, 2, 3], "absolute", "Every x is the same"),
        ([-1, 0, 1], [1, 0, 1], "horizontal", "upright"),
    ],
)
def test_where_no_line_is_best_it_says_why(x, y, measure, words):
    with pytest.raises(fc.FitError, match=words):
        best_line(np.array(x, float), np.array(y, float), measure=measure)


def test_descent_follows_the_gradient_on_standardised_points():
    zx, zy = ((v - v.mean()) / v.std() for v in (WEIGHT, HEIGHT))
    u, v = -0.5, 1.0
    slope_scale = HEIGHT.std() / WEIGHT.std()
    steps, _ = descend(
        centred_sums(WEIGHT, HEIGHT), u * slope_scale, HEIGHT.mean() + HEIGHT.std(), 0.1
    )
    for slope, height in steps[:10]:
        misses = u * zx + v - zy
        u, v = u - 0.1 * 2 * np.mean(misses * zx), v - 0.1 * 2 * np.mean(misses)
        assert (slope, height) == pytest.approx((u * slope_scale, HEIGHT.mean() + v * HEIGHT.std()))


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-9, 0), (1e15, 0), (1, 1.7e9)])
def test_descent_converges_in_any_units(scale, offset):
    sums = centred_sums(WEIGHT * scale + offset, HEIGHT)
    steps, outcome = descend(sums, 0, sums.y, 0.15)
    assert outcome == "converged"
    assert len(steps) < 35
    assert steps[-1][0] * scale == pytest.approx(np.polyfit(WEIGHT, HEIGHT, 1)[0], rel=2e-5)


@pytest.mark.parametrize("rate", [1.01, 1.2, 2])
def test_too_large_a_rate_diverges_and_says_so(rate):
    sums = centred_sums(WEIGHT, HEIGHT)
    steps, outcome = descend(sums, 0, sums.y, rate)
    totals = [np.sum((HEIGHT - h - a * (WEIGHT - sums.x)) ** 2) for a, h in steps]
    assert np.all(np.diff([sums.tss, *totals]) > 0)
    assert outcome == "diverged"


def test_a_rate_of_one_oscillates_and_a_tiny_one_is_unfinished():
    sums = centred_sums(WEIGHT, HEIGHT)
    assert descend(sums, 0, sums.y, 1)[1] == "oscillating"
    assert descend(sums, 0, sums.y, 1e-4)[1] == "unfinished"


@pytest.mark.parametrize(("x", "y"), [([2.0], [3.0]), ([2.0, 2, 2], [1.0, 2, 6])])
def test_descent_names_no_best_line_where_there_is_none(x, y):
    steps, outcome = descend(centred_sums(np.array(x), np.array(y)), 1.5, 9, 0.3)
    assert steps[-1] == pytest.approx((1.5, 3), rel=2e-3)
    assert outcome == "undecided"
