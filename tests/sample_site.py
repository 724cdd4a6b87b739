"""A small site with a little of everything, and what its users would say that it holds.

`python -m tests.sample_site` keeps this version's database and backup of it under tests/versions/. Run it once for each
release, and never change what an earlier release left there: every later version must still open those files.
"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import date
from pathlib import Path

from tests.sites import PASSWORD, Site
from tournaments.site import VERSION

VERSIONS = Path(__file__).parent / "versions"
LINES = """Sørensen, Maja 1910
Иванова, Вера 1875
O'Dwyer, Ciarán 1820
Müller, Jonas 1760
Okafor, Ada 1705
Lindqvist, Nils 1640
Haddad, Rim"""


def fill(demo=False):
    """A finished Swiss, a round robin with a game still running and the next round in draft, an event in FIDE mode with
    a departure and an expulsion, and a casual game. The demo adds every format, and takes seconds."""
    from django.contrib.auth.models import User

    from ratings.actions.casual import NewGame, add_casual_games
    from tests.playing import enter_on, read_lines
    from tournaments.actions import rounds
    from tournaments.actions.creating import create_tournament
    from tournaments.actions.demo import create_demo
    from tournaments.actions.entries import add_entries
    from tournaments.actions.expelling import expel
    from tournaments.actions.settings import change_settings
    from tournaments.models import Role
    from tournaments.rules.crosstable import Result

    olga = User.objects.create_superuser("olga", password=PASSWORD)
    helper = User.objects.create_user("Hanna Lind", password=PASSWORD)
    results = [Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS]

    def play(tournament, number, boards):
        rounds.pair(tournament, olga, number)
        rounds.publish(tournament, olga, number)
        for board in boards:
            enter_on(tournament, helper, number, board, results[(number + board) % 3])

    if demo:
        create_demo(olga)
    swiss = create_tournament(olga, name="Winter Open", start_date=date(2026, 11, 7), rounds_planned=3)
    swiss.staff.create(user=helper, role=Role.HELPER)
    add_entries(swiss, olga, read_lines(LINES))
    for number in (1, 2, 3):
        play(swiss, number, (1, 2, 3))

    league = create_tournament(olga, name="Club League", start_date=date(2026, 12, 5), system="round-robin")
    players = [entry.player for entry in swiss.entries.order_by("number")[:4]]
    add_entries(league, olga, [player.described() for player in players], players)
    play(league, 1, (1, 2))
    play(league, 2, (1,))
    rounds.pair(league, olga, 3)

    rated = create_tournament(olga, name="Rated Open", start_date=date(2026, 12, 12), rounds_planned=3, rated_on="fide")
    add_entries(rated, olga, [player.described() for player in players], players)
    play(rated, 1, (1, 2))
    change_settings(rated, olga, confirmed=True, rounds_planned=2)
    expel(rated, olga, rated.entries.get(number=4), confirmed=True)
    add_casual_games(olga, "own-standard", [NewGame(date(2026, 12, 20), *players[:2], half_points=1)])


def summary():
    """In the users' terms and not the tables', so that it stays true when the tables change."""
    from django.contrib.auth.models import User

    from players.models import Player
    from ratings.models import current_ratings
    from tournaments.models import Tournament
    from tournaments.models.fees import Payment
    from tournaments.models.history import with_history
    from tournaments.models.info import Info
    from tournaments.models.loading import load_crosstable
    from tournaments.models.site import Site as Identity

    def describe(tournament):
        table = with_history(tournament, load_crosstable(tournament, draft=True))
        players, teams = table.players.values(), table.teams.by_number.values() if table.teams else ()
        if_any = {
            "teams": [f"{team.name}: {team.roster}" for team in teams],
            "expelled": [p.name for p in players if p.expelled],
            "departures": [each.rule for each in table.departures],
            "regulations": Info.of(tournament).regulations,
            "cents paid": sorted(Payment.objects.filter(entry__tournament=tournament).values_list("paid", flat=True)),
        }
        return {key: value for key, value in if_any.items() if value} | {
            "players": [
                f"{p.name} {p.rating} K{p.k}: " + " ".join(f"{t.opponent}{t.colour or '-'}{t.outcome}" for t in p.turns)
                for p in players
            ],
            "published rounds": tournament.rounds.filter(published=True).count(),
            "staff": sorted(map(str, tournament.staff.all())),
            "log lines": tournament.log.count(),
        }

    names = dict(Player.objects.values_list("pk", "name"))
    return {site.name: f"a logo of {len(site.logo)} bytes" for site in Identity.objects.all()} | {
        "accounts": {user.username: [user.is_superuser, user.check_password(PASSWORD)] for user in User.objects.all()},
        "ratings": {names[pk]: rating for pk, rating in current_ratings(list(names), "own-standard").items()},
        "tournaments": {tournament.slug: describe(tournament) for tournament in Tournament.objects.all()},
    }


def print_summary():
    from tournaments.site.database import prepare_database

    prepare_database()
    print(json.dumps(summary(), ensure_ascii=False, indent=1, sort_keys=True))


def prepare_and_fill(demo=False):
    from tournaments.site.database import prepare_database

    prepare_database()
    fill(demo)


def keep(folder):
    with tempfile.TemporaryDirectory() as scratch:
        site = Site(scratch)
        site.call(prepare_and_fill, True)
        folder.mkdir(parents=True)
        (folder / "summary.json").write_text(site.call(print_summary), encoding="utf-8")
        site.run("backup", folder / "site.arpad")
        with closing(sqlite3.connect(site.folder / "arpad.sqlite3")) as database:
            database.execute("VACUUM")
        shutil.copy(site.folder / "arpad.sqlite3", folder)


if __name__ == "__main__":
    from tests import sample_site  # under its own name, by which the site's processes import it

    sample_site.keep(VERSIONS / VERSION)
