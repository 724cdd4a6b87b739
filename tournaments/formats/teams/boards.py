"""Putting a match's games on their boards. A file gives the order by line-ups, or else by the rosters."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, islice

from players.shared.messages import Counted, Message
from tournaments.formats.teams.source import LineUp, Meeting, Source
from tournaments.rules.crosstable import FORFEITS, Colour, Outcome, Turn
from tournaments.rules.teams.options import MAX_BOARDS
from tournaments.rules.teams.rules import alternating
from tournaments.rules.teams.teams import Board, TeamMatch

WON, LOST, PENDING = Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS, Outcome.PENDING
OTHER_COLOURS = str.maketrans("wb", "bw")
MOST_ARRANGEMENTS = 200

Seats = list[tuple[int, int]]
"""By board, the two players, of whom either may be 0."""


def usual_colours(source: Source, meetings: Sequence[Meeting]) -> str:
    """For a file that does not say: as many boards as the largest match has, with the colours that most have."""
    stated = [len(line_up.players) for line_ups in source.line_ups.values() for line_up in line_ups.values()]
    boards = max([*stated, *[len(each.games) + sum(map(len, each.unopposed)) for each in meetings]], default=0)
    if not boards:
        boards = min(max(len(team.roster) for team in source.teams.values()), 4) or 4
    seen: Counter[str] = Counter()
    for meeting in meetings:
        line_up = source.line_ups.get(meeting.round, {}).get(meeting.teams[0])
        if len(meeting.games) == boards:
            order = filter(None, line_up.players) if line_up else meeting.games
            colours = "".join([source.players[player].turns[meeting.round - 1].colour or "" for player in order])
            seen[colours if colours.startswith("w") else colours.translate(OTHER_COLOURS)] += 1
    for colours, count in seen.most_common(1):
        if 2 * count > seen.total() and len(colours) == boards <= MAX_BOARDS:
            return colours
    return alternating(min(boards, MAX_BOARDS))


def lacking_boards(games: int, boards: int) -> Message:
    return Message(
        "The file has %(games)s of the %(boards)s boards. The others count for neither team.",
        games=games,
        boards=boards,
    )


class Arranger:
    """`colours` are those of the team that has White on board 1. If `complete`, no board may be missing."""

    def __init__(self, source: Source, colours: str, *, complete: bool) -> None:
        self.source, self.complete = source, complete
        self.colours, self.other_colours = colours, colours.translate(OTHER_COLOURS)
        self.guessed: list[Meeting] = []
        self.place = {player: at for team in source.teams.values() for at, player in enumerate(team.roster)}
        self.turns = {number: player.turns for number, player in source.players.items()}

    def matches(self, rounds: Iterable[Iterable[Meeting]]) -> list[tuple[TeamMatch, ...]]:
        matches = [tuple(map(self._match, meetings)) for meetings in rounds]
        if self.guessed:
            message = Counted(
                "The rosters do not give the order of the boards, so it is a guess in %(count)s match.",
                "The rosters do not give the order of the boards, so it is a guess in %(count)s matches.",
                count=len(self.guessed),
            )
            self.guessed[0].warn(self.source, message)
        return matches

    def _match(self, meeting: Meeting) -> TeamMatch:
        line_ups = self.source.line_ups.get(meeting.round, {})
        forfeit = self.source.forfeits.get(meeting.round, {}).get(meeting.teams[0])
        own, other = line_ups.get(meeting.teams[0]), line_ups.get(meeting.teams[1])
        if not (own or other or forfeit or any(meeting.unopposed)) and (match := self._as_the_rosters_have_it(meeting)):
            return match
        seats = self._by_line_ups(meeting, own, other) if own or other else self._by_rosters(meeting)
        boards = self._boards(meeting, seats)
        if forfeit:
            boards = self._forfeited(meeting, boards, forfeit.outcomes, forfeit.line)
        white, black = self._misfits(meeting, seats)
        if min(white, black):
            meeting.warn(self.source, Message("The colours on the boards are not those of the other matches."))
        if white < black or (white == black and self._first_has_white(meeting, seats)):
            return TeamMatch(*meeting.teams, tuple(boards))
        turned = [Board(board.players[::-1], board.outcomes[::-1], board.postponed) for board in boards]
        return TeamMatch(meeting.teams[1], meeting.teams[0], tuple(turned))

    def _as_the_rosters_have_it(self, meeting: Meeting) -> TeamMatch | None:
        """Nearly every match has a game on each board, in the order of both rosters and with the right colours."""
        index, turns, place = meeting.round - 1, self.turns, self.place
        players, (white, black) = meeting.games, meeting.teams
        games = [turns[player][index] for player in players]
        colours = "".join([game.colour or "" for game in games])
        opponents = [game.opponent for game in games]
        if opponents != sorted(opponents, key=place.__getitem__):
            return None
        if colours == self.other_colours:
            players, white, black, games = opponents, black, white, [turns[player][index] for player in opponents]
        elif colours != self.colours:
            return None
        boards = [
            Board((player, game.opponent), (game.outcome, turns[game.opponent][index].outcome), game.postponed)
            for player, game in zip(players, games, strict=True)
        ]
        return TeamMatch(white, black, tuple(boards))

    def _turn(self, meeting: Meeting, player: int) -> Turn:
        return self.turns[player][meeting.round - 1]

    def _in_roster_order(self, meeting: Meeting) -> Seats:
        place = self.place.get
        seats = [(player, self._turn(meeting, player).opponent) for player in meeting.games]
        seats.sort(key=lambda pair: place(pair[0], 0) + place(pair[1], 0))
        for side, players in enumerate(meeting.unopposed):
            for player in players:
                below = (at for at, pair in enumerate(seats) if place(pair[side], -1) > place(player, 0))
                seats.insert(next(below, len(seats)), (0, player) if side else (player, 0))
        if len(seats) > len(self.colours):
            cause = Counted(
                "The event has %(count)s board, but this match has %(games)s games.",
                "The event has %(count)s boards, but this match has %(games)s games.",
                count=len(self.colours),
                games=len(seats),
            )
            raise meeting.refuse(self.source, cause)
        return seats

    def _by_rosters(self, meeting: Meeting) -> Seats:
        seats, boards = self._in_roster_order(meeting), len(self.colours)
        if meeting.teams[0] not in self.source.forfeits.get(meeting.round, {}):
            if len(seats) < boards:
                self._lacks_boards(meeting, len(seats))
            for player in (*meeting.unopposed[0], *meeting.unopposed[1]):
                name = self.source.players[player].name
                message = Message(
                    "%(name)s wins without an opponent, on a board that the file does not give.", name=name
                )
                meeting.warn(self.source, message)
        # The boards that are missing are the lowest that leave the others their colours.
        choices = islice(combinations(range(boards), len(seats)), MOST_ARRANGEMENTS)
        spread = ([dict(zip(used, seats, strict=True)).get(at, (0, 0)) for at in range(boards)] for used in choices)
        arranged = min(spread, key=lambda each: min(self._misfits(meeting, each)))
        by_colour = self._by_colour(meeting, seats) if min(self._misfits(meeting, arranged)) else None
        places = [[self.place[pair[side]] for pair in seats if pair[side] in self.place] for side in (0, 1)]
        if by_colour or any(each != sorted(each) for each in places):
            self.guessed.append(meeting)
        return by_colour or arranged

    def _lacks_boards(self, meeting: Meeting, games: int) -> None:
        counts = {"games": games, "boards": len(self.colours)}
        if self.complete:
            cause = Message(
                "There are too few boards: %(games)s of %(boards)s. Give a line-up with an empty board in record 300.",
                **counts,
            )
            raise meeting.refuse(self.source, cause)
        meeting.warn(self.source, lacking_boards(games, len(self.colours)))

    def _by_colour(self, meeting: Meeting, seats: Seats) -> Seats | None:
        """Each game in turn on the highest free board that has its colours."""
        for colours in (self.colours, self.other_colours):
            arranged = [(0, 0)] * len(colours)
            for pair in sorted(seats, key=lambda pair: not all(pair)):
                had = self._turn(meeting, pair[0]).colour if all(pair) else None
                free = [at for at, colour in enumerate(colours) if not any(arranged[at]) and had in (None, colour)]
                if not free:
                    break
                arranged[free[0]] = pair
            else:
                return arranged
        return None

    def _by_line_ups(self, meeting: Meeting, own: LineUp | None, other: LineUp | None) -> Seats:
        waiting = self._in_roster_order(meeting)
        pair_of = {player: pair for pair in waiting for player in pair if player}
        seats = [[0, 0] for _colour in self.colours]
        for side, line_up in enumerate((own, other)):
            if line_up is None:
                continue
            self._check(meeting, side, line_up, (pair[side] for pair in waiting))
            for board, (seat, player) in enumerate(zip(seats, line_up.players, strict=False), 1):
                opponent = pair_of.get(player, (0, 0))[1 - side]
                if (side and own and seat[1] != player and seat[1]) or (
                    opponent and side and own and seat[0] != opponent
                ):
                    cause = Message("The two line-ups and the games disagree on board %(board)s.", board=board)
                    raise meeting.refuse(self.source, cause, line_up.line)
                seat[side], seat[1 - side] = player, opponent or seat[1 - side]
        seated = {player for seat in seats for player in seat}
        for pair in waiting:  # Those of a team without a line-up who won against an empty board.
            if max(pair) not in seated:
                side = pair.index(max(pair))
                free = [seat for seat in seats if not seat[side]]
                min(free, key=any)[side] = pair[side]
        return [(one, another) for one, another in seats]

    def _check(self, meeting: Meeting, side: int, line_up: LineUp, playing: Iterable[int]) -> None:
        team = self.source.teams[meeting.teams[side]].name
        if len(line_up.players) < len(self.colours) or any(line_up.players[len(self.colours) :]):
            cause = Message(
                "The line-up of %(team)s must have %(boards)s boards, with 0000 for an empty one. It has %(stated)s.",
                team=team,
                boards=len(self.colours),
                stated=len(line_up.players),
            )
            raise meeting.refuse(self.source, cause, line_up.line)
        for player in playing:
            if player and player not in line_up.players:
                name = self.source.players[player].name
                cause = Message("%(name)s has a result, but is not in the line-up of %(team)s.", name=name, team=team)
                raise meeting.refuse(self.source, cause, line_up.line)

    def _boards(self, meeting: Meeting, seats: Seats) -> list[Board]:
        """A board for which the file has no result is lost by both, unless the match has yet to begin."""
        winners = {*meeting.unopposed[0], *meeting.unopposed[1]}
        boards = []
        for pair in seats:
            if pair[0] and (game := self._turn(meeting, pair[0])).opponent:
                boards.append(Board(pair, (game.outcome, self._turn(meeting, pair[1]).outcome), game.postponed))
            elif winners.issuperset(pair):
                one, other = (self.source.players[player].name for player in pair)
                cause = Message("%(one)s and %(other)s both win on the same board.", one=one, other=other)
                raise meeting.refuse(self.source, cause)
            elif winners or meeting.games:
                boards.append(Board(pair, (WON if pair[0] in winners else LOST, WON if pair[1] in winners else LOST)))
            else:
                boards.append(Board(pair))
        return boards

    def _forfeited(
        self, meeting: Meeting, boards: list[Board], outcomes: tuple[Outcome, Outcome], line: int
    ) -> list[Board]:
        boards = [board._replace(outcomes=outcomes) if PENDING in board.outcomes else board for board in boards]
        one, other = (sum(board.outcomes[side] is WON for board in boards) for side in (0, 1))
        all_forfeits = all(board.outcomes[0] in FORFEITS for board in boards)
        if not all_forfeits or outcomes != (WON if one > other else LOST, WON if other > one else LOST):
            cause = Message("The match is given as forfeited, but its boards have another result.")
            raise meeting.refuse(self.source, cause, line)
        return boards

    def _misfits(self, meeting: Meeting, seats: Seats) -> tuple[int, int]:
        """How many games have the wrong colours if the first team has White on board 1, and if it has Black.

        Forfeits are left out, since some files give them no colours.
        """
        games = [(self._turn(meeting, one), due) for (one, _), due in zip(seats, self.colours, strict=True) if one]
        right = [game.colour == due for game, due in games if game.opponent and game.outcome not in FORFEITS]
        return len(right) - sum(right), sum(right)

    def _first_has_white(self, meeting: Meeting, seats: Seats) -> bool:
        """For a match whose games do not show it."""
        if forfeit := self.source.forfeits.get(meeting.round, {}).get(meeting.teams[0]):
            return forfeit.had_white
        for (one, _), due in zip(seats, self.colours, strict=True):
            if one and (colour := self._turn(meeting, one).colour):
                return colour is Colour(due)
        return True
