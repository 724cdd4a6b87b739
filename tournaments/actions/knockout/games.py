"""Keeps the games of a knockout match in step with its score. These run inside another action's `changing`."""

from collections.abc import Iterable, Sequence

from players.shared.messages import Counted, Message
from tournaments.actions.rating import recalculate_ratings
from tournaments.models import Game, Match, Seat, Tournament
from tournaments.models.revisions import show_at_once
from tournaments.rules.crosstable import Colour, Turn
from tournaments.rules.knockout.match_rules import DueGame, KnockoutMatchRules


def fit_games(tournament: Tournament, match: Match) -> list[Message]:
    """Adds the games that the match needs, and removes those it does not. Returns what that undoes."""
    games = list(match.games.in_order())
    first, second = (_turns(match, games, side) for side in Seat.Side)
    state = KnockoutMatchRules(tournament.format.all_options).state(first, second)
    surplus = games[state.keep :]
    if surplus:
        match.games.filter(pk__in=[game.pk for game in surplus]).delete()
    add_games(match, games[state.keep - 1], state.due)
    if surplus or state.due:
        show_at_once(tournament)
        recalculate_ratings(tournament)
    if not (results := sum(not game.recorded.pending for game in surplus)):
        return []
    needless = Counted(
        "The match no longer needs %(count)d tie-break game. Its result is deleted.",
        "The match no longer needs %(count)d tie-break games. Their results are deleted.",
        count=results,
    )
    return [needless]


def add_games(match: Match, last: Game, due: Iterable[DueGame]) -> None:
    """They follow `last`, and their colours are those of the match's first player."""
    players = (last.white_id, last.black_id) if last.white_side == Seat.Side.FIRST else (last.black_id, last.white_id)
    for order, (colour, stage) in enumerate(due, last.order + 1):
        white, black = players if colour is Colour.WHITE else players[::-1]
        match.games.create(
            round_id=match.round_id,
            order=order,
            stage=stage,
            white_id=white,
            black_id=black,
            white_side=Seat.Side.FIRST if colour is Colour.WHITE else Seat.Side.SECOND,
            rated=not stage,
        )


def _turns(match: Match, games: Sequence[Game], side: int) -> list[Turn]:
    ruling = match.ruling if match.named_winner == side else ""
    turns = [game.recorded.turn(Colour.WHITE if game.white_side == side else Colour.BLACK, 0, 0) for game in games]
    return [turn._replace(stage=game.stage, ruling=ruling) for turn, game in zip(turns, games, strict=True)]
