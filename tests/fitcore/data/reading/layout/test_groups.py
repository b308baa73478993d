"""Groups named in a column, or by the titles of stacked tables."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fitcore.data import default_columns, group_column, parse_table

QUANTITIES = ["5 µM", "10 µM", "1 mM", "25 °C", "0.5%"]
quick = settings(max_examples=40, deadline=None, derandomize=True, database=None)
labels = st.tuples(
    st.sampled_from(["control", "Vehicle only", "对照"]),
    st.lists(st.sampled_from(QUANTITIES), min_size=1, max_size=3, unique=True),
).flatmap(lambda drawn: st.permutations([drawn[0], *drawn[1]]))


def expected(names):
    return [[x, x + k + 0.5, name] for k, name in enumerate(names) for x in (1, 2, 4)]


@quick
@given(labels, st.sampled_from(",;\t"), st.permutations(range(3)))
def test_labels_that_look_like_quantities_stay_labels(names, separator, order):
    rows = [["S", "v", "Dose"], *expected(names)]
    text = "\n".join(separator.join(str(row[k]) for k in order) for row in rows)
    frame = parse_table(text).frame
    assert frame[rows[0]].to_numpy().tolist() == rows[1:]
    assert group_column(frame) == "Dose"


@quick
@given(labels, st.sampled_from(",;\t"), st.sampled_from(["", "\n"]), st.booleans())
def test_like_tables_under_titles_are_groups(names, separator, gap, names_again):
    head, rows = f"S{separator}v\n", expected(names)
    text = "" if names_again else head
    for name in names:
        text += f"{name}\n" + head * names_again
        text += "".join(f"{x}{separator}{y}\n" for x, y, own in rows if own == name) + gap
    frame = parse_table(text).frame
    assert frame.to_numpy().tolist() == rows
    assert (*default_columns(frame), group_column(frame)) == ("S", "v", "Group")


@pytest.mark.parametrize(
    "text",
    [
        "Lab 3\nt,v\n1,2\n2,3\n3,5\npaused\n4,6\n5,8\n6,9",
        "Lab 3\nt,v\n1,2\n2,3\n3,5\nt,v\n4,6\n5,8\n6,9",
        "t,v\n1,2\n1,3\n2,5\n2,6\nblank,0.1\nblank,0.2",
        "t,v,w\n1,2,1\n2,3,1\nMean,2.5,1\n1,6,2\n2,8,2\nMean,7,2",
        "t,on,v\n" + "".join(f"{k},{'err' if k % 40 == 9 else k % 2},{k}.5\n" for k in range(80)),
    ],
    ids=["remark", "names again", "blanks of a calibration", "means", "rare errors"],
)
def test_what_is_no_grouping(text):
    frame = parse_table(text).frame
    assert set(frame.dtypes.astype(str)) == {"float64"}
    assert group_column(frame) is None
