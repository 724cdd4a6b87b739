"""The speed that a time control suggests."""

import re
from enum import StrEnum


class Speed(StrEnum):
    STANDARD = "standard"
    RAPID = "rapid"
    BLITZ = "blitz"


_AMOUNT = r"(\d{1,6}(?:[.,]\d{1,2})?)\s*(''|[\"″'′/]|[^\W\d_]+)?"
_CLOCK_FACE = r"^\s*([12]):([0-5]\d)\b"  # 1:30 is hours and minutes; 3:00 is more often blitz
_MOVES = ("mov", "zü", "zug", "coup", "jug", "mosse", "zet", "ход")
_SECONDS = ("s", "''", '"', "″", "сек")
_HOURS = ("h", "std", "stund", "ч")
_MINUTES = ("m", "'", "′", "мин")
_LONGEST_BARE_MINUTES = 150  # a larger number without a unit is seconds, as PGN and TRF write them


def minutes_for_60_moves(time_control: str) -> float | None:
    """Each player's time for 60 moves (B.02 art. 1.1), from forms like 90+30, 15 min + 10 s and 40/5400+30:1800+30."""
    text = re.sub(_CLOCK_FACE, lambda found: f"{60 * int(found[1]) + int(found[2])} min", time_control.lower())
    amounts = [
        (float(found[1].replace(",", ".")), found[2] or "", found.start()) for found in re.finditer(_AMOUNT, text)
    ]
    periods: list[float] = []
    increment = 0.0
    for amount, unit, place in amounts:
        before = text[:place].rstrip()
        counts_moves = (unit == "/" and amount <= 60 and "+" not in before[-1:]) or unit.startswith(_MOVES)
        if counts_moves or before.endswith(("move", "zug", "coup")) or (before.endswith("/") and amount == 40):
            continue
        if unit.startswith(_HOURS):
            periods.append(60 * amount)
        elif unit.startswith(_MINUTES):
            periods.append(amount)
        elif periods and amount <= 60:
            increment = amount
        elif unit.startswith(_SECONDS) or amount > _LONGEST_BARE_MINUTES:
            periods.append(amount / 60)
        else:
            periods.append(amount)
    return sum(periods) + increment if periods else None


def is_long_enough(minutes: float, speed: Speed, higher_rating: int) -> bool:
    """Whether FIDE rates a game with this much time for 60 moves (art. 1.1 of both chapters)."""
    if speed is Speed.STANDARD:
        return minutes >= (120 if higher_rating >= 2400 else 90 if higher_rating >= 1800 else 60)
    return 10 < minutes < 60 if speed is Speed.RAPID else 3 < minutes <= 10


def suggest_speed(time_control: str) -> Speed | None:
    """Blitz up to 10 minutes, rapid below 60 (Rapid and Blitz Rating Regulations, art. 1.1); None if unreadable."""
    minutes = minutes_for_60_moves(time_control)
    if not minutes:
        return None
    return Speed.BLITZ if minutes <= 10 else Speed.RAPID if minutes < 60 else Speed.STANDARD
