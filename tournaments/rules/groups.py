"""A part of the field with a ranking or prizes of its own: juniors, women, a rating band, a club."""

from typing import NamedTuple

from players.shared.messages import Message
from tournaments.rules.crosstable import Player


class Group(NamedTuple):
    """Every condition that is set must hold. With none set, the group is the whole field."""

    under: int = 0  # years of age
    over: int = 0
    women: bool = False
    rating_from: int = 0
    rating_below: int = 0  # takes in unrated players, unless `rating_from` is set
    unrated: bool = False
    club: str = ""
    federation: str = ""
    board: int = 0  # in a team event, the group is taken from this board's ranking and not from the teams'

    @property
    def name(self) -> Message:
        conditions = [
            self.board and Message("Board %(board)d", board=self.board),
            self.women and Message("Women"),
            self.under and Message("Under %(age)d", age=self.under),
            self.over and Message("%(age)d and over", age=self.over),
            self._rating_band(),
            self.unrated and Message("Unrated"),
            self.club,
            self.federation,
        ]
        stated = tuple(filter(None, conditions))
        return Message("%(conditions)s", conditions=stated) if stated else Message("Overall")

    def _rating_band(self) -> Message | None:
        if self.rating_from and self.rating_below:
            return Message("Rated %(low)d–%(high)d", low=self.rating_from, high=self.rating_below - 1)
        if self.rating_from:
            return Message("Rated %(rating)d and above", rating=self.rating_from)
        return Message("Rated below %(rating)d", rating=self.rating_below) if self.rating_below else None

    def conditions(self) -> dict[str, int | str]:
        return {name: value for name, value in self._asdict().items() if value}

    def includes(self, player: Player, year: int) -> bool:
        """Ages go by year of birth, as in FIDE's championships: U18 in 2026 is born in 2008 or later, and 50+ in
        1976 or earlier. A player whose year of birth is unknown is in no age group."""
        age = year - player.birth_year
        return not (
            ((self.under or self.over) and not player.birth_year)
            or (self.under and age > self.under)
            or (self.over and age < self.over)
            or (self.women and player.sex != "w")
            or player.rating < self.rating_from
            or (self.rating_below and player.rating >= self.rating_below)
            or (self.unrated and player.rating)
            or (self.club and player.club.casefold() != self.club.casefold())
            or (self.federation and player.federation.casefold() != self.federation.casefold())
        )


EVERYBODY = Group()
