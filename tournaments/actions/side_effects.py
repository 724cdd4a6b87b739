"""Sentences for `ask_first` about what an action changes besides what it was asked to."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from django.db.models import QuerySet

from players.rules.people import People, are_namesakes, share_an_id
from players.shared.messages import Message
from tournaments.models import ByeRequest, Entry, Tournament
from tournaments.models.games import seating_of


def games_dissolved(tournament: Tournament, leaving: Collection[int]) -> list[Message]:
    """Who loses their opponent in the draft when the entries with these ids are taken out of it."""
    reasons = []
    for draft in tournament.rounds.filter(published=False):
        broken = (pair for pair in seating_of(draft).boards.values() if any(pk in leaving for pk in pair))
        left_over = tournament.competitors.filter(pk__in=[pk for pair in broken for pk in pair if pk not in leaving])
        reasons += [
            Message("%(name)s loses their opponent in the draft of round %(round)d.", name=name, round=draft.number)
            for name in left_over.values_list("name", flat=True)
        ]
    return reasons


def byes_cancelled(requests: QuerySet[ByeRequest]) -> list[Message]:
    return [
        Message("The bye of %(name)s in round %(round)d is cancelled.", name=name, round=number)
        for name, number in requests.order_by("entry", "round_number").values_list("entry__name", "round_number")
    ]


def start_ratings(entries: QuerySet[Entry]) -> dict[int, int]:
    return dict(entries.values_list("id", "rating"))


def ratings_changed(before: Mapping[int, int], entries: Iterable[Entry]) -> list[Message]:
    """`before` holds the `start_ratings` of the same entries."""
    return [
        Message(
            "The start rating of %(name)s changes from %(before)s to %(after)s.",
            name=entry.name,
            before=before[entry.pk] or Message("unrated"),
            after=entry.rating or Message("unrated"),
        )
        for entry in entries
        if entry.rating != before[entry.pk]
    ]


def still_playing(tournament: Tournament) -> QuerySet[Entry]:
    """Those who are neither left out nor withdrawn from the next round."""
    return tournament.competitors.filter(no_show=False).exclude(withdrawn_from__lte=tournament.progress.round + 1)


def _players_in(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.filter(no_show=False) if tournament.for_teams else still_playing(tournament)


def also_in_other_sections(tournament: Tournament, entries: Sequence[Entry]) -> list[Message]:
    """A namesake counts too, since someone who is typed in twice may have got two records."""
    reasons = []
    for section in tournament.siblings():
        by_player = {other.record_id: other.described() for other in _players_in(section)}
        index = People(by_player)
        for entry in (each for each in entries if not each.is_team):
            person, names = entry.described(), {"name": entry.name, "section": section.section}
            if entry.record_id in by_player:
                reasons.append(Message("%(name)s is also entered in %(section)s.", **names))
            elif any(
                are_namesakes(person, by_player[pk]) or share_an_id(person, by_player[pk]) for pk in index.like(person)
            ):
                reasons.append(Message("Someone in %(section)s has the same name or FIDE ID as %(name)s.", **names))
    return reasons
