"""A draft seen against the tournament as it is now: who is left over, and what has changed since it was paired."""

import json
from collections.abc import Iterable
from functools import cached_property
from hashlib import blake2b

from players.shared.messages import Message, some_names
from tournaments.models import Round, Tournament
from tournaments.models.games import seating_of, store_seating
from tournaments.models.history import as_stored, rests_on_results
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Colour, Crosstable, Outcome, Player, Points
from tournaments.rules.pairing import Pairing
from tournaments.rules.pairing.broken_rules import broken_rules
from tournaments.rules.pairing.engine import Pairs
from tournaments.rules.pairing.history import entrants
from tournaments.rules.pairing.paired_on import snapshots
from tournaments.rules.seating import Pair, Seating, assign_boards
from tournaments.rules.teams.projection import competitors_of, for_pairing, team_table
from tournaments.rules.teams.rules import Score

CHANGES = {
    "players": Message("The players to be paired, or their order, have changed since this draft was made."),
    "results": Message("A result or a score has changed since this draft was made."),
    "rules": Message("The pairing's settings have changed since this draft was made."),
    "options": Message("The format’s options have changed since this draft was made."),
}


def digest(value: object) -> str:
    """Of the value's JSON, which stays the same when classes are renamed or gain a field."""
    return blake2b(json.dumps(value).encode(), digest_size=8).hexdigest()


def seating_digest(seating: Seating) -> str:
    """The same for seatings that differ only in their boards' numbers and their requested byes."""
    return digest((sorted(seating.boards.values()), seating.pairing_byes))


def basis_of(tournament: Tournament, table: Crosstable) -> dict[str, str]:
    """Digests of all that the pairing of the table's next round depends on."""
    table = for_pairing(table)
    players, number = table.players.values(), table.rounds_paired + 1
    if not table.engine.automatic:
        return {}
    if not table.engine.uses_results:
        return {"players": digest([player.id for player in players])}
    last, everyone = table.rounds == number, table.structure.absent_forfeit
    apart = [sorted(s.numbers) for s in table.separations if s.first_round <= number <= s.last_round]
    ids = {0: 0} | {player.number: player.id for player in players}
    # Players go by id and missed rounds are left out, so that renumbering or a late entry is no change of results.
    turns = sorted(
        (
            player.id,
            index,
            ids[turn.opponent],
            turn.colour,
            *[game.outcome.replace(Outcome.PENDING, Outcome.DRAW) for game in turn.each_game],
        )
        for player in players
        for index, turn in enumerate(player.turns)
        if turn.outcome is not Outcome.ZERO_BYE
    )
    adjustments = sorted((p.id, p.adjustments) for p in players if p.adjustments)
    results: tuple[object, ...] = turns, adjustments
    if table.teams:  # A match's outcome does not tell its game points.
        for score in Score:
            results += (
                sorted((ids[team], points) for team, points in team_table(table, score).scores().items() if points),
            )
    return {
        "players": digest([player.id for player in players if everyone or number not in dict(player.byes_ahead)]),
        "results": digest(results),
        "rules": digest((table.scoring, table.initial_colour, last, apart, tournament.accelerated)),
        "options": digest(sorted(table.format.options.items())),
    }


def repeated_games(table: Crosstable, boards: Pairs) -> list[Message]:
    """The Berger table repeats a game if earlier rounds, imported or changed by hand, departed from it."""
    if not table.structure.all_play_all:
        return []
    most, found = table.structure.meetings, []
    for white, black in boards:
        one, other = table.players[white], table.players[black]
        met = {number: turn for number, turn in enumerate(one.turns, 1) if turn.opponent == other.number}
        as_white = [number for number, turn in met.items() if turn.colour is Colour.WHITE]
        if len(met) >= most or 2 * len(as_white) >= most:
            found.append(
                Message(
                    "%(one)s and %(other)s were already paired in round %(round)d.",
                    one=one.name,
                    other=other.name,
                    round=max(as_white or met),
                )
            )
    return found


class Draft:
    """A round whose seating is being worked on. `table` is the tournament before that round."""

    def __init__(self, tournament: Tournament, round_: Round, table: Crosstable | None = None) -> None:
        self.tournament, self.round = tournament, round_
        self.table = competitors_of(table or load_crosstable(tournament)).after(round_.number - 1)
        self.players = {player.id: player for player in self.table.players.values()}
        self.seating = seating_of(round_)

    @cached_property
    def absent(self) -> dict[int, Outcome]:
        """Those who have withdrawn, asked for a bye or been knocked out, with what the round brings them."""
        ahead = ((pk, dict(player.byes_ahead).get(self.round.number)) for pk, player in self.players.items())
        return dict.fromkeys(self.knocked_out, Outcome.ZERO_BYE) | {pk: bye for pk, bye in ahead if bye}

    @cached_property
    def knocked_out(self) -> set[int]:
        return {self.table.players[number].id for number in self.table.structure.left_out(self.table)}

    @property
    def leftovers(self) -> list[Player]:
        """Those who are present and have neither an opponent nor a bye."""
        placed = {*self.seating.board_of, *self.seating.byes, *self.absent}
        return [player for pk, player in self.players.items() if pk not in placed]

    @cached_property
    def basis(self) -> dict[str, str]:
        return basis_of(self.tournament, self.table)

    @property
    def stamp(self) -> str:
        """Names the draft as a page shows it, warnings included."""
        return f"{self.round.stamp}.{digest((self.basis, self.absent, len(self.players), self.seating))}"

    def staleness(self) -> list[Message]:
        """What has changed since the draft was made."""
        found = [CHANGES[part] for part, now in self.basis.items() if self.round.basis.get(part, now) != now]
        seated = {*self.seating.board_of, *self.seating.pairing_byes}
        gone = [self.players[pk].name for pk in self.absent if pk in seated]
        if gone and not self.table.structure.absent_forfeit:
            found.append(Message("Paired, although withdrawn or given a bye: %(names)s.", names=some_names(gone)))
        return found

    def repeated_games(self) -> list[Message]:
        return repeated_games(self.table, self.numbered(self.seating.boards.values()))

    def broken_rules(self, pairs: Iterable[Pair], byes: Iterable[int]) -> list[Message]:
        return broken_rules(self.table, self.numbered(pairs), [self.players[pk].number for pk in byes])

    def numbered(self, pairs: Iterable[Pair]) -> Pairs:
        return [(self.players[white].number, self.players[black].number) for white, black in pairs]

    def record_basis(self) -> None:
        """Keeps what the round is paired on, for `store` to save."""
        if rests_on_results(self.table):
            ids = {player.number: pk for pk, player in self.players.items()}
            self.round.paired_on = as_stored(*snapshots(self.table, [self.round.number], ids))

    def with_pairing(self, seating: Seating, pairing: Pairing) -> Seating:
        """The seating with the engine's boards and bye added."""
        players = self.table.players
        pairs = [(players[white].id, players[black].id) for white, black in pairing.boards]
        seating = seating.with_pairs(pairs, self.tournament.first_table)
        bye = self.table.structure.odd_one_out
        free = {players[number].id: bye for number in pairing.byes}
        seating = seating.without(free)
        return Seating(seating.boards, {**seating.byes, **free})

    @cached_property
    def fixed_boards(self) -> dict[int, int]:
        pinned = self.tournament.competitors.filter(fixed_board__isnull=False)
        return {pk: board for pk, board in pinned.values_list("id", "fixed_board") if board}

    @cached_property
    def scores(self) -> dict[int, Points]:
        """By pairing number, as the pairing sees them: with virtual points, and unfinished games as draws."""
        everyone = {number: player._replace(byes_ahead=()) for number, player in self.table.players.items()}
        return {entrant.number: entrant.score for entrant in entrants(self.table._replace(players=everyone))}

    def in_order(self, seating: Seating) -> Seating:
        """Boards numbered without gaps and around the fixed ones, in the engine's order."""
        numbers = self.numbered(seating.boards[board] for board in sorted(seating.boards))
        everyone = self.table.players
        in_order = self.table.engine.board_order(self.table, numbers, self.scores)
        pairs = [(everyone[white].id, everyone[black].id) for white, black in in_order]
        return Seating(assign_boards(pairs, self.fixed_boards, self.tournament.first_table), seating.byes)

    def store(self, seating: Seating) -> None:
        """Writes the seating, and saves the round."""
        store_seating(self.round, self.seating, seating, self.table.match_rules)
        self.seating = seating
        self.round.version += 1
        as_paired = self.round.basis.get("pairing") == seating_digest(seating)
        self.round.changed_by_hand = not as_paired and self.table.engine.automatic
        self.round.save()
