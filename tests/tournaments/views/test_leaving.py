"""Those who withdraw or are expelled, and those who are barred from half-point byes."""

from itertools import product

import pytest
from django.urls import reverse
from django.utils.translation import get_language

from players.shared.refusals import Refused
from tests.factories import store_tournament
from tests.forms import agree
from tests.league import league, play_round, team
from tests.playing import byes, draft, entry, opened, play_on, player
from tournaments.actions.attendance import bring_back, withdraw
from tournaments.actions.byes import bar_from_half_point_byes, set_bye
from tournaments.actions.expelling import cancel_expulsion, expel
from tournaments.actions.exporting import complete_trf
from tournaments.actions.rounds import take_back
from tournaments.actions.seating import give_bye
from tournaments.formats.files import read_tournament
from tournaments.models.loading import load_crosstable
from tournaments.models.standings import rank_stored
from tournaments.rules.crosstable import Outcome
from tournaments.site.commands.standings import run

pytestmark = pytest.mark.django_db


def standings(client, t):
    rows = client.get(f"/api/tournaments/{t.slug}/standings/").json()["standings"]
    return [(row["rank"], row["player"]["name"], row.get("status")) for row in rows]


def press(desk, t, name, wish):
    return desk.post(reverse("entry", args=[t.slug, entry(t, name).pk]), {"do": wish})


def exported(t, folder):
    file = folder / "event.trf"
    file.write_text(complete_trf(t, load_crosstable(t)))
    return file


def test_a_withdrawal_shows_in_the_standings_once_a_round_is_missed(client, organiser):
    t = opened(organiser)
    play_on(t)
    withdraw(t, organiser, entry(t, "Abel"))
    assert "withdrawn" not in client.get(f"/t/{t.slug}/").text
    play_on(t)
    assert [(name, bool(rank)) for rank, name, status in standings(client, t) if status] == [("Abel", True)]
    assert 'Abel</a> <span class="tag">withdrawn</span>' in client.get(f"/t/{t.slug}/").text
    assert client.get(f"/t/{t.slug}/?format=csv").text.count(",withdrawn") == 1
    bring_back(t, organiser, entry(t, "Abel"))
    assert "withdrawn" not in client.get(f"/t/{t.slug}/").text


def test_each_reader_gets_the_mark_in_their_language(client, organiser, monkeypatch):
    monkeypatch.setattr("tournaments.tables.gettext", lambda word: f"{word} in {get_language()}")
    t = opened(organiser, 4)
    play_on(t)
    expel(t, organiser, entry(t, "Abel"), confirmed=True)
    for page, language in product(("standings", "crosstable"), ("sv", "de")):
        shown = client.get(reverse(page, args=[t.slug]), headers={"Accept-Language": language}).text
        assert f"expelled in {language}" in shown


def test_an_expelled_player_is_flagged_and_unranked_everywhere(client, desk, organiser, tmp_path, capsys):
    t = opened(organiser, rounds_planned=2)
    t.prize_categories.create(conditions={}, places=[[5000, ""]])
    play_on(t, 2)
    before = rank_stored(load_crosstable(t))
    winner, *others = (each.player.name for each in before)
    agree(desk, press(desk, t, winner, "expel"))

    shown = standings(client, t)
    assert shown[-1] == (None, winner, "expelled")
    assert shown[0] == (1, others[0], None)
    buchholz = {each.player.name: each.tiebreaks[1] for each in rank_stored(load_crosstable(t)) if each.rank}
    assert buchholz == {each.player.name: each.tiebreaks[1] for each in before[1:]}
    page = client.get(f"/t/{t.slug}/").text
    assert '<span class="tag">expelled</span>' in page
    assert "half the games" not in page
    winners = [each["player"]["name"] for each in client.get(f"/api/tournaments/{t.slug}/prizes/").json()["winners"]]
    assert winners[0] == others[0]
    assert winner not in winners

    file = exported(t, tmp_path)
    assert run([str(file), "--csv"]) == 0
    last = capsys.readouterr().out.splitlines()[-1].split(",")
    assert (last[0], last[2], last[-1]) == ("", winner, "expelled")
    assert standings(client, store_tournament(read_tournament(file).table, organiser, name="Again")) == shown

    press(desk, t, winner, "reinstate")
    assert standings(client, t)[0] == (1, winner, None)
    assert entry(t, winner).withdrawn_from is None


@pytest.mark.parametrize("system", ["swiss", "round-robin", "keizer", "knockout"])
def test_whoever_is_expelled_plays_no_more_until_that_is_cancelled(organiser, system):
    t = opened(organiser, 8, system=system)
    play_on(t)
    expel(t, organiser, entry(t, "Abel"), confirmed=True)
    play_on(t)
    assert not player(t, "Abel").turns[1].played
    ranking = rank_stored(load_crosstable(t))
    assert (ranking[0].rank, ranking[-1].rank, ranking[-1].player.name) == (1, 0, "Abel")
    with pytest.raises(Refused, match="Cancel the expulsion first"):
        bring_back(t, organiser, entry(t, "Abel"), confirmed=True)
    cancel_expulsion(t, organiser, entry(t, "Abel"))
    bring_back(t, organiser, entry(t, "Abel"), confirmed=True)
    assert all(each.rank for each in rank_stored(load_crosstable(t)))


def test_taking_back_round_1_leaves_the_expelled_out(organiser):
    t = opened(organiser)
    play_on(t)
    expel(t, organiser, entry(t, "Abel"), confirmed=True)
    take_back(t, organiser, 1, confirmed=True)
    assert (entry(t, "Abel").no_show, entry(t, "Abel").expelled) == (True, False)


def test_a_barred_player_gets_no_half_point_bye_by_any_way(client, desk, organiser, tmp_path):
    t = opened(organiser, 8)
    abel, holt = entry(t, "Abel"), entry(t, "Holt")
    set_bye(t, organiser, abel, 1, Outcome.HALF_BYE)
    question = press(desk, t, "Abel", "bar")
    assert "round 1 becomes a zero-point bye" in question.text
    agree(desk, question)
    bar_from_half_point_byes(t, organiser, holt)
    withdraw(t, organiser, holt)
    play_on(t)
    assert byes(t, 1) == {"Abel": Outcome.ZERO_BYE}
    draft(t)
    ways = [
        lambda: set_bye(t, organiser, abel, 1, Outcome.HALF_BYE, confirmed=True),
        lambda: set_bye(t, organiser, abel, 3, Outcome.HALF_BYE, confirmed=True),
        lambda: give_bye(t, organiser, 2, abel.pk, Outcome.HALF_BYE, confirmed=True),
        lambda: bring_back(t, organiser, holt, Outcome.HALF_BYE, confirmed=True),
    ]
    for way in ways:
        with pytest.raises(Refused, match="is barred from half-point byes"):
            way()
    assert entry(store_tournament(read_tournament(exported(t, tmp_path)).table, organiser), "Abel").no_half_point_byes
    press(desk, t, "Abel", "unbar")
    ways[1]()
    assert player(t, "Abel").byes_ahead == ((3, Outcome.HALF_BYE),)


def test_a_keizer_has_no_half_point_byes_to_bar(desk, organiser):
    t = opened(organiser, system="keizer")
    page = desk.get(reverse("entry", args=[t.slug, entry(t, "Abel").pk])).text
    assert "Arrange a bye" in page
    assert "Bar from" not in page


def test_a_team_can_be_expelled_and_barred(client, desk, organiser, tmp_path):
    t = league(organiser, system="team-swiss", rounds_planned=3)
    play_round(t, 1)
    page = reverse("manage-team", args=[t.slug, team(t, "Alby").pk])
    desk.post(page, {"do": "bar"})
    agree(desk, desk.post(page, {"do": "expel"}))
    play_round(t, 2)
    assert standings(client, t)[-1] == (None, "Alby", "expelled")
    assert "has been expelled" in client.get(reverse("team", args=[t.slug, team(t, "Alby").pk])).text
    again = store_tournament(read_tournament(exported(t, tmp_path)).table, organiser)
    assert standings(client, again) == standings(client, t)
    assert (team(again, "Alby").withdrawn_from, team(again, "Alby").no_half_point_byes) == (2, True)
