"""The test between groups against statsmodels' ANOVA and SciPy's fits."""

import math

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import optimize, stats
from statsmodels.stats.anova import anova_lm

import fitcore as fc
from fitcore import lab


def fits_of(model, frame, **options):
    parts = {name: frame.iloc[rows] for name, rows in lab.split_by(frame, "g").rows.items()}
    return {
        name: fc.fit(model, part["x"], part["y"], **{k: part[v] for k, v in options.items()})
        for name, part in parts.items()
    }


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("spread", [{}, {"weights": "w"}, {"sigma": "s"}])
def test_lines_agree_with_the_anova_of_interactions(seed, spread):
    random = np.random.default_rng(seed)
    group, x = random.integers(0, 2 + seed, 60), random.uniform(0, 5, 60)
    s = random.uniform(0.5, 2, 60) if spread else np.ones(60)
    y = x * (1 + 0.1 * group) + random.normal(0, s)
    frame = pd.DataFrame({"g": group.astype(float), "x": x, "y": y, "s": s, "w": s**-2})
    both = (smf.wls(f, frame, weights=frame["w"]).fit() for f in ("y ~ x", "y ~ x * C(g)"))
    theirs = anova_lm(*both).iloc[1]
    test = lab.compare_groups(fits_of("line", frame, **spread))
    assert test.dof == (theirs["df_diff"], theirs["df_resid"])
    assert (test.f, test.p) == pytest.approx((theirs["F"], theirs["Pr(>F)"]), rel=1e-9)
    assert ("curves differ" in test.verdict) == (theirs["Pr(>F)"] < 0.05)


def test_curves_agree_with_scipy():
    x = np.tile([0.5, 1, 2, 4, 8, 16], 2)
    y = 10 * x / (np.repeat([2, 2.5], 6) + x) + np.random.default_rng(0).normal(0, 0.3, 12)

    def sse(rows):
        found = optimize.least_squares(lambda p: (p[0] * x / (p[1] + x) - y)[rows], [9, 2])
        return 2 * found.cost

    apart = sse(slice(6)) + sse(slice(6, 12))
    f = (sse(slice(12)) - apart) / 2 / (apart / 8)
    frame = pd.DataFrame({"g": np.repeat(["control", "treated"], 6), "x": x, "y": y})
    test = lab.compare_groups(fits_of("michaelis-menten", frame))
    assert (test.f, test.p) == pytest.approx((f, stats.f.sf(f, 2, 8)), rel=1e-6)


def test_a_parameter_fixed_in_each_group_is_fixed_in_the_shared_curve():
    x, y = np.arange(1.0, 7), np.random.default_rng(0).normal(0, 1, (2, 6))
    test = lab.compare_groups(
        {k: fc.fit("line", x, v, fixed={"a": 0}) for k, v in zip("ab", y, strict=True)}
    )
    assert test.p == pytest.approx(stats.ttest_ind(*y).pvalue)


def test_groups_of_years_share_one_origin():
    noise = np.random.default_rng(0).normal(0, 0.01, 8)
    years = {"early": np.arange(2000.0, 2008), "late": np.arange(2010.0, 2018)}
    fits = {k: fc.fit("exponential", x, np.exp(0.2 * (x - 2000)) + noise) for k, x in years.items()}
    assert len({fit.formula for fit in fits.values()}) == 2
    early, late = lab.compare_groups(fits).fits.values()
    assert early.formula == late.formula
    assert [late.formula in note.text for note in late.notes] == [True]
    assert late.params == pytest.approx(early.params, rel=0.01)


@pytest.mark.parametrize(("count", "reason"), [(2, "as many points"), (4, "no scatter")])
def test_with_no_scatter_there_is_no_test(count, reason):
    x = np.arange(float(count))
    test = lab.compare_groups({"a": fc.fit("line", x, x), "b": fc.fit("line", x, 2 * x)})
    assert math.isnan(test.p)
    assert reason in str(test)


def test_unlike_fits_are_refused():
    x = [1, 2, 3, 5]
    line, days = fc.fit("line", x, x), pd.to_datetime(x, unit="D")
    for other, words in (
        (fc.fit("a*x^2 + b", x, x), "different models"),
        (fc.fit("line", x, x, sigma=1), "differ in their columns or uncertainties"),
        (fc.fit("line", days, x), "count days from different dates"),
    ):
        with pytest.raises(fc.DataError, match=words):
            lab.compare_groups({"a": line, "b": other})
