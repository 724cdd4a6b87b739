"""Every reason that the engine gives, against the Handbook's own enumeration with the alternative imposed."""

from collections import Counter

from tests.generator import generate
from tests.tournaments.rules.pairing.handbook import Handbook
from tests.varied import our_pairs, positions, varied
from tournaments.rules.crosstable import Separation
from tournaments.rules.pairing.dutch.reasons import ExplainedRound
from tournaments.rules.pairing.history import entrants
from tournaments.rules.pairing.objections import Objection, Obstacle
from tournaments.rules.pairing.replay import before

ORDER = ["C6", "C7", "C8", "C9", "C10", "C11", "C12", "C13", "C14", "C15", "C16", "C17", "C18", "C19", "C20", "C21"]


def judged(handbook, bracket, admits):
    """The objection to the best of the bracket's candidates that `admits` lets through."""
    numbers = [player.number for player in handbook.players]
    moved_down = tuple(numbers.index(number) for number in bracket.moved_down)
    best, imposed = [], []
    for pairs, floaters in handbook.candidates(moved_down, bracket.score):
        (count, scores), *rest, counts, gaps = handbook.quality(pairs, floaters, bracket.score)
        best.append([count, scores, *rest, *counts, *gaps])
        if admits([{numbers[one], numbers[other]} for one, other in pairs]):
            imposed.append(best[-1])
    if not imposed:
        return Objection(Obstacle.INCOMPLETE)
    worse = [code for code, ours, theirs in zip(ORDER, min(best), min(imposed), strict=True) if ours != theirs]
    return Objection(Obstacle.WORSE, criterion=worse[0]) if worse else Objection(Obstacle.LATER)


def as_judged(objection):
    """The enumeration does not tell apart the ways of having no candidate."""
    return objection if objection.obstacle in (Obstacle.WORSE, Obstacle.LATER) else Objection(Obstacle.INCOMPLETE)


def could_meet(table, one, other):
    """Whether the round has a legal pairing with this game in it, and the bye on the same score."""
    others = [Separation(frozenset({one, number})) for number in table.players if number not in (one, other)]
    others += [Separation(frozenset({other, number})) for number in table.players if number not in (one, other)]
    imposed = our_pairs(table._replace(separations=(*table.separations, *others)))
    scores = {entrant.number: entrant.score for entrant in entrants(table)}
    byes = [[scores[number] for number, opponent in pairs if not opponent] for pairs in (imposed, our_pairs(table))]
    return bool(imposed & {(one, other), (other, one)}) and byes[0] == byes[1]


def check_reasons(table):
    explained, handbook = ExplainedRound(table), Handbook(table)
    handbook.pairs()
    for white, _ in explained.pairing.boards:
        reasons = explained.board(white)
        higher, bracket = reasons.higher, reasons.bracket
        settled = [set(pair) for pair in bracket.pairs[: bracket.pairs.index((higher, reasons.lower))]]
        for other, objection in reasons.nearer.ruled_out.items():
            yield objection.obstacle
            wanted = [*settled, {higher, other}]
            expected = judged(handbook, bracket, lambda pairs, wanted=wanted: all(pair in pairs for pair in wanted))
            if objection.obstacle is Obstacle.ALREADY_MET:
                assert table.players[higher].turns[objection.round_number - 1].opponent == other
            assert expected == as_judged(objection)
            if objection.obstacle in (Obstacle.INCOMPLETE, Obstacle.INCOMPLETE_NOW):
                assert (objection.obstacle is Obstacle.INCOMPLETE_NOW) == could_meet(table, higher, other)
        for downfloat in reasons.downfloats:
            for other, objection in downfloat.barred.items():
                yield objection.obstacle
                assert not handbook.may_meet(explained.participants.place[higher], explained.participants.place[other])
            expected = judged(handbook, downfloat.bracket, lambda pairs, higher=higher: any(higher in p for p in pairs))
            assert expected == as_judged(downfloat.objection or Objection(Obstacle.INCOMPLETE))
    last = explained.pairing.brackets[-1]
    for other, objection in explained.bye().ruled_out.items() if explained.pairing.bye else ():
        yield objection.obstacle
        if objection.obstacle is not Obstacle.BARRED_FROM_BYE and explained.pairing.bye in last.residents:
            others = {*last.moved_down, *last.residents} - {other}
            assert as_judged(objection) == judged(
                handbook, last, lambda pairs, others=others: set().union(*pairs) == others
            )


def test_reasons_are_the_handbooks():
    seen = Counter()
    for seed in range(60):
        for table in positions(varied(seed, most_players=9)):
            if table.rounds_paired and our_pairs(table):
                seen.update(check_reasons(table))
    assert set(seen) == set(Obstacle) - {Obstacle.NO_OPPONENT}  # That one concerns upfloaters.


def test_a_field_too_large_to_remember_gets_the_same_reasons(monkeypatch):
    table = before(generate(2, 40, 6, separations=[Separation(frozenset(range(1, 15)))]), 6)
    remembering = ExplainedRound(table)
    monkeypatch.setattr("tournaments.rules.pairing.dutch.reasons.MOST_PLAYERS_REMEMBERED", 0)
    forgetting = ExplainedRound(table)
    for white, _ in remembering.pairing.boards:
        assert forgetting.board(white) == remembering.board(white)
