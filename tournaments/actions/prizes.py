"""Setting a tournament's prizes."""

from collections.abc import Sequence

from django.contrib.auth.models import User

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.models import Entry, Tournament
from tournaments.models.prize import Money, PrizeCategory, PrizeRules
from tournaments.rules.groups import Group
from tournaments.rules.prizes import Sharing
from tournaments.rules.sharing import Prize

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
            Message("Changed the prize rules"),
            before=_logged_rules(before),
            after=_logged_rules(rules),
        )


def save_prizes(
    tournament: Tournament, user: User, group: Group, places: Sequence[tuple[int, str]], category_id: int | None = None
) -> None:
    """Adds a category, or replaces the one with that id. `places` holds cents and an item for each place."""
    places = _checked(places)
    with changing(tournament):
        others = {category.pk: category for category in tournament.prize_categories.all()}
        category = others.pop(category_id, None) if category_id else None
        if any(other.group == group for other in others.values()):
            raise Refused(Message("“%(group)s” has prizes already. Change those instead.", group=group.name))
        if len(others) >= MAX_CATEGORIES:
            raise Refused(Message("A tournament can have at most %(most)d prize categories.", most=MAX_CATEGORIES))
        before = _summary(category) if category else ""
        category = category or PrizeCategory(tournament=tournament)
        category.conditions, category.places = group.conditions(), [list(place) for place in places]
        category.save()
        log(tournament, user, Message("Set prizes"), before=before, after=_summary(category))


def remove_prizes(tournament: Tournament, user: User, category_id: int, confirmed: Confirmed = False) -> None:
    with changing(tournament):
        for category in tournament.prize_categories.filter(pk=category_id):
            button = Message("Remove the prizes")
            ask_first(confirmed, Message("Remove these prizes?"), _summary(category), button=button)
            log(tournament, user, Message("Removed prizes"), before=_summary(category))
            category.delete()


def pass_over(tournament: Tournament, user: User, entry: Entry, passed_over: bool = True) -> None:
    """The player keeps their rank, and their prizes go to the next who qualify."""
    with changing(tournament):
        stored = Entry.with_teams.filter(tournament=tournament, pk=entry.pk)
        if stored.exclude(passed_over=passed_over).update(passed_over=passed_over):
            action = Message("Passed a player over for prizes") if passed_over else Message("Let a player win prizes")
            log(tournament, user, action, entry=entry)


def _checked(places: Sequence[tuple[int, str]]) -> Sequence[tuple[int, str]]:
    """The places up to the last one that is filled in."""
    count = max((place for place, prize in enumerate(places, 1) if any(prize)), default=0)
    if not 0 < count <= MAX_PLACES:
        raise Refused(Message("Give between 1 and %(most)d prizes, each an amount, an item or both.", most=MAX_PLACES))
    for place, (cents, item) in enumerate(places[:count], 1):
        if not (cents or item):
            raise Refused(Message("Place %(place)d is empty. Give it a prize, or move the later ones up.", place=place))
        if place > 1 and cents > places[place - 2][0]:
            raise Refused(
                Message("Prize %(place)d is larger than the one before it. List the largest first.", place=place)
            )
    return places[:count]


def _summary(category: PrizeCategory) -> Message:
    currency = PrizeRules.of(category.tournament).currency
    worth = tuple(_logged_prize(prize, currency) for prize in category.prizes)
    return Message("%(group)s: %(prizes)s", group=category.group.name, prizes=worth)


def _logged_prize(prize: Prize, currency: str) -> Message | Money | str:
    money = Money(prize.cents, currency)
    if prize.cents and prize.item:
        return Message("%(money)s + %(item)s", money=money, item=prize.item)
    return money if prize.cents else prize.item


def _logged_rules(rules: PrizeRules) -> tuple[object, ...]:
    return tuple(filter(None, (dict(PrizeRules.SHARINGS)[rules.sharing], rules.currency)))
