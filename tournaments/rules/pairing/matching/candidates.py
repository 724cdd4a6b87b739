"""The perfect matchings that are still in the running, narrowed by one demand after another."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tournaments.rules.pairing.matching.cheapest import CheapestMatchings, Cost, cheapest_matchings
from tournaments.rules.pairing.matching.largest import Tree
from tournaments.rules.pairing.matching.sets import Graph, Mates, Vertices, disconnect, first, members, set_of


class Served(NamedTuple):
    vertices: Vertices
    refused: Vertices  # those for whom it took a search to show that no wanted partner was left


class Candidates:
    """The perfect matchings of `graph` in which exactly one pair leaves each of the odd sets.

    They are never listed, but `mates` is always one of them. A settled pair leaves the graph.
    """

    def __init__(self, graph: Graph, vertices: Vertices, mates: Mates) -> None:
        self.graph = graph
        self.unsettled = vertices
        self.mates = mates
        self._odd_sets: list[Vertices] = []

    def copy(self, mates: Mates | None = None) -> "Candidates":
        """The same candidates, to be narrowed apart from these. `mates`, if given, must be one of them."""
        other = Candidates(dict(self.graph), self.unsettled, dict(mates or self.mates))
        other._odd_sets = self._odd_sets
        return other

    def keep_cheapest(self, costs: Sequence[Cost]) -> int:
        """Keep the candidates that cost least, and return that cost."""
        costs = [Cost(some & self.unsettled, others & self.unsettled, amount) for some, others, amount in costs]
        costs = [cost for cost in costs if cost.some and cost.others]
        total = self._total(costs)
        avoidable = [self._avoidable(cost) for cost in costs] if total else costs
        if total and self._total(avoidable):
            self.graph, self._odd_sets, mates = self.cheapest(avoidable)
            self.mates.update(mates)
            return self._total(costs)
        for cost in avoidable:
            self.forbid(cost.some, cost.others)
        return total

    def cheapest(self, costs: Sequence[Cost]) -> CheapestMatchings:
        """The candidates that cost least, without dropping the others."""
        # One pair must leave an odd set in any case. Making each such pair dearer than all else rules out a second.
        prohibitive = self.unsettled.bit_count() * sum([cost.amount for cost in costs])
        leaving = [Cost(odd, self.unsettled & ~odd, prohibitive) for odd in self._odd_sets]
        return cheapest_matchings(self.graph, self.unsettled, [*costs, *leaving], self.mates)

    def forbid(self, some: Vertices, others: Vertices) -> None:
        """Drop the candidates that pair one of `some` with one of `others`. `mates` must not be among them."""
        disconnect(self.graph, some & self.unsettled, others & self.unsettled)

    def seek(self, vertex: int, wanted: Vertices) -> bool:
        """Make `mates` give the vertex the first wanted partner that any candidate gives it, if there is one."""
        while choice := self.graph[vertex] & wanted & self.unsettled:
            partner = first(choice)
            if self.mates[vertex] == partner:
                return True
            if not (pairs := self._rearranged(vertex, partner, self.unsettled)):
                self._drop_unusable_edges(vertex)
            elif not self._adopt(pairs):
                # A change that stays clear of the odd sets' boundaries cannot break them.
                within = self._beside(vertex) & self._within_odd_sets()
                if not self._adopt(self._rearranged(vertex, partner, within)):
                    return self._seek_by_cost(vertex, wanted)
        return False

    def allows(self, vertex: int, wanted: Vertices) -> bool:
        """Whether any candidate gives the vertex a wanted partner. If so, `mates` becomes one, and others may go."""
        if not self._has_edge(vertex, wanted):
            return False
        pairs = self._rearranged_for_any(vertex, wanted, self.unsettled)
        return bool(pairs) and (self._adopt(pairs) or not self.keep_cheapest([Cost(1 << vertex, ~wanted)]))

    def serve_in_turn(self, wishes: Iterable[tuple[int, Vertices]], most: int) -> Served:
        """Each vertex in turn keeps only the candidates that give it a wanted partner, if any is left that does.

        Settled vertices are passed over. It stops when `most` have been served.
        """
        served = refused = 0
        # Most vertices can be served without moving the pairs of those before them. Until one cannot, it is enough
        # to leave those pairs alone, and their other edges are removed later, many at a time.
        promised: dict[Vertices, Vertices] = defaultdict(int)
        movable = self._within_odd_sets()
        for vertex, wanted in wishes:
            if served.bit_count() == most:
                break
            if not self._has_edge(vertex, wanted):
                continue
            if movable >> vertex & 1 and not wanted >> self.mates[vertex] & 1:
                self._adopt(self._rearranged_for_any(vertex, wanted, self._beside(vertex) & movable))
            if not wanted >> self.mates[vertex] & 1:
                self._keep_promises(promised)
                if self.keep_cheapest([Cost(1 << vertex, ~wanted)]):
                    refused |= 1 << vertex
                movable = self._within_odd_sets()
            if wanted >> self.mates[vertex] & 1:
                served |= 1 << vertex
                promised[wanted] |= 1 << vertex
                movable &= ~(1 << vertex | 1 << self.mates[vertex])
        self._keep_promises(promised)
        return Served(served, refused)

    def settle(self, vertex: int) -> int:
        """Keep the candidates that give the vertex the partner it has in `mates`, and return that partner."""
        partner = self.mates[vertex]
        pair = 1 << vertex | 1 << partner
        self.unsettled ^= pair
        if self._odd_sets:
            odd_sets = [odd & ~pair for odd in self._odd_sets]
            self._odd_sets = [odd for odd in odd_sets if odd.bit_count() % 2]
            for closed in odd_sets:
                if not closed.bit_count() % 2:  # This was the one pair that may leave the set.
                    self.forbid(closed, ~closed)
        return partner

    def _has_edge(self, vertex: int, wanted: Vertices) -> bool:
        return bool(self.unsettled >> vertex & 1 and self.graph[vertex] & wanted & self.unsettled)

    def _avoidable(self, cost: Cost) -> Cost:
        """The cost without the vertices that pay it in every candidate, having no other neighbours."""
        free = self.unsettled & ~cost.others
        bound = set_of([vertex for vertex in members(cost.some & free) if not self.graph[vertex] & free])
        return cost._replace(some=cost.some ^ bound)

    def _total(self, costs: Sequence[Cost]) -> int:
        total = 0
        for some, others, amount in costs:
            fewer, more = sorted([some, others], key=int.bit_count)
            partners = set_of(map(self.mates.__getitem__, members(fewer))) & more
            # A pair with both ends in both sets has been found from each end.
            twice = set_of(map(self.mates.__getitem__, members(partners & fewer))) & more
            total += amount * (partners.bit_count() - twice.bit_count() // 2)
        return total

    def _adopt(self, pairs: Mates) -> bool:
        """Change `mates`, unless there is no change to make or it has a second pair leave an odd set."""
        if not pairs or self._leaving(pairs) != self._leaving({moved: self.mates[moved] for moved in pairs}):
            return False
        self.mates.update(pairs)
        return True

    def _leaving(self, pairs: Mates) -> int:
        return sum([(odd >> one ^ odd >> other) & 1 for odd in self._odd_sets for one, other in pairs.items()])

    def _beside(self, vertex: int) -> Vertices:
        """The vertices that lie in the same odd sets as this one."""
        cell = self.unsettled
        for odd in self._odd_sets:
            cell &= odd if odd >> vertex & 1 else ~odd
        return cell

    def _within_odd_sets(self) -> Vertices:
        """The vertices whose pairs leave no odd set."""
        found = self.unsettled
        for odd in self._odd_sets:
            inside = set(members(odd))
            leaving = next(vertex for vertex in inside if self.mates[vertex] not in inside)
            found &= ~(1 << leaving | 1 << self.mates[leaving])
        return found

    def _keep_promises(self, promised: dict[Vertices, Vertices]) -> None:
        while promised:
            wanted, vertices = promised.popitem()
            self.forbid(vertices, ~wanted)

    def _rearranged(self, vertex: int, partner: int, within: Vertices) -> Mates:
        """Changes to `mates` that pair these two and still match everyone, with no regard to the odd sets."""
        deserted = 1 << self.mates[partner]
        within &= ~(1 << vertex | 1 << self.mates[vertex] | 1 << partner | deserted)
        pairs = Tree(self.graph, self.mates, self.mates[vertex], within).reach(deserted)
        return pairs and pairs | {vertex: partner, partner: vertex}

    def _rearranged_for_any(self, vertex: int, wanted: Vertices, within: Vertices) -> Mates:
        tree, wanted = self._tree_without(vertex, within), self.graph[vertex] & wanted
        return next((tree.switch(outer, vertex) for outer in tree.grow() if wanted >> outer & 1), {})

    def _tree_without(self, vertex: int, within: Vertices) -> Tree:
        """Its outer vertices are those that can be spared as a partner for this vertex."""
        return Tree(self.graph, self.mates, self.mates[vertex], within & ~(1 << vertex | 1 << self.mates[vertex]))

    def _drop_unusable_edges(self, vertex: int) -> None:
        """After a failed search, remove edges that no candidate uses, so that similar searches need not fail too.

        The tree's outer vertices need this vertex and every inner one as partners, so those can meet nobody else.
        """
        tree = self._tree_without(vertex, self.unsettled)
        tree.reach(goals=0)
        self.forbid(tree.inner | 1 << vertex, ~tree.outer)

    def _seek_by_cost(self, vertex: int, wanted: Vertices) -> bool:
        """Finds the first possible partner by bisection. This is slower than a tree, but it heeds the odd sets."""
        partners = members(self.graph[vertex] & wanted & self.unsettled)
        found, low, high = False, 0, len(partners)
        last = 0
        while low < high:
            earlier = wanted & (2 << partners[last]) - 1
            cheapest = self.cheapest([Cost(1 << vertex, self.unsettled & ~earlier)])
            mates = cheapest.mates
            if earlier >> mates[vertex] & 1:
                self.mates.update(mates)
                found, high = True, partners.index(mates[vertex])
            else:
                # Every candidate is as cheap, so these are the same candidates, with fewer edges that none uses.
                self.graph, self._odd_sets = cheapest.tight, cheapest.odd_sets
                low = last + 1
            last = (low + high) // 2
        return found


Survivors = Mapping[str, Candidates]
"""By criterion, in order of priority, the candidates that were left after it."""
