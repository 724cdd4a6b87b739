"""C.04.6 and C.04.5 to the letter, by listing every set and every pairing, with none of the engine's code."""

from functools import cache
from itertools import combinations


class Enumeration:
    """`colour_type` is "a", "b" or "none". Competitors are pairing numbers."""

    def __init__(self, round_, colour_type="none", double=False):
        self.round, self.colour_type, self.double = round_, colour_type, double
        self.by_number = {each.number: each for each in round_.competitors}
        self.score = {number: each.score + each.virtual_points for number, each in self.by_number.items()}
        self.history = {number: "".join(each.colours) for number, each in self.by_number.items()}
        floats_count = round_.rounds - round_.number >= (1 if double else 2)
        self.floaters = {number for number, each in self.by_number.items() if each.floated and floats_count}
        self.pairings = cache(self._pairings)
        self.brackets = []  # (residents, everyone below, upfloaters, pairs)

    def may_meet(self, one, other):
        in_force = [rule for rule in self.round.separations if rule.first_round <= self.round.number <= rule.last_round]
        return other not in self.by_number[one].met and not any({one, other} <= rule.numbers for rule in in_force)

    def _pairings(self, group):
        """Every legal pairing of a frozenset, each as (top member, bottom member) by ascending top member."""
        if not group:
            return [[]]
        top = min(group)
        bottoms = [other for other in group - {top} if self.may_meet(top, other)]
        return [[(top, bottom), *rest] for bottom in bottoms for rest in self.pairings(group - {top, bottom})]

    def pairs(self):
        """(White, Black), with the bye as (n, 0); empty where there is no legal pairing."""
        left, found = frozenset(self.by_number), set()
        if len(left) % 2:
            eligible = [n for n in left if self.by_number[n].may_have_bye and self.pairings(left - {n})]
            if len(left) == 1 or not eligible:
                return set()
            bye = min(eligible, key=lambda n: (self.score[n], -len(self.history[n]), -n))
            left, found = left - {bye}, {(bye, 0)}
        if not self.pairings(left):
            return set()
        self.scores = sorted(set(self.score.values()), reverse=True)
        while left:
            residents = frozenset(n for n in left if self.score[n] == max(self.score[other] for other in left))
            below = left - residents
            upfloaters = min(
                self.sets(residents, below),
                key=lambda up: [*self.set_quality(residents, below, up).values(), self.set_order(up)],
            )
            pairs = min(
                self.pairings(residents | upfloaters),
                key=lambda pairs: [*self.quality(pairs, upfloaters).values(), identifier(pairs)],
            )
            self.brackets.append((residents, below, upfloaters, pairs))
            found |= {self.coloured(*pair) for pair in pairs}
            left = below - upfloaters
        return found

    def sets(self, residents, below, sizes=None):
        """The sets of upfloaters that give a legal bracket and leave the rest pairable (C1, C3)."""
        for size in sizes or range(len(below) + 1):
            for chosen in map(frozenset, combinations(below, size)):
                if self.pairings(residents | chosen) and self.pairings(below - chosen):
                    yield chosen

    def set_order(self, upfloaters):
        return sorted(upfloaters, key=lambda number: (-self.score[number], number))

    def set_quality(self, residents, below, upfloaters):
        rest, next_score = (
            below - upfloaters,
            [score for score in self.scores if score < self.score[min(residents)]][:1],
        )
        following = frozenset(number for number in rest if self.score[number] in next_score)
        return {
            "C4": len(upfloaters),
            "C5": [-score for score in sorted(self.score[number] for number in upfloaters)],
            "C6": not list(self.sets(following, rest - following, [len(following) % 2])),
            "C7": len(upfloaters & self.floaters),
        }

    def quality(self, pairs, upfloaters):
        opponents = {number for pair in pairs if upfloaters & {*pair} for number in pair} - upfloaters
        if self.double:
            return {"C8": len(opponents & self.floaters)}
        given = {number: colour for pair in pairs for number, colour in zip(self.coloured(*pair), "wb", strict=True)}
        denied = [self.wish(number) for number in given if self.wish(number).lower() not in ("", given[number])]
        strong = [wish for wish in denied if wish.isupper()]
        return {"C8": len(denied), "C9": len(strong), "C10": len(opponents & self.floaters)}

    def difference(self, number):
        return self.history[number].count("w") - self.history[number].count("b")

    def wish(self, number):
        """Art. 1.7. A strong preference is a capital letter."""
        history, difference = self.history[number], self.difference(number)
        if self.colour_type == "none":
            return ""
        if difference < -1 or (difference in (0, -1) and history.endswith("bb")):
            return "W" if self.colour_type == "b" else "w"
        if difference > 1 or (difference in (0, 1) and history.endswith("ww")):
            return "B" if self.colour_type == "b" else "b"
        alternates = difference == 0 and self.round.number < self.round.rounds
        if self.colour_type == "b" and (difference == -1 or (alternates and history.endswith("b"))):
            return "w"
        if self.colour_type == "b" and (difference == 1 or (alternates and history.endswith("w"))):
            return "b"
        return ""

    def coloured(self, *pair):
        first, other = sorted(pair, key=lambda n: (-self.by_number[n].score, -self.by_number[n].secondary_score, n))
        rules = self.double_swiss_colours(first, other) if self.double else self.team_colours(first, other)
        number, colour = next(rules)
        return (number, sum(pair) - number) if colour.lower() == "w" else (sum(pair) - number, number)

    def team_colours(self, first, other):
        """Art. 4.3: what each rule that applies would give, in order."""
        yield from self.by_initial_colour(first, other)
        wishes = [(number, self.wish(number)) for number in (first, other) if self.wish(number)]
        if len(wishes) == 1 or len({wish.lower() for _, wish in wishes}) == 2:
            yield wishes[0]
        if len(strong := [(number, wish) for number, wish in wishes if wish.isupper()]) == 1:
            yield strong[0]
        if self.difference(first) != self.difference(other):
            yield min(first, other, key=self.difference), "w"
        yield from self.by_latest_difference(first, other)
        yield from wishes
        yield from self.by_last_colour(first, other)

    def double_swiss_colours(self, first, other):
        yield from self.by_initial_colour(first, other)
        whites = {number: self.history[number].count("w") for number in (first, other)}
        if whites[first] != whites[other]:
            yield min(whites, key=whites.get), "w"
        yield from self.by_latest_difference(first, other)
        yield from self.by_last_colour(first, other)

    def by_initial_colour(self, first, other):
        if not self.history[first] + self.history[other]:
            yield first if first % 2 else other, self.round.initial_colour

    def by_latest_difference(self, first, other):
        for own, theirs in zip(self.history[first][::-1], self.history[other][::-1], strict=False):
            if own != theirs:
                yield first, theirs

    def by_last_colour(self, *pair):
        return [(number, "b" if self.history[number].endswith("w") else "w") for number in pair if self.history[number]]


def identifier(pairs):
    return [top for top, _ in pairs] + [bottom for _, bottom in pairs]
