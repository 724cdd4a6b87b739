"""Team events in PGN, which shows them only by the tags WhiteTeam, BlackTeam and Board."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from players.rules.names import fold
from players.rules.people import MAX_NAME
from players.shared.messages import Message
from players.shared.refusals import BadFile
from tournaments.formats.pgn.games import SIDES, WrittenGame
from tournaments.formats.pgn.roster import Roster
from tournaments.formats.reading import renumber
from tournaments.formats.rosters import team_key
from tournaments.formats.teams.boards import Arranger, lacking_boards, usual_colours
from tournaments.formats.teams.event import SWISS_CODE, mean_rating, players_as_fielded, recognise_team_format
from tournaments.formats.teams.meetings import find_meetings, with_unstated_byes
from tournaments.formats.teams.source import MAX_TEAMS, LineUp, Meeting, Source
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.format import Format
from tournaments.rules.teams.options import MAX_BOARDS
from tournaments.rules.teams.rules import TeamRules
from tournaments.rules.teams.teams import Team, TeamRound, Teams


class TeamGame(NamedTuple):
    written: WrittenGame
    players: dict[str, int]  # by team; 0 for an empty board

    @property
    def board(self) -> int:
        """As its tag has it. Some files count on through the round's matches."""
        text = self.written.tags.get("board", "")
        return int(text) if text.isdecimal() and len(text) < 5 else 0


Matches = dict[tuple[int, str, str], list[TeamGame]]
"""By round and the two teams' names."""


def with_teams(table: Crosstable, games: Sequence[tuple[int, WrittenGame]], roster: Roster) -> Crosstable:
    """`games` come with their rounds. The teams are numbered by rating, and the players team by team."""
    matches, team_lines = _matches(games, roster)
    seated = _on_boards(matches)
    boards = max(max(by_board) for by_board in seated.values())
    rosters = _rosters(seated)
    ratings = {name: mean_rating([table.players[p].rating for p in own], boards) for name, own in rosters.items()}
    numbers = {name: n for n, name in enumerate(sorted(rosters, key=lambda name: (-ratings[name], fold(name))), 1)}
    new = {old: n for n, old in enumerate((player for name in numbers for player in rosters[name]), 1)}
    table = renumber(table, new)
    players = {n: p._replace(turns=tuple(turn._replace(board=0) for turn in p.turns)) for n, p in table.players.items()}
    teams = {n: Team(n, name, tuple(new[p] for p in rosters[name]), ratings[name]) for name, n in numbers.items()}

    line_ups: dict[int, dict[int, LineUp]] = defaultdict(dict)
    at_line = (
        {new[old]: line for old, line in roster.lines.items()},
        {n: team_lines[name] for name, n in numbers.items()},
    )
    source = Source(players, teams, *at_line, line_ups, {}, roster.warnings)
    for (number, one, other), by_board in seated.items():
        line = min(game.written.line for game in by_board.values())
        for team, opponent in ((one, other), (other, one)):
            fielded = [by_board[at].players[team] if at in by_board else 0 for at in range(1, boards + 1)]
            line_ups[number][numbers[team]] = LineUp(numbers[opponent], tuple(new.get(p, 0) for p in fielded), line)
        if len(by_board) < boards:
            Meeting(number, (numbers[one], numbers[other]), [], ([], [])).warn(
                source, lacking_boards(len(by_board), boards)
            )
    return _as_matches(table, source)


def _matches(games: Sequence[tuple[int, WrittenGame]], roster: Roster) -> tuple[Matches, dict[str, int]]:
    """Also the line on which each team first appears."""
    matches: Matches = defaultdict(list)
    spelling: dict[str, str] = {}
    lines: dict[str, int] = {}
    team_of: dict[int, tuple[str, int]] = {}
    for number, game in games:
        players = {}
        for side in SIDES:
            if not (written := game.tags.get(f"{side}team", "")[:MAX_NAME]):
                cause = Message("%(game)s does not name both teams, as the other games do.", game=game.names)
                raise BadFile(cause, game.line)
            team = spelling.setdefault(team_key(written), written)
            lines.setdefault(team, game.line)
            player = players[team] = 0 if game.tags[side].lower() == "bye" else roster.number(game, side)
            first, line = team_of.setdefault(player, (team, game.line))
            if player and first != team:
                cause = Message(
                    "%(name)s plays for %(team)s here, but for %(other)s on line %(line)s.",
                    name=game.tags[side],
                    team=team,
                    other=first,
                    line=line,
                )
                raise BadFile(cause, game.line)
        if len(players) == 1:
            raise BadFile(Message("In %(game)s, both play for %(team)s.", game=game.names, team=team), game.line)
        if len(lines) > MAX_TEAMS:
            raise BadFile(Message("The file has too many teams. The limit is %(most)s.", most=MAX_TEAMS), game.line)
        match = matches[number, min(players), max(players)]
        if all(earlier.players != players for earlier in match):
            match.append(TeamGame(game, players))
        if len(match) > MAX_BOARDS:
            cause = Message("%(team)s has more boards than the limit of %(most)s.", team=team, most=MAX_BOARDS)
            raise BadFile(cause, game.line)
    return matches, lines


def _on_boards(matches: Matches) -> dict[tuple[int, str, str], dict[int, TeamGame]]:
    """The Board tags are used if they start anew in each match. Otherwise they, or the file, give just the order."""
    most = max(map(len, matches.values()))
    seated = {}
    for key, games in matches.items():
        by_tag = {game.board: game for game in games if 0 < game.board <= most}
        in_order = sorted(games, key=lambda game: (game.board, game.written.board, game.written.line))
        seated[key] = by_tag if len(by_tag) == len(games) else dict(enumerate(in_order, 1))
    return seated


def _rosters(seated: dict[tuple[int, str, str], dict[int, TeamGame]]) -> dict[str, list[int]]:
    """By the mean of the boards on which each played."""
    boards: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for by_board in seated.values():
        for board, game in by_board.items():
            for team, player in game.players.items():
                boards[team][player].append(board)
    return {
        team: sorted(filter(None, own), key=lambda player: sum(own[player]) / len(own[player]))
        for team, own in boards.items()
    }


def _as_matches(table: Crosstable, source: Source) -> Crosstable:
    found = find_meetings(source, table.rounds_paired)
    rules = TeamRules(usual_colours(source, [meeting for round_ in found for meeting in round_.meetings]))
    matches = Arranger(source, rules.colours, complete=False).matches(round_.meetings for round_ in found)
    rounds = tuple(TeamRound(each, {}) for each in matches)
    table = table._replace(
        players=players_as_fielded(source, rounds, rules),
        format=Format(SWISS_CODE, rules.as_options()),
        teams=Teams(source.teams, rounds),
    )
    table = table._replace(format=recognise_team_format(table))
    if table.structure.fixed_schedule:
        return table
    return table._replace(teams=Teams(source.teams, with_unstated_byes(source, rounds)))
