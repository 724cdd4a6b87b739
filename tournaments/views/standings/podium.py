"""The first three places of the final standings."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from operator import itemgetter
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import get_language

from players.shared.tables import Named
from tournaments.models import Tournament
from tournaments.models.revisions import carried_over
from tournaments.rules.standings import Ranking, Standing, own_ranks
from tournaments.tables import card_links
from tournaments.views.standings.ranked import score_columns

TEMPLATE = "tournaments/standings/podium.html"
PLACES = 3
NAMES_ON_A_STEP = 3


class Step(NamedTuple):
    rank: int
    names: list[Named]
    more: int  # of those who share the rank, how many are not named
    score: str


def podium(tournament: Tournament, ranking: Ranking, shown: Sequence[Standing]) -> str:
    """As HTML. `shown` is the ranking, or a group's part of it. Those who share a rank share a step."""
    link, steps = card_links(tournament), []
    placed = takewhile(lambda ranked: 0 < ranked[0] <= PLACES, zip(own_ranks(shown), shown, strict=True))
    for rank, tied in groupby(placed, key=itemgetter(0)):
        sharing = [standing for _rank, standing in tied]
        names = [link(standing.player) for standing in sharing[:NAMES_ON_A_STEP]]
        steps.append(Step(rank, names, len(sharing) - len(names), ranking.tally.text(sharing[0].score)))
    if not steps:
        return ""
    unit = "" if ranking.tally.heading else score_columns(ranking)[0][1].verbose_name
    context = {"podium": steps, "podium_unit": unit}
    return carried_over(tournament, ("podium", get_language()), context, lambda: render_to_string(TEMPLATE, context))
