"""From a TRF with teams to a crosstable. In records 240, 250, 260 and 299, its numbers are those of teams."""

import re

from players.shared.messages import Message
from tournaments.formats.people import check_duplicates
from tournaments.formats.reading import Reading
from tournaments.formats.teams.boards import Arranger, usual_colours
from tournaments.formats.teams.event import (
    SWISS_CODE,
    mean_rating,
    players_as_fielded,
    recognise_team_format,
    team_round_robin,
)
from tournaments.formats.teams.meetings import RoundFound, find_meetings, with_unstated_byes
from tournaments.formats.teams.source import Source
from tournaments.formats.trf import header
from tournaments.formats.trf.games import check_games, count_paired_rounds
from tournaments.formats.trf.national import with_national_ratings
from tournaments.formats.trf.player_lines import BLANK, PlayerLine
from tournaments.formats.trf.reader import cross_check, guess_rounds, read_player_lines, settle_pairing
from tournaments.formats.trf.records import NOTE, Records
from tournaments.formats.trf.requests import enter_byes, read_acceleration, read_separations
from tournaments.formats.trf.scoring import read_scoring
from tournaments.formats.trf.teams import points
from tournaments.formats.trf.teams.records import read_forfeits, read_line_ups, read_rules, read_team_lines, team_number
from tournaments.formats.warnings import in_file_order
from tournaments.rules.crosstable import MAX_ROUNDS, Colour, Crosstable, Outcome, Player, Scoring, Turn
from tournaments.rules.format import Format
from tournaments.rules.structures.round_robin import cycle_length
from tournaments.rules.teams.projection import teams_in
from tournaments.rules.teams.rules import Score, TeamRules
from tournaments.rules.teams.teams import TeamRound, Teams

IN_A_MATCH = Turn(Outcome.PENDING)


def read_team_trf(records: Records, rounds_planned: int = 0) -> Reading:
    lines = read_player_lines(records)
    people = {number: entry.player for number, entry in sorted(lines.items())}
    team_lines = read_team_lines(records, people)
    teams = {number: entry.team for number, entry in team_lines.items()}
    line_ups, forfeits = read_line_ups(records, teams, people), read_forfeits(records, teams)
    paired = max([count_paired_rounds(lines), *line_ups, *forfeits])
    check_games(lines, paired, records.warnings)
    people = {number: player._replace(turns=tuple(lines[number].cells[:paired])) for number, player in people.items()}
    player_lines = {number: entry.line for number, entry in lines.items()}
    check_duplicates(people, player_lines, records.warnings)

    irregular = records.take("299")
    stated_rounds = max(rounds_planned, paired) if rounds_planned else header.read_rounds(records)
    table = Crosstable(
        people,
        rounds=max(stated_rounds, paired),
        scoring=read_scoring(records, lines, paired)[0] or Scoring(),
        initial_colour=header.read_initial_colour(records),
        tiebreaks=header.read_tiebreaks(records),
        details=header.read_details(records),
    )
    reading = Reading(with_national_ratings(table, records), rounds_stated=bool(stated_rounds))
    notes = [record for record in records.all("###") if record.text.startswith(NOTE)]
    if notes:
        from tournaments.formats.trf.teams import notes as own  # slow to import, and only Arpad's own files need it

        reading = own.apply_players_notes(reading, notes)

    at_line = {number: entry.line for number, entry in team_lines.items()}
    source = Source(reading.table.players, teams, player_lines, at_line, line_ups, forfeits, records.warnings)
    table = _with_teams(reading.table, source, records, paired, stated_rounds or MAX_ROUNDS)
    if not stated_rounds:
        table = table._replace(rounds=guess_rounds(table.competitors, records).rounds)
    table = _settle_pairing(table, records, our_own=bool(notes))
    table = points.with_adjustments(table, records, irregular)
    if notes:
        table = own.apply_teams_notes(table, notes)
    table = table._replace(players=players_as_fielded(source, teams_in(table).rounds, table.format.team_rules))
    if not notes:
        points.check_players_points(table, lines, records)
        points.check_teams_points(table, team_lines, records)
    cross_check(records, table, stated_rounds)
    _check_rosters(table, source, records)
    return reading._replace(table=table, warnings=in_file_order(records.warnings))


def _with_teams(table: Crosstable, source: Source, records: Records, paired: int, last_round: int) -> Crosstable:
    found, rules = find_meetings(source, paired), read_rules(records)
    boards_stated = bool(rules.colours)
    if not boards_stated:
        rules = rules._replace(colours=usual_colours(source, [each for round_ in found for each in round_.meetings]))
    arranger = Arranger(source, rules.colours, complete=boards_stated)
    matches = arranger.matches(round_.meetings for round_ in found)
    lines = _as_player_lines(source, found)
    rules = _enter_pairing_byes(records, source, lines, rules, table.scoring)
    enter_byes(records, lines, paired)
    byes = [_byes(source, lines, index, round_) for index, round_ in enumerate(found)]
    virtual = read_acceleration(records, lines, match_points=rules.primary is Score.MATCH_POINTS)
    teams = {}
    for number, team in source.teams.items():
        ahead = enumerate(lines[number].cells[paired:last_round], paired + 1)
        byes_ahead = tuple([(at, turn.outcome) for at, turn in ahead if turn is not BLANK])
        rating = team.rating or mean_rating([source.players[player].rating for player in team.roster], rules.boards)
        teams[number] = team._replace(rating=rating, byes_ahead=byes_ahead, virtual_points=virtual.get(number, ()))

    rounds = tuple(map(TeamRound, matches, byes))
    table = table._replace(
        format=Format(SWISS_CODE, rules.as_options()),
        initial_colour=table.initial_colour or _initial_colour(rounds),
        teams=Teams(teams, rounds, read_separations(records, lines)),
    )
    table = table._replace(format=_read_format(records, table))
    if table.structure.fixed_schedule and rules.bye_match_points == rules.bye_game_points == 0:
        return _with_free_rounds(table)
    if table.structure.fixed_schedule or records.all("310", "320", "240"):
        return table
    return table._replace(teams=teams_in(table)._replace(rounds=with_unstated_byes(source, rounds)))


def _with_free_rounds(table: Crosstable) -> Crosstable:
    """In a league, a pairing-allocated bye that is worth nothing is just the free round of an odd field."""
    teams = teams_in(table)
    rounds = tuple(
        round_._replace(byes={team: bye for team, bye in round_.byes.items() if bye is not Outcome.PAIRING_BYE})
        for round_ in teams.rounds
    )
    format = table.format.with_options(bye_match_points=None, bye_game_points=None)
    return table._replace(format=format, teams=teams._replace(rounds=rounds))


def _as_player_lines(source: Source, rounds: list[RoundFound]) -> dict[int, PlayerLine]:
    """The teams in the form that the readers of byes, acceleration and separations take."""
    lines = {
        number: PlayerLine(source.team_lines[number], Player(number, team.name), None, [BLANK] * len(rounds), True)
        for number, team in source.teams.items()
    }
    for index, round_ in enumerate(rounds):
        for meeting in round_.meetings:
            for team in meeting.teams:
                lines[team].cells[index] = IN_A_MATCH
    return lines


def _enter_pairing_byes(
    records: Records, source: Source, lines: dict[int, PlayerLine], rules: TeamRules, games: Scoring
) -> TeamRules:
    """Record 320. Gives the rules with what the bye is worth."""
    record = records.one("320")
    for index, start in enumerate(range(13, len(record.text), 4)):
        if not record.number(text := record.text[start : start + 4]):
            continue
        entry = lines[team_number(record, text, source.teams)]
        if index < len(entry.cells) and entry.cells[index] is BLANK:
            entry.cells[index] = Turn(Outcome.PAIRING_BYE)
        else:
            message = Message(
                "The bye of %(team)s is left out, since the team has a match in round %(round)s or it is not paired.",
                team=entry.player.name,
                round=index + 1,
            )
            records.warn(message, record.line)
    texts, scorings = (record.text[3:8], record.text[8:13]), [rules.scoring(score, games) for score in Score]
    stated = [record.points(text) if text.strip() else each.draw for text, each in zip(texts, scorings, strict=True)]
    if min(stated) < 0:
        raise record.refuse(Message("A bye cannot be worth less than nothing."))
    if stated == [each.win for each in scorings]:
        return rules._replace(bye_as="win")
    unusual = [None if value == each.draw else value for value, each in zip(stated, scorings, strict=True)]
    return rules._replace(bye_match_points=unusual[0], bye_game_points=unusual[1])


def _byes(source: Source, lines: dict[int, PlayerLine], index: int, found: RoundFound) -> dict[int, Outcome]:
    """The teams' own records have the say, and then their players' lines."""
    cells = {team: cell for team, entry in lines.items() if (cell := entry.cells[index]) is not IN_A_MATCH}
    byes = {team: cell.outcome for team, cell in cells.items() if cell is not BLANK}
    for team, bye in found.byes.items():
        allocated_already = bye is Outcome.PAIRING_BYE and bye in byes.values()
        byes.setdefault(team, Outcome.FULL_BYE if allocated_already else bye)
    return {team: bye for team, bye in byes.items() if bye is not Outcome.ZERO_BYE}


def _initial_colour(rounds: tuple[TeamRound, ...]) -> Colour | None:
    """In round 1 the smaller number has it if that number is odd (C.04.6 art. 4.3.1)."""
    for round_ in rounds[:1]:
        for match in sorted(round_.matches, key=lambda match: min(match.white, match.black))[:1]:
            first = min(match.white, match.black)
            return match.colour_of(first) if first % 2 else match.colour_of(first).other
    return None


def _read_format(records: Records, table: Crosstable) -> Format:
    """Record 192 has the say, then 092, then the matches."""
    rules, cycle = table.format.team_rules, max(cycle_length(len(teams_in(table).by_number)), 1)
    for record in (records.one("192"), records.one("092")):
        text = record.data.lower()
        if re.search(header.ROUND_ROBIN_WORDS, text):
            stated = re.search(r"_g([1-9]\d?)\b", text)
            cycles = (
                int(stated[1]) if stated else 2 if re.search("doub|doppel", text) else max(table.rounds // cycle, 1)
            )
            return team_round_robin(rules, cycles, swap_rounds="fide_team_double" in text)
        if re.search(header.OTHER_SYSTEMS, text):
            return table.format.paired_by_hand()
        if re.search(rf"{header.SWISS_WORDS}|fide.team", text):
            return table.format
    return recognise_team_format(table)


def _settle_pairing(table: Crosstable, records: Records, our_own: bool) -> Crosstable:
    baku = "BAKU" in records.last("192" if records.all("192") else "092").data.upper()
    if not (baku or table.structure.fixed_schedule):
        return table
    if baku and table.format.team_rules.primary is not Score.MATCH_POINTS:
        message = Message("Teams can be accelerated only on match points, so Baku acceleration is left out.")
        records.warn(message, records.last("192", "092").line)
        return table
    settled, teams = settle_pairing(table.competitors, records, our_own), teams_in(table)
    by_number = {
        n: team._replace(virtual_points=settled.players[n].virtual_points) for n, team in teams.by_number.items()
    }
    return table._replace(format=settled.format, teams=teams._replace(by_number=by_number))


def _check_rosters(table: Crosstable, source: Source, records: Records) -> None:
    teams, boards = teams_in(table), table.format.team_rules.boards
    for number, team in teams.by_number.items():
        if len(team.roster) < boards:
            message = Message(
                "%(team)s has too few players for the boards: %(players)s of %(boards)s.",
                team=team.name,
                players=len(team.roster),
                boards=boards,
            )
            records.warn(message, source.team_lines[number])
    for number in table.players.keys() - teams.team_of.keys():
        message = Message("%(name)s is in no team.", name=table.players[number].name)
        records.warn(message, source.player_lines[number])
    count = records.one("082")
    if count.data.isdecimal() and count.data.lstrip("0") not in ("", str(len(teams.by_number))):
        message = Message(
            "The file gives the number of teams as %(stated)s, but holds %(held)s.",
            stated=count.data[:9],
            held=len(teams.by_number),
        )
        records.warn(message, count.line)
