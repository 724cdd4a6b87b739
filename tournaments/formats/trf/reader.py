"""From the text of a TRF to a crosstable."""

from players.shared.refusals import BadFile
from tournaments.formats.people import check_twins
from tournaments.formats.reading import Reading, renumber
from tournaments.formats.round_robins import follows_berger
from tournaments.formats.trf import header
from tournaments.formats.trf.games import check_games, count_paired_rounds
from tournaments.formats.trf.player_lines import BLANK, Cells, PlayerLine, read_player_line
from tournaments.formats.trf.points import reconcile
from tournaments.formats.trf.records import NOTE, Records
from tournaments.formats.trf.requests import enter_byes, read_acceleration, read_separations
from tournaments.formats.trf.scoring import read_scoring
from tournaments.rules.crosstable import MAX_PLAYERS, MAX_ROUNDS, Crosstable, Outcome, Scoring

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
    table = table._replace(format=header.read_format(records, table))
    if not stated_rounds:
        table = guess_rounds(table, records)
    table = reconcile(table, lines, scoring is not None, records.doubts)
    cross_check(records, table, stated_rounds)
    notes = [record for record in records.all("###") if record.text.startswith(NOTE)]
    table = settle_pairing(table, records, our_own=bool(notes))
    reading = Reading(table, rounds_stated=bool(stated_rounds) or table.structure.fixed_field)
    if notes:
        from tournaments.formats.trf.notes import apply_notes  # slow to import, and only Arpad's own files need it

        reading = apply_notes(reading, notes)

    if any("rank" in record.data.lower() for record in records.all("XXC")) and list(lines) != list(players):
        file_numbers = dict(enumerate(lines, 1))
        table = renumber(reading.table, {old: new for new, old in file_numbers.items()})
        reading = reading._replace(table=table, file_numbers=file_numbers)
        records.doubt("The file asks for pairing in the order of its lines, so the players are numbered that way.")
    return reading._replace(doubts=tuple(sorted(records.doubts, key=lambda doubt: doubt.line or 0)))


def read_player_lines(records: Records) -> dict[int, PlayerLine]:
    """By starting rank, in the order of the file."""
    found = records.all("001")
    for record in records.unknown():
        if record.text.lstrip().startswith("001 "):
            raise BadFile("A player's record must begin in the first column, with no blanks before 001.", record.line)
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
    if needed := table.structure.rounds_for(len(table.players)):
        return table._replace(rounds=min(max(table.rounds, needed), MAX_ROUNDS))
    if all(player.byes_ahead for player in table.players.values()):  # some programs end with a round that nobody plays
        table = table._replace(players={n: player._replace(byes_ahead=()) for n, player in table.players.items()})
    rounds = max([table.rounds, *(p.byes_ahead[-1][0] for p in table.players.values() if p.byes_ahead)])
    if not table.rounds_paired:
        rounds = max(rounds, USUAL_ROUNDS)
        records.doubt(f"The file does not say how many rounds there will be. {rounds} are assumed.")
    return table._replace(rounds=rounds)


def settle_pairing(table: Crosstable, records: Records, our_own: bool) -> Crosstable:
    """What the type of tournament means for the rounds to come. Our own round robins keep their engine."""
    kind = records.last("192" if records.all("192") else "092")
    if our_own and table.structure.fixed_schedule:
        return table._replace(format=table.format.paired_by_hand()) if "CUSTOM" in kind.data else table
    if table.structure.fixed_schedule and table.rounds_paired < table.rounds and not follows_berger(table):
        records.doubt("The games do not follow FIDE's Berger table. Further rounds are paired by hand.", kind.line)
        return table._replace(format=table.format.paired_by_hand())
    if "BAKU" in kind.data.upper() and table.engine.by_scoregroups and not records.all("250", "XXA"):
        from tournaments.rules.pairing.acceleration import accelerate, allows_baku  # slow to import

        if allows_baku(table.scoring):
            return accelerate(table)
        records.doubt("Baku acceleration does not go with this scoring and is left out.", kind.line)
    return table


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
