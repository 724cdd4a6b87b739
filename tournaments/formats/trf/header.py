"""The records about the event as a whole."""

import re
from datetime import date

from players.formats.dates import date_in_order, is_undated, possible_dates
from players.shared.messages import Message
from tournaments.formats.round_robins import has_return_games, recognise_format, round_robin
from tournaments.formats.trf.records import Record, Records
from tournaments.rules.crosstable import MAX_ROUNDS, Colour, Crosstable, Details
from tournaments.rules.format import BY_HAND, DOUBLE_ROUND_ROBIN, DOUBLE_SWISS, KEIZER, KNOCKOUT, SWISS, Format
from tournaments.rules.structures.round_robin import cycle_length

ROUND_ROBIN_WORDS = r"robin|berger|all.play.all|rundenturnier|vollrund|toutes rondes|\bliga\b|girone"
SWISS_WORDS = r"swiss|dutch|schweiz|suisse|suizo|svizzer"
OTHER_SYSTEMS = r"dubov|burstein|custom|schiller|scheveningen"
COLOURS = {"w": Colour.WHITE, "white": Colour.WHITE, "white1": Colour.WHITE}
COLOURS |= {"b": Colour.BLACK, "black": Colour.BLACK, "black1": Colour.BLACK}
TIEBREAK_SPELLINGS = {"MPVGP": "MPvGP", "OTHER_OSB": "OSB", "OTHER_TYPED": "TYPED"}
TEAM_SCORES = {"PTS:MP": "mp", "MPTS": "mp", "PTS:GP": "gp", "GPTS": "gp"}


def is_team_event(records: Records) -> bool:
    """An individual event may list teams too, for a club prize; it then says that it is individual."""
    for record in records.all("092", "192"):
        if re.search(r"team|mannschaft|equip|équipe", record.data.lower()) and "individ" not in record.data.lower():
            return True
    if teams := records.all("013", "310"):
        if "individ" not in records.last("092").data.lower():
            return True
        records.warn(Message("The event is individual, so its teams are left out."), teams[0].line)
    return False


def read_details(records: Records) -> Details:
    start, end = read_period(records)
    round_dates = read_round_dates(records, start, end)
    federation = records.one("032").data.upper()
    return Details(
        name=records.one("012").data,
        place=records.one("022").data,
        federation=federation if re.fullmatch("[A-Z]{3}", federation) else "",
        start=start or min(filter(None, round_dates), default=None),
        end=end,
        chief_arbiter=records.one("102").data,
        deputies=tuple(record.data for record in records.all("112")),
        time_control=read_time_control(records),
        round_dates=round_dates,
    )


def read_time_control(records: Records) -> str:
    """Record 122 has the organiser's words. Record 222 is coded, so it decides where the two differ in speed."""
    worded, coded = records.one("122"), records.one("222")
    if not coded.data:
        return worded.data
    from ratings.rules.time_control import suggest_speed  # slow to import, and few files have record 222
    from tournaments.formats.time_control import coded_time_control, decoded_time_control

    if coded.data == coded_time_control(worded.data):
        return worded.data
    decoded = decoded_time_control(coded.data, coded.line, records.warnings)
    if worded.data and suggest_speed(decoded) in (None, suggest_speed(worded.data)):
        return worded.data
    if suggest_speed(worded.data) and worded.data != coded.data:
        records.overrule(worded, coded)
    return decoded


def read_period(records: Records) -> tuple[date | None, date | None]:
    """The first and last day. Where one can be read two ways, the other may settle it."""
    both = [records.one(code, meaning=lambda record: possible_dates(record.data)) for code in ("042", "052")]
    firsts, lasts = (possible_dates(record.data) for record in both)
    periods = [(first, last) for first in firsts for last in lasts if first <= last]
    alone = (firsts[0], None) if firsts else (None, lasts[0] if lasts else None)
    chosen = min(periods, key=lambda period: period[1] - period[0]) if periods else alone
    for record, possible, day in zip(both, (firsts, lasts), chosen, strict=True):
        text = record.data[:40]
        if day and len(possible) > 1:
            message = Message("“%(text)s” can be read two ways. It is taken as %(day)s.", text=text, day=day)
            records.warn(message, record.line)
        elif possible and not day:
            message = Message("The last day, “%(text)s”, is before the first and is left out.", text=text)
            records.warn(message, record.line)
        elif not day and not is_undated(record.data):
            message = Message("“%(text)s” is no full date and is left out. Write it as YYYY/MM/DD.", text=text)
            records.warn(message, record.line)
    return chosen


def read_round_dates(records: Records, start: date | None, end: date | None) -> tuple[date | None, ...]:
    """YY/MM/DD, unless another order of the three fits the event's days better."""
    record = records.one("132")
    cells = [record.text[at : at + 10] for at in range(90, min(len(record.text), 90 + 10 * MAX_ROUNDS), 10)]
    if record.text[3:90].strip() or any(cell[0].strip() or len(cell.strip()) > 8 for cell in cells):
        cells = record.data.split()[:MAX_ROUNDS]
    near = (start or end or date(2030, 1, 1)).year

    def fitting(days: tuple[date | None, ...]) -> int:
        return sum((start or day) <= day <= (end or day) and day.year <= near + 1 for day in days if day)

    orders = ("ymd", "dmy", "ydm", "mdy")
    days = max((tuple(date_in_order(cell, order, near + 49) for cell in cells) for order in orders), key=fitting)
    if any(not found and not is_undated(cell) for cell, found in zip(cells, days, strict=True)):
        records.warn(Message("Some dates of rounds cannot be read and are left out."), record.line)
    return days if any(days) else ()


def read_rounds(records: Records) -> int:
    """0 where the file does not say."""
    record = records.one("142", "XXR", meaning=lambda record: record.data.lstrip("0"))
    return record.round(record.data)


def read_initial_colour(records: Records) -> Colour | None:
    stated = []
    for record in records.all("152", "XXC"):
        for word in record.data.lower().split():
            if word in COLOURS:
                stated.append((record, COLOURS[word]))
            elif word != "rank":
                raise record.refuse(Message("“%(text)s” is not a colour.", text=word[:20]))
    for record, colour in dict.fromkeys(stated):
        if colour is not stated[-1][1]:
            records.overrule(record, stated[-1][0])
    return stated[-1][1] if stated else None


def listed_tiebreaks(record: Record) -> list[str]:
    codes = [TIEBREAK_SPELLINGS.get(code, code) for code in re.split(r"[ ,;]+", record.data.upper()) if code]
    # Teams have two scores. The first in the list is their points, and the other a tie-break.
    scores = [code for code in codes if code in ("PTS", *TEAM_SCORES)]
    return [code if code not in TEAM_SCORES else "PTS" if code == scores[0] else "MPvGP" for code in codes]


def read_tiebreaks(records: Records) -> tuple[str, ...]:
    record = records.one(
        "202", "212", meaning=lambda record: [code for code in listed_tiebreaks(record) if code != "PTS"]
    )
    codes = listed_tiebreaks(record)
    if record.code == "212" and codes[:1] != ["PTS"]:
        records.warn(Message("This order does not begin with points. Arpad ranks by points first."), record.line)
    if own := [code for code in codes if code.startswith("OTHER")]:
        records.warn(Message("The organiser's own tie-break %(code)s is left out.", code=own[0][:40]), record.line)
    if codes == ["PTS"]:  # all ties stand
        return ("PTS",)
    return tuple(code for code in codes[:50] if code != "PTS" and not code.startswith("OTHER"))


def read_format(records: Records, table: Crosstable) -> Format:
    """Record 192 has the say, then 092, then the games."""
    coded, worded = records.one("192"), records.one("092")
    if "keizer" in f"{coded.data} {worded.data}".lower():  # Record 192 has no code for it but that of a custom Swiss.
        return KEIZER
    if re.search(r"knock|k\.o\.", (coded.data or worded.data).lower()):
        return KNOCKOUT
    two_games = "two games a match" in worded.data or "DOUBLESWISS" in coded.data or has_return_games(table)
    by_code, by_words = named_format(coded, table, two_games), named_format(worded, table, two_games)
    if by_code and by_words and by_code.structure.all_play_all != by_words.structure.all_play_all:
        records.overrule(worded, coded)
    named, record = (by_code, coded) if by_code else (by_words, worded)
    if named and not named.engine.automatic and table.rounds_paired < table.rounds:
        message = Message(
            "Arpad does not pair “%(system)s”. Further rounds are paired by hand.", system=record.data[:60]
        )
        records.warn(message, record.line)
    return named or recognise_format(table)


def named_format(record: Record, table: Crosstable, two_games: bool) -> Format | None:
    text = record.data.lower()
    if re.search(ROUND_ROBIN_WORDS, text):
        return named_round_robin(text, table, two_games)
    if re.search(r"double.?swiss", text):
        return BY_HAND.with_options(games=2) if "custom" in text else DOUBLE_SWISS
    if re.search(OTHER_SYSTEMS, text):
        return BY_HAND
    return (DOUBLE_SWISS if two_games else SWISS) if re.search(SWISS_WORDS, text) else None


def named_round_robin(text: str, table: Crosstable, two_games: bool) -> Format:
    """Where the name does not give the cycles, the number of rounds does."""
    games = 2 if two_games else 1
    cycles = max(table.rounds // (games * max(cycle_length(len(table.players)), 1)), 1)
    if two_games:
        return round_robin(table, cycles, games)
    if "fide_double" in text:
        return DOUBLE_ROUND_ROBIN
    if stated := re.search(r"_g([1-9]\d?)\b", text):
        cycles = int(stated[1])
    elif re.search(r"doub|doppel", text):
        cycles = max(cycles, 2)
    if cycles == 2 and text.startswith("berger_"):
        return DOUBLE_ROUND_ROBIN.with_options(swap_rounds=False)
    return round_robin(table, cycles)
