"""Saying on which day a game was played, where that was not its round's."""

from datetime import date

from django.contrib.auth.models import User
from django.utils import timezone

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.change import changing, log
from tournaments.actions.rating import recalculate_ratings
from tournaments.actions.results import find_game
from tournaments.models import Tournament


def set_day_played(tournament: Tournament, user: User | None, game_id: int, day: date | None) -> None:
    """With None, the game has its round's day again, or else that of its result."""
    with changing(tournament):
        game = find_game(tournament, game_id)
        if game.result_day is None:
            raise Refused(Message("That game has no result yet. To give it a day to come, postpone it."))
        if day and day > timezone.localdate():
            raise Refused(Message("A game cannot have been played in the future."))
        if day and not tournament.start_date <= day <= tournament.end_date:
            raise Refused(
                Message(
                    "The tournament runs from %(first)s to %(last)s. Choose one of those days, or change its dates.",
                    first=tournament.start_date,
                    last=tournament.end_date,
                )
            )
        if day != game.day:
            log(
                tournament,
                user,
                Message("Changed the day of a game"),
                round_number=game.round.number,
                board=game.match.table,
                entry_id=game.white_id,
                opponent_id=game.black_id,
                before=game.day or "",
                after=day or "",
            )
            # No game is dated later than its result, so a later day must take the result's along.
            game.day, game.result_day = day, max(game.result_day, day or game.result_day)
            game.save(update_fields=["day", "result_day"])
            recalculate_ratings(tournament)
