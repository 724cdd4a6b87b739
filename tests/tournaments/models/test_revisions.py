import pytest
from django.db import DatabaseError
from django.urls import reverse

from tests.cup import cup, favourites_win, games_of, matches
from tests.factories import store
from tests.generator import generate
from tournaments.actions.hall import announce
from tournaments.actions.results import enter_result
from tournaments.models import Event
from tournaments.models.loading import load_crosstable, published_crosstable
from tournaments.models.reading import read_only, rolled_back
from tournaments.models.recent import RecentlyUsed
from tournaments.models.revisions import carried_over, per_revision
from tournaments.rules.crosstable import Result
from tournaments.rules.recorded_result import PLAYED_RESULTS


@pytest.fixture
def tournament(organiser):
    return store(generate(1, 4, 3, played=1), organiser)


def test_a_value_is_computed_once_for_each_revision(tournament, organiser):
    fresh = per_revision(lambda _tournament, _round: object())
    first = fresh(tournament, 1)
    assert fresh(tournament, 1) is first
    assert fresh(tournament, 2) is not first
    announce(tournament, organiser, "Lunch")
    assert fresh(tournament, 1) is not first


def test_a_value_is_carried_over_while_its_source_is_equal(tournament, organiser):
    first = carried_over(tournament, "key", [1], object)
    announce(tournament, organiser, "Lunch")
    assert carried_over(tournament, "key", [1], object) is first
    assert carried_over(tournament, "key", [2], object) is not first


def test_a_source_is_compared_in_full_only_once(tournament):
    comparisons = []

    class Table:
        def __eq__(self, other):
            comparisons.append(other)
            return True

    old, new = Table(), Table()
    assert len({carried_over(tournament, "tables", [table], object) for table in (old, new, new, new)}) == 1
    assert len(comparisons) == 1


def test_the_value_used_longest_ago_makes_room():
    cache = RecentlyUsed(4)
    for key in "aab":
        cache.put(key, key, 2)
    cache.get("a")
    cache.put("c", "c", 2)
    cache.put("d", "too heavy", 5)
    assert [cache.get(key) for key in "abcd"] == ["a", None, "c", None]


@pytest.mark.django_db(transaction=True)
def test_writing_while_reading_is_an_error():
    with pytest.raises(DatabaseError, match="read-only transaction"), read_only():
        Event.objects.create(name="Open", slug="open")
    assert not Event.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_page_that_only_reads_can_try_a_correction_out(desk, organiser):
    t = cup(organiser, 4)
    favourites_win(t, 1, 2)
    final, correction = matches(t, 2), {"game": games_of(t, "Abel", 1).get().pk, "to": "01"}
    preview = desk.get(reverse("manage-board", args=[t.slug, 1, 1]), correction).text
    assert "is cancelled" in preview
    assert "Reached" in preview
    assert matches(t, 2) == final


def test_after_a_result_only_its_match_is_read_again(organiser):
    t = store(generate(2, 12, 3, played=2), organiser)
    first, second = (t.rounds.get(number=number).games.filter(result__in=PLAYED_RESULTS)[0] for number in (1, 2))
    enter_result(t, organiser, second.pk, Result.ZERO_ZERO)
    before = published_crosstable(t)
    enter_result(t, organiser, first.pk, Result.HALF_ZERO, confirmed=True)
    after = published_crosstable(t)
    assert after == load_crosstable(t)
    renewed = {player.id for number, player in after.players.items() if player is not before.players[number]}
    assert renewed == {first.white_id, first.black_id}


def test_a_result_that_a_transaction_does_not_see_is_not_shown_to_it(organiser):
    t = store(generate(2, 12, 3, played=2), organiser)
    first, second, third = t.rounds.get(number=2).games.filter(result__in=PLAYED_RESULTS)[:3]
    enter_result(t, organiser, first.pk, Result.ZERO_ZERO)
    with rolled_back():
        enter_result(t, organiser, second.pk, Result.ZERO_ZERO)
        published_crosstable(t)
    enter_result(t, organiser, third.pk, Result.ZERO_ZERO)
    assert published_crosstable(t) == load_crosstable(t)
