"""A column of dates as people write them, and the periods that a trend is drawn in."""

import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from dateutil.parser import parse

from ..errors import CorpusError

MOST_PERIODS = 26
_ENOUGH_TEXTS = 20
"""On average, for a period's shares to mean something."""
_FEWEST_PERIODS = 3
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d:/.-])(\d\d?)([-/. ]) ?(\d\d?)(?:\2 ?|, )(\d{4}|\d\d)(?![\d:])")
_UNIX_TIME = re.compile(r"(\d{9}|1\d{9})(?:\d{3}){0,3}(?:\.\d+)?")
_SPREADSHEET_DAY = re.compile(r"([2-6]\d{4})(?:\.\d+)?")
_LONGEST = 100


class Unit(NamedTuple):
    """A length of time: its name, where the one around a day starts, and how that is written."""

    name: str
    start: Callable[[date], date]
    pattern: str

    def label(self, day: date) -> str:
        return self.pattern.format(start := self.start(day), quarter=(start.month + 2) // 3)


UNITS = (
    Unit("day", lambda day: day, "{0.day} {0:%b %Y}"),
    Unit("week", lambda day: day - timedelta(day.weekday()), "Week of {0.day} {0:%b %Y}"),
    Unit("month", lambda day: day.replace(day=1), "{0:%b %Y}"),
    Unit(
        "quarter",
        lambda day: date(day.year, day.month - (day.month - 1) % 3, 1),
        "Q{quarter} {0:%Y}",
    ),
    Unit("year", lambda day: date(day.year, 1, 1), "{0:%Y}"),
)


def read_dates(cells: Iterable[str], column: str, day_first: bool | None) -> dict[str, date]:
    """The date of each cell that has one. With `day_first=None`, the cells must show the order."""
    filled = dict.fromkeys(filter(None, cells))
    if day_first is None:
        day_first = _is_day_first(filled, column)
    dates = {cell: day for cell in filled if (day := _read(cell.strip(), day_first))}
    if 2 * len(dates) < max(len(filled), 1):
        example = next((f", such as {c[:40]!r}" for c in filled if c not in dates), "")
        raise CorpusError(
            f"Most cells of {column!r} are not dates{example}. Write them as 2024-01-31."
        )
    return dates


def choose_unit(days: Collection[date]) -> Unit:
    """The shortest that gives periods few enough to draw, and full enough to compare."""
    distinct = set(days)
    counts = [len(set(map(unit.start, distinct))) for unit in UNITS]
    # Dates that give only a month, or only a year, cannot be drawn any finer.
    finest = max(i for i in (0, 2, 4) if all(UNITS[i].start(day) == day for day in distinct))
    for i in range(finest, len(UNITS) - 1):
        is_full = len(days) >= _ENOUGH_TEXTS * counts[i] or counts[i + 1] < _FEWEST_PERIODS
        if counts[i] <= MOST_PERIODS and is_full:
            return UNITS[i]
    return UNITS[-1]


def periods_between(first: date, last: date, unit: Unit) -> list[date]:
    """The start of each, with those that have no texts."""
    days = (first + timedelta(step) for step in range((last - first).days + 1))
    return sorted(set(map(unit.start, days)))


def _is_day_first(cells: Iterable[str], column: str) -> bool:
    found = [(int(m[1]), int(m[3]), m[0]) for m in map(_YEAR_LAST.search, cells) if m]
    days_first = [text for first, second, text in found if 31 >= first > 12 >= second]
    months_first = [text for first, second, text in found if 31 >= second > 12 >= first]
    doubtful = [text for first, second, text in found if first != second]
    if days_first and months_first:
        raise CorpusError(
            f"The dates in {column!r} have both orders of day and month: {days_first[0]} and "
            f"{months_first[0]}. Write them all as 2024-01-31."
        )
    if doubtful and not days_first and not months_first:
        raise CorpusError(
            f"The dates in {column!r} are ambiguous: {doubtful[0]} may have the day or the month "
            "first. Say which with --day-first or --month-first."
        )
    return bool(days_first)


def _read(cell: str, day_first: bool) -> date | None:
    with suppress(ValueError, OverflowError):
        if match := _YEAR_FIRST.match(cell):
            day = date(*map(int, match.groups()))
        elif match := _UNIX_TIME.fullmatch(cell):
            day = date(1970, 1, 1) + timedelta(seconds=int(match[1]))
        elif match := _SPREADSHEET_DAY.fullmatch(cell):
            day = date(1899, 12, 30) + timedelta(int(match[1]))
        elif match := _YEAR_LAST.search(cell):
            first, second, year = map(int, match.group(1, 3, 4))
            year += 0 if year > 99 else 1900 if year > 68 else 2000
            day = date(year, second, first) if day_first else date(year, first, second)
        elif re.search(r"\d{4}|\d[- ][A-Za-z]{3}|[A-Za-z]{3}\W+\d", cell):
            # A cell without a year gets the year 1, and is turned down below.
            day = parse(
                cell[:_LONGEST], default=datetime(1, 1, 1), fuzzy=True, ignoretz=True
            ).date()
        else:
            return None
        return day if 1900 < day.year < 2200 else None
    return None
