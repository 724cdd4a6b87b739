"""What a round was paired on. Results, numbers and settings may change afterwards, and the pairing stands."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tournaments.rules.crosstable import Colour, Crosstable, Outcome, Points, Scoring, Separation, Turn
from tournaments.rules.teams.projection import teams_in
from tournaments.rules.teams.rules import Score, TeamPoints
from tournaments.rules.teams.teams import TeamMatch, TeamRound

Cell = str
"""A competitor's round: the colour if there was an opponent, then the outcome of each game or board, as in `w1=`."""

Bonus = tuple[int, ...]
"""A round, and the points given in it. A team has match points and game points."""


class Snapshot(NamedTuple):
    """All that a pairing rests on and that can change later. Competitors are given by their ids."""

    competitors: Sequence[int]  # in the order of their pairing numbers
    cells: Sequence[str]  # for each earlier round, the competitors' cells with blanks between them
    bonuses: Sequence[Sequence[Any]]  # a competitor, and their list of Bonus
    apart: Sequence[Sequence[int]]
    rounds: int
    scoring: Sequence[Points]
    options: Mapping[str, Any]


class PairedOn(NamedTuple):
    """What was different when a round was paired. Competitors are given by their present numbers."""

    results: Mapping[int, Mapping[int, Cell]] = {}  # by earlier round and competitor
    numbers: Mapping[int, int] = {}  # those that they had then
    bonuses: Mapping[int, tuple[Bonus, ...]] = {}
    latecomers: tuple[int, ...] = ()  # those who had not yet entered, where that matters
    apart: tuple[tuple[int, ...], ...] | None = None
    rounds: int | None = None
    scoring: Scoring | None = None  # of a game
    options: Mapping[str, Any] | None = None


def snapshots(table: Crosstable, rounds: Sequence[int], ids: Mapping[int, int]) -> list[Snapshot]:
    """For each of these rounds, if it is paired on this table. `ids` are by pairing number."""
    table = table.competitors
    rows = [" ".join(_cells(table, index).values()) for index in range(max(rounds, default=1) - 1)]
    competitors = [ids[number] for number in table.players]
    return [
        Snapshot(
            competitors,
            rows[: number - 1],
            [(ids[each], given) for each, given in _bonuses(table, number).items()],
            [[ids[each] for each in group] for group in _apart(table, number)],
            table.rounds,
            table.game_scoring,
            _options(table),
        )
        for number in rounds
    ]


def changes_since(table: Crosstable, taken: Mapping[int, Snapshot]) -> dict[int, PairedOn]:
    """By round, how the table differs from these snapshots."""
    rated_otherwise, table = _rated_otherwise(table), table.competitors
    number_of = {competitor.id: number for number, competitor in table.players.items()}
    cells = [_cells(table, index) for index in range(max(taken, default=1) - 1)]
    found = {}
    for number, then in taken.items():
        numbers = [number_of.get(pk, 0) for pk in then.competitors]
        known = [each for each in numbers if each]
        latecomers = tuple(sorted(table.players.keys() - set(known))) if table.engine.counts_latecomers else ()
        order = [*known, *latecomers]
        results = {}
        for at, row in enumerate(then.cells, 1):
            now, reported = cells[at - 1], rated_otherwise.get(at, ())
            if changed := {
                each: cell
                for each, cell in zip(numbers, row.split(), strict=True)
                if each
                and (each in reported or (cell != now[each] and _drawn(cell) != _drawn(now[each])))
                and len(cell) == len(now[each])  # A game that has become a bye, or the reverse, cannot be replayed.
            }:
                results[at] = changed
        bonuses = {number_of[pk]: tuple(map(tuple, given)) for pk, given in then.bonuses if pk in number_of}
        bonuses_now = _bonuses(table, number)
        apart = tuple(sorted(tuple(sorted(number_of[pk] for pk in group if pk in number_of)) for group in then.apart))
        changes = PairedOn(
            results,
            {each: former for each, former in zip(order, sorted(order), strict=True) if each != former},
            {each: bonuses.get(each, ()) for each in known if bonuses.get(each) != bonuses_now.get(each)},
            latecomers,
            None if apart == _apart(table, number) else apart,
            then.rounds if number in closing_rounds(then.rounds, table.rounds) else None,
            None if tuple(then.scoring) == table.game_scoring else Scoring(*then.scoring),
            None if then.options == _options(table) else then.options,
        )
        if changes != PairedOn():
            found[number] = changes
    return found


def closing_rounds(old: int, new: int) -> set[int]:
    """The rounds on which a change of their number bears: a Swiss has rules of its own for the last one or two."""
    return {old - 1, old, new - 1, new} - {0} if old != new else set()


def as_it_was(table: Crosstable, then: PairedOn) -> Crosstable:
    """The competitors' table with these changes undone. The numbers stay the present ones: see `renumbered`."""
    scoring = then.scoring or table.game_scoring
    table = table._replace(rounds=then.rounds or table.rounds, format=table.format.with_options(**then.options or {}))
    apart = table.separations if then.apart is None else tuple(Separation(frozenset(group)) for group in then.apart)
    if table.teams:
        teams = table.teams._replace(
            by_number={
                number: team._replace(adjustments=tuple((at, TeamPoints(*both)) for at, *both in then.bonuses[number]))
                if number in then.bonuses
                else team
                for number, team in table.teams.by_number.items()
            },
            rounds=tuple(_team_round(each, then.results.get(at, {})) for at, each in enumerate(table.teams.rounds, 1)),
            separations=apart,
            game_scoring=None,
        )
        return table._replace(teams=teams, scoring=scoring).competitors
    players = dict(table.players)
    for number, given in then.bonuses.items():
        players[number] = players[number]._replace(adjustments=tuple((at, points) for at, points in given))
    for at, cells in then.results.items():
        for number, cell in cells.items():
            turns = players[number].turns
            turn = turns[at - 1]
            if not turn.games:
                turn = _games(turn, cell)[0]
            else:
                other = table.players[turn.opponent].turns[at - 1]
                other_games = _games(other, cells.get(turn.opponent) or _cell(other))
                turn = table.match_rules.turns(_games(turn, cell), other_games)[0]
            players[number] = players[number]._replace(turns=(*turns[: at - 1], turn, *turns[at:]))
    players = {number: player for number, player in players.items() if number not in then.latecomers}
    return table._replace(players=players, scoring=scoring, separations=apart)


def renumbered(table: Crosstable, numbers: Mapping[int, int]) -> Crosstable:
    """The competitors' table with some of its numbers exchanged, as the next round's pairing needs it."""

    def new(number: int) -> int:
        return numbers.get(number, number)

    def moved(turn: Turn) -> Turn:
        return turn._replace(opponent=new(turn.opponent), games=tuple(map(moved, turn.games)))

    order = sorted(table.players, key=new)
    players = {
        new(old): table.players[old]._replace(number=new(old), turns=tuple(map(moved, table.players[old].turns)))
        for old in order
    }
    apart = tuple(group._replace(numbers=frozenset(map(new, group.numbers))) for group in table.separations)
    teams = table.teams and table.teams._replace(
        by_number={new(old): table.teams.by_number[old]._replace(number=new(old)) for old in order},
        rounds=tuple(
            TeamRound(
                tuple(match._replace(white=new(match.white), black=new(match.black)) for match in each.matches),
                {new(team): bye for team, bye in each.byes.items()},
            )
            for each in table.teams.rounds
        ),
        separations=apart,
    )
    return table._replace(players=players, separations=apart, teams=teams)


def fits(table: Crosstable, at: int, cells: Mapping[int, Cell]) -> bool:
    """Whether a round of the competitors' table could have had these cells: games where it has games, else byes."""
    now = _cells(table, at - 1)
    return all(
        len(cell) == len(now[number])
        and (cell in "UFHZ+-" if len(cell) == 1 else cell[0] in tuple(Colour) and set(cell[1:]) <= set("1=0+-?"))
        for number, cell in cells.items()
    )


def _cells(table: Crosstable, index: int) -> dict[int, Cell]:
    cells = {number: _cell(competitor.turns[index]) for number, competitor in table.players.items()}
    for match in table.teams.rounds[index].matches if table.teams else ():
        cells[match.white], cells[match.black] = _match_cells(match)
    return cells


def _cell(turn: Turn) -> Cell:
    outcomes = "".join([game.outcome for game in turn.games]) if turn.games else str(turn.outcome)
    return turn.colour + outcomes if turn.opponent and turn.colour else outcomes


def _match_cells(match: TeamMatch) -> tuple[Cell, Cell]:
    whites, blacks = zip(*(board.outcomes for board in match.boards), strict=True)
    return Colour.WHITE + "".join(whites), Colour.BLACK + "".join(blacks)


def _drawn(cell: Cell) -> Cell:
    """An open game is a draw for pairing (C.04.2 art. 3.1), so ending in one changes nothing."""
    return cell.replace(Outcome.PENDING, Outcome.DRAW)


def _games(turn: Turn, cell: Cell) -> list[Turn]:
    if not turn.opponent:
        return [Turn(Outcome(cell))]
    swapped = cell[0] != turn.colour
    return [
        Turn(Outcome(outcome), game.opponent, game.colour.other if swapped and game.colour else game.colour)
        for game, outcome in zip(turn.each_game, cell[1:], strict=True)
    ]


def _team_round(round_: TeamRound, cells: Mapping[int, Cell]) -> TeamRound:
    def as_then(match: TeamMatch) -> TeamMatch:
        white, black = _match_cells(match)
        white, black = cells.get(match.white, white), cells.get(match.black, black)
        if white[0] == Colour.BLACK:
            match, white, black = match._replace(white=match.black, black=match.white), black, white
        results = zip(match.boards, map(Outcome, white[1:]), map(Outcome, black[1:]), strict=True)
        return match._replace(boards=tuple(board._replace(outcomes=(one, other)) for board, one, other in results))

    byes = {team: Outcome(cell) for team, cell in cells.items() if len(cell) == 1}
    return TeamRound(tuple(map(as_then, round_.matches)), {**round_.byes, **byes}) if cells else round_


def _bonuses(table: Crosstable, before: int) -> dict[int, tuple[Bonus, ...]]:
    given: dict[int, list[Bonus]]
    if table.teams:
        teams = teams_in(table).by_number.items()
        given = {n: [(at, *map(points.of, Score)) for at, points in team.adjustments] for n, team in teams}
    else:
        given = {number: list(player.adjustments) for number, player in table.players.items() if player.adjustments}
    earlier = {number: tuple(bonus for bonus in bonuses if bonus[0] < before) for number, bonuses in given.items()}
    return {number: bonuses for number, bonuses in earlier.items() if bonuses}


def _apart(table: Crosstable, number: int) -> tuple[tuple[int, ...], ...]:
    groups = (rule.numbers for rule in table.separations if rule.first_round <= number <= rule.last_round)
    return tuple(sorted(tuple(sorted(group)) for group in groups))


def _options(table: Crosstable) -> dict[str, Any]:
    options = table.format.all_options
    return {option.key: options[option.key] for option in table.format.offers if not option.fixed}


def _rated_otherwise(table: Crosstable) -> dict[int, set[int]]:
    """By round, the competitors with a correction for rating only. A rating report shows that result instead."""
    found: dict[int, set[int]] = {}
    team_of = table.teams.team_of if table.teams else {}
    for number, player in table.players.items():
        for at, _order, game in player.games():
            if game.rated_as:
                found.setdefault(at, set()).add(team_of[number].number if number in team_of else number)
    return found
