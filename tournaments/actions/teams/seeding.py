"""The ratings by which teams are seeded. This runs inside another action's `changing`."""

from collections import defaultdict

from django.db.models.functions import Coalesce

from players.shared.bulk import update_rows
from tournaments.models import Entry, RosterPlace, Seat, Tournament


def rate_teams(tournament: Tournament) -> list[int]:
    """Gives each team the mean of its highest ratings, one for each board, and returns the ids of those that changed.

    The unrated are left out of the mean. A team keeps the rating with which it was first paired.
    """
    ratings = defaultdict(list)
    places = RosterPlace.objects.filter(entry__tournament=tournament)
    seeded = places.annotate(seed=Coalesce("entry__seed_rating", "entry__rating")).filter(seed__gt=0).order_by("-seed")
    for team, rating in seeded.values_list("team", "seed"):
        ratings[team].append(rating)
    paired = Seat.objects.filter(round__tournament=tournament, round__published=True, match__isnull=False)
    boards, changed = tournament.match_rules.boards, []
    for team, old in tournament.competitors.exclude(pk__in=paired.values("entry")).values_list("id", "rating"):
        best = ratings[team][:boards]
        if (mean := (2 * sum(best) + len(best)) // (2 * len(best)) if best else 0) != old:
            changed.append((mean, team))
    update_rows(Entry, ["rating"], changed)
    return [team for _mean, team in changed]
