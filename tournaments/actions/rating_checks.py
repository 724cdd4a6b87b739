"""The arbiter's answer to a rating check."""

from collections.abc import Collection

from django.contrib.auth.models import User

from players.shared.messages import Message
from players.shared.refusals import Refused
from tournaments.actions.change import Confirmed, changing, log
from tournaments.actions.entry_details import correct_entries, current
from tournaments.actions.rating_lists import set_national
from tournaments.models import Tournament
from tournaments.models.rating_checks import Difference, rating_differences
from tournaments.rules.seeding import START


def answer_rating_check(
    tournament: Tournament,
    user: User | None,
    seen: Collection[str],
    taken: Collection[str],
    confirmed: Confirmed = False,
) -> None:
    """Both hold keys of differences. Of those that were `seen`, the ones not `taken` keep the entry's rating."""
    with changing(tournament):
        found = {each.key: each for each in rating_differences(tournament)}
        if not {*taken} <= {*seen} <= found.keys():
            raise Refused(Message("Nothing was saved: ratings changed while you were looking. Check them again."))
        for key in sorted({*seen} - {*taken}):
            _decline(tournament, user, found[key])
        chosen = [each for key, each in found.items() if key in taken]
        # None goes back to the list. For someone unrated there, it would fall back on a later month's.
        ratings = {each.entry.pk: None if each.listed else 0 for each in chosen if each.of == START}
        entries = tournament.entries.in_bulk(ratings)
        correct_entries(tournament, user, {entries[pk]: {"rating": new} for pk, new in ratings.items()}, confirmed)
        for each in chosen:
            if each.of != START:
                set_national(tournament, user, each.entry, each.entry.national_id, None, confirmed)


def _decline(tournament: Tournament, user: User | None, difference: Difference) -> None:
    """The rating now counts as typed, or else pairing round 1 would still bring it up to the list."""
    if not difference.declined:
        entry = current(tournament, difference.entry)
        typed = "rating_typed" if difference.of == START else "national_typed"
        declined = entry.declined_ratings | {difference.of: difference.listed}
        tournament.entries.filter(pk=entry.pk).update(declined_ratings=declined, **{typed: True})
        log(
            tournament, user, Message("Kept a rating that differs from the list"), entry=entry, after=difference.entered
        )
