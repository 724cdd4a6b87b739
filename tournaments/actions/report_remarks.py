"""The check of the rating report, in words."""

from typing import NamedTuple

from players.shared.messages import Counted, Message
from tournaments.formats.time_control import coded_time_control
from tournaments.models import Tournament
from tournaments.models.fide_terms import is_rated_monthly
from tournaments.models.other_lists import from_another_month
from tournaments.models.rating import rules_of
from tournaments.rules.crosstable import Crosstable, Player
from tournaments.rules.report import Finding, Missing, check_report

NAMED = 10
PAGES = {
    Missing.GAMES: "manage-rounds",
    Missing.RESULTS: "manage-rounds",
    Missing.ROUND_DATES: "manage-hall",
}
"""Where each is put right, if not in the settings or in the players' entries."""

SENTENCES = {
    Missing.GAMES: Message("No round has been played."),
    Missing.PLACE: Message("The place is missing."),
    Missing.FEDERATION: Message("The host federation is missing."),
    Missing.CHIEF_ARBITER: Message("The chief arbiter is missing."),
    Missing.TIME_CONTROL: Message("The time control must read like 90+30, or 90/40+30+30 for two periods."),
    Missing.FIDE_IDS: Message("Players without a FIDE ID"),
    Missing.DISTINCT_IDS: Message("Players who share a FIDE ID"),
    Missing.ARBITERS_ID: Message("The chief arbiter's FIDE ID should follow the name."),
    Missing.PLAYERS_FEDERATIONS: Message("Players without a federation"),
    Missing.BIRTH_YEARS: Message("Players without a year of birth"),
    Missing.SEXES: Message("Players whose sex is not given"),
}


class Remark(NamedTuple):
    rejected: bool
    text: Message
    page: str = "settings"
    players: tuple[Player, ...] = ()

    def with_names(self) -> Message:
        if not self.players:
            return self.text
        names = "; ".join(player.name for player in self.players[:NAMED]) + "; …" * (len(self.players) > NAMED)
        return Message("%(heading)s (%(count)s): %(names)s", heading=self.text, count=len(self.players), names=names)

    def __str__(self) -> str:
        return str(self.with_names())


def report_remarks(tournament: Tournament, table: Crosstable) -> list[Remark]:
    remarks = []
    if tournament.rated_on != "fide":
        text = Message("The tournament is not rated on FIDE's list, so the ratings in the report may not be FIDE's.")
        remarks.append(Remark(False, text))
    if text_on_month := from_another_month(tournament):
        remarks.append(Remark(False, text_on_month, "rating-lists"))
    if (rules := rules_of(tournament)) and (strong := [p for p in table.players.values() if rules.too_fast(p.rating)]):
        text = Message("Players whose games are not rated, because the time control is too fast for their rating")
        remarks.append(Remark(False, text, players=tuple(strong)))
    for finding in check_report(table, bool(coded_time_control(table.details.time_control))):
        if finding.missing is Missing.RESULTS and is_rated_monthly(tournament):
            continue  # a monthly report holds whatever has been played
        page = PAGES.get(finding.missing, "settings")
        remarks.append(Remark(finding.missing.rejected, _sentence(finding), page, finding.players))
    return remarks


def _sentence(finding: Finding) -> Message:
    if finding.missing is Missing.RESULTS:
        return Counted(
            "Results are missing in round %(rounds)s.",
            "Results are missing in these rounds: %(rounds)s.",
            count=len(finding.rounds),
            rounds=finding.rounds,
        )
    if finding.missing is Missing.ROUND_DATES:
        return Counted(
            "Round %(rounds)s has no date between the first and the last day.",
            "These rounds have no date between the first and the last day: %(rounds)s.",
            count=len(finding.rounds),
            rounds=finding.rounds,
        )
    return SENTENCES[finding.missing]
