"""What a file asks of the pairing: byes (240, XXZ), acceleration (250, XXA) and players kept apart (260, XXP)."""

from collections import defaultdict

from players.shared.messages import Message
from tournaments.formats.trf.player_lines import BLANK, PlayerLine
from tournaments.formats.trf.records import Record, Records
from tournaments.rules.crosstable import MAX_ROUNDS, Outcome, Points, Separation, Turn

MAX_ACCELERATION_WORK = 2_000_000  # twice every round of every player


def read_numbers(record: Record, text: str, lines: dict[int, PlayerLine]) -> list[int]:
    numbers = [number for word in text.replace(",", " ").split() if (number := record.number(word))]
    for number in numbers:
        if number not in lines:
            if any(entry.is_team for entry in lines.values()):
                raise record.refuse(Message("No team has the number %(number)s.", number=number))
            raise record.refuse(Message("No player has the starting rank %(number)s.", number=number))
    return numbers


def enter_byes(records: Records, lines: dict[int, PlayerLine], paired: int) -> None:
    """Writes the requested byes into the players' cells."""
    for record in records.all("240", "XXZ"):
        if record.code == "XXZ":
            kind, round_number, listed = "Z", paired + 1, record.data
        else:
            kind, text, listed, *_ = (*record.data.upper().split(" ", 2), "", "")
            round_number = record.round(text)
        if kind not in ("F", "H", "Z") or not round_number:
            raise record.refuse(Message("It must give the type F, H or Z, the round, and the players."))
        for number in read_numbers(record, listed, lines):
            cells = lines[number].cells
            cells.extend([BLANK] * (round_number - len(cells)))
            if cells[round_number - 1] is BLANK:
                cells[round_number - 1] = Turn(Outcome(kind))
            elif cells[round_number - 1].outcome != kind and record.code == "240":
                message = Message(
                    "This bye is left out, since the file gives %(name)s something else in round %(round)s.",
                    name=lines[number].player.name,
                    round=round_number,
                )
                records.warn(message, record.line)


def read_separations(records: Records, lines: dict[int, PlayerLine]) -> tuple[Separation, ...]:
    separations = []
    for record in records.all("260", "XXP"):
        first, last, listed = 0, 0, record.data
        if record.code == "260":
            first, last, listed = record.round(record.text[3:7]), record.number(record.text[7:11]), record.text[11:]
        if len(numbers := frozenset(read_numbers(record, listed, lines))) > 1:
            separations.append(Separation(numbers, first or 1, min(last or first or MAX_ROUNDS, MAX_ROUNDS)))
    return tuple(separations)


def read_acceleration(
    records: Records, lines: dict[int, PlayerLine], *, match_points: bool = False
) -> dict[int, tuple[Points, ...]]:
    """Virtual points by starting rank, round by round up to the last that has any."""
    virtual: defaultdict[int, dict[int, Points]] = defaultdict(dict)
    given_by: defaultdict[int, dict[int, Record]] = defaultdict(dict)
    work = 0
    for record in records.all("250", "XXA"):
        text = record.text
        if record.code == "XXA":
            numbers = read_numbers(record, text[3:8], lines)
            starts = range(8, min(len(text), 8 + 5 * MAX_ROUNDS), 5)
            by_round = {index: record.points(text[start : start + 5]) for index, start in enumerate(starts)}
        else:
            first, last = record.round(text[13:17]) or 1, record.round(text[17:21])
            lowest, highest = record.number(text[21:26]), record.number(text[26:31])
            numbers = list(range(lowest, min(highest or lowest, 9999) + 1))
            wanted, other = (text[3:8], text[8:13]) if match_points else (text[8:13], text[3:8])
            points = record.points(wanted.strip() or other)
            by_round = dict.fromkeys(range(first - 1, last or first), points)
        work += len(numbers) * (len(by_round) + 1)
        if work > MAX_ACCELERATION_WORK:
            raise record.refuse(Message("The records of acceleration overlap too often."))
        if any(points < 0 for points in by_round.values()):
            raise record.refuse(Message("Virtual points cannot be negative."))
        contradicted = set()
        for number in numbers:
            earlier = virtual[number]
            contradicted |= {given_by[number][at] for at in by_round if earlier.get(at, by_round[at]) != by_round[at]}
            earlier |= by_round
            given_by[number] |= dict.fromkeys(by_round, record)
        for overruled in sorted(contradicted):
            records.overrule(overruled, record)
    return {
        number: tuple(given.get(index, 0) for index in range(max((i + 1 for i in given if given[i]), default=0)))
        for number, given in virtual.items()
    }
