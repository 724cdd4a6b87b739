"""The check of the rating report, in words."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.formats.time_control import coded_time_control
from tournaments.models import Tournament
from tournaments.rules.crosstable import Crosstable, Player
from tournaments.rules.report import Lack, check_report

# Each with the name of the page that mends it.
WORDS = {
    Lack.GAMES: (gettext_lazy("No round has been played."), "manage-rounds"),
    Lack.RESULTS: (gettext_lazy("Results are missing in these rounds:"), "manage-rounds"),
    Lack.PLACE: (gettext_lazy("The place is missing."), "settings"),
    Lack.FEDERATION: (gettext_lazy("The host federation is missing."), "settings"),
    Lack.CHIEF_ARBITER: (gettext_lazy("The chief arbiter is missing."), "settings"),
    Lack.TIME_CONTROL: (
        gettext_lazy("The time control must read like 90+30, or 90/40+30+30 for two periods."),
        "settings",
    ),
    Lack.ROUND_DATES: (gettext_lazy("These rounds have no date between the first and the last day:"), "manage-hall"),
    Lack.FIDE_IDS: (gettext_lazy("Players without a FIDE ID"), ""),
    Lack.DISTINCT_IDS: (gettext_lazy("Players who share a FIDE ID"), ""),
    Lack.ARBITERS_ID: (gettext_lazy("The chief arbiter's FIDE ID should follow the name."), "settings"),
    Lack.PLAYERS_FEDERATIONS: (gettext_lazy("Players without a federation"), ""),
    Lack.BIRTH_YEARS: (gettext_lazy("Players without a year of birth"), ""),
    Lack.SEXES: (gettext_lazy("Players whose sex is not given"), ""),
}
NAMED = 10


class Remark(NamedTuple):
    rejected: bool
    text: str
    page: str = ""
    players: tuple[Player, ...] = ()

    def __str__(self) -> str:
        names = "; ".join(player.name for player in self.players[:NAMED]) + "; …" * (len(self.players) > NAMED)
        return f"{self.text} ({len(self.players)}): {names}" if names else self.text


def report_remarks(tournament: Tournament, table: Crosstable) -> list[Remark]:
    remarks = []
    if tournament.rated_on != "fide":
        text = _("The tournament is not rated on FIDE's list, so the ratings in the report may not be FIDE's.")
        remarks.append(Remark(False, text, "settings"))
    for lack, players, rounds in check_report(table, bool(coded_time_control(table.details.time_control))):
        words, page = WORDS[lack]
        text = f"{words} {', '.join(map(str, rounds))}." if rounds else str(words)
        remarks.append(Remark(lack.rejected, text, page, players))
    return remarks
