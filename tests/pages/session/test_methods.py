"""The answer to how uncertain the points are, and the other switches, reach the fit."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import fitcore as fc
from fitcore.lab import Computed, Uncertainty
from pages.ui.session import columns, edits, models, sources, state
from pages.ui.session.fits import fit_of
from pages.ui.session.ranking import current_model
from pages.ui.session.series import current_series, series_named, series_with
from pages.ui.workspace import saved
from pages.ui.workspace.record import ModelSpec

pytestmark = pytest.mark.usefixtures("session")

X = np.arange(1.0, 13)
COUNTS = np.random.default_rng(0).poisson(40 * np.exp(-X / 4))
Y = 1 + 2 * X + np.random.default_rng(1).normal(0, 0.3, 12)


def upload(model="line", **cells):
    sources.open_file("lab.csv", pd.DataFrame(cells).to_csv(index=False).encode())
    models.pick(ModelSpec(model))


def shown():
    """The current fit, after a trip through a link."""
    state.restore(saved.from_link(saved.to_link(state.get(), "report")).workspace)
    return fit_of(current_model(), current_series())


def test_counts_get_the_poisson_fit():
    upload("exponential", x=X, y=COUNTS)
    columns.set_uncertainty(Uncertainty("count", of="y"))
    theirs = sm.GLM(COUNTS, sm.add_constant(X), family=sm.families.Poisson()).fit()
    assert (shown().params["b"], shown().stderr["b"]) == pytest.approx(
        (theirs.params[1], theirs.bse[1]), rel=1e-5
    )


def test_counts_that_are_not_whole_keep_their_square_roots_with_a_note():
    upload(x=X, y=Y)
    columns.set_uncertainty(Uncertainty("count", of="y"))
    assert list(shown().params.values()) == pytest.approx(np.polyfit(X, Y, 1, w=Y**-0.5))
    assert "not in whole numbers" in str(shown().notes[-1])


def test_proportional_scatter_and_the_switch_for_outliers():
    upload(x=X, y=Y + 30 * (X == 5))
    columns.set_uncertainty(Uncertainty("proportional", of="y"))
    assert shown().options.scatter == "proportional"
    columns.change("resist", robust=True, uncertainties=())
    assert shown().params["a"] == pytest.approx(np.polyfit(X[X != 5], Y[X != 5], 1)[0], abs=0.01)
    models.pick(ModelSpec("line", loss="squares"))
    assert shown().params["a"] == pytest.approx(np.polyfit(X, Y + 30 * (X == 5), 1)[0])


def test_uncertainty_in_both_gives_the_same_line_after_a_swap():
    upload(x=X, y=Y, dx=0.1 + X / 50, dy=0.3 + 0 * X)
    columns.use_named_uncertainties()
    fit = shown()
    assert fit.params == pytest.approx(fc.fit("line", X, Y, sigma=0.3, sigma_x=0.1 + X / 50).params)
    columns.swap()
    assert shown().params["a"] == pytest.approx(1 / fit.params["a"])


def test_an_uncertainty_that_x_and_y_share_is_counted_once():
    upload(x=X, y=Y)
    state.change("add", computed=(Computed("ratio", formula="y/x"),))
    columns.set_axes("x", "ratio")
    columns.set_uncertainty(Uncertainty("percent", amount=2, of="x"))
    assert (shown().points.sigma_x, shown().notes[-1].kind) == ({}, "unused x")


def test_shared_parameters_give_parallel_lines_also_without_a_row():
    upload(x=X, y=Y, z=1.1 * Y + 5)
    columns.set_more_y(["z"])
    models.change("share", current_model(), ModelSpec("line", shared=("a",)))
    slope = np.polyfit(X, 1.05 * Y, 1)[0]
    assert shown().params["a"] == pytest.approx(slope)
    assert fit_of(current_model(), series_named("z")).params["a"] == pytest.approx(slope)
    without = fit_of(current_model(), series_with(np.array([0])))
    edits.exclude([0])
    assert without.params["a"] == pytest.approx(np.polyfit(X[1:], 1.05 * Y[1:], 1)[0])
    assert shown().params == pytest.approx(without.params)
