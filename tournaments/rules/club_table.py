"""Team standings in an individual event: schools, clubs or federations by their best players."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from players.rules.names import fold, sort_key
from tournaments.rules.crosstable import Points
from tournaments.rules.standings import Standing


class Member(NamedTuple):
    standing: Standing
    section: int  # tells the caller which ranking the standing is from


class ClubStanding(NamedTuple):
    rank: int
    name: str
    points: Points
    rank_sum: int
    counted: list[Member]  # the best first


def club_table(members: Iterable[Member], by: str, best: int, *, full_teams_only: bool = False) -> list[ClubStanding]:
    """`by` is "club" or "federation". Ties go by the sum of the players’ ranks, then by the best single rank."""
    teams: dict[str, list[Member]] = {}
    for member in sorted(members, key=lambda each: (-each.standing.points, each.standing.rank)):
        if member.standing.rank and (name := getattr(member.standing.player, by)):
            teams.setdefault(fold(name), []).append(member)
    unranked = [
        ClubStanding(
            rank=0,
            name=getattr(team[0].standing.player, by),
            points=sum(each.standing.points for each in team[:best]),
            rank_sum=sum(each.standing.rank for each in team[:best]),
            counted=team[:best],
        )
        for team in teams.values()
        if len(team) >= best or not full_teams_only
    ]

    def order(team: ClubStanding) -> tuple[int, int, int]:
        return -team.points, team.rank_sum, min(each.standing.rank for each in team.counted)

    table: list[ClubStanding] = []
    for _order, level in groupby(sorted(unranked, key=lambda team: (order(team), sort_key(team.name))), order):
        rank = len(table) + 1
        table += [team._replace(rank=rank) for team in level]
    return table
