"""0.1.0 stored a game as two seats. Each becomes a game with the same result, its lines of the log, and a day."""

import json
from datetime import UTC, datetime

from tests.sites import Site
from tests.upgrading import upgrade_from_0_1_0

# By round: board, White, Black, result, rated, rated as. Then the byes.
GAMES = {
    1: [(1, 1, 2, "10", True, "01"), (7, 4, 3, "==", False, "")],
    2: [(1, 2, 5, "-+", True, ""), (2, 3, 1, "0=", True, "")],
    3: [(1, 5, 1, "??", True, "")],
}
BYES = {1: [(5, "U")], 2: [(4, "H")], 3: [(2, "Z")]}
# Day of March, action, round, White, Black, result before and after.
LOG = [
    (1, "Imported the tournament", None, None, None, "", ""),
    (2, "Entered a result", 1, 1, 2, "??", "10"),
    (3, "Published a round", 2, None, None, "", ""),
    (3, "Entered a result", 2, 3, 1, "??", "10"),
    (4, "Took back a round", 2, None, None, "", ""),
    (5, "Published a round", 2, None, None, "", ""),
    (6, "Entered a result", 2, 3, 1, "??", "01"),
    (7, "Cleared a result", 2, 3, 1, "01", "??"),
    (8, "Entered a result", 2, 3, 1, "??", "=="),
    (9, "Corrected a result", 2, 3, 1, "==", "0="),
    (9, "Changed how a game is rated", 1, 1, 2, "10", "1001"),
]


def fill_as_0_1_0(apps, slug="open"):
    def create(model, **fields):
        return apps.get_model(model).objects.create(**fields)

    tournament = create("tournaments.Tournament", name="Open", slug=slug, rated_on="")
    ids = {None: None}
    for number in range(1, 6):
        player = create("players.Player", name=f"P{number}")
        ids[number] = create("tournaments.Entry", tournament=tournament, player=player, name="P", number=number).pk
    for number, games in GAMES.items():
        round_ = create("tournaments.Round", tournament=tournament, number=number, published=number < 3)
        for board, white, black, result, rated, rated_as in games:
            for side, (one, other) in enumerate([(white, black), (black, white)]):
                place = {"entry_id": ids[one], "opponent_id": ids[other], "board": board, "colour": "wb"[side]}
                scored = {"outcome": result[side], "rated": rated, "rated_as": rated_as[side : side + 1]}
                create("tournaments.Seat", round=round_, stays_in=result[side] == "-", **place, **scored)
        for player, bye in BYES[number]:
            create("tournaments.Seat", round=round_, entry_id=ids[player], outcome=bye)
    for day, action, number, white, black, before, after in LOG:
        about = {"round_number": number, "entry_id": ids[white], "opponent_id": ids[black]}
        about |= {"verdict_before": before, "verdict_after": after}
        line = create("tournaments.LogLine", tournament=tournament, action=action, **about)
        line.at = datetime(2026, 3, day, 12, tzinfo=UTC)
        line.save()


def fill_with_open_first_boards(apps):
    fill_as_0_1_0(apps, "unfinished")
    seats = apps.get_model("tournaments.Seat").objects.filter(round__tournament__slug="unfinished", board=1)
    seats.update(outcome="?", rated_as="")


def upgrade_and_describe():
    from tournaments.actions.results import undo_result
    from tournaments.models import Game, Seat, Tournament
    from tournaments.models.loading import load_crosstable

    upgrade_from_0_1_0(fill_as_0_1_0, fill_with_open_first_boards)

    tournament = Tournament.objects.get(slug="open")
    games = Game.objects.filter(round__tournament=tournament).order_by("round__number", "match__table")
    seats, postponed = Seat.objects.filter(round__tournament=tournament), Game.objects.filter(postponed=True)
    found = {
        "games": [[g.match.table, g.white.number, g.black.number, g.result, g.rated, g.rated_as] for g in games.all()],
        "turns": [
            " ".join(f"{turn.opponent}{turn.colour or '-'}{turn.outcome}" for turn in player.turns)
            for player in load_crosstable(tournament, draft=True).players.values()
        ],
        "days": [game.result_day and game.result_day.day for game in games.all()],
        "histories": [[line.result_after for line in game.log.all()] for game in games.all()],
        "stays in": list(seats.filter(stays_in=True).values_list("round__number", "entry__number")),
        "postponed": list(postponed.values_list("round__tournament__slug", "round__number", "match__table")),
    }
    undo_result(tournament, None, tournament.log.get(result_after="0="))
    print(json.dumps(found | {"undone": games[3].result}))


def test_seats_become_games(tmp_path, database_url):
    assert json.loads(Site(tmp_path, database_url, TZ="UTC").call(upgrade_and_describe)) == {
        "games": [list(game) for games in GAMES.values() for game in games],
        "turns": ["2w1 3b= 5b?", "1b0 5w- 0-Z", "4b= 1w0 0-Z", "3w= 0-H 0-Z", "0-U 2b+ 1w?"],
        "days": [2, 1, 5, 8, None],
        "histories": [["1001", "10"], [], [], ["0=", "==", "??", "01"], []],
        "stays in": [[2, 2]],
        "postponed": [["unfinished", 1, 1]],  # only the game that a published round has overtaken
        "undone": "==",
    }
