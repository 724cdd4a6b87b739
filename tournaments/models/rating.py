"""A tournament's link to the ratings ledger, and its figures under the rules frozen there."""

from django.db import models

from players.shared.plain_sql import find
from ratings.models import LedgerRow, RatedEvent, list_code
from ratings.rules.elo import Rules
from ratings.rules.special import SpecialRule
from ratings.rules.time_control import minutes_for_60_moves
from tournaments.models.fide_terms import applies, terms_by_number
from tournaments.models.tournament import Tournament
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.rating import PlayerRating, rate

_EVENT = "JOIN tournaments_tournamentrating link ON link.event_id = ratings_ratedevent.id WHERE link.tournament_id = %s"


class TournamentRating(models.Model):
    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True, related_name="+")
    event = models.OneToOneField(RatedEvent, models.CASCADE, related_name="link")

    def __str__(self) -> str:
        return str(self.event)


def rated_event(tournament: Tournament) -> RatedEvent:
    """The ledger's record, brought up to the tournament's settings but not saved."""
    event = find(RatedEvent, _EVENT, [tournament.pk]) or RatedEvent()
    code = list_code(tournament.rated_on, tournament.speed)
    if event.rating_list != code:
        event.adopt(code)
    event.name, event.path = str(tournament), f"/t/{tournament.slug}/"
    event.listed = tournament.is_listed
    event.start, event.end, event.organiser_id = tournament.start_date, tournament.end_date, tournament.owner_id
    return event


def rules_of(tournament: Tournament, event: RatedEvent | None = None) -> Rules | None:
    """None for an unrated tournament."""
    rules = (event or rated_event(tournament)).rules if tournament.rated_on else None
    if rules and applies(tournament, SpecialRule.TIME):
        return rules._replace(minutes=minutes_for_60_moves(tournament.time_control))
    return rules


def games_elsewhere(tournament: Tournament, table: Crosstable) -> dict[int, int]:
    """By pairing number, the games in other tournaments of the same FIDE month."""
    if tournament.rated_on != "fide":
        return {}
    rows = LedgerRow.objects.filter(event__link__tournament=tournament, elsewhere__gt=0)
    by_entry = dict(rows.values_list("entry", "elsewhere"))
    return {number: by_entry[player.id] for number, player in table.players.items() if player.id in by_entry}


def rate_stored(tournament: Tournament, table: Crosstable) -> dict[int, PlayerRating]:
    """Everyone's figures by pairing number. `table` is this tournament's, as of any round."""
    return rate(table, rules_of(tournament), games_elsewhere(tournament, table), terms_by_number(tournament, table))
