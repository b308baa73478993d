"""Default columns, units in names, and single typed cells."""

import math

import pandas as pd
import pytest

from fitcore.data import default_columns, error_column, parse_table, read_cell, unit_of
from fitcore.text.errors import ReadError


@pytest.mark.parametrize(
    ("names", "x", "y"),
    [
        ("a,b,c", "a", "b"),
        ("id,mass,length", "mass", "length"),
        ("y,x,z", "x", "y"),
        ("a,x,y", "x", "y"),
        ("t,x,y", "t", "x"),
        ("x,dx,v", "x", "v"),
        ("Trial,L (m),T (s)", "L (m)", "T (s)"),
        ("Length,Time (s),Speed", "Length", "Time (s)"),
    ],
)
def test_default_columns(names, x, y):
    assert default_columns(parse_table(f"{names}\n1,4,9\n2,7,3\n3,5,8").frame) == (x, y)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("name,v\nA,3\nB,5", (None, "v")),
        ("Trial,v\n1,3\n2,5", ("Trial", "v")),
        ("v,day\n3,2024-01-01\n5,2024-01-02", ("day", "v")),
        (",a,b\n0,5,3\n1,7,4\n2,6,9", ("a", "b")),
        ("1,5.2,0.1\n2,7.1,0.2\n3,9.3,0.1", ("Column 1", "Column 2")),
    ],
)
def test_default_columns_of_other_tables(text, columns):
    assert default_columns(parse_table(text).frame) == columns


@pytest.mark.parametrize(
    ("name", "unit"),
    [
        ("Time (s)", "s"),
        ("T [K]", "K"),
        ("v / m s-1", "m s-1"),
        ("t/s", "s"),
        ("c (J/(kg K))", "J/(kg K)"),
        ("电压（V）", "V"),
        ("Länge in m", "m"),
        ("Born in Paris", None),
        ("cost / benefit", None),
        ("1/T", None),
        ("ln(x)", None),
        ("x", None),
    ],
)
def test_units(name, unit):
    assert unit_of(name) == unit


def test_typed_cells():
    typed = ["0,435", "−2e3", "7/4", "1.250", " 1 000.5 "]
    assert [read_cell(text) for text in typed] == [0.435, -2000, 1.75, 1.25, 1000.5]
    assert read_cell("1,250", decimal=",") == 1.25
    assert read_cell("1.250", decimal=",") == 1.25
    assert math.isnan(read_cell("")) and math.isnan(read_cell("NA"))
    assert read_cell("03/04/2024", "date", dayfirst=True) == pd.Timestamp("2024-04-03")
    assert read_cell("", "date") is pd.NaT


def test_a_cell_is_read_in_the_light_of_its_column():
    assert read_cell("1,269", beside=[0, 0.897, math.nan]) == 1.269
    assert read_cell("-1,269", beside=[-850, -990]) == -1269
    for beside in [], [30, 45], [1, 1000]:
        with pytest.raises(ReadError, match=r"could be 1\.269 or 1269"):
            read_cell("1,269", beside=beside)


@pytest.mark.parametrize(
    ("text", "kind"), [("abc", "number"), ("5k", "number"), ("2024-01-01", "number"), ("7", "date")]
)
def test_a_typed_cell_of_the_wrong_kind_is_refused(text, kind):
    with pytest.raises(ReadError, match=f"not a {kind}"):
        read_cell(text, kind)


@pytest.mark.parametrize(
    ("names", "error"),
    [
        ("x,y,sigma", "sigma"),
        ("x,y,dx,dy", "dy"),
        ("x,y,x_err", None),
        ("x,y,sd,sem", None),
        ("x,y,sigma,y error", "y error"),
        ("L (m),T (s),± L (m),± T (s)", "± T (s)"),
        ("L (m),T (s),± L (m)", None),
        ("L (m),T (s),dx", None),
        ("t,x,dx", "dx"),
        ("t,Speed,Mass,Mass SD", None),
        ("t,Speed (m/s),Mass,Uncertainty (m/s)", "Uncertainty (m/s)"),
        ("t (s),V (V),Error (%)", None),
        ("t (s),V (V),sigma (mV)", None),
        ("t (s),V (V),error (s)", None),
        ("t (s),V (V),sigma (per cent)", None),
        ("time (s),V,t_err,relative error,% error,error code,Std No.", None),
        ("x,y,xerr,yerr", "yerr"),
        ("t,T,sigma_t,sigma_T", "sigma_T"),
        ("t,V,ΔV", "ΔV"),
        ("t,V,Std Dev", "Std Dev"),
        ("x,sigma,terror", None),
    ],
)
def test_the_error_column_is_named_for_y_or_for_no_column_and_is_in_its_unit(names, error):
    x, y, *_ = names = names.split(",")
    assert error_column(names, x, y) == error
