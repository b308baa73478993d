"""Dates and clock times. The whole column decides whether the day or the month comes first."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from fitcore.arrays import Array
from fitcore.data.reading.strings import Strings, matches, parts, replace, to_floats
from fitcore.text import Alternative, Note, sentences, tr

Moments = NDArray[np.datetime64]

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
DATE_SHAPES = (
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
TIMELY = (
    r".*\d[:：/年QqM-]\d.*|\d+\. ?\d+\. ?\d.*|.*[A-Za-zäéû]{3}.*\d\d.*|\d{4}.[A-Za-z].*|[Qq]\d.*"
)
_FIELDS = "year month day first next quarter hour minute second half east past zone"


@dataclass(frozen=True)
class Dates:
    """`dayfirst` is None unless some cell could be written either way round."""

    moments: Moments
    dayfirst: bool | None
    notes: list[Note]


def month_numbers(names: Strings) -> Array:
    found = pc.index_in(pc.utf8_lower(names), pa.array(list(_MONTHS))).fill_null(len(_MONTHS))
    return np.take([*_MONTHS.values(), np.nan], np.asarray(found, dtype=int))


def iso_moments(text: Strings) -> Moments | None:
    """The quick reading of cells that are all dates as ISO 8601 writes them, or else None."""
    if not matches(text.slice(0, 8), DATE_SHAPES[0]).all():
        return None
    try:
        moments: Moments = np.array(pc.cast(text, pa.timestamp("us")))
    except pa.ArrowInvalid:
        return None
    return moments


def read_dates(text: Strings, name: str, dayfirst: bool | None) -> Dates:
    """A column's dates, NaT where a cell is none or names a day that does not exist."""
    if (moments := iso_moments(text)) is not None:
        return Dates(moments, None, [])
    fields = _fields(text, DATE_SHAPES)
    if dayfirst is None and (dates := _year_first(text, fields, name)):
        return dates
    notes = []
    year = fields["year"]
    if (year < 100).any():
        fields["year"] = _full(year)
        said = tr(
            "The dates in '{name}' have two-digit years, taken to be the last number and to lie "
            "from 1969 to 2068.",
            name=name,
        )
        notes.append(Note("years", said))
    if (np.nan_to_num(fields["east"]) != 0).any() or (np.nan_to_num(fields["past"]) != 0).any():
        said = tr("The times in '{name}' have time zones, and are given in UTC.", name=name)
        notes.append(Note("zone", said))
    if np.isnan(fields["first"]).all():
        return Dates(_moments(fields, True), None, notes)
    readings = {order: _moments(fields, order) for order in (True, False)}
    valid = {order: int((~np.isnat(moments)).sum()) for order, moments in readings.items()}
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
    return Dates(readings[dayfirst], dayfirst, notes)


def _full(year: Array) -> Array:
    return np.where(year < 100, year + np.where(year < 69, 2000, 1900), year)


def _year_first(text: Strings, fields: dict[str, Array], name: str) -> Dates | None:
    """24-03-01, 24-03-02 as days of March 2024, if that is better than any year-last reading."""
    if not matches(text.drop_null(), r"\d\d-\d\d-\d\d(?:\D.*)?").all():
        return None
    turned = _moments(fields | {"year": _full(fields["first"]), "first": fields["year"]}, True)
    last = (_moments(fields | {"year": _full(fields["year"])}, order) for order in (True, False))

    def faults(moments: Moments) -> tuple[int, int, float]:
        return int(np.isnat(moments).sum()), *_disorder(moments)

    if faults(turned) >= min(map(faults, last)):
        return None
    swap = Alternative(tr("Read the day first"), {"dayfirst": True})
    said = tr("The dates in '{name}' were read as two-digit year, month and day.", name=name)
    return Dates(turned, None, [Note("dayfirst", said, (), swap)])


def read_clock(text: Strings) -> tuple[Array, bool]:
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


def _fields(text: Strings, shapes: tuple[str, ...]) -> dict[str, Array]:
    fields = {key: np.full(len(text), np.nan) for key in _FIELDS.split()}
    left = np.arange(len(text))
    for shape in shapes:
        found = matches(text.take(left), shape)
        at, left = left[found], left[~found]
        for key, part in parts(text.take(at), shape).items() if len(at) else ():
            if key == "name":
                fields["month"][at] = month_numbers(part)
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


def _moments(fields: dict[str, Array], dayfirst: bool) -> Moments:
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


def _disorder(moments: Moments) -> tuple[int, float]:
    """Dates in a table tend to run one way, and to lie close together."""
    steps = np.diff(moments[~np.isnat(moments)]).astype(float)
    return int(min((steps < 0).sum(), (steps > 0).sum())), float(np.abs(steps).sum())
