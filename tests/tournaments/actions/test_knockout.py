import pytest

from players.shared.refusals import Refused
from tests.cup import cup, favourites_win, games_of, matches, places, score
from tests.playing import byes, entry, ids, opened, order, ratings_afresh, ratings_now, start
from tournaments.actions import rounds, seating
from tournaments.actions.attendance import withdraw
from tournaments.actions.change import NeedsConfirmation
from tournaments.actions.knockout.rulings import choose_tiebreak, name_winner, take_back_ruling
from tournaments.actions.results import enter_result
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import ARMAGEDDON, Result


def asked(action, *arguments, **options):
    """Answers the action's question with yes, and returns its reasons."""
    with pytest.raises(NeedsConfirmation) as asking:
        action(*arguments, **options)
    action(*arguments, **options, confirmed=[asking.value.key])
    return [str(reason) for reason in asking.value.reasons]


def test_eight_players_from_the_seeds_to_shared_places(organiser):
    t = cup(organiser)
    favourites_win(t, 1, 2, 3)
    assert matches(t, 1) == ["Abel-Holt", "Dahl-Eder", "Berg-Gale", "Cruz-Frey"]
    assert (matches(t, 2), matches(t, 3)) == (["Dahl-Abel", "Cruz-Berg"], ["Abel-Berg"])
    assert places(t) == "1.Abel 2.Berg 3.Cruz 3.Dahl 5.Eder 5.Frey 5.Gale 5.Holt"
    assert t.progress.finished


def test_byes_go_to_the_top_and_third_place_has_a_match(organiser):
    t = cup(organiser, 5, third_place=True)
    favourites_win(t, 1, 2, 3)
    assert (matches(t, 1), byes(t, 1)) == (["Dahl-Eder"], dict.fromkeys(["Abel", "Berg", "Cruz"], "U"))
    assert matches(t, 3) == ["Abel-Berg", "Cruz-Dahl"]
    assert places(t) == "1.Abel 2.Berg 3.Cruz 4.Dahl 5.Eder"


def test_lots_are_drawn_once(organiser):
    t = opened(organiser, 12, system="knockout", numbering="lot")
    rounds.pair(t, organiser, 1)
    drawn = order(t)
    rounds.pair_again(t, organiser, 1)
    assert order(t) == drawn != sorted(drawn)


def test_a_match_ends_once_it_is_decided_and_reopens_after_a_correction(organiser):
    t = cup(organiser, 2, games=4)
    start(t, 1)
    score(t, 1, "Abel", "1=1")
    assert (games_of(t, "Abel", 1).count(), t.progress.finished) == (3, True)
    score(t, 1, "Abel", "=", first=3)
    assert [game.white.name for game in games_of(t, "Abel", 1)] == ["Abel", "Berg", "Abel", "Berg"]
    assert not t.progress.finished


def test_tiebreaks_are_not_rated_and_a_drawn_armageddon_sends_black_through(organiser):
    t = cup(organiser, 2, games=2)
    start(t, 1)
    score(t, 1, "Abel", "==")
    after_regular_games = ratings_now(t)
    score(t, 1, "Abel", "10=")
    assert [game.stage for game in games_of(t, "Abel", 1)] == [0, 0, 1, 1, ARMAGEDDON]
    assert places(t) == "1.Berg 2.Abel"
    assert ratings_now(t) == after_regular_games == ratings_afresh(load_crosstable(t))
    assert asked(score, t, 1, "Abel", "1", first=1) == [
        "The match no longer needs 3 tie-break games. Their results are deleted."
    ]
    assert (places(t), games_of(t, "Abel", 1).count()) == ("1.Abel 2.Berg", 2)


def test_the_arbiter_chooses_the_tiebreak_and_its_colours(organiser):
    t = cup(organiser, 2)
    match = start(t, 1).matches.get()
    with pytest.raises(Refused, match="no tie-break"):
        choose_tiebreak(t, organiser, match.pk, "armageddon", *ids(t, "Abel"))
    score(t, 1, "Abel", "=")
    choose_tiebreak(t, organiser, match.pk, "armageddon", *ids(t, "Berg"))
    score(t, 1, "Abel", "=")
    assert places(t) == "1.Abel 2.Berg"
    seating.swap_colours(t, organiser, 1, *ids(t, "Abel"), confirmed=True)
    assert (places(t), games_of(t, "Abel", 1).count()) == ("1.Berg 2.Abel", 2)


def test_the_arbiter_names_a_winner_and_takes_that_back(organiser):
    t = cup(organiser, 2)
    match = start(t, 1).matches.get()
    score(t, 1, "Abel", "=")
    with pytest.raises(Refused, match="reason"):
        name_winner(t, organiser, match.pk, *ids(t, "Berg"), " ")
    name_winner(t, organiser, match.pk, *ids(t, "Berg"), "Won the toss")
    assert (places(t), t.progress.finished) == ("1.Berg 2.Abel", True)
    seating.swap_colours(t, organiser, 1, *ids(t, "Abel"), confirmed=True)
    assert places(t) == "1.Berg 2.Abel"
    take_back_ruling(t, organiser, t.rounds.get().matches.get().pk)
    assert games_of(t, "Abel", 1).pending().count() == 2


def test_a_winner_named_before_any_game_wins_by_forfeit(organiser):
    t = cup(organiser, 2, games=2)
    match = start(t, 1).matches.get()
    reasons = asked(name_winner, t, organiser, match.pk, *ids(t, "Berg"), "Abel is ill")
    assert (reasons, places(t)) == (["No game was played, so Abel loses by forfeit."], "1.Berg 2.Abel")


def test_the_next_round_waits_for_every_winner(organiser):
    t = cup(organiser, 4)
    start(t, 1)
    score(t, 1, "Abel", "1")
    score(t, 1, "Berg", "=")
    with pytest.raises(Refused, match="round 1 needs a winner"):
        rounds.pair(t, organiser, 2, confirmed=True)


def test_a_correction_undoes_only_what_rested_on_the_old_winner(organiser):
    t = cup(organiser, third_place=True)
    favourites_win(t, 1, 2, 3)
    untouched = list(games_of(t, "Berg", 2).values())
    assert asked(score, t, 1, "Abel", "0", first=1) == [
        "Abel no longer wins this match.",
        "In round 2, Dahl – Abel is cancelled.",
        "Its 1 result is deleted, with any rating changes.",
        "In round 2, Holt now plays Dahl.",
        "In round 3, Abel – Berg is cancelled.",
        "Its 1 result is deleted, with any rating changes.",
        "In round 3, Cruz – Dahl is cancelled.",
        "Its 1 result is deleted, with any rating changes.",
    ]
    assert (matches(t, 2), matches(t, 3), t.round_being_played) == (["Holt-Dahl", "Cruz-Berg"], [], 2)
    assert list(games_of(t, "Berg", 2).values()) == untouched
    score(t, 2, "Holt", "1")
    assert matches(t, 3) == ["Berg-Holt", "Cruz-Dahl"]
    score(t, 3, "Holt", "1")
    score(t, 3, "Dahl", "1")
    assert places(t) == "1.Holt 2.Berg 3.Dahl 4.Cruz 5.Abel 5.Eder 5.Frey 5.Gale"
    assert ratings_now(t) == ratings_afresh(load_crosstable(t))


def test_a_corrected_semi_final_changes_the_final_and_third_place(organiser):
    t = cup(organiser, 4, third_place=True)
    favourites_win(t, 1, 2)
    score(t, 1, "Abel", "0", first=1, confirmed=True)
    assert matches(t, 2) == ["Dahl-Berg", "Cruz-Abel"]


def test_a_correction_discards_the_draft_that_rested_on_it(organiser):
    t = cup(organiser, 4)
    favourites_win(t, 1)
    rounds.pair(t, organiser, 2)
    assert "The draft of round 2 is discarded." in asked(score, t, 1, "Abel", "=", first=1)
    assert not t.progress.has_draft


def test_a_leaver_forfeits_and_a_double_forfeit_gives_the_next_opponent_a_bye(organiser):
    t = cup(organiser)
    start(t, 1)
    enter_result(t, organiser, games_of(t, "Abel", 1).get().pk, Result.DOUBLE_FORFEIT)
    for name in ("Dahl", "Berg", "Cruz"):
        score(t, 1, name, "1")
    withdraw(t, organiser, entry(t, "Berg"))
    start(t, 2)
    assert (byes(t, 2)["Dahl"], games_of(t, "Berg", 2).get().result) == ("U", "+-")
    favourites_win(t, 3)
    assert places(t).startswith("1.Cruz 2.Dahl 3.Berg 4.Abel")


def test_the_bracket_follows_changes_by_hand_but_cannot_overflow(organiser):
    t = cup(organiser)
    favourites_win(t, 1)
    rounds.pair(t, organiser, 2)
    assert asked(seating.swap_players, t, organiser, 2, *ids(t, "Abel", "Holt")) == ["Holt is out of the knockout."]
    rounds.publish(t, organiser, 2, confirmed=True)
    score(t, 2, "Holt", "1")
    score(t, 2, "Berg", "1")
    rounds.pair(t, organiser, 3)
    for finalist in ids(t, "Holt", "Berg"):
        seating.give_bye(t, organiser, 3, finalist, t.structure.odd_one_out, confirmed=True)
    with pytest.raises(Refused, match="room for 1"):
        rounds.publish(t, organiser, 3, confirmed=True)
    rounds.pair_again(t, organiser, 3, confirmed=True)
    favourites_win(t, 3)
    assert places(t).startswith("1.Berg 2.Holt")
