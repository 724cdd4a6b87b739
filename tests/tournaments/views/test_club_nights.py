from datetime import date, time, timedelta

import pytest
from django.urls import reverse
from django.utils.timezone import localdate

from tests.forms import agree
from tests.league import league
from tests.playing import boards, byes, enter_on, entry, opened, play, play_on, start
from tournaments.actions import rounds
from tournaments.actions.attendance import withdraw
from tournaments.actions.byes import set_bye
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.sections import INHERITED
from tournaments.actions.settings import BadSetting, change_settings
from tournaments.models import RosterPlace, Tournament
from tournaments.models.prize import PrizeCategory, PrizeRules
from tournaments.rules.crosstable import Outcome, Result
from tournaments.rules.recorded_result import RecordedResult


def at(name, t, *more):
    return reverse(name, args=[t.slug, *more])


def tick(desk, t, number, *names):
    for name in names:
        answer = desk.post(at("check-in-ticks", t), {"entry": entry(t, name).pk, "present": "true", "round": number})
    return answer.json()


def paired(t, number):
    return sorted(name for board in boards(t, number).values() for name in board.split("-"))


@pytest.fixture
def season(organiser):
    t = opened(organiser, system="keizer", open_ended=True, bye_limit=1)
    play(t, 1)
    return t


@pytest.mark.parametrize("system", ["swiss", "keizer", "double-swiss"])
def test_those_who_are_ticked_are_paired_and_the_others_miss_that_round_only(desk, organiser, system):
    t = opened(organiser, 8, system=system, bye_limit=0)
    play(t, 1)
    tick(desk, t, 2, "Abel", "Cruz", "Frey", "Holt")
    with pytest.raises(NeedsConfirmation, match="4 players have not checked in"):
        rounds.pair(t, organiser, 2)
    desk.post(at("check-in", t), {"pair": "", "round": 2})
    play(t, 2)
    assert paired(t, 2) == ["Abel", "Cruz", "Frey", "Holt"]
    assert byes(t, 2) == dict.fromkeys(["Berg", "Dahl", "Eder", "Gale"], Outcome.ZERO_BYE)
    assert desk.get(at("check-in-ticks", t)).json()["present"] == []
    assert "its check-in is over" in tick(desk, t, 2, "Berg")["text"]
    rounds.pair(t, organiser, 3)
    assert len(set(paired(t, 3))) == 8


def test_latecomers_join_the_draft_that_is_made_again(desk, season):
    tick(desk, season, 2, "Abel", "Cruz")
    desk.post(at("check-in", season), {"pair": "", "round": 2})
    tick(desk, season, 2, "Eder", "Berg")
    agree(desk, desk.post(at("check-in", season), {"pair": "", "round": 2}))
    assert paired(season, 2) == ["Abel", "Berg", "Cruz", "Eder"]


def test_two_who_have_just_met_are_offered_pairing_by_hand(desk, season):
    tick(desk, season, 2, "Abel", "Berg")
    assert "Pair the round by hand" in desk.post(at("check-in", season), {"pair": "", "round": 2}).text


def test_a_tick_asks_before_it_overrules_a_bye_or_a_withdrawal(desk, organiser, season):
    set_bye(season, organiser, entry(season, "Abel"), 2, Outcome.HALF_BYE)
    withdraw(season, organiser, entry(season, "Berg"))
    for name, question in (("Abel", "Cancel it?"), ("Berg", "Bring them back?")):
        asked = tick(desk, season, 2, name)
        assert question in asked["text"]
        sent = {"entry": entry(season, name).pk, "present": "true", "round": 2, "confirmed": asked["key"]}
        assert desk.post(at("check-in-ticks", season), sent).status_code == 200
    assert len(desk.get(at("check-in-ticks", season)).json()["present"]) == 2


def test_a_members_first_night_takes_one_tick(desk, organiser):
    gale = entry(opened(organiser, 7, name="Last year"), "Gale").player
    t = opened(organiser, 0, system="keizer")
    desk.post(at("entries", t), {"text": "Ulm\nVoss\nWild"})
    tick(desk, t, 1, "Ulm", "Voss")
    agree(desk, desk.post(at("check-in", t), {"pair": ""}))
    play(t, 1)
    assert "problem" not in tick(desk, t, 2, "Wild")
    assert f'value="{gale.pk}"' in desk.get(at("entry-suggestions", t), {"q": "gal", "newcomers": 1}).text
    assert desk.post(at("entries", t), {"player": gale.pk, "present": "yes"}).url == at("check-in", t)
    desk.post(at("check-in", t), {"pair": "", "round": 2})
    assert paired(t, 2) == ["Gale", "Wild"]


def test_a_round_robin_has_no_check_in_after_its_start(desk, organiser):
    t = opened(organiser, 4, system="round-robin")
    play(t, 1)
    assert "no check-in for round 2" in tick(desk, t, 2, "Abel")["text"]
    with pytest.raises(BadSetting):
        change_settings(t, organiser, open_ended=True)


def test_an_open_season_goes_on_every_thursday_until_it_is_ended(desk, client, organiser):
    t = opened(organiser, system="keizer", open_ended=True, start_date=date(2026, 9, 1))
    weekly = {"weekday": 3, "time": "19:30", "first_round": 1, "not_before": "2026-09-01"}
    desk.post(at("manage-hall", t), {f"weekly-{name}": value for name, value in weekly.items()})
    play_on(t, 6)
    t.refresh_from_db()
    thursdays = [(date(2026, 9, 3) + timedelta(weeks=n), time(19, 30)) for n in range(11)]
    assert list(t.round_times.values_list("day", "time")) == thursdays
    assert t.end_date == date(2026, 10, 8)
    page = client.get(t.get_absolute_url()).text
    assert "Standings after round 6" in page
    assert "Round 6 of" not in page
    agree(desk, desk.post(at("end-season", t)))
    assert "Final standings" in client.get(t.get_absolute_url()).text
    assert t.round_times.count() == 6


def test_weekly_rounds_ask_before_they_lengthen_the_tournament(desk, organiser):
    t = opened(organiser, 0, rounds_planned=3, start_date=date(2026, 9, 1))
    weekly = {"weekday": 1, "first_round": 1, "not_before": "2026-09-01", "fortnightly": "on"}
    asked = desk.post(at("manage-hall", t), {f"weekly-{name}": value for name, value in weekly.items()})
    assert not t.round_times.exists()
    agree(desk, asked)
    assert Tournament.objects.get().end_date == t.round_times.last().day == date(2026, 9, 29)


def test_live_standings_count_the_results_so_far(client, organiser):
    t = opened(organiser)
    start(t, 1)
    enter_on(t, organiser, 1, 3, Result.WHITE_WINS)
    assert "?live=1" in client.get(t.get_absolute_url()).text
    assert "Provisional standings during round 1" in client.get(t.get_absolute_url(), {"live": 1}).text
    api = reverse("api-standings", args=[t.slug])
    assert client.get(api).json()["round"] == 0
    live = client.get(api, {"live": 1}).json()
    assert (live["standings"][0]["player"]["name"], live["standings"][0]["points"], live["final"]) == ("Cruz", 1, False)
    for board in (1, 2):
        enter_on(t, organiser, 1, board, Result.DRAW)
    assert "Standings after round 1" in client.get(t.get_absolute_url(), {"live": 1}).text


def test_standings_can_show_games_and_percentage_without_byes(client, organiser):
    t = opened(organiser, 3, show_games=True)
    play(t, 1, Result.DRAW)
    lines = client.get(t.get_absolute_url(), {"format": "csv"}).content.decode("utf-8-sig").splitlines()
    rows = [dict(zip(lines[0].split(","), line.split(","), strict=True)) for line in lines[1:]]
    assert {row["Name"]: (row["Games"], row["%"]) for row in rows} == {
        "Abel": ("1", "50"),
        "Berg": ("1", "50"),
        "Cruz": ("0", ""),
    }


def test_new_keizer_values_ask_before_they_change_the_standings(organiser):
    t = opened(organiser, 3, system="keizer")
    play(t, 1)
    change_settings(t, organiser, format_options={"rounds_apart": 1})
    with pytest.raises(NeedsConfirmation):
        change_settings(t, organiser, format_options={"bye_share": "1"})


@pytest.mark.parametrize("players", [False, True])
def test_a_copy_has_the_settings_and_prizes_and_no_games(desk, organiser, players):
    options = {"format_options": {"duty_share": "1/2"}, "visibility": "link", "tiebreaks": ["WIN"], "show_games": True}
    t = opened(organiser, 4, system="keizer", **options)
    PrizeRules.objects.create(tournament=t, currency="€")
    PrizeCategory.objects.create(tournament=t, places=[[5000, "Cup"]])
    play(t, 1)
    desk.post(at("copy-tournament", t), {"name": "Next", "day": date.today(), **({"players": "on"} if players else {})})
    copy = Tournament.objects.get(name="Next")
    assert {field for field in INHERITED if getattr(copy, field) != getattr(t, field)} == {"name", "initial_colour"}
    assert (PrizeRules.of(copy).currency, copy.prize_categories.get().places) == ("€", [[5000, "Cup"]])
    assert not copy.rounds.exists()
    same = set(t.entries.values_list("player", flat=True)) if players else set()
    assert set(copy.entries.values_list("player", flat=True)) == same
    assert not players or entry(copy, "Berg").rating > 1950


def test_a_league_is_copied_with_its_rosters(desk, organiser):
    t = league(organiser, teams=2)
    desk.post(at("copy-tournament", t), {"name": "Next", "day": date.today(), "players": "on"})
    old, new = (
        list(RosterPlace.objects.filter(entry__tournament__name=name).values_list("team__entry__name", "entry__player"))
        for name in (t.name, "Next")
    )
    assert len(new) == 6
    assert sorted(new) == sorted(old)


def test_an_open_season_lasts_until_its_postponed_game_is_played(organiser):
    t = opened(organiser, 2, system="keizer", open_ended=True, start_date=date(2026, 9, 3))
    t.round_times.create(number=1, day=t.start_date)
    start(t, 1)
    enter_on(t, organiser, 1, 1, RecordedResult(postponed=True))
    assert Tournament.objects.get().end_date == date(2026, 9, 3)
    enter_on(t, organiser, 1, 1, Result.DRAW)
    assert Tournament.objects.get().end_date == localdate()


def test_the_schedule_of_an_open_season_promises_only_the_next_round(client, season):
    assert client.get(at("schedule", season)).text.count("Not out yet") == 1
    assert client.get(at("api-tournament", season)).json()["open_ended"]


def test_the_heading_names_cycles_and_games(client, organiser):
    t = opened(organiser, 4, system="round-robin", format_options={"cycles": 3, "games": 2})
    assert "Round robin, 3 cycles, 2 games a match" in client.get(t.get_absolute_url()).text


def test_a_ladder_that_cannot_be_paired_is_not_told_to_end(desk, organiser):
    t = opened(organiser, 2, system="keizer")
    play(t, 1)
    page = desk.post(at("pair-round", t, 2), follow=True).text
    assert "Pair by hand" in page
    assert "Chief Arbiter" not in page
