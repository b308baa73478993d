import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from fitcore.simulation import Experiment, draw_sample, read_truth

LINE = read_truth("1 + 10x")
QUADRATIC = read_truth("1 + 0.1x + 10x^2")


def test_a_sample_has_normal_noise_and_follows_its_seed():
    experiment = Experiment(LINE, -2, 3, 5000, 0.3, seed=4)
    frame = draw_sample(experiment).frame
    assert frame["x"].tolist() == np.linspace(-2, 3, 5000).tolist()
    assert stats.kstest((frame["y"] - 1 - 10 * frame["x"]) / 0.3, "norm").pvalue > 0.01
    assert frame.equals(draw_sample(Experiment(LINE, -2, 3, 5000, 0.3, seed=4)).frame)
    assert not frame.equals(draw_sample(Experiment(LINE, -2, 3, 5000, 0.3, seed=5)).frame)


def test_the_table_sets_statsmodels_estimates_beside_the_truth():
    sample = draw_sample(Experiment(QUADRATIC))
    oracle = sm.OLS(sample.frame["y"].to_numpy(), np.vander(sample.frame["x"], 3, True)).fit()
    table = sample.table
    assert table["truth"].tolist() == [1, 0.1, 10]
    assert table["estimate"].tolist() == pytest.approx(oracle.params)
    assert table[["lower", "upper"]].to_numpy() == pytest.approx(oracle.conf_int())
    lower, upper = oracle.conf_int().T
    assert (
        table["covered"].tolist() == ((lower < table["truth"]) & (table["truth"] < upper)).tolist()
    )


@pytest.mark.parametrize("options", [{"noise": 0}, {"count": 2}])
def test_with_no_interval_nothing_is_said_to_be_covered(options):
    assert draw_sample(Experiment(LINE, **options)).table["covered"].isna().all()
