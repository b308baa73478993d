"""One list of models, one current model, and settings that belong to their data."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.optimize import curve_fit

import fitcore as fc
from fitcore import lab
from pages.ui.session import columns, edits, models, sharing, sources, state
from pages.ui.session.fits import fit_of
from pages.ui.session.ranking import current_model
from pages.ui.session.series import current_series, series_named
from pages.ui.workspace import saved, setups
from pages.ui.workspace.record import ModelSpec
from pages.ui.workspace.views.report import Derived

pytestmark = pytest.mark.usefixtures("session")

CASES = Path(__file__).parents[2] / "cases/app"
OFFSET = ModelSpec("exponential with offset")
PENDULUM = """L (m),T1 (s),T2 (s),T3 (s)
0.2,0.91,0.89,0.90
0.6,1.55,1.55,1.55
0.8,1.81,1.78,
1.2,2.21,2.19,2.18"""
TRIALS = ("T1 (s)", "T2 (s)", "T3 (s)")


def upload(name):
    sources.open_file(name, (CASES / name).read_bytes())
    return pd.read_csv(CASES / name)


def shown():
    return fit_of(current_model(), current_series())


def average_trials():
    sources.open_file("pendulum.csv", PENDULUM.encode())
    state.change("add", computed=lab.trial_columns(TRIALS, state.get().column_names))
    columns.set_axes("L (m)", "T (s)")
    return state.get().data.frame


def test_the_current_model_follows_the_best_until_one_is_picked():
    upload("decay.csv")
    models.add(OFFSET)
    assert current_model().text == OFFSET.text
    models.pick(models.read_model("m*x + c"))
    assert current_model() == state.get().models[-1]
    models.remove(current_model())
    assert current_model().text == OFFSET.text


def test_the_last_model_stays():
    state.change("", models=(ModelSpec("line"),))
    with pytest.raises(fc.FitError, match="needs one model"):
        models.remove(current_model())


def test_ticked_predictors_and_named_columns_give_the_multiple_regression():
    frame = upload("houses.csv")
    area, age, distance, price = frame
    columns.set_axes(area, price)
    models.pick(models.read_model("b0 + b1*Area + b2*Age"))
    expected = sm.OLS(frame[price], sm.add_constant(frame[[area, age]])).fit()
    assert list(shown().params.values()) == pytest.approx(list(expected.params))
    columns.set_predictors([age])
    columns.set_predictors([age, distance])
    expected = sm.OLS(frame[price], sm.add_constant(frame[[area, age, distance]])).fit()
    assert shown().r2 == pytest.approx(expected.rsquared)
    assert sum(model.text.startswith("b0") for model in state.get().models) == 1


def test_a_catalogue_models_parameters_stay_parameters():
    sources.open_text("x,y,a,b\n1,6,9,1\n2,5,3,7\n3,7,4,2\n4,10,1,8")
    assert fit_of(ModelSpec("line"), current_series()).params == pytest.approx({"a": 1.4, "b": 3.5})


def test_the_y_column_is_refused_on_the_right_side():
    upload("decay.csv")
    with pytest.raises(fc.FitError, match="Voltage is the y column"):
        models.read_model("Voltage*exp(-x/tau)")


def test_new_data_start_free_and_one_step_reapplies_the_setup():
    upload("decay.csv")
    models.pick(OFFSET)
    models.constrain(current_model(), replace(OFFSET, fixed={"c": 1.0}))
    state.set_at("views.report.title", "First", "title")
    state.set_at("views.report.derived", (Derived(OFFSET.text, "-1/b"),), "result")
    upload("decay2.csv")
    assert current_model().text == OFFSET.text
    assert shown().params["c"] == pytest.approx(20, abs=1)
    assert (state.get().views.report.title, state.get().views.report.derived) == ("", ())
    sources.reapply_setup()
    assert (shown().params["c"], state.get().views.report.title) == (1, "First")


def test_a_typed_model_follows_only_where_it_applies():
    upload("decay.csv")
    models.add(models.read_model("V0*exp(-Time/tau)"), models.read_model("k*x^3"))
    upload("decay2.csv")
    assert [model.text for model in state.get().models][-2:] == ["V0*exp(-Time/tau)", "k*x^3"]
    upload("houses.csv")
    assert [model.text for model in state.get().models][-2:] == ["exponential", "k*x^3"]


def test_a_fixed_value_stays_with_its_columns():
    upload("decay.csv")
    models.pick(ModelSpec("line"))
    models.constrain(current_model(), ModelSpec("line", fixed={"b": 9.0}))
    columns.swap()
    assert current_model().fixed == {}
    columns.swap()
    assert current_model().fixed == {"b": 9}


def test_settings_refer_to_the_formula_shown():
    sources.open_example("us-gdp")
    models.pick(ModelSpec("exponential"))
    free = shown()
    assert free.params["a"] == pytest.approx(3030, rel=0.01)
    models.constrain(current_model(), ModelSpec("exponential", bounds={"a": (1000, 20000)}))
    assert (shown().formula, shown().params) == (free.formula, pytest.approx(free.params))
    models.constrain(current_model(), replace(current_model(), fixed={"a": 3000.0}))
    assert (shown().formula, shown().params["a"]) == (free.formula, 3000)
    assert shown().r2 > 0.99


def test_each_y_column_has_its_own_error_bars():
    frame = upload("two_sd_columns.csv")
    columns.use_named_uncertainties()
    columns.set_more_y(["Treated"])
    fits = {
        name: fit_of(ModelSpec("michaelis-menten"), series_named(name))
        for name in ("Control", "Treated")
    }
    _, covariance = curve_fit(
        lambda s, top, half: top * s / (half + s),
        *frame[["S (mM)", "Treated"]].to_numpy().T,
        sigma=frame["Treated SD"],
        absolute_sigma=True,
    )
    assert fits["Treated"].stderr["Km"] == pytest.approx(covariance[1, 1] ** 0.5, rel=1e-4)
    assert lab.compare_groups(fits).f == pytest.approx(41.66, abs=0.01)


def test_an_uncertainty_stays_with_its_column():
    average_trials()
    bars = current_series().sigma
    columns.swap()
    assert (current_series().sigma, current_series().points.weights) == (None, None)
    columns.swap()
    assert current_series().sigma.tolist() == bars.tolist()


def test_means_are_weighted_by_their_number_of_trials_through_a_formula():
    trials = average_trials()[list(TRIALS)]
    state.change("add", computed=(*state.get().computed, lab.Computed("square", formula="T^2")))
    columns.set_axes("L (m)", "square")
    series, mean = current_series(), trials.mean(axis=1)
    design = sm.add_constant(series.x, prepend=False)
    expected = sm.WLS(mean**2, design, trials.count(axis=1) / (2 * mean) ** 2).fit()
    assert list(fit_of(ModelSpec("line"), series).stderr.values()) == pytest.approx(
        list(expected.bse)
    )
    assert series.sigma == pytest.approx(list(2 * mean * trials.sem(axis=1)), abs=1e-15)


def test_the_pendulums_interval_holds_g_95_times_in_100():
    random, lengths, hits = np.random.default_rng(0), np.linspace(0.2, 1.2, 6), []
    computed = [*lab.trial_columns(TRIALS, TRIALS), lab.Computed("square", formula="T^2")]
    for _ in range(400):
        periods = 2 * np.pi * np.sqrt(lengths / 9.81)[:, None] + random.normal(0, 0.02, (6, 3))
        sheet = lab.compute(pd.DataFrame(periods, columns=TRIALS), computed)
        weights = lab.spread_of(sheet, "square").weights
        low, high = fc.fit("line", lengths, sheet.frame["square"], weights=weights).confint()["a"]
        hits.append(low < 4 * np.pi**2 / 9.81 < high)
    assert 0.92 < np.mean(hits) < 0.98


def test_a_typed_model_follows_the_renaming_of_its_columns():
    average_trials()
    models.pick(models.read_model("T = 2*pi*sqrt(L/g)"))
    before = shown().params
    edits.rename_column("L (m)", "Length (m)")
    assert (current_model().text, shown().params) == ("T = 2*pi*sqrt(Length/g)", before)


def test_a_link_holds_only_the_columns_in_use():
    text = "Name,Load,Spare,Length,dLength\nAda,1,0,6,1\nBo,2,3,5,1\nCy,3,1,7,2\nDi,4,9,10,1"
    sources.open_text(text)
    columns.set_axes("Load", "Length")
    columns.use_named_uncertainties()
    lesson = replace(state.get().views.squares, subject=state.get().lesson_subject(""))
    state.set_view(lesson, "guess")
    before, link = shown().params, saved.to_link(sharing.without_unused_columns(), "squares")
    assert not any(word in saved.unpack(link) for word in (b"Ada", b"Name", b"Spare"))
    state.restore(saved.from_link(link).workspace)
    assert shown().params == before
    assert state.get().views.squares.subject == state.get().lesson_subject("")


def plate(**halves):
    dose = np.array([0, 1, 3, 10, 30, 100, 300, 1000.0])
    noise = np.random.default_rng(0).normal
    wells = {
        f"{name} {n}": noise(100 * dose / (dose + half), 1)
        for name, half in halves.items()
        for n in (1, 2, 3)
    }
    return pd.DataFrame({"Dose": dose, **wells})


@pytest.fixture
def first_plate(session):
    table = plate(A=10, B=50)
    sources.open_file("first.csv", table.to_csv(index=False).encode())
    groups = lab.name_replicates(list(table)[1:], 3)
    state.adopt("stack", setups.stacked(state.get(), groups))
    models.pick(ModelSpec("michaelis-menten"))


@pytest.mark.usefixtures("first_plate")
@pytest.mark.parametrize("halves", [{"A": 20, "B": 90}, {"C": 5, "D": 20, "E": 90}])
def test_reapplying_stacks_the_replicates_of_a_second_plate(halves):
    table = plate(**halves)
    sources.open_file("second.csv", table.to_csv(index=False).encode())
    sources.reapply_setup()
    for name in halves:
        x, y = np.repeat(table["Dose"], 3), table.filter(regex=f"^{name} ").to_numpy().ravel()
        theirs, _ = curve_fit(lambda x, top, half: top * x / (half + x), x, y, [100, 30])
        ours = fit_of(current_model(), series_named(name)).params
        assert [ours["Vmax"], ours["Km"]] == pytest.approx(theirs, rel=1e-5)


@pytest.mark.usefixtures("first_plate")
def test_reapplying_leaves_unlike_columns_side_by_side():
    sources.open_file("other.csv", b"Dose,Pulse,Weight\n1,60,70\n2,64,75\n3,71,72")
    sources.reapply_setup()
    assert state.get().column_names == ["Dose", "Pulse", "Weight"]


def test_reapplying_brings_the_groups_to_a_second_file():
    def grouped(*labels):
        rows = (f"{g},{x},{k * x}" for k, g in enumerate(labels, 2) for x in (1, 2, 3))
        sources.open_file("strains.csv", "\n".join(["Strain,S,Rate", *rows]).encode())

    grouped("wild", "mutant")
    columns.split_by("Strain")
    grouped("control", "treated")
    sources.reapply_setup()
    assert fit_of(ModelSpec("line"), series_named("treated")).params["a"] == pytest.approx(3)


@pytest.mark.parametrize(
    ("others", "chosen"), [("noise", "noise"), ("mass,V_err", "V_err"), ("mass,size", None)]
)
def test_an_uncertainty_in_a_column_takes_the_likely_one_or_says_that_it_has_none(others, chosen):
    extra = others.count(",") + 1
    rows = (f"{x},{x * x}" + f",{x / 4}" * extra for x in (1, 2, 3, 4))
    sources.open_file("lab.csv", "\n".join([f"Time,Voltage,{others}", *rows]).encode())
    columns.set_uncertainty(columns.with_likely_column(lab.Uncertainty("sigma", of="Voltage")))
    assert state.get().columns.uncertainty_of("Voltage").column == chosen
    fit = fit_of(ModelSpec("line"), current_series())
    x = np.arange(1, 5)
    slope = np.polyfit(x, x * x, 1, w=4 / x if chosen else None)[0]
    assert fit.params["a"] == pytest.approx(slope)
    assert ("no column" in [note.kind for note in fit.notes]) == (chosen is None)
