"""A knockout in a TRF, where each game of a match is a round of its own."""

from bisect import bisect_right

from players.shared.messages import Message
from players.shared.refusals import BadFile
from tournaments.formats.knockouts import FileGame, as_knockout, find_draw, fitted, with_rounds_counted
from tournaments.formats.warnings import FileWarning
from tournaments.rules.crosstable import Crosstable, Outcome, Player, Turn
from tournaments.rules.knockout.match_rules import KnockoutMatchRules


def read_knockout(table: Crosstable, our_own: bool, warnings: list[FileWarning]) -> Crosstable:
    """Arpad's own notes tell the options, tie-breaks and named winners. Without them, these follow from the games."""
    joined = _joined(table) if our_own else _inferred(table, warnings)
    leavers = {n for n, player in table.players.items() if (table.rounds, Outcome.ZERO_BYE) in player.byes_ahead}
    missed = tuple((at, Outcome.ZERO_BYE) for at in range(joined.rounds_paired + 1, joined.rounds + 1))
    players = {n: player._replace(byes_ahead=missed if n in leavers else ()) for n, player in joined.players.items()}
    return joined._replace(players=players)


def _inferred(table: Crosstable, warnings: list[FileWarning]) -> Crosstable:
    days = dict(enumerate(table.details.round_dates, 1))
    draw = find_draw(
        FileGame(*match.turns, number, days.get(number))
        for number in range(1, table.rounds_paired + 1)
        for match in table.matches(number)
    )
    if draw is None:
        raise BadFile(Message("The file says that it is a knockout, but both players of a match play on."))
    return as_knockout(table, draw, warnings)


def _joined(table: Crosstable) -> Crosstable:
    rules, starts = KnockoutMatchRules(table.format.all_options), _round_starts(table)
    spans = list(zip(starts, [*starts[1:], table.rounds_paired], strict=False))

    def turn_of(player: Player, start: int, end: int) -> Turn:
        first = player.turns[start]
        if not first.opponent:
            return first
        pair = player, table.players[first.opponent]
        return fitted(rules, *([game for game in each.turns[start:end] if game.opponent] for each in pair))[0]

    players = {
        number: player._replace(
            turns=tuple(turn_of(player, *span) for span in spans),
            adjustments=tuple((bisect_right(starts, at - 1), points) for at, points in player.adjustments),
        )
        for number, player in table.players.items()
    }
    coming = range(table.rounds_paired, table.rounds, rules.games)
    days = table.details.round_dates
    details = table.details._replace(round_dates=tuple(days[at] for at in (*starts, *coming) if at < len(days)))
    return with_rounds_counted(table._replace(players=players, details=details))


def _round_starts(table: Crosstable) -> list[int]:
    """The indexes of the file's rounds in which somebody has a new opponent or a bye."""
    starts: list[int] = []
    for index in range(table.rounds_paired):
        cells = ((player.turns[index], player.turns[index - 1]) for player in table.players.values())
        if not index or any(
            now.outcome is Outcome.PAIRING_BYE or now.opponent not in (0, before.opponent) for now, before in cells
        ):
            starts.append(index)
    return starts
