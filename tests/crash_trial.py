"""The work of `python -m tests.crashes`. One thread plays tournaments through the pages, and another imports files."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from itertools import count
from threading import Event

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.urls import reverse

from players.models import Player
from players.rules.people import PersonDetails
from ratings.models import LedgerRow
from tests.forms import filled
from tests.generator import generate
from tests.sites import PASSWORD, Visitor
from tournaments.actions.creating import create_tournament
from tournaments.actions.entries import add_entries
from tournaments.actions.rating import recalculate_ratings
from tournaments.formats.trf import write_trf
from tournaments.models import Game, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Result
from tournaments.site.backup.restoring import restore_backup
from tournaments.site.database import prepare_database

PLAYERS, ROUNDS = 12, 4


class Worker:
    """Works until the server dies. `doing` names the request that was then unanswered."""

    def __init__(self):
        self.doing, self.acknowledged = None, Counter()

    def work_until_killed(self, visitor, under_way):
        self.visitor, self.under_way, self.doing = visitor, under_way, None
        try:
            with suppress(ConnectionError, HTTPException):
                while True:
                    self.step()
        finally:
            under_way.set()
            connection.close()

    def send(self, what, path, form, status):
        self.doing = what
        answer = self.visitor.post(path, form)
        self.doing = None
        assert answer.status == status, f"{what}: {answer.status} {answer.text[:2000]}"
        self.acknowledged[what] += 1
        self.under_way.set()
        return answer


class Arbiter(Worker):
    """The same players meet in one tournament after another, so each starts from the last one's ratings."""

    def __init__(self, owner):
        super().__init__()
        self.owner, self.tournament = owner, None
        self.results = {}  # the results that each game may hold: the acknowledged one, and one that was on its way
        self.rounds = {}  # whether each acknowledged round was acknowledged as published

    def step(self):
        if self.tournament is None:
            return self.begin_tournament()
        last = self.tournament.rounds.last()
        if last and not last.published:
            return self.advance("publishing", "publish-round", last.number)
        games = {game.table: game for game in last.games.listed()} if last else {}
        boards = [board for board, game in games.items() if game.recorded.pending]
        if games and random.random() < 0.25:
            boards = list(games)  # perhaps a correction
        if boards:
            board = random.choice(boards)
            return self.enter(last.number, board, games[board])
        if last and last.number == ROUNDS:
            return self.begin_tournament()
        return self.advance("pairing", "pair-round", last.number + 1 if last else 1)

    def begin_tournament(self):
        known = self.tournament and list(Player.objects.filter(pk__in=self.tournament.entries.values("player")))
        self.tournament = create_tournament(self.owner, name="Club night", rounds_planned=ROUNDS)
        newcomers = [PersonDetails(f"Member {letter}", 1500 + 30 * n) for n, letter in enumerate("ABCDEFGHIJKL")]
        add_entries(self.tournament, self.owner, [p.described() for p in known] if known else newcomers, known)

    def advance(self, what, name, number):
        self.send(what, reverse(name, args=[self.tournament.slug, number]), {}, 302)
        self.rounds[self.tournament.pk, number] = what == "publishing"

    def enter(self, number, board, game):
        result = random.choice([Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS])
        form = {"game": game.id, "seen": game.stamp}
        key = (self.tournament.pk, number, board)
        self.results[key] = {game.recorded.result, result}
        self.send("result", reverse("save-result", args=[self.tournament.slug, number]), form | {"result": result}, 200)
        self.results[key] = {result}

    def check(self):
        games = Game.objects.filter(round__tournament__name="Club night")
        rows = games.values_list("round__tournament", "round__number", "match__table", "result")
        stored = {tuple(key): result for *key, result in rows}
        for key, outcomes in stored.items():
            assert outcomes in self.results.get(key, {Result.PENDING}), f"game {key} holds {outcomes}"
        assert self.results.keys() <= stored.keys(), "an acknowledged result is gone"

        rounds = Tournament.objects.filter(name="Club night").exclude(rounds=None)
        published = {(pk, n): done for pk, n, done in rounds.values_list("pk", "rounds__number", "rounds__published")}
        boards = Counter(key[:2] for key in stored)
        assert boards == dict.fromkeys(published, PLAYERS // 2), "a round is half paired"
        assert all(published.get(key, -1) >= done for key, done in self.rounds.items()), "a round is gone"


class Importer(Worker):
    def __init__(self):
        super().__init__()
        self.seeds, self.sent, self.stored = count(1), {}, set()

    def step(self):
        seed = next(self.seeds)
        table, name = generate(seed, 40, 5), f"Import {seed}"
        table = table._replace(details=table.details._replace(name=name))
        self.sent[name] = _turns(table)
        path = reverse("import-tournament")
        preview = self.visitor.upload(path, "file", "event.trf", write_trf(table).encode())
        self.send("import", path, filled(preview, "store", store="yes"), 302)
        self.stored.add(name)

    def check(self, everything):
        imported = Tournament.objects.filter(name__in=self.sent)
        assert self.stored <= {tournament.name for tournament in imported}, "an acknowledged import is gone"
        for tournament in imported if everything else imported.order_by("-pk")[:3]:
            assert _turns(load_crosstable(tournament)) == self.sent[tournament.name], f"{tournament} is half stored"


def _turns(table):
    return [[(turn.opponent, turn.outcome) for turn in player.turns] for player in table.players.values()]


def check_ratings(tournaments):
    def ledger():
        lines = LedgerRow.objects.order_by("player", "rating_list", "event", "day", "kind")
        return list(lines.values_list("player", "event", "games", "half_points", "change", "rating", "published"))

    with transaction.atomic():
        stored = ledger()
        for tournament in tournaments:
            recalculate_ratings(tournament)
        assert ledger() == stored, "the ratings differ from those computed afresh"
        transaction.set_rollback(True)


def run(site, kills):
    prepare_database()
    arbiter, importer = Arbiter(User.objects.create_superuser("olga", password=PASSWORD)), Importer()
    interrupted, cookies, checked = Counter(), None, 0
    for life in range(kills + 1):
        connection.close()  # so that it is the server that recovers the database
        with ThreadPoolExecutor(2) as pool, site.serving() as server:
            last = life == kills
            arbiter.check()
            importer.check(everything=last)
            check_ratings(Tournament.objects.filter(pk__gte=0 if last else checked))
            if last:
                break
            checked = arbiter.tournament.pk if arbiter.tournament else 0
            cookies = cookies or Visitor(server.port).enter().cookies
            # Side by side, an import holds the write lock for most of the time. Alone, the arbiter's writes are hit.
            workers = (arbiter, importer) if life % 3 == 0 else (arbiter,)
            events = [Event() for _ in workers]
            jobs = [
                pool.submit(worker.work_until_killed, Visitor(server.port, cookies), under_way)
                for worker, under_way in zip(workers, events, strict=True)
            ]
            for under_way in events:
                under_way.wait()
            time.sleep(random.uniform(0, 0.5))
            server.kill()
            for job in jobs:
                job.result()
            interrupted.update(worker.doing for worker in workers)
    for backup in sorted(site.folder.glob("backups/*.arpad"))[-1:]:
        restore_backup(backup)
    connection.close()

    print(f"{kills} kills on {connection.display_name}: nothing lost, nothing half stored, ratings as computed afresh.")
    print("\n| Request | Acknowledged | Unanswered at a kill |\n|---|---|---|")
    for what, times in sorted((arbiter.acknowledged + importer.acknowledged).items()):
        print(f"| {what} | {times} | {interrupted[what]} |")
