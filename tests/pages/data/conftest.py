import pandas as pd
import pytest

from pages.ui.session import sources


@pytest.fixture
def table(session):
    """Opens a table of these columns, with whole numbers as floats."""

    def open_table(**columns):
        frame = pd.DataFrame(columns)
        whole = frame.select_dtypes("integer")
        sources.open_frame(frame.astype(dict.fromkeys(whole, float)), "test")

    return open_table
