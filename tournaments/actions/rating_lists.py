"""The lists that seed a tournament, its players' national ratings, and which of FIDE's special rules it follows."""

from collections.abc import Collection, Sequence

from django.contrib.auth.models import User
from django.dispatch import receiver

from players.shared.messages import Counted, Message
from players.shared.refusals import Refused
from ratings.actions.national import national_list_changed
from ratings.models import LISTS
from ratings.rules.special import SpecialRule
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.entry_details import current
from tournaments.actions.numbering import renumber
from tournaments.actions.rating import SEED_FIELDS, recalculate_ratings, refresh_start_ratings, reseed
from tournaments.actions.side_effects import ratings_changed, start_ratings
from tournaments.models import Entry, Tournament
from tournaments.models.other_lists import list_name
from tournaments.rules.seeding import NATIONAL, START, SeedBy


def set_seeding(
    tournament: Tournament,
    user: User | None,
    lists: Sequence[str],
    by: SeedBy = SeedBy.FIRST,
    national_list: str = "",
    confirmed: Confirmed = False,
) -> None:
    """Once round 1 is paired only the national list can change, which then serves the report."""
    lists = list(dict.fromkeys(lists)) or [START]
    if not {*lists} <= {START, NATIONAL, *LISTS}:
        raise Refused(Message("There is no such rating list."))
    if NATIONAL in lists and not national_list:
        raise Refused(Message("Choose which national list it is."))
    with changing(tournament):
        reasons, paired = list[Message](), tournament.rounds.exists()
        relisted = national_list != tournament.national_list
        if paired and (tournament.seeding != (tuple(lists), by) or (relisted and NATIONAL in lists)):
            raise Refused(Message("The pairings already made rest on the seeding. To change it, take them back first."))
        if relisted:
            if typed := tournament.entries.filter(national_typed=True).count():
                reasons.append(
                    Counted(
                        "A typed national rating is deleted.",
                        "%(count)d typed national ratings are deleted.",
                        count=typed,
                    )
                )
            tournament.entries.update(national_id="", national_rating=0, national_typed=False)
        tournament.seed_lists, tournament.seed_by, tournament.national_list = lists, by.value, national_list
        tournament.save(update_fields=["seed_lists", "seed_by", "national_list"])
        before = start_ratings(tournament.entries.all())
        if not paired:
            refresh_start_ratings(tournament)
            renumber(tournament)
        elif relisted:
            entries = list(tournament.entries.all())
            reseed(tournament, entries)
            Entry.objects.bulk_update(entries, ["national_id", "national_rating"], batch_size=200)
        if reasons := reasons + ratings_changed(before, tournament.entries.all()):
            button = Message("Change the lists")
            ask_first(confirmed, Message("Change the lists, with these consequences?"), *reasons, button=button)
        names = tuple(list_name(tournament, code) for code in lists)
        log(tournament, user, Message("Chose the lists that seed the tournament"), after=names)


def set_national(
    tournament: Tournament,
    user: User | None,
    entry: Entry,
    national_id: str,
    rating: int | None,
    confirmed: Confirmed = False,
) -> None:
    """An empty ID, or a rating of None, is taken from the national list."""
    with changing(tournament):
        entry = current(tournament, entry)
        if not tournament.national_list:
            raise Refused(Message("Choose which national list it is."))
        holder = tournament.entries.filter(national_id=national_id).exclude(pk=entry.pk).first()
        if national_id and holder:
            raise Refused(Message("%(name)s is entered with the ID %(id)s.", name=holder.name, id=national_id))
        before, seed = entry.national_rating, entry.seed_rating
        entry.national_id, entry.national_rating, entry.national_typed = national_id, rating or 0, rating is not None
        reseed(tournament, [entry])
        entry.save(update_fields=[*SEED_FIELDS, "national_typed"])
        moved = refresh_start_ratings(tournament, [entry.player.pk])
        if moved or seed != entry.seed_rating:
            renumber(tournament, corrected=[entry.pk])
        if tournament.rounds.exists() and (number := current(tournament, entry).number) != entry.number:
            reason = Message(
                "Their pairing number changes from %(before)d to %(after)d, and the players between move by one.",
                before=entry.number,
                after=number,
            )
            button = Message("Save the details")
            ask_first(confirmed, Message("Correct the details of %(name)s?", name=entry.name), reason, button=button)
        action = Message("Set a national ID or rating")
        log(tournament, user, action, entry=entry, before=before, after=entry.national_rating)


def set_special_rules(tournament: Tournament, user: User | None, applied: Collection[str]) -> None:
    with changing(tournament):
        tournament.fide_rules_off = [rule.value for rule in SpecialRule if rule not in applied]
        tournament.save(update_fields=["fide_rules_off"])
        recalculate_ratings(tournament)
        log(tournament, user, Message("Chose which of FIDE's special rules apply"))


@receiver(national_list_changed)
def follow_national_list(federation: str, **_others: object) -> None:
    coming = Tournament.objects.visible().filter(national_list=federation).exclude(rounds__published=True)
    for tournament in coming.order_by("pk"):
        with changing(tournament):
            renumber(tournament, corrected=refresh_start_ratings(tournament))
