"""FIDE mode: what it asks, refuses and notes, by the rows of FIDE's checklist."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from players.rules.people import PersonDetails
from players.shared.refusals import Refused
from tests.cup import favourites_win
from tests.forms import agree, filled, forms_in
from tests.league import begin, league, match_of, play_round, team
from tests.playing import enter_on, entry, games, ids, opened, play, play_on, start
from tournaments.actions import rounds, seating
from tournaments.actions.byes import set_bye
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.copying import copy_tournament
from tournaments.actions.entries import add_entries
from tournaments.actions.entry_details import adjust_points
from tournaments.actions.exporting import complete_trf, report_table
from tournaments.actions.fide_mode import leave_fide_mode
from tournaments.actions.keeping_apart import keep_apart, lift_rule
from tournaments.actions.knockout.rulings import name_winner, take_back_ruling
from tournaments.actions.season import end_season
from tournaments.actions.sections import add_section
from tournaments.actions.settings import change_settings
from tournaments.actions.teams.line_ups import set_line_up, swap_board_colours
from tournaments.actions.teams.matches import forfeit_match
from tournaments.actions.teams.roster_lists import enter_rosters
from tournaments.actions.teams.rosters import TeamDetails, add_teams
from tournaments.actions.tiebreaks import set_tiebreaks
from tournaments.formats.rosters import RosterLine
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Outcome, Result
from tournaments.rules.pairing import replay
from tournaments.rules.recorded_result import RecordedResult

POSTPONED = RecordedResult(postponed=True)


def rated(owner, played=0, players=8, **settings):
    tournament = opened(owner, players, rated_on="fide", **settings)
    play_on(tournament, played)
    return tournament


def questions(action, *arguments, **named):
    """Agrees to one question after another, and returns each with its reasons."""
    asked = {}
    while True:
        try:
            action(*arguments, confirmed=list(asked), **named)
        except NeedsConfirmation as question:
            asked[question.key] = " ".join(map(str, (question, *question.reasons)))
        else:
            return list(asked.values())


def trf(tournament):
    return complete_trf(tournament, report_table(tournament, load_crosstable(tournament), None))


def noted(tournament):
    """The `###` lines, without their headings."""
    lines = [line.split(" | ") for line in trf(tournament).splitlines() if line.startswith("### FIDE mode")]
    return [", ".join([line[1], *line[3:]]) for line in lines]


def test_leaving_fide_mode_asks_twice_and_shows_everywhere(desk, client, organiser):
    t = rated(organiser, 1)
    api = reverse("api-tournament", args=[t.slug])
    assert client.get(api).json()["fide_mode"] == "on"
    first = desk.post(reverse("leave-fide-mode", args=[t.slug]))
    second = agree(desk, first)
    assert "This is for good" in second.text
    assert noted(t) == []
    agree(desk, second)
    t.refresh_from_db()
    assert noted(t) == ["left, round 1"]
    assert client.get(api).json()["fide_mode"] == "left"
    assert "Outside FIDE mode" in client.get(t.get_absolute_url()).text
    assert "Outside FIDE mode" in desk.get(reverse("desk", args=[t.slug])).text
    assert "Left FIDE mode" in client.get(reverse("corrections", args=[t.slug])).text
    assert questions(change_settings, t, organiser, rounds_planned=6) == []


def test_the_rating_list_is_no_switch_for_fide_mode(organiser):
    t = rated(organiser)
    for rated_on in ("own", "fide"):
        change_settings(t, organiser, True, rated_on=rated_on)
    assert t.in_fide_mode
    play_on(t)
    assert len(questions(change_settings, t, organiser, rated_on="own")) == 2
    change_settings(t, organiser, True, rated_on="fide")
    assert not t.in_fide_mode
    assert noted(t) == ["left, round 1"]

    club = opened(organiser, 4, name="Club night")
    play_on(club)
    assert "were not held to FIDE’s rules" in questions(change_settings, club, organiser, rated_on="fide")[0]
    assert club.left_fide_mode


def test_a_copy_or_a_section_starts_in_fide_mode_unless_its_scoring_rules_that_out(organiser):
    t = rated(organiser, players=0)
    leave_fide_mode(t, organiser, True)
    first = add_section(t, organiser, "B", "A")
    assert first.in_fide_mode
    assert copy_tournament(t, organiser, "Next year", t.start_date).in_fide_mode
    change_settings(t, organiser, scoring_points={"draw": 8})
    assert noted(add_section(t, organiser, "C")) == ["left"]
    assert copy_tournament(t, organiser, "The year after", t.start_date).left_fide_mode
    first.refresh_from_db()
    assert first.in_fide_mode


def test_a_clubs_own_event_gets_no_question_and_no_query_from_fide_mode(organiser):
    t = opened(organiser, 8)
    with CaptureQueriesContext(connection) as queries:
        play_on(t, 3)
        change_settings(t, organiser, rounds_planned=7)
        keep_apart(t, organiser, "players", [entry(t, "Abel"), entry(t, "Holt")])
        for number, bye in ((4, Outcome.HALF_BYE), (5, Outcome.HALF_BYE), (6, Outcome.FULL_BYE)):
            set_bye(t, organiser, entry(t, "Berg"), number, bye)
        enter_on(t, organiser, 1, 1, Result.DRAW, confirmed=True)
        assert noted(t) == []
    assert not [query for query in queries if '"departure" =' in query["sql"]]
    assert not t.log.exclude(departure="").exists()


def test_changing_the_number_of_rounds_asks_twice_and_checks_the_final_round_again(organiser):
    t = rated(organiser, 3, rounds_planned=5)
    first, _second = questions(change_settings, t, organiser, rounds_planned=7)
    assert "From 5 to 7" in first
    assert "Checked again" not in first
    assert "Checked again" in questions(change_settings, t, organiser, rounds_planned=3)[0]
    assert "Checked again" in questions(change_settings, t, organiser, rounds_planned=4)[0]
    assert noted(t)[0] == "rounds, round 3, from 5, to 7"
    assert t.log.filter(public=True).count() == 3


@pytest.mark.parametrize(
    ("scoring", "cause"),
    [({"draw": 8}, "Two draws"), ({"pairing_bye": 7}, "1, ½ or 0"), ({"pairing_bye": 20}, "A win must be worth most")],
)
def test_fide_mode_refuses_a_scoring_that_fide_forbids(organiser, scoring, cause):
    with pytest.raises(Refused, match=cause):
        change_settings(rated(organiser, players=0), organiser, True, scoring_points=scoring)
    with pytest.raises(Refused, match=cause):
        rated(organiser, players=0, scoring_points=scoring)


def test_match_points_are_held_to_the_same_rule(organiser):
    with pytest.raises(Refused, match="Two draws"):
        league(organiser, 0, options={"match_win": 30, "match_draw": 20}, rated_on="fide")


def test_a_change_of_scoring_checks_the_paired_rounds_again(organiser):
    t = rated(organiser, 2, players=7)
    first, _second = questions(change_settings, t, organiser, scoring_points={"pairing_bye": 0})
    assert "Round 2 has: " in first
    assert "The rules give instead: " in first
    assert noted(t)[0].endswith("these rounds now differ from the rules: 2")


def while_pairing_again(monkeypatch, action):
    real = replay.pair_round
    monkeypatch.setattr(replay, "pair_round", lambda table: action() or real(table))


@pytest.mark.parametrize("system", ["swiss", "team-swiss"])
def test_rounds_are_checked_again_while_the_database_is_not_locked(organiser, monkeypatch, system):
    settings = {"system": system, "rated_on": "fide", "open_ended": True}
    t = league(organiser, 4, **settings) if "team" in system else opened(organiser, 4, **settings)
    (play_round if t.for_teams else play)(t, 1)
    rounds.pair(t, organiser, 2)
    top, outside, depths = t.competitors.get(number=1).pk, len(connection.atomic_blocks), []
    while_pairing_again(monkeypatch, lambda: depths.append(len(connection.atomic_blocks)))
    seating.swap_colours(t, organiser, 2, top, confirmed=True)
    rounds.publish(t, organiser, 2, confirmed=True)
    seating.swap_colours(t, organiser, 2, top, confirmed=True)
    change_settings(t, organiser, True, scoring_points={"pairing_bye": 0})
    end_season(t, organiser, True)
    assert depths == [outside] * 6
    assert [line.split(",")[0] for line in noted(t)] == ["by-hand", "pairings-changed", "scoring", "rounds"]


def test_a_check_is_made_again_if_the_rounds_change_meanwhile(organiser, monkeypatch):
    t = rated(organiser, 1, 4)
    meanwhile = [lambda: seating.swap_colours(t, organiser, 1, *ids(t, "Berg"), confirmed=True)]
    while_pairing_again(monkeypatch, lambda: meanwhile and meanwhile.pop()())
    change_settings(t, organiser, True, scoring_points={"pairing_bye": 0})
    assert noted(t)[-1].endswith("these rounds now differ from the rules: 1")


@pytest.mark.parametrize("change", [{"system": "round-robin"}, {"accelerated": True}])
def test_the_system_and_baku_are_fixed_once_play_starts(organiser, change):
    with pytest.raises(Refused, match="pairings already made rest on this setting"):
        change_settings(rated(organiser, 1, players=4), organiser, True, **change)


def test_changing_the_tie_breaks_asks_twice_and_is_noted(organiser):
    t = rated(organiser, players=4)
    assert questions(set_tiebreaks, t, organiser, ["BH"]) == []
    play_on(t)
    first, _second = questions(set_tiebreaks, t, organiser, ["SB"])
    assert "From Buchholz to Sonneborn-Berger" in first
    assert noted(t) == ["tie-breaks, round 1, from Buchholz, to Sonneborn-Berger"]


def test_players_are_kept_apart_only_before_round_1(desk, organiser):
    t = rated(organiser)
    rule = keep_apart(t, organiser, "players", [entry(t, "Abel"), entry(t, "Berg")])
    assert "Keep them apart" in desk.get(reverse("keep-apart", args=[t.slug])).text
    play_on(t)
    page = desk.get(reverse("keep-apart", args=[t.slug])).text
    assert "settled before round 1" in page
    assert "Keep them apart" not in page
    assert "Let them meet" not in page
    with pytest.raises(Refused, match="settled before round 1"):
        keep_apart(t, organiser, "club")
    with pytest.raises(Refused, match="settled before round 1"):
        lift_rule(t, organiser, rule.pk)


def test_changes_by_hand_are_compared_with_the_systems_pairing_when_they_are_published(desk, organiser):
    t = rated(organiser)
    play(t, 1, Result.DRAW)
    white = rounds.pair(t, organiser, 2).games.listed()[0].white
    address = reverse("change-pairings", args=[t.slug, 2])
    assert "is due Black" in desk.post(address, {"do": "colours", "player": white}, follow=True).text
    (question,) = questions(rounds.publish, t, organiser, 2)
    assert "The rules give instead" in question
    assert noted(t) == ["by-hand, round 2"]

    (question,) = questions(seating.swap_colours, t, organiser, 2, white)
    assert "The rules give instead" not in question
    assert noted(t)[1:] == ["pairings-changed, round 2, to as the pairing rules give"]
    rounds.take_back(t, organiser, 2, confirmed=True)
    assert noted(t)[2:] == ["taken-back, round 2"]


@pytest.mark.parametrize("system", ["swiss", "round-robin", "double-swiss", "knockout", "team-swiss"])
def test_the_systems_own_pairs_pass_when_made_by_hand_and_others_do_not(organiser, system):
    t = (
        league(organiser, 4, system=system, rated_on="fide")
        if "team" in system
        else rated(organiser, 0, 4, system=system)
    )
    pairs = list(rounds.pair(t, organiser, 1).seats.order_by("match__table", "side").values_list("entry", flat=True))
    rounds.discard(t, organiser, 1)
    rounds.pair(t, organiser, 1, by_hand=True)
    for white, black in (pairs[:2], pairs[2:]):
        seating.pair_by_hand(t, organiser, 1, white, black, confirmed=True)
    assert questions(rounds.publish, t, organiser, 1) == []
    assert "The rules give instead" in questions(seating.swap_players, t, organiser, 1, pairs[1], pairs[2])[0]
    assert noted(t) == ["pairings-changed, round 1, to not as the pairing rules give"]


def test_a_round_robins_faults_by_hand_are_noted_when_the_round_is_published(organiser):
    t = rated(organiser, 0, 4, system="round-robin", format_options={"by_hand": True})
    asked = []
    for number, pairs in enumerate(("Abel Berg Cruz Dahl", "Abel Cruz Berg Dahl", "Abel Berg Dahl Cruz"), 1):
        rounds.pair(t, organiser, number, confirmed=True)
        for pair in (pairs.split()[:2], pairs.split()[2:]):
            seating.pair_by_hand(t, organiser, number, *ids(t, *pair), confirmed=True)
        asked += questions(rounds.publish, t, organiser, number)
    assert "Abel and Berg already played" in asked[-1]
    assert "Abel would have the same colour three times running" in asked[-1]
    assert noted(t) == ["by-hand, round 3"]


def test_a_second_half_point_bye_asks(organiser):
    t = rated(organiser)
    assert questions(set_bye, t, organiser, entry(t, "Abel"), 1, Outcome.HALF_BYE) == []
    assert "Abel has one in round 1" in questions(set_bye, t, organiser, entry(t, "Abel"), 4, Outcome.HALF_BYE)[0]
    play_on(t, 2)
    assert len(questions(add_entries, t, organiser, [PersonDetails("Late", 1500)], missed=Outcome.HALF_BYE)) == 1
    rounds.pair(t, organiser, 3)
    assert "further half-point" in questions(seating.give_bye, t, organiser, 3, *ids(t, "Abel"), Outcome.HALF_BYE)[-1]


def test_a_late_teams_half_point_byes_ask(organiser):
    t = league(organiser, 4, system="team-swiss", rated_on="fide")
    for number in (1, 2):
        start(t, number)
    assert len(questions(add_teams, t, organiser, [TeamDetails("Late")], Outcome.HALF_BYE)) == 1
    listed = [PersonDetails("Later, Lee", 1500, line=1)], {1: RosterLine("Later")}, {}
    assert len(questions(enter_rosters, t, organiser, *listed, missed=Outcome.HALF_BYE)) == 1


def test_a_full_point_bye_asks_and_is_noted_with_its_round(organiser):
    t = rated(organiser)
    assert "deprecated" in questions(set_bye, t, organiser, entry(t, "Cruz"), 1, Outcome.FULL_BYE)[0]
    assert noted(t) == []
    play_on(t)
    assert noted(t) == ["full-point-bye, round 1, no. 3"]


def test_only_the_last_two_rounds_can_be_changed_and_earlier_ones_for_rating_only(desk, organiser):
    t = rated(organiser, players=8)
    set_bye(t, organiser, entry(t, "Holt"), 1, Outcome.ZERO_BYE)
    play_on(t, 3)
    for change in (
        lambda: enter_on(t, organiser, 1, 1, Result.DRAW, confirmed=True),
        lambda: enter_on(t, organiser, 1, 1, Result.PENDING, confirmed=True),
        lambda: seating.swap_colours(t, organiser, 1, *ids(t, "Abel"), confirmed=True),
        lambda: set_bye(t, organiser, entry(t, "Holt"), 1, Outcome.HALF_BYE, True),
        lambda: adjust_points(t, organiser, entry(t, "Holt"), 1, 10),
    ):
        with pytest.raises(Refused, match="last two rounds"):
            change()
    board = reverse("manage-board", args=[t.slug, 1, 1])
    page = desk.get(board)
    assert filled(page, "counts")["counts"] == "rating"
    assert "Swap colours" not in page.text
    page = desk.get(board, {"to": "=="})
    assert "Save the change" not in page.text
    page = desk.get(board, {"to": page.context["for_rating"].code})
    desk.post(board, filled(page, "confirmed", confirmed="yes"))
    assert len(questions(enter_on, t, organiser, 2, 1, Result.DRAW)) == 1
    assert noted(t)[0] == "rating-only, round 1, board 1, no. 1 4, from 1-0, to 1-0, rated as 1/2-1/2"
    assert noted(t)[1].startswith("corrected, round 2, board 1")


def test_a_correction_is_shown_again_if_its_round_has_become_an_earlier_one(desk, organiser):
    t = rated(organiser, 1)
    board = reverse("manage-board", args=[t.slug, 1, 1])

    def save(page):
        form = next(form for form in forms_in(page.text) if "confirmed" in dict(form.buttons))
        return desk.post(board, dict(form.values + form.buttons), follow=True)

    opened_early = desk.get(board, {"to": "=="})
    start(t, 2)
    shown_again = save(opened_early)
    assert noted(t) == []
    assert "the rating report notes the change" in shown_again.text
    save(shown_again)
    assert noted(t)[0].startswith("corrected, round 1")


def test_rounds_published_ahead_do_not_close_a_round_robins_round(organiser):
    t = rated(organiser, 1, 6, system="round-robin")
    rounds.publish_schedule(t, organiser, True)
    enter_on(t, organiser, 1, 1, Result.DRAW, confirmed=True)
    for table in games(t, 2):
        assert questions(enter_on, t, organiser, 2, table, Result.BLACK_WINS) == []
    with pytest.raises(Refused, match="last two rounds"):
        enter_on(t, organiser, 1, 1, Result.BLACK_WINS, confirmed=True)


def test_a_forfeited_match_is_held_to_the_last_two_rounds(organiser):
    t = league(organiser, 6, system="team-swiss", rated_on="fide")
    start(t, 1)
    match, absent = match_of(t, 1, "Alby").pk, [team(t, "Alby").pk]
    play_round(t, 2)
    assert "as a draw" in questions(forfeit_match, t, organiser, match, absent)[0]
    begin(t, 3)
    with pytest.raises(Refused, match="last two rounds"):
        forfeit_match(t, organiser, match, [], True)
    assert noted(t) == ["late-result, round 1, board 1, no. 1 4"]


def test_line_ups_of_a_closed_round_change_for_rating_only(organiser):
    t = league(organiser, 6, system="team-swiss", rated_on="fide")
    play_round(t, 1)
    play_round(t, 2)
    begin(t, 3)
    match, alby = match_of(t, 1, "Alby"), team(t, "Alby").pk
    with pytest.raises(Refused, match="last two rounds"):
        swap_board_colours(t, organiser, match.games.first().pk, True)
    with_reserve = ids(t, "Alby, Ada", "Alby, Cy")
    assert "for rating only" in questions(set_line_up, t, organiser, match.pk, alby, with_reserve)[0]
    assert noted(t) == ["rating-only, round 1, board 1, no. 1 4"]


def test_a_knockouts_rulings_are_held_to_the_last_two_rounds(organiser):
    t = rated(organiser, system="knockout")
    favourites_win(t, 1, 2)
    match, (abel,) = match_of(t, 1, "Abel").pk, ids(t, "Abel")
    assert "the rating report notes" in questions(name_winner, t, organiser, match, abel, "Appeal")[0]
    assert noted(t) == ["corrected, round 1, board 1, no. 1 8"]
    start(t, 3)
    with pytest.raises(Refused, match="last two rounds"):
        take_back_ruling(t, organiser, match, True)
    with pytest.raises(Refused, match="last two rounds"):
        name_winner(t, organiser, match_of(t, 1, "Berg").pk, *ids(t, "Gale"), "Appeal", True)


def test_an_open_game_asks_at_every_pairing_and_so_does_its_decisive_result(organiser):
    t = rated(organiser, open_ended=True)
    start(t, 1)
    for table, result in enumerate([POSTPONED, POSTPONED, Result.DRAW, Result.DRAW], 1):
        enter_on(t, organiser, 1, table, result)
    for number in (2, 3):
        assert "2 games of round 1 have no result" in questions(rounds.pair, t, organiser, number)[0]
        play(t, number)
    assert questions(enter_on, t, organiser, 1, 2, Result.DRAW) == []
    assert "with this game as a draw" in questions(enter_on, t, organiser, 1, 1, Result.WHITE_WINS)[0]
    assert noted(t) == ["late-result, round 1, board 1, no. 1 5, from postponed, to 1-0"]
    enter_on(t, organiser, 1, 1, Result.BLACK_WINS, confirmed=True)  # A slip can still be put right.
    play_on(t, 2)
    with pytest.raises(Refused, match="last two rounds"):
        enter_on(t, organiser, 1, 1, Result.WHITE_WINS, confirmed=True)


def test_there_are_no_final_standings_and_no_final_report_while_a_game_is_open(desk, client, organiser):
    t = rated(organiser, 0, 4, rounds_planned=1)
    start(t, 1)
    enter_on(t, organiser, 1, 1, Result.DRAW)
    enter_on(t, organiser, 1, 2, POSTPONED)
    report, page = reverse("report-file", args=[t.slug]), reverse("report", args=[t.slug])
    assert desk.get(report).status_code == 302
    assert report not in desk.get(page).text
    assert "### This is not the final report" in trf(t)
    assert "Final standings" not in client.get(t.get_absolute_url()).text
    enter_on(t, organiser, 1, 2, Result.DRAW)
    assert desk.get(report).text.startswith("012 ")
    assert "not the final" not in trf(t)
    assert "Final standings" in client.get(t.get_absolute_url()).text
