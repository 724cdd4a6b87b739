"""Results that come from someone without an account: what they may replace, and players' reports from start to end."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from django.contrib.auth.models import User

from players.shared.messages import Counted, Message
from players.shared.refusals import Refused
from tournaments.actions.change import Confirmed, NeedsConfirmation, ask_first, changing, log
from tournaments.actions.results import GameGone, Reporter, enter_result, result_lines
from tournaments.actions.settings import change_settings
from tournaments.models import Game, Match, Tournament
from tournaments.models.games import is_earlier
from tournaments.models.result_report import OpenReport, open_reports, reports_of
from tournaments.models.tournament import new_key
from tournaments.rules.crosstable import Result

REPORTABLE = (Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS)  # A forfeit is for the arbiter to declare.
MOST_REPORTS = 10  # of one game, so that whoever holds its code cannot flood the log


def may_enter(tournament: Tournament, game: Game, reporter: Reporter) -> bool:
    """A report fills an open game, or corrects its sender's own entry for as long as that round is being played.

    Two opponents share one code, so only a captain is known to be correcting an entry of their own.
    """
    if not (game.white_id and game.black_id):
        return False
    if game.recorded.pending:
        return True
    if reporter.captain_of is None:
        return False
    latest, number = result_lines(game).first(), game.round.number
    own = latest and (latest.captain_of_id, latest.result_after) == (reporter.captain_of.pk, game.recorded.code)
    return bool(own) and number in tournament.progress.missing and not is_earlier(tournament, number)


def enter_reported(tournament: Tournament, game: Game, result: Result, reporter: Reporter) -> None:
    """What staff have said about rating the game stays."""
    enter_result(tournament, None, game.pk, game.recorded._replace(result=result), reporter=reporter)


def report_results(match: Match, results: Mapping[int, Result], reporter: Reporter) -> None:
    """What the players say of this match's games, by game id."""
    if not results:
        raise Refused(Message("Choose a result first."))
    if not set(results.values()) <= set(REPORTABLE):
        raise Refused(Message("Only a win, a draw or a loss can be reported. For anything else, tell the arbiter."))
    tournament = match.round.tournament
    with changing(tournament, may_lag=True):
        if not tournament.takes_reports:
            raise Refused(Message("Results can no longer be reported here. Please tell the arbiter."))
        games = match.games.filter(round__published=True).select_related("round", "match").in_order()
        ids = [pk for pk in games.values_list("pk", flat=True) if pk in results]
        if len(ids) < len(results):
            raise GameGone
        for pk in ids:
            # A knockout match drops its remaining games as soon as it is decided.
            if game := games.filter(pk=pk).first():
                _take_report(tournament, game, results[pk], reporter)


def _take_report(tournament: Tournament, game: Game, result: Result, reporter: Reporter) -> None:
    if game.log.exclude(reported_by="").filter(result_after="").count() >= MOST_REPORTS:
        raise Refused(Message("This game has been reported too often. Please tell the arbiter."))
    earlier, is_open = set(game.reports.values_list("result", flat=True)), may_enter(tournament, game, reporter)
    agrees = earlier <= {result}
    if is_open or earlier:
        game.reports.get_or_create(result=result)
        action = Message("Reported a result") if agrees else Message("Disputed a result")
    else:
        action = Message("Reported a result after staff had entered one")
    _log(tournament, None, action, game, after=result.label, reported_by=reporter.by)
    if is_open and agrees and tournament.player_reports == Tournament.Reports.AT_ONCE:
        # A result that would undo something else needs an arbiter's answer, so its report waits.
        with suppress(NeedsConfirmation):
            enter_reported(tournament, game, result, reporter)


def accept_reports(tournament: Tournament, user: User, keys: Collection[str], confirmed: Confirmed = False) -> None:
    """Waiting reports, by their keys. One that has been disputed or overtaken since is left as it is."""
    with changing(tournament, may_lag=True):
        for game, (result,) in _as_seen(tournament, keys, disputed=False):
            with suppress(GameGone):  # An earlier game has just decided this knockout match.
                enter_result(tournament, user, game.pk, game.recorded._replace(result=result), confirmed=confirmed)


def reject_report(tournament: Tournament, user: User, key: str) -> None:
    """The players can then report that game afresh."""
    with changing(tournament, may_lag=True):
        ((game, (result,)),) = _as_seen(tournament, [key], disputed=False)
        game.reports.all().delete()
        _log(tournament, user, Message("Rejected a report"), game, after=result.label)


def settle_dispute(tournament: Tournament, user: User, key: str, result: Result, confirmed: Confirmed = False) -> None:
    """The result then is a staff entry, even if it is the one that stood."""
    with changing(tournament, may_lag=True):
        ((game, results),) = _as_seen(tournament, [key], disputed=True)
        if result not in results:
            raise Refused(Message("Nobody has reported that result."))
        game.reports.all().delete()
        _log(tournament, user, Message("Settled a dispute"), game, after=result.label)
        enter_result(tournament, user, game.pk, game.recorded._replace(result=result), confirmed=confirmed)


def _as_seen(tournament: Tournament, keys: Collection[str], *, disputed: bool) -> list[OpenReport]:
    found = [each for each in open_reports(tournament) if each.key in keys and each.disputed == disputed]
    if not found:
        raise Refused(Message("The reports have changed in the meantime. Please look at them again."))
    return found


def _log(tournament: Tournament, user: User | None, action: Message, game: Game, **details: Any) -> None:
    place = {"round_number": game.round.number, "board": game.match.table}
    log(tournament, user, action, game=game, entry_id=game.white_id, opponent_id=game.black_id, **place, **details)


def set_player_reports(tournament: Tournament, user: User, choice: str, confirmed: Confirmed = False) -> None:
    with changing(tournament):
        if choice and tournament.for_teams:
            raise Refused(Message("In a team event the captains report the results."))
        if not choice:
            if count := len(open_reports(tournament)):
                dropped = Counted(
                    "The waiting or disputed reports of %(count)d game are dropped.",
                    "The waiting or disputed reports of %(count)d games are dropped.",
                    count=count,
                )
                ask_first(confirmed, Message("Stop taking reports?"), dropped, button=Message("Stop taking reports"))
            reports_of(tournament).delete()
        change_settings(tournament, user, confirmed, player_reports=choice)


def renew_codes(tournament: Tournament, user: User, confirmed: Confirmed = False) -> None:
    with changing(tournament):
        button = Message("Make new codes")
        ask_first(
            confirmed,
            Message("Make new codes?"),
            Message("Every code that has been printed stops working."),
            button=button,
        )
        tournament.report_key = new_key()
        tournament.save(update_fields=["report_key"])
        log(tournament, user, Message("Made new codes for reporting"))


def set_kiosk(tournament: Tournament, user: User, *, is_open: bool) -> None:
    """A kiosk serves all sections of an event, so a new link ends theirs too."""
    with changing(tournament):
        if tournament.event_id:
            Tournament.objects.filter(event=tournament.event_id).exclude(kiosk_key="").update(kiosk_key="")
        tournament.kiosk_key = new_key() if is_open else ""
        tournament.save(update_fields=["kiosk_key"])
        log(tournament, user, Message("Made a new kiosk link") if is_open else Message("Closed the kiosk"))
