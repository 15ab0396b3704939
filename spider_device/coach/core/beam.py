"""A beam search for a win, a row of the stock at a time.

Each layer is one move. The best positions of every layer also deal, and when the beam stops
gaining, the best of all those deals become the next beam.
"""

from collections.abc import Callable
from math import isqrt

from spider_device.coach.core import sizes
from spider_device.coach.core.parts import Heap, Seen
from spider_device.coach.core.piles import Node, Pile, Piles

_MASK = sizes.KEY_MASK
# Layers that a beam may go without a gain, and the cost within which it keeps positions.
_PATIENCE, _SPREAD = 8, 950


class Beam:
    def __init__(self, piles: Piles, check: Callable[[], None]) -> None:
        """`check` is called after each layer, and may raise to stop."""
        self._piles, self._check = piles, check
        # While rows remain, each column's place matters. Afterwards it doesn't, and this is 0.
        self._placed = 0

    def search(self, start: list[Pile], stock: bytes, width: int) -> Node | None:
        beam = [self._measured(Node(), start, len(stock) > 0)]
        for dealt in range(0, len(stock), 10):
            beam = self._until_a_deal(
                beam, stock[dealt : dealt + 10], len(stock) > dealt + 10, width
            )
        # The last stage has the whole table to sort out.
        self._placed, seen, width = 0, Seen(), width * 3 // 2 + 1
        best, waited = 2**30, 0
        while beam and waited <= 3 * _PATIENCE:
            leader = beam[0]
            if not leader.key:
                return leader
            waited = 0 if leader.cost < best else waited + 1
            best = min(best, leader.cost)
            beam = self._next_layer(beam, seen, width)
        return None

    def _until_a_deal(
        self, beam: list[Node], row: bytes, more_rows: bool, width: int
    ) -> list[Node]:
        self._placed, seen, wide = 1, Seen(), width if more_rows else width * 3 // 2 + 1
        arrivals: list[Node] = []
        best, waited = 2**30, 0
        while beam and waited <= _PATIENCE:
            for node in beam[: (width + 1) // 2]:
                columns = self._piles.dealt(node.columns, row)
                arrivals.append(self._measured(node.child(0, 0, 0), columns, more_rows))
            if len(arrivals) > 3 * wide:
                arrivals = _best(arrivals, wide)
            leader = beam[0]
            waited = 0 if leader.cost < best else waited + 1
            best = min(best, leader.cost)
            beam = self._next_layer(beam, seen, width)
        return _best(arrivals, wide)

    def _next_layer(self, beam: list[Node], seen: Seen, width: int) -> list[Node]:
        self._check()
        candidates, spread = self._candidates(beam), _SPREAD * isqrt(width)
        layer: list[Node] = []
        while candidates.size and len(layer) < width:
            entry = candidates.pop()
            cost, number = entry >> 40, (entry >> 12) & 0xFFFFFFF
            source, target, count = (entry >> 8) & 15, (entry >> 4) & 15, entry & 15
            if layer and cost > _cost_at(layer, 0) + spread:
                break
            if _has_twins(layer, cost, width):
                continue
            node = beam[number]
            pile, onto = node.columns[source], node.columns[target]
            rest, more = self._piles.take(pile, count), self._piles.put(onto, pile.card, count)
            here, there = source * self._placed, target * self._placed
            key = node.key + rest.key_at(here) - pile.key_at(here)
            key = (key + more.key_at(there) - onto.key_at(there)) & _MASK
            if seen.add(key):
                child = node.child(source, target, count)
                child.key, child.cost, child.columns = key, cost, node.columns.copy()
                child.columns[source], child.columns[target] = rest, more
                layer.append(child)
        # From here on they are only the way back.
        nothing: list[Pile] = []
        for node in beam:
            node.columns = nothing
        return layer

    def _candidates(self, beam: list[Node]) -> Heap:
        """Each is a cost, a place in the beam and a move. A run is split only for its own suit."""
        candidates, found, piles = Heap(), self._piles.found, self._piles
        for number in range(len(beam)):
            node = beam[number]
            for at in range(0, piles.find_moves(node.columns, False), 3):
                source, target, count = found[at], found[at + 1], found[at + 2]
                pile, onto = node.columns[source], node.columns[target]
                if count == pile.run or onto.card == pile.card + count:
                    rest, more = piles.take(pile, count), piles.put(onto, pile.card, count)
                    entry = max(node.cost + rest.cost - pile.cost + more.cost - onto.cost, 0)
                    entry = (entry << 28) | number
                    candidates.push((entry << 12) | (source << 8) | (target << 4) | count)
        return candidates

    def _measured(self, node: Node, columns: list[Pile], placed: bool) -> Node:
        node.columns, node.key, node.cost = columns, 0, 0
        for place in range(10):
            pile = columns[place]
            node.key = (node.key + pile.key_at(place * placed)) & _MASK
            node.cost += pile.cost
        return node


def _best(nodes: list[Node], width: int) -> list[Node]:
    order, seen = Heap(), Seen()
    best: list[Node] = []
    for number in range(len(nodes)):
        entry = max(_cost_at(nodes, number), 0)
        order.push((entry << 32) | number)
    while order.size and len(best) < width:
        node = nodes[order.pop() & 0x7FFFFFFF]
        if not _has_twins(best, node.cost, width) and seen.add(node.key):
            best.append(node)
    return best


def _has_twins(layer: list[Node], cost: int, width: int) -> bool:
    """Positions of equal cost are mostly alike, and would crowd the rest out, so few are kept."""
    twins = 1 + width // 1000
    return len(layer) >= twins and _cost_at(layer, len(layer) - twins) == cost


def _cost_at(nodes: list[Node], at: int) -> int:
    node = nodes[at]
    return node.cost
