"""Record 172, and the lines that give national ratings and IDs under a federation's code."""

import re
from collections.abc import Iterator

from players.rules.names import tidy
from players.shared.messages import Message
from tournaments.formats.people import read_rating
from tournaments.formats.trf.player_lines import realign
from tournaments.formats.trf.records import Records
from tournaments.rules.crosstable import Crosstable


def national_lines(table: Crosstable) -> Iterator[str]:
    """Sex, name and birth are left out, as record 001 has them."""
    if federation := table.details.national_list:
        yield f"172 {federation} {table.details.seeding_method or 'OTHER'}"
        for number, player in table.players.items():
            if player.national_rating or player.national_id:
                yield f"{federation} {number:4}{player.national_rating or '':>44}{player.national_id:>16}"


def with_national_ratings(table: Crosstable, records: Records) -> Crosstable:
    """Some programs write a method and no federation. Then there are no lines to look for."""
    found = re.match(r"([A-Z]{3})\b ?([A-Z]*)", records.one("172").data.upper())
    if not found or found[0] == "NRO":
        return table
    federation, method = found.groups()
    players = dict(table.players)
    for record in records.all(federation):
        line, text = record
        if (number := record.number(text[3:8])) not in players:
            unknown = Message("No player has the starting rank %(number)s, so the line is left out.", number=number)
            records.warn(unknown, line)
            continue
        text = text if text.isascii() else realign(text)[1]
        if text[47:48].strip() or text[52:53].strip():
            raise record.refuse(Message("The national rating must stand in columns 49 to 52."))
        national_id = tidy(text[57:68])
        players[number] = players[number]._replace(
            national_rating=read_rating(text[48:52], players[number].name, line),
            national_id=national_id.upper() if national_id.isascii() and national_id != "0" else "",
        )
    return table._replace(
        players=players, details=table.details._replace(national_list=federation, seeding_method=method)
    )
