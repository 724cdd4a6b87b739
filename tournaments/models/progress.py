"""Where tournaments stand, without loading their games."""

from collections.abc import Mapping
from typing import NamedTuple

from players.shared.plain_sql import fetch
from ratings.rules.category import MeanAndCategory, strength
from tournaments.rules.crosstable import Result
from tournaments.rules.structures.structure import Structure


class Progress(NamedTuple):
    ratings: list[int]  # of every player, 0 for the unrated
    round: int  # the last one published
    has_draft: bool
    missing: dict[int, int]  # games that have no result and are not postponed, by published round
    postponed: dict[int, int]  # likewise by round
    finished: bool
    teams: int

    @property
    def players(self) -> int:
        return len(self.ratings)

    @property
    def strength(self) -> MeanAndCategory:
        return strength(self.ratings)

    @property
    def missing_now(self) -> int:
        return self.missing.get(self.round, 0)

    @property
    def outstanding(self) -> int:
        return sum(self.postponed.values())

    def round_being_played(self, structure: Structure) -> int:
        """The earliest published round with an open game that is not postponed, else the latest.

        Only a fixed schedule is published ahead. Elsewhere, publishing the next round postpones whatever is still open.
        In a knockout, a correction may reopen an earlier match.
        """
        return min(self.missing, default=self.round) if structure.fixed_schedule or structure.eliminates else self.round


def progress_of(rounds_planned: Mapping[int, int]) -> dict[int, Progress]:
    """For the tournaments whose ids are the keys of `rounds_planned`. Three queries, however many they are."""
    if not rounds_planned:
        return {}
    theirs = f"tournament_id IN ({', '.join(f'{pk:d}' for pk in rounds_planned)})"
    ratings: dict[int, list[int]] = {pk: [] for pk in rounds_planned}
    teams = dict.fromkeys(rounds_planned, 0)
    entered = f"SELECT tournament_id, rating, player_id FROM tournaments_entry WHERE {theirs} AND NOT no_show"
    for pk, rating, player in fetch(entered, []):
        if player:
            ratings[pk].append(rating)
        else:
            teams[pk] += 1

    rounds = fetch(f"SELECT tournament_id, number, published FROM tournaments_round WHERE {theirs}", [])
    last_published = {pk: number for pk, number, published in sorted(rounds) if published}
    drafts = {pk for pk, _number, published in rounds if not published}

    missing: dict[int, dict[int, int]] = {pk: {} for pk in rounds_planned}
    postponed: dict[int, dict[int, int]] = {pk: {} for pk in rounds_planned}
    counts = fetch(
        "SELECT tournament_id, number, postponed, COUNT(*) FROM tournaments_round r "
        f"JOIN tournaments_game ON round_id = r.id WHERE {theirs} AND published AND result = %s GROUP BY 1, 2, 3",
        [Result.PENDING.value],
    )
    for pk, number, put_off, games in sorted(counts):
        (postponed if put_off else missing)[pk][number] = games

    def one(pk: int, planned: int) -> Progress:
        last = last_published.get(pk, 0)
        finished = 0 < planned <= last and not missing[pk] and not postponed[pk]
        return Progress(ratings[pk], last, pk in drafts, missing[pk], postponed[pk], finished, teams[pk])

    return {pk: one(pk, planned) for pk, planned in rounds_planned.items()}
