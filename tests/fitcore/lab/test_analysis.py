import numpy as np

import fitcore as fc
from fitcore import lab


def test_results_stand_side_by_side_even_where_they_differ_in_kind():
    x = np.arange(6.0)
    fits = {"up": fc.fit("exponential", x, 2**x), "down": fc.fit("exponential", x, 2**-x)}
    analysis = lab.analyse(fits, ["2*a", "k"])
    table = analysis.side_by_side()
    assert table.loc["doubling time = ln(2)/b"].tolist() == ["1", "–"]
    assert table.loc["half-life = -ln(2)/b"].tolist() == ["–", "1"]
    assert analysis.formulas == ("2*a",)
    assert "k is not a parameter" in analysis.problems[0]


def test_too_few_points_are_remarked_on_once():
    remarks = lab.analyse(fc.fit("line", [1, 3], [2, 5])).remarks()
    assert " ".join(remarks).count("as many parameters as points") == 1
