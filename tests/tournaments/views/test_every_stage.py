"""Every address, in every format, at every stage of a tournament."""

import pytest

from tests.crawl import failures
from tests.playing import enter, entry, lines, opened
from tournaments.actions import rounds, seating
from tournaments.actions.attendance import withdraw
from tournaments.actions.results import enter_result
from tournaments.rules.crosstable import Result
from tournaments.rules.format import INDIVIDUAL_FORMATS

# These owe little or nothing to the format, so only the Swiss opens them at every stage, and the others at one.
ALIKE_IN_EVERY_FORMAT = """
    info manage-info calendar fees one-fee fee-ticks sign-up manage-sign-ups manage-hall manage-staff manage-reports
    snippets poster import-entries entry-suggestions rating-lists add-prizes manage-prizes copy-tournament sections
    check-in check-in-ticks log corrections
"""


def draft(t, number):
    rounds.pair(t, t.owner, number, confirmed=True)
    if not t.engine.automatic:
        seating.pair_leftovers(t, t.owner, number)


def stages(t):
    yield "empty"
    enter(t, "Solo, Sam 1500")
    yield "one player"
    enter(t, lines(6))
    draft(t, 1)
    yield "draft"
    rounds.publish(t, t.owner, 1)
    finish(t, 1, games=1)
    yield "running"
    if t.structure.eliminates:  # which cannot be paired ahead
        finish(t, 1)
    draft(t, 2)
    rounds.publish(t, t.owner, 2)
    yield "paired ahead"
    finish(t, 1)
    withdraw(t, t.owner, entry(t, "P02"), confirmed=True)
    finish(t, 2)
    draft(t, 3)
    yield "with a leaver"
    for number in range(3, t.rounds_planned + 1):
        if number > 3:
            draft(t, number)
        rounds.publish(t, t.owner, number)
        finish(t, number)
    assert t.progress.finished
    yield "finished"


def finish(t, number, games=None):
    for game in t.rounds.get(number=number).games.pending().listed()[:games]:
        enter_result(t, t.owner, game.id, Result.WHITE_WINS)


@pytest.mark.parametrize("system", INDIVIDUAL_FORMATS)
def test_no_address_fails_at_any_stage(desk, organiser, system):
    t = opened(organiser, 0, system=system, rounds_planned=3)
    failed = []
    for stage in stages(t):
        left_out = [] if system == "swiss" or stage == "with a leaver" else ALIKE_IN_EVERY_FORMAT.split()
        failed += [f"{stage}: {failure}" for failure in failures(desk, t, links_of_a_kind=1, left_out=left_out)]
    assert failed == []
