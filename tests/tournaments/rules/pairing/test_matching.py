"""The matcher against a list of every perfect matching, and against networkx (which gacrux brings) on larger graphs."""

import random
from itertools import combinations

import networkx

from tournaments.rules.pairing.matching.candidates import Candidates
from tournaments.rules.pairing.matching.cheapest import Cost
from tournaments.rules.pairing.matching.largest import largest_matching
from tournaments.rules.pairing.matching.sets import between, members, set_of


def random_graph(chance, size, density):
    edges = [pair for pair in combinations(range(size), 2) if chance.random() < density]
    graph = {vertex: set_of(sum(edge) - vertex for edge in edges if vertex in edge) for vertex in range(size)}
    return graph, edges


def random_costs(chance, size):
    sides = [chance.getrandbits(size) for _ in range(4)]
    sides.append(between(0, size) & ~sides[0])
    return [Cost(chance.choice(sides), chance.choice(sides), chance.randint(1, 4)) for _ in range(chance.randint(1, 4))]


def cost_of(pairs, costs):
    return sum(
        amount
        for one, other in pairs
        for some, others, amount in costs
        if (some >> one & others >> other | some >> other & others >> one) & 1
    )


def perfect_matchings(graph, vertices):
    if not vertices:
        yield frozenset()
        return
    one = members(vertices)[0]
    for other in members(graph[one] & vertices):
        yield from (rest | {(one, other)} for rest in perfect_matchings(graph, vertices & ~set_of([one, other])))


def pairs_of(mates):
    assert all(mates[other] == one for one, other in mates.items())
    return frozenset((one, other) for one, other in mates.items() if one < other)


def check_narrowing(seed):
    chance = random.Random(seed)
    size = chance.choice([6, 8, 10, 12])
    graph, _ = random_graph(chance, size, chance.uniform(0.25, 0.7))
    left = list(perfect_matchings(graph, between(0, size)))
    if not left:
        return
    candidates = Candidates(graph, between(0, size), largest_matching(graph, between(0, size)).mates)
    for _ in range(chance.randint(1, 3)):
        costs = random_costs(chance, size)
        least = min(cost_of(pairs, costs) for pairs in left)
        left = [pairs for pairs in left if cost_of(pairs, costs) == least]
        assert candidates.keep_cheapest(costs) == least
    wishes = [(vertex, chance.getrandbits(size)) for vertex in chance.sample(range(size), chance.randint(0, size))]
    most, served = chance.randint(1, size), []
    for vertex, wanted in wishes:
        granting = [pairs for pairs in left if cost_of(pairs, [Cost(1 << vertex, wanted & ~(1 << vertex))])]
        if granting and len(served) < most:
            left, served = granting, [*served, vertex]
    assert candidates.serve_in_turn(wishes, most).vertices == set_of(served)
    while candidates.unsettled:
        vertex, wanted = (
            chance.choice(members(candidates.unsettled)),
            chance.getrandbits(size) | chance.getrandbits(size),
        )
        partners = {sum(pair) - vertex for pairs in left for pair in pairs if vertex in pair} & {*members(wanted)}
        assert candidates.seek(vertex, wanted) == bool(partners)
        assert pairs_of(candidates.mates) in left
        partner = candidates.settle(vertex)
        assert partner == min(partners, default=partner)
        left = [pairs for pairs in left if (min(vertex, partner), max(vertex, partner)) in pairs]


def check_against_networkx(seed):
    chance = random.Random(seed)
    size = 2 * chance.randint(8, 24)
    graph, edges = random_graph(chance, size, chance.uniform(2, 7) / size)
    costs = random_costs(chance, size) + random_costs(chance, size)
    reference = networkx.Graph([(*edge, {"weight": 100 - cost_of([edge], costs)}) for edge in edges])
    best = networkx.max_weight_matching(reference, maxcardinality=True)
    largest = largest_matching(graph, between(0, size))
    assert pairs_of(largest.mates) <= {*edges}
    assert len(largest.mates) == size - largest.unmatched == 2 * len(best)
    if not largest.unmatched:
        candidates = Candidates(graph, between(0, size), largest.mates)
        assert candidates.keep_cheapest(costs) == cost_of(best, costs) == cost_of(pairs_of(candidates.mates), costs)
        assert pairs_of(candidates.mates) <= {*edges}


def clustered_graph(chance, size):
    """A few large kinds of vertex, as in a tournament, so that sets are big and trees have long branches."""
    kinds = [chance.randrange(5) for _ in range(size)]
    joined = {(one, other) for one in range(5) for other in range(one, 5) if chance.random() < 0.35}
    edges = [
        (one, other)
        for one, other in combinations(range(size), 2)
        if chance.random() < (0.8 if tuple(sorted((kinds[one], kinds[other]))) in joined else 0.002)
    ]
    graph = dict.fromkeys(range(size), 0)
    for one, other in edges:
        graph[one] |= 1 << other
        graph[other] |= 1 << one
    return graph, edges


def test_a_largest_matching_comes_with_its_proof():
    for seed in range(60):
        size = 100 + seed
        graph, edges = clustered_graph(random.Random(seed), size)
        largest = largest_matching(graph, between(0, size))
        assert pairs_of(largest.mates) <= {*edges}
        rest = networkx.Graph(edges)
        rest.add_nodes_from(range(size))
        rest.remove_nodes_from(members(largest.inner))
        odd_groups = sum(len(group) % 2 for group in networkx.connected_components(rest))
        assert size - len(largest.mates) == odd_groups - largest.inner.bit_count()  # the Tutte-Berge formula


def test_narrowing_keeps_exactly_the_cheapest_matchings():
    for seed in range(800):
        check_narrowing(seed)


def test_largest_and_cheapest_agree_with_networkx():
    for seed in range(150):
        check_against_networkx(seed)
