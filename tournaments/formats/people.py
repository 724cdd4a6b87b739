"""The checks that a tournament's players pass, whatever file they come from."""

from functools import lru_cache

from players.formats import facts
from players.rules.people import FIDE_IDS, MAX_RATING
from players.shared.messages import Message
from players.shared.refusals import BadFile
from tournaments.formats.warnings import FileWarning
from tournaments.rules.crosstable import Player

ARENA_TITLES = ("AGM", "AIM", "AFM", "ACM")  # won online; they do not count as titles
SHARLY_TITLES = {"GF": "WGM", "MF": "WIM", "FF": "WFM", "CF": "WCM"}


@lru_cache(64)
def known_title(text: str) -> str | None:
    try:
        return "" if text in ARENA_TITLES else SHARLY_TITLES.get(text) or facts.read_title(text)
    except ValueError:
        return None


def read_title(text: str, line: int, warnings: list[FileWarning]) -> str:
    title = known_title(text.strip().upper())
    if title is None:
        warnings.append(
            FileWarning(Message("“%(text)s” is no FIDE title and is left out.", text=text.strip()[:30]), line)
        )
    return title or ""


def read_rating(text: str, name: str, line: int) -> int:
    text = text.strip() or "0"
    if text.isdecimal() and len(text) <= 4 and int(text) <= MAX_RATING:
        return int(text)
    try:
        return facts.read_rating(text)
    except facts.BadValue as error:
        raise BadFile(error.about(name), line) from None


def read_fide_id(text: str, line: int, warnings: list[FileWarning]) -> int:
    text = text.strip()
    if not text.strip("0-?"):
        return 0
    if (number := facts.whole_number(text) or 0) in FIDE_IDS:
        return number
    warnings.append(FileWarning(Message("“%(text)s” is no FIDE ID and is left out.", text=text[:30]), line))
    return 0


def check_duplicates(players: dict[int, Player], lines: dict[int, int], warnings: list[FileWarning]) -> None:
    """Refuses the same person twice, and takes away an ID that different people share."""
    by_id: dict[int, Player] = {}
    by_name: dict[str, Player] = {}
    for player in list(players.values()):
        line = lines[player.number]
        namesake = by_name.setdefault(player.name, player)
        holder = by_id.setdefault(player.fide_id, player) if player.fide_id else player
        if holder is not player and holder.name.casefold() == player.name.casefold():
            cause = Message(
                "%(name)s is listed twice: here and on line %(line)s.", name=player.name, line=lines[holder.number]
            )
            raise BadFile(cause, line)
        if holder is not player:
            message = Message(
                "%(name)s has the FIDE ID %(id)s too, so neither keeps it.", name=holder.name, id=player.fide_id
            )
            warnings.append(FileWarning(message, line))
            for sharer in (holder, player):
                players[sharer.number] = sharer._replace(fide_id=0)
        if namesake is not player:
            message = Message(
                "%(name)s is also on line %(line)s. They are taken as two people.",
                name=player.name,
                line=lines[namesake.number],
            )
            warnings.append(FileWarning(message, line))
