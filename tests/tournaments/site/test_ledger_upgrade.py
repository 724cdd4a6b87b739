"""0.1.0 kept one row for a player's whole tournament. It becomes one for each day, and no current rating moves."""

import json
from datetime import date

from tests.sites import Site
from tests.upgrading import upgrade_from_0_1_0

MARCH = [date(2026, 3, day) for day in (2, 9, 16)]
# By list: what 0.1.0 stored for the player with White, who won the first game and drew the second against an equal.
STORED = {
    "own-standard": {"rating": 1810, "published": 1800, "final": False, "since": date(2026, 3, 31)},
    "fide-standard": {"rating": 1810, "published": 1800, "final": True, "since": date(2026, 5, 1)},
}


def fill_as_0_1_0(apps):
    def create(model, **fields):
        return apps.get_model(model).objects.create(**fields)

    def row(player, code, kind, day, amount, **fields):
        columns = apps.get_model("ratings.Line")._meta.concrete_fields
        zeros = {
            column.name: 0 for column in columns if column.get_internal_type().endswith(("IntegerField", "tField"))
        }
        flags = {"final": True, "imported": False, "void": False, "results": ""}
        named = {"player": player, "rating_list": code, "kind": kind, "day": day, "amount": amount}
        create("ratings.Line", **zeros | flags | named | fields)

    players = [create("players.Player", name=name) for name in ("Berg, Anna", "Dahl, Carl")]
    for code, stored in STORED.items():
        dates, finished = (date(2026, 3, 1), date(2026, 3, 31)), stored["final"]
        settings = {"rated_on": code.partition("-")[0], "rounds_planned": 2 if finished else 3, "system": "by-hand"}
        tournament = create("tournaments.Tournament", slug=code, start_date=dates[0], end_date=dates[1], **settings)
        event = create("ratings.RatedEvent", rating_list=code, start=dates[0], end=dates[1])
        create("tournaments.TournamentRating", tournament=tournament, event=event)
        white, black = (
            create("tournaments.Entry", tournament=tournament, player=player, number=number, rating=1800, k=20)
            for number, player in enumerate(players, 1)
        )
        for number, result in enumerate(["10", "==", "??"][: settings["rounds_planned"]], 1):
            round_ = create("tournaments.Round", tournament=tournament, number=number, published=True)
            create("tournaments.RoundTime", tournament=tournament, number=number, day=MARCH[number - 1])
            for own, other, colour, outcome in zip((white, black), (black, white), "wb", result, strict=True):
                create(
                    "tournaments.Seat", round=round_, entry=own, opponent=other, board=1, colour=colour, outcome=outcome
                )
        for own, results, sign in ((white, "w2{0} w1{0}", 1), (black, "b0{0} b1{0}", -1)):
            row(own.player, code, "entered", dates[0], 1800, event=event, games=30 * code.startswith("own"))
            figures = {"k": 20, "games": 2, "half_points": 2 + sign, "surplus": 50 * sign, "entry": own.pk}
            other = black if own is white else white
            row(
                own.player,
                code,
                "event",
                dates[1],
                1800,
                event=event,
                results=results.format(other.pk),
                **figures | stored,
            )
    row(players[0], "own-standard", "facts", date(2026, 4, 2), 0, games=28)
    row(players[1], "own-standard", "adjustment", date(2026, 4, 2), 7)


def upgrade_and_describe():
    from players.models import Player
    from ratings.models import LedgerRow, history
    from tournaments.actions.rating import recalculate_ratings
    from tournaments.actions.results import enter_result
    from tournaments.models import Game, Tournament
    from tournaments.rules.crosstable import Result

    upgrade_from_0_1_0(fill_as_0_1_0)

    def on(day, code):
        rows = LedgerRow.objects.filter(rating_list=code, since__lte=day, until__gt=day).order_by("player")
        return list(rows.values_list("rating", "total_games"))

    found = {code: [on(day, code) for day in (*MARCH[:2], date.today())] for code in STORED}
    upgraded = list(LedgerRow.objects.order_by("pk").values())
    for tournament in Tournament.objects.all():
        recalculate_ratings(tournament)
    found["as if played now"] = list(LedgerRow.objects.order_by("pk").values()) == upgraded
    enter_result(Tournament.objects.get(rated_on="own"), None, Game.objects.pending().get().pk, Result.DRAW)
    found["games for K"] = history.career_of(Player.objects.first().ledger_rows.all(), "own-standard").experience
    print(json.dumps(found))


def test_a_tournaments_row_becomes_one_for_each_day(tmp_path, database_url):
    assert json.loads(Site(tmp_path, database_url).call(upgrade_and_describe)) == {
        "own-standard": [[[1810, 1], [1790, 1]], [[1810, 2], [1790, 2]], [[1810, 2], [1797, 2]]],
        "fide-standard": [[[1810, 1], [1790, 1]], [[1810, 2], [1790, 2]], [[1810, 2], [1790, 2]]],
        "as if played now": True,
        "games for K": 31,
    }
