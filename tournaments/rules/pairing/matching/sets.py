"""Sets of vertices as the bits of an integer."""

from collections.abc import Iterable, Iterator
from itertools import compress, count

Vertices = int
Graph = dict[int, Vertices]
"""Each vertex's neighbours."""
Mates = dict[int, int]
"""A matching, with every pair entered in both directions."""

_FLAGS = bytes.maketrans(b"01", b"\0\1")
# Changing one bit copies the whole integer, so sets of more members than this are built and read as binary digits.
_FEW = 24
_GOLDEN_RATIO = 0.6180339887


def set_of(vertices: Iterable[int]) -> Vertices:
    """The set of these distinct vertices."""
    listed = list(vertices)
    if len(listed) <= _FEW:
        return sum([1 << vertex for vertex in listed])
    digits, one = bytearray(b"0") * (max(listed) + 1), ord("1")
    for vertex in listed:
        digits[vertex] = one
    return int(digits[::-1], 2)


def first(vertices: Vertices) -> int:
    return (vertices & -vertices).bit_length() - 1


def members(vertices: Vertices) -> list[int]:
    """The vertices in ascending order."""
    if vertices.bit_count() > _FEW:
        start = first(vertices)
        return list(compress(count(start), bin(vertices >> start)[:1:-1].encode().translate(_FLAGS)))
    found = []
    while vertices:
        found.append(vertices.bit_length() - 1)
        vertices ^= 1 << found[-1]
    return found[::-1]


def scattered(vertices: Vertices, seed: int) -> Iterator[int]:
    """Every vertex at least once, in an order that makes the first few a fair sample. Each seed gives another."""
    if vertices.bit_count() > _FEW:
        start, stop = first(vertices), vertices.bit_length()
        for turn in range(seed * _FEW, (seed + 1) * _FEW):
            spot = start + int(turn * _GOLDEN_RATIO % 1 * (stop - start))
            yield (vertices & (2 << spot) - 1).bit_length() - 1
    listed = members(vertices)
    stride = len(listed) // _FEW + 1
    for turn in range(seed, seed + stride):
        yield from listed[turn % stride :: stride]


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
