"""Lines from consoles and loggers: shared prefixes, time stamps and labelled readings."""

import pytest

from fitcore.data import parse_table
from tests.fitcore.data.reading.test_text import check, dates
from tests.fitcore.data.reading.texts import AB

CLOCK = [36000, 36001, 36002]


@pytest.mark.parametrize("prefix", ["## ", "#> ", "# ", "> ", "// ", "[INFO] ", "DATA:", "Rx> "])
@pytest.mark.parametrize("separator", ",;\t ")
def test_a_prefix_on_every_line_is_not_data(prefix, separator):
    lines = "a|b", "1|6.5", "2|5", "3|7.25"
    check("\n".join(prefix + line.replace("|", separator) for line in lines), AB)


@pytest.mark.parametrize("stamp", ["{} -> ", "[{}] ", "{}: ", "{} "])
@pytest.mark.parametrize("separator", [", ", ";", "\t", " "])
def test_a_time_stamp_is_a_column_of_its_own(stamp, separator):
    rows = enumerate(zip(*AB.values(), strict=True))
    text = "\n".join(stamp.format(f"10:00:0{k}") + f"{a}{separator}{b}" for k, (a, b) in rows)
    assert parse_table(text).frame.to_numpy().T.tolist() == [CLOCK, *AB.values()]


@pytest.mark.parametrize("stamp", ["{} -> ", "[{}] ", "{}: ", "{} "])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("decimal", ".,")
def test_a_stamp_is_taken_out_of_the_quotes_that_it_shares_with_a_value(stamp, separator, decimal):
    rows = enumerate(zip(*AB.values(), strict=True))
    lines = (f'"{stamp}{b}"{separator}"{a}"'.format(f"10:00:0{k}") for k, (a, b) in rows)
    table = parse_table("\n".join(lines).replace(".", decimal))
    assert table.frame.to_numpy().T.tolist() == [CLOCK, AB["b"], AB["a"]]


@pytest.mark.parametrize(
    ("ending", "hour"), [("", 10), (" PM", 22), (" UTC", 10), (" +02:00", 8), (" pm", 22)]
)
@pytest.mark.parametrize("line", ['"{}","{}"', "{},{}", "{}, {}", "{};{}"])
def test_the_end_of_a_time_is_not_a_value(line, ending, hour):
    text = "\n".join(line.format(f"2024-03-18 10:00:0{k}{ending}", k + 5) for k in range(3))
    times = [f"2024-03-18 {hour:02}:00:0{k}" for k in range(3)]
    check(text, {"x": dates(*times), "y": [5, 6, 7]})


@pytest.mark.parametrize("separator", [",", ", ", ";"])
@pytest.mark.parametrize(("zone", "time"), [("-0500", "15:00"), ("+0530", "04:30")])
def test_a_time_zone_with_no_colon_is_not_a_column(zone, time, separator):
    rows = [("when", "a", "b"), *((f"2024-03-1{k} 10:00:00 {zone}", f"{k}.5", "3") for k in (1, 2))]
    when = dates(f"2024-03-11 {time}", f"2024-03-12 {time}")
    check("\n".join(map(separator.join, rows)), {"when": when, "a": [1.5, 2.5], "b": [3, 3]})


def test_one_value_that_looks_like_a_time_zone_is_a_value():
    values = [-870, -1000, -1240]
    text = "\n".join(f"10:00:0{k} {value}, 2.5" for k, value in enumerate(values))
    assert parse_table(text).frame.to_numpy().T.tolist() == [CLOCK, values, [2.5] * 3]


def test_a_quoted_time_zone_is_not_a_value():
    text = '"2024-03-18 10:00:00 -0500","5"\n"2024-03-18 11:00:00 -0500","6"'
    check(text, {"x": dates("2024-03-18 15:00", "2024-03-18 16:00"), "y": [5, 6]})


def test_names_after_a_stamp_are_names():
    text = "09:59:59 -> a,b\n10:00:00 -> 1,6.5\n10:00:01 -> 2,5\n10:00:02 -> 3,7.25"
    check(text, {"Column 1": CLOCK, **AB})


def test_one_decimal_comma_after_a_time_is_one_number():
    check("10:00:00 6,5\n10:00:01 5,0\n10:00:02 7,25", {"x": CLOCK, "y": AB["b"]})


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("t={}, v={}", ["t", "v"]),
        ("t = {} s V = {} mV", ["t", "V"]),
        ("Water temp: {} *C | pH:{}", ["Water temp", "pH"]),
        ("Humidity: {}%  Heat index: {}°C", ["Humidity", "Heat index"]),
        ("A0:{}\tA1:{}", ["A0", "A1"]),
        ("时间：{}，温度：{}", ["时间", "温度"]),
    ],
)
def test_labelled_readings(line, names):
    text = "\n".join(["Sensor 2 is ready", *map(line.format, *AB.values())])
    check(text, dict(zip(names, AB.values(), strict=True)))


def test_a_start_and_a_step_give_the_time():
    table = check("t0,-0.1\ndt,0.1\n\na,b\n1,6.5\n2,5\n3,7.25", {"Time": [-0.1, 0, 0.1], **AB})
    assert "its step, 0.1" in str(table.notes[-1])
