import random
from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from players.models import Player
from players.shared.refusals import Refused
from ratings.models import LedgerRow, current_ratings
from ratings.models.ledger import NOW
from tests.factories import store_tournament
from tests.generator import generate
from tests.notation import with_player
from tests.playing import enter_on
from tests.samples import SAMPLE
from tests.varied import varied
from tournaments.actions import importing, rounds
from tournaments.actions.deleting import delete_tournament, restore_tournament
from tournaments.actions.exporting import complete_trf
from tournaments.actions.uploading import (
    AlreadyStored,
    for_list,
    import_tournament,
    proposed_settings,
    warnings_on_import,
)
from tournaments.formats.trf import read_trf, write_trf
from tournaments.formats.warnings import split_repeats
from tournaments.models import Tournament
from tournaments.models.loading import load_crosstable
from tournaments.models.rating import rate_stored
from tournaments.models.standings import rank_stored
from tournaments.rules.crosstable import Outcome, Result
from tournaments.rules.format import ROUND_ROBIN
from tournaments.rules.pairing import pair_round
from tournaments.rules.pairing.replay import as_played, before
from tournaments.rules.report import round_days

pytestmark = pytest.mark.django_db
TABLE = read_trf(SAMPLE).table


def bring_in(text, user=None, replace=False, **settings):
    reading = read_trf(text)
    return import_tournament(reading.table, user, None, replace, **proposed_settings(reading, "") | settings)


def rating_of(name):
    """With the changes that FIDE has not published yet."""
    return LedgerRow.objects.get(player__name=name, rating_list="fide-standard", until=NOW).rating


def everything(tournament):
    table = load_crosstable(tournament)
    return (
        table._replace(
            players={number: player._replace(id=0) for number, player in table.players.items()},
            details=table.details._replace(round_dates=round_days(table)),
        ),
        [(each.rank, each.player.name, each.points, each.tiebreaks) for each in rank_stored(table)],
        {number: (each.k, each.change) for number, each in rate_stored(tournament, table).items()},
    )


@pytest.mark.parametrize("seed", range(14))
def test_export_then_import_gives_the_same_pairings_standings_and_rating_changes(seed):
    chance = random.Random(seed)
    if seed < 10:
        table = varied(seed, most_players=24)
    elif seed < 12:
        table = generate(seed, seed - 5, 5, format=ROUND_ROBIN, played=5 - seed % 2)
    else:
        table = generate(seed, 15, 7, played=4, byes=0.2, withdrawals=0.1, unrated=0.3)
    table = with_player(table, 1, name="Sørensen, Åse", k=40, birth_year=2012, adjustments=((1, -5),), club="Tårnet")
    settings = {"rated_on": chance.choice(["fide", "own", ""]), "speed": chance.choice(["standard", "blitz"])}
    first = store_tournament(table, None, **settings)
    expected, text = everything(first), complete_trf(first, load_crosstable(first))
    delete_tournament(first, None, confirmed=True)
    assert everything(bring_in(text)) == expected


def test_boards_are_numbered_as_the_pairing_orders_them():
    for table in (generate(2, 30, 5, baku=True), generate(2, 7, 7, format=ROUND_ROBIN)):
        stored = load_crosstable(store_tournament(read_trf(write_trf(table)).table, None))
        for number in range(1, table.rounds + 1):
            assert as_played(stored, number).boards == pair_round(before(table, number)).boards


def test_an_unfinished_event_goes_on(organiser):
    text = SAMPLE.replace("     4 b =", "     4 b  ").replace("     1 w =", "     1 w  ") + "240 H   3    3\n"
    tournament = bring_in(text, organiser)
    enter_on(tournament, organiser, 2, load_crosstable(tournament).players[1].turns[1].board, Result.DRAW)
    rounds.pair(tournament, organiser, 3, confirmed=True)
    rounds.publish(tournament, organiser, 3)
    table = load_crosstable(tournament)
    assert [(game.white.number, game.black.number) for game in table.games(3)] == [(2, 1), (4, 5)]
    assert table.players[3].turns[2].outcome == "H"


def test_gaps_in_the_numbers_are_closed_and_a_start_list_is_stored():
    table = TABLE.after(0)
    table = table._replace(players={10 * n: p._replace(number=10 * n) for n, p in table.players.items()})
    stored = load_crosstable(store_tournament(table, None))
    assert (list(stored.players), stored.rounds_paired) == ([1, 2, 3, 4, 5], 0)


def test_the_same_file_is_never_rated_twice():
    first = bring_in(SAMPLE)
    rating = rating_of("Ahlgren, Arvid")
    assert rating == 2310 - 7  # K 20 × (1.5 − 0.92 − 0.92), both past the 400-point cap
    for text in (SAMPLE, SAMPLE.replace("\n", "\r\n"), complete_trf(first, load_crosstable(first))):
        with pytest.raises(AlreadyStored):
            bring_in(text, name="Another name")
    delete_tournament(first, None, confirmed=True)
    bring_in(SAMPLE)
    restore_tournament(first, None)
    assert rating_of("Ahlgren, Arvid") == rating


def test_nor_is_it_in_another_code_page():
    text = SAMPLE.replace("Harbour", "Håmn").replace("Dale", "Dåle").replace("Ahl", "Åhl").replace("Bal", "Bål")
    bring_in(text)
    with pytest.raises(AlreadyStored):
        bring_in(text.encode("cp1252").decode("cp1251"))


@pytest.mark.parametrize("players", [6, 40])
@pytest.mark.parametrize("running", [False, True])
def test_a_later_state_is_known_under_another_name(players, running):
    table = generate(3, players, 3)
    table = table._replace(details=table.details._replace(name="Cup", start=date(2026, 5, 1)))
    earlier = table.after(2)
    for number, player in earlier.players.items():
        first, second = player.turns
        if running and second.opponent:
            earlier = with_player(earlier, number, turns=(first, second._replace(outcome=Outcome.PENDING)))
    bring_in(write_trf(earlier), name="Renamed")
    with pytest.raises(AlreadyStored):
        bring_in(write_trf(table))


def test_a_blitz_after_the_rapid_may_end_the_same_way():
    bring_in(SAMPLE)
    bring_in(SAMPLE.replace("Harbour", "Blitz").replace("2310", "2290"))
    assert Tournament.objects.count() == 2


def test_a_later_state_is_refused_or_takes_the_place_of_the_earlier(organiser, django_user_model):
    table = generate(5, 12, 5)
    earlier, later = write_trf(table.after(3)), write_trf(table)
    address = bring_in(earlier, organiser).get_absolute_url()
    with pytest.raises(AlreadyStored, match="cannot be rated twice"):
        bring_in(later, organiser)
    with pytest.raises(Refused, match="Only the owner"):
        bring_in(later, django_user_model.objects.create_user("rival"), replace=True)
    tournament = bring_in(later, organiser, replace=True)
    assert (Tournament.objects.visible().get(), tournament.get_absolute_url()) == (tournament, address)
    assert Player.objects.count() == 12
    winner = load_crosstable(tournament).players[1]
    figures = rate_stored(tournament, load_crosstable(tournament))[1]
    assert rating_of(winner.name) == figures.start + round(figures.change / 100)


def test_the_same_people_may_play_the_same_pairings_on_another_day():
    bring_in(SAMPLE)
    bring_in(SAMPLE.replace("2026/05", "2026/06"))
    assert (Tournament.objects.count(), Player.objects.count()) == (2, 5)


def test_neither_a_name_nor_an_id_alone_merges_two_people():
    bring_in(SAMPLE)
    other = (
        SAMPLE.replace("2026/05", "2026/06").replace("Balode, Biruta", "Zeller, Moritz").replace("91000003", " " * 8)
    )
    bring_in(other)
    assert Player.objects.filter(fide_id=91000002).count() == Player.objects.filter(name="Crane, Colin").count() == 2


def test_an_old_event_does_not_overwrite_a_newer_rating():
    bring_in(SAMPLE)
    newer = rating_of("Ahlgren, Arvid")
    old = bring_in(SAMPLE.replace("2026/05", "2019/05").replace("2310", "1810"))
    assert (old.start_date, old.entries.get(number=1).rating) == (date(2019, 5, 1), 1810)
    assert rating_of("Ahlgren, Arvid") == newer


def test_nor_does_an_event_without_a_date():
    bring_in(SAMPLE)
    undated = bring_in(SAMPLE.replace("2026/05", "").replace("Harbour", "Old").replace("2310", "1810"))
    entry = undated.entries.get(number=1)
    assert (entry.rating, current_ratings([entry.player_id], "fide-standard")) == (1810, {entry.player_id: 2310})


def test_k_from_one_list_is_not_carried_to_another():
    reading = read_trf(SAMPLE + '### Arpad 0 {"speed": "rapid", "list": "own"}\n### Arpad 1 {"k": 40}\n')
    assert [for_list(reading, rated_on).players[1].k for rated_on in ("own", "fide")] == [40, 0]


def test_many_warnings_of_one_kind_do_not_bury_another():
    reading = read_trf(SAMPLE.replace("9100000", "      7") + "XYZ what\n")
    first, repeats = split_repeats(warnings_on_import(reading), 2)
    assert ([each.line for each in first], [each.line for each in repeats]) == ([9, 10, 14], [11, 12, 13])


def test_it_is_all_or_nothing(monkeypatch):
    monkeypatch.setattr(importing, "recalculate_ratings", lambda tournament: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        store_tournament(TABLE, None)
    assert not Tournament.objects.exists()
    assert not Player.objects.exists()


def test_queries_do_not_grow_with_the_games():
    counts = []
    for players, played in ((30, 7), (120, 9)):
        with CaptureQueriesContext(connection) as queries:
            store_tournament(generate(players, players, played), None)
        counts.append(len(queries))
    assert counts[1] <= counts[0] + 3  # matches, seats and games may each end with a shorter batch
