"""Every search box folds names in one way, and every list sorts them in one way."""

import re

import pytest

from tests.playing import enter
from tournaments.actions.creating import create_tournament

IN_ORDER = ["Åberg, Bo", "Berg, Zoe", "Berg-Olsen, Al", "de Vries, Jan", "Müller, Jo", "Sørensen, Åse", "Zeh, Juli"]
PAGES = ["/players/", "/manage/players/", "/t/spring-open/find/", "/t/spring-open/manage/byes/"]


@pytest.fixture(autouse=True)
def tournament(organiser):
    tournament = create_tournament(organiser, name="Spring Open", place="Örebro")
    enter(tournament, "\n".join(f"{name} {1500 + place}" for place, name in enumerate(IN_ORDER)))
    return tournament


def names_on(page):
    return list(dict.fromkeys(re.findall("|".join(IN_ORDER), page.text)))


def test_lists_are_alphabetical(desk):
    for address in (*PAGES, "/t/spring-open/manage/check-in/", "/t/spring-open/manage/keep-apart/"):
        assert names_on(desk.get(address)) == IN_ORDER, address


def test_a_search_ignores_case_and_accents(desk):
    for address in (*PAGES, "/t/spring-open/manage/players/suggestions/", "/ratings/compare/"):
        for query, found in (("soren", "Sørensen, Åse"), ("MÜLL jo", "Müller, Jo"), ("mueller", "Müller, Jo")):
            assert names_on(desk.get(address, {"q": query})) == [found], (address, query)


def test_a_search_says_when_nothing_matches(desk):
    for address in ("/", *PAGES):
        for query in ("xyzzy", "%"):
            page = desk.get(address, {"q": query})
            assert (names_on(page), page.text.count('class="empty"')) == ([], 1), (address, query)


@pytest.mark.parametrize("query", ["örebro", "OREBRO spring", "Oerebro"])
def test_a_tournament_is_found_by_its_place(client, query):
    assert "Spring Open" in client.get("/", {"q": query}).text


def test_the_registry_is_paged_whatever_the_address_asks(client, monkeypatch):
    monkeypatch.setattr("players.views.search.PER_PAGE", 3)
    assert names_on(client.get("/players/?page=2&per_page=0")) == IN_ORDER[3:6]
    assert names_on(client.get("/players/?page=99")) == IN_ORDER[6:]
    assert names_on(client.get("/players/?page=2&format=csv")) == IN_ORDER
