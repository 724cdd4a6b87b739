"""Entry fees, and what a sign-up asks for."""

import csv
from datetime import UTC, date, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone, translation

from tests.forms import agree, filled
from tests.playing import entry, opened, play, start
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.entries import remove_entry
from tournaments.actions.entry_details import adjust_points
from tournaments.actions.fees import set_own_fee, set_paid
from tournaments.actions.info import change_info
from tournaments.actions.sections import add_section, move_entries
from tournaments.actions.settings import change_settings
from tournaments.actions.sign_ups import set_up_sheet
from tournaments.actions.teams.rosters import TeamDetails, add_teams
from tournaments.models import ByeRequest, SignUp, SignUpSheet, Tournament
from tournaments.models.fees import Totals, bills_of
from tournaments.models.info import Info


def at(name, tournament, *more):
    return reverse(name, args=[tournament.slug, *more])


def totals(tournament):
    return Totals.of(bills_of(Info.of(tournament)).values())


@pytest.fixture
def tournament(organiser):
    tournament = opened(organiser, 4, bye_limit=1)
    change_info(tournament, organiser, fee=1010, currency="€")
    set_up_sheet(tournament, organiser, open=True, places=None)
    return tournament


def test_totals_are_exact_with_discounts_and_part_payments(desk, organiser, tournament):
    for name, typed in {"Abel": {"fee": "0"}, "Berg": {"paid": "0,29"}, "Cruz": {"fee": "5", "paid": "10.10"}}.items():
        page = at("one-fee", tournament, entry(tournament, name).pk)
        desk.post(page, filled(desk.get(page), "fee", **typed))
    assert "like 25 or 12.50" in desk.post(page, {"paid": "1,250"}).text
    assert totals(tournament) == Totals(paid=1039, owed=981 + 1010, overpaid=510, debtors=2)
    assert all(words in desk.get(at("check-in", tournament)).text for words in ("€19.91", "€0.29 of €10.10"))
    rows = csv.DictReader(desk.get(at("fees", tournament) + "?format=csv").content.decode("utf-8-sig").splitlines())
    assert [row["Owed"] for row in rows] == ["0.00", "9.81", "0.00", "10.10"]
    tournament.entries.filter(name="Dahl").update(no_show=True)
    assert totals(tournament).owed == 981


def test_a_tick_counts_once_and_replaces_nothing_unseen(desk, tournament):
    def tick(paid, seen):
        return desk.post(
            at("fee-ticks", tournament), {"entry": entry(tournament, "Abel").pk, "paid": paid, "seen": seen}
        )

    assert [tick(1010, 0).status_code for _again in range(2)] == [200, 200]
    assert tick(500, 0).json()["problem"] == "conflict"
    assert [tick(bad, 1010).json()["problem"] for bad in ("-1", "x", 10**11)] == ["refused"] * 3
    assert totals(tournament).paid == 1010


def test_a_team_owes_and_its_players_do_not(desk, organiser):
    league = opened(organiser, 4, system="team-round-robin")
    teams = add_teams(league, organiser, [TeamDetails(name, "", "") for name in "XY"])
    change_info(league, organiser, fee=4000)
    desk.post(at("fee-ticks", league), {"entry": teams[0].pk, "paid": 4000})
    assert totals(league) == Totals(4000, 4000, 0, 1)
    assert desk.get(at("fees", league)).text.count('name="paid"') == 2


def test_a_payment_follows_its_player_and_is_never_dropped_unasked(client, desk, organiser, tournament):
    abel, other = entry(tournament, "Abel"), add_section(tournament, organiser, "B", "A")
    change_info(other, organiser, fee=9000)
    set_paid(tournament, organiser, abel, 7777)
    move_entries(tournament, organiser, [abel], other, confirmed=True)
    assert totals(other) == Totals(7777, 1223, 0, 1)
    with pytest.raises(NeedsConfirmation) as question:
        remove_entry(other, organiser, abel, confirmed=False)
    assert "€77.77" in str(list(map(str, question.value.reasons)))
    assert not any("77.77" in client.get(at(name, other)).text for name in ("info", "corrections", "standings"))


def test_a_later_file_keeps_the_info_and_the_payments(desk, organiser, tournament):
    set_own_fee(tournament, organiser, entry(tournament, "Abel"), 0)
    set_paid(tournament, organiser, entry(tournament, "Berg"), 1010)
    play(tournament, 1)
    file = SimpleUploadedFile("event.trf", desk.get(at("report-file", tournament)).content)
    preview = desk.post(reverse("import-tournament"), {"file": file})
    desk.post(reverse("import-tournament"), filled(preview, "store", store="replace"))
    assert totals(Tournament.objects.visible().exclude(pk=tournament.pk).get()) == Totals(1010, 2020, 0, 2)


def sign_up(client, tournament, **more):
    return client.post(at("sign-up", tournament), {"name": "Zed, Zoe", "contact": "zoe@example.org"} | more)


def approve(desk, tournament):
    page = at("manage-sign-ups", tournament)
    return desk.post(page, filled(desk.get(page), "approve", approve="ticked"))


@pytest.mark.parametrize(("system", "bye"), [("swiss", "H"), ("keizer", "Z")])
def test_section_byes_and_comment_reach_the_entry(client, desk, organiser, tournament, system, bye):
    other = add_section(tournament, organiser, "B", "A")
    change_settings(other, organiser, confirmed=True, system=system)
    assert "that section is closed" in sign_up(client, tournament, section=other.pk).text
    set_up_sheet(other, organiser, open=True, places=None)
    assert "1 bye at most" in str(sign_up(client, tournament, section=other.pk, byes=[2, 3]).context["form"].errors)
    assert not SignUp.objects.exists()
    assert "€10.10" in sign_up(client, tournament, section=other.pk, byes=[3], comment="By train").text
    approve(desk, other)
    zoe = entry(other, "Zed")
    assert list(zoe.bye_requests.values_list("round_number", "outcome")) == [(3, bye)]
    assert "By train" in desk.get(at("entry", other, zoe.pk)).text
    assert "By train" not in client.get(at("player-card", other, zoe.pk)).text
    assert "also signed up for B" in sign_up(client, tournament).text


def test_a_bye_that_has_become_impossible_is_named_first(client, desk, tournament):
    sign_up(client, tournament, byes=[1])
    start(tournament, 1)
    question = approve(desk, tournament)
    assert "cannot have the bye in round 1" in question.text
    assert tournament.entries.count() == 4
    agree(desk, question)
    assert (tournament.entries.count(), ByeRequest.objects.count()) == (5, 0)


@pytest.mark.parametrize("system", ["round-robin", "knockout", "team-swiss"])
def test_no_bye_is_offered_where_a_player_cannot_have_one(client, organiser, system):
    tournament = opened(organiser, 0, system=system)
    set_up_sheet(tournament, organiser, open=True, places=None)
    assert 'name="byes"' not in client.get(at("sign-up", tournament)).text


def test_the_deadline_ends_at_the_halls_midnight(client, organiser, tournament, monkeypatch):
    change_info(tournament, organiser, deadline=date(2031, 1, 10), time_zone="Europe/Riga")
    monkeypatch.setattr(timezone, "now", lambda: datetime(2031, 1, 10, 22, tzinfo=UTC))
    assert "Sign-up is closed" in sign_up(client, tournament).text
    assert not any(at("sign-up", tournament) in client.get(page).text for page in ("/", at("info", tournament)))
    assert not SignUp.objects.exists()
    monkeypatch.setattr(timezone, "now", lambda: datetime(2031, 1, 10, 21, 59, tzinfo=UTC))
    assert "Thank you" in sign_up(client, tournament).text


def test_the_events_total_follows_every_section(desk, organiser, tournament):
    other = add_section(tournament, organiser, "B", "A")
    move_entries(tournament, organiser, [entry(tournament, "Abel")], other, confirmed=True)
    change_info(other, organiser, fee=500)
    seen = {"Arpad-Revision": desk.get(at("fee-ticks", tournament)).json()["stamp"]}
    assert desk.get(at("fee-ticks", tournament), headers=seen).status_code == 204
    set_paid(other, organiser, entry(other, "Abel"), 200)
    assert "€2 paid, €33.30 owed" in desk.get(at("fee-ticks", tournament), headers=seen).json()["totals"]


def test_one_step_opens_every_sections_form(desk, organiser, tournament):
    other = add_section(tournament, organiser, "B", "A")
    set_up_sheet(tournament, organiser, open=False, places=None)
    set_up_sheet(other, organiser, open=False, places=7)
    page = at("manage-sign-ups", tournament)
    desk.post(page, filled(desk.get(page), "places", open="on", sheet="save"))
    assert list(SignUpSheet.objects.order_by("tournament").values_list("open", "places")) == [(True, None), (True, 7)]


def test_the_log_gives_amounts_days_and_points_in_each_readers_way(organiser, tournament):
    start(tournament, 1)
    with translation.override("sv"):
        change_settings(tournament, organiser, confirmed=True, end_date=date(date.today().year + 1, 3, 4))
        adjust_points(tournament, organiser, entry(tournament, "Abel"), 1, 2, "Late")
        set_paid(tournament, organiser, entry(tournament, "Abel"), 1010)
    paid, points, day = tournament.log.all()[:3]
    assert (paid.after_text, points.after_text, day.after_text[-10:-5]) == ("€10.10", "0.2", "4 Mar")
    with translation.override("de"):
        assert (paid.after_text, points.after_text, day.after_text[-12:-5]) == ("10,10\xa0€", "0,2", "4. März")
