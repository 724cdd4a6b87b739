import random
from collections import Counter

import pytest

from tests.tournaments.rules.pairing.upfloat.enumeration import Enumeration
from tests.tournaments.rules.pairing.upfloat.events import rounds_of
from tournaments.rules.crosstable import Colour, Separation
from tournaments.rules.pairing import NoLegalPairing, Pairing
from tournaments.rules.pairing.breach import Breach, Rule
from tournaments.rules.pairing.objections import Objection, Obstacle
from tournaments.rules.pairing.upfloat.breaches import breaches
from tournaments.rules.pairing.upfloat.colours import ColourRule
from tournaments.rules.pairing.upfloat.competitors import DOUBLE_SWISS, ColourType, Competitor, RoundToPair, team_swiss
from tournaments.rules.pairing.upfloat.history import PastRound, Record, competitors_from
from tournaments.rules.pairing.upfloat.reasons import ExplainedRound
from tournaments.rules.pairing.upfloat.round import pair
from tournaments.rules.pairing.upfloat.words import UpfloatExplainer

SYSTEMS = {
    "type A": (team_swiss(ColourType.A), {"colour_type": "a"}),
    "type B": (team_swiss(ColourType.B), {"colour_type": "b"}),
    "no preferences": (team_swiss(ColourType.NONE), {}),
    "double Swiss": (DOUBLE_SWISS, {"double": True}),
}


def round_of(scores, apart=(), rules=DOUBLE_SWISS, **details):
    """Competitors numbered from 1. Each keyword gives one field of some of them, by number."""
    competitors = [
        Competitor(n, f"Team {n}", score, **{name: values[n] for name, values in details.items() if n in values})
        for n, score in enumerate(scores, 1)
    ]
    return RoundToPair(rules, competitors, 3, 9, separations=[Separation(frozenset(group)) for group in apart])


def tangled(seed, rules):
    """A round with many bans and few scores, which real events seldom reach and in which every criterion matters."""
    chance = random.Random(seed)
    numbers = range(1, chance.randint(6, 10) + 1)
    met = {(one, other) for one in numbers for other in numbers if one < other and chance.random() < 0.4}
    round_ = round_of(
        [10 * chance.randrange(3 + seed % 3) for _ in numbers],
        rules=rules,
        met={n: {sum(pair) - n: 1 for pair in met if n in pair} for n in numbers},
        colours={n: tuple(chance.choices(list(Colour), k=chance.randrange(5))) for n in numbers},
        floated={n: chance.random() < 0.5 for n in numbers},
        may_have_bye={n: chance.random() < 0.7 for n in numbers},
    )
    return round_._replace(number=chance.choice([3, 3, 7, 8, 9]))


def small_rounds(rules, events, tangles):
    # All four are due White, and 1 and 3 strongly so under type B.
    yield round_of([0] * 4, rules=rules, colours={n: (Colour.BLACK,) * (1 + n % 2) for n in (1, 2, 3, 4)})
    for seed in range(events):
        yield from rounds_of(seed, 4 + seed % 7, rules)
    yield from (tangled(seed, rules) for seed in range(tangles))


def our_pairs(round_):
    try:
        pairing = pair(round_)
    except NoLegalPairing:
        return set()
    return {*pairing.boards, (pairing.bye, 0)} - {(0, 0)}


@pytest.mark.parametrize("system", SYSTEMS)
def test_small_fields_are_paired_as_by_enumeration(system):
    rules, reading = SYSTEMS[system]
    for round_ in small_rounds(rules, events=21, tangles=150):
        assert our_pairs(round_) == Enumeration(round_, **reading).pairs(), round_


def test_round_one_sets_the_smaller_numbers_against_the_larger():
    assert pair(round_of([0] * 7, rules=team_swiss())) == Pairing(((1, 4), (5, 2), (3, 6)), bye=7)


def test_the_handbooks_example_of_three_upfloaters():
    """Art. 3.5.4: 2, 6 and 8 have 3 points, and 1, 3 and 5 have 2½. The first set is 2, 6 and 1."""
    scores = [25, 30, 25, 40, 25, 30, 40, 30, 40, 0]
    round_ = round_of(scores, apart=[{4, 7, 9}, {4, 2}, {4, 6}, {4, 8}])
    assert ExplainedRound(round_).match(4).upfloaters == (1, 2, 6)


def test_c6_asks_nothing_when_the_following_score_is_the_byes_alone():
    """As gacrux reads it. 5 floats up, although 6 and 7 have met, so that 3 and 4 will need two upfloaters."""
    met = {1: {3: 1, 4: 2}, 3: {1: 1}, 4: {1: 2}, 6: {7: 1}, 7: {6: 1}}
    barred = dict.fromkeys(range(3, 8), False)
    upfloaters = [
        ExplainedRound(round_of([40, score, 20, 20, 10, 10, 0], met=met, may_have_bye=barred)).match(1).upfloaters
        for score in (30, 20)
    ]
    assert upfloaters == [(5,), (6,)]


def test_a_float_is_judged_on_the_scores_by_which_its_round_was_paired():
    def floaters(virtual_points):
        records = [
            Record(1, "A", [PastRound(20, bars_bye=True), PastRound(0, 0, 2, Colour.WHITE)]),
            Record(2, "B", [PastRound(), PastRound(20, 0, 1, Colour.BLACK)], virtual_points, present=False),
        ]
        return [(each.number, each.floated, each.may_have_bye) for each in competitors_from(records)]

    assert floaters(()) == [(1, True, False)]
    assert floaters((20, 20)) == [(1, False, False)]


def test_a_large_field_is_paired_in_every_round():
    for round_ in rounds_of(4, 501, team_swiss(ColourType.B)):
        pairing = pair(round_)
        seated = [number for board in pairing.boards for number in board] + [pairing.bye] * bool(pairing.bye)
        assert sorted(seated) == [each.number for each in round_.competitors]
        assert breaches(round_, pairing.boards, pairing.bye) == []


def test_matches_made_by_hand_are_checked():
    round_ = round_of([0] * 5, apart=[{3, 4}], met={1: {2: 1}, 2: {1: 1}}, may_have_bye={5: False})
    assert breaches(round_, [(2, 1), (3, 4)], bye=5) == [
        Breach(Rule.ALREADY_MET, (2, 1), 1),
        Breach(Rule.KEPT_APART, (3, 4)),
        Breach(Rule.SECOND_BYE, (5,)),
    ]


@pytest.mark.parametrize(
    ("round_", "words"),
    [
        (round_of([0]), "fewer than two"),
        (round_of([0, 0], met={1: {2: 1}, 2: {1: 1}}), "Team 1; Team 2.*may not meet twice"),
        (round_of([0] * 4, apart=[{1, 2, 3}]), "cannot meet each other: Team 1; Team 2; Team 3.*Team 4.*kept apart"),
        (round_of([0] * 3, may_have_bye=dict.fromkeys((1, 2, 3), False)), "everyone has already had a bye"),
    ],
)
def test_a_round_without_a_legal_pairing_says_why(round_, words):
    with pytest.raises(NoLegalPairing, match=words):
        pair(round_)


def objection_to(qualities, best):
    """The objection to the best of some alternatives, each given by its counts."""
    if not qualities:
        return Objection(Obstacle.INCOMPLETE_NOW)
    least = min(qualities, key=lambda quality: list(quality.values()))
    worse = [code for code in best if least[code] != best[code]]
    return Objection(Obstacle.WORSE, criterion=worse[0]) if worse else Objection(Obstacle.LATER)


def check_reasons(round_, text):
    explained = ExplainedRound(round_)
    for residents, below, upfloaters, pairs in text.brackets:
        for turn, (top, bottom) in enumerate(pairs):
            reasons = explained.match(bottom)
            assert (reasons.top, set(reasons.residents), set(reasons.upfloaters)) == (top, residents, upfloaters)
            yield reasons.colours.rule
            for other, objection in reasons.nearer.ruled_out.items():
                yield objection.criterion or objection.obstacle
                wanted = {*pairs[:turn], (min(top, other), max(top, other))}
                having = [each for each in text.pairings(residents | upfloaters) if wanted <= {*each}]
                expected = objection_to(
                    [text.quality(each, upfloaters) for each in having], text.quality(pairs, upfloaters)
                )
                assert objection == expected or not text.may_meet(top, other)
                assert text.may_meet(top, other) != (objection.obstacle in (Obstacle.ALREADY_MET, Obstacle.KEPT_APART))
            for other, objection in reasons.upfloat.passed_over.ruled_out.items() if reasons.upfloat else ():
                yield objection.criterion or objection.obstacle
                if objection.obstacle is Obstacle.NO_OPPONENT:
                    assert not any(text.may_meet(other, resident) for resident in residents)
                    continue
                sets = [
                    frozenset(n for pair in each if residents & {*pair} for n in pair) - residents
                    for each in text.pairings(residents | below)
                ]
                qualities = [text.set_quality(residents, below, chosen) for chosen in set(sets) if other in chosen]
                assert objection == objection_to(qualities, text.set_quality(residents, below, upfloaters))
    for other, objection in explained.bye().ruled_out.items():
        yield objection.obstacle
        assert text.by_number[other].may_have_bye == (objection.obstacle is Obstacle.INCOMPLETE)
        assert objection.obstacle is Obstacle.BARRED_FROM_BYE or not text.pairings(frozenset(text.by_number) - {other})


def test_reasons_are_those_of_the_enumeration_and_all_have_words():
    seen = Counter()
    for rules, reading in (SYSTEMS["type B"], SYSTEMS["double Swiss"]):
        for round_ in small_rounds(rules, events=7, tangles=200):
            text = Enumeration(round_, **reading)
            if text.pairs():
                seen.update(check_reasons(round_, text))
                pairing, explainer = pair(round_), UpfloatExplainer(round_)
                for seated in [*pairing.boards, *[(pairing.bye,)] * bool(pairing.bye)]:
                    page = in_words(explainer.explain(pairing, seated))
                    assert "gives the same round" in page
                    assert "apart" not in page
    criteria = {f"C{number}" for number in range(4, 11)}
    assert set(seen) == criteria | {*ColourRule} | {*Obstacle} - {Obstacle.SAME_COLOUR, Obstacle.TAKEN, Obstacle.WORSE}


def in_words(value):
    return " ".join(map(in_words, value)) if isinstance(value, tuple) else str(value)


def test_an_upfloat_is_explained():
    round_ = round_of([20, 10, 10, 0], floated={2: True})
    explain = UpfloatExplainer(round_).explain
    page = in_words(explain(pair(round_), (1, 3)))
    assert "Team 3 floats up. Earlier in that order, but passed over Team 2 more would float up who floated" in page
    page = in_words(explain(Pairing(((1, 2), (3, 4))), (1, 2)))
    assert "FIDE’s double Swiss does not give this game. Team 1 would play Team 3." in page
