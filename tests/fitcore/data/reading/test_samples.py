"""Files in the shapes that spreadsheets and instruments write, with what each should give."""

import json
import unicodedata
from pathlib import Path

import pandas as pd
import pytest

from fitcore.data import default_columns, group_column, parse_table, read_table

FOLDER = Path(__file__).parent / "samples"
CASES = {case["name"]: case for case in json.loads((FOLDER / "cases.json").read_bytes())}


def read(case):
    path = FOLDER / case["file"]
    return parse_table(path.read_text("utf-8")) if case["via"] == "paste" else read_table(path)


def holds(frame, reading):
    def named(axis):
        wanted = unicodedata.normalize("NFKC", reading[f"{axis}_column"] or "")
        return [name for name in frame if wanted in unicodedata.normalize("NFKC", name)]

    x = reading["x"]
    wanted = list(zip(pd.to_datetime(x) if isinstance(x[0], str) else x, reading["y"], strict=True))
    pairs = (frame[[a, b]].dropna() for a in named("x") for b in named("y"))
    return any(list(pair.itertuples(index=False, name=None)) == wanted for pair in pairs)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_sample_is_read_exactly(case):
    table = read(case)
    enough = all if case.get("every_reading") else any
    assert enough(holds(table.frame, reading) for reading in case["readings"])
    assert len(table.frame) == case.get("rows", len(table.frame))
    if "groups" in case:
        assert table.frame[group_column(table.frame)].tolist() == case["groups"]
    assert table.notes or not case.get("needs_note")


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("tracker_export", ("t", "x")),
        ("three_labelled_rows", ("身高", "体重")),
        ("scope_tektronix", ("Column 3", "Column 4")),
        ("noaa_co2_monthly", ("Column 3", "Column 4")),
        ("whitespace_comments", ("T", "k")),
        ("world_bank_wide", ("Year", "Examplia, Rep.")),
        ("dates_day_first", ("Date", "Height (cm)")),
    ],
)
def test_default_columns(name, columns):
    assert default_columns(read(CASES[name]).frame) == columns
