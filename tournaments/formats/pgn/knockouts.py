"""A knockout in a PGN file. Its Round tags may count matches or games, so they only give the order of play."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from players.shared.messages import Message
from tournaments.formats.knockouts import FileGame, as_knockout, find_draw
from tournaments.formats.people import check_duplicates
from tournaments.formats.pgn.counting import mark_unplayed
from tournaments.formats.pgn.games import SIDES, PgnGame, WrittenGame
from tournaments.formats.pgn.roster import Roster
from tournaments.formats.reading import renumber
from tournaments.formats.warnings import FileWarning
from tournaments.rules.crosstable import ARMAGEDDON, MAX_ROUNDS, Colour, Crosstable, Result, Turn
from tournaments.rules.pairing.order import initial_order

DECLARED = re.compile(r"k\.o\.|knock", re.IGNORECASE)  # in the EventType tag


def read_knockout(games: Sequence[PgnGame], warnings: list[FileWarning]) -> Crosstable | None:
    """None, and no warnings, if the games are not those of a knockout."""
    games = [game for game in games if all(game.written.tags[side].lower() != "bye" for side in SIDES)]
    if not games or _too_many_pairs(games):
        return None
    found: list[FileWarning] = []
    games = mark_unplayed(_without_copies(_in_order_of_play(games), found), found)
    # A player may have several ratings in one round: one for each time control.
    roster = Roster([], found)
    pairs = [(roster.number(game.written, "white"), roster.number(game.written, "black")) for game in games]
    if any(white == black for white, black in pairs):
        return None
    draw = find_draw(map(_file_game, games, pairs))
    declared = DECLARED.search(games[0].written.tags.get("eventtype", ""))
    if not draw or not (declared or draw.looks_like_a_knockout()):
        return None
    check_duplicates(roster.players, roster.lines, found)
    table = as_knockout(Crosstable(roster.players, 0), draw, found)
    warnings += found
    seeds = {
        number: _number_in(game.written, f"{side}seed")
        for game, pair in zip(games, pairs, strict=True)
        for side, number in zip(SIDES, pair, strict=True)
    }
    order = sorted(table.players.values(), key=lambda p: (seeds[p.number], initial_order(p.rating, p.title, p.name)))
    table = renumber(table, {player.number: place for place, player in enumerate(order, 1)})
    top_match = min(table.matches(1), key=lambda match: min(match.first.number, match.second.number))
    return table._replace(
        initial_colour=Colour.WHITE if top_match.first.number < top_match.second.number else Colour.BLACK
    )


def _too_many_pairs(games: Sequence[PgnGame]) -> bool:
    """A quick look that spares a Swiss the rest: a knockout has no more matches than players."""
    pairs = {frozenset([game.written.tags[side] for side in SIDES]) for game in games}
    return len(pairs) > 1.2 * len(frozenset().union(*pairs))


def _in_order_of_play(games: Sequence[PgnGame]) -> list[PgnGame]:
    dated = all(game.written.day for game in games)

    def key(game: PgnGame) -> tuple[date | None, list[int], str]:
        written = game.written
        numbers = [int(number) for number in re.findall("[0-9]{1,9}", written.tags.get("round", ""))]
        return written.day if dated else None, numbers, written.time

    return sorted(games, key=key)


def _without_copies(games: Sequence[PgnGame], warnings: list[FileWarning]) -> list[PgnGame]:
    """A match may have several games with the same tags, so here a copy must have the same moves as well."""
    kept: list[PgnGame] = []
    alike: defaultdict[tuple[object, ...], list[int]] = defaultdict(list)
    for game in games:
        written = game.written
        others = alike[written.names, written.tags.get("round"), written.day, written.time]
        index = next((at for at in others[:MAX_ROUNDS] if _is_copy(game, kept[at])), None)
        if index is None:
            others.append(len(kept))
            kept.append(game)
            continue
        line = kept[index].written.line
        message = Message("%(game)s is also on line %(line)s. It counts once.", game=written.names, line=line)
        warnings.append(FileWarning(message, written.line))
        if game.result is not Result.PENDING:
            kept[index] = game
    return kept


def _is_copy(one: PgnGame, other: PgnGame) -> bool:
    same_result = one.result is other.result or Result.PENDING in (one.result, other.result)
    return same_result and all(a == b for a, b in zip(one.written.moves(), other.written.moves(), strict=False))


def _file_game(game: PgnGame, pair: tuple[int, int]) -> FileGame:
    written = game.written
    stage = ARMAGEDDON if written.tags.get("tiebreak") == "Armageddon" else min(_number_in(written, "tiebreak"), 98)
    white, black = (
        Turn(outcome, opponent, colour, game.rated, stage=stage, ruling=written.tags.get(f"{side}namedwinner", ""))
        for side, outcome, opponent, colour in zip(SIDES, game.result.outcomes, pair[::-1], Colour, strict=True)
    )
    return FileGame(white, black, written.round, written.day)


def _number_in(game: WrittenGame, tag: str) -> int:
    text = game.tags.get(tag, "")
    return int(text) if text.isdecimal() and len(text) <= 4 else 0
