from datetime import date

import pytest

from players.actions.matching import search_players, store_players
from players.actions.records import anonymise_player, edit_player, may_change, merge_players
from players.models import Player, find_player
from players.rules.people import PersonDetails
from players.shared.refusals import Refused
from ratings.models import current_ratings
from tests.playing import enter_on
from tournaments.actions.creating import create_tournament
from tournaments.actions.entries import add_entries, remove_entry
from tournaments.actions.entry_details import correct_entry
from tournaments.actions.rounds import pair, publish
from tournaments.models import LogLine, Role, SignUp
from tournaments.rules.crosstable import Result

ANNA = PersonDetails("Berg, Anna", 1500, "WFM", "w", "SWE", "Lund", 1712345, 2001, date(2001, 2, 3))


def enter(user, person=ANNA, record=None, **settings):
    tournament = create_tournament(user, name="Club night", rounds_planned=1, initial_colour="w", **settings)
    return add_entries(tournament, user, [person, PersonDetails("Zorn, Max", 1499)], [record, None])[0]


def win(entry):
    tournament = entry.tournament
    pair(tournament, None, 1)
    publish(tournament, None, 1)
    enter_on(tournament, None, 1, 1, Result.WHITE_WINS)
    return entry


def fresh(row):
    return type(row).objects.get(pk=row.pk)


@pytest.fixture
def other(django_user_model):
    return django_user_model.objects.create_user("otto", is_staff=True)


def test_a_new_name_reaches_every_public_page_but_a_new_club_no_finished_one(organiser, client):
    past = win(enter(organiser))
    coming = enter(organiser, record=past.player)
    assert "Berg, Anna" in client.get(past.tournament.get_absolute_url()).text
    edit_player(organiser, past.player, ANNA._replace(name="Lind, Anna", club="Malmö"))
    assert [(fresh(entry).name, fresh(entry).club) for entry in (past, coming)] == [
        ("Lind, Anna", "Lund"),
        ("Lind, Anna", "Malmö"),
    ]
    assert "Lind, Anna" in client.get(past.tournament.get_absolute_url()).text


def test_no_organiser_changes_a_player_on_whom_another_relies(organiser, other, admin_user):
    player = enter(organiser).player
    assert [may_change(user, player) for user in (organiser, other)] == [True, False]
    theirs = enter(other, record=player).tournament
    assert [may_change(user, player) for user in (organiser, other, admin_user)] == [False, False, True]
    for change in (
        lambda: edit_player(other, player, PersonDetails("Nobody")),
        lambda: anonymise_player(other, player),
        lambda: merge_players(other, store_players([PersonDetails("Mine")], other)[0], player),
    ):
        with pytest.raises(Refused, match="another organiser"):
            change()
    theirs.staff.create(user=organiser, role=Role.ARBITER)
    assert may_change(organiser, player)


def test_entering_another_organisers_record_gives_no_right_to_it(organiser, other):
    [player] = store_players([ANNA], organiser)
    enter(other, record=player)
    assert not may_change(other, player)


def test_merging_joins_the_histories_and_keeps_every_address(organiser, client):
    first = win(enter(organiser, PersonDetails("Anna Berg", 1500)))
    second = win(enter(organiser))
    [third] = store_players([PersonDetails("Berg, A.")], organiser)
    numbers = [first.player_id, second.player_id, third.pk]
    merge_players(organiser, second.player, third)
    kept = merge_players(organiser, first.player, second.player)
    assert kept.described_for(None) == ANNA._replace(name="Anna Berg", rating=0)
    assert (fresh(second).player, fresh(second).name) == (kept, "Anna Berg")
    # Two wins against an equal, each worth half of K = 20.
    assert current_ratings([kept.pk], "own-standard") == {kept.pk: 1520}
    assert {find_player(number) for number in numbers} == {kept}
    assert client.get(f"/players/{numbers[2]}/").url == f"/players/{kept.pk}/"


def test_two_players_of_one_tournament_cannot_be_merged(organiser):
    anna, zorn = (entry.player for entry in win(enter(organiser)).tournament.entries.all())
    ratings = current_ratings([anna.pk, zorn.pk], "own-standard")
    with pytest.raises(Refused, match="Both are entered in Club night"):
        merge_players(organiser, zorn, anna)
    assert (fresh(zorn).fide_id, current_ratings([anna.pk, zorn.pk], "own-standard")) == (None, ratings)


def test_anonymising_leaves_the_results_and_no_trace(organiser, client):
    from django.apps import apps

    entry = enter(organiser, announcement="Happy birthday, Berg, Anna!")
    correct_entry(entry.tournament, organiser, entry, name="Bergh, Anna", club="Ystad")
    win(entry)
    left = enter(organiser, record=entry.player)
    remove_entry(left.tournament, organiser, left, confirmed=True)
    SignUp.objects.create(tournament=entry.tournament, name="Anna B", contact="anna@example.org", entry=entry)
    SignUp.objects.create(tournament=left.tournament, name="Anna Berg", contact="anna@example.org")
    SignUp.objects.create(tournament=left.tournament, name="Bo Ek", contact="bo@example.org")
    client.get(entry.tournament.get_absolute_url())

    player = anonymise_player(organiser, entry.player)
    stored = str([list(model.objects.values()) for model in apps.get_models()])
    assert [
        trace for trace in ("Berg", "berg", "nna", "Lund", "Ystad", "SWE", "1712345", "2001, 2") if trace in stored
    ] == []
    assert (SignUp.objects.count(), search_players("anon", user=None), LogLine.objects.first().action) == (
        1,
        [],
        "Anonymised a player",
    )
    assert current_ratings([player.pk], "own-standard") == {player.pk: 1510}
    assert f"Anonymous {player.pk}" in client.get(entry.tournament.get_absolute_url()).text
    assert not may_change(organiser, Player.objects.get(pk=player.pk))
