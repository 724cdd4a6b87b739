"""The records about the event as a whole."""

import re
from datetime import date

from players.formats.dates import date_in_order, is_undated, possible_dates
from players.shared.refusals import BadFile
from tournaments.formats.reading import TEAMS_REFUSED
from tournaments.formats.round_robins import recognise_format
from tournaments.formats.trf.records import Records
from tournaments.rules.crosstable import MAX_ROUNDS, Colour, Crosstable, Details
from tournaments.rules.format import BY_HAND, DOUBLE_ROUND_ROBIN, ROUND_ROBIN, SWISS, Format
from tournaments.rules.structures.round_robin import cycle_length

ROUND_ROBIN_WORDS = r"robin|berger|all.play.all|rundenturnier|vollrund|toutes rondes|\bliga\b|girone"
SWISS_WORDS = r"swiss|dutch|schweiz|suisse|suizo|svizzer"
OTHER_SYSTEMS = r"dubov|burstein|doubleswiss|custom|knock|schiller|scheveningen"
COLOURS = {"w": Colour.WHITE, "white": Colour.WHITE, "white1": Colour.WHITE}
COLOURS |= {"b": Colour.BLACK, "black": Colour.BLACK, "black1": Colour.BLACK}


def refuse_teams(records: Records) -> None:
    """An individual event may list teams too, for a club prize; it then says that it is individual."""
    for record in records.all("092", "192"):
        if re.search(r"team|mannschaft|equip|équipe", record.data.lower()) and "individ" not in record.data.lower():
            raise BadFile(TEAMS_REFUSED, record.line)
    if teams := records.all("013", "310"):
        if "individ" not in records.last("092").data.lower():
            raise BadFile(TEAMS_REFUSED, teams[0].line)
        records.doubt("The event is individual, so its teams are left out.", teams[0].line)


def read_details(records: Records) -> Details:
    start, end = read_period(records)
    round_dates = read_round_dates(records, start, end)
    federation = records.last("032").data.upper()
    return Details(
        name=records.last("012").data,
        place=records.last("022").data,
        federation=federation if re.fullmatch("[A-Z]{3}", federation) else "",
        start=start or min(filter(None, round_dates), default=None),
        end=end,
        chief_arbiter=records.last("102").data,
        deputies=tuple(record.data for record in records.all("112")),
        time_control=records.last("122").data or records.last("222").data,
        round_dates=round_dates,
    )


def read_period(records: Records) -> tuple[date | None, date | None]:
    """The first and last day. Where one can be read two ways, the other may settle it."""
    both = records.last("042"), records.last("052")
    firsts, lasts = (possible_dates(record.data) for record in both)
    periods = [(first, last) for first in firsts for last in lasts if first <= last]
    alone = (firsts[0], None) if firsts else (None, lasts[0] if lasts else None)
    chosen = min(periods, key=lambda period: period[1] - period[0]) if periods else alone
    for record, possible, day in zip(both, (firsts, lasts), chosen, strict=True):
        text = f"“{record.data[:40]}”"
        if day and len(possible) > 1:
            records.doubt(f"{text} can be read two ways. It is taken as {day.day} {day:%B %Y}.", record.line)
        elif possible and not day:
            records.doubt(f"The last day, {text}, is before the first and is left out.", record.line)
        elif not day and not is_undated(record.data):
            records.doubt(f"{text} is no full date and is left out. Write it as YYYY/MM/DD.", record.line)
    return chosen


def read_round_dates(records: Records, start: date | None, end: date | None) -> tuple[date | None, ...]:
    """YY/MM/DD, unless another order of the three fits the event's days better."""
    record = records.last("132")
    cells = [record.text[at : at + 10] for at in range(90, min(len(record.text), 90 + 10 * MAX_ROUNDS), 10)]
    if record.text[3:90].strip() or any(cell[0].strip() or len(cell.strip()) > 8 for cell in cells):
        cells = record.data.split()[:MAX_ROUNDS]
    near = (start or end or date(2030, 1, 1)).year

    def fitting(days: tuple[date | None, ...]) -> int:
        return sum((start or day) <= day <= (end or day) and day.year <= near + 1 for day in days if day)

    orders = ("ymd", "dmy", "ydm", "mdy")
    days = max((tuple(date_in_order(cell, order, near + 49) for cell in cells) for order in orders), key=fitting)
    if any(not found and not is_undated(cell) for cell, found in zip(cells, days, strict=True)):
        records.doubt("Some dates of rounds cannot be read and are left out.", record.line)
    return days if any(days) else ()


def read_rounds(records: Records) -> int:
    """0 where the file does not say."""
    record = records.last("142", "XXR")
    return record.round(record.data)


def read_initial_colour(records: Records) -> Colour | None:
    colour = None
    for record in records.all("152", "XXC"):
        for word in record.data.lower().split():
            if word not in COLOURS and word != "rank":
                raise record.refuse(f"“{word[:20]}” is not a colour.")
            colour = COLOURS.get(word, colour)
    return colour


def read_tiebreaks(records: Records) -> tuple[str, ...]:
    record = records.last("202", "212")
    codes = [code for code in re.split(r"[ ,;]+", record.data.upper()) if code]
    if record.code == "212" and codes[:1] != ["PTS"]:
        records.doubt("This order does not begin with points. Arpad ranks by points first.", record.line)
    if own := [code for code in codes if code.startswith("OTHER")]:
        records.doubt(f"The organiser's own tie-break {own[0][:40]} is left out.", record.line)
    if codes == ["PTS"]:  # all ties stand
        return ("PTS",)
    return tuple(code for code in codes[:50] if code != "PTS" and not code.startswith("OTHER"))


def read_format(records: Records, table: Crosstable) -> Format:
    """Record 192 has the say, then 092, then the games."""
    for record in (records.last("192"), records.last("092")):
        text = record.data.lower()
        if re.search(ROUND_ROBIN_WORDS, text):
            double = re.search(r"doub|doppel|_g2", text) or table.rounds >= 2 * max(cycle_length(len(table.players)), 1)
            return DOUBLE_ROUND_ROBIN if double else ROUND_ROBIN
        if re.search(OTHER_SYSTEMS, text):
            if table.rounds_paired < table.rounds:
                records.doubt(f"Arpad does not pair “{record.data}”. Further rounds are paired by hand.", record.line)
            return BY_HAND
        if re.search(SWISS_WORDS, text):
            return SWISS
    return recognise_format(table)
