import re
from datetime import date, timedelta

import pytest
from django.test import Client

from players.actions.records import anonymise_player, merge_players
from players.models import Player
from players.shared.refusals import Refused
from ratings.actions.by_hand import type_fide_rating
from ratings.actions.casual import NewGame, add_casual_games
from ratings.models import CasualGame
from tests.ratings.club import correct, match, now, open_event, people, starts
from tests.ratings.views.test_pages import read, words
from tournaments.actions.entries import remove_entry

pytestmark = pytest.mark.django_db

LIST, PAGE, IMPORT = "own-standard", "/manage/casual-games/", "/manage/casual-games/import/"
JUNE = date(2026, 6, 1)


@pytest.fixture
def pair():
    players = people("Berg, Anna", "Dahl, Carl")
    match(players, [1800, 1800], "==")
    return players


def game(white="Anna Berg", black="dahl, carl", **others):
    return {"white": white, "black": black, "result": 2, "day": JUNE, "rating_list": LIST} | others


def ratings(players):
    return [row.rating if (row := now(player)) else None for player in players]


def test_a_game_is_entered_corrected_and_deleted(desk, client, pair):
    assert "The ratings are now 1810 and 1790" in desk.post(PAGE, game(latest=0), follow=True).text
    desk.post(PAGE, game(latest=0))  # the same form once more
    address = f"{PAGE}{CasualGame.objects.get().pk}/"
    assert "1 Jun 2026 Casual game White Dahl, Carl 1800 1 0.50 20 +10.0" in read(client, f"/players/{pair[0].pk}/")
    assert "Dahl, Carl 1 1 0 1½/2" in read(client, f"/players/{pair[0].pk}/")
    desk.post(address, game(result=0))
    assert ratings(pair) == [1790, 1810]
    desk.post(address, game(rating_list="own-blitz"))
    assert (ratings(pair), now(pair[0], "own-blitz").rating) == ([1800, 1800], 1520)
    desk.post(address, {"delete": ""})
    assert (ratings(pair), now(pair[0], "own-blitz")) == ([1800, 1800], None)


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (game(black="Berg, Anna"), "cannot play on both sides"),
        (game(day=date.today() + timedelta(days=1)), "in the future"),
        (game(day="0026-06-01"), "year in full"),
        (game(rating_list="fide-standard"), "Select a valid choice"),
        (game(white="Berg"), "Say who this is"),
    ],
)
def test_an_impossible_game_is_refused(desk, pair, sent, cause):
    assert cause in desk.post(PAGE, sent).text
    assert not CasualGame.objects.exists()


def test_a_new_player_is_asked_about_and_is_public_while_the_game_stands(desk, client, pair):
    assert "A new player, Eva Neu, who becomes public" in desk.post(PAGE, game(white="Eva Neu")).text
    desk.post(PAGE, game(white="Eva Neu", white_is="new:Eva Neu"))
    eva = Player.objects.get(name="Eva Neu")
    assert "Rating 1534" in read(client, f"/players/{eva.pk}/")  # 1500 + 40 × (1 − 0.151)
    desk.post(f"{PAGE}{CasualGame.objects.get().pk}/", {"delete": ""})
    assert client.get(f"/players/{eva.pk}/").status_code == 404
    assert "Eva Neu, who becomes public" in desk.post(PAGE, game(white="Eva Neu")).text


def test_namesakes_are_told_apart_by_the_suggestions(desk, pair):
    (other,) = people("Berg, Anna", club="Lund")
    assert "Say who this is" in desk.post(PAGE, game()).text
    suggested = re.findall('value="(.*?)"', desk.get(f"{PAGE}names/?white=ber").text)
    desk.post(PAGE, game(white=suggested[1]))
    assert CasualGame.objects.get().white == other


def test_only_whoever_entered_a_game_and_the_administrator_change_it(admin_client, organiser, pair, django_user_model):
    (entered,) = add_casual_games(organiser, LIST, [NewGame(JUNE, *pair, 2)])
    rival = Client()
    rival.force_login(django_user_model.objects.create(username="rita", is_staff=True))
    assert rival.post(f"{PAGE}{entered.pk}/", {"delete": ""}).status_code == 403
    assert admin_client.post(f"{PAGE}{entered.pk}/", {"delete": ""}).status_code == 302


def test_a_days_games_count_from_its_morning_and_later_days_follow_a_correction(pair):
    (dana,) = people("Eke, Dana")
    cup = match([pair[0], dana], [None, 1800], "==", day=date(2026, 5, 1))
    add_casual_games(None, LIST, [NewGame(JUNE + timedelta(days=1), pair[1], dana, 1)])
    add_casual_games(None, LIST, [NewGame(JUNE, *pair, 2)] * 5)
    assert ratings([*pair, dana]) == [1850, 1751, 1799]  # five wins at even odds; then 20 × (0.5 − 0.429)
    correct(cup, 1, "01")
    assert ratings([*pair, dana]) == [1841, 1751, 1808]  # 1790 + 100 × (1 − 0.486); then 1749 against 1810


def test_a_newcomer_brings_their_fide_rating(admin_user, pair):
    (dana,) = people("Eke, Dana")
    type_fide_rating(admin_user, dana, "fide-standard", date(2026, 5, 1), 1800)
    add_casual_games(None, LIST, [NewGame(JUNE, dana, pair[0], 2)])
    assert starts(open_event([dana], day=date(2026, 7, 1))) == [(1810, 20)]


def test_merging_moves_the_games_unless_the_two_have_met(admin_user, pair):
    (double,) = people("Berg, Ana")
    add_casual_games(None, LIST, [NewGame(JUNE, *pair, 2), NewGame(JUNE, double, pair[1], 2)])
    with pytest.raises(Refused, match="two people"):
        merge_players(admin_user, double, pair[1])
    merge_players(admin_user, pair[0], double)
    assert ratings(pair) == [1820, 1780]


def test_anonymising_a_junior_leaves_the_ratings(admin_user, pair):
    (child,) = people("Eke, Dana", birth_year=2015)
    match([child, pair[1]], [1800], "==")
    add_casual_games(None, LIST, [NewGame(JUNE, child, pair[0], 2)])
    anonymise_player(admin_user, child)
    assert ratings([child, pair[0]]) == [1820, 1790]
    assert not child.ledger_rows.filter(birth_year=2015)


def test_a_player_with_casual_games_outlives_a_removed_entry(pair):
    (dana,) = people("Eke, Dana")
    coming = open_event([dana])
    add_casual_games(None, LIST, [NewGame(JUNE, dana, pair[0], 1)])
    remove_entry(coming, None, coming.entries.get(), confirmed=True)
    assert Player.objects.public().filter(pk=dana.pk)


def fields_of(page):
    """What the preview's form would send as it stands."""
    sent = dict(re.findall(r'<input type="hidden"\s+name="([\w-]+)"\s+value="(.*?)"', page.text))
    for name, options in re.findall(r'<select name="([\w-]+)"(.*?)</select>', page.text, re.DOTALL):
        sent[name] = (re.search(r'value="([^"]*)" selected', options) or re.search(r'value="(.*?)"', options))[1]
    return {name: value.replace("&#x27;", "'") for name, value in sent.items()} | {"add": "yes"}


def test_a_pasted_list_is_previewed_and_added_once(desk, pair):
    text = "Date\tWhite\tBlack\tResult\n1.6.2026\tAnna Berg\tDahl, Carl\t1-0\n"
    text += "1.6.2026\tNeu, Eva\tDahl\t½-½\n2.6.2026\tA B\tC D\t+-"
    page = desk.post(IMPORT, {"text": text, "day": JUNE, "rating_list": LIST})
    assert "Line 4: “+-” is no result of a played game" in words(page.text)
    assert desk.post(IMPORT, fields_of(page)).status_code == 200
    assert "Say who Dahl is" in desk.post(IMPORT, fields_of(page) | {"skip": 4}).text
    assert (CasualGame.objects.count(), Player.objects.count()) == (0, 2)

    answered = fields_of(page) | {"skip": 4, "who-7": pair[1].pk}
    assert "Added 2 games" in desk.post(IMPORT, answered, follow=True).text
    assert ratings(pair) == [1810, 1783]  # 20 × (−0.5 − 0.349)
    again = desk.post(IMPORT, {"text": text.replace("\tDahl\t", "\tCarl Dahl\t"), "day": JUNE, "rating_list": LIST})
    assert "2 games are already entered" in words(again.text)
