"""A matching with the most pairs, by Edmonds' alternating trees ("Paths, trees, and flowers", 1965)."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from tournaments.rules.pairing.matching.sets import Graph, Mates, Vertices, first, members, scattered, set_of


class Tree:
    """The alternating paths from one unmatched root.

    Switching along a path can leave any *outer* vertex unmatched in the root's place; *inner* vertices lie between.
    An odd cycle makes all its vertices outer, and is then treated as one vertex: a *blossom*, known by its base.
    `outer`, `inner` and `blossoms` describe the tree once it is complete.
    """

    def __init__(self, graph: Graph, mates: Mates, root: int, within: Vertices) -> None:
        self.graph, self.mates, self.root, self.within = graph, mates, root, within
        self.outer = self.inner = 0
        self.blossoms: dict[int, Vertices] = {}
        self._merged_into: dict[int, int] = {}
        self._reached_from: dict[int, int] = {}
        self._inner: set[int] = set()

    def grow(self) -> Iterator[int]:
        """Yields each outer vertex as it is found. The vertices `within` must be matched among themselves.

        A vertex may have thousands of neighbours, most of them alike, and trying them all before going further would
        be slow. So the new neighbours of each outer vertex form a branch, and the branches take turns to add one
        vertex, picked from anywhere in the branch. That finds most paths in a few steps, however large the graph.
        """
        graph, mates, reached_from = self.graph, self.mates, self._reached_from
        unreached = self.within
        seen = set()
        branches: deque[tuple[int, Iterator[int]]] = deque()
        fresh = [self.root]  # outer vertices whose neighbours have not been looked at
        unshrunk: list[int] = []  # outer vertices whose edges to other outer vertices have not been looked at
        while fresh or branches or unshrunk:
            if fresh:
                outer = fresh.pop()
                yield outer
                unshrunk.append(outer)
                if reached := graph[outer] & unreached:
                    unreached ^= reached
                    branches.append((outer, scattered(reached, self.root)))
            elif branches:
                parent, branch = branches[0]
                for inner in branch:
                    if inner not in seen:
                        seen.add(inner)
                        seen.add(mates[inner])
                        self._inner.add(inner)
                        reached_from[inner] = parent
                        fresh.append(mates[inner])
                        branches.rotate(-1)
                        break
                else:
                    branches.popleft()
            else:
                fresh, unshrunk = self._shrink_cycles(unshrunk), []
        self.inner = set_of(self._inner)

    def reach(self, goals: Vertices) -> Mates:
        """The new pairs that match the root and one of the goals, which lie outside. None if there is no way."""
        graph = self.graph
        for outer in self.grow():
            if found := graph[outer] & goals:
                return self.switch(outer, first(found))
        return {}

    def switch(self, outer: int, partner: int) -> Mates:
        """The new pairs that match the root, and give this outer vertex a partner from outside the tree."""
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

    def _shrink_cycles(self, vertices: list[int]) -> list[int]:
        """Make blossoms of the cycles that these outer vertices close. Returns the vertices that this turns outer."""
        self.outer |= set_of(vertices)
        turned: list[int] = []
        base, elsewhere = None, 0  # the last vertex's base, and the outer vertices outside its blossom
        for vertex in vertices:
            if base != self._base(vertex):
                base = self._base(vertex)
                elsewhere = self.outer & ~self.blossoms.get(base, 0)
            if across := self.graph[vertex] & elsewhere:
                for blossom in self.blossoms.values():  # One edge to a blossom is enough, so keep only the first.
                    if ends := across & blossom:
                        across ^= ends & ends - 1
                parts = {part for other in members(across) for part in self._shrink(vertex, other)}
                turned += self._inner & parts
                self._inner -= parts
                base = self._base(vertex)
                parts.add(base)
                blossom = set_of(parts) | sum([self.blossoms.pop(part) for part in self.blossoms.keys() & parts])
                self.blossoms[base], elsewhere = blossom, self.outer & ~blossom
        return turned

    def _shrink(self, one: int, other: int) -> set[int]:
        """Merge the cycle that an edge between two outer vertices closes into its base. Returns the former bases."""
        parts: set[int] = set()
        if self._base(one) == self._base(other):
            return parts
        base = self._fork(one, other)
        for vertex, across in ((one, other), (other, one)):
            while (part := self._base(vertex)) != base:
                self._reached_from[vertex] = across
                across = self.mates[vertex]
                parts.update((part, self._base(across)))
                vertex = self._reached_from[across]
        for part in parts:
            self._merged_into[part] = base
        return parts


class LargestMatching(NamedTuple):
    """A largest matching, and the proof that there is no larger (the Gallai-Edmonds decomposition).

    The outer vertices fall into odd groups (the blossoms, and the others singly) that have no neighbours but the
    inner vertices, which are too few to go round.
    """

    mates: Mates
    unmatched: int
    outer: Vertices
    inner: Vertices
    blossoms: list[Vertices]


def largest_matching(graph: Graph, within: Vertices, start: Mates | None = None) -> LargestMatching:
    """Match as many as possible of the vertices `within`, beginning with those pairs of `start` that are edges."""
    inside = set(members(within))
    mates: Mates = {}
    for one, other in (start or {}).items():
        if one < other and one in inside and other in inside and graph[one] >> other & 1:
            mates[one], mates[other] = other, one
    free = set_of(inside - mates.keys())
    left_over = []
    for one in members(free):
        if one not in mates:
            if choice := graph[one] & free:
                other = choice.bit_length() - 1
                mates[one], mates[other] = other, one
                free ^= 1 << one | 1 << other
            else:
                left_over.append(one)

    outer = inner = 0
    blossoms: list[Vertices] = []
    lonely = []  # Those with no neighbours left need no search.
    for root in left_over:
        if root in mates:
            continue
        if not graph[root] & within:
            lonely.append(root)
            continue
        free ^= 1 << root
        tree = Tree(graph, mates, root, within & ~(free | 1 << root))
        if pairs := tree.reach(free):
            free ^= 1 << next(vertex for vertex in pairs if vertex != root and vertex not in mates)
            mates.update(pairs)
        else:  # No later path can pass through a tree that failed.
            outer |= tree.outer
            inner |= tree.inner
            blossoms += tree.blossoms.values()
            within &= ~(tree.outer | tree.inner)
    return LargestMatching(mates, len(inside) - len(mates), outer | set_of(lonely), inner, blossoms)
