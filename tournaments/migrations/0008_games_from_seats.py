"""In 0.1.0 a game was two seats that named each other. Now it is a match with a game of its own."""

import secrets
from collections import defaultdict
from datetime import date
from typing import Any

from django.db import migrations
from django.utils.timezone import localdate

MATCHES = """
    INSERT INTO tournaments_match (round_id, "table")
    SELECT round_id, board FROM tournaments_seat WHERE colour = 'w' AND board IS NOT NULL ORDER BY round_id, board
"""
SEATS = """
    UPDATE tournaments_seat SET
        side = CASE colour WHEN 'w' THEN 1 ELSE 2 END,
        match_id = (SELECT id FROM tournaments_match meeting
                    WHERE meeting.round_id = tournaments_seat.round_id AND meeting."table" = tournaments_seat.board)
    WHERE board IS NOT NULL
"""
BYES = "UPDATE tournaments_seat SET bye = outcome WHERE board IS NULL"
GAMES = """
    INSERT INTO tournaments_game
        (match_id, round_id, board, "order", white_id, black_id, result, rated, rated_as, stamp)
    SELECT white.match_id, white.round_id, 1, 1, white.entry_id, black.entry_id,
        white.outcome || black.outcome, white.rated, white.rated_as || black.rated_as, %s
    FROM tournaments_seat white
    JOIN tournaments_seat black ON black.round_id = white.round_id AND black.entry_id = white.opponent_id
    WHERE white.side = 1 ORDER BY white.match_id
"""


def make_games(apps: Any, editor: Any) -> None:
    with editor.connection.cursor() as cursor:
        for statement in (MATCHES, SEATS, BYES):
            cursor.execute(statement)
        cursor.execute(GAMES, [secrets.token_hex(8)])


def read_the_log(apps: Any, editor: Any) -> None:
    """Gives each line about a result its game, and each result the day on which it came in."""

    def rows(model: str) -> Any:
        return apps.get_model("tournaments", model).objects.using(editor.connection.alias)

    for tournament, last_day in rows("Tournament").values_list("id", "end_date"):
        lines = list(
            rows("LogLine")
            .filter(tournament=tournament)
            .order_by("id")
            .values_list("id", "at", "action", "round_number", "entry", "opponent", "result_after", named=True)
        )
        published = {}
        histories: dict[int, dict[frozenset[int], list[Any]]] = defaultdict(dict)
        for line in lines:
            if line.action == "Published a round":
                published[line.round_number] = localdate(line.at)
                histories[line.round_number].clear()  # they were of a pairing that has been taken back
            elif line.result_after:
                histories[line.round_number].setdefault(frozenset((line.entry, line.opponent)), []).append(line)

        # A result without a line came with an import, which is the log's first line, or is a leaver's forfeit.
        imported = localdate(lines[0].at) if lines else last_day
        for round_id, number in rows("Round").filter(tournament=tournament).values_list("id", "number"):
            games = rows("Game").filter(round=round_id)
            games.exclude(result="??").update(result_day=published.get(number, imported))
            by_day = defaultdict(list)
            for game, white, black, result in games.values_list("id", "white", "black", "result"):
                if history := histories[number].get(frozenset((white, black))):
                    rows("LogLine").filter(pk__in=[line.id for line in history]).update(game=game)
                    if result != "??" and (day := day_entered(history)):
                        by_day[day].append(game)
            for day, ids in by_day.items():
                games.filter(pk__in=ids).update(result_day=day)


def day_entered(history: list[Any]) -> date | None:
    """Of the first result since the game was last cleared."""
    day = None
    for line in history:
        day = None if line.result_after.startswith("??") else day or localdate(line.at)
    return day


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_matches_and_games")]
    operations = [migrations.RunPython(make_games), migrations.RunPython(read_the_log)]
