"""From the text of a TRF to a crosstable."""

from players.rules.errors import BadFile
from tournaments.formats.people import check_twins
from tournaments.formats.reading import Reading
from tournaments.formats.systems import cycle_length
from tournaments.formats.trf import header
from tournaments.formats.trf.games import check_games, count_paired_rounds
from tournaments.formats.trf.player_lines import BLANK, Cells, PlayerLine, read_player_line
from tournaments.formats.trf.points import reconcile
from tournaments.formats.trf.records import Records
from tournaments.formats.trf.requests import enter_byes, read_acceleration, read_separations
from tournaments.formats.trf.scoring import read_scoring
from tournaments.rules.crosstable import MAX_PLAYERS, MAX_ROUNDS, Crosstable, Outcome, Scoring, System

USUAL_ROUNDS = 5


def read_trf(text: str) -> Reading:
    records = Records(text)
    header.refuse_teams(records)
    lines = read_player_lines(records)
    paired = count_paired_rounds(lines)
    check_games(lines, paired, records.doubts)
    enter_byes(records, lines, paired)
    stated_rounds = header.read_rounds(records)
    scoring, adjustments = read_scoring(records, lines, paired)
    virtual = read_acceleration(records, lines)

    players = {}
    for number, entry in sorted(lines.items()):
        ahead = enumerate(entry.cells[paired : stated_rounds or MAX_ROUNDS], paired + 1)
        players[number] = entry.player._replace(
            turns=tuple(entry.cells[:paired]),
            byes_ahead=tuple([(at, requested(turn.outcome)) for at, turn in ahead if turn is not BLANK]),
            virtual_points=virtual.get(number, ()),
            adjustments=tuple(adjustments.get(number, ())),
        )
    check_twins(players, {number: entry.line for number, entry in lines.items()}, records.doubts)

    table = Crosstable(
        players,
        rounds=max(stated_rounds, paired),
        scoring=scoring or Scoring(),
        initial_colour=header.read_initial_colour(records),
        separations=read_separations(records, lines),
        tiebreaks=header.read_tiebreaks(records),
        details=header.read_details(records),
    )
    table = table._replace(system=header.read_system(records, table))
    if not stated_rounds:
        table = guess_rounds(table, records)
    table = reconcile(table, lines, scoring is not None, records.doubts)
    cross_check(records, table, stated_rounds)

    file_numbers = {}
    if any("rank" in record.data.lower() for record in records.all("XXC")) and list(lines) != list(players):
        file_numbers = dict(enumerate(lines, 1))
        table = renumber(table, {old: new for new, old in file_numbers.items()})
        records.doubt("The file asks for pairing in the order of its lines, so the players are numbered that way.")
    doubts = tuple(sorted(records.doubts, key=lambda doubt: doubt.line or 0))
    return Reading(table, doubts, "TRF", bool(stated_rounds) or table.system.is_round_robin, file_numbers)


def read_player_lines(records: Records) -> dict[int, PlayerLine]:
    """By starting rank, in the order of the file."""
    found = records.all("001")
    if not found:
        raise BadFile("This is neither a TRF nor a PGN file: no line begins with 001, and there are no games.")
    if len(found) > MAX_PLAYERS:
        raise BadFile(f"The file has {len(found):,} players. The limit is {MAX_PLAYERS:,}.")
    lines: dict[int, PlayerLine] = {}
    known = Cells()
    for record in found:
        entry = read_player_line(record, known, records.doubts)
        first = lines.setdefault(entry.player.number, entry)
        if first is not entry:
            raise BadFile(f"The starting rank {entry.player.number} is also on line {first.line}.", entry.line)
    return lines


def requested(bye: Outcome) -> Outcome:
    """Before a round is paired, a point without a game can only have been granted."""
    return Outcome.FULL_BYE if bye is Outcome.PAIRING_BYE else bye


def guess_rounds(table: Crosstable, records: Records) -> Crosstable:
    """Without a stated number, the last round in which anybody has a game or a bye of their own is the final one."""
    if table.system.is_round_robin:
        cycles = 2 if table.system is System.DOUBLE_ROUND_ROBIN else 1
        return table._replace(rounds=min(max(table.rounds, cycles * cycle_length(table)), MAX_ROUNDS))
    if all(player.byes_ahead for player in table.players.values()):  # some programs end with a round that nobody plays
        table = table._replace(players={n: player._replace(byes_ahead=()) for n, player in table.players.items()})
    rounds = max([table.rounds, *(p.byes_ahead[-1][0] for p in table.players.values() if p.byes_ahead)])
    if not table.rounds_paired:
        rounds = max(rounds, USUAL_ROUNDS)
        records.doubt(f"The file does not say how many rounds there will be. {rounds} are assumed.")
    return table._replace(rounds=rounds)


def cross_check(records: Records, table: Crosstable, stated_rounds: int) -> None:
    if 0 < stated_rounds < table.rounds_paired:
        text = f"The file announces {stated_rounds} rounds but holds {table.rounds_paired}."
        records.doubt(text, records.last("142", "XXR").line)
    count = records.last("062")
    announced = count.data.split(" ")[0]
    if announced.isdecimal() and announced.lstrip("0") not in ("", str(len(table.players))):
        records.doubt(f"The file announces {announced[:9]} players but holds {len(table.players)}.", count.line)
    for record in records.unknown():
        records.doubt(f"“{record.text[:30].strip()}” is no record that Arpad knows, and is left out.", record.line)


def renumber(table: Crosstable, new: dict[int, int]) -> Crosstable:
    players = {
        number: table.players[old]._replace(
            number=number,
            turns=tuple(turn._replace(opponent=new.get(turn.opponent, 0)) for turn in table.players[old].turns),
        )
        for old, number in new.items()
    }
    apart = tuple(group._replace(numbers=frozenset(new[n] for n in group.numbers)) for group in table.separations)
    return table._replace(players=players, separations=apart)
