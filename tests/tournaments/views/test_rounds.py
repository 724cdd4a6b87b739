import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models.sql import Query
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from players.rules.people import PersonDetails
from tests.factories import field, store
from tests.forms import agree
from tests.playing import boards, enter_on, entry, games, ids, opened, play, start
from tournaments.actions.entries import add_entries
from tournaments.actions.rounds import pair
from tournaments.models import Role
from tournaments.rules.crosstable import Result


@pytest.fixture
def t(organiser):
    return opened(organiser, rounds_planned=3)


@pytest.fixture
def helper(t, client, django_user_model):
    user = django_user_model.objects.create_user("hanna")
    t.staff.create(user=user, role=Role.HELPER)
    client.force_login(user)
    return client


def url(name, t, *arguments):
    return reverse(name, args=[t.slug, *arguments])


def slip(t, number, on, recorded, **changes):
    game = games(t, number)[on]
    return {"game": game.id, "seen": game.stamp, "result": recorded} | changes


def next_step(client, t):
    html = re.search(r'id="next-step">(.*?)</div>', client.get(url("desk", t)).text, re.S)[1]
    return " ".join(re.sub("<[^>]*>", " ", html).split())


def test_the_next_step_follows_the_tournament_and_the_role(t, desk, helper, organiser):
    assert next_step(desk, t).endswith("Pair round 1")
    assert next_step(helper, t) == "Nothing to enter until an arbiter publishes round 1."
    pair(t, organiser, 1)
    assert next_step(desk, t).endswith("Check round 1")
    start(t, 1)
    assert next_step(helper, t) == "Round 1 has 3 games without a result. Enter results"
    play(t, 2)
    assert next_step(desk, t).endswith("Pair round 3")
    play(t, 3)
    assert (
        next_step(desk, t) == "The standings become final once the postponed games have their results. Postponed games"
    )
    play(t, 1)
    assert next_step(desk, t).endswith("Final standings")


def test_no_legal_pairing_says_why_and_offers_pairing_by_hand(desk, organiser):
    t = opened(organiser, 2)
    play(t, 1)
    page = desk.post(url("pair-round", t, 2)).text
    assert "Nothing was stored" in page
    assert 'name="by_hand"' in page
    assert t.rounds.count() == 1
    assert "2 players are not paired" in desk.post(url("pair-round", t, 2), {"by_hand": "yes"}, follow=True).text


def test_the_player_ticked_first_has_white(desk, organiser):
    t = opened(organiser, system="by-hand")
    desk.post(url("pair-round", t, 1))
    abel, berg = ids(t, "Abel", "Berg")
    desk.post(url("change-pairings", t, 1), {"do": "pair", "player": [abel, berg], "first": berg})
    assert boards(t, 1) == {1: "Berg-Abel"}


@pytest.mark.parametrize(
    "sent",
    [
        {"do": "swap"},
        {"do": "swap", "player": ["x", "y"]},
        {"do": "pair", "player": [10**6, 10**30]},
        {"do": "colours", "player": [10**6]},
        {"do": "bye", "player": [10**6], "bye": "1"},
        {"do": "leftovers"},
        {},
    ],
)
def test_a_senseless_change_gets_a_message(t, desk, organiser, sent):
    stamp = pair(t, organiser, 1).stamp
    assert 'role="alert"' in desk.post(url("change-pairings", t, 1), sent, follow=True).text
    assert t.rounds.get().stamp == stamp


def test_saving_answers_with_what_is_stored_or_with_the_conflict(t, desk, helper):
    start(t, 1)
    stale = slip(t, 1, 1, "10")
    assert helper.post(url("save-result", t, 1), slip(t, 1, 1, "01")).json()["stored"]["code"] == "01"
    answer = desk.post(url("save-result", t, 1), stale)
    assert (answer.status_code, answer.json()["stored"]["code"]) == (409, "01")
    assert "entered by hanna" in answer.json()["text"]


@pytest.mark.parametrize("wrong", [{"result": "11"}, {"seen": ""}, {"game": 10**30}, {"game": 10**9}, {"stamp": "\0"}])
def test_a_senseless_result_is_refused(t, desk, wrong):
    start(t, 1)
    answer = desk.post(url("save-result", t, 1), slip(t, 1, 1, "10") | wrong)
    assert answer.status_code in (400, 409)
    assert answer.json()["text"]
    assert t.progress.missing_now == 3


def test_saving_and_showing_make_the_same_queries_at_20_and_1000_players(desk, organiser):
    counts = []
    for size in (20, 1000):
        t = store(field(size), organiser, rated_on="")
        start(t, 1)
        sent = slip(t, 1, 1, "10")
        with CaptureQueriesContext(connection) as queries:
            assert desk.post(url("save-result", t, 1), sent).status_code == 200
            assert desk.get(url("manage-round", t, 1)).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_saving_a_helpers_result_builds_no_query_with_the_orm(t, helper, monkeypatch):
    play(t, 1)
    start(t, 2)
    first, second = slip(t, 2, 1, "10"), slip(t, 2, 2, "==")
    helper.post(url("save-result", t, 2), first)
    monkeypatch.delattr(Query, "get_compiler")
    assert helper.post(url("save-result", t, 2), second).json()["stored"]["code"] == "=="


@pytest.mark.parametrize("end", ["session expired", "account closed"])
def test_a_helper_who_is_no_longer_signed_in_saves_nothing(t, helper, django_user_model, end):
    start(t, 1)
    if end == "session expired":
        Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    else:
        django_user_model.objects.filter(username="hanna").update(is_active=False)
    assert helper.post(url("save-result", t, 1), slip(t, 1, 1, "10")).url.startswith(reverse("sign-in"))
    assert t.progress.missing_now == 3


def test_news_comes_only_after_a_change_and_never_of_a_draft(t, desk, organiser):
    pair(t, organiser, 1)
    assert "games" not in desk.get(url("round-news", t, 1)).json()
    start(t, 1)
    revision = t.revision
    assert desk.get(url("round-news", t, 1), {"revision": revision}).status_code == 204
    enter_on(t, organiser, 1, 2, Result.DOUBLE_FORFEIT)
    news = desk.get(url("round-news", t, 1), {"revision": revision}).json()
    assert [game["code"] for game in news["games"].values()] == ["??", "--", "??"]
    assert [loser["name"] for loser in news["forfeits"]] == ["Eder", "Berg"]


def test_the_question_after_a_forfeit_follows_into_the_draft_until_it_is_answered(t, desk, organiser):
    play(t, 1, Result.WHITE_WINS_BY_FORFEIT)
    pair(t, organiser, 2)
    assert desk.get(url("manage-round", t, 2)).text.count("by forfeit. Do they stay in?") == 3
    desk.post(url("answer-forfeit", t, 1), {"player": entry(t, "Dahl").pk, "answer": "stays"})
    question = desk.post(url("answer-forfeit", t, 1), {"player": entry(t, "Berg").pk, "answer": "withdraws"})
    assert "loses their opponent in the draft" in question.text
    page = desk.get(agree(desk, question).url, follow=True)
    assert page.text.count("by forfeit. Do they stay in?") == 1
    assert "Pair round 2 again" in page.text
    assert entry(t, "Berg").withdrawn_from == 2


def test_an_earlier_round_is_previewed_and_then_corrected_by_an_arbiter(t, desk, helper):
    play(t, 1)
    start(t, 2)
    sent, board_page = slip(t, 1, 1, "01"), url("manage-board", t, 1, 1)
    assert helper.post(url("save-result", t, 1), sent | {"confirmed": "yes"}).json()["problem"] == "earlier"
    assert helper.post(board_page, sent | {"confirmed": "yes"}).status_code == 403

    preview = desk.post(board_page, sent, follow=True)
    abel = next(effect["figures"] for effect in preview.context["effects"] if effect["player"].name == "Abel")
    assert abel[1:] == [("1", "0"), ("+5.9", "−14.1")]  # 150 points stronger, so 0.703 is expected
    assert int(abel[0][0]) < int(abel[0][1])
    assert games(t, 1)[1].recorded.code == "10"

    desk.post(board_page, sent | {"confirmed": "yes"})
    assert games(t, 1)[1].recorded.code == "01"


def test_the_log_undoes_and_the_public_sees_corrections_without_staff_names(t, desk, client, organiser):
    start(t, 1)
    enter_on(t, organiser, 1, 1, Result.WHITE_WINS)
    assert "Nothing that was published" in client.get(url("corrections", t)).text
    enter_on(t, organiser, 1, 1, Result.DRAW)
    log = desk.get(url("log", t), {"q": "abel", "round": "1"}).text
    (undo,) = re.findall(r'formaction="([^"]*/undo/)"', log)
    desk.post(undo)
    assert games(t, 1)[1].recorded.code == "10"
    public = client.get(url("corrections", t)).text
    assert public.count("Corrected a result") == 2
    assert "olga" in log
    assert "olga" not in public


def test_changes_to_a_draft_are_no_public_corrections(t, desk, client, organiser):
    pair(t, organiser, 1)
    desk.post(url("change-pairings", t, 1), {"do": "swap", "player": ids(t, "Dahl", "Frey")})
    assert boards(t, 1)[1] == "Abel-Frey"
    assert "Frey" not in client.get(url("corrections", t)).text


def test_names_stay_text(t, desk, organiser):
    add_entries(t, organiser, [PersonDetails('</script><i x="', 2500)])
    pair(t, organiser, 1)
    pages = [desk.get(url("manage-round", t, 1))]
    start(t, 1)
    enter_on(t, organiser, 1, 1, Result.DRAW)
    enter_on(t, organiser, 1, 1, Result.DOUBLE_FORFEIT)
    pages += [desk.get(url(*page)) for page in [("manage-round", t, 1), ("log", t), ("corrections", t)]]
    pages.append(desk.get(url("manage-board", t, 1, 1), {"to": "10"}))
    for page in pages:
        assert "&lt;i x=" in page.text
        assert "<i x=" not in page.text


def test_the_running_round_of_a_round_robin_published_ahead_is_not_an_earlier_one(desk, organiser):
    t = opened(organiser, 4, system="round-robin")
    for number in (1, 2, 3):
        start(t, number)
    address = f"/t/{t.slug}/manage/round/1/"

    def save(board, result):
        return desk.post(f"{address}result/", slip(t, 1, board, result)).status_code

    assert [save(1, "10"), save(1, "01"), save(2, "+-"), save(1, "==")] == [200, 200, 200, 409]
    assert [each["name"] for each in desk.get(f"{address}news/").json()["forfeits"]] == ["Cruz"]


def test_the_pairing_allocated_bye_is_exported_as_u(client, organiser):
    t = opened(organiser, 5)
    play(t, 1)
    [line] = [line for line in client.get(f"/t/{t.slug}/downloads/tournament.trf").text.splitlines() if "Eder" in line]
    assert line.rstrip().endswith("0000 - U")


def test_a_withdrawal_leaves_the_pages_of_earlier_rounds_as_they_were(client, desk, organiser):
    t = opened(organiser, 12, rounds_planned=7)
    for number in range(1, 6):
        play(t, number)

    def round_3():
        return [client.get(f"/t/{t.slug}/{page}format=csv").content for page in ("round/3/?", "?round=3&")]

    before = round_3()
    desk.post(f"/t/{t.slug}/manage/players/{entry(t, 'Abel').pk}/withdraw/")
    assert entry(t, "Abel").withdrawn_from == 6
    assert round_3() == before
    assert all(b"Abel" in page for page in before)
