"""A matching with the most pairs, by Edmonds' alternating trees ("Paths, trees, and flowers", 1965)."""

from typing import NamedTuple

from tournaments.rules.pairing.matching.sets import Graph, Mates, Vertices, first, members


class Tree:
    """The alternating paths from one unmatched root.

    Switching along a path can leave any *outer* vertex unmatched in the root's place; *inner* vertices lie between.
    An odd cycle makes all its vertices outer, and is then treated as one vertex: a *blossom*, known by its base.
    """

    def __init__(self, graph: Graph, mates: Mates, root: int, within: Vertices) -> None:
        self.graph, self.mates, self.root = graph, mates, root
        self.outer = 1 << root
        self.inner = 0
        self.unseen = within & ~self.outer
        self.blossoms: dict[int, Vertices] = {}
        self._merged_into: dict[int, int] = {}
        self._reached_from: dict[int, int] = {}

    def grow(self, goals: Vertices = 0) -> Mates:
        """The new pairs that match the root and one of the goals; none, and the tree is complete, if there is no way.

        Apart from the root, the vertices within the tree's reach are matched among themselves; the goals lie outside.
        """
        graph, mates = self.graph, self.mates
        if graph[self.root] & goals:
            return self._switch(self.root, goals)
        queue = [self.root]
        for vertex in queue:
            while reached := graph[vertex] & self.unseen:
                inner = reached.bit_length() - 1
                outer = mates[inner]
                self._reached_from[inner] = vertex
                if graph[outer] & goals:
                    return self._switch(outer, goals)
                inner_bit, outer_bit = 1 << inner, 1 << outer
                self.unseen ^= inner_bit | outer_bit
                self.inner |= inner_bit
                self.outer |= outer_bit
                queue.append(outer)
            while across := graph[vertex] & self.outer & ~self.blossoms.get(self._base(vertex), 0):
                for outer in self._shrink(vertex, across.bit_length() - 1):
                    if graph[outer] & goals:
                        return self._switch(outer, goals)
                    queue.append(outer)
        return {}

    def _switch(self, outer: int, goals: Vertices) -> Mates:
        partner = first(self.graph[outer] & goals)
        pairs = {outer: partner, partner: outer}
        while outer != self.root:
            partner = self.mates[outer]
            outer = self._reached_from[partner]
            pairs[outer], pairs[partner] = partner, outer
        return pairs

    def _base(self, vertex: int) -> int:
        merged_into = self._merged_into
        base = vertex
        while base in merged_into:
            base = merged_into[base]
        if base != vertex:
            merged_into[vertex] = base
        return base

    def _fork(self, one: int, other: int) -> int:
        """The base at which the paths from two outer vertices to the root join."""
        seen = set()
        one, other = self._base(one), self._base(other)
        while True:
            if one != self.root:
                if one in seen:
                    return one
                seen.add(one)
                one = self._base(self._reached_from[self.mates[one]])
            elif other == self.root:
                return one
            one, other = other, one

    def _shrink(self, one: int, other: int) -> list[int]:
        """Make a blossom of the cycle that an edge between two outer vertices closes. Returns the newly outer."""
        base = self._fork(one, other)
        parts: set[int] = set()
        for vertex, across in ((one, other), (other, one)):
            while (part := self._base(vertex)) != base:
                self._reached_from[vertex] = across
                across = self.mates[vertex]
                parts.update((part, self._base(across)))
                vertex = self._reached_from[across]
        turned = [part for part in parts if self.inner >> part & 1]
        blossom = self.blossoms.get(base, 1 << base)
        for part in parts:
            self._merged_into[part] = base
            blossom |= self.blossoms.pop(part, 1 << part)
        self.blossoms[base] = blossom
        self.outer |= blossom
        self.inner &= ~blossom
        return turned


class Largest(NamedTuple):
    """A largest matching, and the proof that there is no larger (the Gallai-Edmonds decomposition).

    The outer vertices fall into odd groups (the blossoms, and the others singly) that have no neighbours but the
    inner vertices, which are too few to go round.
    """

    mates: Mates
    unmatched: int
    outer: Vertices
    inner: Vertices
    blossoms: list[Vertices]


def largest_matching(graph: Graph, within: Vertices, start: Mates | None = None) -> Largest:
    """Match as many as possible of the vertices `within`, beginning with those pairs of `start` that are edges."""
    mates: Mates = {}
    free = within
    for one, other in (start or {}).items():
        if one < other:
            pair = 1 << one | 1 << other
            if pair & within == pair and graph[one] & pair:
                mates[one], mates[other] = other, one
                free ^= pair
    left_over = []
    for one in members(free):
        if one not in mates:
            if choice := graph[one] & free:
                other = choice.bit_length() - 1
                mates[one], mates[other] = other, one
                free ^= 1 << one | 1 << other
            else:
                left_over.append(one)

    unmatched = outer = inner = 0
    blossoms: list[Vertices] = []
    for root in left_over:
        if root in mates:
            continue
        free ^= 1 << root
        tree = Tree(graph, mates, root, within & ~free)
        if pairs := tree.grow(free):
            free ^= 1 << next(vertex for vertex in pairs if vertex != root and vertex not in mates)
            mates.update(pairs)
        else:  # No later path can pass through a tree that failed.
            unmatched += 1
            outer |= tree.outer
            inner |= tree.inner
            blossoms += tree.blossoms.values()
            within &= ~(tree.outer | tree.inner)
    return Largest(mates, unmatched, outer, inner, blossoms)
