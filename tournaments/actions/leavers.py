"""What follows when a player leaves a round robin. The changes belong inside another action's transaction."""

from django.db.models import Count, F, Q

from tournaments.actions.rating import recalculate_ratings
from tournaments.models import Entry, Seat, Tournament
from tournaments.models.games import round_to_enter
from tournaments.rules.crosstable import PLAYED, Outcome


def first_round_missed(tournament: Tournament, entry: Entry) -> int:
    """The round from which a withdrawal made now holds. In a round robin that may be one published in advance."""
    if not tournament.structure.fixed_schedule:
        return tournament.progress.round + 1
    played = entry.seats.filter(outcome__in=PLAYED).values_list("round__number", flat=True)
    return max([round_to_enter(tournament), *played]) + 1


def forfeit_leavers_games(tournament: Tournament) -> None:
    """The table still holds a game for them in every later round. They lose those that are published and open."""
    if not tournament.structure.fixed_schedule:
        return
    open_seats = Seat.objects.filter(round__tournament=tournament, round__published=True, outcome=Outcome.PENDING)
    lost = open_seats.filter(entry__withdrawn_from__lte=F("round__number")).update(outcome=Outcome.FORFEIT_LOSS)
    open_seats.filter(opponent__withdrawn_from__lte=F("round__number")).update(outcome=Outcome.FORFEIT_WIN)
    if lost:
        recalculate_ratings(tournament)  # a forfeit is not rated, but it may complete its round


def strike_out_leavers(tournament: Tournament) -> None:
    """Whoever left before playing half their games is out of the standings, though their games are still rated."""
    structure = tournament.structure
    if not structure.fixed_schedule:
        return
    entries = tournament.entries.filter(no_show=False)
    players = entries.count()
    leavers = entries.filter(withdrawn_from__lte=tournament.rounds_planned)
    contested = Q(seats__outcome__in=[*PLAYED, Outcome.PENDING], seats__round__published=True)
    played = leavers.annotate(played=Count("seats", filter=contested)).values_list("id", "played")
    struck = [pk for pk, count in played if structure.strikes_out(count, players)]
    entries.filter(pk__in=struck).update(struck_out=True)
    leavers.filter(struck_out=True).exclude(pk__in=struck).update(struck_out=False)
