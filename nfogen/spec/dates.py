"""The game's calendar: days since 1 January of year 0, which is a leap year."""

from datetime import date, timedelta

MAX_YEAR = 5_000_000
DAYS_TO_1920 = 701265
_DAYS_PER_CYCLE = 146097  # The calendar repeats every 400 years.
_CYCLE_START = date(400, 1, 1)


def to_days(year: int, month: int, day: int) -> int:
    """A date in days. Raises `ValueError` for a day that does not exist."""
    cycles, rest = divmod(year, 400)
    return cycles * _DAYS_PER_CYCLE + (date(400 + rest, month, day) - _CYCLE_START).days


def from_days(days: int) -> tuple[int, int, int]:
    cycles, rest = divmod(days, _DAYS_PER_CYCLE)
    day = _CYCLE_START + timedelta(rest)
    return cycles * 400 + day.year - 400, day.month, day.day


def date_text(days: int) -> str:
    """A date as "YYYY-MM-DD"."""
    return "{:04}-{:02}-{:02}".format(*from_days(days))
