"""Players report results: by code, on a kiosk, and what staff then do with them."""

import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from players.shared.refusals import Refused
from tests.cup import cup
from tests.playing import enter_on, ids, opened, start
from tests.tournaments.site.every_page import MAY_USE, Who, addresses, build, files_in
from tournaments.actions import reporting, rounds
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.deleting import delete_tournament
from tournaments.actions.seating import swap_colours
from tournaments.actions.sections import add_section
from tournaments.models import Game, Role
from tournaments.models.report_codes import ALPHABET, codes_by_table, match_with_code
from tournaments.models.result_report import open_reports
from tournaments.rules.crosstable import Result
from tournaments.rules.format import INDIVIDUAL_FORMATS
from tournaments.rules.recorded_result import RecordedResult

pytestmark = pytest.mark.django_db


@pytest.fixture
def staff(organiser):
    client = Client()
    client.force_login(organiser)
    return client


def running(owner, reports="at-once", **settings):
    tournament = opened(owner, 4, player_reports=reports, **settings)
    start(tournament, 1)
    return tournament


def at(tournament, table=1, number=1):
    return Game.objects.filter(round__tournament=tournament, round__number=number, match__table=table).in_order()


def results(tournament, table=1, number=1):
    return [game.result for game in at(tournament, table, number)]


def report(tournament, *sent, table=1, number=1):
    """For the match's games in order. None leaves one out."""
    chosen = {f"game-{game.pk}": each for game, each in zip(at(tournament, table, number), sent, strict=False) if each}
    return Client().post(f"/report/{codes_by_table(tournament, number)[table]}/", chosen, follow=True)


def decide(client, tournament, **sent):
    return client.post(f"/t/{tournament.slug}/manage/reports/decide/", sent, follow=True)


def keys(tournament):
    return [each.key for each in open_reports(tournament)]


def logged(tournament, count):
    return [(line.action, line.after_text, line.reported_by) for line in tournament.log.all()[:count]][::-1]


@pytest.mark.parametrize("system", [code for code in INDIVIDUAL_FORMATS if code != "by-hand"])
def test_one_code_reports_every_game_of_its_match_in_any_format(organiser, system):
    tournament = running(organiser, system=system, visibility="staff")
    sent = ["10", "=="][: at(tournament).count()]
    page = report(tournament, *sent)
    assert results(tournament) == sent
    assert set(results(tournament, 2)) == {"??"}
    assert "is reported, and counts" in page.text
    assert tournament.slug not in page.text


def test_a_report_waits_for_one_tap_even_through_a_postponement(organiser, staff):
    tournament = running(organiser, "wait")
    assert "waits for the arbiter" in report(tournament, "01").text
    enter_on(tournament, organiser, 1, 1, RecordedResult(rated=False, postponed=True))
    assert results(tournament) == ["??"]
    assert "Accept 0–1" in staff.get(f"/t/{tournament.slug}/manage/").text
    decide(staff, tournament, accept=keys(tournament)[0])
    assert at(tournament).get().recorded == RecordedResult(Result.BLACK_WINS, rated=False)
    assert (keys(tournament), tournament.log.first().user) == ([], organiser)


def test_a_tap_does_not_accept_what_was_disputed_since(organiser, staff):
    tournament = running(organiser, "wait")
    report(tournament, "10")
    report(tournament, "==", table=2)
    seen = keys(tournament)
    assert "disagree" in report(tournament, "01").text
    assert "changed in the meantime" in decide(staff, tournament, accept=seen[0]).text
    decide(staff, tournament, accept=" ".join(seen))
    assert results(tournament) + results(tournament, 2) == ["??", "=="]


def test_a_rejected_report_leaves_the_game_open_for_another(organiser, staff):
    tournament = running(organiser, "wait")
    report(tournament, "10")
    decide(staff, tournament, reject=keys(tournament)[0])
    report(tournament, "01")
    assert [each.results for each in open_reports(tournament)] == [[Result.BLACK_WINS]]


@pytest.mark.parametrize("chosen", ["10", "01"])
def test_two_that_disagree_go_to_the_arbiter(organiser, staff, chosen):
    tournament = running(organiser, rounds_planned=3)
    report(tournament, "10")
    report(tournament, "01")
    assert results(tournament) == ["10"]
    assert logged(tournament, 3) == [
        ("Reported a result", "1–0", "code"),
        ("Entered a result", "1–0", "code"),
        ("Disputed a result", "0–1", "code"),
    ]
    report(tournament, "==", table=2)
    with pytest.raises(NeedsConfirmation, match="disputed"):
        rounds.pair(tournament, organiser, 2)
    helper = Client()
    helper.force_login(tournament.staff.create(user=User.objects.create_user("helper"), role=Role.HELPER).user)
    (key,) = keys(tournament)
    assert decide(helper, tournament, dispute=key, result=chosen).status_code == 403
    decide(staff, tournament, dispute=key, result=chosen)
    report(tournament, "==")
    assert (results(tournament), keys(tournament)) == ([chosen], [])


@pytest.mark.parametrize("reports", ["wait", "at-once"])
def test_a_report_never_replaces_a_staff_entry_but_is_logged(organiser, reports):
    tournament = running(organiser, reports)
    report(tournament, "10")
    enter_on(tournament, organiser, 1, 1, Result.DRAW)
    assert "The arbiter has entered" in report(tournament, "01").text
    assert (results(tournament), keys(tournament)) == (["=="], [])
    assert logged(tournament, 1) == [("Reported a result after staff had entered one", "0–1", "code")]


def test_a_result_that_is_cleared_and_then_reported_is_a_public_correction(organiser):
    tournament = running(organiser)
    enter_on(tournament, organiser, 1, 1, Result.DRAW)
    enter_on(tournament, organiser, 1, 1, Result.PENDING)
    report(tournament, "10")
    assert tournament.log.first().public


def test_a_code_reaches_no_other_game_and_only_played_results(organiser):
    tournament = running(organiser)
    address, before = f"/report/{codes_by_table(tournament, 1)[1]}/", tournament.log.count()
    own, other = at(tournament).get().pk, at(tournament, 2).get().pk
    for sent in ({f"game-{other}": "10", f"game-{own}": "10"}, {f"game-{own}": "+-"}, {"game-x": "10"}, {}):
        assert "notice error" in Client().post(address, sent).text
    assert (results(tournament) + results(tournament, 2), tournament.log.count()) == (["??", "??"], before)


def test_a_code_cannot_fill_the_log(organiser):
    tournament = running(organiser, "wait")
    for _ in range(reporting.MOST_REPORTS):
        report(tournament, "10")
    lines = tournament.log.count()
    assert "too often" in report(tournament, "10").text
    assert tournament.log.count() == lines


def test_wrong_codes_fail_alike_and_lock_nobody_out(organiser, client):
    code = codes_by_table(running(organiser), 1)[1].replace("-", "")
    for place, letter in enumerate(code):
        assert match_with_code(code[:place] + ALPHABET[ALPHABET.index(letter) - 1] + code[place + 1 :]) is None
    for wrong in ("x", "0" * 12, "Z" * 20, "Z" * 500, "ß\0" * 6, "0" + code):
        assert client.get("/report/", {"code": wrong}).status_code == 404
    typed = " ".join(code.lower().replace("0", "o").replace("1", "l"))
    assert "Abel" in client.get("/report/", {"code": typed}).text


@pytest.mark.parametrize(
    "change",
    [
        lambda t: swap_colours(t, t.owner, 1, *ids(t, "Abel"), confirmed=True),
        lambda t: (rounds.take_back(t, t.owner, 1, confirmed=True), start(t, 1)),
        lambda t: reporting.renew_codes(t, t.owner, confirmed=True),
        lambda t: reporting.set_player_reports(t, t.owner, ""),
        lambda t: delete_tournament(t, t.owner, confirmed=True),
    ],
    ids=["colours swapped", "paired again", "new codes", "turned off", "deleted"],
)
def test_a_code_ends(organiser, change):
    tournament = running(organiser)
    code = codes_by_table(tournament, 1)[1]
    assert match_with_code(code)
    change(tournament)
    assert match_with_code(code) is None


def test_changing_a_board_names_the_report_that_it_drops(organiser):
    tournament = running(organiser, "wait")
    report(tournament, "10")
    for name, named in (("Abel", True), ("Berg", False)):
        with pytest.raises(NeedsConfirmation) as asked:
            swap_colours(tournament, organiser, 1, *ids(tournament, name))
        assert any("reported for board" in str(reason) for reason in asked.value.reasons) is named


def test_a_draft_has_no_working_code(organiser):
    tournament = opened(organiser, 4, player_reports="wait")
    rounds.pair(tournament, organiser, 1, confirmed=True)
    assert match_with_code(codes_by_table(tournament, 1)[1]) is None


def test_turning_reports_off_asks_about_those_that_wait(organiser):
    tournament = running(organiser, "wait")
    report(tournament, "10")
    with pytest.raises(NeedsConfirmation):
        reporting.set_player_reports(tournament, organiser, "")
    with pytest.raises(Refused):
        reporting.set_player_reports(tournament, organiser, "sometimes")


def test_a_knockout_code_goes_on_to_the_tie_breaks(organiser):
    tournament = cup(organiser, 4, games=2, level_match="armageddon")
    reporting.set_player_reports(tournament, organiser, "at-once")
    start(tournament, 1)
    assert "Game 3" in report(tournament, "10", "10").text
    report(tournament, None, None, "==")
    assert results(tournament) == ["10", "10", "=="]


@pytest.mark.parametrize("reports", ["wait", "at-once"])
def test_games_after_a_knockout_match_is_decided_are_passed_over(organiser, staff, reports):
    tournament = cup(organiser, 2, games=4)
    reporting.set_player_reports(tournament, organiser, reports)
    start(tournament, 1)
    report(tournament, "10", "01", "10", "01")
    decide(staff, tournament, accept=" ".join(keys(tournament)))
    assert results(tournament) == ["10", "01", "10"]


def test_a_postponed_game_is_reported_rounds_later(organiser):
    tournament = running(organiser, rounds_planned=3)
    start(tournament, 2)
    assert at(tournament).get().postponed
    report(tournament, "==")
    assert at(tournament).get().recorded == RecordedResult(Result.DRAW)


def on_kiosk(tournament):
    reporting.set_kiosk(tournament, tournament.owner, is_open=True)
    tablet = Client()
    assert tablet.get(f"/kiosk/{tournament.kiosk_key}/").url == "/kiosk/"
    return tablet


def test_the_kiosk_offers_a_later_round_once_both_players_are_free(organiser):
    tournament = opened(organiser, 6, system="round-robin", player_reports="wait")
    for number in (1, 2, 3):
        start(tournament, number)
    tablet = on_kiosk(tournament)
    assert tablet.get("/kiosk/").text.count("?match=") == 3
    for table in (1, 2):
        game = at(tournament, table).get()
        tablet.post(f"/kiosk/?match={game.match_id}", {f"game-{game.pk}": "10"})
    assert logged(tournament, 1) == [("Reported a result", "1–0", "kiosk")]
    # By the Berger table 1–6 and 2–5 are over, so 1–2 and 6–4 and 5–3 follow, of which only 1–2 can begin.
    (later,) = re.findall(r"\?match=(\d+)", tablet.get("/kiosk/").text)[3:]
    assert {Game.objects.get(match=later).white.name, Game.objects.get(match=later).black.name} == {"Abel", "Berg"}


def test_a_kiosk_reaches_its_own_event_until_it_is_closed(organiser):
    tournament, other = running(organiser), running(organiser, name="Other")
    section = add_section(tournament, organiser, "B", "A")
    assert section.player_reports == "at-once"
    tablet, theirs, own = on_kiosk(section), at(other).get(), at(tournament).get()
    tablet.post(f"/kiosk/?match={theirs.match_id}", {f"game-{theirs.pk}": "10"})
    Client().post(f"/kiosk/?match={own.match_id}", {f"game-{own.pk}": "01"})
    assert "Abel" in tablet.get(f"/kiosk/?match={own.match_id}").text
    reporting.set_kiosk(tournament, organiser, is_open=False)
    assert "closed" in tablet.post(f"/kiosk/?match={own.match_id}", {f"game-{own.pk}": "10"}).text
    assert results(tournament) + results(other) == ["??", "??"]


def test_codes_are_on_slips_and_board_cards_and_on_nothing_public(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path
    world = build()
    tournament, staff = world.tournament, Client()
    staff.force_login(world.users[Who.HELPER])
    code = codes_by_table(tournament, 2)[4]
    for sheet in ("slips", "board-cards"):
        assert code in staff.get(f"/t/{tournament.slug}/manage/print/{sheet}/").text
    secrets = [code[-9:], code.replace("-", ""), tournament.report_key, tournament.kiosk_key]
    for name, path in addresses(world):
        if Who.VISITOR in MAY_USE[name] and name != "report-result":
            body = b"".join(files_in(Client().get(path)).values())
            assert not [secret for secret in secrets if secret.encode() in body], path
