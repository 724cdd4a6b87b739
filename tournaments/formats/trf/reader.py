"""From the text of a TRF to a crosstable."""

from players.shared.messages import Counted, Large, Message
from players.shared.refusals import BadFile
from tournaments.formats.people import check_duplicates
from tournaments.formats.reading import Reading, renumber
from tournaments.formats.round_robins import follows_berger
from tournaments.formats.trf import header
from tournaments.formats.trf.games import check_games, count_paired_rounds
from tournaments.formats.trf.national import with_national_ratings
from tournaments.formats.trf.player_lines import BLANK, Cells, PlayerLine, read_player_line
from tournaments.formats.trf.points import reconcile
from tournaments.formats.trf.records import DEPARTURE, NOTE, Records
from tournaments.formats.trf.requests import enter_byes, read_acceleration, read_separations
from tournaments.formats.trf.scoring import read_scoring
from tournaments.formats.warnings import in_file_order
from tournaments.rules.crosstable import MAX_PLAYERS, MAX_ROUNDS, Crosstable, Outcome, Scoring
from tournaments.rules.game_by_game import match_by_match
from tournaments.rules.pairing.acceleration import accelerate, allows_baku

USUAL_ROUNDS = 5


def read_trf(text: str, rounds_planned: int = 0) -> Reading:
    records = Records(text)
    if header.is_team_event(records):
        from tournaments.formats.trf.teams.reader import read_team_trf  # which imports this module

        return with_history(read_team_trf(records, rounds_planned), records)
    lines = read_player_lines(records)
    paired = count_paired_rounds(lines)
    check_games(lines, paired, records.warnings)
    enter_byes(records, lines, paired)
    stated_rounds = max(rounds_planned, paired) if rounds_planned else header.read_rounds(records)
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
    check_duplicates(players, {number: entry.line for number, entry in lines.items()}, records.warnings)

    table = Crosstable(
        players,
        rounds=max(stated_rounds, paired),
        scoring=scoring or Scoring(),
        initial_colour=header.read_initial_colour(records),
        separations=read_separations(records, lines),
        tiebreaks=header.read_tiebreaks(records),
        details=header.read_details(records),
    )
    table = with_national_ratings(table, records)
    named = header.read_format(records, table)
    table = table._replace(format=named.with_options(games=1) if named.match_rules.several_games else named)
    table = reconcile(table, lines, scoring is not None, records.warnings)
    cross_check(records, table, stated_rounds)
    notes = [record for record in records.all("###") if record.text.startswith(NOTE)]
    reading = Reading(table, rounds_stated=bool(stated_rounds))
    if notes:
        from tournaments.formats.trf.notes import apply_notes  # slow to import, and only Arpad's own files need it

        reading = apply_notes(reading, notes)

    # Up to here each game was a round of its own, as the file has it.
    if named.structure.eliminates:
        from tournaments.formats.trf.knockouts import read_knockout  # slow to import, and few files need it

        table = read_knockout(reading.table, bool(notes), records.warnings)
    else:
        table = match_by_match(reading.table, named.match_rules.games)
    if not stated_rounds:
        table = guess_rounds(table, records)
    reading = reading._replace(table=settle_pairing(table, records, our_own=bool(notes)))
    if any("rank" in record.data.lower() for record in records.all("XXC")) and list(lines) != list(players):
        file_numbers = dict(enumerate(lines, 1))
        table = renumber(reading.table, {old: new for new, old in file_numbers.items()})
        reading = reading._replace(table=table, file_numbers=file_numbers)
        records.warn(
            Message("The file asks for pairing in the order of its lines, so the players are numbered that way.")
        )
    return with_history(reading._replace(warnings=in_file_order(records.warnings)), records)


def with_history(reading: Reading, records: Records) -> Reading:
    """Arpad's lines on what happened along the way go by starting ranks, so they are void once those are replaced."""
    if reading.file_numbers or not any(each.text.startswith((DEPARTURE, "### Round ")) for each in records.all("###")):
        return reading
    from tournaments.formats.trf.history import read_history  # slow to import, and few files need it

    return reading._replace(table=read_history(reading.table, records))


def read_player_lines(records: Records) -> dict[int, PlayerLine]:
    """By starting rank, in the order of the file."""
    found = records.all("001")
    for record in records.unknown():
        if record.text.lstrip().startswith("001 "):
            cause = Message("A player's record must begin in the first column, with no blanks before 001.")
            raise BadFile(cause, record.line)
    if not found:
        raise BadFile(Message("This is neither a TRF nor a PGN file: no line begins with 001, and there are no games."))
    if len(found) > MAX_PLAYERS:
        raise BadFile(Message("The file has too many players. The limit is %(most)s.", most=Large(MAX_PLAYERS)))
    lines: dict[int, PlayerLine] = {}
    known = Cells()
    for record in found:
        entry = read_player_line(record, known, records.warnings)
        first = lines.setdefault(entry.player.number, entry)
        if first is not entry:
            cause = Message(
                "The starting rank %(number)s is also on line %(line)s.", number=entry.player.number, line=first.line
            )
            raise BadFile(cause, entry.line)
    return lines


def requested(bye: Outcome) -> Outcome:
    """Before a round is paired, a point without a game can only have been granted."""
    return Outcome.FULL_BYE if bye is Outcome.PAIRING_BYE else bye


def guess_rounds(table: Crosstable, records: Records) -> Crosstable:
    """Without a stated number, the final round is the last that has a date, a game or somebody's own bye."""
    if needed := table.structure.rounds_for(len(table.players)):
        return table._replace(rounds=min(max(table.rounds, needed), MAX_ROUNDS))
    if all(player.byes_ahead for player in table.players.values()):  # some programs end with a round that nobody plays
        table = table._replace(players={n: player._replace(byes_ahead=()) for n, player in table.players.items()})
    dated = [number for number, day in enumerate(table.details.round_dates, 1) if day]
    rounds = max([table.rounds, *dated, *(p.byes_ahead[-1][0] for p in table.players.values() if p.byes_ahead)])
    if not table.rounds_paired and not dated:
        rounds = max(rounds, USUAL_ROUNDS)
        records.warn(Message("The file does not give the number of rounds. It is taken as %(rounds)s.", rounds=rounds))
    return table._replace(rounds=rounds)


def settle_pairing(table: Crosstable, records: Records, our_own: bool) -> Crosstable:
    """What the type of tournament means for the rounds to come. Our own round robins keep their engine."""
    kind = records.last("192" if records.all("192") else "092")
    if our_own and table.structure.fixed_schedule:
        by_hand = "CUSTOM" in kind.data and not table.match_rules.several_games
        return table._replace(format=table.format.paired_by_hand()) if by_hand else table
    if table.structure.fixed_schedule and table.rounds_paired < table.rounds and not follows_berger(table):
        message = Message("The games do not follow FIDE's Berger table. Further rounds are paired by hand.")
        records.warn(message, kind.line)
        return table._replace(format=table.format.paired_by_hand())
    if "BAKU" in kind.data.upper() and table.engine.by_scoregroups and not records.all("250", "XXA"):
        if allows_baku(table.scoring):
            return accelerate(table)
        records.warn(Message("Baku acceleration does not go with this scoring and is left out."), kind.line)
    return table


def cross_check(records: Records, table: Crosstable, stated_rounds: int) -> None:
    if 0 < stated_rounds < table.rounds_paired:
        message = Counted(
            "The file announces %(count)s round but holds %(held)s.",
            "The file announces %(count)s rounds but holds %(held)s.",
            count=stated_rounds,
            held=table.rounds_paired,
        )
        records.warn(message, records.last("142", "XXR").line)
    count = records.one("062")
    announced = count.data.split(" ")[0]
    if announced.isdecimal() and announced.lstrip("0") not in ("", str(len(table.players))):
        message = Counted(
            "The file announces %(count)s player but holds %(held)s.",
            "The file announces %(count)s players but holds %(held)s.",
            count=int(announced[:9]),
            held=len(table.players),
        )
        records.warn(message, count.line)
    for record in records.unknown():
        unknown = Message("“%(text)s” is no record that Arpad knows, and is left out.", text=record.text[:30].strip())
        records.warn(unknown, record.line)
