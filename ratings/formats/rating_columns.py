"""The columns of a club's list of members, and of a national rating list."""

from players.formats.columns import BIRTH, DETAIL_COLUMNS, FIDE_ID, NAME_COLUMNS, Column, rating_column
from players.formats.facts import BadValue, is_blank, whole_number
from players.shared.messages import Message
from ratings.rules.time_control import Speed

MAX_GAMES = 99_999
MAX_NATIONAL_ID = 11  # the width of TRF's column


def read_games(text: str) -> str:
    """As text, since a list's reader takes the number 0 for an empty cell, and no games is not the same as unknown."""
    games = whole_number(text)
    if games is None and is_blank(text):
        return ""
    if games is None or games > MAX_GAMES:
        raise BadValue(Message("%(text)s is no number of games.", text=text[:30]))
    return str(games)


def read_national_id(text: str) -> str:
    if is_blank(text):
        return ""
    if len(text) > MAX_NATIONAL_ID or not text.isascii():
        cause = Message(
            "%(text)s is no national ID, which has up to %(most)d plain letters or digits.",
            text=text[:30],
            most=MAX_NATIONAL_ID,
        )
        raise BadValue(cause)
    return text.upper()


RATINGS = {
    Speed.STANDARD: rating_column("rating", Message("Standard rating"), "national", "rating"),
    Speed.RAPID: rating_column("rapid", Message("Rapid rating"), "rapid"),
    Speed.BLITZ: rating_column("blitz", Message("Blitz rating"), "blitz"),
}
GAMES = {
    Speed.STANDARD: Column("games", Message("Standard games"), ("games",), read_games),
    Speed.RAPID: Column("rapid_games", Message("Rapid games"), ("rapid_games",), read_games),
    Speed.BLITZ: Column("blitz_games", Message("Blitz games"), ("blitz_games",), read_games),
}
NATIONAL_ID = Column("national_id", Message("National ID"), ("national_id",), read_national_id)

MEMBER_COLUMNS = (*NAME_COLUMNS, *(each[speed] for speed in Speed for each in (RATINGS, GAMES)), *DETAIL_COLUMNS)
NATIONAL_COLUMNS = (*NAME_COLUMNS, NATIONAL_ID, *RATINGS.values(), FIDE_ID, BIRTH)
