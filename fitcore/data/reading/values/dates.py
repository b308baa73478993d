"""Dates and clock times. The whole column decides whether the day or the month comes first."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from fitcore.arrays import Array, Mask
from fitcore.data.reading.strings import Strings, matches, parts, replace, to_floats
from fitcore.data.reading.values.parsed import ParsedColumn
from fitcore.text import Alternative, Note, sentences, tr

Datetimes = NDArray[np.datetime64]

# English first, then German, French and Spanish.
_MONTHS = {
    name: number
    for number, names in enumerate(
        (
            "jan january januar janv janvier ene enero",
            "feb february februar févr février febrero",
            "mar march mär mrz märz mars marzo",
            "apr april avr avril abr abril",
            "may mai mayo",
            "jun june juni juin junio",
            "jul july juli juil juillet julio",
            "aug august août ago agosto",
            "sep sept september septembre septiembre",
            "oct october okt oktober octobre octubre",
            "nov november novembre noviembre",
            "dec december dez dezember déc décembre dic diciembre",
        ),
        start=1,
    )
    for name in names.split()
}
MONTH_NAME = rf"(?i:{'|'.join(_MONTHS)})"
_S = r"[ \x{a0}\x{202f}]"
_HALF = rf"(?:{_S}?(?P<half>[AaPp])\.?[Mm]\.?)?"
_SECONDS = r"(?::(?P<second>[0-5]\d(?:[.,]\d+)?))?"
_TIME = (
    rf"(?:(?:T|,?{_S}+|_)(?P<hour>[01]?\d|2[0-4]):(?P<minute>[0-5]\d){_SECONDS}{_HALF}"
    rf"{_S}?(?P<zone>Z|UTC|GMT)?(?:(?P<east>[-+]\d\d):?(?P<past>\d\d)?)?)?"
)
_WEEKDAY = r"(?:(?i:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_NAME, _DAY = rf"(?P<name>{MONTH_NAME})\.?", r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_YEAR, _LONG_YEAR = r"(?P<year>\d{4}|\d\d)", r"(?P<year>[12]\d{3})"
DATE_FORMATS = (
    rf"(?P<year>\d{{4}})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)日?{_TIME}",
    rf"{_WEEKDAY}(?P<first>\d\d?)(?:[-/]|\. ?)(?P<next>\d\d?)(?:[-/]|\. ?){_YEAR}{_TIME}",
    rf"{_WEEKDAY}{_DAY}[-/ ]?{_NAME}[-/, ]*{_YEAR}{_TIME}",
    rf"{_WEEKDAY}{_NAME}[-/ ]{_DAY}[-/, ]+{_YEAR}{_TIME}",
    rf"{_NAME}[-/ ']+{_YEAR}",
    rf"{_LONG_YEAR}[-/ ]{_NAME}(?:[-/ ](?P<day>\d\d?))?",
    rf"{_LONG_YEAR}[-/年M](?P<month>0?[1-9]|1[0-2])月?",
    rf"(?P<month>0[1-9]|1[0-2])[-/]{_LONG_YEAR}",
    rf"{_LONG_YEAR}[- ]?[Qq](?P<quarter>[1-4])",
    rf"[Qq](?P<quarter>[1-4])[- ]{_LONG_YEAR}",
)
CLOCK_TIME = (
    rf"(?P<sign>-?)(?P<hour>\d{{1,4}})[:：](?P<minute>[0-5]\d(?:[.,]\d+)?){_SECONDS}{_HALF}"
)
# A cheap first test, which every date and clock time passes.
MAYBE_TIME = (
    r".*\d[:：/年QqM-]\d.*|\d+\. ?\d+\. ?\d.*|.*[A-Za-zäéû]{3}.*\d\d.*|\d{4}.[A-Za-z].*|[Qq]\d.*"
)
_DAY_SECONDS = 86_400
# The groups above. `first` and `next` are the day and the month in either order, `half` is a.m. or
# p.m., and `east` and `past` are the hours and the minutes of a time zone.
_FIELDS = "year month day first next quarter hour minute second half east past zone"


def _month_numbers(names: Strings) -> Array:
    found = pc.index_in(pc.utf8_lower(names), pa.array(list(_MONTHS))).fill_null(len(_MONTHS))
    return np.take([*_MONTHS.values(), np.nan], np.asarray(found, dtype=int))


def iso_datetimes(text: Strings) -> Datetimes | None:
    """The quick reading of cells that are all dates as ISO 8601 writes them, or else None."""
    if not matches(text.slice(0, 8), DATE_FORMATS[0]).all():
        return None
    try:
        datetimes: Datetimes = np.array(pc.cast(text, pa.timestamp("us")))
    except pa.ArrowInvalid:
        return None
    return datetimes


def read_dates(text: Strings, name: str, dayfirst: bool | None) -> ParsedColumn:
    """A column's dates, NaT where a cell is none or names a day that does not exist."""
    if (datetimes := iso_datetimes(text)) is not None:
        return ParsedColumn(name, datetimes)
    fields = _fields(text, DATE_FORMATS)
    if dayfirst is None and (dates := _year_first(text, fields, name)):
        return dates
    notes = []
    year = fields["year"]
    if (year < 100).any():
        fields["year"] = _with_century(year)
        said = tr(
            "The dates in '{name}' have two-digit years, taken to be the last number and to lie "
            "from 1969 to 2068.",
            name=name,
        )
        notes.append(Note("years", said))
    if np.nan_to_num(fields["east"]).any() or np.nan_to_num(fields["past"]).any():
        said = tr("The times in '{name}' have time zones, and are given in UTC.", name=name)
        notes.append(Note("zone", said))
    if np.isnan(fields["first"]).all():
        return ParsedColumn(name, _datetimes(fields, True), notes)
    readings = {order: _datetimes(fields, order) for order in (True, False)}
    valid = {order: int((~np.isnat(datetimes)).sum()) for order, datetimes in readings.items()}
    either = valid[True] == valid[False] and not np.array_equal(
        readings[True], readings[False], equal_nan=True
    )
    if dayfirst is None and either:
        dotted = bool(matches(text, r"\d+\..*").any())
        dayfirst = dotted or _disorder(readings[True]) < _disorder(readings[False])
    elif dayfirst is None:
        dayfirst = valid[True] >= valid[False]
    if dayfirst:
        said = tr("The dates in '{name}' were read with the day first.", name=name)
        swap = Alternative(tr("Read the month first"), {"dayfirst": False})
    else:
        said = tr("The dates in '{name}' were read with the month first.", name=name)
        swap = Alternative(tr("Read the day first"), {"dayfirst": True})
    doubt = tr("They could be either way round.") if either else ""
    notes.append(Note("dayfirst", sentences(said, doubt), (), swap if either else None))
    return ParsedColumn(name, readings[dayfirst], notes, dayfirst=dayfirst)


def _with_century(year: Array) -> Array:
    return np.where(year < 100, year + np.where(year < 69, 2000, 1900), year)


def _year_first(text: Strings, fields: dict[str, Array], name: str) -> ParsedColumn | None:
    """24-03-01, 24-03-02 as days of March 2024, if that is better than any year-last reading."""
    if not matches(text.drop_null(), r"\d\d-\d\d-\d\d(?:\D.*)?").all():
        return None
    turned = _datetimes(
        fields | {"year": _with_century(fields["first"]), "first": fields["year"]}, True
    )
    last = (
        _datetimes(fields | {"year": _with_century(fields["year"])}, order)
        for order in (True, False)
    )

    def faults(datetimes: Datetimes) -> tuple[int, int, float]:
        return int(np.isnat(datetimes).sum()), *_disorder(datetimes)

    if faults(turned) >= min(map(faults, last)):
        return None
    swap = Alternative(tr("Read the day first"), {"dayfirst": True})
    said = tr("The dates in '{name}' were read as two-digit year, month and day.", name=name)
    return ParsedColumn(name, turned, [Note("dayfirst", said, (), swap)])


def read_numeric_dates(text: Strings, values: Array, name: str) -> ParsedColumn | None:
    """Numbers in a column named as a date: 20240301, or a spreadsheet's count of days."""
    if not re.fullmatch(r"(?i)(\w+[ _])?(date|datum|fecha|日期)([ _/]?time)?", name):
        return None
    known = values[~np.isnan(values)]
    if matches(text.drop_null(), r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])").all():
        column = read_dates(replace(text, r"^(\d{4})(\d\d)", r"\1-\2-"), name, None)
        said = tr("Read the numbers in '{name}' as dates: year, month and day.", name=name)
    elif ((known > 30_000) & (known < 50_000)).all():
        milliseconds = np.rint(values * _DAY_SECONDS * 1000).astype("m8[ms]")
        column = ParsedColumn(name, np.datetime64("1899-12-30", "us") + milliseconds)
        said = tr(
            "Read the numbers in '{name}' as dates: a spreadsheet's count of days, in which 45292 "
            "is 1 January 2024.",
            name=name,
        )
    else:
        return None
    column.note("date", said)
    return column


def read_months(text: Strings, empty: Mask, name: str) -> ParsedColumn | None:
    """A column of months' names as numbers. Consecutive months count on past December."""
    if not (matches(text.slice(0, 1), MONTH_NAME)[0] and (matches(text, MONTH_NAME) | empty).all()):
        return None
    months = _month_numbers(text)
    if (np.diff(months) % 12 == 1).all():
        months = months[0] + np.arange(len(months))
    said = tr("Read the months in '{name}' as numbers, with January as 1.", name=name)
    return ParsedColumn(name, months, [Note("months", said)])


def read_clock_times(text: Strings, name: str) -> ParsedColumn:
    """A column of clock times as numbers, which keep rising past midnight."""
    values, seconds = clock_values(text)
    said = tr("Read the times in '{name}' as seconds: 0:01:30 is 90.", name=name)
    if not seconds:
        said = tr(
            "Read the times in '{name}' so that 1:30 is 90 (minutes if it is h:mm, seconds if it "
            "is m:ss).",
            name=name,
        )
    notes = [Note("clock", said)]
    day, known = (
        _DAY_SECONDS if seconds else _DAY_SECONDS // 60,
        np.flatnonzero(np.isfinite(values)),
    )
    steps = np.diff(values[known])
    midnight = steps < -0.75 * day
    if midnight.any() and (midnight | (steps >= 0)).all() and values[known].max() < day:
        values[known[1:]] += day * np.cumsum(midnight)
        said = tr("The times in '{name}' pass midnight, and count on from there.", name=name)
        notes.append(Note("clock", said))
    return ParsedColumn(name, values, notes, is_clock=True)


def clock_values(text: Strings) -> tuple[Array, bool]:
    """Seconds, and whether that is sure: a bare 1:30 is 90, of minutes or of seconds."""
    fields = _fields(text, (CLOCK_TIME,))
    hour, minute, second = _hours(fields), fields["minute"], fields["second"]
    sign = np.where(matches(text, "-.*"), -1, 1)
    short = np.isnan(second) & np.isnan(fields["half"])
    seconds = 3600 * hour + 60 * minute + np.nan_to_num(second)
    if short.all():
        return sign * (60 * hour + minute), bool((minute % 1 > 0).any())
    # A stopwatch shows 59:50 and then 1:00:10; a clock 9:59:50 and then 10:00.
    known = short & ~np.isnan(hour)
    as_minutes = 60 * hour + minute
    if known.any():
        middle = np.median(seconds[~short])
        if abs(np.median(as_minutes[known]) - middle) < abs(np.median(seconds[known]) - middle):
            seconds = np.where(short, as_minutes, seconds)
    return sign * seconds, True


def _fields(text: Strings, formats: tuple[str, ...]) -> dict[str, Array]:
    fields = {key: np.full(len(text), np.nan) for key in _FIELDS.split()}
    left = np.arange(len(text))
    for pattern in formats:
        found = matches(text.take(left), pattern)
        at, left = left[found], left[~found]
        for key, part in parts(text.take(at), pattern).items() if len(at) else ():
            if key == "name":
                fields["month"][at] = _month_numbers(part)
            elif key == "half":
                fields[key][at] = np.select(
                    [matches(part, "[Aa]"), matches(part, "[Pp]")], [0, 12], np.nan
                )
            elif key not in ("zone", "sign"):
                fields[key][at] = to_floats(replace(part, ",", ".") if key[0] in "sm" else part)
        if not len(left):
            break
    return fields


def _hours(fields: dict[str, Array]) -> Array:
    return np.where(np.isnan(fields["half"]), fields["hour"], fields["hour"] % 12 + fields["half"])


def _datetimes(fields: dict[str, Array], dayfirst: bool) -> Datetimes:
    day, month = (fields[key] for key in (("first", "next") if dayfirst else ("next", "first")))
    month = np.fmax(np.fmax(month, fields["month"]), 3 * fields["quarter"] - 2)
    day = np.nan_to_num(np.fmax(day, fields["day"]), nan=1)
    valid = (month >= 1) & (month <= 12) & (fields["year"] >= 1)
    months = (
        np.where(valid, (fields["year"] - 1970) * 12 + month - 1, 0).astype(int).astype("M8[M]")
    )
    days = months.astype("M8[D]") + (day - 1).astype(int)
    valid &= days.astype("M8[M]") == months
    zone = 60 * fields["east"] + np.copysign(np.nan_to_num(fields["past"]), fields["east"])
    minutes = np.nan_to_num(60 * _hours(fields) + fields["minute"]) - np.nan_to_num(zone)
    micro = np.rint(1e6 * (60 * minutes + np.nan_to_num(fields["second"]))).astype(np.int64)
    return np.where(valid, days.astype("M8[us]") + micro, np.datetime64("NaT", "us"))


def _disorder(datetimes: Datetimes) -> tuple[int, float]:
    """Reversals and the widest gap: dates in a table tend to run one way, in small steps."""
    steps = np.diff(datetimes[~np.isnat(datetimes)]).astype(float)
    return int(min((steps < 0).sum(), (steps > 0).sum())), float(np.abs(steps).max(initial=0))
