"""Which of a file's games count: a copy does not, and a game is rated only once both players have moved."""

from collections import Counter, defaultdict
from functools import cache
from itertools import chain

from players.rules.names import name_key, same_name
from players.shared.messages import Counted, Message
from tournaments.formats.pgn.games import BY_FORFEIT, SIDES, PgnGame, WrittenGame, known_result
from tournaments.formats.warnings import FileWarning
from tournaments.rules.crosstable import MAX_ROUNDS, PLAYED, Result


def without_copies(games: list[PgnGame], warnings: list[FileWarning]) -> list[PgnGame]:
    """Of two copies of a game, the more complete one is kept."""
    key, moves = cache(name_key), cache(lambda index: list(games[index].written.moves()))
    kept: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for index, game in enumerate(games):
        meetings = kept[tuple([key(game.written.tags[side]) for side in SIDES])]
        # Two players cannot have more games than there are rounds, so a hostile file gains nothing by repeating them.
        for place, other in enumerate(meetings[:MAX_ROUNDS]):
            if _may_be_copy(game, games[other]) and _same_moves(game, moves(index), games[other], moves(other)):
                meetings[place] = max(other, index, key=lambda at: _completeness(games[at], moves(at)))
                message = Message(
                    "%(game)s is also on line %(line)s. It counts once.",
                    game=game.written.names,
                    line=games[other].written.line,
                )
                warnings.append(FileWarning(message, game.written.line))
                break
        else:
            meetings.append(index)
    return [games[index] for index in sorted(chain.from_iterable(kept.values()))]


def _may_be_copy(one: PgnGame, other: PgnGame) -> bool:
    """Nothing in the tags tells them apart. A round identifies a game better than its day and time do."""
    ours, theirs = one.written, other.written
    if Result.PENDING not in (one.result, other.result) and one.result is not other.result:
        return False
    if any(_differ(ours.tags.get(f"{side}fideid"), theirs.tags.get(f"{side}fideid")) for side in SIDES):
        return False
    if not all(same_name(ours.tags[side], theirs.tags[side]) for side in SIDES):
        return False
    if ours.round and theirs.round:
        return ours.round == theirs.round
    return not (_differ(ours.time, theirs.time) or _differ(ours.day, theirs.day))


def _differ(one: object, other: object) -> bool:
    return bool(one and other) and one != other


def _same_moves(one: PgnGame, ours: list[str], other: PgnGame, theirs: list[str]) -> bool:
    if not (one.written.round and other.written.round):
        return ours == theirs and one.result is other.result
    # On one board of one round it is the same game, however its moves were typed. Two boards may be two games.
    shared = min(len(ours), len(theirs))
    return not _differ(one.written.board, other.written.board) or ours[:shared] == theirs[:shared]


def _completeness(game: PgnGame, moves: list[str]) -> tuple[bool, bool, int]:
    return game.result is not Result.PENDING, bool(game.written.round), len(moves)


def mark_unplayed(games: list[PgnGame], warnings: list[FileWarning]) -> list[PgnGame]:
    """A game counts for rating once both players have moved (B.02 art. 5.1)."""
    decided = [game for game in games if game.result[0] in PLAYED and not _is_bye(game.written)]
    results_only = _results_only(decided, warnings)
    marked = {}
    for game in decided:
        written = game.written
        if game.half_moves == 2 or not game.rated:
            continue
        # A 0-0 that was played is so rare that it needs moves to show it.
        nobody_came = known_result(written.tags.get("result", "")) is Result.ZERO_ZERO
        if not game.half_moves and written.round in results_only and not nobody_came:
            continue
        if not game.half_moves and game.result in BY_FORFEIT:
            marked[id(game)] = game._replace(result=BY_FORFEIT[game.result])
            message = Message("%(game)s has no moves. It is taken as a forfeit, and not rated.", game=written.names)
        else:
            marked[id(game)] = game._replace(rated=False)
            message = Message("%(game)s ended before both players had moved, so it is not rated.", game=written.names)
        warnings.append(FileWarning(message, written.line))
    return [marked.get(id(game), game) for game in games]


def _results_only(games: list[PgnGame], warnings: list[FileWarning]) -> set[int]:
    """The rounds in which a game without moves was played all the same: the file seldom or never has moves there."""
    with_moves = Counter(game.written.round for game in games if game.half_moves)
    without = Counter(game.written.round for game in games if not game.half_moves)
    rounds = {number for number, count in without.items() if count > 1 and not with_moves[number]}
    rest = sum(count for number, count in without.items() if number not in rounds)
    if rest > max(with_moves.total() / 3, min(with_moves.total() - 1, 2)):
        rounds = set(without)
    if rounds and with_moves:
        message = Counted(
            "%(count)s game has no moves. It is taken as played, since the file often gives only the result.",
            "%(count)s games have no moves. They are taken as played, since the file often gives only the result.",
            count=sum(without[number] for number in rounds),
        )
        first = next(game.written for game in games if not game.half_moves and game.written.round in rounds)
        warnings.append(FileWarning(message, first.line))
    return rounds


def _is_bye(game: WrittenGame) -> bool:
    return any(game.tags[side].lower() == "bye" for side in SIDES)
