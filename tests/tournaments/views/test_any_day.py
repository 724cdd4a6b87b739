"""Seeded random days: all that staff can do, in any order and every system, through the pages' own addresses.

ARPAD_DAYS=50 plays that many in each system.
"""

import os
import random

import pytest
from django.urls import reverse

from players.models import Player
from ratings.models import LedgerRow, current_ratings
from tests.crawl import addresses_of, failures
from tests.forms import filled
from tests.playing import opened, ratings_afresh
from tournaments.actions.rating import recalculate_ratings
from tournaments.actions.sections import add_section
from tournaments.formats.trf import read_trf
from tournaments.models import Adjustment, Game, Seat
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Result
from tournaments.rules.format import INDIVIDUAL_FORMATS, Format
from tournaments.rules.standings import rank


def points(table):
    return {line.player.name: line.points for line in rank(table)}


class Day:
    def __init__(self, desk, organiser, system, seed):
        self.desk, self.lots = desk, random.Random(f"{system} {seed}")
        size = self.lots.randint(3, 6 if Format(system).structure.all_play_all else 12)
        accelerated = system == "swiss" and seed % 3 == 2
        self.t = opened(organiser, size, system=system, rounds_planned=4, accelerated=accelerated)
        self.other = add_section(self.t, organiser, "Juniors", "Open")

    def address(self, name, *arguments):
        return reverse(name, args=[self.t.slug, *arguments])

    def post(self, name, /, *arguments, **typed):
        """Mostly with every question agreed to. A question that is left open must have changed nothing."""
        before = self.state()
        sure = {"confirmed": "yes"} if self.lots.random() < 0.9 else {}
        answer = self.desk.post(self.address(name, *arguments), typed | sure)
        assert answer.status_code < 500
        if "tournaments/confirm.html" in [template.name for template in answer.templates]:
            assert self.state() == before
        self.t.refresh_from_db()
        vars(self.t).pop("progress", None)

    def state(self):
        return (
            list(self.t.entries.values()),
            [list(model.objects.order_by("id").values()) for model in (Seat, Game)],
            self.t.log.count(),
        )

    def someone(self):
        return self.lots.choice(self.t.entries.order_by("id").values_list("id", flat=True) or [0])

    def some_round(self):
        return self.lots.randint(1, self.t.rounds_planned)

    def last_round(self):
        return self.t.rounds.count() or 1

    def games(self):
        rounds = self.t.rounds.filter(published=True)
        return [(each.number, game.table, game) for each in rounds for game in each.games.listed()]

    def enter(self, number, board, game, recorded):
        self.post("manage-board", number, board, game=game.id, seen=game.stamp, result=recorded)

    def go_on(self):
        """Pairs, publishes or enters results, whichever is due."""
        progress = self.t.progress
        if progress.has_draft:
            if self.lots.random() < 0.3:
                self.post("pair-again", self.last_round())
            self.post("change-pairings", self.last_round(), do="leftovers")
            self.post("publish-round", self.last_round())
        elif progress.missing and self.lots.random() < 0.8:
            for number, board, game in self.games():
                if game.recorded.pending:
                    self.enter(number, board, game, self.lots.choice(["10", "01", "==", "10", "01", "+-"]))
        else:
            self.post("pair-round", progress.round + 1)

    def correct(self):
        if games := self.games():
            recorded = self.lots.choice(list(Result)).value + self.lots.choice(["", "", "u", "01"])
            self.enter(*self.lots.choice(games), recorded)

    def reseat(self):
        wish = self.lots.choice(["swap", "pair", "colours", "unpair", "bye", "pin", "leftovers"])
        ticked = [self.someone() for _ in range(2 if wish in ("swap", "pair") else 1)]
        more = {"bye": self.lots.choice("UFHZ"), "fixed_board": self.lots.randint(1, 8)}
        number = self.lots.choice([self.last_round(), self.last_round(), self.some_round()])
        self.post("change-pairings", number, do=wish, player=ticked, **more)

    def correct_rating(self):
        if entry := self.t.entries.filter(pk=self.someone()).first():
            self.post("entry", entry.pk, do="details", name=entry.name, rating=self.lots.randrange(1400, 2300))

    def move(self):
        self.post("sections", entries=[self.someone()], target=self.other.pk)
        if self.lots.random() < 0.7:
            back = {"entries": list(self.other.entries.values_list("id", flat=True)), "target": self.t.pk}
            self.desk.post(reverse("sections", args=[self.other.slug]), back)

    def delete_and_restore(self):
        self.post("delete-tournament")
        self.post("restore-tournament")

    def step(self):
        lots, post, someone, some_round = self.lots, self.post, self.someone, self.some_round
        newcomer = "".join(lots.choices("abcdefgh", k=9)).title()
        steps = [
            *[self.go_on] * 12,
            *[self.reseat] * 4,
            *[self.correct] * 2,
            *(self.correct_rating, self.move, self.delete_and_restore),
            lambda: post("entries", line=f"{newcomer} {lots.randrange(1400, 2300)}", missed=lots.choice("HZ")),
            lambda: post("withdraw", someone()),
            lambda: post("withdraw", someone(), from_round=some_round()),
            lambda: post("answer-forfeit", self.last_round(), player=someone(), answer="withdraws"),
            *[lambda: post("entry", someone(), do="return", missed=lots.choice("HZ"))] * 3,
            lambda: post("entry", someone(), do="remove"),
            lambda: post("entry", someone(), do="adjust", points=lots.choice(["-0.5", "1"]), round_number=some_round()),
            lambda: post("entry", someone(), do="bye", which=some_round(), outcome=lots.choice("FHZ")),
            lambda: post("byes", cell=f"{someone()}.{some_round()}.", kind=lots.choice("FHZ")),
            lambda: post("check-in-ticks", entry=someone(), present="true"),
            lambda: post("check-in", **{lots.choice(["all", "pair"]): ""}),
            lambda: post("keep-apart", kind="players", entries=[someone(), someone()], first_round=some_round()),
            lambda: post("undo-result", lots.choice(self.t.log.values_list("id", flat=True)[:5])),
            lambda: post("discard-draft", self.last_round()),
            lambda: post("take-back-round", self.t.progress.round or 1),
            lambda: self.change_settings(rounds_planned=lots.randint(1, 6)),
            lambda: self.change_settings(system=lots.choice(list(INDIVIDUAL_FORMATS))),
            lambda: self.change_settings(scoring=lots.choice(["classical", "football"]), bye_limit=lots.randrange(4)),
        ]
        lots.choice(steps)()

    def change_settings(self, **typed):
        self.post("settings", **filled(self.desk.get(self.address("settings")), "rounds_planned", **typed))

    def look_around(self, pages):
        addresses = list(addresses_of(self.t))
        if games := list(Game.objects.filter(round__tournament=self.t, round__published=True).order_by("id")):
            game = self.lots.choice(games)
            place = game.round.number, game.match.table
            addresses += [self.address("why-pairing", *place), self.address("manage-board", *place) + "?to=01"]
        assert failures(self.desk, self.t, self.lots.sample(addresses, min(pages, len(addresses))), 0) == []

    def check(self):
        t, table = self.t, load_crosstable(self.t)
        field = sorted(player.id for player in table.players.values())
        assert list(table.players) == list(range(1, t.entries.filter(no_show=False).count() + 1))
        assert [each.number for each in t.rounds.all()] == list(range(1, t.rounds.count() + 1))
        assert t.rounds.count() <= t.rounds_planned
        for round_ in t.rounds.all():
            seats = {seat.entry_id: seat for seat in round_.seats.all()}
            assert sorted(seats) == field if round_.published else set(seats) <= set(field)
            sides = {(seat.match_id, seat.side): pk for pk, seat in seats.items() if seat.match_id}
            players = {
                (g.match_id, side): pk
                for g in round_.games.filter(order=1)
                for side, pk in [(1, g.white_id), (2, g.black_id)]
            }
            assert sides == players
        assert not Adjustment.objects.filter(entry__tournament=t, round_number__gt=t.progress.round)
        assert not t.entries.filter(struck_out=True, withdrawn_from=None)
        if not t.structure.fixed_schedule and not t.log.filter(round_number=4, action__icontains="pair").exists():
            ratings = [player.rating for player in table.players.values()]
            assert ratings == sorted(ratings, reverse=True)  # C.04.2 art. 2.3
        assert t.progress.finished == table.finished
        assert sorted(Player.objects.public().values_list("entries", flat=True)) == field

        # The list has moved by what the games played are worth, and by nothing else.
        people = dict(t.entries.values_list("player", "name"))
        listed = {people[pk]: rating for pk, rating in current_ratings(people, "own-standard").items()}
        afresh = ratings_afresh(table)
        assert {name: listed[name] for name in afresh} == afresh
        posted = list(LedgerRow.objects.order_by("pk").values())
        recalculate_ratings(t)
        assert list(LedgerRow.objects.order_by("pk").values()) == posted


@pytest.mark.parametrize("seed", range(int(os.environ.get("ARPAD_DAYS", "1"))))
@pytest.mark.parametrize("system", INDIVIDUAL_FORMATS)
def test_no_order_of_events_breaks_a_page_the_rounds_or_the_ratings(desk, organiser, system, seed):
    day = Day(desk, organiser, system, seed)
    for _ in range(60):
        day.step()
        day.check()
        day.look_around(1)
    day.look_around(30)
    assert points(read_trf(desk.get(day.address("download-trf")).text).table) == points(load_crosstable(day.t))
