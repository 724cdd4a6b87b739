import random

import pytest

from tournaments.rules.crosstable import Player
from tournaments.rules.groups import EVERYBODY, Group
from tournaments.rules.prizes import Prize, Sharing, award
from tournaments.rules.standings import Standing

WOMEN, JUNIORS = Group(women=True), Group(under=18)


def standings(*lines):
    """Each as (rank, points, traits), where the traits may hold w for a woman and j for a junior."""
    return [
        Standing(rank, Player(n, f"P{n}", sex="w" * ("w" in traits), birth_year=2010 * ("j" in traits)), points, ())
        for n, (rank, points, traits) in enumerate(lines, 1)
    ]


def prizes(group, *amounts):
    return [Prize(group, place, cents) for place, cents in enumerate(amounts, 1)]


def paid(ranked, offered, sharing):
    return {each.standing.player.number: each.cents for each in award(ranked, offered, sharing, 2026)}


FOUR_LEVEL = standings((1, 70, ""), (2, 70, ""), (3, 70, ""), (4, 70, ""), (5, 60, ""))


@pytest.mark.parametrize(
    ("sharing", "expected"),
    [
        (Sharing.TIEBREAK, {1: 10000, 2: 6000, 3: 2000}),
        (Sharing.EQUAL, {1: 4500, 2: 4500, 3: 4500, 4: 4500}),
        (Sharing.HORT, {1: 7250, 2: 5250, 3: 3250, 4: 2250}),
    ],
)
def test_the_three_ways_of_sharing(sharing, expected):
    assert paid(FOUR_LEVEL, prizes(EVERYBODY, 10000, 6000, 2000), sharing) == expected


def test_odd_cents_go_to_the_better_placed():
    assert paid(FOUR_LEVEL[:3], prizes(EVERYBODY, 10001), Sharing.EQUAL) == {1: 3334, 2: 3334, 3: 3333}


@pytest.mark.parametrize("sharing", Sharing)
def test_players_who_share_a_rank_share_the_money(sharing):
    awards = award(standings((1, 50, ""), (1, 50, "")), prizes(EVERYBODY, 300, 100), sharing, 2026)
    assert [(each.cents, each.undecided) for each in awards] == [(200, True), (200, True)]


def test_each_player_takes_only_their_best_prize():
    ranked = standings((1, 70, "w"), (2, 60, "j"), (3, 50, ""), (4, 40, "wj"), (5, 30, "j"), (0, 90, "w"))
    offered = prizes(EVERYBODY, 500, 100) + prizes(WOMEN, 200, 50) + prizes(JUNIORS, 150, 0)
    assert paid(ranked, offered, Sharing.TIEBREAK) == {1: 500, 2: 150, 3: 100, 4: 200, 5: 0}


def test_of_equal_prizes_the_first_listed_is_taken():
    awards = award(standings((1, 70, "w"), (2, 60, "w")), prizes(EVERYBODY, 0) + prizes(WOMEN, 0), Sharing.EQUAL, 2026)
    assert [each.prize.group for each in awards] == [EVERYBODY, WOMEN]


def test_a_tied_player_brings_a_category_prize_into_the_pool_unless_it_is_worth_more_alone():
    ranked = standings((1, 70, ""), (2, 70, ""), (3, 70, "j"), (4, 60, "j"))
    overall = prizes(EVERYBODY, 300, 200)
    assert paid(ranked, overall + prizes(JUNIORS, 100), Sharing.EQUAL) == {1: 200, 2: 200, 3: 200}
    assert paid(ranked, overall + prizes(JUNIORS, 280), Sharing.EQUAL) == {1: 250, 2: 250, 3: 280}


@pytest.mark.parametrize("traits", [("j", "", ""), ("", "j", ""), ("", "", "j")])
def test_equal_shares_do_not_depend_on_the_tiebreaks(traits):
    ranked = standings(*((rank, 70, each) for rank, each in enumerate(traits, 1)), (4, 60, "j"))
    assert paid(ranked, prizes(EVERYBODY, 100, 70) + prizes(JUNIORS, 40), Sharing.EQUAL) == {1: 70, 2: 70, 3: 70}


def test_the_winner_on_tiebreak_keeps_first_prize_unless_its_share_is_below_their_category_prize():
    ranked = standings((1, 70, "j"), (2, 70, ""), (3, 70, ""), (4, 70, ""), (5, 60, "j"))
    offered = prizes(EVERYBODY, 400) + prizes(JUNIORS, 130)
    assert paid(ranked, offered, Sharing.HORT) == {1: 250, 2: 50, 3: 50, 4: 50, 5: 130}
    with_cup = [offered[0]._replace(item="Cup"), offered[1]._replace(cents=90)]
    assert paid(ranked, with_cup, Sharing.EQUAL) == {1: 100, 2: 100, 3: 100, 4: 100, 5: 90}
    assert paid(ranked, [offered[0], offered[1]._replace(cents=140)], Sharing.EQUAL) == {1: 140, 2: 134, 3: 133, 4: 133}
    trophies = award(ranked, [Prize(group, 1, item="Cup") for group in (EVERYBODY, JUNIORS)], Sharing.EQUAL, 2026)
    assert [(each.standing.rank, each.prize.group) for each in trophies] == [(1, EVERYBODY), (5, JUNIORS)]


@pytest.mark.parametrize("sharing", Sharing)
def test_any_prize_list_adds_up_to_the_cent(sharing):
    for seed in range(300):
        chance = random.Random(seed)
        points = sorted((chance.randint(0, 4) for _ in range(chance.randint(1, 14))), reverse=True)
        ranked = standings(*((n, each, chance.choice(["", "", "w", "j", "wj"])) for n, each in enumerate(points, 1)))
        offered = []
        for group in (EVERYBODY, WOMEN, JUNIORS):
            offered += prizes(group, *sorted(chance.sample(range(999), chance.randint(0, 4)), reverse=True))
        awards = award(ranked, offered, sharing, 2026)
        won = [each.prize for each in awards if each.prize]
        winners = [each.standing.player for each in awards]
        assert sum(each.cents for each in awards) == sum(prize.cents for prize in won)
        assert (len(set(won)), len(set(winners))) == (len(won), len(winners))
        assert all(each.prize.group.includes(each.standing.player, 2026) for each in awards if each.prize)
        for prize in set(offered) - set(won):
            assert all(s.player in winners for s in ranked if prize.group.includes(s.player, 2026))


@pytest.mark.parametrize(
    ("group", "inside", "outside"),
    [
        (Group(under=18), {"birth_year": 2008}, {"birth_year": 2007}),
        (Group(over=50), {"birth_year": 1976}, {"birth_year": 1977}),
        (Group(over=50), {"birth_year": 1900}, {}),
        (Group(rating_below=1800), {"rating": 0}, {"rating": 1800}),
        (Group(rating_from=1600, rating_below=1800), {"rating": 1600}, {"rating": 0}),
        (Group(unrated=True), {}, {"rating": 1400}),
        (Group(club="north end", women=True), {"club": "North End", "sex": "w"}, {"club": "North End"}),
    ],
)
def test_who_belongs_to_a_group(group, inside, outside):
    assert [group.includes(Player(1, "P", **traits), 2026) for traits in (inside, outside)] == [True, False]
