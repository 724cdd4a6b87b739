"""Matches of several games seen with each game as a round of its own, as TRF holds them, and the way back."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TypeVar

from players.shared.messages import Message
from players.shared.refusals import BadFile
from tournaments.rules.crosstable import ABSENT, FORFEITS, Colour, Crosstable, Outcome, Player, Turn, Worth

T = TypeVar("T")


def game_by_game(table: Crosstable) -> Crosstable:
    """Each round becomes as many rounds as its longest match has games. Everyone keeps their points."""
    rules = table.match_rules
    if not rules.several_games:
        return table
    widths = [rules.games] * max(table.rounds, table.rounds_paired)
    for player in table.players.values():
        for index, turn in enumerate(player.turns):
            widths[index] = max(widths[index], len(turn.games))
    before = list(accumulate(widths, initial=0))  # how many games precede each round

    def last_game(round_number: int) -> int:
        return before[min(round_number, len(widths))]

    def games(turn: Turn, width: int) -> list[Turn]:
        listed = turn.games or [Turn(bye) for bye in rules.bye_games(turn.outcome)]
        return [*listed, *[ABSENT] * (width - len(listed))]

    players = {
        number: player._replace(
            turns=tuple(game for each in zip(player.turns, widths, strict=False) for game in games(*each)),
            byes_ahead=tuple(
                (last_game(at - 1) + order, game)
                for at, bye in player.byes_ahead
                for order, game in enumerate(rules.bye_games(bye), 1)
            ),
            virtual_points=_repeated(player.virtual_points, widths),
            adjustments=tuple((last_game(at), points) for at, points in player.adjustments),
        )
        for number, player in table.players.items()
    }
    return table._replace(
        players=players,
        rounds=before[-1],
        format=table.format.with_options(games=1),
        separations=tuple(
            rule._replace(first_round=last_game(rule.first_round - 1) + 1, last_round=last_game(rule.last_round))
            for rule in table.separations
        ),
        details=table.details._replace(round_dates=_repeated(table.details.round_dates, widths)),
    )


def _repeated(values: Sequence[T], widths: Sequence[int]) -> tuple[T, ...]:
    return tuple(value for value, width in zip(values, widths, strict=False) for _game in range(width))


def match_by_match(table: Crosstable, width: int) -> Crosstable:
    """Joins the rounds of a table with one game to a round into matches of so many games. BadFile if they are none."""
    if width == 1:
        return table
    joined = table._replace(format=table.format.with_options(games=width))
    rules, bye_worth = joined.match_rules, joined.worth
    worth = Worth(bye_worth.per_game, bye_worth.per_game)

    def round_of(game: int) -> int:
        return -(-game // width)

    starts = range(0, table.rounds_paired, width)
    games = {n: [_games_of_match(player, start, width) for start in starts] for n, player in table.players.items()}
    players = {}
    matches: dict[tuple[int, int], Turn] = {}  # by player and round
    for number, player in table.players.items():
        turns, adjustments = [], [(round_of(at), points) for at, points in player.adjustments]
        for index, own in enumerate(games[number]):
            if opponent := own[0].opponent:
                if (number, index) not in matches:
                    matches[number, index], matches[opponent, index] = rules.turns(own, games[opponent][index])
                turns.append(matches[number, index])
                continue
            turns.append(max(own, key=worth.of))
            # Another program may value a bye differently. The player keeps the points that the file gives.
            if len(own) == width and (difference := sum(worth.each(own)) - bye_worth.of(turns[-1])):
                adjustments.append((index + 1, difference))
        ahead = {round_of(at): bye for at, bye in reversed(player.byes_ahead) if round_of(at) > len(turns)}
        players[number] = player._replace(
            turns=tuple(turns),
            byes_ahead=tuple(sorted(ahead.items())),
            virtual_points=player.virtual_points[::width],
            adjustments=tuple(adjustments),
        )
    return joined._replace(
        players=players,
        rounds=round_of(table.rounds),
        separations=tuple(
            rule._replace(first_round=round_of(rule.first_round), last_round=round_of(rule.last_round))
            for rule in table.separations
        ),
        details=table.details._replace(round_dates=table.details.round_dates[::width]),
    )


def _games_of_match(player: Player, start: int, width: int) -> Sequence[Turn]:
    """A game that the match lacks brings neither player a point. Past the last round, it is still to be played."""
    cells = player.turns[start : start + width]
    met = [index for index, cell in enumerate(cells) if cell.opponent]
    if not met:
        return cells
    # Files often give a forfeit no colour, so it takes the one that the other games leave.
    known = next((index for index in met if cells[index].outcome not in FORFEITS), met[0])
    model, games = cells[known], []
    colour = Colour.WHITE if (model.colour is Colour.WHITE) == (known % 2 == 0) else Colour.BLACK
    for index in range(width):
        cell = cells[index] if index < len(cells) else Turn(Outcome.PENDING, model.opponent, colour)
        if cell.outcome is Outcome.ZERO_BYE:
            cell = Turn(Outcome.FORFEIT_LOSS, model.opponent, colour)
        elif cell.outcome in FORFEITS:
            cell = cell._replace(colour=colour)
        if (cell.opponent, cell.colour) != (model.opponent, colour):
            cause = Message(
                "Rounds %(first)d to %(last)d should be one match, but %(name)s does not meet the same opponent in them"
                " with alternating colours.",
                first=start + 1,
                last=start + width,
                name=player.name,
            )
            raise BadFile(cause)
        games.append(cell if cell.board == model.board else cell._replace(board=model.board))
        colour = colour.other
    return games
