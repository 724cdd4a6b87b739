"""A section's limits of age, rating and sex, and the players who do not fit them."""

from collections.abc import Iterable

from django.contrib.auth.models import User

from players.shared.messages import Counted, Message, some_names
from tournaments.actions.change import Confirmed, ask_first, changing, log
from tournaments.models import Entry, Tournament
from tournaments.rules.crosstable import Player
from tournaments.rules.groups import Group


def set_limits(tournament: Tournament, user: User | None, limits: Group) -> None:
    with changing(tournament):
        if limits != tournament.limits:
            log(tournament, user, Message("Changed the limits"), before=tournament.limits.name, after=limits.name)
            tournament.limit_conditions = limits.conditions()
            tournament.save(update_fields=["limit_conditions"])


def fits(entry: Entry, section: Tournament) -> bool:
    player = Player(0, entry.name, entry.rating, sex=entry.sex, birth_year=entry.birth_year or 0)
    return section.limits.includes(player, section.start_date.year)


def outside_limits(entries: Iterable[Entry], section: Tournament) -> list[Message]:
    """Names those who do not fit. An age limit cannot be checked without a year of birth."""
    limits, misfits = section.limits, [entry for entry in entries if not fits(entry, section)]
    ageless = [entry.name for entry in misfits if not entry.birth_year and (limits.under or limits.over)]
    others = [entry.name for entry in misfits if entry.birth_year or not (limits.under or limits.over)]
    reasons = []
    if others:
        reasons.append(
            Message("Outside the limit “%(limit)s”: %(names)s.", limit=limits.name, names=some_names(others))
        )
    if ageless:
        reasons.append(
            Message(
                "No year of birth, which “%(limit)s” needs: %(names)s.", limit=limits.name, names=some_names(ageless)
            )
        )
    return reasons


def ask_about_limits(tournament: Tournament, entries: list[Entry], confirmed: Confirmed) -> None:
    if tournament.limit_conditions and (reasons := outside_limits(entries, tournament)):
        question = Counted(
            "Enter this player in %(name)s all the same?",
            "Enter these players in %(name)s all the same?",
            count=len(entries),
            name=tournament.section or tournament.name,
        )
        ask_first(confirmed, question, *reasons, button=Message("Enter all the same"))
