"""The organiser's pages for tie-breaks and prizes."""

import re

import pytest
from django.urls import reverse

from tests.factories import field, store
from tests.forms import agree, filled
from tests.notation import EXERCISE, crosstable
from tests.playing import entry, opened, play
from tests.tournaments.views.test_standings import RUNNING, rows, text
from tournaments.actions.exporting import complete_trf
from tournaments.formats.trf.reader import read_trf
from tournaments.models import Role, Staff
from tournaments.models.loading import load_crosstable
from tournaments.rules.format import ROUND_ROBIN
from tournaments.rules.standings import rank

pytestmark = pytest.mark.django_db
LEVEL = crosstable("2000 2w½\n1900 1b½")


def manage(tournament, page):
    return f"/t/{tournament.slug}/manage/{page}/"


def saved(tournament):
    tournament.refresh_from_db()
    return tournament.tiebreaks


def places(*given, **fields):
    data = {"form-TOTAL_FORMS": len(given), "form-INITIAL_FORMS": 0, **fields}
    for index, (amount, item) in enumerate(given):
        data |= {f"form-{index}-amount": amount, f"form-{index}-item": item}
    return data


@pytest.mark.parametrize("page", ["tiebreaks", "tiebreaks/settle", "prizes", "prizes/new"])
def test_visitors_and_helpers_change_nothing(client, django_user_model, organiser, page):
    tournament = store(field(4), organiser)
    assert "sign-in" in client.post(manage(tournament, page)).headers["Location"]
    helper = django_user_model.objects.create_user("hanna")
    Staff.objects.create(tournament=tournament, user=helper, role=Role.HELPER)
    client.force_login(helper)
    assert client.post(manage(tournament, page)).status_code == 403


def test_the_list_is_stored_only_by_saving(desk, organiser):
    tournament = store(field(4), organiser)
    assert "not saved yet" in text(desk.get(manage(tournament, "tiebreaks"), {"list": "SB", "add": "ARO/C1"}))
    assert saved(tournament) == []
    desk.post(manage(tournament, "tiebreaks"), {"list": "SB,ARO-C1", "unrated_rating": 1400})
    assert (saved(tournament), tournament.unrated_rating) == (["SB", "ARO/C1"], 1400)


def test_a_change_after_the_start_is_confirmed_and_public(desk, organiser):
    tournament = store(EXERCISE, organiser)
    assert rows(desk, tournament)[1]["Name"] == "Player 3"
    assert "before the start" in text(desk.post(manage(tournament, "tiebreaks"), {"list": "WIN"}))
    assert saved(tournament) == []
    desk.post(manage(tournament, "tiebreaks"), {"list": "WIN", "confirmed": "yes"})
    assert rows(desk, tournament)[1]["Name"] == "Player 16"
    assert [(line.after_text, line.public) for line in tournament.log.all()[:1]] == [("Wins", True)]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"list": "BH"}, "forbids Buchholz"),
        ({"list": "XY"}, "Unknown"),
        ({"list": "ARO", "unrated_rating": 21000}, "21000"),
    ],
)
def test_a_bad_list_is_refused(desk, organiser, data, message):
    tournament = store(field(4)._replace(format=ROUND_ROBIN), organiser)
    assert message in desk.post(manage(tournament, "tiebreaks"), data, follow=True).text
    assert saved(tournament) == []


def test_a_play_off_lots_and_undoing_them(desk, organiser):
    tournament = store(LEVEL, organiser)
    first, second = tournament.entries.values_list("pk", flat=True)

    def settle(**data):
        desk.post(manage(tournament, "tiebreaks/settle"), {"tie": f"{first} {second}", **data})
        return [(row["Rk"], row["Name"]) for row in rows(desk, tournament)]

    assert "Tied for rank 1" in text(desk.get(manage(tournament, "tiebreaks")))
    assert settle(**{f"place-{second}": 1}) == [("1", "Player 2"), ("2", "Player 1")]
    assert settle(undo="") == [("1", "Player 1"), ("1", "Player 2")]
    drawn = settle(lots="")
    assert [rank for rank, _ in drawn] == ["1", "2"]
    assert settle(lots="") == drawn
    assert tournament.log.filter(action="Drew lots", public=True).count() == 2


@pytest.mark.parametrize(("table", "message"), [(RUNNING, "once the last result is in"), (EXERCISE, "no longer")])
def test_only_a_final_tie_can_be_settled(desk, organiser, table, message):
    tournament = store(table, organiser)
    tie = " ".join(str(entry.pk) for entry in tournament.entries.filter(number__in=(3, 4)))
    assert message in desk.post(manage(tournament, "tiebreaks/settle"), {"tie": tie, "lots": ""}, follow=True).text
    assert not tournament.entries.exclude(play_off=0)


def test_prizes_from_the_form_to_the_public_list(desk, client, organiser):
    tournament = store(EXERCISE, organiser)
    public = f"/t/{tournament.slug}/prizes/"
    assert "not listed any prizes" in text(client.get(public))
    desk.post(manage(tournament, "prizes"), {"sharing": "equal", "currency": "€"})
    desk.post(manage(tournament, "prizes/new"), places(("", "<Book>"), rating_below=1600))
    desk.post(manage(tournament, "prizes/new"), places(("1000", "Cup"), ("100.10", ""), ("", "")))
    page = text(client.get(public))
    assert "1 Player 2 Overall: 1st · Cup 4 €1,000" in page
    assert "2 Player 3 A share of Overall: 2nd €100.10 shared by 4 3½ €25.03" in page
    assert "Player 16 Rated below 1600: 1st · <Book> A share of Overall: 2nd €100.10 shared by 4 3½ €25.02" in page
    assert "Total €1,100.10" in page

    overall = manage(tournament, f"prizes/{tournament.prize_categories.last().pk}")
    assert 'value="100.1"' in desk.get(overall).text
    desk.post(overall, places(("50", "")))
    assert "Total €50" in text(client.get(public))
    agree(desk, desk.post(overall, {"remove": ""}))
    assert "Total" not in text(client.get(public))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (places(("10", "Cup"), ("20", ""), women=1), "Prize 2 is larger"),
        (places(("10", "Cup"), ("", ""), ("5", ""), women=1), "Place 2 is empty"),
        (places(("-5", "Cup"), women=1), "greater than or equal to 0"),
        (places(("1.234", "Cup"), women=1), "2 decimal places"),
        (places(("5", "Cup"), rating_from=1800, rating_below=1600), "upper end"),
        (places(("5", "Cup")), "has prizes already"),
    ],
)
def test_bad_prizes_are_refused_and_stay_in_the_form(desk, organiser, data, message):
    tournament = store(field(4), organiser)
    desk.post(manage(tournament, "prizes/new"), places(("100", "")))
    page = desk.post(manage(tournament, "prizes/new"), data).text
    assert message in page
    assert 'value="Cup"' in page
    assert tournament.prize_categories.count() == 1


def test_a_player_who_is_passed_over_or_played_no_game_wins_nothing(desk, client, organiser):
    tournament = opened(organiser, 5, rounds_planned=1, tiebreaks=["TPN"])
    play(tournament, 1)  # Abel and Dahl win, and Eder has the bye
    desk.post(manage(tournament, "prizes/new"), places(("30", "Cup"), ("20", ""), ("10", "")))

    def winners():
        return re.findall(r"(\w+) Overall: (\w+)", text(client.get(f"/t/{tournament.slug}/prizes/")))

    assert winners() == [("Abel", "1st"), ("Dahl", "2nd"), ("Berg", "3rd")]
    desk.post(manage(tournament, "prizes"), {"pass_over": entry(tournament, "Abel").pk})
    assert winners() == [("Dahl", "1st"), ("Berg", "2nd"), ("Cruz", "3rd")]
    assert "Passed over by the arbiter: Abel" in text(client.get(f"/t/{tournament.slug}/prizes/"))
    desk.post(manage(tournament, "prizes"), {"restore": entry(tournament, "Abel").pk})
    assert winners()[0] == ("Abel", "1st")


def test_a_play_off_for_first_place_although_the_tiebreaks_separate_the_players(desk, organiser):
    tournament = opened(organiser, 4, rounds_planned=1, tiebreaks=["TPN"])
    play(tournament, 1)
    desk.post(manage(tournament, "prizes/new"), places(("", "Cup")))

    def settle(**typed):
        desk.post(
            manage(tournament, "tiebreaks/settle"), filled(desk.get(manage(tournament, "tiebreaks")), "tie", **typed)
        )
        return [row["Name"] for row in rows(desk, tournament)][:2]

    dahl_wins = {f"place-{entry(tournament, 'Dahl').pk}": 1}
    assert settle(**dahl_wins) == ["Dahl", "Abel"]
    assert "Dahl Overall: 1st · Cup" in text(desk.get(f"/t/{tournament.slug}/prizes/"))
    assert "A play-off has ordered" in text(desk.get(f"/t/{tournament.slug}/"))
    assert settle(undo="") == ["Abel", "Dahl"]
    assert "Level on points for rank 3" in text(desk.get(manage(tournament, "tiebreaks"), {"rank": 3}))

    settle(**dahl_wins)
    address = manage(tournament, "settings")
    question = desk.post(address, filled(desk.get(address), "name", rounds_planned=2))
    assert "play-offs and lots that were recorded are cancelled" in question.text
    agree(desk, question)
    assert rows(desk, tournament)[0]["Name"] == "Abel"


def test_typed_values_break_a_tie_and_survive_a_file(desk, organiser):
    tournament = store(LEVEL._replace(tiebreaks=("TYPED",)), organiser)
    first, second = (f"value-{each.pk}" for each in tournament.entries.all())
    assert "tiebreaks/values/" in desk.get(manage(tournament, "tiebreaks")).text
    address = manage(tournament, "tiebreaks/values")
    blank = filled(desk.get(address), first)
    assert "2 decimal places" in desk.post(address, blank | {first: "1.234"}).text
    desk.post(address, blank | {first: "-3"})
    desk.post(address, blank | {second: "12.25"})  # from a page that was opened before
    report = complete_trf(tournament, load_crosstable(tournament))
    assert "202 OTHER_TYPED" in report
    for table in (load_crosstable(tournament), read_trf(report).table):
        ranking = rank(table)
        assert [(each.rank, each.player.number, *ranking.texts(each)) for each in ranking] == [
            (1, 2, "12.25"),
            (2, 1, "-3"),
        ]
    assert "typed in by the arbiter" in desk.get(reverse("player-card", args=[tournament.slug, first[6:]])).text


def test_games_against_the_unrated_can_be_left_out(desk, organiser):
    tournament = opened(organiser, tiebreaks=["ARO"], unrated_rating=1400)
    address = manage(tournament, "tiebreaks")
    assert "State the rating" in desk.post(address, {"list": "ARO", "unrated": "count"}).text
    desk.post(address, filled(desk.get(address), "unrated", unrated="skip"))
    tournament.refresh_from_db()
    table = read_trf(complete_trf(tournament, load_crosstable(tournament))).table
    assert (table.unrated_rating, table.unrated_left_out) == (0, True)
