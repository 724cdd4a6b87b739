"""What follows when a tournament is listed, shown by link only, or kept to its staff."""

from players.actions.publicity import review_publicity
from players.shared.messages import Message
from tournaments.actions.addresses import secret_slug
from tournaments.actions.rating import recalculate_ratings
from tournaments.models import Entry, Event, Tournament
from tournaments.models.revisions import raise_revisions
from tournaments.models.visibility import Visibility


def consequences(old: Tournament, visibility: str) -> list[Message]:
    """What the user should know before the change."""
    if visibility == Visibility.LISTED:
        found = [Message("Its players' names, clubs and results appear in the site's lists, profiles and searches.")]
    elif old.visibility == Visibility.LISTED:
        found = [Message("It gets a new address. Old links and posters stop working, for the staff too.")]
    elif visibility == Visibility.LINK:
        found = [Message("Anyone who has its address can see its pages.")]
    else:
        found = [Message("Its pages open only for staff who are signed in.")]
    return [*found, Message("This holds for every section of the event.")] if old.event_id else found


def spread_visibility(tournament: Tournament, before: str) -> None:
    """Call it once the new visibility is saved. Sections link to each other, so they all share it, deleted ones too."""
    event = tournament.event
    sections = event.sections.all() if event else Tournament.objects.filter(pk=tournament.pk)
    raise_revisions(sections)
    sections.update(visibility=tournament.visibility)
    if before == Visibility.LISTED:
        # A listed address is known and can be guessed, so it cannot serve as a private link.
        moving: list[Tournament | Event] = [*sections, event] if event else [*sections]
        for row in moving:
            row.slug = secret_slug(row)
            row.save(update_fields=["slug"])
        tournament.refresh_from_db()
    for section in sections.all():
        recalculate_ratings(section)  # the ledger keeps its own copy of the address and of being listed
    review_publicity(Entry.objects.filter(tournament__in=sections).values_list("player", flat=True))
