"""What FIDE mode has to say about a result that is entered or changed after play has moved on."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User

from players.shared.messages import Message
from tournaments.actions.fide_mode import forbid, is_closed, note
from tournaments.models import Game, Match, Tournament
from tournaments.models.games import is_earlier
from tournaments.models.history import rests_on_results
from tournaments.rules.crosstable import Result
from tournaments.rules.fide_mode import CHANGEABLE_ROUNDS, CORRECTED, LATE_RESULT, RATING_ONLY, TOO_OLD, FideRule
from tournaments.rules.recorded_result import RecordedResult

PUBLISHED = Message("Published a round")


def rule_for_result(tournament: Tournament, game: Game, wanted: RecordedResult) -> FideRule | None:
    """The rule from which this change would depart. One that FIDE mode does not allow is refused."""
    stored, number = game.recorded, game.round.number
    if not tournament.in_fide_mode or (stored.pending and wanted.pending) or not is_earlier(tournament, number):
        return None
    if stored.result == wanted.result:
        return RATING_ONLY
    if not stored.pending:
        if result_stands(tournament, game):
            forbid(tournament, Message("Before the last two rounds, a result can be corrected for rating only."))
        return CORRECTED
    if game.log.filter(public=True).exclude(result_after="").exists():
        return CORRECTED  # It had a result, which was cleared.
    return LATE_RESULT if rests_on_results(tournament) and wanted.result is not Result.DRAW else None


def result_stands(tournament: Tournament, game: Game) -> bool:
    """Whether the game's result can now be corrected for rating only."""
    closed = is_closed(tournament, game.round.number)
    return closed and not game.recorded.pending and not _came_in_lately(tournament, game)


@contextmanager
def watching_match(tournament: Tournament, user: User | None, match: Match) -> Iterator[list[Message]]:
    """The same for what changes a match otherwise than by a result. The list then has what the arbiter must be told."""
    reasons: list[Message] = []
    number = match.round.number
    if not (tournament.in_fide_mode and is_earlier(tournament, number)):
        yield reasons
        return
    closed, winner, (results, players) = is_closed(tournament, number), match.named_winner, _state(match)
    yield reasons
    results_now, players_now = _state(match)
    if winner != match.named_winner or not results <= results_now:
        if closed:
            forbid(tournament, TOO_OLD)
        rule = CORRECTED
    elif results != results_now and rests_on_results(tournament):
        rule = LATE_RESULT
    elif not players <= players_now:
        rule = RATING_ONLY
    else:
        return
    first, second = match.seats.order_by("side").values_list("entry", flat=True)
    note(tournament, user, rule, round_number=number, board=match.table, entry_id=first, opponent_id=second)
    reasons.append(rule.says)


def _state(match: Match) -> tuple[set[tuple[object, ...]], set[tuple[object, ...]]]:
    """Of the games that have ended, the colours and results, and who played them."""
    games = match.games.exclude(result=Result.PENDING)
    return set(games.values_list("board", "order", "white_side", "result")), set(games.values_list("white", "black"))


def _came_in_lately(tournament: Tournament, game: Game) -> bool:
    """A postponed game counts as one of the round in which its result came in, so that a slip can be put right."""
    line = game.log.filter(result_before=RecordedResult(postponed=True).code).exclude(result_after="").last()
    if line is None:
        return False
    return tournament.log.filter(action=PUBLISHED.template, pk__gt=line.pk).count() < CHANGEABLE_ROUNDS
