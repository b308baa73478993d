import numpy as np
import pandas as pd
import pytest

import fitcore as fc
from fitcore import lab


def test_splitting_names_groups_and_rows_with_none():
    frame = pd.DataFrame({"g": ["b", "a ", None, "a", ""], "dose": [10, 0.5, 10, np.nan, 2]})
    rows, (note,) = lab.split_by(frame, "g")
    assert [(name, own.tolist()) for name, own in rows.items()] == [("b", [0]), ("a", [1, 3])]
    assert note.rows == (2, 4)
    assert list(lab.split_by(frame, "dose").rows) == ["dose = 0.5", "dose = 2", "dose = 10"]
    with pytest.raises(fc.DataError, match="25 different values"):
        lab.split_by(pd.DataFrame({"g": np.arange(25.0)}), "g")
