"""Real writers at the same moment, each on a connection of its own. CI runs these on both databases."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.contrib.auth.models import User
from django.db import connection

from players.models import Player
from players.rules.people import PersonDetails
from players.shared.refusals import Refused
from ratings.models import current_ratings
from tests.playing import enter_on
from tournaments.accounts import actions as accounts
from tournaments.accounts.models import Invitation, Purpose
from tournaments.actions import rounds
from tournaments.actions.creating import create_tournament
from tournaments.actions.entries import add_entries
from tournaments.actions.results import Conflict
from tournaments.models import Game, Seat, Tournament
from tournaments.rules.crosstable import Result
from tournaments.site.backup.restoring import restore_backup
from tournaments.site.backup.saving import save_backup

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(jobs):
    """What each job returned, or its refusal."""
    jobs = list(jobs)
    start = Barrier(len(jobs))

    def run(job):
        try:
            connection.ensure_connection()
            start.wait()
            return job()
        except Refused as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def fresh(tournament):
    return Tournament.objects.get(pk=tournament.pk)


def open_tournament(owner, name="Open", started=True):
    """Twelve players rated 1500, the same ones each time, for one round."""
    tournament = create_tournament(owner, name=name, rounds_planned=1)
    people = [PersonDetails(f"Player {letter}", 1500) for letter in "ABCDEFGHIJKL"]
    add_entries(tournament, owner, people, list(Player.objects.order_by("name")) or None)
    tournament.entries.update(k=20)
    if started:
        rounds.pair(tournament, owner, 1)
        rounds.publish(tournament, owner, 1)
    return tournament


def white_wins(tournament):
    return [partial(enter_on, fresh(tournament), None, 1, board, Result.WHITE_WINS) for board in range(1, 7)]


def ratings_due(*tournaments):
    """Between equals a win is worth half of K."""
    due = dict.fromkeys(Player.objects.values_list("pk", flat=True), 1500)
    for game in Game.objects.filter(round__tournament__in=tournaments).select_related("white", "black"):
        for entry, outcome in zip((game.white, game.black), game.result, strict=True):
            due[entry.player_id] += entry.k // 2 * {"1": 1, "0": -1}[outcome]
    return due


def test_a_round_is_paired_once_however_many_ask(organiser):
    tournament = open_tournament(organiser, started=False)
    paired = at_once(partial(rounds.pair, fresh(tournament), organiser, 1) for _ in range(6))
    assert set(paired) == {tournament.rounds.get()}
    assert (Seat.objects.count(), tournament.log.filter(action="Paired a round").count()) == (12, 1)


def test_of_different_results_for_one_board_one_is_stored_and_the_others_are_told(organiser):
    tournament = open_tournament(organiser)
    seen = [Game.objects.get(match__table=1).stamp]
    results = [Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS, Result.DOUBLE_FORFEIT]
    answers = at_once(partial(enter_on, fresh(tournament), None, 1, 1, result, seen=seen) for result in results)
    [saved] = [result for result, answer in zip(results, answers, strict=True) if not isinstance(answer, Conflict)]
    assert Game.objects.get(match__table=1).result == saved


def test_two_tournaments_of_the_same_players_end_at_once_and_both_count(organiser):
    first, second = open_tournament(organiser), open_tournament(organiser, "Second")
    at_once(white_wins(first) + white_wins(second))
    due = ratings_due(first, second)
    assert current_ratings(list(due), "own-standard") == due


def test_a_backup_among_writers_holds_whole_results(organiser, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path
    tournament = open_tournament(organiser)
    at_once([*white_wins(tournament), partial(save_backup, tmp_path / "site.arpad")])
    restore_backup(tmp_path / "site.arpad")
    logged = tournament.log.filter(action="Entered a result").count()
    assert Game.objects.filter(result="10").count() == logged


def test_tournaments_of_one_name_get_addresses_of_their_own(organiser):
    created = at_once(partial(create_tournament, organiser, name="Open") for _ in range(4))
    assert sorted(tournament.slug for tournament in created) == ["open", "open-2", "open-3", "open-4"]


def test_a_link_lets_in_one_of_those_who_send_it():
    Invitation.objects.issue(Purpose.SET_UP)
    at_once(partial(accounts.create_account, Invitation.objects.get(), name, "a password") for name in "ABCD")
    assert User.objects.get().is_superuser
