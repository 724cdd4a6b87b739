"""The part of `arpad verify` that checks a file's ranks against its own list of tie-breaks."""

from players.shared.messages import Counted, Message
from tournaments.formats.reading import Reading
from tournaments.formats.trf.ranks import read_ranks
from tournaments.formats.warnings import FileWarning
from tournaments.rules.rank_check import check_ranks
from tournaments.rules.standings import Standing

RANKS_SHOWN = 10


def rank_differences(text: str, reading: Reading) -> tuple[list[Message], list[FileWarning]]:
    """The faults in a TRF's ranks, and remarks that are no faults."""
    stated = read_ranks(text, reading)
    remarks = [stated.caveat] if stated.caveat else []
    if not stated.ranks:
        return [], list(map(FileWarning, remarks))
    ranking, wrong, left_level = check_ranks(reading.table, stated.ranks, stated.tiebreaks)

    def facts(ahead: Standing, behind: Standing) -> dict[str, object]:
        gap, one, other = ranking.gap(ahead, behind), ahead.player.number, behind.player.number
        if column := gap.by_column:
            on: Message | str = column.tiebreak.code
            values = [column.text(column.workings[number].value) or "–" for number in (one, other)]
        elif gap.by_points:
            on, values = ranking.tally.heading or "PTS", [ranking.tally.text(each.score) for each in (ahead, behind)]
        else:
            on = Message("the play-off")
            values = [
                str(ranking.played_off.get(each.player.number) or each.player.play_off) for each in (ahead, behind)
            ]
        return {
            "ahead": reading.file_numbers.get(one, one),
            "behind": reading.file_numbers.get(other, other),
            "its_rank": stated.ranks[one],
            "other_rank": stated.ranks[other],
            "on": on,
            "its_value": values[0],
            "other_value": values[1],
        }

    faults: list[Message] = [
        Message(
            "ranks differ: the file gives rank %(its_rank)s to no. %(ahead)s and rank %(other_rank)s to no. %(behind)s,"
            " but no. %(ahead)s is ahead on %(on)s (%(its_value)s against %(other_value)s)",
            **facts(*pair),
        )
        for pair in wrong[:RANKS_SHOWN]
    ]
    if more := len(wrong) - len(faults):
        faults.append(
            Counted("ranks differ in %(count)s more place", "ranks differ in %(count)s more places", count=more)
        )
    if left_level:
        remarks.append(
            Message(
                "Some share a rank although the tie-breaks separate them, such as no. %(ahead)s and no. %(behind)s.",
                ahead=facts(*left_level[0])["ahead"],
                behind=facts(*left_level[0])["behind"],
            )
        )
    return faults, list(map(FileWarning, remarks))
