"""Entering and correcting results. The number of queries does not depend on the size of the field."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.timezone import localtime

from players.shared.messages import Message
from players.shared.plain_sql import fetch
from players.shared.refusals import Refused
from tournaments.actions.change import Confirmed, NeedsConfirmation, changing, log
from tournaments.actions.fide_mode import note
from tournaments.actions.fide_results import rule_for_result
from tournaments.actions.knockout.bracket import following_through
from tournaments.actions.leavers import strike_out_leavers
from tournaments.actions.rating import rate_result
from tournaments.actions.season import include_game
from tournaments.models import Entry, Game, LogLine, Seat, Tournament
from tournaments.models.games import forfeit_losers, is_earlier, published_game, rounds_awaiting
from tournaments.models.revisions import show_at_once
from tournaments.rules.crosstable import Outcome, Result
from tournaments.rules.fide_mode import LATE_RESULT, FideRule
from tournaments.rules.recorded_result import FORFEIT_RESULTS, PLAYED_RESULTS, RecordedResult

_LAST_RESULT_LINE = """
    SELECT public, result_after FROM tournaments_logline
    WHERE game_id = %s AND result_after <> '' ORDER BY id DESC LIMIT 1
"""


class Conflict(Refused):
    """The game's result has changed since the sender saw it."""

    def __init__(self, game: Game) -> None:
        board, result, line = game.match.table, game.recorded.text, result_lines(game).first()
        if line and line.user and line.result_after == game.recorded.code:
            message = Message(
                "Board %(board)s now has %(result)s, entered by %(who)s at %(time)s.",
                board=board,
                result=result,
                who=line.user.get_username(),
                time=f"{localtime(line.at):%H:%M}",
            )
        else:
            message = Message("Board %(board)s now has %(result)s.", board=board, result=result)
        super().__init__(message)
        self.game = game


class GameGone(Refused):
    def __init__(self) -> None:
        super().__init__(Message("That game is no longer in the pairings: they were changed or taken back."))


class EarlierRound(NeedsConfirmation):
    """Later rounds were paired on the result that is to be replaced, or in a knockout, later games played on it."""

    def __init__(self, game: Game, undone: Sequence[Message] = (), rule: FideRule | None = None) -> None:
        question = Message("Correct a result of round %(number)s?", number=game.round.number)
        button = Message("Correct the result")
        if rule is LATE_RESULT:
            question, button = rule.question, rule.button
        reasons = undone or [Message("The pairings made since then stand.")]
        super().__init__(question, *reasons, *([rule.says] if rule else []), button=button)
        self.game, self.undone, self.rule = game, undone, rule


class Reporter(NamedTuple):
    """Who sent a result without an account: a team's captain, or a game's players."""

    captain_of: Entry | None = None
    by: str = ""  # how the players sent it: a LogLine.Source


class Entered(NamedTuple):
    game: Game  # as it is now
    replaced: RecordedResult


def enter_result(
    tournament: Tournament,
    user: User | None,
    game_id: int,
    result: RecordedResult | Result,
    *,
    seen: Collection[str] | None = None,
    stamp: str = "",
    confirmed: Confirmed = False,
    reporter: Reporter | None = None,
) -> Entered:
    """Enters, corrects or (with PENDING) clears a result, or postpones the game.

    With `seen`, it replaces only what is stored under one of those stamps. A sender who may never get the answer
    chooses the new `stamp` itself, and can so name its own earlier attempts in `seen`.
    """
    wanted = (RecordedResult(result) if isinstance(result, Result) else result).tidied()
    with changing(tournament, may_lag=True):
        game = find_game(tournament, game_id)
        stored = game.recorded
        if game.stage:
            wanted = wanted._replace(rated=False).tidied()
        if not (game.white_id and game.black_id):
            _check_empty_board(game, wanted)
            show_at_once(tournament)  # No player's turn may show this result, and pages would then miss it.
        if seen is not None and game.stamp not in seen:
            if stored != wanted:
                raise Conflict(game)
        elif stored != wanted:
            if wanted.pending and game.match.named_winner:
                raise Refused(Message("The arbiter has named the winner of this match. Take that back first."))
            earlier = not stored.pending and is_earlier(tournament, game.round.number)
            if rule := rule_for_result(tournament, game, wanted):
                _note(tournament, user, rule, game, wanted)
            with following_through(tournament, user, game.round, game.match.table) as undone:
                _replace(tournament, user, game, wanted, stamp, reporter)
            if earlier or undone or rule:
                asking = EarlierRound(game, undone, rule)
                if confirmed is not True and asking.key not in (confirmed or ()):
                    raise asking
        elif stamp:
            # Nothing else changes, but an earlier attempt that is still on its way must not be stored after this one.
            game.stamp = stamp
            game.save(update_fields=["stamp"])
        return Entered(game, stored)


def find_game(tournament: Tournament, game_id: int) -> Game:
    """One of a published round."""
    if not (game := published_game(tournament, game_id)):
        raise GameGone
    return game


def result_lines(game: Game) -> QuerySet[LogLine]:
    """The lines of the log that changed its result, newest first."""
    return game.log.exclude(result_after="")


def undo_result(tournament: Tournament, user: User | None, line: LogLine, *, confirmed: Confirmed = False) -> None:
    """Puts back what a line of the log replaced, if the game is still as that line left it."""
    if not line.result_after:
        raise Refused(Message("Only a result can be undone from the log."))
    with changing(tournament):
        game = find_game(tournament, line.game_id or 0)
        if game.white_id != line.entry_id:  # the colours were swapped since
            raise GameGone
        seen = [game.stamp] if game.recorded.code == line.result_after else []
        before = RecordedResult.from_code(line.result_before)
        enter_result(tournament, user, game.pk, before, seen=seen, confirmed=confirmed)


def keep_in(tournament: Tournament, user: User | None, number: int, entry: int) -> None:
    """Records that a player who lost by forfeit is still to be paired."""
    with changing(tournament):
        games = Game.objects.filter(round__tournament=tournament, round__number=number, match__seats__entry=entry)
        seat = Seat.objects.filter(round__tournament=tournament, round__number=number, entry=entry, stays_in=False)
        if entry in forfeit_losers(games) and seat.update(stays_in=True):
            action = (
                Message("Kept a team in after a forfeit")
                if tournament.for_teams
                else Message("Kept a player in after a forfeit")
            )
            log(tournament, user, action, round_number=number, entry_id=entry)


def _check_empty_board(game: Game, wanted: RecordedResult) -> None:
    if not game.match.released:
        raise Refused(Message("The line-ups of match %(number)d have not been released.", number=game.match.table))
    empty = [outcome for entry, outcome in zip((game.white_id, game.black_id), wanted.result, strict=True) if not entry]
    if set(empty) != {Outcome.FORFEIT_LOSS} or wanted.result not in FORFEIT_RESULTS or wanted.rated_as:
        raise Refused(Message("An empty board is lost by forfeit. If someone played there, change the line-up first."))


def _note(tournament: Tournament, user: User | None, rule: FideRule, game: Game, wanted: RecordedResult) -> None:
    place = {"round_number": game.round.number, "board": game.match.table}
    players = {"entry_id": game.white_id, "opponent_id": game.black_id}
    note(tournament, user, rule, **place, **players, before=game.recorded.text, after=wanted.text)
    show_at_once(tournament)


def _replace(
    tournament: Tournament, user: User | None, game: Game, wanted: RecordedResult, stamp: str, reporter: Reporter | None
) -> None:
    stored, number = game.recorded, game.round.number
    both_played = stored.result in PLAYED_RESULTS and wanted.result in PLAYED_RESULTS
    was_over = not (both_played or stored.pending) and _is_over_from(tournament, number)
    game.record(wanted, stamp)
    if tournament.takes_reports and reporter is None and stored.result != wanted.result:
        game.reports.all().delete()  # What staff enter settles whatever the players have reported.
    # A result that is cleared and then entered afresh is a correction too.
    cleared = stored.pending and fetch(_LAST_RESULT_LINE, [game.pk]) == [(True, stored.code)]
    log(
        tournament,
        user,
        _action(stored, wanted),
        captain_of=reporter.captain_of if reporter else None,
        reported_by=reporter.by if reporter else "",
        game=game,
        round_number=number,
        board=game.match.table,
        entry_id=game.white_id,
        opponent_id=game.black_id,
        before=stored.text,
        after=wanted.text,
        result_before=stored.code,
        result_after=wanted.code,
        public=cleared or not stored.pending,
    )
    strike_out_leavers(tournament)
    if stored.postponed or wanted.postponed:
        show_at_once(tournament)  # The list of outstanding games changes, and perhaps the round being played.
    if not both_played and (was_over or _is_over_from(tournament, number)):
        show_at_once(tournament)  # The round may have become complete, or stopped being so.
    rate_result(tournament, game, stored)
    include_game(tournament, game)


def _is_over_from(tournament: Tournament, number: int) -> bool:
    """Whether this round or a later one awaits no result."""
    return not all(rounds_awaiting(tournament, number).values())


def _action(stored: RecordedResult, wanted: RecordedResult) -> Message:
    if wanted.pending and stored.postponed != wanted.postponed:
        return Message("Postponed a game") if wanted.postponed else Message("Lifted a postponement")
    if stored.result == wanted.result:
        return Message("Changed how a game is rated")
    if stored.pending:
        return Message("Entered a result")
    return Message("Cleared a result") if wanted.pending else Message("Corrected a result")
