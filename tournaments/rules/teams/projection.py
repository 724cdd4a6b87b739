"""A team event seen with its teams as the competitors, so that structures, engines and ranking take it unchanged."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, cast

from tournaments.rules.crosstable import ABSENT, Colour, Crosstable, Outcome, Player, Scoring, Turn
from tournaments.rules.teams.rules import Score
from tournaments.rules.teams.teams import Team, TeamMatch, TeamRound, Teams

if TYPE_CHECKING:
    from tournaments.rules.teams.match_rules import Decision, TeamMatchRules


def competitors_of(table: Crosstable) -> Crosstable:
    """The table of those who are paired and ranked. In an individual event that is the table itself."""
    return table.competitors


def teams_in(table: Crosstable) -> Teams:
    if table.teams is None:
        raise ValueError("This is not a team event.")
    return table.teams


def team_table(table: Crosstable, score: Score | None = None) -> Crosstable:
    """Each team as a Player and each match as a Turn, on this score or else on the primary one.

    The result keeps its `teams`, so it can be projected again on the other score.
    """
    teams, rules, games = teams_in(table), table.format.team_rules, table.game_scoring
    score = score or rules.primary
    eliminates = table.structure.eliminates
    rounds = [_turns(round_, games, score, eliminates) for round_ in teams.rounds]
    if eliminates:
        rounds = [turns | _decided(table, round_, turns) for round_, turns in zip(teams.rounds, rounds, strict=True)]
    return table._replace(
        players={
            number: _as_player(team, tuple([turns.get(number, ABSENT) for turns in rounds]), score)
            for number, team in teams.by_number.items()
        },
        scoring=rules.scoring(score, games),
        separations=teams.separations,
        teams=teams._replace(game_scoring=games),
    )


def for_pairing(table: Crosstable) -> Crosstable:
    """A table of teams in which every open board is a draw (C.04.2 art. 3.1). Any other table stays as it is."""
    if not table.of_teams:
        return table
    drawn = team_table(table._replace(teams=teams_in(table).with_open_games_drawn()))
    players = {number: team._replace(turns=drawn.players[number].turns) for number, team in table.players.items()}
    return drawn._replace(players=players)


def _turns(round_: TeamRound, games: Scoring, score: Score, eliminates: bool) -> dict[int, Turn]:
    """Game points count at once, and a match once it is decided. In a knockout nobody goes through before its end."""
    turns = {number: Turn(bye) for number, bye in round_.byes.items()}
    for match in round_.matches:
        outcomes, game_points, _played = match.score(games)
        white, black, postponed = None, None, False
        if outcomes[0] is Outcome.PENDING:
            if match.is_decided(games) and not eliminates:
                outcomes = match.score(games, open_games_drawn=True).outcomes
            else:
                postponed = all(board.postponed for board in match.boards if Outcome.PENDING in board.outcomes)
        if score == Score.GAME_POINTS and (any(game_points) or not match.pending):
            white, black = game_points
        table = match.table
        turns[match.white] = Turn(outcomes[0], match.black, Colour.WHITE, True, table, None, (), white, postponed)
        turns[match.black] = Turn(outcomes[1], match.white, Colour.BLACK, True, table, None, (), black, postponed)
    return turns


def decision_in(table: Crosstable, match: TeamMatch) -> "Decision | None":
    """In a knockout, who went through and why, unless the game points tell."""
    return cast("TeamMatchRules", table.match_rules).decision(match, table.game_scoring)


def _decided(table: Crosstable, round_: TeamRound, turns: Mapping[int, Turn]) -> dict[int, Turn]:
    decided = {}
    for match in round_.matches:
        if decision := decision_in(table, match):
            winner, loser = decision.winner, turns[decision.winner].opponent
            won, lost = (Outcome.WIN, Outcome.LOSS) if match.played else (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS)
            decided[winner] = turns[winner]._replace(outcome=won, ruling=match.ruling)
            decided[loser] = turns[loser]._replace(outcome=lost)
    return decided


def _as_player(team: Team, turns: tuple[Turn, ...], score: Score) -> Player:
    return Player(
        number=team.number,
        name=team.name,
        rating=team.rating,
        turns=turns,
        federation=team.federation,
        club=team.club,
        byes_ahead=team.byes_ahead,
        virtual_points=team.virtual_points,
        adjustments=tuple((number, given.of(score)) for number, given in team.adjustments if given.of(score)),
        struck_out=team.struck_out,
        play_off=team.play_off,
        play_off_on_points=team.play_off_on_points,
        id=team.id,
        withdrawn_from=team.withdrawn_from,
        expelled=team.expelled,
        typed_tiebreak=team.typed_tiebreak,
    )
