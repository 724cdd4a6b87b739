from functools import partial

import pytest

from players.shared.refusals import Refused
from tests.playing import draft, enter, entry, order, pasted, play_on, player
from tournaments.actions import attendance, rounds
from tournaments.actions.byes import set_bye
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.drafts import Draft
from tournaments.actions.keeping_apart import keep_apart, lift_rule
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Outcome

HALF, ZERO = Outcome.HALF_BYE, Outcome.ZERO_BYE


def test_only_those_present_are_paired_and_the_others_can_come_late(organiser):
    tournament = pasted(organiser, 6)
    with pytest.raises(Refused, match="Fewer than two"):
        attendance.leave_out_absent(tournament, organiser)
    for name in ("P02", "P03", "P03", "P05", "P06"):
        attendance.check_in(tournament, organiser, entry(tournament, name))
    set_bye(tournament, organiser, entry(tournament, "P04"), 1, HALF)
    with pytest.raises(NeedsConfirmation, match="1 player has not checked in"):
        rounds.pair(tournament, organiser, 1)
    assert attendance.leave_out_absent(tournament, organiser, confirmed=True) == 1
    play_on(tournament)
    assert order(tournament) == ["P02", "P03", "P04", "P05", "P06"]

    with pytest.raises(Refused, match="check-in is over"):
        attendance.check_in(tournament, organiser, entry(tournament, "P01"))
    attendance.bring_back(tournament, organiser, entry(tournament, "P01"), HALF)
    late = player(tournament, "P01")
    assert (late.number, late.turns[0].outcome) == (1, HALF)


def test_all_present_leaves_a_withdrawn_player_out(organiser):
    tournament = pasted(organiser, 5, system="round-robin")
    attendance.withdraw(tournament, organiser, entry(tournament, "P01"))
    attendance.check_in_all(tournament, organiser)
    assert (order(tournament)[0], tournament.rounds_planned) == ("P02", 3)
    assert not attendance.awaited(tournament)
    attendance.check_in(tournament, organiser, entry(tournament, "P01"), confirmed=True)
    assert (order(tournament)[0], tournament.rounds_planned) == ("P01", 5)


def test_a_withdrawn_player_keeps_their_history_and_may_return(organiser):
    tournament = pasted(organiser, 10)
    play_on(tournament, 2)
    history = player(tournament, "P03").turns
    attendance.withdraw(tournament, organiser, entry(tournament, "P03"))
    play_on(tournament)
    assert load_crosstable(tournament).after(2).players[3].turns == history
    attendance.bring_back(tournament, organiser, entry(tournament, "P03"))
    play_on(tournament)
    turns = player(tournament, "P03").turns
    assert (turns[:2], turns[2].outcome, turns[3].played) == (history, ZERO, True)


@pytest.mark.parametrize("leave", [attendance.withdraw, partial(set_bye, round_number=2, outcome=HALF)])
def test_someone_who_leaves_a_draft_leaves_their_opponent_over(organiser, leave):
    tournament = pasted(organiser)
    play_on(tournament)
    round_ = draft(tournament)
    seen, leaver = Draft(tournament, round_).stamp, entry(tournament, "P01")
    opponent = round_.seats.get(entry=leaver).match.seats.exclude(entry=leaver).get().entry_id
    leave(tournament, organiser, leaver, confirmed=True)
    assert [each.id for each in Draft(tournament, round_).leftovers] == [opponent]
    with pytest.raises(Refused, match="something changed"):
        rounds.publish(tournament, organiser, 2, seen=seen, confirmed=True)


def test_after_a_take_back_the_withdrawn_stay_out_and_byes_come_back(organiser):
    tournament = pasted(organiser)
    set_bye(tournament, organiser, entry(tournament, "P02"), 2, HALF)
    play_on(tournament, 2)
    attendance.withdraw(tournament, organiser, entry(tournament, "P01"))
    rounds.take_back(tournament, organiser, 2, confirmed=True)
    play_on(tournament)
    assert [player(tournament, name).turns[1].outcome for name in ("P01", "P02")] == [ZERO, HALF]


@pytest.mark.parametrize(("played", "struck_out"), [(2, True), (3, False)])
def test_leaving_a_round_robin_early_asks_first(organiser, played, struck_out):
    tournament = pasted(organiser, 6, system="round-robin")
    play_on(tournament, played)
    if struck_out:
        with pytest.raises(NeedsConfirmation):
            attendance.withdraw(tournament, organiser, entry(tournament, "P01"))
        assert entry(tournament, "P01").withdrawn_from is None
    attendance.withdraw(tournament, organiser, entry(tournament, "P01"), confirmed=struck_out)
    assert player(tournament, "P01").struck_out is struck_out


def test_leaving_and_rejoining_a_round_robin_that_was_published_in_advance(organiser):
    tournament = pasted(organiser, 6, system="round-robin")
    play_on(tournament)
    for _ in range(4):
        rounds.publish(tournament, organiser, draft(tournament).number)

    def state():
        leaver = player(tournament, "P01")
        return "".join(turn.outcome for turn in leaver.turns), leaver.struck_out

    attendance.withdraw(tournament, organiser, entry(tournament, "P01"), confirmed=True)
    assert state() == ("1----", True)
    attendance.bring_back(tournament, organiser, entry(tournament, "P01"), confirmed=True)
    assert state() == ("1????", False)


@pytest.mark.parametrize(("limit", "granted"), [(0, 0), (2, 2), (None, 4)])
def test_the_limit_on_requested_byes(organiser, limit, granted):
    tournament = pasted(organiser, 4, bye_limit=limit)
    who = entry(tournament, "P01")
    for number in range(1, granted + 1):
        set_bye(tournament, organiser, who, number, ZERO)
        set_bye(tournament, organiser, who, number, HALF)
    if limit is not None:
        with pytest.raises(Refused, match=f"P01, Pat cannot have this bye: the limit is {limit}"):
            set_bye(tournament, organiser, who, 5, ZERO)
    assert len(player(tournament, "P01").byes_ahead) == granted


def test_a_late_entrys_half_points_count_towards_the_limit(organiser):
    tournament = pasted(organiser, bye_limit=1)
    play_on(tournament, 2)
    with pytest.raises(Refused, match="limit on requested byes is 1"):
        enter(tournament, "Late, Lou", missed=HALF)
    [late] = enter(tournament, "Late, Lou")
    with pytest.raises(NeedsConfirmation):
        set_bye(tournament, organiser, late, 1, HALF)
    set_bye(tournament, organiser, late, 1, HALF, confirmed=True)
    assert tournament.log.first().public
    assert [turn.outcome for turn in player(tournament, "Late").turns] == [HALF, ZERO]
    with pytest.raises(Refused, match="limit is 1"):
        set_bye(tournament, organiser, late, 4, HALF)


def test_byes_that_cannot_be(organiser):
    swiss, round_robin = pasted(organiser), pasted(organiser, 4, system="round-robin")
    play_on(swiss)
    for tournament, number, cause in ((swiss, 1, "published"), (swiss, 6, "no round 6"), (round_robin, 1, "no byes")):
        with pytest.raises(Refused, match=cause):
            set_bye(tournament, organiser, entry(tournament, "P01"), number, HALF, confirmed=True)


def test_those_kept_apart_do_not_meet_and_a_lifted_rule_stays_on_record(organiser):
    tournament = pasted(organiser)
    with pytest.raises(Refused, match="at least two"):
        keep_apart(tournament, organiser, "players", [entry(tournament, "P01")])
    rule = keep_apart(tournament, organiser, "players", [entry(tournament, "P01"), entry(tournament, "P05")])
    play_on(tournament)
    assert player(tournament, "P01").turns[0].opponent == 6
    lift_rule(tournament, organiser, rule.pk)
    assert load_crosstable(tournament).separations == (({1, 5}, 1, 1),)


def test_a_withdrawal_announced_for_a_later_round(organiser):
    tournament = pasted(organiser, 12)
    attendance.withdraw(tournament, organiser, entry(tournament, "P01"), from_round=4)
    set_bye(tournament, organiser, entry(tournament, "P01"), 2, HALF)
    with pytest.raises(Refused, match="not playing"):
        set_bye(tournament, organiser, entry(tournament, "P01"), 4, HALF)
    play_on(tournament, 2)
    draft(tournament)
    attendance.withdraw(tournament, organiser, entry(tournament, "P02"), from_round=5)
    play_on(tournament)
    rounds.take_back(tournament, organiser, 3, confirmed=True)
    play_on(tournament)
    with pytest.raises(Refused, match="cannot begin with round 3"):
        attendance.withdraw(tournament, organiser, entry(tournament, "P02"), from_round=3)
    attendance.withdraw(tournament, organiser, entry(tournament, "P02"))
    play_on(tournament)
    played = [[turn.played for turn in player(tournament, name).turns] for name in ("P01", "P02")]
    assert played == [[True, False, True, False], [True, True, True, False]]


def test_a_leaver_is_left_out_of_a_round_robin_that_starts_again(organiser):
    tournament = pasted(organiser, 5, system="round-robin")
    play_on(tournament)
    attendance.withdraw(tournament, organiser, entry(tournament, "P02"), confirmed=True)
    rounds.take_back(tournament, organiser, 1, confirmed=True)
    assert (order(tournament), tournament.rounds_planned) == (["P01", "P03", "P04", "P05"], 3)
    attendance.bring_back(tournament, organiser, entry(tournament, "P02"))
    assert not player(tournament, "P02").struck_out
