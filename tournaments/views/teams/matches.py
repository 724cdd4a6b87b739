"""A round of a team event: each match, and under it the boards once the line-ups are released."""

from collections.abc import Iterator
from html import escape
from typing import Any

from django.urls import reverse
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.shared.tables import Cell, LeanTable, Markup, Name, Named, Number, Text
from tournaments.models import Tournament
from tournaments.models.standings import published_scores
from tournaments.rules.crosstable import FORFEITS, Colour, Crosstable, Outcome
from tournaments.rules.teams.meetings import BoardGame, Meeting, home_meetings
from tournaments.rules.teams.projection import teams_in
from tournaments.rules.teams.teams import Team
from tournaments.tables import Score, card_links, followed_by, team_links
from tournaments.views.hall.pairing_tables import COLOURS, RESULT_LABELS, WINNER_MARKS, playing_mark, without_game


class MatchesTable(LeanTable):
    place = Text(_("No."), title=_("Table and board"), css="n tight")
    home = Markup(_("Home"), css="name side")
    home_rating = Number(_("Rating"), css="wide quiet")
    home_points = Score(_("Pts"), title=_("Points before the round"), css="wide quiet")
    result = Markup(_("Result"), css="c strong")
    away = Markup(_("Away"), css="name side")
    away_rating = Number(_("Rating"), css="wide quiet")
    away_points = Score(_("Pts"), title=_("Points before the round"), css="wide quiet")
    why = Markup(_("Why"), title=_("Why this pairing?"), css="c tight no-print")


class MatchesSheet(LeanTable):
    """The same rows for a spreadsheet, where each must make sense by itself."""

    table = Number(_("Table"))
    board = Number(_("Board"))
    home_team = Name(_("Home team"))
    home_player = Name(_("Home player"))
    home_rating = Number(_("Rating"))
    colour = Text(_("Colour"))
    result = Markup(_("Result"))
    away_team = Name(_("Away team"))
    away_player = Name(_("Away player"))
    away_rating = Number(_("Rating"))
    day = Text(_("Day"))


def by_match(
    tournament: Tournament,
    table: Crosstable,
    round_number: int,
    *,
    boards: bool = True,
    live: bool = False,
    **options: Any,
) -> MatchesTable:
    """With `live`, a game without a result says that it is being played. `options` are django-tables2's."""
    rows = list(match_rows(tournament, table, round_number, boards=boards, live=live))
    return MatchesTable(rows, attrs={"class": "team-matches"}, **options)


def match_rows(
    tournament: Tournament, table: Crosstable, round_number: int, *, boards: bool = True, live: bool = False
) -> Iterator[dict[str, Any]]:
    teams, scores = teams_in(table).by_number, published_scores(tournament, round_number - 1)
    team_link, player_link = team_links(tournament), card_links(tournament)
    reasons = reverse("why-pairing", args=[tournament.slug, round_number, 0]).removesuffix("0/")
    label, empty = escape(gettext("Why this pairing?")), escape(gettext("Empty board"))
    playing = playing_mark() if live else ""
    pieces = {colour: piece(colour) for colour in Colour}
    colours = {colour: str(word) for colour, word in COLOURS.items()}

    def why(number: int) -> Cell:
        return Cell(None, f'<a class="why" href="{reasons}{number}/" aria-label="{label}">›</a>')

    def team_side(side: str, team: Team) -> dict[str, Any]:
        named = team_link(team)
        cells = {f"{side}_rating": team.rating or None, f"{side}_points": scores[team.number]}
        return {side: Cell(team.name, named.html()), f"{side}_team": named, **cells}

    def player_side(side: str, number: int, colour: Colour) -> dict[str, Any]:
        if not number:
            return {side: Cell(None, f'{pieces[colour]} <span class="quiet">{empty}</span>')}
        player = table.players[number]
        named = player_link(player)
        cell = Cell(player.name, f"{pieces[colour]} {named.html()}")
        return {side: cell, f"{side}_player": named, f"{side}_rating": player.rating or None}

    seated = set()
    for meeting in home_meetings(table, round_number):
        home, away, number = teams[meeting.team], teams[meeting.opponent], meeting.match.table
        games = meeting.games() if boards else []
        seated |= {home.number, away.number}
        won = {home.number: " data-won=1", away.number: " data-won=2"}.get(meeting.winner, "")
        row: dict[str, Any] = {
            "attributes": f'class="match" id="match-{number}" data-rows="{len(games) + 1}"{won} '
            + followed_by(table, home, away),
            "place": number,
            "table": number,
            "day": meeting.match.day,
            "result": match_result(table, meeting),
            "why": why(number),
            **team_side("home", home),
            **team_side("away", away),
        }
        winner = "home" if meeting.winner == home.number else "away"
        yield row | {winner: with_decision(table, meeting, row[winner])}
        for game in games:
            entries = " ".join(str(table.players[each].id) for each in (game.player, game.opponent) if each)
            result = game_result(table, round_number, game)
            yield {
                **{key: row[key] for key in ("table", "day", "home_team", "away_team")},
                "attributes": f'data-entry="{entries}"{WINNER_MARKS[game.result]}',
                "place": f"{number}.{game.board}",
                "board": game.board,
                "colour": colours[game.colour],
                "result": Cell(result or None, escape(result) or playing),
                **player_side("home", game.player, game.colour),
                **player_side("away", game.opponent, game.colour.other),
            }
    byes = teams_in(table).rounds[round_number - 1].byes
    for team in teams.values():
        bye = byes.get(team.number, Outcome.ZERO_BYE)
        if team.number not in seated and (bye is not Outcome.ZERO_BYE or table.structure.odd_one_out is bye):
            words = without_game(table, bye)
            yield {
                "attributes": f'class="match" {followed_by(table, team)}',
                **team_side("home", team),
                "away": Cell(words, f'<span class="quiet">{escape(words)}</span>'),
                "away_team": Named(words),
                "why": why(0) if bye is Outcome.PAIRING_BYE else None,
            }


def _notes(meeting: Meeting) -> list[str]:
    """What the score does not say."""
    day = meeting.match.day
    notes = [
        gettext("by forfeit") if meeting.outcome in FORFEITS else "",
        gettext("postponed") if meeting.postponed else "",
        gettext("so far") if meeting.begun and meeting.outcome is Outcome.PENDING and not meeting.postponed else "",
        format_date(day, gettext("D j M")) if day else "",
    ]
    return list(filter(None, notes))


def _decision(table: Crosstable, meeting: Meeting) -> str:
    if not meeting.decision:
        return ""
    winner, reason = meeting.decision
    said = {"team": teams_in(table).by_number[winner].name, "reason": reason}
    return gettext("%(team)s goes through: %(reason)s") % said


def _note(words: str) -> str:
    return f'<small class="match-note">{escape(words)}</small>'


def with_decision(table: Crosstable, meeting: Meeting, name: Cell) -> Cell:
    """Why a team went through stands under a name, since the score's column has no room for it."""
    return name._replace(html=name.html + _note(_decision(table, meeting))) if meeting.decision else name


def match_result(table: Crosstable, meeting: Meeting) -> Cell:
    notes, score = _notes(meeting), meeting.score
    under = "".join(map(_note, notes))
    if decision := _decision(table, meeting):
        notes.append(decision)
    plain = f"{score} ({', '.join(notes)})" if score and notes else score or ", ".join(notes)
    return Cell(plain or None, f'<span class="match-score">{score or "–"}</span>{under}')


def game_result(table: Crosstable, round_number: int, game: BoardGame) -> str:
    if game.postponed:
        return gettext("postp.")
    label = RESULT_LABELS[game.result]
    if game.player and game.opponent and not table.players[game.player].turns[round_number - 1].rated:
        return f"{label} ({gettext('not rated')})"
    return label


def piece(colour: Colour) -> str:
    return f'<i class="piece {colour}" role="img" aria-label="{escape(str(COLOURS[colour]))}"></i>'
