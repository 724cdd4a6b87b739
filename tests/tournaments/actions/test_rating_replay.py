"""Whatever is entered, corrected and deleted, in whatever order, each day's list equals a day-by-day replay."""

import os
import random
from datetime import date, timedelta

import pytest

from players.models import Player
from ratings.actions import by_hand, casual
from ratings.actions.book import Book
from ratings.models import CasualGame, LedgerRow, history, queries
from ratings.rules.elo import Rules
from tests.ratings.replay import replay
from tournaments.actions.creating import create_tournament
from tournaments.actions.deleting import delete_tournament, restore_tournament
from tournaments.actions.entries import add_entries
from tournaments.actions.game_days import set_day_played
from tournaments.actions.hall import set_round_times
from tournaments.actions.results import enter_result
from tournaments.actions.rounds import pair, publish
from tournaments.models import Game, Tournament
from tournaments.rules.crosstable import Result
from tournaments.rules.recorded_result import RecordedResult

LIST, FIRST_DAY, DAYS = "own-standard", date(2025, 12, 20), 24
RESULTS = [*map(RecordedResult, map(Result, ["10", "01", "=="] * 4 + ["+-", "??"])), RecordedResult(Result.DRAW, False)]
# Rating and games, and the year of birth: near 2400, near 2300, near 30 games, and a junior until the new year.
MEMBERS = [
    ((2392, 99), 1990),
    ((2385, 99), 1980),
    ((2290, 99), 2012),
    ((2350, 27), 1970),
    ((2200, 99), 2007),
    (None, 0),
]


class Season:
    def __init__(self, admin, seed, monkeypatch):
        self.admin, self.chance, self.monkeypatch = admin, random.Random(seed), monkeypatch
        self.players = [
            Player.objects.create(name=f"Member, {letter * 3}", birth_year=born or None, public=True)
            for letter, (_start, born) in zip("ABCDEF", MEMBERS, strict=True)
        ]
        self.openings = {player.pk: start for player, (start, _born) in zip(self.players, MEMBERS, strict=True)}
        by_hand.state_starting_ratings(admin, LIST, {pk: s for pk, s in self.openings.items() if s}, FIRST_DAY)

    def day(self):
        return FIRST_DAY + timedelta(days=self.chance.randrange(DAYS))

    def any_of(self, rows):
        rows = list(rows.order_by("pk"))
        return self.chance.choice(rows) if rows else None

    def step(self):
        steps = {self.begin: 2, self.correct: 6, self.move_game: 2, self.move_rounds: 1, self.delete_or_restore: 1}
        steps |= {self.play_casually: 6, self.correct_casual: 3, self.adjust: 1, self.withdraw: 1}
        self.chance.choices(list(steps), list(steps.values()))[0]()

    def begin(self):
        first, last = sorted([self.day(), self.day()])
        tournament = create_tournament(self.admin, name="Cup", system="round-robin", start_date=first, end_date=last)
        field = self.chance.sample(self.players, 3)
        add_entries(tournament, self.admin, [player.described() for player in field], field)
        self.move_rounds(tournament)
        for number in (1, 2, 3):
            pair(tournament, self.admin, number, confirmed=True)
            self.correct(publish(tournament, self.admin, number, confirmed=True).games.get())

    def correct(self, game=None):
        if game := game or self.any_of(Game.objects.filter(round__tournament__deleted_at=None)):
            enter_result(game.round.tournament, self.admin, game.pk, self.chance.choice(RESULTS), confirmed=True)

    def move_game(self):
        if game := self.any_of(Game.objects.exclude(result="??")):
            tournament = game.round.tournament
            day = min(max(self.day(), tournament.start_date), tournament.end_date)
            set_day_played(tournament, self.admin, game.pk, day)

    def move_rounds(self, tournament=None):
        if tournament := tournament or self.any_of(Tournament.objects):
            days = sorted(self.day() for _ in range(self.chance.randint(2, 3)))
            set_round_times(tournament, self.admin, {number: (day, None) for number, day in enumerate(days, 1)})

    def delete_or_restore(self):
        if (tournament := self.any_of(Tournament.objects)) and tournament.deleted_at:
            restore_tournament(tournament, self.admin)
        elif tournament:
            delete_tournament(tournament, self.admin, confirmed=True)

    def casual_game(self):
        return casual.NewGame(self.day(), *self.chance.sample(self.players, 2), self.chance.randrange(3))

    def play_casually(self):
        casual.add_casual_games(self.admin, LIST, [self.casual_game() for _ in range(self.chance.randint(1, 3))])

    def correct_casual(self):
        if (game := self.any_of(CasualGame.objects)) and self.chance.random() < 0.6:
            casual.correct_casual_game(self.admin, game.pk, LIST, self.casual_game())
        elif game:
            casual.delete_casual_game(self.admin, game.pk)

    def adjust(self):
        player, day = self.chance.choice(self.players[:-1]), self.day()
        rating = history.career_of(player.ledger_rows.all(), LIST).rating + self.chance.choice([-25, 15, 60])
        with self.monkeypatch.context() as patch:
            patch.setattr(by_hand, "date", type("Then", (), {"today": lambda: day}))
            by_hand.adjust_rating(self.admin, player, LIST, rating, "")

    def adjustments(self):
        return LedgerRow.objects.filter(kind="adjustment", withdrawn_on=None).order_by("pk")

    def withdraw(self):
        if row := self.any_of(self.adjustments()):
            by_hand.withdraw_change(self.admin, row.player, LIST, row.pk)

    def check(self):
        members, day = {}, FIRST_DAY
        for day, members in replay(self.openings, list(self.adjustments().values_list("day", "player", "amount"))):
            listed = queries.ranking(LIST, day).filter(total_games__gt=0)
            due = {(pk, each.rating, each.peak, each.played) for pk, each in members.items() if each.played}
            assert set(listed.values_list("player", "rating", "peak", "total_games")) == due, day
        for player in self.players if members else ():
            career = history.career_of(player.ledger_rows.all(), LIST)
            assert career.k(Rules(False, day), player.birth_year or 0).value == members[player.pk].k(day)

        # What was written piece by piece is what the whole history gives.
        stored = list(LedgerRow.objects.order_by("pk").values())
        book = Book(self.openings, [LIST])
        book.review_all()
        book.save()
        assert list(LedgerRow.objects.order_by("pk").values()) == stored


@pytest.mark.parametrize("seed", range(int(os.environ.get("ARPAD_SEASONS", "3"))))
def test_each_days_list_peak_and_k_equal_the_replay(admin_user, monkeypatch, seed):
    season = Season(admin_user, seed, monkeypatch)
    season.begin()
    season.begin()
    for _ in range(3):
        for _ in range(12):
            season.step()
        season.check()
