"""The checklist's error rates, in seeded simulations."""

import numpy as np
import pytest
from scipy import stats

import fitcore as fc
from fitcore.diagnostics import checklist, flagged, linear_formula
from fitcore.diagnostics.normality import normality


def flags(fit):
    return {check.kind for check in checklist(fit) if check.status == "flagged"}


def sound(rng, n, design):
    x, noise = rng.uniform(1, 10, n), rng.normal(size=n)
    if design == "several":
        columns = {"u": x, "v": rng.normal(size=n), "w": rng.integers(0, 2, n)}
        return fc.fit(linear_formula(list(columns)), columns, x + columns["v"] + noise)
    if design == "weighted":
        return fc.fit("line", x, 2 * x + x * noise, sigma=x)
    if design == "exponential":
        return fc.fit(design, x, 3 * np.exp(0.3 * x) + noise)
    x = {"repeats": np.arange(n) % 4, "decades": np.exp(x / 2)}.get(design, x)
    return fc.fit("cubic" if design == "cubic" else "line", x, 2 * x + 1 + noise)


@pytest.mark.parametrize(
    ("design", "n", "samples"),
    [
        *[("line", n, 300) for n in (8, 15, 40, 200)],
        ("line", 3000, 100),
        ("line", 100_000, 20),
        *[(design, 24, 200) for design in ("cubic", "weighted", "repeats", "decades", "several")],
        ("exponential", 30, 100),
    ],
)
def test_the_checks_together_flag_at_most_a_tenth_of_sound_samples(design, n, samples):
    rng = np.random.default_rng(n)
    assert sum(bool(flags(sound(rng, n, design))) for _ in range(samples)) <= samples / 10


def planted(rng, n, fault):
    x, noise = rng.uniform(1, 10, n), rng.normal(size=n)
    if fault == "lever":
        x[0] = 25
    first = np.arange(n)
    extra = {
        "bend": noise + 0.5 * (x - 5.5) ** 2,
        "S": noise + 0.15 * (x - 5.5) ** 3,
        "wiggle": noise + 3 * np.sin(6 * x),
        "funnel": noise * x,
        "bow tie": noise * (0.3 + np.abs(x - 5.5)),
        "skew": rng.exponential(size=n),
        "tails": rng.standard_t(2, n),
        "flat": rng.uniform(-1, 1, n),
        "outlier": np.where(first == 0, 10, noise),
        "three outliers": np.where(first < 3, 9, noise),
        "lever": np.where(first == 0, -25, noise),
    }
    return fc.fit("line", x, 2 * x + extra[fault])


@pytest.mark.parametrize(
    ("fault", "kind", "sizes"),
    [
        ("bend", "curvature", (15, 50, 100_000)),
        ("S", "curvature", (30,)),
        ("wiggle", "curvature", (100,)),
        ("funnel", "spread", (60, 100_000)),
        ("bow tie", "spread", (100,)),
        ("skew", "normality", (50, 100_000)),
        ("tails", "normality", (120,)),
        ("flat", "normality", (200,)),
        ("outlier", "influence", (10, 50, 100_000)),
        ("three outliers", "influence", (30,)),
        ("lever", "influence", (10, 50)),
    ],
)
def test_the_right_check_flags_nine_tenths_of_planted_faults(fault, kind, sizes):
    rng = np.random.default_rng(1)
    for n in sizes:
        samples = 60 if n < 1000 else 3
        assert sum(kind in flags(planted(rng, n, fault)) for _ in range(samples)) >= 0.9 * samples


def test_a_bend_in_one_of_several_predictors_is_named():
    u, v, noise = np.random.default_rng(0).normal(size=(3, 80))
    fit = fc.fit("a*u + b*v + c", {"u": u, "v": v}, 5 * u + v**2 + noise / 2)
    assert "pattern along v" in checklist(fit)[0].text


def test_a_fault_too_slight_to_matter_is_not_flagged():
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, 100_000)
    curvature = checklist(fc.fit("line", x, x + 0.1 * x**2 + rng.normal(size=len(x))))[0]
    assert curvature.status == "ok"
    assert "faint" in curvature.text


@pytest.mark.parametrize("fault", ["bend", "funnel", "skew", "three outliers"])
def test_order_and_units_do_not_matter(fault):
    rng = np.random.default_rng(2)
    for _ in range(10):
        points = planted(rng, 30, fault).points
        x, order = np.round(points.x["x"] * 2), rng.permutation(30)
        plain = checklist(fc.fit("line", x, points.y))
        other = checklist(fc.fit("line", x[order] * 1e6 + 1e9, points.y[order] * 1e-9))
        assert [check.status for check in plain] == [check.status for check in other]
        assert plain[3].rows == tuple(order[list(other[3].rows)])


def test_the_wide_end_of_a_funnel_is_not_blamed_on_slips():
    influence = checklist(planted(np.random.default_rng(0), 5000, "funnel"))[3]
    assert influence.rows
    assert "only the uneven spread" in influence.text


STANDARDS = np.array([1.0, 2, 5, 10, 20, 50, 100])


@pytest.mark.parametrize(("proportional", "least", "most"), [(True, 0.8, 1), (False, 0, 0.07)])
def test_proportional_scatter_is_noticed_in_seven_standards(proportional, least, most):
    rng, y = np.random.default_rng(3), 0.5 + 2 * STANDARDS
    samples = y + rng.normal(size=(200, 7)) * (0.05 * y if proportional else 0.5)
    found = [checklist(fc.fit("line", STANDARDS, sample))[1] for sample in samples]
    assert least <= np.mean([check.remedy == "proportional" for check in found]) <= most


@pytest.mark.parametrize("n", [30, 400])
def test_proportional_scatter_is_not_also_blamed_on_outliers(n):
    x, noise = np.linspace(1, 30, n), np.random.default_rng(0).normal(size=n)
    y = 2 * x * (1 + 0.05 * noise)
    assert flags(fc.fit("line", x, y)) == {"spread"}
    y[7] = -999
    checks = checklist(fc.fit("line", x, y))
    assert [check.kind for check in flagged(checks)] == ["influence", "spread"]
    assert (checks[3].rows, checks[1].remedy) == ((7,), "proportional")


def test_a_fit_on_log_y_is_checked_in_ln_y():
    x, noise = np.linspace(1, 10, 40), np.random.default_rng(0).normal(size=40)
    assert not flags(fc.fit("exponential", x, 3 * np.exp(0.5 * x + 0.1 * noise), log_y=True))


@pytest.mark.parametrize("size", [15, -3000])
@pytest.mark.parametrize("n", [10, 40])
def test_one_outlier_is_seldom_reported_as_anything_else(n, size):
    rng, x, alone = np.random.default_rng(n), np.linspace(1, 10, n), 0
    for place in rng.integers(n, size=40):
        y = 30 + 7 * x + rng.normal(size=n) + size * (np.arange(n) == place)
        first, *others = flagged(checklist(fc.fit("line", x, y)))
        assert first.rows[0] == place
        alone += not others
    assert alone >= 34


def test_anscombes_quartet():
    x = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
    first = [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68]
    second = [9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74]
    third = [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73]
    fourth = [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.50, 5.56, 7.91, 6.89]
    assert not flags(fc.fit("line", x, first))
    assert "curvature" in flags(fc.fit("line", x, second))
    assert checklist(fc.fit("line", x, third))[3].rows == (2,)
    assert checklist(fc.fit("line", [8] * 7 + [19] + [8] * 3, fourth))[3].rows == (7,)


def test_suspects_are_named_by_their_place_in_the_input():
    y = [np.nan, 2, 3, 4, 5, 60, 7, 8, 9, 10, 11]
    influence = checklist(fc.fit("line", range(11), y))[3]
    assert influence.rows == (5,)
    assert influence.text.startswith("Row 6 lies")


@pytest.mark.parametrize(
    ("y", "reason"),
    [
        ([1, 2], "as many parameters"),
        ([6, 5, 7], "too few"),
        ([6, 5, 7, 10, 9], "too few"),
        ([0.1 * i for i in range(30)], "exact"),
        ([5] * 30, "exact"),
    ],
)
def test_no_check_passes_on_no_evidence(y, reason):
    for check in checklist(fc.fit("line", range(len(y)), y)):
        assert check.status == "unknown"
        assert reason in check.text


@pytest.mark.parametrize("n", [6, 11, 12, 200, 5000])
def test_shapiro_wilk_agrees_with_scipy(n):
    values = np.random.default_rng(n).gamma(n, size=n)
    assert normality(values) == pytest.approx(tuple(stats.shapiro(values)), rel=1e-4)
