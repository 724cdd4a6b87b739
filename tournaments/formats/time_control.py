"""A time control in the code that TRF's record 222 and PGN share: `[moves/]seconds[+increment]`, joined by colons."""

import re

from ratings.rules.time_control import minutes_for_60_moves

PERIOD = r"(?:[0-9]{1,3}/)?(?:[1-9][0-9]{2,4}|60)(?:\+[0-9]{1,3})?"
MINUTES = r"(?:min[a-z]*\.?|m|'|′)?"
SECONDS = r"(?:se[ck][a-z]*\.?|s|''|\"|″)?(?: ?(?:/|per |a )move| inc[a-z]*\.?| from move (?:1|one))*"
SIMPLE = re.compile(rf"([0-9]{{1,3}}) ?{MINUTES}(?: ?(?:\+|plus|\|) ?([0-9]{{1,2}}) ?{SECONDS})?")
TWO_PERIODS = re.compile(
    rf"(?:40/([0-9]{{2,3}}) ?{MINUTES}|([0-9]{{2,3}}) ?{MINUTES} ?(?:/|for |x) ?40(?: moves)?) ?[+,] ?"
    rf"([0-9]{{1,2}}) ?{MINUTES} ?[+,] ?([0-9]{{1,2}}) ?{SECONDS}"
)


def coded_time_control(text: str) -> str:
    """Empty for wording that does not say it beyond doubt."""
    text = text.strip().lower()
    if found := TWO_PERIODS.fullmatch(text):
        return f"40/{60 * int(found[1] or found[2])}+{found[4]}:{60 * int(found[3])}+{found[4]}"
    if (found := SIMPLE.fullmatch(text)) and minutes_for_60_moves(text) == int(found[1]) + int(found[2] or 0):
        return f"{60 * int(found[1])}+{int(found[2])}" if found[2] else str(60 * int(found[1]))
    in_seconds = re.fullmatch(rf"{PERIOD}(?::{PERIOD})*", text)
    return text if in_seconds and int(re.split(r"[+:]", text)[0].rpartition("/")[2]) > 150 else ""
