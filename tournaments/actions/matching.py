"""Who is who in a tournament's file."""

from collections import Counter

from django.contrib.auth.models import User
from django.db.models import Count

from players.actions.matching import Certainty, Match, match_by_name, match_players
from players.models import Player
from players.rules.names import same_name
from players.rules.people import People, PersonDetails, pair_up
from tournaments.actions.importing import describe
from tournaments.models import Tournament
from tournaments.rules.crosstable import Crosstable


def match_file(table: Crosstable, user: User | None, replaced: Tournament | None = None) -> list[Match]:
    """A file that replaces an earlier state of its event keeps that one's records, unless an ID says otherwise."""
    matches = match_players(describe(table), user)
    if replaced is None:
        return matches
    kept = _records_in(replaced, [match.person for match in matches])
    taken, found = set(kept), []
    for match, earlier in zip(matches, kept, strict=True):
        record = earlier if match.sure_player is None or match.sure_player in taken else match.sure_player
        candidates = (*dict.fromkeys(filter(None, (record, *match.candidates))),)
        found.append(Match(match.person, Certainty.SURE if record else Certainty.NEW, record, candidates))
    return match_by_name(found, {match.player.pk for match in found if match.player}, user)


def records_by_name(matches: list[Match], user: User | None, replaced: Tournament | None) -> list[Player | None]:
    """Takes every name that one record has as that record. Those that only the replaced tournament has give way."""
    records = Player.objects.filter(pk__in=replaced.entries.values("player")) if replaced else Player.objects.none()
    own = set(records.annotate(times=Count("entries")).filter(times=1).values_list("pk", flat=True))
    again = [
        match._replace(certainty=Certainty.NEW, player=None) if match.player and match.player.pk in own else match
        for match in matches
    ]
    named = match_by_name(again, {match.player.pk for match in matches if match.player}, user)
    return [new.player or old.player for new, old in zip(named, matches, strict=True)]


def _records_in(tournament: Tournament, people: list[PersonDetails]) -> list[Player | None]:
    entries = list(tournament.entries.select_related("player"))
    stored = {at: entry.described()._replace(rating=entry.rating) for at, entry in enumerate(entries)}
    pairs = pair_up(people, stored)
    # In the same event a name is enough although an ID was corrected, and a pairing number tells namesakes apart.
    left = People({at: stored[at] for at in stored.keys() - pairs.values()})
    options = {}
    for at, person in enumerate(people):
        if at not in pairs:
            alike = left.like(person)
            numbered = [other for other in alike if entries[other].number == person.line]
            options[at] = numbered or [other for other in alike if same_name(stored[other].name, person.name)]
    claims = Counter(other for others in options.values() for other in others)
    pairs |= {at: others[0] for at, others in options.items() if [claims[other] for other in others] == [1]}
    return [entries[pairs[at]].player if at in pairs else None for at in range(len(people))]
