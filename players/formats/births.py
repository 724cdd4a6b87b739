"""Dates of birth, as people and spreadsheets spell them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from players.formats.facts import check_birth_year, is_blank, whole_number
from players.rules.names import fold

_MONTHS = (
    "jan ene gen|feb fev|mar mrz maa|apr avr abr|may mai mei mag|jun juin giu|jul juil lug|aug aou ago|sep set|"
    "oct okt ott out|nov|dec dez dic"
)
_MONTH_NUMBERS = {start: number for number, starts in enumerate(_MONTHS.split("|"), 1) for start in starts.split()}
_TIME = re.compile(r"[ t,]+\d\d?:\d\d.*")
_EITHER_ORDER = re.compile(r"(\d\d?)[/-](\d\d?)[/-]\d+")
_SERIALS = range(3000, 60000)  # days as Excel counts them, from a date cell that has lost its format
_SERIAL_ZERO = date(1899, 12, 30)


def is_date(text: str) -> bool:
    return len(text) < 40 and bool(re.match(r"\d{1,4}[./ -]+(\d\d?|[^\W\d]{3,9})[./ -]+\d{2,4}", text))


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """What a column's dates show of the order in 01/02/2003; None if they show nothing, or both."""
    pairs = [(int(found[1]), int(found[2])) for cell in cells if (found := _EITHER_ORDER.match(cell))]
    day_first, month_first = any(first > 12 for first, _ in pairs), any(second > 12 for _, second in pairs)
    return day_first if day_first != month_first else None


def is_ambiguous(text: str) -> bool:
    found = _EITHER_ORDER.match(text)
    return bool(found and int(found[1]) != int(found[2]) and all(0 < int(part) <= 12 for part in found.groups()))


def read_birth(text: str, day_first: bool | None = None) -> tuple[int, date | None]:
    """The year, and the full date where it is given and certain."""
    if is_blank(text) or not text.strip("0./- "):
        return 0, None
    try:
        year, month, day = _parts(_TIME.sub("", fold(text[:40])), day_first)
        born = date(year, month, day) if month and day else None
        return check_birth_year(year), None if day_first is None and is_ambiguous(text) else born
    except (ValueError, OverflowError):
        raise ValueError(f"{text[:30]} is no date or year of birth") from None


def _parts(text: str, day_first: bool | None) -> tuple[int, int, int]:
    if number := whole_number(text):
        if number in _SERIALS:
            return (_SERIAL_ZERO + timedelta(days=number)).timetuple()[:3]
        return (number // 10000, number // 100 % 100, number % 100) if number > 10**7 else (number, 0, 0)
    numbers = re.findall(r"\d+", text)
    names = re.findall("[a-z]{3,}", text)
    months = [month for name in names if (month := _MONTH_NUMBERS.get(name[:4]) or _MONTH_NUMBERS.get(name[:3]))]
    if months:
        numbers.insert(1, str(months[-1]))
    first, month, last = map(int, numbers)
    if len(numbers[0]) == 4:
        return first, month, last
    if len(numbers[2]) == 2:
        # No one enters a tournament before the age of three.
        last += 2000 if 2000 + last <= date.today().year - 3 else 1900
    swapped = not months and _EITHER_ORDER.match(text) and (month > 12 or (day_first is False and first <= 12))
    return (last, first, month) if swapped else (last, month, first)
