"""A round's pairings by board and by name, for phones, the projector and paper alike."""

from collections.abc import Mapping
from functools import cache, lru_cache
from html import escape
from itertools import chain, count
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.rules.names import sort_key
from players.shared.languages import readers_language
from players.shared.tables import Cell, LeanTable, Markup, Name, Named, Number
from tournaments.models import Tournament
from tournaments.models.standings import published_ranking, published_scores
from tournaments.rules.crosstable import (
    ARMAGEDDON,
    FORFEITS,
    Colour,
    Crosstable,
    Match,
    Outcome,
    Player,
    Result,
    Turn,
    points_text,
)
from tournaments.rules.knockout.bracket import GOES_ON
from tournaments.tables import Score, TallyScore, card_links

BYES = {
    Outcome.PAIRING_BYE: _("bye"),
    Outcome.FULL_BYE: _("full-point bye"),
    Outcome.HALF_BYE: _("half-point bye"),
    Outcome.ZERO_BYE: _("not paired"),
}
COLOURS = {Colour.WHITE: _("White"), Colour.BLACK: _("Black")}
FIRST_COLOURS = {Colour.WHITE: _("White first"), Colour.BLACK: _("Black first")}
OUTCOMES = {
    Outcome.WIN: _("won"),
    Outcome.DRAW: _("drawn"),
    Outcome.LOSS: _("lost"),
    Outcome.FORFEIT_WIN: _("won by forfeit"),
    Outcome.FORFEIT_LOSS: _("lost by forfeit"),
}
RESULT_LABELS = {result: result.label for result in Result}
WON = {Result.WHITE_WINS: 1, Result.WHITE_WINS_BY_FORFEIT: 1, Result.BLACK_WINS: 2, Result.BLACK_WINS_BY_FORFEIT: 2}
WINNER_MARKS = {result: f" data-won={WON[result]}" if result in WON else "" for result in Result}
"""The attribute of a row that tells the stylesheet which of its two sides has won."""
# The same names are sorted again after every result.
_sort_key = lru_cache(maxsize=10_000)(sort_key)


class BoardTable(LeanTable):
    board = Number(_("Bd"), title=_("Board"), css="tight")
    white = Name(_("White"), css="side")
    white_rating = Number(_("Rating"), css="wide quiet")
    white_points = Score(_("Pts"), title=_("Points before the round"), css="quiet")
    result = Markup(_("Result"), css="c strong")
    black_points = Score(_("Pts"), title=_("Points before the round"), css="quiet")
    black = Name(_("Black"), css="side")
    black_rating = Number(_("Rating"), css="wide quiet")
    why = Markup(_("Why"), title=_("Why this pairing?"), css="c tight no-print")


class MatchTable(BoardTable):
    """For matches of several games."""

    white = Name(FIRST_COLOURS[Colour.WHITE], css="side")
    black = Name(FIRST_COLOURS[Colour.BLACK], css="side")


class NameTable(LeanTable):
    player = Name(_("Player"))
    board = Number(_("Board"), css="strong")
    colour = Markup(_("Colour"), css="colour")
    opponent = Name(_("Opponent"))


def by_board(
    tournament: Tournament, table: Crosstable, round_number: int, *, live: bool = False, **options: Any
) -> BoardTable:
    """The matches, and below them the byes that score and a round robin's free player.

    With `live`, a game without a result says that it is being played.
    `options` are django-tables2's, such as `exclude`.
    """
    link, scores = card_links(tournament), published_scores(tournament, round_number - 1)
    if table.structure.pairs_by_tally:
        tally = published_ranking(tournament, round_number - 1).tally
        scores = dict(tally.scores)
        keys = ("white_points", "black_points")
        options["extra_columns"] = [(key, TallyScore(tally, css="wide quiet")) for key in keys]
    cup = table.structure.eliminates
    if cup:  # Points from earlier rounds mean nothing there, so the seeds take their place.
        scores = {number: number for number in table.players}
        options["extra_columns"] = [
            (key, Number(_("Seed"), css="wide quiet")) for key in ("white_points", "black_points")
        ]
    reasons = reverse("why-pairing", args=[tournament.slug, round_number, 0]).removesuffix("0/")
    unrated, label = gettext("not rated"), escape(gettext("Why this pairing?"))
    postponed = gettext("postp.")
    worth, several = table.worth, table.match_rules.several_games
    wide = " data-match" if several else ""
    playing = Cell(None, playing_mark()) if live else None

    def game_text(result: Result, turn: Turn) -> str:
        as_usual = turn.rated or turn.stage  # No tie-break game is rated.
        return (postponed if turn.postponed else RESULT_LABELS[result]) + ("" if as_usual else f" ({unrated})")

    @cache
    def plain_cell(text: str) -> Cell:
        return Cell(text, escape(text))

    def result(match: Match) -> Cell | None:
        """A match's score, and under it each game's, with the player on the left first."""
        if not several:
            text = game_text(match.result, match.turns[0])
            return plain_cell(text) if text else playing
        sides = zip(match.turns[0].games, match.turns[1].games, strict=True)
        games = [game_text(Result(one.outcome + other.outcome), one) for one, other in sides]
        if not any(games):
            return playing
        score, each = "–".join(points_text(worth.of(turn)) for turn in match.turns), [game or "…" for game in games]
        if cup and len(each) == 1 and not _decision(match):
            return plain_cell(each[0])
        decision = _decision(match) if cup else []
        under = " ".join([*(f"<span>{escape(game)}</span>" for game in each), *map(escape, decision)])
        return Cell(
            f"{score} ({', '.join(each + decision)})",
            f'<span class="match-score">{score}</span><small class="match-games">{under}</small>',
        )

    def why(board: int) -> Cell:
        return Cell(None, f'<a class="why" href="{reasons}{board}/" aria-label="{label}">›</a>')

    def side(colour: str, player: Player) -> dict[str, Any]:
        return {
            colour: link(player),
            f"{colour}_rating": player.rating or None,
            f"{colour}_points": scores[player.number],
        }

    rows = [
        {
            "attributes": f'data-entry="{match.first.id} {match.second.id}"{wide}{WINNER_MARKS[match.result]}',
            "board": match.board,
            "result": result(match),
            "why": why(match.board),
            **side("white", match.first),
            **side("black", match.second),
        }
        for match in table.matches(round_number)
    ]
    absent = {player.number for player in not_paired(table, round_number)}
    bye_boards = chain([0], count(max((row["board"] for row in rows), default=0) + 1))  # as `why_pairing` counts them
    for player in table.players.values():
        turn = player.turns[round_number - 1]
        if not turn.opponent and player.number not in absent:
            no_points = turn.outcome is Outcome.ZERO_BYE or turn.outcome in table.structure.bye_names
            points = None if no_points else points_text(worth.of(turn))
            bye = {
                "result": plain_cell(points) if points else None,
                "black": Named(without_game(table, turn.outcome)),
                "why": why(next(bye_boards)) if turn.outcome is Outcome.PAIRING_BYE else None,
            }
            rows.append({"attributes": f'data-entry="{player.id}"{wide}', **side("white", player), **bye})
    return (MatchTable if several else BoardTable)(rows, **options)


def playing_mark() -> str:
    return f'<small class="live">{escape(gettext("playing"))}</small>'


def _decision(match: Match) -> list[str]:
    """Who has won a knockout match, where its score does not tell."""
    for player, turn in zip((match.first, match.second), match.turns, strict=True):
        if turn.outcome in GOES_ON and (turn.games[0].ruling or turn.games[-1].stage == ARMAGEDDON):
            return [gettext("%(name)s wins") % {"name": player.name}]
    return []


def by_name(tournament: Tournament, table: Crosstable, round_number: int, **options: Any) -> NameTable:
    """Everyone who is not knocked out, in alphabetical order. Round 0 has the names alone."""
    return NameTable([row for row in name_rows(tournament, table, round_number) if "out" not in row], **options)


def name_rows(tournament: Tournament, table: Crosstable, round_number: int) -> list[dict[str, Any]]:
    link = card_links(tournament)
    colours = {
        colour: Cell(str(word), f'<i class="piece {colour}"></i> {escape(str(word))}')
        for colour, word in colour_names(table).items()
    }
    rows = []
    language = readers_language()
    for player in sorted(table.players.values(), key=lambda player: _sort_key(player.name, language)):
        row: dict[str, Any] = {
            "attributes": f'data-entry="{player.id}"',
            "player": link(player),
        }
        if round_number:
            turn = player.turns[round_number - 1]
            if turn.colour and turn.opponent:
                called_off = why_called_off(turn)
                row |= {
                    "board": None if called_off else turn.board,
                    "colour": Cell(called_off, escape(called_off)) if called_off else colours[turn.colour],
                    "opponent": link(table.players[turn.opponent]),
                }
            elif turn.outcome is Outcome.ZERO_BYE and table.structure.eliminates:
                row |= {"opponent": Named(without_game(table, turn.outcome)), "out": True}
            else:
                row["opponent"] = Named(without_game(table, turn.outcome))
        rows.append(row | {"number": player.number})
    return rows


def why_called_off(turn: Turn) -> str:
    """Why a player who is paired need not go to the board, or nothing."""
    if turn.is_postponed:
        return gettext("postponed")
    return gettext("no game") if turn.outcome in FORFEITS else ""


def colour_names(table: Crosstable) -> Mapping[Colour, Any]:
    return FIRST_COLOURS if table.match_rules.several_games else COLOURS


def not_paired(table: Crosstable, round_number: int) -> list[Player]:
    """Those who miss the round. The odd one out of a round robin is not among them: the schedule leaves them free."""
    if table.structure.odd_one_out is Outcome.ZERO_BYE:
        return []
    return [player for player in table.players.values() if player.turns[round_number - 1].outcome is Outcome.ZERO_BYE]


def without_game(table: Crosstable, bye: Outcome) -> str:
    return str(table.structure.bye_names.get(bye) or BYES.get(bye) or _("no opponent"))
