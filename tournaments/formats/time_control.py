"""A time control in the code that TRF's record 222 and PGN share: `[moves/]seconds[+increment]`, joined by colons."""

import re

from players.shared.messages import Message
from ratings.rules.time_control import minutes_for_60_moves
from tournaments.formats.warnings import FileWarning

PERIOD = r"(?:[0-9]{1,3}/)?(?:[1-9][0-9]{2,4}|60)(?:\+[0-9]{1,3})?"
MINUTES = r"(?:min[a-z]*\.?|m|'|′)?"
SECONDS = r"(?:se[ck][a-z]*\.?|s|''|\"|″)?(?: ?(?:/|per |a )move| inc[a-z]*\.?| from move (?:1|one))*"
SIMPLE = rf"([0-9]{{1,3}}) ?{MINUTES}(?: ?(?:\+|plus|\|) ?([0-9]{{1,2}}) ?{SECONDS})?"
IN_SECONDS = r"([0-9]{1,5}) sec(?: \+ ([0-9]{1,3}) sec)?"
CODED = r"(?:([0-9]{1,3})/)?([0-9]{1,5})(?:\+([0-9]{1,3}))?(:[0-9/+:]+)?"
LONGEST_IN_MINUTES = 150
TWO_PERIODS = (
    rf"(?:40/([0-9]{{2,3}}) ?{MINUTES}|([0-9]{{2,3}}) ?{MINUTES} ?(?:/|for |x) ?40(?: moves)?) ?[+,] ?"
    rf"([0-9]{{1,2}}) ?{MINUTES} ?[+,] ?([0-9]{{1,2}}) ?{SECONDS}"
)


def coded_time_control(text: str) -> str:
    """Empty for wording that does not say it beyond doubt."""
    text = text.strip().lower()
    if found := re.fullmatch(IN_SECONDS, text):
        return "+".join(filter(None, found.groups()))
    if found := re.fullmatch(TWO_PERIODS, text):
        return f"40/{60 * int(found[1] or found[2])}+{found[4]}:{60 * int(found[3])}+{found[4]}"
    if (found := re.fullmatch(SIMPLE, text)) and minutes_for_60_moves(text) == int(found[1]) + int(found[2] or 0):
        return f"{60 * int(found[1])}+{int(found[2])}" if found[2] else str(60 * int(found[1]))
    in_seconds = re.fullmatch(rf"{PERIOD}(?::{PERIOD})*", text)
    return text if in_seconds and int(re.split(r"[+:]", text)[0].rpartition("/")[2]) > LONGEST_IN_MINUTES else ""


def decoded_time_control(code: str, line: int, warnings: list[FileWarning]) -> str:
    """As an organiser would type it, where a bare number is minutes: the code `120+1` is "2+1"."""
    found = re.fullmatch(CODED, code.replace(" ", ""))
    if not found or not int(found[2]):
        return code
    seconds, increment, periods = int(found[2]), int(found[3] or 0), found[1] or found[4]
    # People also write minutes here. Nobody plays 90 seconds with 30 added, or 25 seconds, or 40 moves in 2 minutes.
    bullet = not periods and seconds % 15 == 0 and increment < (3 if seconds % 60 else 15)
    if seconds <= LONGEST_IN_MINUTES and not bullet:
        message = Message("The time control %(code)s should be in seconds, but is taken as minutes.", code=code)
        warnings.append(FileWarning(message, line))
        return code
    if periods or seconds > 60 * LONGEST_IN_MINUTES or increment > 60:
        return code
    if seconds % 60:
        return f"{seconds} sec + {increment} sec" if found[3] else f"{seconds} sec"
    return f"{seconds // 60}+{increment}" if found[3] else f"{seconds // 60} min"
