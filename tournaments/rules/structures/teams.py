"""The Swiss and the round robin as teams play them."""

from tournaments.rules.structures.round_robin import RoundRobin
from tournaments.rules.structures.swiss import Swiss


class TeamSwiss(Swiss):
    def trf_type(self, *, by_hand: bool) -> tuple[str, str]:
        return "Team: Swiss-System", "CUSTOM_TEAM_SWISS" if by_hand else "FIDE_TEAM"


class TeamRoundRobin(RoundRobin):
    def trf_type(self, *, by_hand: bool) -> tuple[str, str]:
        by_cycles = {1: "FIDE_TEAM_ROUNDROBIN", 2: "FIDE_TEAM_DOUBLEROUNDROBIN"}
        code = by_cycles.get(self.meetings, f"BERGER_TEAM_ROUNDROBIN_G{self.meetings}")
        return "Team: Round-Robin", "CUSTOM_TEAM_ROUNDROBIN" if by_hand else code
