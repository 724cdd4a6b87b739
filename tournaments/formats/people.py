"""The checks that a tournament's players pass, whatever file they come from."""

from players.rules.errors import BadFile
from tournaments.formats.reading import Doubt
from tournaments.rules.crosstable import Player

MAX_RATING = 4000
FIDE_IDS = range(100_000, 10**11)  # FIDE's have six digits or more; shorter ones are national numbers

OLD_TITLES = {"G": "GM", "M": "IM", "F": "FM", "C": "CM"}
TITLES = {
    **{title: title for title in ("", "GM", "IM", "FM", "CM", "WGM", "WIM", "WFM", "WCM")},
    **OLD_TITLES,
    **{spelling: f"W{title}" for code, title in OLD_TITLES.items() for spelling in (f"W{code}", f"{code}F")},
    **dict.fromkeys(("-", "?", "AGM", "AIM", "AFM", "ACM"), ""),  # online arena titles do not count
}


def read_title(text: str, line: int, doubts: list[Doubt]) -> str:
    title = TITLES.get(text.strip().upper())
    if title is None:
        doubts.append(Doubt(f"“{text.strip()}” is not one of FIDE's titles and is left out.", line))
    return title or ""


def read_rating(text: str, name: str, line: int) -> int:
    text = text.strip()
    if text.isdecimal() and len(text) <= 4 and int(text) <= MAX_RATING:
        return int(text)
    if text.strip("-?").lower() in ("", "unr", "unrated"):
        return 0
    raise BadFile(f"{name} has the rating “{text}”. A rating is a whole number up to {MAX_RATING}.", line)


def read_fide_id(text: str, line: int, doubts: list[Doubt]) -> int:
    text = text.strip()
    if text.isdecimal() and len(text) <= 11 and int(text) in FIDE_IDS:
        return int(text)
    if text.strip("0-?"):
        doubts.append(Doubt(f"“{text}” is no FIDE ID and is left out.", line))
    return 0


def check_twins(players: dict[int, Player], lines: dict[int, int], doubts: list[Doubt]) -> None:
    """Refuses the same person twice, and takes away an ID that different people share."""
    by_id: dict[int, Player] = {}
    by_name: dict[str, Player] = {}
    for player in list(players.values()):
        line = lines[player.number]
        namesake = by_name.setdefault(player.name, player)
        holder = by_id.setdefault(player.fide_id, player) if player.fide_id else player
        if holder is not player and holder.name.casefold() == player.name.casefold():
            raise BadFile(f"{player.name} is listed twice: here and on line {lines[holder.number]}.", line)
        if holder is not player:
            doubts.append(Doubt(f"{holder.name} has the FIDE ID {player.fide_id} too, so neither keeps it.", line))
            for twin in (holder, player):
                players[twin.number] = twin._replace(fide_id=0)
        if namesake is not player:
            other = lines[namesake.number]
            doubts.append(Doubt(f"{player.name} is also on line {other}. They are taken as two people.", line))
