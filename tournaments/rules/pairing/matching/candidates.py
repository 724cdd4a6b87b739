"""The perfect matchings that are still in the running, narrowed by one demand after another."""

from collections.abc import Sequence

from tournaments.rules.pairing.matching.cheapest import Cheapest, Cost, cheapest_matchings
from tournaments.rules.pairing.matching.largest import Tree
from tournaments.rules.pairing.matching.sets import Graph, Mates, Vertices, disconnect, first, members, set_of


class Candidates:
    """The perfect matchings of `graph` in which exactly one pair leaves each of the odd sets.

    They are never listed, but `mates` is always one of them. A settled pair leaves the graph.
    """

    def __init__(self, graph: Graph, vertices: Vertices, mates: Mates) -> None:
        self.graph = graph
        self.unsettled = vertices
        self.mates = mates
        self._odd_sets: list[Vertices] = []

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

    def cheapest(self, costs: Sequence[Cost]) -> Cheapest:
        """The candidates that cost least, without dropping the others."""
        # At least one pair leaves an odd set, so a prohibitive cost on leaving it allows exactly one.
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
            pairs = self._rearranged(vertex, partner)
            if not pairs:
                self._drop_unusable_edges(vertex)
            elif self._leaving(pairs) == self._leaving({moved: self.mates[moved] for moved in pairs}):
                self.mates.update(pairs)
            else:
                return self._seek_by_cost(vertex, wanted)
        return False

    def settle(self, vertex: int) -> int:
        """Keep the candidates that give the vertex the partner it has in `mates`, and return that partner."""
        partner = self.mates[vertex]
        pair = 1 << vertex | 1 << partner
        self.unsettled ^= pair
        if self._odd_sets:
            odd_sets = [odd & ~pair for odd in self._odd_sets]
            self._odd_sets = [odd for odd in odd_sets if odd.bit_count() % 2]
            for closed in odd_sets:
                if not closed.bit_count() % 2:  # This was the one pair that leaves it.
                    self.forbid(closed, ~closed)
        return partner

    def _avoidable(self, cost: Cost) -> Cost:
        """The cost without the vertices that pay it in every candidate, having no other neighbours."""
        free = self.unsettled & ~cost.others
        bound = set_of([vertex for vertex in members(cost.some & free) if not self.graph[vertex] & free])
        return cost._replace(some=cost.some ^ bound)

    def _total(self, costs: Sequence[Cost]) -> int:
        total = 0
        for some, others, amount in costs:
            if some.bit_count() > others.bit_count():
                some, others = others, some
            mates, partners = self.mates, set(members(others))
            ends = {vertex for vertex in members(some) if mates[vertex] in partners}
            total += amount * sum([vertex < mates[vertex] or mates[vertex] not in ends for vertex in ends])
        return total

    def _leaving(self, pairs: Mates) -> int:
        return sum([(odd >> one ^ odd >> other) & 1 for odd in self._odd_sets for one, other in pairs.items()])

    def _rearranged(self, vertex: int, partner: int) -> Mates:
        """Changes to `mates` that pair these two and still match everyone, with no regard to the odd sets."""
        deserted = 1 << self.mates[partner]
        within = self.unsettled ^ (1 << vertex | 1 << partner | deserted)
        pairs = Tree(self.graph, self.mates, self.mates[vertex], within).grow(deserted)
        return pairs and pairs | {vertex: partner, partner: vertex}

    def _drop_unusable_edges(self, vertex: int) -> None:
        """The outer groups need this vertex and every inner one as partners, so those can meet nobody else."""
        tree = Tree(self.graph, self.mates, self.mates[vertex], self.unsettled ^ 1 << vertex)
        tree.grow()
        self.forbid(tree.inner | 1 << vertex, ~tree.outer)

    def _seek_by_cost(self, vertex: int, wanted: Vertices) -> bool:
        """The slow and sure way, which heeds the odd sets: halve the wanted partners until one is left."""
        partners = members(self.graph[vertex] & wanted & self.unsettled)
        found, low, high = False, 0, len(partners)
        last = 0
        while low < high:
            earlier = wanted & (2 << partners[last]) - 1
            mates = self.cheapest([Cost(1 << vertex, self.unsettled & ~earlier)]).mates
            if earlier >> mates[vertex] & 1:
                self.mates.update(mates)
                found, high = True, partners.index(mates[vertex])
            else:
                low = last + 1
            last = (low + high) // 2
        return found
