"""The field and the rounds of a generated tournament for teams."""

from collections.abc import Sequence

from players.rules.people import MAX_RATING
from tournaments.rules.crosstable import ABSENT, Colour, Crosstable, Outcome, Player, Turn
from tournaments.rules.generator.individuals import invented_player
from tournaments.rules.generator.luck import Luck
from tournaments.rules.pairing import Pairing
from tournaments.rules.pairing.acceleration import accelerate
from tournaments.rules.teams.projection import teams_in
from tournaments.rules.teams.teams import Board, Team, TeamMatch, TeamRound, Teams

WON, LOST = Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS


def enter(table: Crosstable, luck: Luck) -> Crosstable:
    """A team's first player is rated 60 above the team, and each of the others 20 below the one before."""
    size = table.format.team_rules.boards + luck.settings.reserves
    players: dict[int, Player] = {}
    field = {}
    for number, rating in enumerate(luck.ratings(), 1):
        roster = tuple(range(len(players) + 1, len(players) + size + 1))
        for at, player in enumerate(roster):
            players[player] = invented_player(player, rating and min(max(rating + 60 - 20 * at, 1), MAX_RATING))
        field[number] = Team(number, f"Team {number:03}", roster, rating, byes_ahead=luck.absences())
    table = table._replace(players=players, teams=Teams(field, (), tuple(luck.settings.separations)))
    if luck.settings.baku:
        faster = accelerate(table.competitors).players
        field = {number: team._replace(virtual_points=faster[number].virtual_points) for number, team in field.items()}
    return table._replace(teams=teams_in(table)._replace(by_number=field))


def play(table: Crosstable, pairing: Pairing, luck: Luck) -> Crosstable:
    matches = [TeamMatch(*pair, _boards(table, pair, luck), at) for at, pair in enumerate(pairing.boards, 1)]
    return with_team_round(table, matches, pairing.bye)


def _boards(table: Crosstable, teams: tuple[int, int], luck: Luck) -> tuple[Board, ...]:
    """Board 1 is neither empty nor forfeited, so that no match is forfeited by accident."""
    (white, white_came), (black, black_came) = (_line_up(table, team, luck) for team in teams)
    if luck.happens(luck.settings.forfeited_matches):
        outcomes = luck.forfeit().outcomes
        return tuple(Board(pair, outcomes) for pair in zip(white, black, strict=True))
    boards = []
    for at, (one, other) in enumerate(zip(white_came, black_came, strict=True)):
        if one and other:
            ratings = table.players[one].rating, table.players[other].rating
            outcomes = luck.result(*ratings, must_be_played=not at).outcomes
        else:
            outcomes = (WON if one else LOST, WON if other else LOST)
        boards.append(Board((one, other), outcomes))
    return tuple(boards)


def _line_up(table: Crosstable, team: int, luck: Luck) -> tuple[list[int], list[int]]:
    """The players by board, and the same with 0 for those who do not come."""
    fielded = sorted(luck.sample(teams_in(table).by_number[team].roster, table.format.team_rules.boards))
    if luck.happens(luck.settings.out_of_order):
        luck.shuffle(fielded)
    empty = luck.settings.empty_boards
    return fielded, [0 if at and luck.happens(empty) else player for at, player in enumerate(fielded)]


def with_team_round(table: Crosstable, matches: Sequence[TeamMatch], bye: int = 0) -> Crosstable:
    """The tournament after one more round."""
    number, rules, teams = table.rounds_paired + 1, table.format.team_rules, teams_in(table)
    byes = {n: dict(team.byes_ahead).get(number, Outcome.ZERO_BYE) for n, team in teams.by_number.items()}
    byes |= {bye: table.structure.odd_one_out} if bye else {}
    turns = {}
    for match in matches:
        for at, board in enumerate(match.boards, 1):
            for side, colour in enumerate(Colour):
                turns[board.players[side]] = Turn(
                    board.outcomes[side],
                    board.players[1 - side],
                    rules.colour_on(at, colour),
                    board=(match.table - 1) * rules.boards + at,
                    postponed=board.postponed,
                )
    round_ = TeamRound(tuple(matches), {team: given for team, given in byes.items() if given is not Outcome.ZERO_BYE})
    field = {
        n: team._replace(byes_ahead=tuple(ahead for ahead in team.byes_ahead if ahead[0] > number))
        for n, team in teams.by_number.items()
    }
    players = {n: player._replace(turns=(*player.turns, turns.get(n, ABSENT))) for n, player in table.players.items()}
    return table._replace(players=players, teams=teams._replace(by_number=field, rounds=(*teams.rounds, round_)))
