"""The columns that are chosen as x, y and the uncertainty of y."""

import pytest

from fitcore.data import default_columns, error_column, parse_table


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
        ("Time (s),Voltage (V),y_err", "y_err"),
        ("Time (s),Voltage (V),± y", "± y"),
        ("Time (s),Voltage (V),V_err", "V_err"),
        ("Time,Temperature,T_err", None),
        ("t,z,y,y_err", None),
        ("t,V,Std Dev", "Std Dev"),
        ("x,sigma,terror", None),
    ],
)
def test_the_error_column_is_named_for_y_or_for_no_column_and_is_in_its_unit(names, error):
    x, y, *_ = names = names.split(",")
    assert error_column(names, x, y) == error
