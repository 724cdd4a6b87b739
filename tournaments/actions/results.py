"""Entering and correcting results. The number of queries does not depend on the size of the field."""

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from players.shared.refusals import Refused
from tournaments.actions.change import NeedsConfirmation, changing, log
from tournaments.actions.leavers import strike_out_leavers
from tournaments.actions.rating import recalculate_ratings
from tournaments.models import LogLine, Seat, Tournament
from tournaments.models.games import StoredGame, games_of, is_earlier, verdict_text
from tournaments.rules.crosstable import Outcome, Result
from tournaments.rules.verdict import Verdict


class Conflict(Refused):
    """The board holds another result than the sender saw. `line` is the latest about it in the log."""

    def __init__(self, board: int, stored: Verdict, line: LogLine | None) -> None:
        facts = {"board": board, "result": verdict_text(stored)}
        text = _("Board %(board)d now has %(result)s.")
        if line and line.user and line.verdict_after == stored.code:
            facts |= {"who": line.user.get_username(), "time": f"{localtime(line.at):%H:%M}"}
            text = _("Board %(board)d now has %(result)s, entered by %(who)s at %(time)s.")
        super().__init__(text % facts)
        self.stored = stored


class OtherPlayers(Refused):
    """The game that the sender saw is no longer on that board."""


class EarlierRound(NeedsConfirmation):
    """Later rounds were paired on the result that is to be replaced."""


def enter_result(
    tournament: Tournament,
    user: User | None,
    number: int,
    board: int,
    verdict: Verdict | Result,
    *,
    seen: StoredGame | None = None,
    confirmed: bool = False,
) -> Verdict:
    """Enters, corrects or (with PENDING) clears a result, if the board still is as `seen`. Returns what it replaced."""
    verdict = (Verdict(verdict) if isinstance(verdict, Result) else verdict).tidied()
    with changing(tournament):
        open_seats = Seat.objects.filter(round=OuterRef("pk"), outcome=Outcome.PENDING)
        from_here = tournament.rounds.filter(published=True, number__gte=number).annotate(open=Exists(open_seats))
        rounds = list(from_here.values_list("id", "number", "open"))
        if not rounds or rounds[0][1] != number:
            raise OtherPlayers(_("Round %d is not published.") % number)
        seats = Seat.objects.filter(round=rounds[0][0])
        game = games_of(seats.filter(board=board)).get(board)
        if game is None:
            raise OtherPlayers(_("Round %(number)d has no board %(board)d.") % {"number": number, "board": board})
        if seen and seen.pair != game.pair:
            raise OtherPlayers(_("The pairing on board %d has changed.") % board)
        stored = game.verdict
        if stored == verdict:
            return stored
        history = history_of(number, game)
        if seen and seen.verdict != stored:
            raise Conflict(board, stored, history.first())
        if not stored.pending and not confirmed and is_earlier(tournament, number):
            raise EarlierRound(_("Correct a result of round %d?") % number, _("The pairings made since then stand."))

        for side, entry in enumerate(game.pair):
            rated_as = verdict.rated_as.outcomes[side] if verdict.rated_as else ""
            seats.filter(entry=entry).update(
                outcome=verdict.result.outcomes[side], rated=verdict.rated, rated_as=rated_as
            )
        log(
            tournament,
            user,
            _action(stored, verdict),
            round_number=number,
            board=board,
            entry_id=game.pair[0],
            opponent_id=game.pair[1],
            before=verdict_text(stored),
            after=verdict_text(verdict),
            verdict_before=stored.code,
            verdict_after=verdict.code,
            # A result that is cleared and then entered afresh is a correction too.
            public=not stored.pending
            or history.filter(pk__in=history[:1], public=True, verdict_after=stored.code).exists(),
        )
        strike_out_leavers(tournament)
        counted = not all(still_open for _id, _number, still_open in rounds)
        if counted or not seats.filter(outcome=Outcome.PENDING).exists():
            recalculate_ratings(tournament)
        return stored


def undo_result(tournament: Tournament, user: User | None, line: LogLine, *, confirmed: bool = False) -> None:
    """Puts back what a line of the log replaced, if the game is still as that line left it."""
    if not (line.verdict_after and line.round_number and line.board and line.entry_id and line.opponent_id):
        raise Refused(_("Only a result can be undone from the log."))
    seen = StoredGame((line.entry_id, line.opponent_id), Verdict.from_code(line.verdict_after))
    verdict = Verdict.from_code(line.verdict_before)
    enter_result(tournament, user, line.round_number, line.board, verdict, seen=seen, confirmed=confirmed)


def history_of(number: int, game: StoredGame) -> QuerySet[LogLine]:
    """The log's lines about this game's result, newest first."""
    return LogLine.objects.filter(round_number=number, entry__in=game.pair, opponent__in=game.pair).exclude(
        verdict_after=""
    )


def keep_in(tournament: Tournament, user: User | None, number: int, entry: int) -> None:
    """Records that a player who lost by forfeit is still to be paired."""
    with changing(tournament):
        seat = Seat.objects.filter(round__tournament=tournament, round__number=number, entry=entry, stays_in=False)
        if seat.filter(outcome=Outcome.FORFEIT_LOSS).update(stays_in=True):
            action = gettext_noop("Kept a player in after a forfeit")
            log(tournament, user, action, round_number=number, entry_id=entry)


def _action(stored: Verdict, verdict: Verdict) -> str:
    if stored.result == verdict.result:
        return gettext_noop("Changed how a game is rated")
    if stored.pending:
        return gettext_noop("Entered a result")
    return gettext_noop("Cleared a result") if verdict.pending else gettext_noop("Corrected a result")
