"""Dates, as people, spreadsheets and tournament programs spell them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from players.formats.facts import BadValue, check_birth_year, is_blank, whole_number
from players.rules.names import fold
from players.shared.messages import Message

YEARS = range(1800, 2200)
_MONTHS = (
    "jan ene gen|feb fev|mar mrz maa|apr avr abr|may mai maj mei mag|jun juin giu|jul juil lug|aug aou ago|sep set|"
    "oct okt ott out|nov|dec dez dic"
)
_MONTH_NUMBERS = {start: number for number, starts in enumerate(_MONTHS.split("|"), 1) for start in starts.split()}
_SERIALS = range(3000, 60000)  # days as Excel counts them, from a date cell that has lost its format
_SERIAL_ZERO = date(1899, 12, 30)
_YOUNGEST = 3  # no one enters a tournament before this age


def is_undated(text: str) -> bool:
    return is_blank(text) or not text.strip("0?./- ")


def date_in_order(text: str, order: str, latest: int) -> date | None:
    """`order` is such as "dmy". A year of two digits is the last such year up to `latest`."""
    numbers = _numbers(text)
    if len(numbers) != 3:
        return None
    year, month, day = (numbers[order.index(part)] for part in "ymd")
    full_year = latest - (latest - int(year)) % 100 if len(year) == 2 else int(year)
    try:
        return date(full_year, int(month), int(day)) if full_year in YEARS else None
    except ValueError:
        return None


def _numbers(text: str) -> list[str]:
    """Without the time of day. A month given by name stands in the middle."""
    text = re.sub(r"(?<![0-9])[0-9]{1,2}:[0-9]\S*", "", fold(text[:60]))
    if joined := re.fullmatch(r"\s*([0-9]{4})([0-9]{2})([0-9]{2})\s*", text):
        return list(joined.groups())
    numbers = re.findall("[0-9]{1,8}", text)
    for name in reversed(re.findall("[a-z]{3,}", text)):
        if month := _MONTH_NUMBERS.get(name[:4]) or _MONTH_NUMBERS.get(name[:3]):
            return [numbers[0], str(month), numbers[1]] if len(numbers) == 2 else []
    return numbers[:3]


def _orders(text: str) -> tuple[str, ...]:
    """Only dates without full stops or a month's name are ever written month first."""
    if re.match(r"\s*[0-9]{4}", text):
        return ("ymd",)
    return ("dmy", "mdy") if re.search(r"[0-9][/-][0-9]+[/-][0-9]", text) else ("dmy",)


def _in_orders(text: str, orders: Iterable[str], latest: int) -> list[date]:
    return list(dict.fromkeys(day for order in orders if (day := date_in_order(text, order, latest))))


def possible_dates(text: str) -> list[date]:
    """Every day of play that `text` may mean, the likeliest first: 02/10/2010 has two, and 02.10.2010 has one."""
    orders = _orders(text)
    # TRF has YY/MM/DD in one record, so some programs write it in the others too.
    return _in_orders(text, ("ymd", *orders) if "mdy" in orders else (*orders, "ymd"), date.today().year + 2)


def possible_births(text: str) -> list[date]:
    """Two, the one with the day first before the other, where either number may be the month."""
    return _in_orders(text, _orders(text), date.today().year - _YOUNGEST)


def day_comes_first(cells: Iterable[str]) -> bool | None:
    """What a column's dates show of the order in 01/02/2003; None if they show nothing, or both."""
    telling = [(cell, days[0]) for cell in cells if "mdy" in _orders(cell) and len(days := possible_births(cell)) == 1]
    shown = {int(_numbers(cell)[0]) == day.day for cell, day in telling if day.day != day.month}
    return shown.pop() if len(shown) == 1 else None


def read_birth(text: str, day_first: bool | None = None) -> tuple[int, date | None]:
    """The year, and the full date where it is given and certain."""
    if is_undated(text):
        return 0, None
    number = whole_number(text) or 0
    days = [_SERIAL_ZERO + timedelta(days=number)] if number in _SERIALS else possible_births(text)
    if days[1:] and day_first is not None:
        days = days[:1] if day_first else days[1:]
    # FIDE writes a year alone as 1987/00/00.
    year_alone = re.search(r"(?<![0-9])00?(?![0-9])|\?|^[0-9]{4}[./ -]*$", text) and re.search("[0-9]{4}", text)
    year = days[0].year if days else int(year_alone[0]) if year_alone else number
    try:
        if check_birth_year(year):
            return year, days[0] if len(days) == 1 else None
    except BadValue:
        pass
    raise BadValue(Message("%(text)s is no date or year of birth.", text=text[:30]))
