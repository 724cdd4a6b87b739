import random
from itertools import combinations

import pytest

from tournaments.rules.crosstable import Outcome, Player, Turn
from tournaments.rules.groups import EVERYBODY, Group
from tournaments.rules.prizes import Sharing, award, eligible
from tournaments.rules.sharing import Prize
from tournaments.rules.standings import Standing

WOMEN, JUNIORS, UNDER_12, RATED = Group(women=True), Group(under=18), Group(under=12), Group(rating_from=1)


def standings(*lines):
    """Each as (rank, points, traits). The traits: w for a woman, j for a junior, c for a child, r for rated."""
    return [Standing(rank, _player(n, traits), pts, (), pts) for n, (rank, pts, traits) in enumerate(lines, 1)]


def _player(number, traits):
    born = 2016 if "c" in traits else 2010 * ("j" in traits)
    return Player(number, f"P{number}", 1500 * ("r" in traits), sex="w" * ("w" in traits), birth_year=born, id=number)


def items(ranked, offered, sharing=Sharing.TIEBREAK):
    awards = award(ranked, offered, sharing, 2026)
    return {prize.item: each.standing.player.number for each in awards for prize in each.prizes if prize.item}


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
    offered = [Prize(EVERYBODY, 1, 300, "Cup"), Prize(EVERYBODY, 2, 100)]
    awards = award(standings((1, 50, ""), (1, 50, "")), offered, sharing, 2026)
    assert [(each.cents, each.undecided) for each in awards] == [(200, True), (200, False)]


def test_each_player_takes_only_their_best_prize():
    ranked = standings((1, 70, "w"), (2, 60, "j"), (3, 50, ""), (4, 40, "wj"), (5, 30, "j"))
    offered = prizes(EVERYBODY, 500, 100) + prizes(WOMEN, 200, 50) + prizes(JUNIORS, 150, 0)
    assert paid(ranked, offered, Sharing.TIEBREAK) == {1: 500, 2: 150, 3: 100, 4: 200, 5: 0}


def test_of_equal_prizes_the_first_listed_is_taken():
    awards = award(standings((1, 70, "w"), (2, 60, "w")), prizes(EVERYBODY, 9) + prizes(WOMEN, 9), Sharing.EQUAL, 2026)
    assert [each.prizes[0].group for each in awards] == [EVERYBODY, WOMEN]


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
    first = prizes(EVERYBODY, 400)
    assert paid(ranked, first + prizes(JUNIORS, 130), Sharing.HORT) == {1: 250, 2: 50, 3: 50, 4: 50, 5: 130}
    assert paid(ranked, first + prizes(JUNIORS, 140), Sharing.EQUAL) == {1: 140, 2: 134, 3: 133, 4: 133}
    # Half of 400 or 320, and half of 720 / 2.
    assert paid([*ranked[:2], ranked[4]], first + prizes(JUNIORS, 320), Sharing.HORT) == {1: 380, 2: 340}


def test_nobody_shares_in_money_that_they_could_not_win():
    ranked = standings((1, 70, "wj"), (2, 70, "w"), (3, 70, "j"), (4, 70, ""), (5, 70, ""))
    offered = prizes(EVERYBODY, 10) + prizes(WOMEN, 90) + prizes(JUNIORS, 90)
    assert paid(ranked, offered, Sharing.EQUAL) == {1: 60, 2: 60, 3: 60, 4: 5, 5: 5}


@pytest.mark.parametrize("sharing", Sharing)
def test_overall_trophies_follow_the_ranks_whatever_money_is_taken(sharing):
    ranked = standings((1, 70, "j"), (2, 60, ""), (3, 50, "j"))
    offered = [Prize(EVERYBODY, 1, 0, "Trophy"), Prize(JUNIORS, 1, 1000)]
    assert (items(ranked, offered, sharing), paid(ranked, offered, sharing)) == ({"Trophy": 1}, {1: 1000})
    offered = [Prize(EVERYBODY, 1, 500, "Gold"), Prize(EVERYBODY, 2, 200, "Silver"), Prize(JUNIORS, 1, 1000)]
    assert items(ranked, offered, sharing) == {"Gold": 1, "Silver": 2}
    assert paid(ranked, offered, sharing) == {1: 1000, 2: 500, 3: 200}


def test_a_category_s_item_goes_with_its_money_or_else_to_the_best_without_a_prize():
    ranked = standings((1, 70, "j"), (2, 60, "j"), (3, 50, "j"))
    trophy = Prize(EVERYBODY, 1, 0, "Trophy")
    assert items(ranked, [trophy, Prize(JUNIORS, 1, 10, "Cup")]) == {"Trophy": 1, "Cup": 1}
    assert items(ranked, [trophy, Prize(JUNIORS, 1, 0, "Cup")]) == {"Trophy": 1, "Cup": 2}


def test_a_prize_needs_a_rank_a_game_and_not_being_passed_over():
    turns = [Outcome.WIN, Outcome.FORFEIT_WIN, Outcome.HALF_BYE, Outcome.LOSS, Outcome.WIN]
    ranked = standings((1, 10, ""), (2, 10, ""), (3, 5, ""), (4, 0, ""), (0, 10, ""))
    ranked = [s._replace(player=s.player._replace(turns=(Turn(turn),))) for s, turn in zip(ranked, turns, strict=True)]
    assert [each.rank for each in eligible(ranked)] == [1, 4]
    assert [each.rank for each in eligible(ranked, passed_over={1})] == [4]


def any_event(seed):
    chance = random.Random(seed)
    lines = []
    for n, points in enumerate(sorted((chance.randint(0, 3) for _ in range(chance.randint(1, 14))), reverse=True), 1):
        shares_rank = lines and lines[-1][1] == points and chance.random() < 0.25
        lines.append((lines[-1][0] if shares_rank else n, points, chance.sample("wjcr", chance.randint(0, 3))))
    offered, most = [], chance.choice([9, 999])
    for group in (EVERYBODY, WOMEN, JUNIORS, UNDER_12, RATED):
        amounts = sorted((chance.randrange(most) for _ in range(chance.randint(0, 4))), reverse=True)
        for prize in prizes(group, *amounts):
            offered.append(
                prize._replace(item=str(len(offered))) if chance.random() < 0.3 or not prize.cents else prize
            )
    return standings(*lines), offered


@pytest.mark.parametrize("sharing", Sharing)
def test_any_prize_list_adds_up_to_the_cent(sharing):
    for ranked, offered in map(any_event, range(100)):
        awards = award(ranked, offered, sharing, 2026)
        won = [prize for each in awards for prize in each.prizes]
        winners = [each.standing.player for each in awards]
        assert sum(each.cents for each in awards) == sum(prize.cents for prize in won)
        assert (len(set(won)), len(set(winners))) == (len(won), len(winners))
        assert all(prize.group.includes(each.standing.player, 2026) for each in awards for prize in each.prizes)
        for prize in offered:
            if prize.group == EVERYBODY and prize.item and prize.place <= len(ranked):
                assert prize._replace(cents=0) in awards[winners.index(ranked[prize.place - 1].player)].prizes
            elif prize.cents > len(ranked) and prize[:2] not in [each[:2] for each in won]:
                assert all(s.player in winners for s in ranked if prize.group.includes(s.player, 2026))


@pytest.mark.parametrize("sharing", Sharing)
def test_a_better_placed_player_never_gets_less_than_one_with_no_more_categories(sharing):
    for seed in range(300):
        ranked, offered = any_event(seed)
        money = paid(ranked, offered, sharing)
        qualifies = {s: {prize.group for prize in offered if prize.group.includes(s.player, 2026)} for s in ranked}
        for better, lower in combinations(ranked, 2):
            if qualifies[lower] <= qualifies[better]:
                assert money.get(better.player.number, 0) >= money.get(lower.player.number, 0), seed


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
