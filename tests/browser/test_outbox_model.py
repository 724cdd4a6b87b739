"""Three devices enter results through the real outbox script and the real views, over a network that does its worst.

Requests are lost, arrive long after their sender gave up, or are stored without an answer. Pages are reloaded, and the
round is taken back and paired again. The test keeps its own record of who has seen what, which makes no use of stamps.
"""

import json
import subprocess
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest
from django.contrib.staticfiles import finders
from playwright._impl._driver import compute_driver_executable

from tests.playing import opened, start
from tournaments.actions.rounds import take_back
from tournaments.models import Game

CODES = ["10", "01", "??"]  # few, so that two people often enter the same one


class Typed(NamedTuple):
    serial: int
    device: str
    game: int
    code: str
    seen: frozenset  # the stored changes that the person had been shown by then


class Device:
    def __init__(self, name, hall):
        self.name, self.hall = name, hall
        self.items, self.waiting, self.page, self.seen, self.shown_in_conflict = {}, None, {}, set(), {}
        self.reload()

    def tell(self, command, argument=None):
        node = self.hall.node
        print(json.dumps([self.name, command, argument]), file=node.stdin, flush=True)
        reply = json.loads(node.stdout.readline())
        self.items = reply["items"]
        self.hall.settled.update(reply["saved"])
        if reply["sent"]:
            assert self.waiting is None
            [self.waiting] = reply["sent"]

    def look(self):
        """The page shows what is stored, except where it shows an unsent result instead."""
        games = self.hall.client.get(f"{self.hall.address}news/").json()["games"]
        self.page = {int(game): state["stamp"] for game, state in games.items()}
        self.seen |= {self.hall.last_change.get(game) for game in self.page if f"game:{game}" not in self.items}

    def reload(self):
        self.give_up_waiting()
        self.tell("reload")
        self.look()

    def type(self):
        game, code = self.hall.lots.choice(list(self.page)), self.hall.lots.choice(CODES)
        key = f"game:{game}"
        if key in self.items:
            self.hall.settled.add(self.items[key]["stamp"])
        self.tell("put", {"key": key, "fields": {"game": game, "result": code}, "saw": self.page[game]})
        self.note(key, game, code)

    def decide(self):
        if problems := [item for item in self.items.values() if item["problem"]]:
            item = self.hall.lots.choice(problems)
            self.hall.settled.add(item["stamp"])
            if item["problem"]["problem"] == "conflict" and self.hall.lots.random() < 0.5:
                self.seen.add(self.shown_in_conflict[item["stamp"]])
                self.tell("insist", item["key"])
                self.note(item["key"], item["fields"]["game"], item["fields"]["result"])
            else:
                self.tell("drop", item["key"])
                self.look()

    def note(self, key, game, code):
        typed = Typed(next(self.hall.serials), self.name, game, code, frozenset(self.seen))
        self.hall.typed[self.items[key]["stamp"]] = typed

    def get_through(self):
        self.tell("retry")
        if self.waiting:
            request, self.waiting = self.waiting, None
            answer = self.hall.receive(request)
            self.shown_in_conflict[request["stamp"]] = self.hall.last_change.get(int(request["game"]))
            self.tell("answer", answer)
            self.look()

    def lose_the_connection(self):
        self.tell("retry")
        if self.waiting:
            self.give_up_waiting()
            self.tell("cut")

    def give_up_waiting(self):
        if self.waiting:
            lost, late = lambda request: None, self.hall.late.append
            self.hall.lots.choice([lost, late, self.hall.receive])(self.waiting)
        self.waiting = None


class Hall:
    def __init__(self, node, client, tournament, lots):
        self.node, self.client, self.tournament, self.lots = node, client, tournament, lots
        self.address = f"/t/{tournament.slug}/manage/round/1/"
        self.serials, self.typed, self.settled, self.last_change, self.late = count(), {}, set(), {}, []
        self.outcomes = Counter()

    def receive(self, request):
        typed = self.typed[request["stamp"]]
        before = dict(Game.objects.values_list("id", "result"))
        answer = self.client.post(f"{self.address}result/", request).json()
        after = dict(Game.objects.values_list("id", "result"))
        self.outcomes[answer.get("problem", "saved")] += 1
        if "problem" in answer:
            assert after == before
        else:
            assert after == before | {typed.game: typed.code}
            assert typed.game in before
        last = self.last_change.get(typed.game)
        own = last and last.device == typed.device
        if after != before:
            assert last is None or (last.serial < typed.serial if own else last in typed.seen), (last, typed)
            self.last_change[typed.game] = typed
        return answer

    def deliver_a_late_request(self):
        if self.late:
            self.receive(self.late.pop(self.lots.randrange(len(self.late))))

    def pair_again(self):
        take_back(self.tournament, None, 1, confirmed=True)
        start(self.tournament, 1)


@pytest.fixture
def node():
    """Playwright brings its own Node."""
    command = [compute_driver_executable()[0], Path(__file__).with_name("outbox_devices.js"), finders.find("outbox.js")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        yield process


@pytest.mark.parametrize("seed", range(2))
def test_no_stored_result_changes_unless_its_sender_had_seen_it(seed, node, client, organiser):
    tournament, lots = opened(organiser, 4, rated_on=""), Random(seed)
    start(tournament, 1)
    client.force_login(organiser)
    hall = Hall(node, client, tournament, lots)
    devices = [Device(name, hall) for name in ("desk", "phone", "tablet")]
    for step in range(1, 300):
        if step % 60 == 0:
            hall.pair_again()
        device = lots.choice(devices)
        weights = {
            device.type: 30,
            device.get_through: 20,
            device.lose_the_connection: 20,
            device.decide: 12,
            device.look: 3,
            device.reload: 5,
            hall.deliver_a_late_request: 8,
        }
        lots.choices(list(weights), weights.values())[0]()

    for device in devices:
        while not all(item["problem"] for item in device.items.values()):
            device.get_through()
    # Nothing typed has vanished: it was saved, typed over, or decided on, or it still waits for a decision.
    undecided = {item["stamp"] for device in devices for item in device.items.values()}
    assert hall.typed.keys() == hall.settled | undecided
    assert hall.outcomes.keys() == {"saved", "conflict", "refused"}
