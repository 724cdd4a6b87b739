import pytest

from players.actions.matching import Certainty, likely_duplicates, match_players, search_players, store_players
from players.models import Player
from players.rules.people import PersonDetails

pytestmark = pytest.mark.django_db

ANNA = PersonDetails("Berg, Anna", fide_id=1712345, birth_year=2001)


@pytest.fixture
def known():
    return store_players([ANNA, PersonDetails("Müller, Jörg"), PersonDetails("Vachier-Lagrangeville, Max")], None)


@pytest.mark.parametrize(
    ("query", "found"),
    [("anna b", [0]), ("BERG", [0]), ("1712345", [0]), ("joerg muel", [1]), ("mull", [1]), ("lagrangeville", [2])]
    + [(query, []) for query in ("erg", "anna m", "lagrangevillx", "", "%", "\0", "9" * 40)],
)
def test_search_ignores_case_accents_and_order(known, query, found):
    assert search_players(query, user=None) == [known[place] for place in found]


def test_search_follows_a_change_of_name(known):
    known[0].name = "Lind, Anna"
    known[0].save(update_fields=["name"])
    assert (search_players("berg", user=None), search_players("lind", user=None)) == ([], [known[0]])


@pytest.mark.parametrize(
    ("person", "certainty", "offered"),
    [
        (PersonDetails("A. Berg", fide_id=1712345), Certainty.SURE, True),
        (PersonDetails("anna berg"), Certainty.BY_NAME, True),
        (PersonDetails("Anna Berg", birth_year=1950), Certainty.NEW, True),
        (PersonDetails("Anna Berg", fide_id=1799999), Certainty.NEW, True),
        (PersonDetails("Anna Lind", fide_id=1712345), Certainty.SIMILAR, True),
        (PersonDetails("Bo Ek", fide_id=1712345), Certainty.SIMILAR, True),
        (PersonDetails("Anna, Berg"), Certainty.SIMILAR, True),
    ],
)
def test_how_sure_a_match_is(known, person, certainty, offered):
    [match] = match_players([person], user=None)
    assert (match.certainty, match.candidates) == (certainty, (known[0],) * offered)


def test_a_record_goes_to_one_person_and_to_the_surest(known):
    matches = match_players([PersonDetails("Anna Berg"), ANNA, ANNA], user=None)
    assert [match.player for match in matches] == [None, known[0], None]


def test_unasked_only_sure_matches_are_taken(known, organiser):
    Player.objects.update(public=True, birth_date_by=organiser)
    anna, jorg = store_players([ANNA._replace(club="Lund"), PersonDetails("Müller, Jörg")], organiser)
    assert (anna, Player.objects.get(pk=anna.pk).club) == (known[0], "")
    assert jorg != known[1]


def test_ones_own_record_gains_what_it_lacked(organiser):
    records = store_players([PersonDetails("Anna Berg", club="Lund")], organiser)
    store_players([ANNA._replace(club="Ystad")], organiser, records)
    assert Player.objects.get().described_for(None) == ANNA._replace(name="Anna Berg", club="Lund")


def test_a_shorter_name_is_a_likely_duplicate(known):
    assert likely_duplicates(PersonDetails("A. Berg"), user=None) == [known[0]]
    assert likely_duplicates(PersonDetails("Anna Berg", birth_year=1950), user=None) == []


@pytest.mark.parametrize("size", [2, 60])
def test_queries_do_not_grow_with_the_list(django_assert_num_queries, size):
    with django_assert_num_queries(6):
        store_players([PersonDetails(f"Pat Player{n}", fide_id=1700000 + n) for n in range(size)], None)
