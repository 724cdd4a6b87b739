"""What the organiser tells the hall."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from datetime import date, time

from django.contrib.auth.models import User

from players.shared.messages import Message
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.actions.rating import recalculate_ratings
from tournaments.models import RoundTime, Tournament


def announce(
    tournament: Tournament, user: User, text: str, *, this_section_only: bool = False, confirmed: Confirmed = False
) -> None:
    """Posts it in every section of the event. An empty text takes the announcement down."""
    others = [] if this_section_only else list(tournament.siblings())
    with ExitStack() as locks:
        # Sections are always locked in the same order, so that two arbiters cannot wait for each other.
        for section in sorted([tournament, *others], key=lambda section: section.pk):
            locks.enter_context(changing(section))
        # The arbiter has seen this section's announcement in the form, but not those of the others.
        unseen = [other for other in others if other.announcement not in ("", text, tournament.announcement)]
        if unseen:
            question = (
                Message("Replace the other sections' announcements too?")
                if text
                else Message("Take down the other sections' announcements too?")
            )
            button = Message("Replace them") if text else Message("Take them down")
            ask_first(confirmed, question, *_present_announcements(unseen), button=button)
        for section in (tournament, *others):
            if section.announcement != text:
                # The earlier text is not logged again, since it may name a player who has been anonymised.
                log(section, user, Message("Changed the announcement"), after=text)
                section.announcement = text
                section.save(update_fields=["announcement"])


def shared_announcement(tournament: Tournament) -> str:
    """The announcement that stands in every section of the event, or else none."""
    return "" if tournament.siblings().exclude(announcement=tournament.announcement) else tournament.announcement


def _present_announcements(sections: Sequence[Tournament]) -> list[Message]:
    return [
        Message("%(section)s now shows: %(text)s", section=each.section, text=each.announcement) for each in sections
    ]


def set_round_times(
    tournament: Tournament,
    user: User | None,
    times: Mapping[int, tuple[date, time | None]],
    *,
    this_section_only: bool = False,
) -> None:
    """They hold for the event's other sections too, except for one that has been given times of its own."""
    with changing(tournament):
        shared = set(tournament.round_times.values_list("number", "day", "time"))
        others = [] if this_section_only else list(tournament.siblings())
        for section in (tournament, *others):
            if shared.issuperset(section.round_times.values_list("number", "day", "time")):
                _store_times(section, user, times)


def _store_times(section: Tournament, user: User | None, times: Mapping[int, tuple[date, time | None]]) -> None:
    with changing(section):
        before = _logged_times(section)
        section.round_times.all().delete()
        RoundTime.objects.bulk_create(
            RoundTime(tournament=section, number=number, day=day, time=hour) for number, (day, hour) in times.items()
        )
        log(section, user, Message("Changed the round times"), before=before, after=_logged_times(section))
        recalculate_ratings(section)  # a game without a day of its own has its round's


def _logged_times(tournament: Tournament) -> tuple[Message, ...]:
    def start(each: RoundTime) -> tuple[date, str] | date:
        return (each.day, f"{each.time:%H:%M}") if each.time else each.day

    times = tournament.round_times.all()
    return tuple(Message("%(setting)s: %(value)s", setting=each.number, value=start(each)) for each in times)
