"""What 0.1.0 stored about people: its log still reads, and it is no more public than it would be today.

An upgrade takes seconds, so this one also carries the scorings that put a tournament outside FIDE mode.
"""

import json
from datetime import UTC, date, datetime

from tests.sites import Site
from tests.upgrading import upgrade_from_0_1_0

BORN = date(2015, 7, 23)
LINES = [
    ("Corrected a player's details", "name Smyth, Jon; club –", "name Smith, Jon; club A; B"),
    ("Removed a player", "Smith, Jon", ""),
    ("Corrected a player's details", "name Smith, Jon; rating 1500", "name Smith, John; rating 1510"),
    ("Changed the announcement", '100% "sure" \\ {}', "Jon Smyth, come to the desk"),
    ("Added players", "", "12"),
]


def fill_as_0_1_0(apps):
    def create(model, **fields):
        return apps.get_model(model).objects.create(**fields)

    olga, xavier = (create("auth.User", username=name, is_staff=True) for name in ("olga", "xavier"))
    hers, his = (create("tournaments.Tournament", name=u.username, slug=u.username, owner=u) for u in (olga, xavier))
    gone = create("tournaments.Tournament", name="Gone", slug="gone", owner=olga, deleted_at=datetime.now(UTC))

    def player(name, creator, *tournaments, **entry):
        record = create("players.Player", name=name, created_by=creator, birth_date=BORN, birth_year=BORN.year)
        return [
            create("tournaments.Entry", tournament=each, player=record, name=name, number=record.pk, **entry)
            for each in tournaments
        ]

    smith = player("Smith, John", olga, hers)[0]
    player("Shared", olga, hers, his)
    create("players.FormerId", id=99, player=player("Merged", xavier, hers, his)[0].player)
    player("Absent", olga, hers, no_show=True)
    player("Deleted", olga, gone)
    for number, (action, before, after) in enumerate(LINES):
        entry = smith if number == 2 else None
        create("tournaments.LogLine", tournament=hers, action=action, before=before, after=after, entry=entry)


def fill_with_scorings(apps):
    for slug, rated_on, points in (
        ("usual", "fide", {}),
        ("football", "fide", {"win": 30, "draw": 10, "pairing_bye": 20}),
        ("rich-draw", "fide", {"draw": 8}),
        ("odd-bye", "fide", {"pairing_bye": 7}),
        ("club", "own", {"draw": 8}),
    ):
        settings = {"rated_on": rated_on, "scoring_points": points, "deleted_at": datetime.now(UTC)}
        apps.get_model("tournaments.Tournament").objects.create(name=slug, slug=slug, **settings)


def upgrade_and_describe():
    from django.contrib.auth.models import User

    from players.actions.records import anonymise_player
    from players.models import Player
    from tournaments.models import Entry, LogLine, Tournament

    upgrade_from_0_1_0(fill_as_0_1_0, fill_with_scorings)

    def log():
        lines = LogLine.objects.order_by("pk")[: len(LINES)]
        return [[str(line), line.player_name, line.before_text, line.after_text] for line in lines]

    users = {user.username: user for user in User.objects.all()}
    found = {
        "listed": sorted(Tournament.objects.listed().values_list("slug", flat=True)),
        "public": sorted(Player.objects.public().values_list("name", flat=True)),
        "xavier's dates": [player.name for player in Player.objects.all() if player.birth_date_for(users["xavier"])],
        "dates": sorted(Entry.objects.exclude(birth_date=None).values_list("tournament__slug", "name")),
        "log": log(),
        "outside FIDE mode": sorted(Tournament.objects.filter(left_fide_mode=True).values_list("slug", flat=True)),
    }
    anonymise_player(users["olga"], Player.objects.get(name="Smith, John"))
    print(json.dumps(found | {"anonymised": log()}))


def test_the_log_reads_whole_and_dates_of_birth_go_to_those_who_supplied_them(tmp_path, database_url):
    found = json.loads(Site(tmp_path, database_url).call(upgrade_and_describe))
    assert (found["listed"], found["public"]) == (["olga", "xavier"], ["Merged", "Shared", "Smith, John"])
    assert found["outside FIDE mode"] == ["odd-bye", "rich-draw"]
    assert found["xavier's dates"] == []
    assert found["dates"] == [["gone", "Deleted"], ["olga", "Absent"], ["olga", "Shared"], ["olga", "Smith, John"]]
    assert found["log"] == [
        [LINES[0][0], "", *LINES[0][1:]],
        ["Removed a player", "Smith, Jon", "", ""],
        [LINES[2][0], "Smith, John", *LINES[2][1:]],
        *([action, "", before, after] for action, before, after in LINES[3:]),
    ]
    assert [line[1:] for line in found["anonymised"]] == [
        *[["Anonymous 1", "", ""]] * 3,
        ["", LINES[3][1], "Anonymous 1, come to the desk"],
        ["", "", "12"],
    ]
