"""Dates as tournament programs and their users spell them."""

import re
from datetime import date

from tournaments.formats.reading import Doubt

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
YEARS = range(1800, 2200)
PARTS = re.compile(r"[0-9]{1,8}|[A-Za-z]{3,}")


def existing(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year in YEARS else None
    except ValueError:
        return None


def possible_dates(text: str) -> list[date]:
    """Every day that `text` may mean, the likeliest first: 02/10/2010 has two, and 02.10.2010 has one."""
    parts = PARTS.findall(text)
    numbers = [int(part) for part in parts if part.isdigit()]
    months = [MONTHS.index(part[:3].lower()) + 1 for part in parts if part[:3].lower() in MONTHS]
    if months and len(numbers) >= 2:
        orders = [(max(numbers[:2]), months[0], min(numbers[:2]))]
    elif len(numbers) == 1:
        orders = [(numbers[0] // 10000, numbers[0] // 100 % 100, numbers[0] % 100)]
    elif len(numbers) >= 3:
        first, second, third = numbers[:3]
        orders = [(first, second, third), (third, second, first)]
        if "." not in text:
            orders.append((third, first, second))
    else:
        orders = []
    return list(dict.fromkeys(day for order in orders if (day := existing(*order))))


def read_period(start: tuple[int, str], end: tuple[int, str], doubts: list[Doubt]) -> tuple[date | None, date | None]:
    """An event's first and last day from (line, text). Where one can be read two ways, the other may settle it."""
    firsts, lasts = possible_dates(start[1]), possible_dates(end[1])
    periods = [(first, last) for first in firsts for last in lasts if first <= last]
    if periods:
        first, last = min(periods, key=lambda period: period[1] - period[0])
        chosen: tuple[date | None, date | None] = (first, last)
    else:
        chosen = (firsts[0], None) if firsts else (None, lasts[0] if lasts else None)
    for (line, text), possible, day in zip((start, end), (firsts, lasts), chosen, strict=True):
        if day and len(possible) > 1:
            doubts.append(Doubt(f"“{text}” can be read two ways. It is taken as {day.day} {day:%B %Y}.", line))
        elif possible and not day:
            doubts.append(Doubt(f"The last day, “{text}”, is before the first and is left out.", line))
        elif not day and text.strip("0?./- "):
            doubts.append(Doubt(f"“{text}” is no full date and is left out. Write it as YYYY/MM/DD.", line))
    return chosen
