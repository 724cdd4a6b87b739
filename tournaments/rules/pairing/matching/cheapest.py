"""All the cheapest perfect matchings, by Edmonds' primal-dual method (Lovász and Plummer, Matching Theory, 9.2).

Every vertex holds a *share*, and no edge costs less than the shares at its ends; an edge that costs exactly that is
*tight*. Shares are raised where the tight edges leave vertices unmatched, until those edges match everyone. By linear
programming duality, a perfect matching is then among the cheapest if and only if it uses tight edges alone and
exactly one of its pairs leaves each blossom that holds a share of its own.

Vertices with the same costs and the same share are handled as one *cell*, so that no step visits single edges.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tournaments.rules.pairing.matching.largest import LargestMatching, largest_matching
from tournaments.rules.pairing.matching.sets import Graph, Mates, Vertices, first, members, neighbours, set_of


class Cost(NamedTuple):
    """Each pair of one of `some` with one of `others` costs `amount`, which is positive. The sets may overlap."""

    some: Vertices
    others: Vertices
    amount: int = 1


class CheapestMatchings(NamedTuple):
    tight: Graph
    odd_sets: list[Vertices]
    mates: Mates  # one of the cheapest


class _Blossom(NamedTuple):
    """An odd set whose tight edges can match all its vertices but any one."""

    vertices: Vertices
    parts: list["_Blossom"]
    share: int = 0


def cheapest_matchings(graph: Graph, within: Vertices, costs: Sequence[Cost], start: Mates) -> CheapestMatchings:
    """`start` is any perfect matching of the vertices `within`."""
    shares = _Shares(graph, within, costs)
    mates = start
    while True:
        shares.find_tight_edges()
        largest = largest_matching(*_shrunk(shares.tight, within, shares.blossoms), mates)
        mates = largest.mates
        if not largest.unmatched:
            mates = _unshrunk(shares.tight, shares.blossoms, mates, start)
            return CheapestMatchings(shares.tight, list(_odd_sets(shares.blossoms)), mates)
        shares.adjust(largest)


class _Shares:
    def __init__(self, graph: Graph, within: Vertices, costs: Sequence[Cost]) -> None:
        self.graph = graph
        kinds = [within]
        for side in {side for cost in costs for side in (cost.some, cost.others)}:
            kinds = [part for kind in kinds for part in (kind & side, kind & ~side) if part]
        self.price = [[0] * len(kinds) for _ in kinds]
        for cost in costs:
            some, others = ([i for i, kind in enumerate(kinds) if kind & side] for side in (cost.some, cost.others))
            for one, other in {pair for i in some for j in others for pair in ((i, j), (j, i))}:
                self.price[one][other] += 2 * cost.amount  # Doubling keeps the shares whole.
        # By kind and share. A vertex's share includes those of the blossoms around it.
        self.cells = {(kind, 0): vertices for kind, vertices in enumerate(kinds)}
        self.blossoms: list[_Blossom] = []
        self.tight: Graph = {}

    def find_tight_edges(self) -> None:
        graph, before, tight = self.graph, self.tight, {}
        for (kind, share), cell in self.cells.items():
            price = self.price[kind]
            level = sum([others for (other, theirs), others in self.cells.items() if price[other] == share + theirs])
            for vertex in members(cell):
                tight[vertex] = graph[vertex] & level
        for inside, _, _ in self.blossoms:  # An edge within a blossom stays as it was when the blossom formed.
            outside = ~inside
            for vertex in members(inside):
                tight[vertex] = tight[vertex] & outside | before[vertex] & inside
        self.tight = tight

    def adjust(self, largest: LargestMatching) -> None:
        """Raise the outer vertices' shares and lower the inner ones', as far as the costs allow."""
        for group in largest.blossoms:
            parts = [blossom for blossom in self.blossoms if blossom.vertices & group]
            self.blossoms = [blossom for blossom in self.blossoms if not blossom.vertices & group]
            self.blossoms.append(_Blossom(group | sum([part.vertices for part in parts]), parts))
        outer, inner = largest.outer, largest.inner
        for vertices, _, _ in self.blossoms:
            outer |= vertices if vertices & outer else 0
            inner |= vertices if vertices & inner else 0
        step = min(self._limits(outer, inner))

        moves = ((outer, step), (inner, -step), (~(outer | inner), 0))
        cells: dict[tuple[int, int], Vertices] = defaultdict(int)
        for (kind, share), cell in self.cells.items():
            for side, change in moves:
                if cell & side:
                    cells[kind, share + change] |= cell & side
        self.cells = cells
        moved = [
            b._replace(share=b.share + change) for b in self.blossoms for side, change in moves if b.vertices & side
        ]
        self.blossoms = [kept for blossom in moved for kept in ([blossom] if blossom.share else blossom.parts)]

    def _limits(self, outer: Vertices, inner: Vertices) -> Iterator[int]:
        """The steps at which another edge becomes tight or a blossom's share runs out."""
        yield from (blossom.share for blossom in self.blossoms if blossom.vertices & inner)
        groups = [blossom.vertices for blossom in self.blossoms if blossom.vertices & outer]
        single = outer & ~sum(groups)
        for (kind, share), cell in self.cells.items():
            reach = neighbours(self.graph, cell & single)
            for group in groups:
                if cell & group:
                    reach |= neighbours(self.graph, cell & group) & ~group
            if reach := reach & ~inner:
                price = self.price[kind]
                for (other, theirs), others in self.cells.items():
                    if met := reach & others:
                        slack = price[other] - share - theirs
                        yield slack // 2 if met & outer else slack


def _shrunk(graph: Graph, within: Vertices, blossoms: list[_Blossom]) -> tuple[Graph, Vertices]:
    """The graph in which each blossom's first vertex stands for all of it."""
    graph = dict(graph) if blossoms else graph
    for vertices, _, _ in blossoms:
        head = vertices & -vertices
        around = graph[first(head)] = neighbours(graph, vertices) & within & ~vertices
        for vertex in members(around):
            graph[vertex] |= head
        within &= ~vertices | head
    return graph, within


def _unshrunk(tight: Graph, blossoms: list[_Blossom], shrunk_mates: Mates, start: Mates) -> Mates:
    """A perfect matching of the whole graph, from one of the shrunk graph."""
    if not blossoms:
        return shrunk_mates
    mates: Mates = {}
    levels = [(blossoms, shrunk_mates)]
    for parts, pairs in levels:
        by_head = {first(part.vertices): part for part in parts}
        for head, other_head in pairs.items():
            if head not in by_head and other_head not in by_head:
                mates[head] = other_head
            elif head < other_head:
                some, others = (by_head[end].vertices if end in by_head else 1 << end for end in (head, other_head))
                one = first(neighbours(tight, others) & some)
                other = first(tight[one] & others)
                mates[one], mates[other] = other, one
                for entry, blossom in ((one, by_head.get(head)), (other, by_head.get(other_head))):
                    while blossom:
                        entered = next((part for part in blossom.parts if part.vertices >> entry & 1), None)
                        rest = [part for part in blossom.parts if part is not entered]
                        within = blossom.vertices & ~(entered.vertices if entered else set_of([entry]))
                        levels.append((rest, largest_matching(*_shrunk(tight, within, rest), start).mates))
                        blossom = entered
    return mates


def _odd_sets(blossoms: list[_Blossom]) -> Iterator[Vertices]:
    waiting = list(blossoms)
    for blossom in waiting:
        waiting += blossom.parts
        yield blossom.vertices
