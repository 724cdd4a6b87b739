"""The list, a profile, results and casual games, on a small site and with 50,000 players and a million games.

python -m tests.benchmarks.ratings [PLAYERS]
"""

import gc
import os
import random
import sys
import time
from datetime import date, timedelta
from itertools import count
from statistics import median

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.contrib.auth.models import User  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import CaptureQueriesContext  # noqa: E402

from players.models import Player  # noqa: E402
from players.models.player import index_names  # noqa: E402
from ratings.actions.book import Book  # noqa: E402
from ratings.actions.casual import NewGame, add_casual_games  # noqa: E402
from ratings.models import LedgerRow, RatedEvent  # noqa: E402
from ratings.rules.games import DatedGame, postings_by_day  # noqa: E402
from ratings.rules.ledger import Kind, Posting  # noqa: E402
from tests.factories import store  # noqa: E402
from tests.generator import generate  # noqa: E402
from tournaments.actions.rating import recalculate_ratings  # noqa: E402
from tournaments.actions.results import enter_result  # noqa: E402
from tournaments.rules.crosstable import Result  # noqa: E402

LIST, FIELD, ROUNDS = "own-standard", 100, 9
FIRST_DAY = date.today() - timedelta(days=3700)
CASUAL = "A casual game of today", "A casual game of a year ago"
chance = random.Random(1)
entry_ids = count(10**9, FIELD)


@transaction.atomic
def add_history(players, games):
    """Events of 100 players and three days, over ten years, posted straight to the ledger. Returns the new ids."""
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
    index_names(people)
    book = Book(ids, [LIST])
    ratings = {pk: round(chance.gauss(1700, 280)) for pk in ids}
    for pk, rating in ratings.items():
        book.add(Posting(pk, LIST, Kind.ENTERED, FIRST_DAY, rating, games=30))
    for n in range(-(-2 * games // (FIELD * ROUNDS))):
        start, first = FIRST_DAY + timedelta(days=chance.randint(1, 3650)), next(entry_ids)
        days = [start + timedelta(days=number // 3) for number in range(ROUNDS)]
        event = RatedEvent.objects.create(
            rating_list=LIST, name=f"Open {n}", start=start, end=days[-1], mean=1700 + n % 600
        )
        for place, pk in enumerate(chance.sample(ids, FIELD)):
            played = [
                DatedGame(day, "wb"[r % 2], chance.randrange(3), first + (place + r + 1) % FIELD, ratings[pk], True)
                for r, day in enumerate(days)
            ]
            blank = Posting(pk, LIST, Kind.EVENT, start, ratings[pk], 20, event_id=event.pk, entry=first + place)
            for posting in postings_by_day(blank, played, event.rules, days[-1]):
                book.add(posting)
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


def results(ids, size):
    """The whole action, for players who have histories."""
    tournament = store(generate(size, size, ROUNDS))
    for entry, player in zip(tournament.entries.all(), chance.sample(ids, size), strict=True):
        entry.player_id = player
        entry.save(update_fields=["player"])
    recalculate_ratings(tournament)
    game = tournament.rounds.last().games.in_order()[0].pk

    def enter(result):
        return lambda: enter_result(tournament, None, game, result, confirmed=True)

    figures = {
        f"A correction after the end, {size:,} players": measure(enter(Result.DRAW), enter(Result.WHITE_WINS)),
        f"The event's last result, {size:,} players": measure(enter(Result.DRAW), enter(Result.PENDING)),
    }
    tournament.rounds_planned += 1
    tournament.save(update_fields=["rounds_planned"])
    recalculate_ratings(tournament)
    return figures | {f"A round's last result, {size:,} players": measure(enter(Result.DRAW), enter(Result.PENDING))}


def casual_games(ids):
    """Through the page, in a club of 40 whose members have each played a casual game every week for over a year."""
    club, today = list(Player.objects.filter(pk__in=chance.sample(ids, 40))), date.today()
    games = []
    for week in range(1, 60):
        chance.shuffle(club)
        pairs = zip(club[::2], club[1::2], strict=True)
        games += [NewGame(today - timedelta(weeks=week), *pair, chance.randrange(3)) for pair in pairs]
    add_casual_games(None, LIST, games)
    desk = Client()
    desk.force_login(User.objects.get_or_create(username="olga", is_staff=True)[0])

    def enter(day):
        white, black = chance.sample(club, 2)
        sent = {"white": white.name, "black": black.name, "white_is": white.pk, "black_is": black.pk}
        answer = desk.post("/manage/casual-games/", sent | {"result": 2, "day": day, "rating_list": LIST}, follow=True)
        assert answer.redirect_chain

    return {
        CASUAL[0]: measure(lambda: enter(today)),
        CASUAL[1]: measure(lambda: enter(today - timedelta(days=365))),
    }


def survey(ids):
    client = Client()
    typical = next(pk for pk in ids if LedgerRow.objects.filter(player=pk, kind=Kind.EVENT, final=True).count() == 5)
    pages = {
        "Baseline: the calculator, which reads no rating": "/ratings/calculator/",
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
    return figures | results(ids, 200) | results(ids, 1000) | casual_games(ids)


def main(players=50_000):
    call_command("migrate", verbosity=0)
    ids = add_history(1000, 20_000)
    small = survey(ids)
    large = survey(ids + add_history(players - 1000, 20 * (players - 1000)))
    print(f"| | 1,000 players, 20,000 games | {players:,} players, {20 * players:,} games | Ratio | Queries |")
    print("|---|--:|--:|--:|--:|")
    for name, (short, few) in small.items():
        long, many = large[name]
        print(f"| {name} | {short:.0f} ms | {long:.0f} ms | {long / short:.1f} | {few} and {many} |")
    today, backdated = (large[name][0] for name in CASUAL)
    print(f"\nA casual game of a year ago takes {backdated / today:.1f} times as long as one of today.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
