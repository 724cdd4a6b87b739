"""A cup: the loser of a match is out, and the winners meet until one is left."""

from players.shared.messages import Message
from tournaments.rules.crosstable import Crosstable, Outcome
from tournaments.rules.knockout.bracket import Bracket, rounds_needed
from tournaments.rules.knockout.places import Places
from tournaments.rules.structures.structure import Structure


class Knockout(Structure):
    fixed_field = True
    fixed_schedule = False
    all_play_all = False
    takes_requests = False
    eliminates = True
    odd_one_out = Outcome.PAIRING_BYE
    meetings = 1
    default_tiebreaks = ("PTS",)
    forbidden_tiebreaks = frozenset[str]()
    bye_names = {Outcome.PAIRING_BYE: Message("Bye"), Outcome.ZERO_BYE: Message("No match")}
    bye_marks = {Outcome.PAIRING_BYE: "+"}

    def own_tally(self, table: Crosstable) -> Places:
        return Places(Bracket(table))

    def left_out(self, table: Crosstable) -> set[int]:
        due = Bracket(table).with_third_place(table.rounds_paired + 1)
        return table.players.keys() - {side for meeting in due for side in meeting.sides}

    def rounds_for(self, players: int) -> int:
        return rounds_needed(players)

    def strikes_out(self, games: int, players: int) -> bool:
        return False

    def trf_type(self, *, by_hand: bool) -> tuple[str, str]:
        return "Individual: Knockout", "CUSTOM_KNOCKOUT"
