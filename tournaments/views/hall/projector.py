"""The page for the hall's screen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.shared.tables import LeanTable, Name, Number
from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.standings import published_ranking
from tournaments.rules.crosstable import Result
from tournaments.tables import TallyScore, card_links
from tournaments.views.hall.bracket import parts_in_play
from tournaments.views.hall.pairing_tables import by_board, by_name
from tournaments.views.public import public_page


class ScreenStandings(LeanTable):
    rank = Number(gettext_lazy("Rank"), css="tight")
    player = Name(gettext_lazy("Player"))
    rating = Number(gettext_lazy("Rating"), css="quiet")


@public_page
def projector(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """What the hall needs just now: boards while games are open, results once there are any, and the standings."""
    table, ranking = published_crosstable(tournament), published_ranking(tournament)
    number = tournament.round_being_played
    results = {game.result for game in table.games(number)} if number else set()
    slides: list[tuple[str, LeanTable]] = []
    if not number:
        slides.append((_("Players"), by_name(tournament, table, 0, exclude=["board", "colour", "opponent"])))
    if number and not table.is_over(number):
        slides.append((_("Round %d: find your board") % number, by_name(tournament, table, number)))
    if results - {Result.PENDING}:
        unwanted = ["why", "white_rating", "black_rating", "white_points", "black_points"]
        slides.append((_("Round %d: results") % number, by_board(tournament, table, number, exclude=unwanted)))
    if ranking.round:
        link = card_links(tournament)
        rows = [
            {
                "rank": each.rank or None,
                "player": link(each.player),
                "rating": each.player.rating or None,
                "points": each.score,
            }
            for each in ranking
        ]
        heading = _("Final standings") if table.finished else _("Standings after round %d") % ranking.round
        score = TallyScore(ranking.tally, _("Points"), css="strong")
        slides.append((heading, ScreenStandings(rows, extra_columns=[("points", score)])))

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
        "next_section": next_section,
    }
    return render(request, "tournaments/hall/projector.html", context)
