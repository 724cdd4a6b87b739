"""The Swiss and the round robin as teams play them."""

from tournaments.rules.structures.round_robin import RoundRobin
from tournaments.rules.structures.swiss import Swiss
from tournaments.rules.teams.rules import TeamRules


class TeamSwiss(Swiss):
    for_teams = True
    default_tiebreaks = ("MPvGP", "EDE", "EMGSB/C1", "BH/C1")

    def trf_type(self, *, by_hand: bool) -> tuple[str, str]:
        rules = TeamRules.from_options(self.options)
        if by_hand:
            return "Team: Swiss-System", f"CUSTOM_TEAM_SWISS_{rules.primary}".upper()
        colour_type = "" if rules.colour_type == "none" else f"_TYPE{rules.colour_type}"
        secondary = f"_{rules.primary.other}" if rules.secondary_for_colours else ""
        return "Team: Swiss-System", f"FIDE_TEAM{colour_type}_{rules.primary}{secondary}".upper()


class TeamRoundRobin(RoundRobin):
    for_teams = True
    default_tiebreaks = ("MPvGP", "EDE", "EMMSB", "EGGSB")
    forbidden_tiebreaks = RoundRobin.forbidden_tiebreaks | {"SSSC"}  # which rests on Buchholz

    def trf_type(self, *, by_hand: bool) -> tuple[str, str]:
        _, code = super().trf_type(by_hand=by_hand)
        return "Team: Round-Robin", code.replace("_", "_TEAM_", 1)
