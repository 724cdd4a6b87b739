"""What the pages that show a ranking have in common."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.rules.names import sort_key
from players.shared.files.downloads import Value
from players.shared.tables import Number, Text
from tournaments.models import Tournament
from tournaments.models.loading import published_competitors
from tournaments.models.revisions import despite_results
from tournaments.models.standings import published_ranking
from tournaments.rules.crosstable import FORFEITS, PLAYED, Crosstable, Outcome, Scoring, Turn, points_text
from tournaments.rules.groups import EVERYBODY, Group
from tournaments.rules.standings import Ranking, Standing
from tournaments.rules.tiebreaks.codes import TieBreak
from tournaments.rules.tiebreaks.column import Column
from tournaments.rules.tiebreaks.working import plain_decimal
from tournaments.tables import Score, TallyScore
from tournaments.views.teams.standings import team_score_columns

UNPLAYED = {
    Outcome.FORFEIT_WIN: gettext_lazy("won by forfeit"),
    Outcome.FORFEIT_LOSS: gettext_lazy("lost by forfeit"),
    Outcome.PAIRING_BYE: gettext_lazy("Pairing-allocated bye"),
    Outcome.FULL_BYE: gettext_lazy("Full-point bye"),
    Outcome.HALF_BYE: gettext_lazy("Half-point bye"),
    Outcome.ZERO_BYE: gettext_lazy("Did not play"),
}


class TieBreakValue(Number):
    """Its rows hold `Standing.tiebreaks` under the key "tiebreaks"."""

    def __init__(self, column: Column, place: int, css: str) -> None:
        title = _spelt_out_lazy(column.tiebreak)
        super().__init__(column.tiebreak.code, css=css, title=title, part=("tiebreaks", place))
        self.unit, self.places = column.unit, column.places
        self.blank_zero = column.tiebreak.orders_ties

    def html(self, value: int) -> str:
        return "" if self.blank_zero and not value else self._text(value)

    def plain(self, value: int) -> Value:
        return Decimal(plain_decimal(value, self.unit, self.places, aligned=True))

    def _text(self, value: int) -> str:
        return plain_decimal(value, self.unit, self.places, aligned=True).replace(".", self.decimal_mark)


def tiebreak_meaning(tiebreak: TieBreak) -> str:
    return " ".join(map(str, tiebreak.meaning))


def _spelt_out(tiebreak: TieBreak) -> str:
    return f"{tiebreak.name}. {tiebreak_meaning(tiebreak)}"


_spelt_out_lazy = lazy(_spelt_out, str)


def tiebreak_columns(ranking: Ranking, css: Callable[[int], str], deciding_only: bool) -> list[tuple[str, Number]]:
    """A team's secondary score is among the `score_columns` already."""
    shown = [
        (index, column)
        for index, column in enumerate(ranking.columns)
        if column.tiebreak.code != "MPvGP" and (not deciding_only or index in ranking.deciding)
    ]
    return [
        (f"tiebreak{place}", TieBreakValue(column, place, css(index))) for index, (place, column) in enumerate(shown)
    ]


def score_columns(ranking: Ranking) -> list[tuple[str, Text]]:
    """For the keys "score" and "points" of a table's rows, and for teams those of `team_cells`."""
    tally = ranking.tally
    points: list[tuple[str, Text]] = [
        ("points", Score(_("Pts"), title=_("Points"), css="" if tally.heading else "strong"))
    ]
    if ranking.table.of_teams:
        points = team_score_columns(ranking)
    if not tally.heading:
        return points
    score = ("score", TallyScore(tally, css="strong in-words" if tally.in_words else "strong"))
    return [score] if tally.replaces_points else [score, *points]


def asked_ranking(request: HttpRequest, tournament: Tournament) -> Ranking:
    """After the round in `?round=`. One that is not complete yet gives the latest standings.

    With `?live=1`, the results so far of the round being played count too.
    """
    latest = published_ranking(tournament)
    if request.GET.get("live") in ("1", "true") and "round" not in request.GET:
        return published_ranking(tournament, running_round(tournament, latest) or latest.round)
    try:
        number = int(request.GET.get("round", latest.round))
    except ValueError:
        raise Http404 from None
    if not 0 <= number <= max(tournament.rounds_planned, latest.round):
        raise Http404
    return published_ranking(tournament, number) if number < latest.round else latest


class Stage(NamedTuple):
    round_being_played: int
    finished: bool


@despite_results
def stage_of(tournament: Tournament) -> Stage:
    return Stage(tournament.round_being_played, tournament.progress.finished)


def running_round(tournament: Tournament, ranking: Ranking) -> int:
    """The round being played, if this is the ranking that it follows; else 0."""
    playing = stage_of(tournament).round_being_played
    return playing if ranking.round == published_ranking(tournament).round < playing else 0


def is_provisional(tournament: Tournament, ranking: Ranking) -> bool:
    return ranking.round > published_ranking(tournament).round


def is_final(tournament: Tournament, ranking: Ranking) -> bool:
    return ranking.round == published_ranking(tournament).round and stage_of(tournament).finished


def members(tournament: Tournament, ranking: Ranking, group: Group) -> Sequence[Standing]:
    """The group's part of the ranking; before round 1, by pairing number."""
    year = tournament.start_date.year
    found = ranking if group == EVERYBODY else [each for each in ranking if group.includes(each.player, year)]
    return found if ranking.round else sorted(found, key=lambda standing: standing.player.number)


def ranking_heading(tournament: Tournament, ranking: Ranking) -> str:
    if not ranking.round:
        return _("Start list")
    if is_provisional(tournament, ranking):
        return _("Provisional standings during round %d") % ranking.round
    if is_final(tournament, ranking):
        return _("Final standings")
    return _("Standings after round %d") % ranking.round


def ranking_context(tournament: Tournament, ranking: Ranking) -> dict[str, Any]:
    latest = published_ranking(tournament)
    still_open = *tournament.progress.missing.items(), *tournament.progress.postponed.items()
    return {
        "tournament": tournament,
        "heading": ranking_heading(tournament, ranking),
        "round": ranking.round,
        "latest_round": latest.round,
        "running": running_round(tournament, ranking),
        "played_off": bool(ranking.played_off),
        "struck_out": bool(ranking) and ranking[-1].player.struck_out,
        "rounds": range(1, latest.round + 1),
        "adjourned": sum(games for number, games in still_open if number <= min(ranking.round, latest.round)),
        "provisional": is_provisional(tournament, ranking),
        "scoring_rules": ranking.tally.rules_in_words(),
        "legend": [
            (each.tiebreak.code, each.tiebreak.name, tiebreak_meaning(each.tiebreak)) for each in ranking.columns
        ],
        "idle_tiebreaks": idle_tiebreaks(ranking),
        "dropped": [tiebreak.name for tiebreak in ranking.dropped],
        "edition": ranking.edition.label,
    }


def idle_tiebreaks(ranking: Ranking) -> tuple[str, ...]:
    """The codes of those that separate nobody."""
    columns = enumerate(ranking.columns) if ranking.round else ()
    return tuple(column.tiebreak.code for index, column in columns if index not in ranking.deciding)


def affiliations(tournament: Tournament) -> dict[str, list[str]]:
    """What the fields for a group suggest."""
    players = published_competitors(tournament).players.values()
    return {
        "clubs": sorted({player.club for player in players} - {""}, key=sort_key),
        "federations": sorted({player.federation for player in players} - {""}),
    }


def result_marks(scoring: Scoring) -> dict[Outcome, str]:
    """How a crosstable writes what a game brought: the points, but + and − for forfeits."""
    marks = {outcome: points_text(points) for outcome, points in scoring.by_outcome().items()}
    return marks | {outcome: outcome.replace("-", "−") for outcome in FORFEITS} | {Outcome.PENDING: ""}


def turn_marks(table: Crosstable) -> Callable[[Turn], str]:
    """The same for whole rounds. A match of several games is written as its points, with … while it goes on."""
    marks, worth = result_marks(table.round_scoring), table.worth

    def mark(turn: Turn) -> str:
        if turn.outcome is not Outcome.PENDING:
            return points_text(worth.of(turn)) if turn.outcome in PLAYED else marks[turn.outcome]
        begun = turn.points is not None or any(game.outcome is not Outcome.PENDING for game in turn.games)
        return f"{points_text(worth.of(turn))}…" if begun else ""

    return mark
