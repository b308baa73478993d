"""Links and saved files: exact round trips, version 1 for good, and clear refusals."""

import base64
import gzip
import json
import zlib
from pathlib import Path

import msgspec
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as some

import fitcore as fc
from pages.ui.workspace import saved
from pages.ui.workspace.examples import example_workspace
from pages.ui.workspace.record import Columns, Data, Workspace

SAMPLES = Path(__file__).parent / "samples"
SAMPLE = (SAMPLES / "version-1.json").read_bytes()
SAMPLE_LINK = (SAMPLES / "version-1.link").read_text().strip().partition("#work=")[2]
LEAST = {"format": "fit-explorer", "version": 1}


def opened(content):
    text = content if isinstance(content, bytes) else json.dumps(content).encode()
    return saved.from_file(text).workspace


def test_missing_fields_take_their_defaults():
    columns = [{"name": "t", "values": [1, 2, 3, 4]}, {"name": "v", "values": [6, 5, 7, 10]}]
    workspace = opened({**LEAST, "table": {"columns": columns}})
    assert workspace.columns == Columns("t", "v")
    assert workspace.models[0].text == "line"
    assert opened({**LEAST, "example": "four-points"}).data.frame.shape == (4, 2)


@given(
    some.lists(
        some.tuples(some.floats(), some.none() | some.text(), some.none() | some.datetimes()),
        max_size=6,
    ),
    some.text(min_size=1).filter(lambda name: name not in ("label", "day")),
    some.booleans(),
)
def test_any_table_comes_back_exactly(rows, name, zipped):
    frame = pd.DataFrame(rows, columns=[name, "label", "day"], index=range(0, 2 * len(rows), 2))
    frame = frame.astype({name: float, "label": "str", "day": "datetime64[us]"})
    content = saved.to_file(Workspace(Data(frame, name)), "data", zipped=zipped)
    back = opened(content).data.frame.astype({"day": "datetime64[us]"})
    pd.testing.assert_frame_equal(back, frame, check_exact=True, check_index_type=False)


def test_an_example_makes_a_short_link_and_large_data_make_none():
    assert len(saved.to_link(example_workspace("ten-points"), "squares")) < 2000
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(5000, 2)), columns=["x", "y"])
    assert saved.to_link(Workspace(Data(frame, "large")), "squares") is None


def test_a_link_or_a_file_cut_anywhere_is_refused():
    for end in range(0, len(SAMPLE_LINK) - 1, 7):
        with pytest.raises(fc.FitError, match="cut short"):
            saved.from_link(SAMPLE_LINK[:end])
    for content in SAMPLE, gzip.compress(SAMPLE):
        for end in range(2, len(content) - 2, 11):
            with pytest.raises(fc.FitError, match="cut short"):
                saved.from_file(content[:end])


def test_size_is_limited_also_once_unpacked(monkeypatch):
    with pytest.raises(fc.FitError, match="16,000 characters"):
        saved.from_link("A" * 16_001)
    monkeypatch.setattr(saved, "MAX_PACKED_BYTES", 1_000_000)
    monkeypatch.setattr(saved, "MAX_FILE_BYTES", 1_000_000)
    spaces = SAMPLE + b" " * 1_000_000
    with pytest.raises(fc.FitError, match="more than 1 MB"):
        saved.from_link(base64.urlsafe_b64encode(zlib.compress(spaces)).decode().rstrip("="))
    with pytest.raises(fc.FitError, match="more than 1 MB"):
        saved.from_file(gzip.compress(spaces))


def table(*columns, **more):
    return {"table": {"columns": [{"name": "x", "values": [1, 2]}, *columns], **more}}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"version": 3, "models": "changed"}, "later Fit Explorer"),
        ({"tabel": {}}, "'tabel' is not a field"),
        ({"format": "other"}, "not work saved"),
        ({"example": "../secret"}, "no example named"),
        ({"models": [{"text": 3}]}, r"models\[0\].text"),
        ({"models": [{}] * 25}, "has 25 models, and the limit is 24"),
        ({"excluded": [10**30]}, "malformed"),
        ({"views": {"squares": {"guess": ["a"]}}}, "guess"),
        (table({"name": "y", "values": [1]}), "differ in length"),
        (table({"name": "x", "values": [1, 2]}), "same name"),
        (table({"name": "y", "values": [1, "two"]}), "malformed"),
        (table({"name": "y", "values": ["2024-01-01", "soon"], "type": "date"}), "not a date"),
        (table(ids=[3, 3]), "id of its own"),
    ],
)
def test_what_is_malformed_says_how(fields, message):
    with pytest.raises(fc.FitError, match=message):
        opened({**LEAST, **fields})


def test_choices_that_name_nothing_are_mended():
    fields = {
        "columns": {"x": "gone", "y": "y"},
        "excluded": [1, 99],
        "models": [{}, {"text": "mean"}],
    }
    workspace = opened({**LEAST, **table({"name": "y", "values": [3, 4]}), **fields})
    assert (workspace.columns.x, workspace.excluded.tolist()) == ("x", [1])
    assert [model.slot for model in workspace.models] == [0, 1]


@given(some.integers(0, len(SAMPLE) - 1), some.binary(max_size=3))
def test_a_damaged_file_opens_or_is_refused(place, damage):
    try:
        workspace = opened(SAMPLE[:place] + damage + SAMPLE[place + 1 :])
    except fc.FitError as error:
        assert str(error).endswith(".")
    else:
        assert msgspec.json.decode(saved.to_file(workspace, "squares"))["version"] == 2


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        return {path: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {
        place: leaf for key, part in parts for place, leaf in leaves(part, (*path, key)).items()
    }


def test_version_2_opens_with_every_value_that_it_holds():
    stored = (SAMPLES / "version-2.json").read_bytes()
    again = leaves(json.loads(saved.to_file(*saved.from_file(stored))))
    held = leaves(json.loads(stored))
    assert len(held) > 100
    assert {place: again.get(place, "lost") for place in held} == held
