"""What a newly loaded list of FIDE's does to the players of the registry."""

from datetime import date

import pytest

from players.models import Player
from ratings.actions.fide_list import OlderList
from ratings.models import current_ratings
from ratings.models.fide_list import fide_months, fide_records
from tests.fide_files import PEOPLE, load, txt, xml
from tests.ratings.club import match, now

pytestmark = pytest.mark.django_db

ANNA, OLLE, EVA, _LI = PEOPLE
MARCH, APRIL, MAY = (date(2026, month, 1) for month in (3, 4, 5))


def known(*listed):
    return [Player.objects.create(name=one.name, fide_id=one.fide_id, public=True) for one in listed]


def test_an_older_list_replaces_a_newer_one_only_when_asked():
    load(txt(), month=MAY)
    with pytest.raises(OlderList, match="2026-03"):
        load(txt(), month=MARCH)
    assert fide_months()["standard"] == MAY
    load(txt(), month=MARCH, older=True)
    assert fide_months()["standard"] == MARCH


def test_a_list_with_an_unchanged_rating_still_ends_what_was_expected():
    anna, olle = known(ANNA, OLLE)
    load(txt(), month=MARCH)
    match([anna, olle], (), "10", day=date(2026, 3, 30), rated_on="fide")
    load(txt(), month=APRIL)
    assert now(anna, "fide-standard").rating == 2122
    load(txt(), month=MAY)
    assert now(anna, "fide-standard").rating == 2105


def test_a_renamed_player_is_followed_and_a_missing_one_is_unrated(admin_client):
    anna, olle = known(ANNA, OLLE)
    load(txt(), month=MARCH)
    Player.objects.filter(pk=anna.pk).update(name="Lindqvist, Annie")
    load(txt([ANNA._replace(standard=2150), EVA]), month=APRIL)
    assert current_ratings([anna.pk, olle.pk], "fide-standard") == {anna.pk: 2150}
    assert "count as unrated: Bergman, Olle" in admin_client.get("/manage/fide-list/").text


def test_a_borrowed_standard_rating_is_not_called_published(client):
    eva, olle = known(EVA, OLLE)
    load(txt(), month=MARCH)
    match([eva, olle], (), "==", rated_on="fide", speed="rapid")
    row = now(eva, "fide-rapid")
    assert (row.amount, row.published, row.peak) == (1850, 0, 0)
    assert "Published rating" not in client.get(f"/players/{eva.pk}/?list=fide-rapid").text


@pytest.mark.parametrize(
    "data",
    [
        txt([ANNA._replace(title="FM   WIM")]),
        xml([ANNA._replace(title="FM")]).replace(b"<w_title>", b"<w_title>WIM"),
    ],
)
def test_a_womens_title_is_kept_beside_an_open_one(data):
    load(data)
    listed = fide_records([ANNA.fide_id])[ANNA.fide_id].described()
    assert (listed.title, listed.womens_title) == ("FM", "WIM")


@pytest.mark.parametrize(
    ("query", "shown", "absent"),
    [
        ({"games": "2200 0\n" * 5}, "No first rating", "would be"),
        ({"rating": 100, "k": 100, "games": "100 0\n" * 5, "rules": "elo"}, "not fall below 100", "-150"),
        ({"rating": 100, "k": 100, "games": "100 0\n" * 5}, "Unrated", "-150"),
    ],
)
def test_the_calculator_gives_no_impossible_rating(client, query, shown, absent):
    page = client.get("/ratings/calculator/", query).text
    assert shown in page
    assert absent not in page
