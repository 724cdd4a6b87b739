"""Teams' irregular points (299), and the totals in a team file as a cross-check."""

from collections import defaultdict
from collections.abc import Mapping

from players.shared.messages import Message
from tournaments.formats.trf.player_lines import PlayerLine
from tournaments.formats.trf.points import shortfalls, wrong_total
from tournaments.formats.trf.records import Record, Records
from tournaments.formats.trf.teams.records import TeamLine, team_number
from tournaments.rules.crosstable import Crosstable, Outcome, points_text
from tournaments.rules.teams.projection import team_table, teams_in
from tournaments.rules.teams.rules import Score, TeamPoints

KINDS = dict(zip("WDLFHZ+-", map(Outcome, "1=0FHZ+-"), strict=True))
Adjustments = dict[int, list[tuple[int, TeamPoints]]]


def with_adjustments(table: Crosstable, records: Records, irregular: list[Record]) -> Crosstable:
    """A result that is scored unlike others of its kind keeps the difference as a bonus or penalty."""
    teams, paired = teams_in(table), table.rounds_paired
    adjustments: Adjustments = defaultdict(list)
    values: dict[tuple[Outcome, int, int], TeamPoints] = {}  # by kind, round and team, where 0 is all
    for record in irregular:
        kind, text = record.text[4:5].strip().upper(), record.text
        if kind and kind not in KINDS:
            raise record.refuse(
                Message("“%(text)s” is not one of the types %(types)s.", text=kind, types=" ".join(KINDS))
            )
        if text[13:14] == ".":  # Sharly Chess sets its fields two columns further left
            text = f"{text[:5]}  {text[5:]}"
        points, number = TeamPoints(record.points(text[5:12]), record.points(text[12:18])), record.round(text[18:22])
        listed = [team_number(record, word, teams.by_number) for word in text[22:].split() if word.strip("0")]
        if kind:
            values |= {(KINDS[kind], number, team): points for team in listed or [0]}
            continue
        if not listed:
            records.warn(Message("This bonus or penalty names no team and is left out."), record.line)
        for team in listed:
            adjustments[team].append((number or max(paired, 1), points))
    if values and _add_departures(adjustments, table, values):
        message = Message(
            "Some results are scored unlike others of their kind. The differences become bonuses and penalties."
        )
        records.warn(message, irregular[-1].line)
    changed = {n: teams.by_number[n]._replace(adjustments=tuple(given)) for n, given in adjustments.items()}
    return table._replace(teams=teams._replace(by_number={**teams.by_number, **changed}))


def _add_departures(
    adjustments: Adjustments, table: Crosstable, values: Mapping[tuple[Outcome, int, int], TeamPoints]
) -> bool:
    by_matches, by_games = (team_table(table, score) for score in Score)
    for_match, for_games, found = by_matches.worth, by_games.worth, False
    for team, player in by_games.players.items():
        for number, turn in enumerate(player.turns, 1):
            scopes = [(turn.outcome, *scope) for scope in ((number, team), (0, team), (number, 0), (0, 0))]
            if given := next((values[scope] for scope in scopes if scope in values), None):
                match_points = given.match_points - for_match.per_round[turn.outcome]
                # A match that was played has the points of its boards, unless the record names the team.
                by_boards = turn.played and not values.keys() & scopes[:2]
                game_points = 0 if by_boards else given.game_points - for_games.of(turn)
                if match_points or game_points:
                    adjustments[team].append((number, TeamPoints(match_points, game_points)))
                    found = True
    return found


def check_players_points(table: Crosstable, lines: dict[int, PlayerLine], records: Records) -> None:
    """Programs differ on whether a team's bye counts in its players' points."""
    if not any(entry.points for entry in lines.values()):
        return
    worth, numbers = table.scoring.by_outcome(), [n for n, entry in lines.items() if entry.points is not None]
    for number, missing in shortfalls(table, lines, numbers).items():
        entry = lines[number]
        if entry.points != sum([worth[turn.outcome] for turn in entry.cells]):
            records.warn(wrong_total(table.players[number].name, entry.points or 0, missing), entry.line)


def check_teams_points(table: Crosstable, lines: Mapping[int, TeamLine], records: Records) -> None:
    """Programs differ on whether game points include byes and irregular points, and on a round in progress."""
    if not any(entry.match_points or entry.game_points for entry in lines.values()):
        return
    teams, games = teams_in(table), table.scoring
    for_match, for_games = (table.format.team_rules.scoring(score, games).by_outcome() for score in Score)
    match_points, on_boards, for_byes = (dict.fromkeys(lines, 0) for _total in range(3))
    for round_ in teams.rounds:
        playing = set()
        for match in round_.matches:
            outcomes, points, _played = match.score(games)
            if outcomes[0] is Outcome.PENDING:
                return
            for side, team in enumerate((match.white, match.black)):
                match_points[team] += for_match[outcomes[side]]
                on_boards[team] += points[side]
                playing.add(team)
        for team in lines.keys() - playing:
            bye = round_.byes.get(team, Outcome.ZERO_BYE)
            match_points[team] += for_match[bye]
            for_byes[team] += for_games[bye]
    for number, entry in lines.items():
        given = [points for _round, points in teams.by_number[number].adjustments]
        totals = TeamPoints(
            match_points[number] + sum(points.match_points for points in given),
            on_boards[number] + for_byes[number] + sum(points.game_points for points in given),
        )
        likewise = (None, totals.game_points, on_boards[number], on_boards[number] + for_byes[number])
        if entry.match_points not in (None, totals.match_points) or entry.game_points not in likewise:
            message = Message(
                "%(team)s has %(stated_match)s match points and %(stated_game)s game points in its record, but the"
                " results give %(match)s and %(game)s. The results are used.",
                team=entry.team.name,
                stated_match=points_text(entry.match_points or 0),
                stated_game=points_text(entry.game_points or 0),
                match=points_text(totals.match_points),
                game=points_text(totals.game_points),
            )
            records.warn(message, entry.line)
