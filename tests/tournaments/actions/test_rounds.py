from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import IntegrityError, connection

from players.rules.people import PersonDetails
from players.shared.refusals import Refused
from tests.playing import boards, byes, enter_on, entry, games, ids, opened, play, ratings_now, start
from tournaments.actions.attendance import bring_back, withdraw
from tournaments.actions.byes import set_bye
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.demo import create_demo
from tournaments.actions.drafts import Draft
from tournaments.actions.entries import add_entries
from tournaments.actions.entry_details import set_fixed_board
from tournaments.actions.numbering import move_to_number
from tournaments.actions.rounds import discard, pair, pair_again, publish, take_back
from tournaments.actions.seating import give_bye, pair_by_hand, pair_leftovers, swap_colours, swap_players, unpair
from tournaments.models import Seat, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Outcome, Result
from tournaments.rules.pairing import NoLegalPairing
from tournaments.rules.standings import rank

ROUND_ONE = {1: "Abel-Dahl", 2: "Eder-Berg", 3: "Cruz-Frey"}


def asked(action, *arguments):
    with pytest.raises(NeedsConfirmation) as question:
        action(*arguments)
    return " ".join(map(str, question.value.reasons))


def test_a_draft_is_not_part_of_the_public_tournament(organiser):
    t = opened(organiser)
    pair(t, organiser, 1)
    assert boards(t, 1) == ROUND_ONE
    assert load_crosstable(t).rounds_paired == 0
    with pytest.raises(Refused, match="no longer in the pairings"):
        enter_on(t, organiser, 1, 1, Result.DRAW)
    assert not publish(t, organiser, 1).changed_by_hand
    assert load_crosstable(t).rounds_paired == 1


def test_pairing_and_publishing_twice_make_one_round(organiser):
    t = opened(organiser)
    for action in (pair, pair, publish, publish, pair):
        action(t, organiser, 1)
    assert (t.rounds.count(), t.log.filter(round_number=1).count()) == (1, 2)


@pytest.mark.django_db(transaction=True)
def test_arbiters_who_pair_at_once_get_the_same_round(organiser):
    t = opened(organiser)

    def click(_):
        try:
            return pair(Tournament.objects.get(pk=t.pk), organiser, 1).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(click, range(4)))) == 1
    assert boards(t, 1) == ROUND_ONE


def test_the_database_refuses_a_second_game_in_a_round(organiser):
    t = opened(organiser)
    with pytest.raises(IntegrityError):
        Seat.objects.create(round=start(t, 1), entry=entry(t, "Abel"), bye="Z")


def test_rounds_are_paired_in_turn(organiser):
    t = opened(organiser, rounds_planned=1)
    with pytest.raises(Refused, match="next round to pair is round 1"):
        pair(t, organiser, 2)
    pair(t, organiser, 1)
    with pytest.raises(Refused, match="Publish or discard"):
        pair(t, organiser, 2)
    play(t, 1)
    with pytest.raises(Refused, match="raise the number of rounds"):
        pair(t, organiser, 2)


@pytest.mark.parametrize("system", ["swiss", "round-robin", "by-hand"])
@pytest.mark.parametrize("staying", [0, 1])
def test_nothing_is_stored_when_too_few_are_left(organiser, staying, system):
    t = opened(organiser, 4, system=system)
    pair(t, organiser, 1)
    if system == "by-hand":
        pair_leftovers(t, organiser, 1)
    play(t, 1)
    for leaver in t.entries.all()[staying:]:
        withdraw(t, organiser, leaver, confirmed=True)
    with pytest.raises(Refused) as refusal:
        pair(t, organiser, 2)
    assert "fewer than two players" in f"{refusal.value} {getattr(refusal.value, 'reasons', '')}"
    assert t.rounds.count() == 1
    if t.structure.fixed_schedule:
        play(t, 2)
        play(t, 3)
        assert t.progress.finished


def test_without_a_legal_pairing_nothing_is_stored_and_the_arbiter_pairs_by_hand(organiser):
    t = opened(organiser, 2)
    play(t, 1)
    lines = t.log.count()
    with pytest.raises(NoLegalPairing):
        pair(t, organiser, 2)
    assert (t.rounds.count(), t.log.count()) == (1, lines)
    pair(t, organiser, 2, by_hand=True)
    assert "already played in round 1" in asked(pair_by_hand, t, organiser, 2, *ids(t, "Berg", "Abel"))
    pair_by_hand(t, organiser, 2, *ids(t, "Berg", "Abel"), confirmed=True)
    assert publish(t, organiser, 2).changed_by_hand


def test_an_unfinished_game_is_a_draw_for_pairing_only(organiser):
    t = opened(organiser)
    start(t, 1)
    enter_on(t, organiser, 1, 1, Result.WHITE_WINS)
    enter_on(t, organiser, 1, 2, Result.BLACK_WINS)
    assert "1 game of round 1 has no result" in asked(pair, t, organiser, 2)
    draft = pair(t, organiser, 2, confirmed=True)
    early = boards(t, 2)
    assert load_crosstable(t).scores()[3] == 0
    enter_on(t, organiser, 1, 3, Result.DRAW)
    assert Draft(t, draft).staleness() == []
    pair_again(t, organiser, 2)
    assert boards(t, 2) == early


CHANGES = {
    "late entry": lambda t: add_entries(t, None, [PersonDetails("Zorn", 1500)]),
    "withdrawal": lambda t: withdraw(t, None, entry(t, "Berg"), confirmed=True),
    "bye": lambda t: set_bye(t, None, entry(t, "Berg"), 2, Outcome.HALF_BYE, confirmed=True),
    "correction": lambda t: enter_on(t, None, 1, 1, Result.BLACK_WINS),
    "colours": lambda t: swap_colours(t, None, 1, entry(t, "Abel").pk, confirmed=True),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_stale_draft_is_not_published_unseen(organiser, change):
    t = opened(organiser)
    play(t, 1)
    seen = Draft(t, pair(t, organiser, 2)).stamp
    CHANGES[change](t)
    with pytest.raises(Refused, match="while you were looking"):
        publish(t, organiser, 2, seen=seen, confirmed=True)
    assert "since this draft was made" in asked(publish, t, organiser, 2)
    pair_again(t, organiser, 2)
    assert not publish(t, organiser, 2).changed_by_hand


def test_a_change_sent_twice_is_made_once(organiser):
    t = opened(organiser)
    seen = pair(t, organiser, 1).stamp
    swap_players(t, organiser, 1, *ids(t, "Dahl", "Frey"), seen=seen)
    with pytest.raises(Refused, match="while you were looking"):
        swap_players(t, organiser, 1, *ids(t, "Dahl", "Frey"), seen=seen)
    assert boards(t, 1) == {1: "Abel-Frey", 2: "Eder-Berg", 3: "Cruz-Dahl"}
    assert "by hand in it is lost" in asked(discard, t, organiser, 1)
    assert publish(t, organiser, 1).changed_by_hand


def test_leftovers_paired_again_are_not_changed_by_hand(organiser):
    t = opened(organiser, 7)
    pair(t, organiser, 1)
    unpair(t, organiser, 1, ids(t, "Abel", "Berg", "Eder", "Gale"))
    assert (boards(t, 1), byes(t, 1)) == ({3: "Cruz-Frey"}, {})
    pair_leftovers(t, organiser, 1)
    assert not publish(t, organiser, 1).changed_by_hand
    assert (boards(t, 1), byes(t, 1)) == (ROUND_ONE, {"Gale": Outcome.PAIRING_BYE})


def test_a_late_entry_meets_the_holder_of_the_bye(organiser):
    t = opened(organiser, 7)
    pair(t, organiser, 1)
    add_entries(t, organiser, [PersonDetails("Zorn", 1500)])
    pair_leftovers(t, organiser, 1)
    assert (sorted(boards(t, 1)[4].split("-")), byes(t, 1)) == (["Gale", "Zorn"], {})


def test_broken_rules_are_named_and_nothing_changes_until_confirmed(organiser):
    t = opened(organiser, 5)
    play(t, 1)
    pair(t, organiser, 2)
    before = boards(t, 2)
    assert "Eder has already had a bye" in asked(give_bye, t, organiser, 2, entry(t, "Eder").pk, Outcome.PAIRING_BYE)
    assert "Cruz and Abel already played" in asked(pair_by_hand, t, organiser, 2, *ids(t, "Cruz", "Abel"))
    assert boards(t, 2) == before


def test_a_third_white_running_is_named(organiser):
    t = opened(organiser, system="by-hand")
    for number, opponent in enumerate(["Berg", "Cruz"], 1):
        pair(t, organiser, number)
        pair_by_hand(t, organiser, number, *ids(t, "Abel", opponent))
        publish(t, organiser, number, confirmed=True)
        enter_on(t, organiser, number, 1, Result.DRAW)
    pair(t, organiser, 3)
    assert "Abel would have the same colour three times" in asked(
        pair_by_hand, t, organiser, 3, *ids(t, "Abel", "Dahl")
    )


def test_left_out_of_a_pairing_by_hand_is_zero_points_unless_given_a_bye(organiser):
    t = opened(organiser, 4, system="by-hand")
    pair(t, organiser, 1)
    with pytest.raises(Refused, match="no game yet"):
        publish(t, organiser, 1, confirmed=True)
    pair_by_hand(t, organiser, 1, *ids(t, "Dahl", "Abel"))
    give_bye(t, organiser, 1, entry(t, "Berg").pk, Outcome.FULL_BYE)
    assert asked(publish, t, organiser, 1) == "Left out, with zero points: Cruz."
    assert not publish(t, organiser, 1, confirmed=True).changed_by_hand
    assert byes(t, 1) == {"Berg": Outcome.FULL_BYE, "Cruz": Outcome.ZERO_BYE}
    assert load_crosstable(t).scores() == {1: 0, 2: 10, 3: 0, 4: 0}


def test_a_fixed_board_holds_through_changes_and_later_rounds(organiser):
    t = opened(organiser)
    pair(t, organiser, 1)
    set_fixed_board(t, organiser, entry(t, "Dahl"), 7)
    assert boards(t, 1) == {1: "Eder-Berg", 2: "Cruz-Frey", 7: "Abel-Dahl"}
    swap_players(t, organiser, 1, *ids(t, "Dahl", "Frey"))
    assert boards(t, 1) == {1: "Abel-Frey", 2: "Eder-Berg", 7: "Cruz-Dahl"}
    play(t, 1)
    start(t, 2)
    assert "Dahl" in boards(t, 2)[7]


def test_two_whose_opponents_did_not_come_may_play_each_other(organiser):
    t = opened(organiser)
    start(t, 1)
    enter_on(t, organiser, 1, 1, Result.WHITE_WINS_BY_FORFEIT)
    enter_on(t, organiser, 1, 2, Result.DRAW)
    with pytest.raises(Refused, match="Board 2 has a result"):
        pair_by_hand(t, organiser, 1, *ids(t, "Abel", "Berg"), confirmed=True)
    assert "forfeit on board 1 is cancelled" in asked(pair_by_hand, t, organiser, 1, *ids(t, "Abel", "Frey"))
    pair_by_hand(t, organiser, 1, *ids(t, "Abel", "Frey"), confirmed=True)
    assert boards(t, 1) == {1: "Abel-Frey", 2: "Eder-Berg"}
    assert [game.recorded.code for game in games(t, 1).values()] == ["??", "=="]
    assert byes(t, 1) == {"Cruz": Outcome.ZERO_BYE, "Dahl": Outcome.ZERO_BYE}
    assert t.log.first().public


def test_colours_corrected_afterwards_leave_the_points_where_they_were(organiser):
    t = opened(organiser)
    play(t, 1)
    play(t, 2)
    scores = load_crosstable(t).scores()
    swap_colours(t, organiser, 1, entry(t, "Abel").pk, confirmed=True)
    assert (boards(t, 1)[1], games(t, 1)[1].recorded.code) == ("Dahl-Abel", "01")
    assert load_crosstable(t).scores() == scores
    with pytest.raises(Refused, match="pairings of round 1 stand"):
        unpair(t, organiser, 1, ids(t, "Abel"), confirmed=True)


def test_a_round_with_byes_taken_back_is_as_if_never_paired(organiser):
    t = opened(organiser)
    play(t, 1)
    set_bye(t, organiser, entry(t, "Berg"), 2, Outcome.HALF_BYE)
    before = load_crosstable(t), ratings_now(t)
    play(t, 2)
    assert sorted(byes(t, 2).values()) == [Outcome.HALF_BYE, Outcome.PAIRING_BYE]
    assert ratings_now(t) != before[1]
    pair(t, organiser, 3)
    with pytest.raises(Refused, match="Only the last"):
        take_back(t, organiser, 1, confirmed=True)
    assert "deletes 2 results" in asked(take_back, t, organiser, 2)
    for _sent_twice in range(2):
        take_back(t, organiser, 2, confirmed=True)
    assert (load_crosstable(t), ratings_now(t), t.rounds.count()) == (*before, 1)


def test_a_round_robin_follows_the_berger_table_and_the_free_round_scores_nothing(organiser):
    t = opened(organiser, 5, system="round-robin", numbering="rating")
    for number in range(1, 6):
        play(t, number, Result.DRAW)
    assert (boards(t, 2), byes(t, 2)) == ({1: "Eder-Cruz", 2: "Abel-Berg"}, {"Dahl": Outcome.ZERO_BYE})
    table = load_crosstable(t)
    assert table.finished
    assert set(table.scores().values()) == {20}


def test_a_round_robin_is_not_published_for_another_draw(organiser):
    t = opened(organiser, 4, system="round-robin", numbering="rating")
    pair(t, organiser, 1)
    assert "Berger table" in asked(swap_players, t, organiser, 1, *ids(t, "Abel", "Berg"))
    move_to_number(t, entry(t, "Dahl"), 1)
    with pytest.raises(Refused, match="Pair again"):
        publish(t, organiser, 1, confirmed=True)
    pair_again(t, organiser, 1)
    assert boards(t, 1)[1] == "Dahl-Abel"


def test_a_round_robin_that_left_its_table_does_not_repeat_a_game_unasked(organiser):
    t = opened(organiser, 4, system="round-robin", numbering="rating")
    pair(t, organiser, 1)
    swap_players(t, organiser, 1, *ids(t, "Berg", "Dahl"), confirmed=True)
    play(t, 1)
    pair(t, organiser, 2)
    assert "Abel and Berg were already paired in round 1" in asked(publish, t, organiser, 2)


@pytest.mark.parametrize(("played", "struck"), [(2, True), (3, False)])
def test_a_leaver_forfeits_and_under_half_the_games_leaves_the_standings_but_stays_rated(organiser, played, struck):
    t = opened(organiser, system="round-robin", numbering="rating")
    for number in range(1, 6):
        play(t, number, Result.DRAW)
        if number == played:
            withdraw(t, organiser, entry(t, "Abel"), confirmed=True)
    table = load_crosstable(t)
    assert [turn.outcome for turn in table.players[1].turns] == ["="] * played + ["-"] * (5 - played)
    assert {line.player.name for line in rank(table) if not line.rank} == ({"Abel"} if struck else set())
    assert table.finished
    assert ratings_now(t)["Abel"] < 2000


def test_a_leaver_who_returns_is_not_forfeited(organiser):
    t = opened(organiser, 4, system="round-robin", numbering="rating")
    play(t, 1)
    withdraw(t, organiser, entry(t, "Abel"), confirmed=True)
    pair(t, organiser, 2)
    bring_back(t, organiser, entry(t, "Abel"), confirmed=True)
    publish(t, organiser, 2)
    assert all(game.recorded.pending for game in games(t, 2).values())


def test_the_demo_is_made_once(db):
    masters, swiss, season, league, cup, *congress = create_demo()
    assert create_demo() == [masters, swiss, season, league, cup, *congress]
    assert (cup.progress.round, cup.progress.missing) == (3, {3: 2})
    assert (season.progress.round, season.progress.postponed) == (6, {6: 1})
    assert masters.progress.finished
    assert masters.progress.strength.category == 9  # a mean of 2473
    assert 3 < swiss.progress.missing_now < 12
    assert entry(swiss, "Ashgrove, Tobias").rating != entry(masters, "Ashgrove, Tobias").rating
