"""The Dutch system done the slow way: every candidate generated in the Handbook's order, and judged one by one.

It shares only the players' histories and the colour rules with the engine.
"""

from functools import cache
from itertools import combinations, permutations

from tournaments.rules.crosstable import Colour
from tournaments.rules.pairing.colours import allocate
from tournaments.rules.pairing.history import Float, PreferenceStrength, entrants
from tournaments.rules.pairing.initial_colour import initial_colour


@cache
def exchanges(s1, s2):
    """Art. 4.3: S1 and S2 with no exchange, then after each."""
    number = {player: index for index, player in enumerate(s1 + s2)}
    swaps = [
        ([number[player] for player in leaving], [number[player] for player in entering])
        for size in range(len(s1) + 1)
        for leaving in combinations(s1, size)
        for entering in combinations(s2, size)
    ]
    swaps.sort(key=lambda swap: (len(swap[0]), sum(swap[1]) - sum(swap[0]), [-n for n in swap[0][::-1]], swap[1]))
    tops = [{*range(len(s1)), *entering} - {*leaving} for leaving, entering in swaps]
    return [([p for p in number if number[p] in top], [p for p in number if number[p] not in top]) for top in tops]


class Handbook:
    def __init__(self, table):
        self.players = entrants(table)  # known below by their index
        self.initial = initial_colour(table)
        self.apart = [s.numbers for s in table.separations if s.first_round <= table.rounds_paired + 1 <= s.last_round]
        self.score = [player.score for player in self.players]
        self.may_meet, self.pairable = cache(self._may_meet), cache(self._pairable)
        self.best_next = cache(self._best_next)

    def pairs(self):
        """(White, Black) by pairing number, with the bye as (n, 0); empty where there is no legal pairing."""
        everyone = tuple(range(len(self.players)))
        self.bye_score = next((score for score in sorted({*self.score}) if self.pairable(everyone, score)), None)
        if self.bye_score is None or len(everyone) < 2:
            return set()
        boards, floaters = set(), ()
        for score in sorted({*self.score}, reverse=True):
            candidates = list(self.candidates(floaters, score))
            fewest = min(len(left) for _, left in candidates)  # only to save judging the others
            # Of equals, min() returns the first.
            pairs, floaters = min((c for c in candidates if len(c[1]) == fewest), key=lambda c: self.quality(*c, score))
            boards |= {(pair.white.number, pair.black.number) for pair in self.coloured(pairs)}
        return boards | {(self.players[player].number, 0) for player in floaters}

    def coloured(self, pairs):
        return [allocate(self.players[one], self.players[other], self.initial) for one, other in pairs]

    def _may_meet(self, one, other):
        one, other = self.players[one], self.players[other]
        clash = one.preference[:2] == other.preference[:2] and one.preference.strength is PreferenceStrength.ABSOLUTE
        return not (
            other.number in one.met
            or (clash and not one.topscorer and not other.topscorer)
            or any({one.number, other.number} <= group for group in self.apart)
        )

    def _pairable(self, players, bye_score):
        def without(*gone):
            return self.pairable(tuple(player for player in players if player not in gone), bye_score)

        if len(players) % 2:
            return any(self.players[p].may_have_bye and self.score[p] == bye_score and without(p) for p in players)
        return not players or any(self.may_meet(players[0], p) and without(players[0], p) for p in players[1:])

    def transpositions(self, s1, s2):
        for order in permutations(s2, len(s1)):
            pairs = list(zip(s1, order, strict=True))
            if all(self.may_meet(*pair) for pair in pairs):
                yield pairs, tuple(player for player in s2 if player not in order)

    def candidates(self, moved_down, score):
        """Art. 3.6 and 3.7, for every M1 and every number of pairs: C6 and C7 pick the right ones."""
        residents = [player for player, own in enumerate(self.score) if own == score]
        lower = tuple(player for player, own in enumerate(self.score) if own < score)
        for s1 in (s1 for size in range(len(moved_down) + 1) for s1 in combinations(moved_down, size)):
            limbo = [player for player in moved_down if player not in s1]
            for first_pairs, remainder in self.transpositions(s1, residents):
                for size in range(len(remainder) // 2 + 1):
                    for halves in exchanges(remainder[:size], remainder[size:]):
                        for pairs, left in self.transpositions(*halves):
                            if self.pairable((*limbo, *left, *lower), self.bye_score):
                                yield first_pairs + pairs, (*limbo, *left)

    def floating(self, floaters):
        return len(floaters), [self.score[player] for player in floaters]

    def _best_next(self, floaters, score):
        following = max((own for own in self.score if own < score), default=None)
        return following is None or min(map(self.floating, {left for _, left in self.candidates(floaters, following)}))

    def quality(self, pairs, floaters, score):
        games = self.coloured(pairs)
        given = [(p, c, game) for game in games for p, c in ((game.white, Colour.WHITE), (game.black, Colour.BLACK))]
        at_top = [(*p.colours, c) for p, c, game in given if game.white.topscorer or game.black.topscorer]
        denied = [p.preference.strength for p, c, _ in given if p.preference.colour is c.other]
        takes_bye = len(floaters) == 1 and len(self.players) % 2 and score <= self.bye_score
        counts, gaps = [], []
        for ago in (0, 1):
            down = [self.score[p] - score for p in floaters if self.players[p].floats[ago] is Float.DOWN]
            up = [self.score[p] - score for p, q in pairs if self.players[q].floats[ago] is Float.UP]
            counts += [down.count(0), len(up) - up.count(0)]
            gaps += [[gap for gap in down if gap], [gap for gap in up if gap]]
        return (
            self.floating(floaters),
            self.best_next(floaters, score),
            self.players[floaters[0]].unplayed if takes_bye else 0,
            sum(abs(colours.count(Colour.WHITE) - colours.count(Colour.BLACK)) > 2 for colours in at_top),
            sum(colours[-3:] == (colours[-1],) * 3 for colours in at_top),
            len(denied),
            sum(strength >= PreferenceStrength.STRONG for strength in denied),
            counts,
            gaps,
        )
