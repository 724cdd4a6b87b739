import csv
import re
from random import Random

import pytest
from django.urls import reverse

from tests.cup import cup, favourites_win, games_of, matches, places, score
from tests.playing import entry, ratings_afresh, ratings_now, start
from tournaments.actions.attendance import withdraw
from tournaments.actions.results import enter_result
from tournaments.models import Game
from tournaments.models.loading import load_crosstable
from tournaments.models.prize import PrizeCategory
from tournaments.rules.crosstable import Result
from tournaments.rules.pairing import pair_round
from tournaments.rules.pairing.replay import as_played, before, same_games


def test_the_preview_of_a_correction_says_what_it_undoes_and_changes_nothing(desk, organiser):
    t = cup(organiser, 4)
    favourites_win(t, 1, 2)
    game, address = games_of(t, "Abel", 1).get(), reverse("manage-board", args=[t.slug, 1, 1])
    preview = desk.get(address, {"game": game.pk, "to": "01"}).text
    assert "In round 2, Berg – Abel is cancelled." in preview
    assert places(t).startswith("1.Abel")
    key = re.search(r'name="confirmed"\s+value="(\w+)"', preview)[1]
    desk.post(address, {"game": game.pk, "seen": game.stamp, "result": "01", "confirmed": key})
    assert matches(t, 2) == ["Dahl-Berg"]


def test_a_named_winner_shows_with_the_reason(desk, organiser):
    t = cup(organiser, 3)
    match = start(t, 1).matches.get()
    score(t, 1, "Berg", "=")
    cruz = entry(t, "Cruz").pk
    sent = {"do": "name", "match": match.pk, "player": cruz, "reason": "<b>Toss</b>"}
    desk.post(reverse("decide-match", args=[t.slug, 1]), sent)
    sheet = reverse("paper-sheet", args=[t.slug, "bracket"])
    for page in (reverse("bracket", args=[t.slug]), reverse("projector", args=[t.slug]), sheet):
        assert "&lt;b&gt;Toss" in desk.get(page).text
    assert "Cruz wins" in desk.get(reverse("round", args=[t.slug, 1])).text
    (shown,) = desk.get(reverse("api-pairings", args=[t.slug, 1])).json()["knockout"]
    assert (shown["winner"], shown["ruling"]) == (cruz, "<b>Toss</b>")


def test_every_board_and_bye_has_its_reasons(client, organiser):
    t = cup(organiser, 6)
    favourites_win(t, 1, 2)
    links = re.findall(r'class="why" href="([^"]+)"', client.get(reverse("round", args=[t.slug, 1])).text)
    pages = [client.get(link).text for link in links]
    assert (len(set(links)), all("add up to 9" in page for page in pages)) == (4, True)
    assert "Dahl beat Eder." in client.get(reverse("why-pairing", args=[t.slug, 2, 1])).text


@pytest.mark.parametrize("seed", range(3))
def test_corrections_in_any_order_end_in_a_proper_bracket(organiser, seed):
    dice = Random(seed)
    t = cup(organiser, dice.randint(5, 9), games=dice.choice([1, 2]), third_place=True)
    games, corrections = Game.objects.filter(round__tournament=t).order_by("id"), 6
    results = [Result.WHITE_WINS, Result.BLACK_WINS] * 3 + [Result.DRAW]
    while not t.progress.finished or corrections:
        if corrections and t.progress.round > 1 and dice.random() < 0.3:
            corrections -= 1
            enter_result(t, organiser, dice.choice(games.all()).pk, dice.choice(list(Result)), confirmed=True)
        elif games.pending():
            enter_result(t, organiser, dice.choice(games.pending()).pk, dice.choice(results))
        elif not t.progress.finished:
            if t.progress.round == 1:
                withdraw(t, organiser, entry(t, "Cruz"))
            start(t, t.progress.round + 1)
    table = load_crosstable(t)
    for number in range(1, table.rounds + 1):
        assert same_games(as_played(table, number), pair_round(before(table, number)))
    assert ratings_now(t) == ratings_afresh(table)


def test_those_who_go_out_together_share_their_prizes(client, organiser):
    t = cup(organiser, 4)
    PrizeCategory.objects.create(tournament=t, places=[[10000, ""], [6000, ""], [3000, ""], [1000, ""]])
    favourites_win(t, 1, 2)
    rows = csv.reader(client.get(reverse("prizes", args=[t.slug]), {"format": "csv"}).text.splitlines())
    assert [(row[1], row[3]) for row in rows][1:] == [("Abel", "100"), ("Berg", "60"), ("Cruz", "20"), ("Dahl", "20")]
