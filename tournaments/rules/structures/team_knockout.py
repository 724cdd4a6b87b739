"""The knockout as teams play it."""

from tournaments.rules.structures.knockout import Knockout


class TeamKnockout(Knockout):
    for_teams = True

    def trf_type(self, *, by_hand: bool) -> tuple[str, str]:
        return "Team: Knockout", "CUSTOM_TEAM_KNOCKOUT"
