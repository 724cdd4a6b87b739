"""A round's matches, seats and games: reading and writing who plays whom, and what is still open."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from players.shared.bulk import insert_rows
from players.shared.plain_sql import fetch, find_joined
from tournaments.models.entry import Entry
from tournaments.models.game import Game
from tournaments.models.round import Match, Round, Seat
from tournaments.models.tournament import Tournament
from tournaments.rules.crosstable import Colour, Outcome, Result
from tournaments.rules.matches import MatchRules
from tournaments.rules.recorded_result import FORFEIT_RESULTS, RecordedResult
from tournaments.rules.seating import Seating

_AWAITING = """
    SELECT number, EXISTS (SELECT 1 FROM tournaments_game WHERE round_id = round.id AND result = %s AND NOT postponed)
    FROM tournaments_round round WHERE tournament_id = %s AND published AND number >= %s
"""
_PUBLISHED_GAME = """
    JOIN tournaments_round ON tournaments_round.id = tournaments_game.round_id
    JOIN tournaments_match ON tournaments_match.id = tournaments_game.match_id
    WHERE tournaments_game.id = %s AND tournaments_round.tournament_id = %s AND tournaments_round.published
"""


class NewGame(NamedTuple):
    colour: Colour = Colour.WHITE  # of the match's first competitor
    recorded: RecordedResult = RecordedResult()
    players: tuple[int | None, int | None] | None = None  # in a team match, those of the first team and the second
    stage: int = 0


class NewMatch(NamedTuple):
    round: int  # ids, as are the players
    table: int
    first: int
    second: int
    games: Sequence[NewGame]
    released: bool = True
    day: date | None = None
    named_winner: int | None = None
    ruling: str = ""


def seating_of(round_: Round) -> Seating:
    rows = list(round_.seats.order_by("match__table", "side", "entry_id").values_list("match__table", "entry", "bye"))
    playing = [(table, entry) for table, entry, bye in rows if not bye]
    return Seating(
        {table: (first, second) for (table, first), (_, second) in zip(playing[::2], playing[1::2], strict=True)},
        {entry: Outcome(bye) for _table, entry, bye in rows if bye},
    )


def store_seating(round_: Round, old: Seating, new: Seating, rules: MatchRules) -> None:
    """Writes what differs. A match that changes at all is replaced, games included, so no result outlives its pair."""
    round_.matches.filter(table__in=[table for table, _pair in old.boards.items() - new.boards.items()]).delete()
    round_.seats.filter(entry__in=[entry for entry, _bye in old.byes.items() - new.byes.items()]).delete()
    games = [NewGame(colour, players=(None, None) if rules.has_line_ups else None) for colour in rules.colours()]
    added = sorted(new.boards.items() - old.boards.items())
    store_matches([NewMatch(round_.pk, table, *pair, games, not rules.has_line_ups) for table, pair in added])
    store_byes((round_.pk, entry, bye) for entry, bye in new.byes.items() - old.byes.items())


def store_matches(matches: Sequence[NewMatch]) -> None:
    """Each with its two seats and its games."""
    rows = ((m.round, m.table, m.released, m.day and m.day.isoformat(), m.named_winner, m.ruling) for m in matches)
    insert_rows(Match, ("round_id", "table", "released", "day", "named_winner", "ruling"), rows)
    stored = Match.objects.filter(round__in={match.round for match in matches}).values_list("round", "table", "id")
    ids = {(round_id, table): pk for round_id, table, pk in stored}
    sides = Seat.Side.values
    today = timezone.localdate().isoformat()
    seats, games = [], []
    for round_id, table, first, second, new_games, _released, own_day, _winner, _ruling in matches:
        pk = ids[round_id, table]
        seats += [(round_id, pk, first, sides[0]), (round_id, pk, second, sides[1])]
        for number, (colour, recorded, fielded, stage) in enumerate(new_games, 1):
            place = (number, 1) if fielded else (1, number)
            one, other = fielded or (first, second)
            seated = (one, other, sides[0]) if colour is Colour.WHITE else (other, one, sides[1])
            days = own_day and own_day.isoformat(), None if recorded.pending else today
            result = str(recorded.result), recorded.rated, str(recorded.rated_as or ""), recorded.postponed
            games.append((round_id, pk, *place, stage, *seated, *result, *days))
    insert_rows(Seat, ("round_id", "match_id", "entry_id", "side"), seats)
    columns = "round_id", "match_id", "board", "order", "stage", "white_id", "black_id", "white_side"
    insert_rows(Game, (*columns, "result", "rated", "rated_as", "postponed", "day", "result_day"), games)


def store_byes(byes: Iterable[tuple[int, int, Outcome]]) -> None:
    """Each is a round's id, an entry's id and the kind of bye."""
    insert_rows(Seat, ("round_id", "entry_id", "bye"), ((round_id, entry, str(bye)) for round_id, entry, bye in byes))


def published_game(tournament: Tournament, game_id: int) -> Game | None:
    """With its round and its match."""
    if not (found := find_joined((Game, Round, Match), _PUBLISHED_GAME, [game_id, tournament.pk])):
        return None
    game: Game = found[0]
    game.round, game.match = found[1:]
    return game


def forfeit_losers(games: QuerySet[Game]) -> dict[int, int]:
    """By competitor, the id of the game that was lost so. In a longer match that means every one of its games."""
    forfeited = games.filter(match__in=games.filter(result__in=FORFEIT_RESULTS).values("match"))
    lost, came = {}, set()
    seats = Seat.objects.filter(match__games__in=forfeited.values("pk"))
    rows = seats.values_list("entry", "side", "match__games", "match__games__white_side", "match__games__result")
    for entry, side, game, white_side, result in rows.order_by("match__table", "match__games", "side"):
        if result[side != white_side] == Outcome.FORFEIT_LOSS:
            lost[entry] = game
        else:
            came.add(entry)
    return {entry: game for entry, game in lost.items() if entry not in came}


def undecided_forfeits(tournament: Tournament, number: int) -> list[tuple[int, Entry]]:
    """Those who lost the latest round by forfeit, and of whom the arbiter has not yet said whether they stay in.

    Each comes after the id of that game.
    """
    latest = tournament.round_being_played
    if tournament.structure.fixed_schedule:
        latest -= 1  # The next round is out already, so it is "being played" as soon as this one is complete.
    if tournament.structure.eliminates or not latest <= number < tournament.rounds_planned:
        return []
    lost = forfeit_losers(Game.objects.filter(round__tournament=tournament, round__number=number))
    undecided = tournament.competitors.filter(pk__in=lost, seats__round__number=number, seats__stays_in=False)
    entries = undecided.exclude(withdrawn_from__lte=number + 1).in_bulk()
    return [(game, entries[pk]) for pk, game in lost.items() if pk in entries]


def is_earlier(tournament: Tournament, number: int) -> bool:
    """Whether play has moved on from this round. In a round robin, later rounds may just be published ahead."""
    awaiting = rounds_awaiting(tournament, number)
    if tournament.structure.fixed_schedule and awaiting.get(number):
        return False
    return max(awaiting, default=0) > number


def last_round_begun(tournament: Tournament) -> int:
    """The last published round, not counting those that a round robin has published ahead."""
    awaiting = rounds_awaiting(tournament, 1)
    open_rounds = [number for number, awaits in awaiting.items() if awaits and tournament.structure.fixed_schedule]
    return min(open_rounds, default=len(awaiting))


def rounds_awaiting(tournament: Tournament, first: int) -> dict[int, bool]:
    """For each published round from the `first` on, whether it is waiting for a result."""
    return {number: bool(awaits) for number, awaits in fetch(_AWAITING, [Result.PENDING.value, tournament.pk, first])}
