"""Sets of vertices as the bits of an integer."""

from collections.abc import Iterable
from itertools import compress, count

Vertices = int
Graph = dict[int, Vertices]
"""Each vertex's neighbours."""
Mates = dict[int, int]
"""A matching, with every pair entered in both directions."""

_FLAGS = bytes.maketrans(b"01", b"\0\1")


def set_of(vertices: Iterable[int]) -> Vertices:
    """The set of these distinct vertices."""
    return sum([1 << vertex for vertex in vertices])


def first(vertices: Vertices) -> int:
    return (vertices & -vertices).bit_length() - 1


def members(vertices: Vertices) -> list[int]:
    """The vertices in ascending order."""
    if not vertices:
        return []
    start = first(vertices)
    return list(compress(count(start), bin(vertices >> start)[:1:-1].encode().translate(_FLAGS)))


def between(start: int, stop: int) -> Vertices:
    """The vertices from `start` up to, but not including, `stop`."""
    return (1 << stop) - (1 << start)


def neighbours(graph: Graph, vertices: Vertices) -> Vertices:
    found = 0
    for vertex in members(vertices):
        found |= graph[vertex]
    return found


def disconnect(graph: Graph, some: Vertices, others: Vertices) -> None:
    """Remove every edge between two sets, which may overlap."""
    if some.bit_count() > others.bit_count():
        some, others = others, some
    others &= neighbours(graph, some)
    if others:
        for side, kept in ((some, ~others), (others, ~some)):
            for vertex in members(side):
                graph[vertex] &= kept
