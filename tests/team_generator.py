"""Invented team events, the same for the same seed, paired by our own engines."""

import random

from tests.generator import _absences, _result
from tournaments.rules.crosstable import ABSENT, Colour, Crosstable, Details, Outcome, Player, Separation, Turn
from tournaments.rules.format import Format
from tournaments.rules.pairing import NoLegalPairing, pair_round
from tournaments.rules.pairing.acceleration import accelerate
from tournaments.rules.teams.rules import Score, TeamRules, alternating
from tournaments.rules.teams.teams import Board, Team, TeamMatch, TeamRound, Teams

WON, LOST = Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS
STANDARD = TeamRules()


def generate_teams(
    seed,
    teams,
    rounds,
    *,
    played=None,
    code="team-swiss",
    rules=STANDARD,
    reserves=1,
    forfeits=0.03,
    forfeited_matches=0.02,
    empty_boards=0.0,
    out_of_order=0.0,
    byes=0.02,
    withdrawals=0.01,
    late=0.0,
    baku=False,
    separations=(),
):
    """An event of `rounds` rounds with the first `played` (all, by default) finished.

    The rates are chances per game, per match or per team and round. It stops at a round that has no legal pairing.
    """
    chance, format, size = random.Random(seed), Format(code, rules.as_options()), rules.boards + reserves
    players, field = {}, {}
    for number, rating in enumerate(sorted((chance.randint(1500, 2600) for _ in range(teams)), reverse=True), 1):
        roster = tuple(range(len(players) + 1, len(players) + size + 1))
        players |= {n: Player(n, f"Player{n:04}, Test", rating + 60 - 20 * at) for at, n in enumerate(roster)}
        absences = _absences(chance, rounds, byes, withdrawals, late) if format.structure.takes_requests else ()
        field[number] = Team(number, f"Team {number:03}", roster, rating, byes_ahead=absences)
    table = Crosstable(
        players,
        rounds,
        format,
        initial_colour=chance.choice(list(Colour)),
        details=Details(name=f"Generated {seed}"),
        teams=Teams(field, (), tuple(separations)),
    )
    if baku:
        faster = accelerate(table.competitors).players
        field = {number: team._replace(virtual_points=faster[number].virtual_points) for number, team in field.items()}
        table = table._replace(teams=table.teams._replace(by_number=field))

    def line_up(team):
        fielded = sorted(chance.sample(field[team].roster, rules.boards))
        if chance.random() < out_of_order:
            chance.shuffle(fielded)
        # Board 1 is never empty, so that the match is not forfeited by accident.
        return [0 if at and chance.random() < empty_boards else player for at, player in enumerate(fielded)]

    def boards(white, black):
        pairs = list(zip(line_up(white), line_up(black), strict=True))
        if chance.random() < forfeited_matches:
            outcomes = chance.choices([(WON, LOST), (LOST, WON), (LOST, LOST)], [4, 4, 1])[0]
            return [Board(pair, outcomes) for pair in pairs]
        found = []
        for at, (one, other) in enumerate(pairs):
            if one and other:
                outcomes = _result(chance, players[one], players[other], 0.3, forfeits * bool(at)).outcomes
            else:
                outcomes = (WON if one else LOST, WON if other else LOST)
            found.append(Board((one, other), outcomes))
        return found

    for _ in range(rounds if played is None else played):
        try:
            pairing = pair_round(table)
        except NoLegalPairing:
            break
        matches = [TeamMatch(*pair, tuple(boards(*pair)), at) for at, pair in enumerate(pairing.boards, 1)]
        table = with_team_round(table, matches, pairing.bye)
    return table


def with_team_round(table, matches, bye=0):
    number, rules, teams = table.rounds_paired + 1, table.format.team_rules, table.teams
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
    return table._replace(
        players={
            n: player._replace(turns=(*player.turns, turns.get(n, ABSENT))) for n, player in table.players.items()
        },
        teams=teams._replace(by_number=field, rounds=(*teams.rounds, round_)),
    )


def varied_teams(seed, largest=16, **settings):
    """A team Swiss whose size, options and mishaps all follow from the seed."""
    chance = random.Random(f"teams {seed}")
    teams = chance.randint(4, chance.randint(6, largest))
    primary = chance.choice([Score.MATCH_POINTS, Score.MATCH_POINTS, Score.GAME_POINTS])
    rules = TeamRules(
        alternating(chance.randint(2, 6)),
        primary=primary,
        secondary_for_colours=chance.random() < 0.7,
        colour_type=chance.choice(["a", "a", "b", "none"]),
    )
    chosen = {
        "rules": rules,
        "reserves": chance.randint(0, 2),
        "empty_boards": chance.choice([0, 0.04]),
        "out_of_order": chance.choice([0, 0.1]),
        "late": chance.choice([0, 0, 0.1]),
        "baku": primary is Score.MATCH_POINTS and chance.random() < 0.2,
        "separations": [Separation(frozenset(chance.sample(range(1, teams + 1), 2)))] * (chance.random() < 0.2),
    }
    return generate_teams(seed, teams, chance.randint(3, min(max(teams - 2, 3), 9)), **chosen | settings)
