"""The questions that every structure answers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Set
from typing import TYPE_CHECKING

from players.shared.messages import Message
from tournaments.rules.crosstable import Crosstable, Outcome
from tournaments.rules.format import Options

if TYPE_CHECKING:
    from tournaments.rules.structures.tally import Tally


class Structure(ABC):
    """The main attributes have no defaults, so that a new structure cannot pass for a Swiss by leaving one out."""

    fixed_field: bool
    """Nobody joins once round 1 is paired, and the number of rounds follows from the number of players."""

    fixed_schedule: bool
    """The draw settles every game. Rounds can be published ahead, and whoever is absent is paired and forfeits."""

    all_play_all: bool
    """Forfeits count as games in tie-breaks (C.07 art. 15.2), and the crosstable is a grid."""

    takes_requests: bool
    """Players can ask for byes, and to be kept apart."""

    odd_one_out: Outcome
    """What a round brings the player who is left over in an odd field."""

    meetings: int
    """How often two players may meet."""

    default_tiebreaks: tuple[str, ...]
    forbidden_tiebreaks: frozenset[str]

    bye_names: Mapping[Outcome, Message] = {}
    """For the byes that mean something else here than the points they bring."""

    bye_marks: Mapping[Outcome, str] = {}
    """What a grid shows for them."""

    eliminates = False
    """Losers are out. A round waits for every winner of the one before, and there is a bracket to show."""

    pairs_by_tally = False
    """Lists of pairings give the tally's score beside a name, rather than the points."""

    for_teams = False
    """Its competitors have two scores and several boards, which more tie-breaks go by."""

    def __init__(self, options: Options) -> None:
        self.options = options

    @property
    def absent_forfeit(self) -> bool:
        """Whoever has withdrawn is paired all the same, and loses by forfeit."""
        return self.fixed_schedule or self.eliminates

    def left_out(self, table: Crosstable) -> Set[int]:
        """The pairing numbers of those who have lost the right to play the table's next round."""
        return frozenset()

    def tally(self, table: Crosstable) -> "Tally":
        """What the standings go by after the table's rounds. Tie-breaks only order those whom it leaves level."""
        from tournaments.rules.structures.tally import Tally  # `arpad pair` starts without it

        return self.own_tally(table) or Tally(table.scores())

    def own_tally(self, table: Crosstable) -> "Tally | None":
        """None for a structure that ranks by game points."""
        return None

    @abstractmethod
    def rounds_for(self, players: int) -> int | None:
        """The rounds that this field needs, or None if the organiser chooses."""

    @abstractmethod
    def strikes_out(self, games: int, players: int) -> bool:
        """Whether someone who leaves after so many games is taken out of the standings."""

    @abstractmethod
    def trf_type(self, *, by_hand: bool) -> tuple[str, str]:
        """The texts of TRF's records 092 and 192."""
