"""Columns that the tournaments' tables share."""

from collections.abc import Callable
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext

from players.shared.files.downloads import Value
from players.shared.tables import Named, Number
from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.rules.crosstable import POINT, Crosstable, Player, points_text
from tournaments.rules.standings import status_of
from tournaments.rules.structures.tally import Tally
from tournaments.rules.teams.teams import Team


class Score(Number):
    """Takes Points."""

    def html(self, value: Any) -> str:
        return points_text(value)

    def plain(self, value: Any) -> Value:
        points: int = value
        return points / POINT if points % POINT else points // POINT


def card_links(tournament: Tournament) -> Callable[[Player], Named]:
    """Names that lead to the players' cards, or to the teams' pages where the players stand for teams.

    The address is reversed once: per row, it would be most of the cost.
    """
    cards = reverse("player-card", args=[tournament.slug, 0]).removesuffix("0/")

    def link(player: Player) -> Named:
        return Named(player.name, f"{cards}{player.id}/", player.title)

    if not (tournament.for_teams and (teams := published_crosstable(tournament).teams)):
        return link
    team_ids, team_link = {team.id for team in teams.by_number.values()}, team_links(tournament)
    return lambda player: team_link(player) if player.id in team_ids else link(player)


def standing_links(tournament: Tournament) -> Callable[[Player], Named]:
    """The same, with a tag on those who have left."""
    link, words = card_links(tournament), {"withdrawn": gettext("withdrawn"), "expelled": gettext("expelled")}
    return lambda player: link(player)._replace(tag=words[status]) if (status := status_of(player)) else link(player)


def team_links(tournament: Tournament) -> Callable[[Team | Player], Named]:
    pages = reverse("team", args=[tournament.slug, 0]).removesuffix("0/")
    return lambda team: Named(team.name, f"{pages}{team.id}/")


def row_marks(tournament: Tournament) -> dict[int, str]:
    """By number, the attribute by which a phone marks the row of a player whom it follows, or of their team."""
    table = published_crosstable(tournament)
    if table.teams:
        return {number: followed_by(table, team) for number, team in table.teams.by_number.items()}
    return {number: f'data-entry="{player.id}"' for number, player in table.players.items()}


def followed_by(table: Crosstable, *teams: Team) -> str:
    entries = " ".join(str(table.players[number].id) for team in teams for number in team.roster)
    return f'data-entry="{entries}"'


class TallyScore(Number):
    """Takes a Standing's `score`."""

    def __init__(self, tally: Tally, heading: Any = None, **options: Any) -> None:
        super().__init__(tally.heading or heading, **options)
        # django-tables2 deep-copies every column. Functions are not copied, so the tally sits inside two.
        self.text: Callable[[int], str] = lambda score: tally.text(score)
        self.figure: Callable[[int], Value] = lambda score: tally.figure(score)

    def html(self, value: int) -> str:
        return self.text(value)

    def plain(self, value: int) -> Value:
        return self.figure(value)
