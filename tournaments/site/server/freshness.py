"""How old a kept page may be. Each kind of page has a number that only rises, and a page is stamped with it."""

from collections import deque

from tournaments.models.revisions import Revisions

LAG = 1.8  # seconds
CROWD = 20  # requests within that time
SITE_PAGE_LIFE = 60.0  # seconds; these pages also depend on today's date


class TournamentFreshness:
    """While a crowd watches results stream in, pages are made again every LAG seconds instead of for each result."""

    def __init__(self) -> None:
        self.oldest = 0  # the oldest revision that may be shown
        self._since = 0.0
        self._asked: deque[float] = deque(maxlen=CROWD)

    def note(self, revisions: Revisions, asked_at: float) -> None:
        self._asked.append(asked_at)
        crowded = len(self._asked) == CROWD and asked_at - self._asked[0] < LAG
        if not crowded or revisions.urgent > self.oldest or asked_at - self._since > LAG:
            self.oldest, self._since = revisions.latest, asked_at


class SiteFreshness:
    """Pages such as the rating list belong to no one tournament, so any change in the database outdates them."""

    def __init__(self) -> None:
        self.oldest = 0
        self._version: object = None
        self._since = 0.0

    def note(self, data_version: object, asked_at: float) -> None:
        if data_version != self._version or asked_at - self._since > SITE_PAGE_LIFE:
            self.oldest, self._version, self._since = self.oldest + 1, data_version, asked_at
