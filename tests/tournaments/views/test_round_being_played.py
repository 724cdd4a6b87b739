"""A round robin whose rounds are all published ahead, and a Swiss that went on over an open game."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from tests.forms import filled
from tests.playing import boards, enter_on, entry, games, opened, play, player, start
from tournaments.actions import rounds
from tournaments.actions.attendance import rounds_to_leave_from, withdraw
from tournaments.actions.change import NeedsConfirmation
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Result
from tournaments.rules.standings import rank


def text(client, name, t, *arguments, query=""):
    return " ".join(strip_tags(client.get(reverse(name, args=[t.slug, *arguments]) + query).text).split())


def finish(t, number, result=Result.WHITE_WINS):
    for table, game in games(t, number).items():
        if game.recorded.pending:
            enter_on(t, t.owner, number, table, result)


def published_ahead(organiser, players=6, played=1, system="round-robin"):
    t = opened(organiser, players, system=system, numbering="rating")
    for number in range(1, t.rounds_planned + 1):
        start(t, number)
    for number in range(1, played + 1):
        finish(t, number)
    return t


def test_the_heading_the_projector_and_the_sheets_show_the_round_being_played(desk, organiser):
    t = published_ahead(organiser)
    assert "Round 2 of 5" in text(desk, "standings", t)
    assert "ound 5" not in text(desk, "standings", t)
    assert "Round 2: find your board" in text(desk, "projector", t)
    assert "Round 2: result slips" in text(desk, "paper-sheet", t, "slips")
    assert "Round 5: result slips" in text(desk, "paper-sheet", t, "slips", query="?round=5")
    assert "are out" not in text(desk, "round", t, 2)


def test_a_phone_shows_the_opponent_of_the_round_being_played(client, organiser):
    t = published_ahead(organiser)
    assert (boards(t, 2)[3], boards(t, 5)[3]) == ("Abel-Berg", "Eder-Abel")
    card = text(client, "followed", t, query=f"?players={entry(t, 'Abel').player_id}")
    assert ("Berg" in card, "Eder" in card) == (True, False)
    assert re.search(
        r"Abel 3 White Berg", " ".join(re.sub("<[^>]*>", " ", client.get(f"/t/{t.slug}/find/").text).split())
    )
    assert f"/t/{t.slug}/round/2/" in client.get(f"/t/{t.slug}/").text


def test_a_card_tells_the_game_being_played_from_those_to_come(client, organiser):
    t = published_ahead(organiser, 5)
    card = text(client, "player-card", t, entry(t, "Abel").pk)
    assert (card.count("playing on board"), card.count("still to be played"), card.count("at stake")) == (1, 3, 1)
    assert "1 Free this round 2" in card


def test_a_card_marks_the_game_against_a_leaver_who_is_struck_out(client, organiser):
    t = published_ahead(organiser)
    withdraw(t, organiser, entry(t, "Eder"), confirmed=True)
    card = text(client, "player-card", t, entry(t, "Abel").pk)
    assert card.count("does not count in the standings") == 1
    assert re.search(r"Eder \d+ won by forfeit does not count", card)


def test_nobody_is_sent_to_the_board_of_a_leaver(desk, organiser):
    t = published_ahead(organiser)
    withdraw(t, organiser, entry(t, "Berg"), confirmed=True)
    by_name = " ".join(re.sub("<[^>]*>", " ", desk.get(f"/t/{t.slug}/find/").text).split())
    assert "Abel no game Berg" in by_name
    assert "Board – Abel" in text(desk, "followed", t, query=f"?players={entry(t, 'Abel').player_id}")
    slips = text(desk, "paper-sheet", t, "slips")
    assert ("Cruz" in slips, "Berg" in slips) == (True, False)


def test_a_fixed_board_is_said_not_to_hold_in_the_rounds_published_ahead(desk, organiser):
    t = published_ahead(organiser)
    address = reverse("entry", args=[t.slug, entry(t, "Abel").pk])
    saved = desk.post(address, filled(desk.get(address), "fixed_board", fixed_board=1, do="seat"), follow=True)
    assert "The rounds up to 5 are published, and keep their boards." in saved.text


def test_a_withdrawal_can_begin_with_a_round_that_has_not_begun(organiser):
    t = published_ahead(organiser, 8, played=6, system="double-round-robin")
    abel = entry(t, "Abel")
    assert list(rounds_to_leave_from(t, abel)) == [7, 8]
    with pytest.raises(NeedsConfirmation) as asked:
        withdraw(t, organiser, abel)
    assert str(asked.value.reasons[0]) == "They lose their games of rounds 7, 8, 9, 10, 11, 12, 13, 14 by forfeit."
    others = next(table for table, game in games(t, 7).items() if abel.pk not in (game.white, game.black))
    enter_on(t, organiser, 7, others, Result.DRAW)
    assert list(rounds_to_leave_from(t, abel)) == [8]


def test_a_later_round_of_nothing_but_forfeits_is_not_the_last_complete_one(organiser):
    t = published_ahead(organiser, 3, played=1)
    withdraw(t, organiser, entry(t, "Cruz"), confirmed=True)
    assert not t.rounds.get(number=3).games.pending()
    assert rank(load_crosstable(t)).round == 1


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_an_open_game_of_an_older_round_is_named_before_the_next_is_paired(desk, organiser, system):
    t = opened(organiser, system=system)
    start(t, 1)
    for table in (1, 2):
        enter_on(t, organiser, 1, table, Result.DRAW)
    play(t, 2)
    waiting = (
        "Round 1 has 1 game without a result. Enter results"
        if t.progress.missing
        else "Round 1 has 1 postponed game. Who is here?"
    )
    assert f"{waiting} Pair round 3" in text(desk, "desk", t)
    assert t.progress.postponed == ({} if t.structure.fixed_schedule else {1: 1})
    with pytest.raises(NeedsConfirmation) as asked:
        rounds.pair(t, organiser, 3)
    assert str(asked.value.reasons[0]) == "1 game of round 1 has no result."


def test_in_a_swiss_the_next_round_postpones_an_open_game(organiser):
    t = opened(organiser)
    start(t, 1)
    start(t, 2)
    assert t.round_being_played == 2


def test_sheets_and_drafts_do_not_count_games_against_a_struck_out_player(desk, organiser):
    t = opened(organiser, system="round-robin", numbering="rating")
    play(t, 1)
    assert boards(t, 1)[1] == "Abel-Frey"
    withdraw(t, organiser, entry(t, "Frey"), confirmed=True)
    rounds.pair(t, organiser, 2)
    assert "Abel #1 · 2000 · 0 ·" in text(desk, "manage-round", t, 2)
    rounds.publish(t, organiser, 2)
    sheet = desk.get(reverse("round", args=[t.slug, 2]) + "?format=csv").text
    assert ("Abel,2000,0," in sheet, ",1,Cruz,1900" in sheet) == (True, True)


def test_a_correction_s_preview_applies_the_half_of_games_rule(desk, organiser):
    t = opened(organiser, 7, system="round-robin", numbering="rating")
    for number in (1, 2, 3, 4):
        play(t, number)
    withdraw(t, organiser, entry(t, "Abel"), confirmed=True)
    abel = player(t, "Abel")
    assert not abel.struck_out
    board = abel.turns[1].board
    before = {line.player.name: line.rank for line in rank(load_crosstable(t))}
    effects = desk.get(reverse("manage-board", args=[t.slug, 2, board]), {"to": "+-"}).context["effects"]
    enter_on(t, organiser, 2, board, Result.WHITE_WINS_BY_FORFEIT, confirmed=True)
    after = {line.player.name: line.rank for line in rank(load_crosstable(t))}
    assert after["Abel"] == 0
    promised = {each["player"].name: each["figures"][0][1] for each in effects}
    assert {name: str(before[name]) for name in before} | promised == {name: str(after[name] or "–") for name in after}
