"""Which models are special cases of which, and the F test against statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm

import fitcore as fc
from fitcore.comparison.nesting import f_test

STEPS = np.linspace(1, 10, 40)
Y = 3 + np.sqrt(STEPS) + np.random.default_rng(0).normal(0, 0.1, 40)
UNITS = {"plain": STEPS, "years": STEPS * 3 + 1990, "tiny": STEPS * 1e-13, "huge": STEPS * 1e9}
NESTED = [
    ("mean", "line"),
    ("mean", "exponential"),
    ("proportional", "power"),
    ("line", "cubic"),
    ("m*(x - x0)", "quadratic"),
    ("x + b", "line"),
    ("polynomial 14", "polynomial 15"),
    ("logarithmic", "a*log10(x) + b*x + c"),
    ("exponential", "exponential with offset"),
    ("A*exp(-x/tau)", "exponential with offset"),
    ("saturating exponential", "exponential with offset"),
    ("sine", "damped sine"),
]
NOT_NESTED = [
    ("line", "a/x + b/x^2 + c"),
    ("proportional", "reciprocal"),
    ("reciprocal", "polynomial 15"),
    ("exponential", "polynomial 15"),
    ("sine", "polynomial 15"),
    ("line", "exponential with offset"),
    ("line", "dose-response"),
    ("line", "damped sine"),
    ("line", "a*x^3 + b*x^5 + c*x^7"),
    ("line", "reciprocal"),
]


@pytest.mark.parametrize("unit", UNITS)
@pytest.mark.parametrize(("simpler", "larger"), NESTED + NOT_NESTED)
def test_nesting_is_read_from_the_models(simpler, larger, unit):
    test = f_test(*(fc.fit(model, UNITS[unit], Y) for model in (simpler, larger)))
    assert (test is not None) == ((simpler, larger) in NESTED)


def test_f_and_p_are_those_of_statsmodels():
    random = np.random.default_rng(1)
    u, v, noise = random.normal(size=(3, 30))
    y, weights = u + 0.3 * v + noise, random.uniform(1, 3, 30)
    models = ["a + b*u + c*v + d*u*v", "a + b*v", "a*u + b*u^2"]
    tests = fc.compare(models, {"u": u, "v": v}, y, weights=weights).f_tests
    small, large = (
        sm.WLS(y, sm.add_constant(np.column_stack(columns)), weights).fit()
        for columns in ([v], [u, v, u * v])
    )
    assert tests[["simpler", "larger"]].to_numpy().tolist() == [[models[1], models[0]]]
    assert list(tests.loc[0, ["f", "p", "extra"]]) == pytest.approx(large.compare_f_test(small))


def test_a_parameter_with_no_effect_in_the_special_case_is_flagged():
    tests = fc.compare(["mean", "gaussian", "exponential"], STEPS, Y).f_tests
    assert dict(zip(tests.larger, tests.idle, strict=True)) == {
        "exponential": False,
        "gaussian": True,
    }


def test_fixed_values_count_and_bounds_rule_the_test_out():
    line = fc.fit("line", STEPS, Y)
    assert f_test(fc.fit("line", STEPS, Y, fixed={"a": 0.2}), line).extra == 1
    assert f_test(fc.fit("mean", STEPS, Y), fc.fit("quadratic", STEPS, Y, fixed={"a": 1})) is None
    assert f_test(line, fc.fit("quadratic", STEPS, Y, bounds={"a": (None, -1e-3)})) is None


def test_exact_fits_and_no_freedom():
    tests = fc.compare(["mean", "line", "cubic"], [1, 2, 3, 4], [2, 4, 6, 8]).f_tests
    assert tests.p.tolist() == pytest.approx([0, np.nan, np.nan], nan_ok=True)
