"""A round's pairings by board and by name, for phones, the projector and paper alike."""

from html import escape
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.rules.names import sort_key
from players.shared.tables import Cell, LeanTable, Markup, Name, Named, Number, Text
from tournaments.models import Tournament
from tournaments.models.standings import published_scores
from tournaments.rules.crosstable import Colour, Crosstable, Outcome, Player, Result, Turn, points_text
from tournaments.tables import Score, card_links

BYES = {
    Outcome.PAIRING_BYE: _("bye"),
    Outcome.FULL_BYE: _("full-point bye"),
    Outcome.HALF_BYE: _("half-point bye"),
    Outcome.ZERO_BYE: _("not paired"),
}
COLOURS = {Colour.WHITE: _("White"), Colour.BLACK: _("Black")}
RESULT_LABELS = {result: result.label for result in Result}


class BoardTable(LeanTable):
    board = Number(_("Bd"), title=_("Board"), css="tight")
    white = Name(_("White"), css="side")
    white_rating = Number(_("Rating"), css="wide quiet")
    white_points = Score(_("Pts"), title=_("Points before the round"), css="quiet")
    result = Text(_("Result"), css="c strong")
    black_points = Score(_("Pts"), title=_("Points before the round"), css="quiet")
    black = Name(_("Black"), css="side")
    black_rating = Number(_("Rating"), css="wide quiet")
    why = Markup(_("Why"), title=_("Why this pairing?"), css="c no-print")


class NameTable(LeanTable):
    player = Name(_("Player"))
    board = Number(_("Board"), css="strong")
    colour = Markup(_("Colour"), css="colour")
    opponent = Name(_("Opponent"))


def by_board(tournament: Tournament, table: Crosstable, round_number: int, **options: Any) -> BoardTable:
    """The games, and below them the byes that score and a round robin's free player.

    `options` are django-tables2's, such as `exclude`.
    """
    link, scores = card_links(tournament), published_scores(tournament, round_number - 1)
    reasons = reverse("why-pairing", args=[tournament.slug, round_number, 0]).removesuffix("0/")
    unrated, label = gettext("not rated"), escape(gettext("Why this pairing?"))

    def why(board: int) -> Cell:
        return Cell(None, f'<a class="why" href="{reasons}{board}/" aria-label="{label}">?</a>')

    def side(colour: str, player: Player) -> dict[str, Any]:
        return {
            colour: link(player),
            f"{colour}_rating": player.rating or None,
            f"{colour}_points": scores[player.number],
        }

    rows = [
        {
            "attributes": f'data-entry="{game.white.id} {game.black.id}"',
            "board": game.board,
            "result": RESULT_LABELS[game.result] + ("" if game.rated else f" ({unrated})"),
            "why": why(game.board),
            **side("white", game.white),
            **side("black", game.black),
        }
        for game in table.games(round_number)
    ]
    worth, absent = table.scoring.by_outcome(), {player.number for player in not_paired(table, round_number)}
    for player in table.players.values():
        turn = player.turns[round_number - 1]
        if not turn.opponent and player.number not in absent:
            bye = {
                "result": None if turn.outcome is Outcome.ZERO_BYE else points_text(worth[turn.outcome]),
                "black": Named(without_game(table, turn)),
                "why": why(0) if turn.outcome is Outcome.PAIRING_BYE else None,
            }
            rows.append({"attributes": f'data-entry="{player.id}"', **side("white", player), **bye})
    return BoardTable(rows, **options)


def by_name(tournament: Tournament, table: Crosstable, round_number: int, **options: Any) -> NameTable:
    """Everyone in alphabetical order. Round 0 has the names alone."""
    return NameTable(name_rows(tournament, table, round_number), **options)


def name_rows(tournament: Tournament, table: Crosstable, round_number: int) -> list[dict[str, Any]]:
    link = card_links(tournament)
    colours = {
        colour: Cell(str(word), f'<i class="piece {colour}"></i> {escape(str(word))}')
        for colour, word in COLOURS.items()
    }
    rows = []
    for player in sorted(table.players.values(), key=lambda player: sort_key(player.name)):
        row: dict[str, Any] = {
            "attributes": f'data-entry="{player.id}"',
            "player": link(player),
        }
        if round_number:
            turn = player.turns[round_number - 1]
            if turn.colour and turn.opponent:
                row |= {
                    "board": turn.board,
                    "colour": colours[turn.colour],
                    "opponent": link(table.players[turn.opponent]),
                }
            else:
                row["opponent"] = Named(without_game(table, turn))
        rows.append(row | {"number": player.number})
    return rows


def not_paired(table: Crosstable, round_number: int) -> list[Player]:
    """Those who miss the round. The odd one out of a round robin is not among them: the schedule leaves them free."""
    if table.structure.odd_one_out is Outcome.ZERO_BYE:
        return []
    return [player for player in table.players.values() if player.turns[round_number - 1].outcome is Outcome.ZERO_BYE]


def without_game(table: Crosstable, turn: Turn) -> str:
    if turn.outcome is Outcome.ZERO_BYE and table.structure.odd_one_out is Outcome.ZERO_BYE:
        return gettext("free this round")
    return str(BYES.get(turn.outcome) or _("no opponent"))
