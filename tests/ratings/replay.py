"""An own list worked out one day at a time, from the stored games alone. It shares no code with the ledger."""

from collections import defaultdict
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal

from players.models import Player
from ratings.models import CasualGame
from tournaments.models import Game, Tournament

POINTS = {"1": 1, "=": 0.5, "0": 0}


@dataclass
class Member:
    opening: int
    games: int  # in completed events, those before this site included
    born: int
    peak: int = 0
    played: int = 0
    changes: dict = field(default_factory=dict)  # whole points, by rating period
    running: set = field(default_factory=set)
    shown: set = field(default_factory=set)  # since nothing was last running

    @property
    def rating(self):
        return self.opening + sum(self.changes.values())

    def k(self, day):
        if self.peak >= 2400:
            return 10
        return 40 if self.games < 30 or (day.year - self.born <= 18 and self.peak < 2300) else 20

    def rate(self, period, rating, k, games):
        """`games` are all of the period so far, each as the opponent's rating and the score."""
        surplus = sum(score - 1 / (1 + 10 ** ((other - rating) / 400)) for other, score in games)
        change = Decimal(f"{min(k, 700 // len(games)) * surplus:.8f}")
        self.changes[period] = int(change.to_integral_value(ROUND_HALF_UP))
        self.shown.add(self.rating)


def day_of(game, tournament):
    of_round = tournament.round_times.filter(number=game.round.number).values_list("day", flat=True).first()
    day = game.day or of_round or game.result_day
    return min(max(day, tournament.start_date), tournament.end_date, game.result_day)


def games_of(tournament):
    """By entry, its rated games as (day, opponent's rating, score); and the day on which it ended, if it has."""
    games = Game.objects.filter(round__tournament=tournament, round__published=True)
    rated, days = defaultdict(list), []
    for game in games.exclude(result="??").select_related("round", "white", "black"):
        days.append(day_of(game, tournament))
        for own, other, result in zip(
            (game.white, game.black), (game.black, game.white), game.rated_as or game.result, strict=True
        ):
            if game.rated and result in POINTS:
                rated[own].append((days[-1], other.rating or 1500, POINTS[result]))
    return rated, max(days) if tournament.progress.finished else None


def replay(openings, adjustments=(), speed="standard"):
    """Yields each day on which something happened, and the members by player id as they stood that evening.

    `openings` has each player's first rating and games, or None for a provisional 1500.
    `adjustments` are (day, player id, points).
    """
    members = {}
    for pk, player in Player.objects.in_bulk(openings).items():
        rating, games = openings[pk] or (1500, 0)
        peak = rating if openings[pk] else 0
        members[pk] = Member(rating, games, player.birth_year or 0, peak)
    tournaments = Tournament.objects.visible().filter(rated_on="own", speed=speed).order_by("pk")
    events = [games_of(tournament) for tournament in tournaments]
    casual = list(CasualGame.objects.filter(rating_list=f"own-{speed}"))
    days = {game[0] for rated, _ended in events for games in rated.values() for game in games}
    days |= {ended for _rated, ended in events if ended} | {game.day for game in casual}

    for day in sorted(days | {adjustment[0] for adjustment in adjustments}):
        morning, today, publishing = {pk: member.rating for pk, member in members.items()}, defaultdict(list), set()
        for game in (game for game in casual if game.day == day):
            today[game.white_id].append((morning[game.black_id], game.half_points / 2))
            today[game.black_id].append((morning[game.white_id], 1 - game.half_points / 2))
        for pk, games in today.items():
            member = members[pk]
            member.rate(day, morning[pk], member.k(day), games)
            member.games += len(games)
            member.played += len(games)
            publishing.add(pk)

        for event, (rated, ended) in enumerate(events):
            for entry, games in rated.items():
                member, so_far = members[entry.player_id], [game[1:] for game in games if game[0] <= day]
                if new := sum(game[0] == day for game in games):
                    if new == len(so_far) and entry.rating in member.shown:
                        member.peak = max(member.peak, entry.rating)
                    member.rate(event, entry.rating or 1500, entry.k, so_far)
                    member.played += new
                    member.running.add(event)
                if day == ended:
                    member.games += len(games)
                    member.running.remove(event)
                    publishing.add(entry.player_id)

        for place, (when, pk, points) in enumerate(adjustments):
            if when == day:
                members[pk].changes["adjustment", place] = points
                members[pk].shown.add(members[pk].rating)
                publishing.add(pk)

        for member in map(members.get, publishing):
            member.peak = max(member.peak, member.rating)
            if not member.running:
                member.shown.clear()
        yield day, members
