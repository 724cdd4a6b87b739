"""Small stored tournaments between players who keep their ratings from one to the next."""

from datetime import date
from itertools import count

from players.models import Player
from ratings.models import LedgerRow
from ratings.rules.ledger import NOW
from tournaments.actions.rating import recalculate_ratings, set_start_ratings
from tournaments.models import Entry, Round, Tournament
from tournaments.models.games import NewGame, NewMatch, store_matches
from tournaments.rules.crosstable import Result
from tournaments.rules.recorded_result import RecordedResult

_serial = count(1)


def people(*names, **fields):
    return [Player.objects.create(name=name, public=True, **fields) for name in names]


def open_event(players, typed=(), day=date(2026, 3, 7), imported=False, **settings):
    """`typed` gives the ratings in the players' order, with None for one taken from the list."""
    serial = next(_serial)
    defaults = {"name": f"Cup {serial}", "slug": f"cup-{serial}", "start_date": day, "end_date": day}
    defaults["fide_rules_off"] = ["match"]  # two players stand in for a whole field
    tournament = Tournament.objects.create(**{"rounds_planned": 1, "system": "by-hand"} | defaults | settings)
    entries = [
        Entry(tournament=tournament, player=player, number=number, **player.person_fields())
        for number, player in enumerate(players, 1)
    ]
    ratings = {player.pk: rating for player, rating in zip(players, typed, strict=False) if rating is not None}
    set_start_ratings(tournament, entries, ratings, imported)
    Entry.objects.bulk_create(entries)
    return tournament


def play(tournament, *results):
    """Adds a round for each result, in which number 1 has White against number 2."""
    white, black = tournament.entries.all()[:2]
    for result in results:
        round_ = tournament.rounds.create(number=tournament.rounds.count() + 1, published=True)
        store_matches([NewMatch(round_.pk, 1, white.pk, black.pk, [NewGame(recorded=RecordedResult(Result(result)))])])
    recalculate_ratings(tournament)
    return tournament


def match(players, typed, *results, **settings):
    return play(open_event(players, typed, rounds_planned=len(results), **settings), *results)


def correct(tournament, round_number, result):
    Round.objects.get(tournament=tournament, number=round_number).games.set_result(Result(result))
    recalculate_ratings(tournament)


def change(tournament, **settings):
    vars(tournament).update(settings)
    tournament.save()
    recalculate_ratings(tournament)


def now(player, rating_list="own-standard"):
    return LedgerRow.objects.filter(player=player, rating_list=rating_list, until=NOW).first()


def starts(tournament):
    return list(tournament.entries.values_list("rating", "k"))
