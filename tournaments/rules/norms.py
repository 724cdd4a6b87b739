"""A player's title norms, read from the crosstable. Articles are those of FIDE's Title Regulations, B.01."""

from collections.abc import Mapping
from typing import NamedTuple

from ratings.rules.norms import (
    FIDE_FLAG,
    GAMES,
    Attempt,
    Norm,
    NormGame,
    check_norm,
    half_points_needed,
    result_needed,
    telling_title,
    titles_open_to,
)
from tournaments.rules.crosstable import Crosstable, Outcome, Player
from tournaments.rules.game_by_game import game_by_game
from tournaments.rules.rating import HALF_POINTS, PlayerTerms

_FREE_POINTS = (Outcome.FORFEIT_WIN, Outcome.PAIRING_BYE)
NORM_TITLES = ("GM", "IM", "WGM", "WIM")


class Prospect(NamedTuple):
    norm: Norm  # as things stand, leaving out a game in progress
    last_game: bool = False  # the last round's opponent is known, and the game has no result
    needs: int | None = None  # from that game, in half points; None if even a win would not do
    score_needed: int | None = None  # against the opponents met so far, in half points


def norm_prospects(table: Crosstable, number: int, terms: PlayerTerms | None = None) -> list[Prospect]:
    """One for each title that the player could use."""
    # In a long event each opponent counts with the rating of the game's day (art. 1.1.4).
    of_the_day = [(terms or {}).get((at, order)) for at, order, _turn in table.players[number].games()]
    games_against_each = table.structure.meetings * table.match_rules.games
    table = game_by_game(table)
    player = table.players[number]
    if table.rounds < GAMES or not player.turns:
        return []
    ratings = {game[0]: own.opponent_rating for game, own in zip(player.games(), of_the_day, strict=False) if own}
    games = [_game(table, player, n, ratings) for n, turn in enumerate(player.turns, 1) if turn.played]
    attempt = Attempt(
        tuple(game for game in games if game),
        player.federation,
        fixed_pairings=table.structure.fixed_schedule,
        double=table.structure.all_play_all and games_against_each == 2,
        exempt=is_international_swiss(table),
        eight_suffice=table.rounds == GAMES and any(turn.outcome in _FREE_POINTS for turn in player.turns),
    )
    if len(attempt.games) >= GAMES:
        attempt = attempt._replace(eight_suffice=False)
    outcome = player.turns[-1].outcome if len(player.turns) == table.rounds else None
    last = _game(table, player, table.rounds, ratings) if outcome in (Outcome.PENDING, Outcome.FORFEIT_WIN) else None
    waiting = attempt.fixed_pairings and (outcome is None or any(t.outcome is Outcome.PENDING for t in player.turns))
    prospects = []
    for title in titles_open_to(title_of(player), "w" if "W" in player.title + player.womens_title else player.sex):
        norm = check_norm(title, attempt)
        if waiting:
            # With pairings fixed in advance, a norm rests on all scheduled games (art. 1.4.1e).
            scheduled = (len(table.players) - 1) * games_against_each
            count = norm.conditions[0]
            norm = norm._replace(conditions=(count._replace(limit=max(count.limit, scheduled)), *norm.conditions[1:]))
        if last and outcome is Outcome.FORFEIT_WIN and not norm.met:
            # A player who could have afforded to lose the forfeited last game keeps the norm (art. 1.4.2c).
            with_loss = check_norm(title, attempt._replace(games=(*attempt.games, last)))
            norm = with_loss if with_loss.met else norm
        if last and outcome is Outcome.PENDING:
            prospects.append(Prospect(norm, True, result_needed(title, attempt, last)))
        else:
            prospects.append(Prospect(norm, score_needed=half_points_needed(title, attempt)))
    return prospects


def title_of(player: Player) -> str:
    return telling_title(player.title, player.womens_title)


def is_international_swiss(table: Crosstable) -> bool:
    """Every round has 20 rated visitors from 3 federations, 10 of them GM, IM, WGM or WIM (art. 1.4.3d)."""
    if not table.engine.by_scoregroups or not table.details.federation:
        return False
    foreign = visitors(table)
    for index in range(table.rounds_paired):
        present = [player for player in foreign if _present(player, index)]
        titled = sum(title_of(player) in NORM_TITLES for player in present)
        if len(present) < 20 or len({player.federation for player in present}) < 3 or titled < 10:
            return False
    return True


def visitors(table: Crosstable) -> list[Player]:
    """The rated players from other federations than the host's who have missed one round at most."""
    return [
        player
        for player in table.players.values()
        if player.rating
        and player.federation not in ("", table.details.federation, FIDE_FLAG)
        and sum(not _present(player, index) for index in range(len(player.turns))) < 2
    ]


def _present(player: Player, index: int) -> bool:
    turn = player.turns[index]
    return turn.played or turn.outcome in (*_FREE_POINTS, Outcome.PENDING)


def _game(table: Crosstable, player: Player, round_number: int, ratings: Mapping[int, int]) -> NormGame | None:
    """None for a game that cannot count (art. 1.4.2). One without a played result is given as a loss."""
    turn = player.turns[round_number - 1]
    opponent = table.players.get(turn.opponent)
    if opponent is None or not turn.rated or not opponent.federation:
        return None
    if not opponent.rating and table.structure.all_play_all and not _scored_against_rated(table, opponent):
        return None
    half_points = HALF_POINTS.get(turn.rated_as or turn.outcome, 0)
    return NormGame(
        round_number, ratings.get(round_number, opponent.rating), title_of(opponent), opponent.federation, half_points
    )


def _scored_against_rated(table: Crosstable, player: Player) -> bool:
    return any(HALF_POINTS.get(turn.outcome) and table.players[turn.opponent].rating for turn in player.turns)
