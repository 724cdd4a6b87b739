"""The list, a profile and a round's recalculation, on a small site and with 50,000 players and a million games.

python -m tests.benchmarks.ratings
"""

import gc
import os
import random
import time
from datetime import date, timedelta
from itertools import count
from statistics import median

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402

from players.models import Player  # noqa: E402
from ratings.actions.book import Book  # noqa: E402
from ratings.models import LedgerRow, RatedEvent  # noqa: E402
from ratings.rules.ledger import Kind, Posting, pack_results  # noqa: E402
from tests.factories import store  # noqa: E402
from tests.generator import generate  # noqa: E402
from tournaments.actions.rating import recalculate_ratings  # noqa: E402
from tournaments.actions.results import enter_result  # noqa: E402
from tournaments.rules.crosstable import Result  # noqa: E402

LIST, FIELD, ROUNDS = "own-standard", 100, 9
FIRST_DAY = date.today() - timedelta(days=3700)
chance = random.Random(1)
entry_ids = count(10**9, FIELD)


@transaction.atomic
def add_history(players, games):
    """Nine-round events of 100 over ten years, posted straight to the ledger. Returns the new players' ids."""
    people = [
        Player(
            name=f"Member{n}, Kim",
            sex=chance.choice("mmmw"),
            club=f"Club {n % 500}",
            birth_year=1940 + n % 80,
            public=True,
        )
        for n in range(players)
    ]
    for player in people:
        player.set_keys()
    ids = [player.pk for player in Player.objects.bulk_create(people)]
    book = Book([], [LIST])
    ratings = {pk: round(chance.gauss(1700, 280)) for pk in ids}
    for pk, rating in ratings.items():
        book.add(Posting(pk, LIST, Kind.ENTERED, FIRST_DAY, rating, games=30))
    for n in range(-(-2 * games // (FIELD * ROUNDS))):
        day, first = FIRST_DAY + timedelta(days=chance.randint(1, 3650)), next(entry_ids)
        event = RatedEvent.objects.create(rating_list=LIST, name=f"Open {n}", start=day, end=day, mean=1700 + n % 600)
        for place, pk in enumerate(chance.sample(ids, FIELD)):
            results = pack_results(("wb"[r % 2], r % 3, first + (place + r + 1) % FIELD) for r in range(ROUNDS))
            posting = Posting(pk, LIST, Kind.EVENT, day, ratings[pk], 20, ROUNDS, surplus=chance.gauss(0, 120))
            book.add(posting._replace(event_id=event.pk, entry=first + place, results=results))
    book.save()
    return ids


def measure(job, before=lambda: None):
    gc.collect()
    gc.freeze()  # as the server does once it has started
    times = []
    for _ in range(7):
        before()
        with CaptureQueriesContext(connection) as queries:
            start = time.process_time()
            job()
            times.append(time.process_time() - start)
    return 1000 * median(times), len(queries)


def last_result(ids, size):
    """The whole action, with the round's recalculation, for players who have histories."""
    tournament = store(generate(size, size, ROUNDS))
    for entry, player in zip(tournament.entries.all(), chance.sample(ids, size), strict=True):
        entry.player_id = player
        entry.save(update_fields=["player"])
    recalculate_ratings(tournament)
    game = tournament.rounds.last().games.in_order()[0].pk
    return measure(
        lambda: enter_result(tournament, None, game, Result.DRAW, confirmed=True),
        lambda: enter_result(tournament, None, game, Result.PENDING, confirmed=True),
    )


def survey(ids):
    client = Client()
    typical = next(pk for pk in ids if LedgerRow.objects.filter(player=pk, kind=Kind.EVENT).count() == 5)
    pages = {
        "The list": "/ratings/",
        "The list five years ago": f"/ratings/?on={date.today() - timedelta(days=1826)}",
        "The list of women": "/ratings/?group=women",
        "The list of one club": "/ratings/?club=club+7",
        "Records": "/ratings/records/",
        "A profile": f"/players/{typical}/",
    }

    def view(path):
        assert client.get(path).status_code == 200

    figures = {name: measure(lambda path=path: view(path)) for name, path in pages.items()}
    return figures | {f"A round's last result, {size:,} players": last_result(ids, size) for size in (200, 1000)}


def main():
    call_command("migrate", verbosity=0)
    ids = add_history(1000, 20_000)
    small = survey(ids)
    large = survey(ids + add_history(49_000, 980_000))
    print("| | 1,000 players, 20,000 games | 50,000 players, 1,000,000 games | Ratio | Queries |")
    print("|---|--:|--:|--:|--:|")
    for name, (short, few) in small.items():
        long, many = large[name]
        print(f"| {name} | {short:.0f} ms | {long:.0f} ms | {long / short:.1f} | {few} and {many} |")


if __name__ == "__main__":
    main()
