from datetime import date

import pytest

from players.actions.matching import store_players
from players.models import Player
from players.rules.people import PersonDetails

FORM = {"name": "Lind, Anna", "federation": "swe", "fide_id": "1712345", "born": "3.2.2001"}


@pytest.fixture
def anna(organiser):
    store_players([PersonDetails("Berg, <Anna>", birth_date=date(2001, 2, 3))], organiser)
    Player.objects.update(public=True)
    return Player.objects.get()


def test_the_public_list_shows_the_year_of_birth_alone(client, anna):
    page, download = (client.get(f"/players/?q=anna{more}").text for more in ("", "&format=csv"))
    assert "Berg, &lt;Anna&gt;" in page
    assert "2001" in download
    assert "02-03" not in page + download
    assert "No player matches" in client.get("/players/?q=olle&page=x").text


def test_namesakes_are_listed_together(client, anna):
    store_players([PersonDetails("Bo Ek"), PersonDetails("Ek, Bo")], None)
    Player.objects.update(public=True)
    assert [row["player"].name for row in client.get("/players/?namesakes=1").context["table"].paginated_rows.data] == [
        "Bo Ek",
        "Ek, Bo",
    ]


def test_editing(desk, anna):
    assert desk.post(f"/manage/players/{anna.pk}/", FORM).status_code == 302
    expected = PersonDetails(
        "Lind, Anna", federation="SWE", fide_id=1712345, birth_year=2001, birth_date=date(2001, 2, 3)
    )
    assert Player.objects.get().described_for(None) == expected


@pytest.mark.parametrize(
    "mistake", [{"born": "3/2/2001"}, {"born": "1850"}, {"fide_id": "17"}, {"name": "42"}, {"federation": "S"}]
)
def test_a_mistake_is_shown_at_its_field(desk, anna, mistake):
    page = desk.post(f"/manage/players/{anna.pk}/", FORM | mistake)
    assert page.context["form"].errors.keys() == mistake.keys()
    assert Player.objects.get().name == anna.name


def test_a_duplicate_is_offered_and_merged(desk, organiser, anna):
    [twin] = store_players([PersonDetails("A. Berg")], organiser)
    address = f"/manage/players/{anna.pk}/merge/{twin.pk}/"
    assert address in desk.get(f"/manage/players/{anna.pk}/").text
    desk.post(address, {"keep": twin.pk})
    assert list(Player.objects.values_list("name", "birth_year")) == [("A. Berg", 2001)]


@pytest.mark.parametrize("page", ["", "anonymise/", "merge/1/"])
def test_visitors_and_other_organisers_are_kept_out(client, django_user_model, anna, page):
    address, form = f"/manage/players/{anna.pk}/{page}", FORM | {"confirmed": "yes"}
    assert client.post(address, form).url.startswith("/sign-in/")
    client.force_login(django_user_model.objects.create_user("otto", is_staff=True))
    assert (client.get(address).status_code, client.post(address, form).status_code) == (403, 403)
    assert Player.objects.get().name == anna.name
