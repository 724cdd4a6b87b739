"""From a team event's crosstable to the team report of TRF26."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from tournaments.formats.trf import writer
from tournaments.formats.trf.teams.records import NAME_WIDTH
from tournaments.formats.trf.writer import decimal, listed, plain
from tournaments.rules.crosstable import POINT, Crosstable, Outcome, Player, Points, Turn
from tournaments.rules.teams.projection import team_table, teams_in
from tournaments.rules.teams.rules import Score
from tournaments.rules.teams.teams import Team, TeamMatch, Teams


def team_report(table: Crosstable, ranks: Mapping[int, int] | None) -> Iterator[str]:
    """`ranks` are by team number. The players are ranked by their points."""
    table = _with_winners_named(table._replace(teams=teams_in(table)._replace(by_number=reported_teams(table))))
    teams, rules, competitors = teams_in(table), table.format.team_rules, table.competitors
    yield from writer.header_lines(table, *table.structure.trf_type(by_hand=not table.engine.automatic))
    yield f"082 {len(teams.by_number)}"
    yield from writer.scoring_lines(table)
    yield f"352 {rules.colours.upper()}"
    yield f"362 TW{decimal(rules.match_win)}   TD{decimal(rules.match_draw)}   TL{decimal(rules.match_loss)}"
    yield from writer.player_lines(table, writer.ranks_by_points(table))
    yield from _team_lines(table, ranks or writer.ranks_by_points(competitors))
    yield from _bye_lines(table)
    yield from writer.acceleration_lines(competitors, match_points=rules.primary is Score.MATCH_POINTS)
    yield from writer.separation_lines(competitors)
    for number, round_ in enumerate(teams.rounds, 1):
        for match in round_.matches:
            yield from _match_lines(table, number, match)
    for team in teams.by_number.values():
        for number, (match_points, game_points) in team.adjustments:
            yield f"299   {match_points / POINT:5.1f} {game_points / POINT:5.1f}  {number:3} {team.number:4}"


def reported_teams(table: Crosstable) -> dict[int, Team]:
    """Other programs know a player's team only by the rosters, so whoever played without being in one is added."""
    teams = teams_in(table)
    reported, known = dict(teams.by_number), {0, *teams.team_of}
    for match in (match for round_ in teams.rounds for match in round_.matches):
        for board in match.boards:
            for team, player in zip((match.white, match.black), board.players, strict=True):
                if player not in known:
                    known.add(player)
                    reported[team] = reported[team]._replace(roster=(*reported[team].roster, player))
    return reported


def _with_winners_named(table: Crosstable) -> Crosstable:
    """Only a player can have a game point in TRF. A board won by nobody in particular goes to the next who is free."""
    teams, rounds = teams_in(table), []
    turns = {number: list(player.turns) for number, player in table.players.items()}
    for index, round_ in enumerate(teams.rounds):
        busy = {player for match in round_.matches for board in match.boards for player in board.players}
        matches = []
        for match in round_.matches:
            boards = list(match.boards)
            for side, team in enumerate((match.white, match.black)):
                free = (player for player in teams.by_number[team].roster if player not in busy)
                for at, board in enumerate(boards):
                    unnamed = board.outcomes[side] is Outcome.FORFEIT_WIN and not board.players[side]
                    if unnamed and (player := next(free, 0)):
                        turns[player][index] = Turn(Outcome.FORFEIT_WIN)
                        boards[at] = board._replace(
                            players=(board.players[0], player) if side else (player, board.players[1])
                        )
            matches.append(match._replace(boards=tuple(boards)))
        rounds.append(round_._replace(matches=tuple(matches)))
    players = {number: _with_turns(player, turns[number]) for number, player in table.players.items()}
    return table._replace(players=players, teams=teams._replace(rounds=tuple(rounds)))


def _with_turns(player: Player, turns: list[Turn]) -> Player:
    """A cell cannot be left open without an opponent."""
    waiting = (Outcome.PENDING, 0)
    return player._replace(turns=tuple(Turn(Outcome.ZERO_BYE) if turn[:2] == waiting else turn for turn in turns))


def _team_lines(table: Crosstable, ranks: Mapping[int, int]) -> Iterator[str]:
    teams = teams_in(table)
    as_reported = table._replace(teams=teams.with_open_games_drawn())
    match_points, game_points = (team_table(as_reported, score).scores() for score in Score)
    for number, team in teams.by_number.items():
        yield (
            f"310 {number:3} {_name(team)} {'':5} {team.rating or '':>6} {_total(match_points[number])}"
            f" {_total(game_points[number])} {ranks.get(number) or '':>3} {_in_order(team.roster)}"
        )


def _name(team: Team) -> str:
    return plain(team.name)[:NAME_WIDTH].ljust(NAME_WIDTH)


def _total(points: Points) -> str:
    return f"{points / POINT:6.1f}"


def _in_order(players: tuple[int, ...]) -> str:
    return "".join(f" {player or '0000':>4}" for player in players)


def _bye_lines(table: Crosstable) -> Iterator[str]:
    teams, rules = teams_in(table), table.format.team_rules
    takers = defaultdict(list)
    for number, round_ in enumerate(teams.rounds, 1):
        playing = {team for match in round_.matches for team in (match.white, match.black)}
        for team in teams.by_number.keys() - playing:
            takers[number, round_.byes.get(team, Outcome.ZERO_BYE)].append(team)
    for team, entry in teams.by_number.items():
        for ahead in entry.byes_ahead:
            takers[ahead].append(team)
    worth = [rules.scoring(score, table.scoring).pairing_bye for score in Score]
    kind = Outcome.PAIRING_BYE
    # FIDE's checker wants the free round of a league as a pairing-allocated bye, here one that is worth nothing.
    if table.structure.fixed_schedule and len(teams.by_number) % 2 and all(bye is not kind for _, bye in takers):
        worth, kind = [0, 0], Outcome.ZERO_BYE
    allocated = ""
    for number in range(1, len(teams.rounds) + 1):
        allocated += f" {takers[number, kind].pop():3}" if takers[number, kind] else " 000"
        # A knockout may give several, but record 320 holds one, and record 240 knows only requested byes.
        alike = Outcome.FULL_BYE if rules.bye_as == "win" else Outcome.HALF_BYE
        takers[number, alike] += takers.pop((number, Outcome.PAIRING_BYE), [])
    yield f"320 {decimal(worth[0])} {decimal(worth[1])}{allocated}"
    for (number, bye), numbers in sorted(takers.items()):
        if numbers:
            yield f"240 {bye} {number:3}{listed(numbers)}"


def _match_lines(table: Crosstable, number: int, match: TeamMatch) -> Iterator[str]:
    """A match that was forfeited, and the line-ups that do not follow from the rosters. White's comes first."""
    outcomes, _points, played = match.score(table.scoring)
    if not played and Outcome.FORFEIT_LOSS in outcomes:
        yield f"330 {''.join(outcomes)} {number:3} {match.white:3} {match.black:3}"
    line_ups = list(zip(*[board.players for board in match.boards], strict=True))
    incomplete = not all(map(all, line_ups))
    for team, other, line_up in zip((match.white, match.black), (match.black, match.white), line_ups, strict=True):
        if incomplete or line_up != _by_roster(teams_in(table), team, line_up):
            yield f"300 {number:3} {team:3} {other:3}{_in_order(line_up)}"


def _by_roster(teams: Teams, team: int, players: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(player for player in teams.by_number[team].roster if player in players)
