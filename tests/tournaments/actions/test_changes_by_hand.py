"""What a change to a round does beyond the round, and pairing beside other people's work."""

import pytest
from django.db import connection

from players.shared.refusals import Refused
from tests.playing import boards, byes, entry, ids, opened, play, start
from tournaments.actions import rounds, seating
from tournaments.actions.byes import set_bye
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.drafts import Draft
from tournaments.actions.keeping_apart import keep_apart, lift_rule
from tournaments.rules.crosstable import Outcome
from tournaments.signals import before_pairing


def test_a_bye_given_in_a_draft_outlasts_a_take_back(organiser):
    t = opened(organiser, 7)
    round_ = rounds.pair(t, organiser, 1)
    seating.give_bye(t, organiser, 1, *ids(t, "Abel"), Outcome.HALF_BYE)
    seating.pair_leftovers(t, organiser, 1)
    round_.refresh_from_db()
    assert Draft(t, round_).staleness() == []
    rounds.publish(t, organiser, 1)
    rounds.take_back(t, organiser, 1, confirmed=True)
    start(t, 1)
    assert byes(t, 1) == {"Abel": Outcome.HALF_BYE}


def test_a_bye_taken_away_in_a_draft_stays_away(organiser):
    t = opened(organiser)
    rounds.pair(t, organiser, 1)
    seating.give_bye(t, organiser, 1, *ids(t, "Abel"), Outcome.HALF_BYE)
    seating.unpair(t, organiser, 1, ids(t, "Abel"))
    rounds.pair_again(t, organiser, 1, confirmed=True)
    assert len(boards(t, 1)) == 3


@pytest.mark.parametrize(
    ("settings", "cause"), [({"bye_limit": 0}, "the limit is 0"), ({"system": "round-robin"}, "no byes on request")]
)
def test_a_bye_in_a_draft_follows_the_rules_for_byes(organiser, settings, cause):
    t = opened(organiser, **settings)
    rounds.pair(t, organiser, 1)
    with pytest.raises(Refused, match=cause):
        seating.give_bye(t, organiser, 1, *ids(t, "Abel"), Outcome.HALF_BYE, confirmed=True)
    assert byes(t, 1) == {}


def test_a_bye_in_a_published_round_names_the_opponent_who_loses_the_game(organiser):
    t = opened(organiser)
    start(t, 1)
    with pytest.raises(NeedsConfirmation) as asked:
        seating.give_bye(t, organiser, 1, *ids(t, "Abel"), Outcome.HALF_BYE)
    assert str(asked.value.reasons[0]) == "Left without a game, with zero points: Dahl."
    assert not entry(t, "Abel").bye_requests.exists()


def test_keeping_apart_from_now_on_holds_for_a_round_that_is_paired_again(organiser):
    t = opened(organiser)
    start(t, 1)
    rule = keep_apart(t, organiser, "players", [entry(t, "Abel"), entry(t, "Dahl")])
    rounds.take_back(t, organiser, 1, confirmed=True)
    start(t, 1)
    assert boards(t, 1)[1] != "Abel-Dahl"
    lift_rule(t, organiser, rule.pk)
    rounds.take_back(t, organiser, 1, confirmed=True)
    start(t, 1)
    assert boards(t, 1)[1] == "Abel-Dahl"


def test_keeping_apart_from_a_chosen_round_stays_there(organiser):
    t = opened(organiser)
    keep_apart(t, organiser, "players", [entry(t, "Abel"), entry(t, "Dahl")], first_round=2)
    start(t, 1)
    rounds.take_back(t, organiser, 1, confirmed=True)
    assert t.kept_apart.get().first_round == 2


@pytest.fixture
def while_pairing():
    """Calls a function between the engine's work and the storing of the draft."""
    calls = []

    def receiver(**_):
        for call in calls:
            call()

    before_pairing.connect(receiver)
    yield calls.append
    before_pairing.disconnect(receiver)


@pytest.mark.django_db(transaction=True)
def test_the_engine_runs_outside_any_transaction(organiser, monkeypatch):
    t, locked, real = opened(organiser, numbering="lot", initial_colour=""), [], rounds.pair_round
    monkeypatch.setattr(rounds, "pair_round", lambda table: locked.append(connection.in_atomic_block) or real(table))
    rounds.pair(t, organiser, 1)
    rounds.pair_again(t, organiser, 1)
    assert locked == [False, False]


def test_a_bye_asked_for_while_the_engine_runs_is_respected(organiser, while_pairing):
    t = opened(organiser, 7)
    play(t, 1)
    while_pairing(lambda: set_bye(t, organiser, entry(t, "Abel"), 2, Outcome.HALF_BYE))
    start(t, 2)
    assert byes(t, 2) == {"Abel": Outcome.HALF_BYE}


def test_a_refused_attempt_to_pair_takes_no_backup(organiser, while_pairing):
    t, backups = opened(organiser, 2), []
    play(t, 1)
    while_pairing(lambda: backups.append(1))
    for number in (2, 3):
        with pytest.raises(Refused):
            rounds.pair(t, organiser, number)
    assert backups == []
