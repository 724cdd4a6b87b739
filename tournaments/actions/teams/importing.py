"""Storing the teams and matches of an event that was read from a file."""

from collections.abc import Mapping

from tournaments.models import Adjustment, Entry, RosterPlace, Round, Team, Tournament
from tournaments.models.games import NewGame, NewMatch, store_byes, store_matches
from tournaments.rules.boards import boards_by_round
from tournaments.rules.crosstable import Colour, Crosstable, Outcome, Result
from tournaments.rules.recorded_result import RecordedResult
from tournaments.rules.teams.teams import Board, TeamRound


def store_teams(
    tournament: Tournament, table: Crosstable, players: Mapping[int, int], withdrawals: Mapping[int, int | None]
) -> dict[int, int]:
    """`players` has the stored players' ids by number. Returns the teams' ids by number."""
    assert table.teams
    teams = table.teams.by_number
    entries = Entry.with_teams.bulk_create(
        Entry(
            tournament=tournament,
            name=team.name[:100],
            club=team.club[:100],
            federation=team.federation,
            number=number,
            rating=team.rating,
            withdrawn_from=withdrawals[team.number],
            struck_out=team.struck_out,
            expelled=team.expelled,
            no_half_point_byes=team.no_half_point_byes,
            typed_tiebreak=team.typed_tiebreak,
            virtual_points=list(team.virtual_points) or None,
            play_off=team.play_off,
            play_off_on_points=team.play_off_on_points,
        )
        for number, team in enumerate(teams.values(), 1)
    )
    ids = {number: entry.pk for number, entry in zip(teams, entries, strict=True)}
    Team.objects.bulk_create(Team(entry_id=ids[number], captain=team.captain[:100]) for number, team in teams.items())
    RosterPlace.objects.bulk_create(
        RosterPlace(entry_id=players[player], team_id=ids[number], place=place)
        for number, team in teams.items()
        for place, player in enumerate(team.roster, 1)
    )
    Adjustment.objects.bulk_create(
        Adjustment(entry_id=ids[number], round_number=given_in, points=match_points, game_points=game_points)
        for number, team in teams.items()
        for given_in, (match_points, game_points) in team.adjustments
    )
    for number, (round_, tables) in enumerate(
        zip(table.teams.rounds, boards_by_round(table.competitors), strict=True), 1
    ):
        round_ = round_._replace(matches=tuple(match._replace(table=tables[match.white]) for match in round_.matches))
        _store_round(
            Round.objects.create(tournament=tournament, number=number, published=True), round_, table, players, ids
        )
    return ids


def _store_round(
    stored: Round, round_: TeamRound, table: Crosstable, players: Mapping[int, int], teams: Mapping[int, int]
) -> None:
    def game(board: Board, colour: Colour) -> NewGame:
        """Where two players met, their own turns know the colours that they really had, and how the game is rated."""
        outcomes = board.outcomes if colour is Colour.WHITE else board.outcomes[::-1]
        recorded = RecordedResult(Result("".join(outcomes)), postponed=board.postponed)
        if all(board.players):
            turns = [table.players[player].turns[stored.number - 1] for player in board.players]
            colour = turns[0].colour or colour
            recorded = RecordedResult.from_turns(*(turns if colour is Colour.WHITE else turns[::-1]))
        return NewGame(colour, recorded, (players.get(board.players[0]), players.get(board.players[1])))

    colours = table.match_rules.colours()
    matches = [
        NewMatch(
            *(stored.pk, match.table, teams[match.white], teams[match.black]),
            [game(board, colour) for board, colour in zip(match.boards, colours, strict=True)],
            released=match.released and any(any(board.players) for board in match.boards),
            day=match.day,
            named_winner={match.white: 1, match.black: 2}.get(match.named_winner),
            ruling=match.ruling,
        )
        for match in round_.matches
    ]
    store_matches(matches)
    playing = {team for match in round_.matches for team in (match.white, match.black)}
    store_byes(
        (stored.pk, teams[team], round_.byes.get(team, Outcome.ZERO_BYE)) for team in teams if team not in playing
    )
