"""What is decided for a team match as a whole: its day, and a forfeit."""

from collections.abc import Collection
from datetime import date

from django.contrib.auth.models import User
from django.db.models import F, Q

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.fide_results import watching_match
from tournaments.actions.knockout.bracket import following_through
from tournaments.actions.leavers import strike_out_leavers
from tournaments.actions.postponing import check_day
from tournaments.actions.rating import recalculate_ratings
from tournaments.actions.settings import change_settings
from tournaments.models import Match, Round, Tournament
from tournaments.rules.crosstable import Result
from tournaments.rules.recorded_result import FORFEIT_RESULTS, PLAYED_RESULTS


def find_match(tournament: Tournament, match_id: int) -> Match:
    """One of a published round. Pairing again makes new matches, so an id names the same two teams for good."""
    matches = Match.objects.filter(round__tournament=tournament, round__published=True).select_related("round")
    if tournament.for_teams and (match := matches.filter(pk=match_id).first()):
        return match
    raise Refused(Message("That match is no longer in the pairings: they were changed or taken back."))


def set_match_day(
    tournament: Tournament, user: User | None, match_id: int, day: date | None, confirmed: Confirmed = False
) -> None:
    """None is the round's day. A game that has a day of its own keeps it."""
    with changing(tournament):
        match = find_match(tournament, match_id)
        if day == match.day:
            return
        check_day(tournament, day)
        if day and day > tournament.end_date:  # The rating list dates no game after the last day.
            if not tournament.open_ended:
                longer = Message("The tournament’s last day becomes %(day)s.", day=day)
                ask_first(confirmed, Message("Set the day of this match?"), longer, button=Message("Set the day"))
            change_settings(tournament, user, confirmed, end_date=day)
        match.games.filter(Q(day=None) | Q(day=match.day)).update(day=day)
        _log(tournament, user, match, Message("Changed the day of a match"), before=match.day or "", after=day or "")
        match.day = day
        match.save(update_fields=["day"])
        recalculate_ratings(tournament)


def postpone_match(tournament: Tournament, user: User | None, match_id: int, postponed: bool) -> None:
    """Its open games no longer hold the round up, or do so again."""
    with changing(tournament):
        match = find_match(tournament, match_id)
        if match.games.pending().exclude(postponed=postponed).update(postponed=postponed):
            _log(
                tournament, user, match, Message("Postponed a match") if postponed else Message("Lifted a postponement")
            )
            note_change(tournament, match.round)


def forfeit_match(
    tournament: Tournament, user: User | None, match_id: int, absent: Collection[int], confirmed: Confirmed = False
) -> None:
    """The absent teams, given by id, lose on every board. With none, the match's forfeits are cancelled."""
    with changing(tournament):
        match = find_match(tournament, match_id)
        if played := match.games.filter(result__in=PLAYED_RESULTS).order_by("board").first():
            raise Refused(Message("Board %(number)d has a result. Clear it first.", number=played.board))
        seats = match.seats.filter(entry__in=absent)
        names = tuple(seats.values_list("entry__name", flat=True))
        if len(names) != len(set(absent)):
            raise Refused(Message("That team does not play in this match."))
        reasons = [Message("No game of it is rated.")] if names else []
        left = match.seats.filter(entry__withdrawn_from__lte=match.round.number)
        if leaver := left.exclude(entry__in=absent).first():
            raise Refused(Message("%(name)s is not playing. Bring them back first.", name=leaver.entry.name))
        check_no_ruling(match)
        with (
            watching_match(tournament, user, match) as noted,
            following_through(tournament, user, match.round, match.table) as undone,
        ):
            if corrected := match.games.filter(result__in=FORFEIT_RESULTS).set_result(Result.PENDING):
                reasons.append(Message("The forfeits that it has now are cancelled."))
            match.games.forfeit(seats)
        reasons += noted
        question = Message("Record that %(names)s lost on every board by forfeit?", names=names)
        button = Message("Record the forfeit") if names else Message("Open the match")
        ask_first(confirmed, question if names else Message("Open this match again?"), *reasons, *undone, button=button)
        action = Message("Recorded a forfeited match") if names else Message("Cancelled a match’s forfeit")
        _log(tournament, user, match, action, after=names or "", public=bool(corrected))
        note_change(tournament, match.round)


def check_no_ruling(match: Match) -> None:
    if match.named_winner:
        raise Refused(Message("The arbiter has named the winner of this match. Take that back first."))


def note_change(tournament: Tournament, round_: Round) -> None:
    """After a round's games have changed otherwise than by `enter_result`. Open result pages load afresh."""
    tournament.rounds.filter(pk=round_.pk).update(version=F("version") + 1)
    strike_out_leavers(tournament)
    recalculate_ratings(tournament)


def _log(tournament: Tournament, user: User | None, match: Match, action: Message, **details: object) -> None:
    first, second = match.seats.order_by("side").values_list("entry", flat=True)
    log(tournament, user, action, round_number=match.round.number, entry_id=first, opponent_id=second, **details)
