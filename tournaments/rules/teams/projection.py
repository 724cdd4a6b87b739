"""A team event seen with its teams as the competitors, so that structures, engines and ranking take it unchanged."""

from tournaments.rules.crosstable import ABSENT, Colour, Crosstable, Outcome, Player, Scoring, Turn
from tournaments.rules.teams.rules import Score
from tournaments.rules.teams.teams import Team, TeamRound, Teams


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
    rounds = [_turns(round_, games, score) for round_ in teams.rounds]
    return table._replace(
        players={
            number: _as_player(team, tuple([turns.get(number, ABSENT) for turns in rounds]), score)
            for number, team in teams.by_number.items()
        },
        scoring=rules.scoring(score, games),
        separations=teams.separations,
        teams=teams._replace(game_scoring=games),
    )


def _turns(round_: TeamRound, games: Scoring, score: Score) -> dict[int, Turn]:
    turns = {number: Turn(bye) for number, bye in round_.byes.items()}
    for match in round_.matches:
        outcomes, game_points, _played = match.score(games)
        white, black, postponed = None, None, False
        if outcomes[0] is Outcome.PENDING:
            postponed = all(board.postponed for board in match.boards if Outcome.PENDING in board.outcomes)
        elif score == Score.GAME_POINTS:
            white, black = game_points
        table = match.table
        turns[match.white] = Turn(outcomes[0], match.black, Colour.WHITE, True, table, None, (), white, postponed)
        turns[match.black] = Turn(outcomes[1], match.white, Colour.BLACK, True, table, None, (), black, postponed)
    return turns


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
    )
