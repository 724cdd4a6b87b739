"""The page for the hall's screen."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.shared.tables import LeanTable, Name, Number, Text
from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.standings import published_ranking
from tournaments.rules.crosstable import Crosstable, Result
from tournaments.rules.teams.meetings import fielded
from tournaments.tables import TallyScore, standing_links
from tournaments.views.hall.bracket import parts_in_play
from tournaments.views.hall.pairing_tables import by_board, by_name
from tournaments.views.language import in_site_language
from tournaments.views.public import public_page
from tournaments.views.standings.ranked import score_columns
from tournaments.views.teams.finding import by_team_name
from tournaments.views.teams.matches import by_match
from tournaments.views.teams.standings import team_cells


class ScreenStandings(LeanTable):
    rank = Number(gettext_lazy("Rank"), css="tight")
    player = Name(gettext_lazy("Player"))
    rating = Number(gettext_lazy("Rating"), css="quiet")


Slides = Iterator[tuple[str, LeanTable]]


@public_page
@in_site_language
def projector(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """What the hall needs just now: boards while games are open, results once there are any, and the standings."""
    table, ranking = published_crosstable(tournament), published_ranking(tournament)
    number = tournament.round_being_played
    slides = list(_team_slides(tournament, table, number) if table.teams else _slides(tournament, table, number))
    if ranking.round:
        link = standing_links(tournament)
        rows = [
            {
                "rank": each.rank or None,
                "player": link(each.player),
                "rating": each.player.rating or None,
                "score": each.score,
            }
            for each in ranking
        ]
        heading = _("Final standings") if table.finished else _("Standings after round %d") % ranking.round
        columns: list[tuple[str, Text]] = [("score", TallyScore(ranking.tally, _("Points"), css="strong"))]
        if table.teams:
            cells = team_cells(tournament, ranking)
            rows = [row | cells(each.player) for row, each in zip(rows, ranking, strict=True)]
            columns = [("player", Name(_("Team"))), *score_columns(ranking)]
        slides.append((heading, ScreenStandings(rows, extra_columns=columns)))

    sections = (
        list(Tournament.objects.visible().filter(event=tournament.event_id).order_by("id"))
        if tournament.event_id
        else [tournament]
    )
    next_section = sections[(sections.index(tournament) + 1) % len(sections)]
    context = {
        "tournament": tournament,
        "bracket": parts_in_play(tournament),
        "slides": slides,
        "open_round": number if number and not table.is_over(number) else 0,
        "next_section": next_section,
    }
    return render(request, "tournaments/hall/projector.html", context)


def _slides(tournament: Tournament, table: Crosstable, number: int) -> Slides:
    if not number:
        yield _("Players"), by_name(tournament, table, 0, exclude=["board", "colour", "opponent"])
        return
    if not table.is_over(number):
        yield _("Round %d: find your board") % number, by_name(tournament, table, number)
    if any(game.result is not Result.PENDING for game in table.games(number)):
        unwanted = ["why", "white_rating", "black_rating", "white_points", "black_points"]
        yield _("Round %d: results") % number, by_board(tournament, table, number, exclude=unwanted)


def _team_slides(tournament: Tournament, table: Crosstable, number: int) -> Slides:
    """Players find their team's table, and their board there."""
    if not number:
        yield _("Players"), by_team_name(tournament, 0, exclude=["board", "colour", "opponent"])
        return
    unwanted = ["why", "home_rating", "away_rating", "home_points", "away_points"]
    yield _("Round %d: matches") % number, by_match(tournament, table, number, boards=False, exclude=unwanted)
    if fielded(table, number):
        yield _("Round %d: boards") % number, by_match(tournament, table, number, exclude=unwanted)
