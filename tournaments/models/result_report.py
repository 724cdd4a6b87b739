"""Results that players have reported, kept until staff enter, accept or reject that game's result."""

from itertools import groupby
from typing import NamedTuple

from django.db import models

from tournaments.models.game import Game
from tournaments.models.tournament import Tournament
from tournaments.rules.crosstable import Result


class ResultReport(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="reports")
    result = models.CharField(max_length=2)

    def __str__(self) -> str:
        return f"{self.game}: {self.result}"


class OpenReport(NamedTuple):
    """A game whose reports need someone's decision."""

    game: Game
    results: list[Result]  # each once, and the game's own first if it has one

    @property
    def disputed(self) -> bool:
        return len(self.results) > 1

    @property
    def key(self) -> str:
        """A decision quotes it, and so holds only for the reports that its sender saw."""
        return f"{self.game.pk}:{self.game.result}:{','.join(self.results)}"


def reports_of(tournament: Tournament) -> models.QuerySet[ResultReport]:
    return ResultReport.objects.filter(game__round__tournament=tournament, game__round__published=True)


def open_reports(tournament: Tournament) -> list[OpenReport]:
    """Those that wait to be accepted and those that disagree, by round and board."""
    if not tournament.takes_reports:
        return []
    differing = reports_of(tournament).exclude(result=models.F("game__result"))
    rows = differing.select_related("game__round", "game__match", "game__white", "game__black")
    in_order = rows.order_by("game__round__number", "game__match__table", "game__order", "id")
    found = []
    for game, reports in groupby(in_order, lambda report: report.game):
        results = dict.fromkeys(map(Result, (game.result, *(report.result for report in reports))))
        found.append(OpenReport(game, [result for result in results if result is not Result.PENDING]))
    return found
