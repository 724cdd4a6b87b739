"""Round robins by the Berger tables (C.05 Annex 1)."""

from collections.abc import Collection, Mapping

from players.shared.messages import Message
from tournaments.rules.crosstable import Crosstable, Points
from tournaments.rules.pairing.breach import Breach, Rule
from tournaments.rules.pairing.breaches import breaches
from tournaments.rules.pairing.engine import Engine, Pairs
from tournaments.rules.pairing.explanation import Comparison, Explainer, Explanation, Section
from tournaments.rules.pairing.result import NoLegalPairing, Pairing
from tournaments.rules.structures.round_robin import cycle_length

_FIXED = Message(
    "In a round robin the pairing numbers fix every game and its colours before the start. This is what FIDE’s Berger"
    " table gives for these numbers in this round (Handbook C.05, Annex 1)."
)
_DEPARTS = Message(
    "This is not what FIDE’s Berger table gives for these numbers in this round. It was paired by hand, or by another"
    " schedule."
)
_BY_THE_TABLE = Explanation(sections=(Section(None, ((_FIXED,),)),))
_OFF_THE_TABLE = Explanation(comparison=Comparison((_DEPARTS,), differs=True))


def berger_round(players: int, round_number: int, swap_rounds: bool = False) -> list[tuple[int, int]]:
    """(White, Black) by board, for players numbered from 1. In an odd field, whoever meets `players + 1` is free."""
    cycle = cycle_length(players)
    if round_number > cycle:
        return [(black, white) for white, black in berger_round(players, round_number - cycle)]
    if swap_rounds and cycle > 1 and round_number >= cycle - 1:
        # The first cycle's last two rounds change places, so that nobody has one colour three times running.
        round_number = 2 * cycle - 1 - round_number
    last = cycle + 1
    pivot = (round_number - 1) * last // 2
    top_board = (pivot % cycle + 1, last) if round_number % 2 else (last, pivot % cycle + 1)
    return [top_board, *(((pivot + step) % cycle + 1, (pivot - step) % cycle + 1) for step in range(1, last // 2))]


class Berger(Engine):
    automatic = True
    uses_results = False
    by_scoregroups = False

    def pair(self, table: Crosstable) -> Pairing:
        """The table is fixed by the draw, so an absent player is paired all the same, and forfeits."""
        if len(table.players) < 2:
            raise NoLegalPairing(Message("A round robin needs at least two players."))
        if pairing := self.scheduled(table, table.rounds_paired + 1):
            return pairing
        last = table.structure.rounds_for(len(table.players))
        raise NoLegalPairing(Message("The round robin is complete after round %(number)d.", number=last))

    def pair_among(self, table: Crosstable, waiting: Collection[int]) -> Pairing:
        due = self.pair(table)
        boards = tuple((white, black) for white, black in due.boards if white in waiting and black in waiting)
        return Pairing(boards, due.bye if due.bye in waiting else 0)

    def breaches(self, table: Crosstable, boards: Pairs, bye: int = 0) -> list[Breach]:
        due = self.scheduled(table, table.rounds_paired + 1)
        departures = [pair for pair in boards if not due or pair not in due.boards]
        return [*breaches(table, departures, bye), *(Breach(Rule.OFF_SCHEDULE, pair) for pair in departures[:1])]

    def explain(self, table: Crosstable) -> Explainer:
        due = self.scheduled(table, table.rounds_paired + 1)
        given = {*due.boards, (due.bye,)} if due else set()
        return lambda played, seated: _BY_THE_TABLE if seated in given else _OFF_THE_TABLE

    def board_order(self, table: Crosstable, boards: Pairs, scores: Mapping[int, Points]) -> Pairs:
        """The table's order. Games that are not the table's stay as they are."""
        due, games = self.scheduled(table, table.rounds_paired + 1), set(boards)
        in_order = [pair for pair in due.boards if pair in games] if due else []
        return in_order if len(in_order) == len(games) else boards

    def scheduled(self, table: Crosstable, round_number: int) -> Pairing | None:
        players, cycles = len(table.players), table.structure.meetings
        if round_number > cycles * cycle_length(players):
            return None
        numbers = [*table.players, 0]
        due = berger_round(players, round_number, self.options.get("swap_rounds", False))
        pairs = [(numbers[white - 1], numbers[black - 1]) for white, black in due]
        return Pairing(tuple(pair for pair in pairs if all(pair)), sum(sum(pair) for pair in pairs if not all(pair)))
