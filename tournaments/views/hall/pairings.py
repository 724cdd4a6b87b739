"""The public pairings, and the schedule."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from players.shared.tables import LeanTable
from tournaments.models import Tournament
from tournaments.models.loading import published_competitors, published_crosstable
from tournaments.rules.crosstable import Player
from tournaments.rules.teams.meetings import Meeting, awaits_line_ups, home_meetings
from tournaments.views.frames import framed_table_page
from tournaments.views.hall.pairing_tables import by_board, not_paired
from tournaments.views.pairing.explanations import explain_ahead
from tournaments.views.public import public_page
from tournaments.views.standings.ranked import stage_of
from tournaments.views.teams.matches import MatchesSheet, by_match, match_rows

TEMPLATE = "tournaments/hall/round.html"


@public_page
def round_pairings(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    table = published_crosstable(tournament)
    if not 1 <= number <= max(table.rounds, table.rounds_paired, 1):
        raise Http404

    def context() -> dict[str, Any]:
        return {
            "tournament": tournament,
            "number": number,
            "rounds": range(1, table.rounds_paired + 1),
            "starts": tournament.round_times.filter(number=number).first(),
            "on_pairings": True,
            "changed_by_hand": tournament.rounds.filter(number=number, published=True, changed_by_hand=True).exists(),
            "absent": not_paired(published_competitors(tournament), number) if number <= table.rounds_paired else [],
            "hidden": number <= table.rounds_paired and awaits_line_ups(table, number),
        }

    if number > table.rounds_paired:
        return render(request, TEMPLATE, context())
    boards: LeanTable
    live = number == stage_of(tournament).round_being_played
    if not table.teams:
        boards = by_board(tournament, table, number, live=live, exclude=["why"] if "format" in request.GET else [])
    elif "format" in request.GET:
        boards = MatchesSheet(list(match_rows(tournament, table, number)))
    else:
        boards = by_match(tournament, table, number, live=live)
    page = framed_table_page(request, tournament, TEMPLATE, context, boards, f"{tournament.slug}-round-{number}")
    explain_ahead(tournament, number)
    return page


@public_page
def schedule(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    times = {time.number: time for time in tournament.round_times.all()}
    table = published_competitors(tournament)

    def foreseen(number: int) -> list[tuple[Player, Player]]:
        """Once its numbers are drawn, a round robin's games are known to the end."""
        due = table.engine.scheduled(table, number) if 0 < table.rounds_paired < number else None
        pairs = [(table.players[white], table.players[black]) for white, black in due.boards] if due else []
        home_has_black = table.of_teams and not table.format.team_rules.home_has_white
        return [pair[::-1] for pair in pairs] if home_has_black else pairs

    def fixtures(number: int) -> list[tuple[Player, Player, Meeting]]:
        published = home_meetings(table, number) if table.of_teams and number <= table.rounds_paired else []
        return [(table.players[each.team], table.players[each.opponent], each) for each in published]

    # An open season may end at any time, so only the next round and those with a day are announced.
    last = min(max([table.rounds_paired + 1, *times]), table.rounds) if tournament.open_ended else table.rounds
    rounds = [
        {"number": number, "starts": times.get(number), "games": foreseen(number), "matches": fixtures(number)}
        for number in range(1, last + 1)
    ]
    return render(request, "tournaments/hall/schedule.html", {"tournament": tournament, "rounds": rounds})
