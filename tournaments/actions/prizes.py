"""Setting a tournament's prizes."""

from collections.abc import Sequence
from itertools import pairwise

from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from players.shared.refusals import Refused
from tournaments.actions.change import changing, log
from tournaments.models import Tournament
from tournaments.models.prize import PrizeCategory, PrizeRules
from tournaments.rules.groups import Group
from tournaments.rules.prizes import Sharing
from tournaments.standings_words import group_name

MAX_CATEGORIES = 60
MAX_PLACES = 100


def set_prize_rules(tournament: Tournament, user: User, sharing: Sharing, currency: str) -> None:
    with changing(tournament):
        before = PrizeRules.of(tournament)
        rules = PrizeRules(tournament=tournament, sharing=sharing.value, currency=currency)
        rules.save()
        log(
            tournament,
            user,
            gettext_noop("Changed the prize rules"),
            before=f"{before} {before.currency}".strip(),
            after=f"{rules} {currency}".strip(),
        )


def save_prizes(
    tournament: Tournament, user: User, group: Group, places: Sequence[tuple[int, str]], category_id: int | None = None
) -> None:
    """Adds a category, or replaces the one with that id. `places` holds cents and an item for each place."""
    if not 0 < len(places) <= MAX_PLACES:
        raise Refused(_("Give between 1 and %d prizes, each an amount, an item or both.") % MAX_PLACES)
    for place, ((better, _item), (cents, _next_item)) in enumerate(pairwise(places), 2):
        if cents > better:
            raise Refused(_("Prize %d is larger than the one before it. List the largest first.") % place)
    with changing(tournament):
        others = {category.pk: category for category in tournament.prize_categories.all()}
        category = others.pop(category_id, None) if category_id else None
        if any(other.group == group for other in others.values()):
            raise Refused(_("“%s” has prizes already. Change those instead.") % group_name(group))
        if len(others) >= MAX_CATEGORIES:
            raise Refused(_("A tournament can have at most %d prize categories.") % MAX_CATEGORIES)
        before = _described(category) if category else ""
        category = category or PrizeCategory(tournament=tournament)
        category.conditions, category.places = group.conditions(), [list(place) for place in places]
        category.save()
        log(tournament, user, gettext_noop("Set prizes"), before=before, after=_described(category))


def remove_prizes(tournament: Tournament, user: User, category_id: int) -> None:
    with changing(tournament):
        for category in tournament.prize_categories.filter(pk=category_id):
            log(tournament, user, gettext_noop("Removed prizes"), before=_described(category))
            category.delete()


def _described(category: PrizeCategory) -> str:
    rules = PrizeRules.of(category.tournament)
    return f"{category}: {'; '.join(map(rules.worth, category.prizes))}"
