"""Any sequence of entries, corrections and deleted rounds ends where entering the final results once would."""

import random
from datetime import date

import pytest

from players.rules.people import PersonDetails
from ratings.models import LedgerRow
from ratings.rules.ledger import NOW, Balance
from tests.playing import enter_on
from tournaments.actions.creating import create_tournament
from tournaments.actions.deleting import delete_tournament, restore_tournament
from tournaments.actions.entries import add_entries
from tournaments.actions.fide_mode import leave_fide_mode
from tournaments.actions.rounds import pair, publish, take_back
from tournaments.rules.crosstable import Result
from tournaments.rules.recorded_result import RecordedResult

ROUNDS, BOARDS = 5, 2  # of a round robin of five
VERDICTS = [
    *map(RecordedResult, Result),
    *[RecordedResult(Result.WHITE_WINS), RecordedResult(Result.BLACK_WINS)] * 3,
    RecordedResult(Result.DRAW, rated=False),
]


def begin(user, club, rated_on):
    settings = {"system": "round-robin", "rated_on": rated_on, "start_date": date(2026, 5, 2), "numbering": "rating"}
    tournament = create_tournament(user, name=club, **settings)
    ratings = (2410, 2180, 1905, 1640, 0)
    add_entries(
        tournament, user, [PersonDetails(f"{club} {n}", rating) for n, rating in zip("ABCDE", ratings, strict=True)]
    )
    return tournament


def next_round(tournament, user):
    number = tournament.rounds.count() + 1
    pair(tournament, user, number, confirmed=True)
    publish(tournament, user, number, confirmed=True)


def ledger(tournament):
    lines = LedgerRow.objects.filter(player__entries__tournament=tournament).order_by("player__name", "kind")
    return list(lines.values_list("kind", "amount", "k", "games", "final", *Balance._fields))


@pytest.mark.parametrize("seed", range(6))
def test_any_sequence_ends_where_the_final_results_would(organiser, seed):
    chance, rated_on = random.Random(seed), ("own", "fide")[seed % 2]
    tangled, results = begin(organiser, "Tangled", rated_on), {}
    leave_fide_mode(tangled, organiser, confirmed=True)  # which would refuse corrections of old rounds

    def enter(number, board):
        results[number, board] = chance.choice(VERDICTS)
        enter_on(tangled, organiser, number, board, results[number, board], confirmed=True)

    for step in [chance.random() for _ in range(20)] + [0] * seed:  # later seeds play on towards the end
        paired = tangled.rounds.count()
        if not paired or (step < 0.3 and paired < ROUNDS):
            next_round(tangled, organiser)
            for board in range(1, BOARDS + 1):
                enter(paired + 1, board)
        elif 0.3 < step < 0.42:
            take_back(tangled, organiser, paired, confirmed=True)
        elif 0.42 < step < 0.48:
            delete_tournament(tangled, organiser, confirmed=True)
            assert not LedgerRow.objects.filter(until=NOW).exists()
            restore_tournament(tangled, organiser)
        else:
            enter(chance.randint(1, paired), chance.randint(1, BOARDS))

    straight = begin(organiser, "Straight", rated_on)
    for number in range(1, tangled.rounds.count() + 1):
        next_round(straight, organiser)
        for board in range(1, BOARDS + 1):
            enter_on(straight, organiser, number, board, results[number, board], confirmed=True)
    assert ledger(tangled) == ledger(straight)
    assert LedgerRow.objects.filter(kind="event", games__gt=0).exclude(change=0).exists()
