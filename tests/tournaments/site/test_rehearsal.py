"""A large import is worked out on a copy of the database, while others go on saving."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from django.db import connection

from players.actions.matching import store_players
from players.models import Player
from players.rules.people import PersonDetails
from players.shared import rehearsal
from players.shared.refusals import Refused
from ratings.models import current_ratings
from tests.generator import generate
from tests.playing import enter_on, games, opened, ratings_afresh, ratings_now, start
from tests.team_generator import generate_teams
from tournaments.actions import uploading
from tournaments.actions.entries import add_entries
from tournaments.actions.importing import describe
from tournaments.actions.uploading import AlreadyStored, import_tournament
from tournaments.models import Tournament
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Result

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has one lock for all writers"),
]

TABLE = generate(3, 12, 3)


@pytest.fixture(autouse=True)
def every_import_is_large(monkeypatch):
    monkeypatch.setattr(rehearsal, "LARGE", 0)


@pytest.fixture
def attempts(monkeypatch):
    """Counts how often a tournament is worked out. `meanwhile` is done by another connection at the first one's end."""

    class Attempts:
        count, meanwhile = 0, None

    def elsewhere(job):
        try:
            connection.cursor().execute("PRAGMA busy_timeout = 0")  # It must not have to wait for the lock.
            job()
        finally:
            connection.close()

    def last_step(*arguments):
        Attempts.count += 1
        job, Attempts.meanwhile = Attempts.meanwhile, None
        if job:
            with ThreadPoolExecutor(1) as pool:
                pool.submit(elsewhere, job).result()
        return real(*arguments)

    real = uploading.complete_start_positions
    monkeypatch.setattr(uploading, "complete_start_positions", last_step)
    return Attempts


@pytest.mark.parametrize(("spare_ids", "needed"), [(rehearsal.SPARE_IDS, 1), (0, 2)])
def test_a_result_is_saved_during_an_import_and_both_are_kept(organiser, attempts, monkeypatch, spare_ids, needed):
    monkeypatch.setattr(rehearsal, "SPARE_IDS", spare_ids)
    running = opened(organiser)
    start(running, 1)
    attempts.meanwhile = lambda: enter_on(running, organiser, 1, 1, Result.WHITE_WINS)
    imported = import_tournament(TABLE, None, None, rated_on="own")
    assert attempts.count == needed
    assert ratings_now(imported) == ratings_afresh(load_crosstable(imported))
    assert games(running, 1)[1].recorded.result is Result.WHITE_WINS
    assert ratings_now(running)["Abel"] > 2000


@pytest.mark.parametrize("table", [TABLE, generate_teams(3, 6, 3)], ids=["players", "teams"])
def test_a_later_file_replaces_the_stored_one_at_the_first_attempt(attempts, table):
    first = import_tournament(table.after(2), None, None, rated_on="own")
    second = import_tournament(table, None, None, replace=True, rated_on="own")
    assert attempts.count == 2
    assert [(each.pk, each.slug) for each in Tournament.objects.visible()] == [(second.pk, first.slug)]
    assert ratings_now(second) == ratings_afresh(load_crosstable(second))


def test_an_import_starts_again_if_one_of_its_players_is_rated_meanwhile(organiser, attempts):
    person = describe(TABLE)[0]._replace(birth_date=None, birth_year=None)
    [shared] = store_players([person._replace(club="", federation="")], organiser)
    running = opened(organiser, 1, rounds_planned=1)
    add_entries(running, organiser, [PersonDetails(person.name, 2000)], [shared])
    start(running, 1)
    players = TABLE.players | {1: TABLE.players[1]._replace(club="Rockaden")}
    table = TABLE._replace(players=players, details=TABLE.details._replace(start=date.today(), end=date.today()))

    attempts.meanwhile = lambda: enter_on(running, organiser, 1, 1, Result.WHITE_WINS)
    imported = import_tournament(table, organiser, [shared, *[None] * 11], rated_on="own")
    assert attempts.count == 2
    gains = [
        ratings_afresh(crosstable)[person.name]
        - next(p for p in crosstable.players.values() if p.name == person.name).rating
        for crosstable in map(load_crosstable, (running, imported))
    ]
    assert all(gains)
    assert current_ratings([shared.pk], "own-standard") == {shared.pk: 2000 + sum(gains)}
    assert Player.objects.get(pk=shared.pk).club == "Rockaden"
    assert Player.objects.count() == 13


def test_the_same_file_arriving_during_the_rehearsal_is_noticed(attempts):
    attempts.meanwhile = lambda: import_tournament(TABLE, None, None)
    with pytest.raises(AlreadyStored):
        import_tournament(TABLE, None, None)
    assert (Tournament.objects.count(), Player.objects.count()) == (1, 12)


def test_a_refusal_on_the_copy_stores_nothing_and_the_site_is_used_again(attempts):
    def refuse():
        raise Refused("No")

    attempts.meanwhile = refuse
    with pytest.raises(Refused):
        import_tournament(TABLE, None, None)
    assert not Player.objects.exists()
    assert import_tournament(TABLE, None, None).entries.count() == 12


def test_what_waits_for_the_commit_is_done(organiser):
    people = describe(TABLE)
    records = store_players(people, organiser)
    coming = opened(organiser, 0)
    add_entries(coming, organiser, [person._replace(rating=0) for person in people], records)
    imported = import_tournament(TABLE, organiser, records, rated_on="own")
    assert dict(coming.entries.values_list("name", "rating")) == ratings_now(imported)
