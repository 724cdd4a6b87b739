"""The checks that a tournament's players pass, whatever file they come from."""

from functools import lru_cache

from players.formats import facts
from players.rules.people import FIDE_IDS, MAX_RATING
from players.shared.refusals import BadFile
from tournaments.formats.reading import Doubt
from tournaments.rules.crosstable import Player

ARENA_TITLES = ("AGM", "AIM", "AFM", "ACM")  # won online; they do not count as titles
SHARLY_TITLES = {"GF": "WGM", "MF": "WIM", "FF": "WFM", "CF": "WCM"}


@lru_cache(64)
def known_title(text: str) -> str | None:
    try:
        return "" if text in ARENA_TITLES else SHARLY_TITLES.get(text) or facts.read_title(text)
    except ValueError:
        return None


def read_title(text: str, line: int, doubts: list[Doubt]) -> str:
    title = known_title(text.strip().upper())
    if title is None:
        doubts.append(Doubt(f"“{text.strip()[:30]}” is no FIDE title and is left out.", line))
    return title or ""


def read_rating(text: str, name: str, line: int) -> int:
    text = text.strip() or "0"
    if text.isdecimal() and len(text) <= 4 and int(text) <= MAX_RATING:
        return int(text)
    try:
        return facts.read_rating(text)
    except ValueError as error:
        raise BadFile(f"{name}: {error}.", line) from None


def read_fide_id(text: str, line: int, doubts: list[Doubt]) -> int:
    text = text.strip()
    if not text.strip("0-?"):
        return 0
    if (number := facts.whole_number(text) or 0) in FIDE_IDS:
        return number
    doubts.append(Doubt(f"“{text[:30]}” is no FIDE ID and is left out.", line))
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
