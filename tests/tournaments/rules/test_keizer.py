from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from tests.generator import generate, with_round
from tournaments.formats.trf.notes import write_notes
from tournaments.formats.trf.reader import read_trf
from tournaments.formats.trf.writer import write_trf
from tournaments.rules.crosstable import Crosstable, Outcome, Player, Result, Separation
from tournaments.rules.format import Format
from tournaments.rules.pairing import NoLegalPairing, Pairing, pair_round
from tournaments.rules.pairing.replay import as_played, before
from tournaments.rules.standings import rank

A, B, C, D, E, F = range(1, 7)
WIN, DRAW, LOSS = Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS


def ladder(players=6, **options):
    field = {number: Player(number, chr(64 + number)) for number in range(1, players + 1)}
    return Crosstable(field, 20, Format("keizer", options))


def worked_example(**options):
    table = with_round(ladder(**options), Pairing(((A, B), (C, D), (E, F))), [LOSS, DRAW, WIN])
    table = with_round(table, Pairing(((B, E), (A, C)), bye=D), [WIN, WIN])
    on_duty = table.players[C]._replace(byes_ahead=((3, Outcome.HALF_BYE),))
    table = table._replace(players={**table.players, C: on_duty})
    return with_round(table, Pairing(((B, A), (E, D)), bye=F), [DRAW, LOSS])


def scores(ranking):
    return ", ".join(f"{each.player.name} {Fraction(each.score, ranking.tally.unit)}" for each in ranking)


@pytest.mark.parametrize(
    ("after", "values", "expected"),
    [
        (1, "ABCDEF", "B 15, C 17/2, A 8, D 8, E 7, F 3"),
        (2, "BCADEF", "B 18, A 13, D 11, C 19/2, E 7, F 4"),
        (3, "BADCEF", "B 45/2, A 16, D 31/2, C 34/3, E 7, F 11/2"),
    ],
)
def test_the_worked_table(after, values, expected):
    ranking = rank(worked_example(), after=after)
    assert scores(ranking) == expected
    assert [ranking.tally.values[ord(name) - 64] for name in values] == [8, 7, 6, 5, 4, 3]
    assert [each.rank for each in ranking] == [1, 2, 3, 4, 5, 6]


def test_scores_are_shown_to_one_decimal():
    ranking = rank(worked_example())
    assert [ranking.tally.text(each.score) for each in ranking] == ["22.5", "16.0", "15.5", "11.3", "7.0", "5.5"]
    assert ranking.tally.figure(ranking[3].score) == Decimal("11.33")


def test_the_shares_and_the_limit_on_absences_are_settings():
    ranking = rank(worked_example(bye_share="1", duty_share="0", paid_absences=0), after=2)
    assert scores(ranking) == "B 18, D 27/2, A 13, C 19/2, E 7, F 3"


def test_scoring_again_until_the_order_stands_still():
    # By hand, the passes give B C A D E F and then B C D E A F, which stands.
    ranking = rank(worked_example(until_settled=True), after=1)
    assert scores(ranking) == "B 12, C 10, D 19/2, E 8, A 4, F 3"


def test_an_open_game_is_a_draw_for_pairing_and_nothing_in_the_standings():
    table = with_round(ladder(4, rounds_apart=0), Pairing(((A, B), (C, D))), [Result.PENDING, WIN])
    assert scores(rank(table, after=1)) == "A 5, C 5, B 4, D 2"
    assert {frozenset(pair) for pair in pair_round(table).boards} == {frozenset((A, B)), frozenset((C, D))}


def test_colours():
    first = pair_round(ladder(2, rounds_apart=0))
    assert first.boards == ((B, A),)
    table = with_round(ladder(2, rounds_apart=0), first, [LOSS])
    assert pair_round(table).boards == ((A, B),)
    # Level again, and B stands higher but had Black in their last game.
    table = with_round(with_round(table, Pairing(((B, A),)), [WIN]), Pairing(((A, B),)), [LOSS])
    assert pair_round(with_round(table, Pairing(((A, B),)), [LOSS])).boards == ((B, A),)


def by_the_letter(table):
    """The pairing rule, by trying everything in order."""
    apart, coming = table.structure.rules.rounds_apart, table.rounds_paired + 1
    order = [n for n in table.structure.tally(table).order if coming not in dict(table.players[n].byes_ahead)]

    def pairs(left):
        if not left:
            return []
        recent = {turn.opponent for turn in table.players[left[0]].turns[-apart:] if turn.played}
        for other in left[1:]:
            if other not in recent and not any({left[0], other} <= each.numbers for each in table.separations):
                rest = pairs([number for number in left[1:] if number != other])
                if rest is not None:
                    return [{left[0], other}, *rest]
        return None

    def byes(number):
        return sum(turn.outcome is Outcome.PAIRING_BYE for turn in table.players[number].turns)

    for bye in sorted(order, key=lambda n: (byes(n), -order.index(n))) if len(order) % 2 else [0]:
        if (found := pairs([number for number in order if number != bye])) is not None:
            return found, bye
    return None


@pytest.mark.parametrize("seed", range(40))
def test_pairings_follow_the_rule_to_the_letter_and_each_sum_adds_up(seed):
    chance = Random(seed)
    options = {"rounds_apart": chance.choice([1, 3, 99]), "paid_absences": 1, "until_settled": seed % 3 == 0}
    apart = [Separation(frozenset((1, 2, 3)))] * (seed % 2)
    table = generate(seed, chance.randint(5, 11), 9, format=Format("keizer", options), byes=0.2, separations=apart)
    for number in range(1, table.rounds_paired + 1):
        played, earlier = as_played(table, number), before(table, number)
        assert ([set(pair) for pair in played.boards], played.bye) == by_the_letter(earlier)
        assert table.engine.breaches(earlier, played.boards, played.bye) == []
    if table.rounds_paired < table.rounds:
        assert by_the_letter(table) is None
    tally = rank(table).tally
    assert {number: sum(term.score for term in tally.terms(number)) for number in table.players} == tally.scores


def test_a_field_that_cannot_be_paired_is_told_what_to_do():
    table = with_round(ladder(2), Pairing(((B, A),)), [DRAW])
    with pytest.raises(NoLegalPairing, match="by hand"):
        pair_round(table)


def test_the_reasons_name_those_who_were_nearer():
    table = worked_example()
    due = pair_round(table)
    opponent, colours = table.engine.explain(table)(due, due.boards[0]).sections
    assert [(name, str(reason)) for name, reason in opponent.ruled_out] == [("A", "They met in round 3.")]
    assert "lower colour difference" in str(colours.paragraphs[0][0])


def test_a_season_comes_back_from_its_own_file_with_its_settings():
    table = worked_example(duty_share="1/4", rounds_apart=2)
    text = write_trf(table) + write_notes(table, "standard", "own")
    assert scores(rank(read_trf(text).table)) == scores(rank(table))
    assert read_trf(text).table.format == table.format
    assert read_trf(write_trf(table)).table.format == Format("keizer")
