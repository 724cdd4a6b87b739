"""The ranks that a TRF states, and how much of the order behind them can be worked out from the file."""

from typing import NamedTuple

from players.shared.messages import Message
from tournaments.formats.reading import Reading
from tournaments.formats.trf.header import listed_tiebreaks
from tournaments.formats.trf.player_lines import realign
from tournaments.formats.trf.records import NOTE, Records
from tournaments.formats.trf.teams.records import team_rank
from tournaments.formats.trf.writer import UNSTATED_DECISIONS
from tournaments.rules.crosstable import Crosstable
from tournaments.rules.tiebreaks.codes import parse, usable
from tournaments.rules.tiebreaks.definition import Kind


class StatedRanks(NamedTuple):
    ranks: dict[int, int]  # by pairing number; empty where there is nothing to check
    tiebreaks: tuple[str, ...] = ()  # the file's list, as far as it can be followed
    caveat: Message | None = None


def read_ranks(text: str, reading: Reading) -> StatedRanks:
    records, table = Records(text), reading.table.competitors
    record = records.last("202", "212")
    listed = listed_tiebreaks(record)
    codes = [code for code in listed if code != "PTS"]
    ranks = _ranks(records, reading)
    if not codes or _repeat_start_order(ranks, reading):
        return StatedRanks({})
    comments = [each.text for each in records.all("###")]
    noted = any(comment.startswith(f"{NOTE}0 ") for comment in comments)
    needs_notes = UNSTATED_DECISIONS in comments or table.structure.tally(table).heading
    if (record.code == "212" and listed[0] != "PTS") or (needs_notes and not noted):
        return StatedRanks(
            {}, caveat=Message("The ranks are not checked: they rest on more than points and tie-breaks.")
        )
    for at, code in enumerate(codes):
        if len(usable(codes[: at + 1], table.structure)) <= at or not _has_values(code, table):
            caveat = Message("The ranks are checked only up to %(code)s, which cannot be worked out.", code=code[:40])
            return StatedRanks(ranks, tuple(codes[:at]), caveat)
    return StatedRanks(ranks, tuple(codes))


def _ranks(records: Records, reading: Reading) -> dict[int, int]:
    """Columns 86 to 89 of a player's record, or 69 to 71 of a team's."""
    if reading.table.teams:
        fields = {record.number(record.text[3:7]): team_rank(record) for record in records.all("310")}
    else:
        own = {in_file: number for number, in_file in reading.file_numbers.items()}
        fields = {}
        for record in records.all("001"):
            number, text = record.number(record.text[3:8]), record.text
            fields[own.get(number, number)] = (text if text.isascii() else realign(text)[1])[85:89].strip()
    return {number: int(text) for number, text in fields.items() if text.isdecimal() and int(text)}


def _repeat_start_order(ranks: dict[int, int], reading: Reading) -> bool:
    """Many programs fill the column in that way, in a file that is meant for a pairing engine."""
    places = {number: place for place, number in enumerate(reading.table.competitors.players, 1)}
    return any(all(rank == order.get(n, n) for n, rank in ranks.items()) for order in (places, reading.file_numbers))


def _has_values(code: str, table: Crosstable) -> bool:
    """The records say neither what the unrated count as, nor which values the arbiter has typed in."""
    definition = parse(code).definition
    if definition.kind is Kind.TYPED:
        return any(player.typed_tiebreak is not None for player in table.players.values())
    return table.rating_tiebreaks_apply or not definition.needs_ratings
