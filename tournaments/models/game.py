"""A game: two players at a board, and its result."""

import secrets
from typing import NamedTuple

from django.db import models
from django.db.models import Exists, OuterRef, Q, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from players.shared.plain_sql import save_fields
from tournaments.models.entry import Entry
from tournaments.models.round import Match, Round, Seat
from tournaments.rules.crosstable import Result
from tournaments.rules.recorded_result import RecordedResult

STAMP_LENGTH = 16


def new_stamp() -> str:
    return secrets.token_hex(STAMP_LENGTH // 2)


class ListedGame(NamedTuple):
    """A game as a plain value, which is several times quicker to read than a model."""

    id: int
    table: int
    white: int  # an entry's id
    black: int
    stamp: str
    recorded: RecordedResult


class GameQuerySet(models.QuerySet["Game"]):
    def pending(self) -> "GameQuerySet":
        return self.filter(result=Result.PENDING)

    def awaited(self) -> "GameQuerySet":
        """Those whose round is waiting for their result."""
        return self.pending().filter(postponed=False)

    def of(self, entry: Entry | int) -> "GameQuerySet":
        if isinstance(entry, Entry) and entry.is_team:
            return self.filter(match__seats__entry=entry)
        return self.filter(Q(white=entry) | Q(black=entry))

    def in_order(self) -> "GameQuerySet":
        """Within one round."""
        return self.order_by("match__table", "order", "board")

    def listed(self) -> list[ListedGame]:
        rows = self.in_order().values_list(
            "id", "match__table", "white", "black", "stamp", "result", "rated", "rated_as", "postponed"
        )
        return [ListedGame(*row[:5], RecordedResult.from_columns(*row[5:])) for row in rows]

    def set_result(self, result: Result) -> int:
        """As `Game.record`, for many games at once. How they are rated stays as it is."""
        day = None if result is Result.PENDING else Coalesce("result_day", Value(timezone.localdate()))
        return self.update(result=result, stamp=new_stamp(), result_day=day, postponed=False)

    def forfeit(self, absent: "models.QuerySet[Seat]") -> int:
        """Of these games, forfeits the open ones on an empty board or in the match of an absent competitor."""
        seats = absent.filter(match=OuterRef("match"))
        whites_side = Q(side=OuterRef("white_side"))
        no_white = Exists(seats.filter(whites_side)) | Q(white=None, match__released=True)
        no_black = Exists(seats.filter(~whites_side)) | Q(black=None, match__released=True)
        games = self.pending()
        lost = games.filter(no_white, no_black).set_result(Result.DOUBLE_FORFEIT)
        lost += games.filter(no_white).set_result(Result.BLACK_WINS_BY_FORFEIT)
        return lost + games.filter(no_black).set_result(Result.WHITE_WINS_BY_FORFEIT)


class Game(models.Model):
    """Its players and their colours never change. Pairing again makes a new game, so an id means one game for good."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="games", db_index=False)
    # The match's round once more, so that one index finds a round's open games.
    round = models.ForeignKey(Round, models.CASCADE, related_name="games", db_index=False)
    board = models.PositiveSmallIntegerField(default=1)  # within the match
    order = models.PositiveSmallIntegerField(default=1)  # among the games that are played on that board
    stage = models.PositiveSmallIntegerField(default=0)  # as in Turn: 0 unless it is a tie-break of a knockout match
    # In a team match a player is missing on an empty board, and both are until the line-ups are released.
    white = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="games_as_white")
    black = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="games_as_black")
    white_side = models.PositiveSmallIntegerField(choices=Seat.Side, default=Seat.Side.FIRST)  # of the match

    result = models.CharField(max_length=2, default=Result.PENDING.value)
    rated = models.BooleanField(default=True)
    rated_as = models.CharField(max_length=2, blank=True)  # a correction for rating only (C.04.2 art. 4.3)
    postponed = models.BooleanField(default=False)  # only while it has no result
    # New with every result. Whoever sends one quotes the stamp that they saw, and so replaces nothing unseen.
    stamp = models.CharField(max_length=STAMP_LENGTH, default=new_stamp)

    day = models.DateField(null=True, blank=True)  # if it is not played on its round's day
    result_day = models.DateField(null=True, blank=True)  # when its result came in; a correction leaves it as it is

    objects = GameQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "board", "order"], name="one_game_per_place")]
        indexes = [models.Index(fields=["round", "result"], name="games_by_result")]

    def __str__(self) -> str:
        return f"{self.white} – {self.black}"

    @property
    def recorded(self) -> RecordedResult:
        return RecordedResult.from_columns(self.result, self.rated, self.rated_as, self.postponed)

    def record(self, recorded: RecordedResult, stamp: str = "") -> None:
        """Saves a result, and the stamp and days that must follow it."""
        if self.postponed and not recorded.postponed:
            today = timezone.localdate()
            self.day = None if recorded.pending else min(self.day or today, today)
        self.postponed = recorded.postponed
        self.result, self.rated, self.rated_as = recorded.result, recorded.rated, recorded.rated_as or ""
        self.result_day = None if recorded.pending else self.result_day or timezone.localdate()
        self.stamp = stamp or new_stamp()
        save_fields(self, ["result", "rated", "rated_as", "postponed", "day", "result_day", "stamp"])
