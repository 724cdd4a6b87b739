"""Invented tournaments for a newcomer to look at, played through the same actions as real ones."""

import calendar
from datetime import date, time, timedelta
from io import BytesIO
from random import Random
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from players.models import Player
from players.rules.people import PersonDetails
from ratings.rules.elo import ENTRY_RATING
from tournaments.actions.attendance import withdraw
from tournaments.actions.byes import set_bye
from tournaments.actions.creating import create_tournament
from tournaments.actions.entries import add_entries
from tournaments.actions.fees import set_paid
from tournaments.actions.hall import set_round_times
from tournaments.actions.info import change_info
from tournaments.actions.postponing import set_new_day
from tournaments.actions.results import enter_result
from tournaments.actions.rounds import pair, publish, publish_schedule
from tournaments.actions.season import repeat_weekly
from tournaments.actions.sections import add_section
from tournaments.actions.settings import change_settings
from tournaments.actions.site import change_site
from tournaments.actions.teams.line_ups import release_line_ups
from tournaments.actions.teams.matches import set_match_day
from tournaments.actions.teams.rosters import TeamDetails, add_teams, set_rosters
from tournaments.models import Entry, Match, SignUpSheet, Tournament
from tournaments.models.info import Info
from tournaments.models.prize import PrizeRules
from tournaments.models.site import Site
from tournaments.rules.crosstable import Outcome, Result
from tournaments.rules.format import KEIZER, KNOCKOUT, ROUND_ROBIN, SWISS, Format
from tournaments.rules.recorded_result import RecordedResult

MARK = "demo"  # in source_digest, by which they are known again even if renamed or deleted

# Name, rating, title, sex, federation, club, age.
MASTERS = [
    ("Halvorsrud, Eirik", 2587, "GM", "m", "NOR", "", 29),
    ("Varadhan, Nikhilesh", 2561, "GM", "m", "IND", "", 19),
    ("Kővágó, Bálint", 2534, "GM", "m", "HUN", "", 41),
    ("Tsereliani, Natela", 2478, "GM", "w", "GEO", "", 27),
    ("Olabarrieta, Iker", 2452, "IM", "m", "ESP", "", 23),
    ("Thornbury, Callum", 2431, "IM", "m", "ENG", "Eastmere", 25),
    ("Wierzchoń, Jagoda", 2396, "WGM", "w", "POL", "", 22),
    ("Ashgrove, Tobias", 2348, "FM", "m", "ENG", "Castle Knights", 17),
]
AMATEURS = [
    ("Okonjo-Hale, Daniel", 2214, "CM", "m", "ENG", "Eastmere", 34),
    ("Lindqvarn, Maja", 2162, "WFM", "w", "SWE", "University", 21),
    ("Penhallow, Rhys", 2105, "", "m", "WLS", "Harbour", 52),
    ("Ferreirinha, Duarte", 2071, "", "m", "POR", "University", 24),
    ("Mistlin, Graham", 2030, "", "m", "ENG", "Castle Knights", 66),
    ("Raghunath, Ishaan", 1994, "", "m", "ENG", "Eastmere Juniors", 14),
    ("Brückmann, Annelie", 1968, "", "w", "GER", "Harbour", 38),
    ("Dunmorrow, Ciarán", 1941, "", "m", "IRL", "Eastmere", 45),
    ("Haddaway, Peter", 1903, "", "m", "ENG", "Castle Knights", 58),
    ("Zhou, Meilin", 1877, "", "w", "ENG", "Eastmere Juniors", 13),
    ("Kestrick, Owen", 1850, "", "m", "ENG", "Harbour", 31),
    ("Al-Rawandi, Samir", 1822, "", "m", "ENG", "University", 22),
    ("Strathallan, Fiona", 1796, "", "w", "SCO", "Eastmere", 49),
    ("Marchettini, Luca", 1771, "", "m", "ITA", "University", 26),
    ("Pickerell, Alan", 1745, "", "m", "ENG", "Castle Knights", 73),
    ("Nwachuko, Ada", 1718, "", "w", "ENG", "Eastmere Juniors", 15),
    ("Dvořáček, Šimon", 1690, "", "m", "CZE", "Harbour", 36),
    ("Whitlowe, Martin", 1664, "", "m", "ENG", "Eastmere", 61),
    ("Sandhar, Priya", 1637, "", "w", "ENG", "Castle Knights", 28),
    ("Quennell, Jasper", 1602, "", "m", "ENG", "Eastmere Juniors", 11),
    ("Beauvallon, Élise", 1578, "", "w", "FRA", "University", 20),
    ("Garrowby, Neil", 1549, "", "m", "ENG", "Harbour", 55),
    ("Yıldıran, Emre", 1517, "", "m", "TUR", "Eastmere", 42),
    ("Foxleigh, Harriet", 1483, "", "w", "ENG", "Eastmere Juniors", 12),
    ("Tregarthen, Colin", 1446, "", "m", "ENG", "Castle Knights", 69),
    ("Obuya, Samuel", 1402, "", "m", "ENG", "Eastmere Juniors", 10),
    ("Larkfield, Wendy", 1355, "", "w", "ENG", "Harbour", 63),
    ("Imrie-Shaw, Noah", 1268, "", "m", "SCO", "Eastmere Juniors", 9),
    ("Aldersey, Tom", 0, "", "m", "ENG", "", 33),
    ("Novakivska, Daryna", 0, "", "w", "UKR", "University", 19),
]
MEMBERS = [
    ("Brackwater, Hugh", 1985, "", "m", "ENG", "Eastmere", 57),
    ("Castellane, Inès", 1912, "", "w", "FRA", "Eastmere", 33),
    ("Van Oostrum, Joris", 1868, "", "m", "NED", "Eastmere", 48),
    ("Ellerby, Ruth", 1790, "", "w", "ENG", "Eastmere", 64),
    ("Adeyemo-Clark, Femi", 1733, "", "m", "ENG", "Eastmere", 27),
    ("Sowerden, Keith", 1681, "", "m", "ENG", "Eastmere", 71),
    ("Halloway, Bea", 1620, "", "w", "ENG", "Eastmere", 16),
    ("Petrakos, Niko", 1574, "", "m", "GRE", "Eastmere", 39),
    ("Thackwray, Len", 1502, "", "m", "ENG", "Eastmere", 68),
    ("Mirzaei, Shirin", 1455, "", "w", "ENG", "Eastmere", 24),
    ("Underhay, Joe", 1390, "", "m", "ENG", "Eastmere", 44),
]
LEAGUE_PLAYERS = [
    ("Marrable, Edwin", 2040, "", "m", "ENG", "Saltings", 46),
    ("Kowalewicz, Hanna", 1895, "", "w", "POL", "Saltings", 29),
    ("Dray, Phil", 1760, "", "m", "ENG", "Saltings", 60),
    ("Oyelaran, Tunde", 1585, "", "m", "ENG", "Saltings", 35),
    ("Fenwright, Alice", 1990, "", "w", "ENG", "Mill Lane", 37),
    ("Basu-Reed, Arjun", 1915, "", "m", "ENG", "Mill Lane", 23),
    ("Cotterick, Stan", 1705, "", "m", "ENG", "Mill Lane", 70),
    ("Lowenna, Jo", 1540, "", "w", "ENG", "Mill Lane", 41),
    ("Hallgrimur, Stefán", 2075, "", "m", "ISL", "Railway Institute", 51),
    ("Pemberly, Noel", 1810, "", "m", "ENG", "Railway Institute", 44),
    ("Tanaka-Bell, Mio", 1690, "", "w", "ENG", "Railway Institute", 26),
    ("Garnock, Ewan", 1610, "", "m", "SCO", "Railway Institute", 58),
    ("Whitsun, Clare", 1930, "", "w", "ENG", "Upper Marsh", 32),
    ("Ionescu-Ward, Radu", 1850, "", "m", "ROU", "Upper Marsh", 39),
    ("Bellhouse, Ken", 1745, "", "m", "ENG", "Upper Marsh", 67),
    ("Sefton, Dee", 1480, "", "w", "ENG", "Upper Marsh", 53),
]
CUP_PLAYERS = LEAGUE_PLAYERS[:11]
LEAGUE_ROUNDS_PLAYED = 3
CLUB_NIGHTS = 6
OPEN_ROUNDS, OPEN_ROUND_NOW = 7, 5
WELCOME = """We meet on **Thursdays at 19:30** in the Corn Exchange. Visitors and beginners are always welcome.
The club, its players and its games are invented."""
INFO: dict[str, Any] = {
    "venue": "2 Market Square, Eastmere\nFive minutes’ walk from the station. Step-free entrance.",
    "contact": "The tournament secretary, entries@example.org",
    "currency": "£",
    "how_to_pay": "Juniors pay half. Pay at the desk before round 1.",
    "regulations": """## Play
The FIDE Laws of Chess apply. A player who is more than **30 minutes** late loses the game.

## Byes
Ask for one half-point bye when you sign up.

## In the hall
- Phones are switched off and stay in a bag.
- Tea and sandwiches are on sale all day.""",
}


@transaction.atomic
def create_demo(owner: User | None = None) -> list[Tournament]:
    """A round robin, a Swiss, a club's season and cup, a league and a congress, unless they were made before."""
    if not (Tournament.objects.exists() or Site.objects.exists()):  # A site that is in use keeps its own name.
        change_site(name="Eastmere Chess Club", welcome=WELCOME, logo=_logo())
    made = list(Tournament.objects.filter(source_digest=MARK).order_by("id"))
    return made or [
        _masters(owner, Random(7)),
        _open(owner, Random(11)),
        _season(owner, Random(3)),
        _league(owner, Random(5)),
        _cup(owner, Random(4)),
        *_congress(owner),
    ]


def _masters(owner: User | None, dice: Random) -> Tournament:
    first_day = date.today() - timedelta(days=40)
    tournament = _create(owner, "Eastmere Masters", ROUND_ROBIN, first_day, days=7)
    add_entries(tournament, owner, [_person(*each) for each in MASTERS])
    tournament.refresh_from_db()
    for number in range(1, tournament.rounds_planned + 1):
        _play(tournament, owner, number, dice, draws=0.5)
    return tournament


def _open(owner: User | None, dice: Random) -> Tournament:
    tournament = _create(owner, "Eastmere Open", SWISS, date.today() - timedelta(days=2), days=4)
    _enter_again(tournament, owner, [name for name, *_details, club, _age in MASTERS if club])
    entries = add_entries(tournament, owner, [_person(*each) for each in AMATEURS[:-1]])
    set_bye(tournament, owner, entries[4], 3, Outcome.HALF_BYE)
    set_bye(tournament, owner, entries[12], OPEN_ROUND_NOW, Outcome.HALF_BYE)

    _play(tournament, owner, 1, dice)
    add_entries(tournament, owner, [_person(*AMATEURS[-1])], missed=Outcome.HALF_BYE)
    _play(tournament, owner, 2, dice)
    _play(tournament, owner, 3, dice, forfeit_on=9)
    absent = tournament.entries.get(games_as_black__result=Result.WHITE_WINS_BY_FORFEIT)
    withdraw(tournament, owner, absent, confirmed=True)
    _play(tournament, owner, 4, dice)
    slip = tournament.rounds.get(number=4).games.get(match__table=6)
    enter_result(tournament, owner, slip.pk, Result.WHITE_WINS if slip.result == Result.DRAW else Result.DRAW)
    _play(tournament, owner, OPEN_ROUND_NOW, dice, half=True)
    return tournament


def _season(owner: User | None, dice: Random) -> Tournament:
    """A Keizer on Thursdays, with absences, a night of club duty and a postponed game."""
    last_thursday = date.today() - timedelta(days=(date.today().weekday() - calendar.THURSDAY - 1) % 7 + 1)
    first_day = last_thursday - timedelta(weeks=CLUB_NIGHTS - 1)
    tournament = _create(owner, "Eastmere Club Championship", KEIZER, first_day, days=1)
    change_settings(tournament, owner, open_ended=True)
    repeat_weekly(tournament, owner, 1, first_day, time(19, 30))
    entries = add_entries(tournament, owner, [_person(*each) for each in MEMBERS])
    set_bye(tournament, owner, entries[1], 3, Outcome.HALF_BYE)
    for number in range(1, CLUB_NIGHTS + 1):
        for entry in dice.sample(entries[2:], dice.randint(0, 3)):
            set_bye(tournament, owner, entry, number, Outcome.ZERO_BYE)
        _play(tournament, owner, number, dice, postpone_on=3 if number == CLUB_NIGHTS else 0)
    [postponed] = tournament.rounds.get(number=CLUB_NIGHTS).games.pending()
    set_new_day(tournament, owner, postponed.pk, date.today() + timedelta(days=3))
    return tournament


def _cup(owner: User | None, dice: Random) -> Tournament:
    """Two games a match, with byes for the top seeds, and the semi-finals under way."""
    tournament = _create(owner, "Eastmere Club Cup", KNOCKOUT, date.today() - timedelta(weeks=4), days=6 * 7)
    change_settings(tournament, owner, format_options={"games": 2, "third_place": True})
    _enter_again(tournament, owner, [name for name, *_details in CUP_PLAYERS])
    results = Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS
    for number in (1, 2, 3):
        pair(tournament, owner, number, backup=False)
        games = publish(tournament, owner, number).games.pending().in_order()
        while game := (games.filter(order=1) if number == 3 else games).first():
            enter_result(tournament, owner, game.pk, dice.choice(results))
    return tournament


def _league(owner: User | None, dice: Random) -> Tournament:
    """Four clubs, home and away, with the whole schedule out and the next round's line-ups still hidden."""
    first_day = date.today() - timedelta(weeks=2 * LEAGUE_ROUNDS_PLAYED)
    tournament = _create(owner, "Eastmere District League", Format("team-round-robin"), first_day, days=2 * 7 * 6)
    change_settings(tournament, owner, format_options={"cycles": 2, "boards": 3}, place="")
    people = [_person(*each) for each in LEAGUE_PLAYERS]
    clubs = {person.club: person.name for person in reversed(people)}
    teams = add_teams(tournament, owner, [TeamDetails(club, club, captain) for club, captain in clubs.items()])
    entries = add_entries(tournament, owner, people)
    set_rosters(tournament, owner, {team.pk: [each.pk for each in entries if each.club == team.club] for team in teams})
    pair(tournament, owner, 1, backup=False)
    publish(tournament, owner, 1)
    publish_schedule(tournament, owner)
    for match in Match.objects.filter(round__tournament=tournament).select_related("round"):
        day = first_day + timedelta(weeks=2 * (match.round.number - 1), days=match.table)
        set_match_day(tournament, owner, match.pk, day)
    for number in range(1, LEAGUE_ROUNDS_PLAYED + 1):
        release_line_ups(tournament, owner, number, confirmed=True)
        _play(tournament, owner, number, dice)
    return tournament


def _congress(owner: User | None) -> list[Tournament]:
    """Two sections that are still to come: an invitation, sign-ups to approve, and fees of which some are paid."""
    saturday = date.today() + timedelta(weeks=4, days=calendar.SATURDAY - date.today().weekday())
    major = _create(owner, "Eastmere Weekend Congress", SWISS, saturday, days=2)
    change_settings(major, owner, rounds_planned=5, bye_limit=1, time_control="60+30", chief_arbiter="Morwenna Pask")
    change_info(major, owner, **INFO, fee=30_00, deadline=saturday - timedelta(days=3))
    hours = [(0, time(9, 30)), (0, time(13, 30)), (0, time(17, 30)), (1, time(10)), (1, time(14, 30))]
    set_round_times(major, owner, {n: (saturday + timedelta(day), hour) for n, (day, hour) in enumerate(hours, 1)})
    PrizeRules.objects.create(tournament=major, currency="£")
    minor = add_section(major, owner, "Under 1800", "Open")
    minor.source_digest, minor.limit_conditions = MARK, {"rating_below": 1800}
    minor.save(update_fields=["source_digest", "limit_conditions"])
    change_info(minor, owner, fee=22_50)
    for section, people, prize in ((major, AMATEURS[:8], 300_00), (minor, AMATEURS[18:26], 120_00)):
        section.prize_categories.create(places=[[prize, "Trophy"], [prize // 2, ""], [prize // 3, ""]])
        SignUpSheet.objects.create(tournament=section, open=True, places=40)
        for entry in _enter_again(section, owner, [name for name, *_details in people])[::2]:
            set_paid(section, owner, entry, Info.of(section).fee)
    comment = "My train gets in at noon."
    major.sign_ups.create(name="Wrenfield, Ivo", rating=1880, contact="ivo@example.org", byes=[1], comment=comment)
    return [major, minor]


def _enter_again(tournament: Tournament, owner: User | None, names: list[str]) -> list[Entry]:
    """Players from the demo's earlier tournaments, with the ratings that those left them."""
    known = Player.objects.filter(entries__tournament__source_digest=MARK).distinct()
    players = [known.get(name=name) for name in names]
    return add_entries(tournament, owner, [player.described() for player in players], players, confirmed=True)


def _logo() -> bytes:
    """A corner of a chessboard."""
    from PIL import Image  # slow to import, and only a new demo needs it

    squares = Image.new("RGB", (3, 3), "#f2eee4")
    for square in range(0, 9, 2):
        squares.putpixel(divmod(square, 3), (154, 43, 31))
    png = BytesIO()
    squares.resize((300, 300), Image.Resampling.NEAREST).save(png, "PNG")
    return png.getvalue()


def _create(owner: User | None, name: str, format_: Format, first_day: date, days: int) -> Tournament:
    return create_tournament(
        owner,
        name=name,
        system=format_.code,
        place="Eastmere Corn Exchange",
        start_date=first_day,
        end_date=first_day + timedelta(days=days - 1),
        rounds_planned=OPEN_ROUNDS,
        time_control="90+30",
        initial_colour="w",
        source_digest=MARK,
    )


def _person(name: str, rating: int, title: str, sex: str, federation: str, club: str, age: int) -> PersonDetails:
    return PersonDetails(name, rating, title, sex, federation, club, birth_year=date.today().year - age)


def _play(
    tournament: Tournament,
    user: User | None,
    number: int,
    dice: Random,
    draws: float = 0.25,
    forfeit_on: int = 0,
    postpone_on: int = 0,
    half: bool = False,
) -> None:
    """Results fall as the ratings make likely. With `half`, about half the games are still going on."""
    pair(tournament, user, number, backup=False)
    games = publish(tournament, user, number).games.listed()
    ratings = {pk: rating or ENTRY_RATING for pk, rating in tournament.entries.values_list("id", "rating")}
    for game in games:
        lead = ratings[game.white] - ratings[game.black] + 35
        form = dice.gauss(lead, 250)
        result = Result.DRAW if abs(form) < 330 * draws else Result.WHITE_WINS if form > 0 else Result.BLACK_WINS
        if game.table == postpone_on:
            enter_result(tournament, user, game.id, RecordedResult(postponed=True))
        elif not (half and dice.random() < 0.5):
            enter_result(
                tournament, user, game.id, Result.WHITE_WINS_BY_FORFEIT if game.table == forfeit_on else result
            )
