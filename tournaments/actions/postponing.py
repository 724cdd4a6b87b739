"""Games that are played on another day than their round. `enter_result` postpones a single one, and lifts that."""

from datetime import date, timedelta

from django.contrib.auth.models import User
from django.db.models.functions import Coalesce
from django.utils import timezone

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.change import changing, log
from tournaments.actions.rating import recalculate_ratings
from tournaments.actions.results import find_game
from tournaments.models import Game, Tournament

FURTHEST = timedelta(days=731)


def postpone_overtaken(tournament: Tournament, user: User | None, published: int) -> None:
    """A round that is published over open games postpones them. Only a fixed schedule is published ahead of play."""
    if tournament.structure.fixed_schedule:
        return
    overtaken = Game.objects.filter(round__tournament=tournament, round__number__lt=published).awaited()
    # Their stamps stay, so that a result which is already on its way is still taken.
    if count := overtaken.update(postponed=True):
        log(tournament, user, Message("Postponed the games that were still open"), after=count)
        recalculate_ratings(tournament)


def rounds_of_overdue_games(tournament: Tournament) -> list[int]:
    """A round's number for each postponed game that has no new day, or whose new day has passed."""
    games = Game.objects.filter(round__tournament=tournament, postponed=True)
    days = games.values_list("round__number", Coalesce("day", "match__day"))
    return [number for number, day in days if day is None or day < timezone.localdate()]


def check_day(tournament: Tournament, day: date | None) -> None:
    if day and day < tournament.start_date:
        raise Refused(Message("That is before the tournament’s first day."))
    if day and day > timezone.localdate() + FURTHEST:
        raise Refused(Message("The year %(year)d cannot be right.", year=day.year))


def set_new_day(tournament: Tournament, user: User | None, game_id: int, day: date | None) -> None:
    with changing(tournament):
        game = find_game(tournament, game_id)
        if not game.postponed:
            raise Refused(Message("That game is no longer postponed, so its day was not changed."))
        check_day(tournament, day)
        if day != game.day:
            log(
                tournament,
                user,
                Message("Changed the day of a postponed game"),
                round_number=game.round.number,
                board=game.match.table,
                entry_id=game.white_id,
                opponent_id=game.black_id,
                before=game.day or "",
                after=day or "",
            )
            game.day = day
            game.save(update_fields=["day"])
