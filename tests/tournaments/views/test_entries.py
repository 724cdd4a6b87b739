import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from players.models import Player
from tests import fide_files
from tests.factories import field, store
from tests.forms import filled
from tests.playing import draft, enter, entry, order, pasted, play_on, player
from tournaments.actions.entry_details import correct_entry
from tournaments.models import Tournament
from tournaments.models.prize import PrizeCategory
from tournaments.views.organising.paper import SHEETS

DESK = "/t/spring-open/manage/"
ENTRIES = f"{DESK}players/"


def test_new_names_need_no_confirming(desk, organiser):
    tournament = pasted(organiser, 0)
    page = desk.post(ENTRIES, {"text": "Berg, Anna 1850\r\n\r\nOkafor, Chidi 1900"}, follow=True)
    assert "Added 2 players." in page.text
    assert order(tournament) == ["Okafor", "Berg"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nNew, One\nAnna Berg 21000", "Line 3: Anna Berg: 21000 is no rating"),
        (" ", "The list holds no players"),
    ],
)
def test_a_bad_paste_is_kept_and_nothing_is_stored(desk, organiser, text, message):
    pasted(organiser, 2)
    page = desk.post(ENTRIES, {"text": text})
    assert message in page.text
    assert filled(page, "text")["text"] == text
    assert Player.objects.count() == 2


def test_known_names_are_taken_in_one_click_unless_unticked(desk, organiser):
    earlier, tournament = pasted(organiser, 3, name="Winter Open"), pasted(organiser, 0)
    question = desk.post(ENTRIES, {"text": "Pat P01\nNew, One\nP02, Pat\nP03, Pat 1200"})
    assert "New, One" in filled(desk.post(ENTRIES, filled(question, "edit", edit="")), "text")["text"]
    assert not tournament.entries.exists()
    desk.post(ENTRIES, filled(question, "matched", matched="yes", **{"who-4": "new"}))
    known = set(earlier.entries.values_list("player", flat=True))
    added = [(each.name, each.rating, each.player_id in known) for each in tournament.entries.all()]
    assert added == [
        ("P01, Pat", 2190, True),
        ("P02, Pat", 2180, True),
        ("P03, Pat", 1200, False),
        ("New, One", 0, False),
    ]


def test_cells_from_a_spreadsheet_go_to_the_preview(desk, organiser):
    pasted(organiser, 0)
    answer = desk.post(ENTRIES, {"text": "Name\tElo\nAnna Berg\t1850"})
    assert (answer.status_code, answer.url) == (307, f"{DESK}import-players/")


def test_the_type_ahead_adds_from_the_registry_from_fide_and_from_nothing(desk, organiser):
    fide_files.load(fide_files.txt())
    [known] = enter(pasted(organiser, 0, name="Winter Open"), "Bergqvist, Bo 1700")
    tournament = pasted(organiser, 0)
    found = desk.get(f"{ENTRIES}suggestions/", {"q": "berg"}).text
    for name, value in (("player", known.player_id), ("fide", 1712345), ("line", "berg")):
        assert f'name="{name}" value="{value}"' in found
    for pick in ({"player": known.player_id}, {"fide": 1712345}, {"line": "Berglund, Eva 1600"}):
        desk.post(ENTRIES, pick)
    added = tournament.entries.values_list("name", "rating", "title")
    assert list(added) == [("Berg, Anna", 2105, "WFM"), ("Bergqvist, Bo", 1700, ""), ("Berglund, Eva", 1600, "")]
    assert desk.get(ENTRIES, {"q": "berg"}).text.count("already entered") == 3
    assert "21000 is no rating" in desk.get(f"{ENTRIES}suggestions/", {"q": "Eva Lind 21000"}).text
    assert "no longer listed" in desk.post(ENTRIES, {"player": "x"}, follow=True).text


def test_a_late_entry_typed_in_full(desk, organiser):
    tournament = pasted(organiser)
    play_on(tournament)
    form = filled(desk.get(ENTRIES), "name", name="Lind, Eva", rating="21000", federation="swe", missed="H")
    page = desk.post(ENTRIES, form)
    assert "Lind, Eva: 21000 is no rating" in page.text
    desk.post(ENTRIES, filled(page, "name", rating="2100"))
    late = player(tournament, "Lind")
    assert (late.rating, late.federation, late.turns[0].outcome) == (2100, "SWE", "H")


@pytest.mark.parametrize("registry", [True, False])
def test_correcting_a_name(desk, organiser, registry):
    tournament = pasted(organiser)
    who = entry(tournament, "P02")
    form = filled(desk.get(f"{ENTRIES}{who.pk}/"), "name", name="Berg, Anna", do="details")
    correct_entry(tournament, organiser, who, rating=2300)
    if not registry:
        del form["registry"]
    desk.post(f"{ENTRIES}{who.pk}/", form)
    who = entry(tournament, "Berg")
    assert (who.rating, who.player.name) == (2300, "Berg, Anna" if registry else "P02, Pat")


def test_a_record_that_another_organiser_relies_on_is_left_alone(desk, organiser, django_user_model):
    theirs = pasted(django_user_model.objects.create_user("rita"), 1, name="Winter Open")
    [who] = enter(pasted(organiser, 0), "P01, Pat", chosen=[entry(theirs, "P01").player])
    form = filled(desk.get(f"{ENTRIES}{who.pk}/"), "name", name="Berg, Anna", do="details")
    assert "registry" not in form
    assert "only an administrator" in desk.post(f"{ENTRIES}{who.pk}/", form | {"registry": "on"}).text
    assert Player.objects.get().name == "P01, Pat"
    assert desk.post(f"{ENTRIES}{entry(theirs, 'P01').pk}/", form).status_code == 404


def test_one_entrys_page_withdraws_brings_back_and_penalises(desk, organiser):
    tournament = pasted(organiser)
    play_on(tournament)
    address = f"{ENTRIES}{entry(tournament, 'P01').pk}/"
    assert desk.post(f"{address}withdraw/", {"back": address}).url == address
    assert "Withdrawn from round 2" in desk.get(address).text
    desk.post(address, {"do": "return"})
    desk.post(address, filled(desk.get(address), "points", do="adjust", points="-½"))
    desk.post(address, filled(desk.get(address), "fixed_board", do="seat", fixed_board="3"))
    assert (player(tournament, "P01").adjustments, player(tournament, "P01").byes_ahead) == (((1, -5),), ())
    assert entry(tournament, "P01").fixed_board == 3


def test_a_cell_of_the_bye_grid_sent_twice_counts_once(desk, organiser):
    tournament = pasted(organiser, bye_limit=1)
    pk = entry(tournament, "P03").pk
    for _ in range(2):
        assert desk.post(f"{DESK}byes/", {"cell": f"{pk}.2.", "kind": "H"}).json()["stored"]["code"] == "H"
    refusal = desk.post(f"{DESK}byes/", {"cell": f"{pk}.3.", "kind": "Z"})
    assert (refusal.status_code, "the limit is 1" in refusal.text) == (409, True)
    for query in ({"with_byes": "on"}, {"q": "pat p03"}):
        assert [row["entry"].id for row in desk.get(f"{DESK}byes/", query).context["table"].data] == [pk]
    desk.post(f"{DESK}byes/", {"cell": f"{pk}.2.H", "kind": "H"})
    assert player(tournament, "P03").byes_ahead == ()


def test_keeping_clubmates_apart(desk, organiser):
    tournament = pasted(organiser, 0)
    enter(tournament, "A, A 2000 Lund SK\nB, B 1900\nC, C 1800 Lund SK\nD, D 1700")
    form = filled(desk.get(f"{DESK}keep-apart/"), "kind")
    assert "Tick at least two players" in desk.post(f"{DESK}keep-apart/", form).text
    assert (
        "Rounds 1 to 2" in desk.post(f"{DESK}keep-apart/", form | {"kind": "club", "last_round": 2}, follow=True).text
    )
    play_on(tournament)
    assert player(tournament, "A").turns[0].opponent == 4


def test_names_stay_text_on_every_page(desk, organiser):
    tournament = pasted(organiser, 3)
    correct_entry(tournament, organiser, entry(tournament, "P01"), name='Ä"><b x>Bold', club="<b x>")
    pk = entry(tournament, "Ä").pk
    pages = [
        desk.get(DESK + page) for page in ("players/?q=bold", f"players/{pk}/", "check-in/", "byes/", "keep-apart/")
    ]
    Tournament.objects.update(rounds_planned=1, club_table_by="club")
    PrizeCategory.objects.create(tournament=tournament, places=[[0, "Cup"]] * 3)
    play_on(tournament)
    offered = [name for name, sheet in SHEETS.items() if sheet.offered(tournament)]
    for page in pages + [desk.get(f"{DESK}print/{sheet}/") for sheet in offered]:
        assert "&lt;b x&gt;Bold" in page.text
        assert "<b x>" not in page.text


def test_a_draft_is_not_printed(desk, organiser):
    draft(pasted(organiser))
    for sheet in ("boards", "names", "slips", "standings", "crosstable", "boards/?round=1&"):
        assert "nothing to print yet" in desk.get(f"{DESK}print/{sheet}/").text
    assert desk.get(f"{DESK}print/banner/").status_code == 404


@pytest.mark.parametrize("page", ["", "players/", "check-in/", "byes/", "keep-apart/", "print/start-list/"])
def test_lists_make_the_same_queries_at_two_sizes(desk, organiser, page):
    def queries(size):
        tournament = store(field(size), organiser)
        with CaptureQueriesContext(connection) as captured:
            assert desk.get(f"/t/{tournament.slug}/manage/{page}").status_code == 200
        return len(captured)

    assert queries(8) == queries(120)


def test_the_organiser_is_told_when_the_list_overrules_a_pasted_rating(desk, organiser):
    pasted(organiser, 2)
    address = f"/t/{pasted(organiser, 0).slug}/manage/players/"
    page = desk.post(address, {"text": "P01, Pat 1850\nP02, Pat 2180"})
    page = desk.post(address, filled(page, "matched", matched="yes"), follow=True)
    assert "list: P01, Pat 2190, not 1850. To overrule" in page.text
