"""A club's season: rounds on a set day of the week, as many as it turns out to need."""

from datetime import date, time, timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.hall import set_round_times
from tournaments.actions.rating import recalculate_ratings
from tournaments.actions.rechecks import rechecking
from tournaments.actions.settings import change_settings
from tournaments.models import Game, RoundTime, Tournament
from tournaments.models.revisions import show_at_once
from tournaments.rules.crosstable import MAX_ROUNDS

WEEK = timedelta(weeks=1)


def keep_open(tournament: Tournament, published: int) -> None:
    """Once a round is published, an open season gets its next rounds and their days, and lasts until that round."""
    if not tournament.open_ended:
        return
    tournament.rounds_planned = max(tournament.rounds_planned, min(published + Tournament.ROUNDS_AHEAD, MAX_ROUNDS))
    tournament.save(update_fields=["rounds_planned"])
    _last_until(tournament, _day_of(tournament, published) or timezone.localdate())

    latest = list(tournament.round_times.order_by("-number")[:2])
    if len(latest) == 2 and (gap := latest[0].day - latest[1].day) in (WEEK, 2 * WEEK):
        last = latest[0]
        RoundTime.objects.bulk_create(
            RoundTime(tournament=tournament, number=last.number + step, day=last.day + step * gap, time=last.time)
            for step in range(1, tournament.rounds_planned - last.number + 1)
        )


def include_game(tournament: Tournament, game: Game) -> None:
    """An open season lasts until its latest game, since a game's day is kept within the tournament's dates."""
    if tournament.open_ended and game.result_day and game.result_day > tournament.end_date:
        _last_until(tournament, game.day or _day_of(tournament, game.round.number) or game.result_day)


def _day_of(tournament: Tournament, number: int) -> date | None:
    return tournament.round_times.filter(number=number).values_list("day", flat=True).first()


def _last_until(tournament: Tournament, day: date) -> None:
    if day > tournament.end_date:
        tournament.end_date = day
        tournament.save(update_fields=["end_date"])
        show_at_once(tournament)
        recalculate_ratings(tournament)


@rechecking
def end_season(tournament: Tournament, user: User | None, confirmed: Confirmed = False) -> None:
    """The last published round becomes the last one."""
    with changing(tournament):
        progress = tournament.progress
        if not tournament.open_ended:
            return
        if not progress.round:
            raise Refused(Message("No round has been published yet, so there is no season to end."))
        if progress.has_draft:
            raise Refused(Message("Publish or discard the draft of round %(number)d first.", number=progress.round + 1))
        reason = (
            Message("The standings become final once every game has its result.")
            if progress.missing or progress.postponed
            else Message("The standings become final.")
        )
        button = Message("End the season")
        ask_first(
            confirmed, Message("End the season after round %(number)d?", number=progress.round), reason, button=button
        )
        change_settings(tournament, user, confirmed, open_ended=False, rounds_planned=progress.round)
        tournament.round_times.filter(number__gt=progress.round).delete()
        log(tournament, user, Message("Ended the season"), round_number=progress.round)


def repeat_weekly(
    tournament: Tournament,
    user: User | None,
    first_round: int,
    first_day: date,
    hour: time | None,
    weeks: int = 1,
    confirmed: Confirmed = False,
) -> None:
    """Gives this round and all later ones their days."""
    with changing(tournament):
        stored = {each.number: (each.day, each.time) for each in tournament.round_times.all()}
        times = {number: starts for number, starts in stored.items() if number < first_round}
        if first_day < max([tournament.start_date, *(day for day, _hour in times.values())]):
            raise Refused(Message("This is before the first day, or before an earlier round."))
        numbers = range(first_round, tournament.rounds_planned + 1)
        if not numbers:
            raise Refused(Message("The tournament has no round %(number)d.", number=first_round))
        times |= {number: (first_day + step * weeks * WEEK, hour) for step, number in enumerate(numbers)}
        last_day, reasons = times[numbers[-1]][0], []
        if moved := tuple(number for number in numbers if stored.get(number, times[number]) != times[number]):
            reasons.append(Message("These rounds lose the times that they have: %(rounds)s.", rounds=moved))
        longer = last_day > tournament.end_date and not tournament.open_ended
        if longer:
            reasons.append(Message("The tournament’s last day becomes %(day)s.", day=last_day))
        if reasons:
            ask_first(confirmed, Message("Set the days of the rounds?"), *reasons, button=Message("Set the days"))
        if longer:
            change_settings(tournament, user, confirmed, end_date=last_day)
        set_round_times(tournament, user, times)
