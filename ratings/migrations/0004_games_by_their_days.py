"""0.1.0 kept one row for a player's whole tournament. It becomes a row for each day, holding the same games."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import migrations

from players.shared.bulk import insert_rows
from ratings.rules.elo import Rules
from ratings.rules.games import DatedGame, day_of_game, postings_by_day
from ratings.rules.ledger import Balance, Kind, Posting, follow, is_fide
from ratings.rules.time_control import Speed

HALF_POINTS = {"1": 2, "=": 1, "0": 0}


def split_by_day(apps: Any, editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model)._base_manager.using(editor.connection.alias)

    ledger = apps.get_model("ratings.LedgerRow")
    columns = {field.column for field in ledger._meta.concrete_fields}
    old = rows("ratings.LedgerRow").order_by("id").values(*columns.intersection(Posting._fields))
    postings = [Posting(**row) for row in old.exclude(kind=Kind.EVENT)]
    for link in rows("tournaments.TournamentRating").select_related("event"):
        wholes = [Posting(**row) for row in old.filter(kind=Kind.EVENT, event=link.event_id)]
        games = rows("tournaments.Game").filter(round__tournament=link.tournament_id, round__published=True)
        round_days = dict(
            rows("tournaments.RoundTime").filter(tournament=link.tournament_id).values_list("number", "day")
        )
        postings += by_day(link.event, wholes, games, round_days)

    pages = defaultdict(list)
    for posting in postings:
        pages[posting.player_id, posting.rating_list].append(posting)
    steps = []
    for (_player, code), page in pages.items():
        page = [with_extra_games(posting, page) if posting.kind == Kind.FACTS else posting for posting in page]
        steps += follow(code, page).balances if code else [(posting, Balance()) for posting in page]
    # Of two opening ratings the one with the higher id holds, so the new ids must keep that order.
    steps.sort(key=lambda step: step[0].id)
    names = [name for name in (*Posting._fields, *Balance._fields) if name in columns and name != "id"]
    values = ({**posting._asdict(), **balance._asdict()} for posting, balance in steps)
    with editor.connection.cursor() as cursor:
        cursor.execute("DELETE FROM ratings_ledgerrow")
    insert_rows(ledger, names, ([row[name] for name in names] for row in values), editor.connection.alias)


def by_day(event: Any, wholes: list[Posting], games: Any, round_days: dict[int, Any]) -> Iterator[Posting]:
    code, rules = event.rating_list, None
    if code:
        speed = Speed(code.partition("-")[2])
        rules = Rules(is_fide(code), event.start, speed, event.fide_table, event.older_k, event.entry_rating)
    starts = {whole.entry: whole.amount for whole in wholes}
    played, days = defaultdict(list), []
    decided = games.exclude(result_day=None).order_by("round__number")
    for game in decided.values("round__number", "day", "result_day", "result", "rated_as", "rated", "white", "black"):
        day = day_of_game(
            game["day"], round_days.get(game["round__number"]), game["result_day"], event.start, event.end
        )
        days.append(day)
        pair = game["white"], game["black"]
        for colour, outcome, own, other in zip("wb", game["rated_as"] or game["result"], pair, pair[::-1], strict=True):
            if outcome in HALF_POINTS:
                played[own].append(
                    DatedGame(day, colour, HALF_POINTS[outcome], other, starts.get(other, 0), game["rated"])
                )
    for whole in wholes:
        # 0.1.0 had not rated the results of an unfinished round. They are added with the tournament's next result.
        counted = played[whole.entry][: len(whole.results.split())]
        yield from postings_by_day(
            whole._replace(reported=whole.day), counted, rules, max(days) if whole.final else None
        )


def with_extra_games(facts: Posting, page: list[Posting]) -> Posting:
    """The stated number of games replaced the count. Now the difference is kept."""
    before = [each for each in page if each.kind == Kind.ENTERED or (each.reported or each.day) <= facts.day]
    return facts._replace(extra_games=facts.games - follow(facts.rating_list, before).counted)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0003_ledger_rows_and_casual_games"), ("tournaments", "0009_seats_without_results")]
    operations = [migrations.RunPython(split_by_day)]
