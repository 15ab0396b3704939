"""A beam search for a win, a row of the stock at a time.

Each layer is one move. The best positions of every layer also deal, and when the beam stops
gaining, the best of all those deals become the next beam.
"""

from collections.abc import Callable
from math import isqrt

from spider_device.coach.core import sizes
from spider_device.coach.core.loose import LooseGame
from spider_device.coach.core.parts import Heap, Seen
from spider_device.coach.core.piles import Node, Pile, Piles

_MASK = sizes.KEY_MASK
# Layers that a beam may go without a gain: before a deal, and once all rows are dealt.
_PATIENCE, _LAST_PATIENCE = 8, 24
# A layer keeps no position that costs more than its best by this, times the root of its width.
_SPREAD = 950
_ABOVE_ANY_COST = 2**30
# The loose game's effort on each position.
_EFFORT = 4


class Beam:
    """One attempt at a win. A beam is a list of positions, the cheapest first."""

    def __init__(
        self, piles: Piles, loose: LooseGame, check: Callable[[], None], classic: bool = False
    ) -> None:
        """`check` is called after each layer, and may raise to stop.

        Once all rows are dealt, no room is given to a position that the `loose` game proves lost.
        """
        self._piles, self._check, self._classic, self._loose = piles, check, classic, loose
        # Whether the order of the columns matters, as it does while rows remain.
        self._ordered = False

    def search(self, start: list[Pile], stock: bytes, width: int) -> Node | None:
        """The node of the won table, if a beam of this many positions finds the way to it."""
        beam = [self._measured(Node(), start, len(stock) > 0)]
        for dealt in range(0, len(stock), 10):
            row, more_rows = stock[dealt : dealt + 10], len(stock) > dealt + 10
            beam = self._until_a_deal(beam, row, more_rows, width)
        return self._until_a_win(beam, _last_width(width))

    def _until_a_deal(
        self, beam: list[Node], row: bytes, more_rows: bool, width: int
    ) -> list[Node]:
        """Move while the beam gains. Returns the next beam: the best positions with `row` dealt."""
        self._ordered, seen = True, Seen()
        next_width = width if more_rows else _last_width(width)
        loose = None if more_rows else self._loose
        arrivals: list[Node] = []
        least_cost, waited = _ABOVE_ANY_COST, 0
        while beam and waited <= _PATIENCE:
            for node in beam[: (width + 1) // 2]:
                ready = self._with_gaps_filled(node, row) if self._classic else node
                columns = self._piles.dealt(ready.columns, row)
                arrivals.append(self._measured(ready.child(0, 0, 0), columns, more_rows))
            if len(arrivals) > 3 * next_width:
                arrivals = _best(arrivals, next_width, loose)
            leader = beam[0]
            waited = 0 if leader.cost < least_cost else waited + 1
            least_cost = min(least_cost, leader.cost)
            beam = self._next_layer(beam, seen, width)
        return _best(arrivals, next_width, loose)

    def _with_gaps_filled(self, node: Node, row: bytes) -> Node:
        """The position once the classic rule allows `row`. Each gap gets what suits its card."""
        piles = self._piles
        gap = piles.gap_to_fill(node.columns)
        while gap >= 0:
            least_cost, best_source, best_count = _ABOVE_ANY_COST, 0, 0
            for source in range(10):
                pile = node.columns[source]
                before = piles.put(pile, row[source], 1).cost
                for count in range(1, min(pile.run, pile.height - 1) + 1):
                    rest = piles.put(piles.take(pile, count), row[source], 1)
                    moved = piles.put(piles.put(piles.empty, pile.card, count), row[gap], 1)
                    cost = rest.cost + moved.cost - before
                    if cost < least_cost:
                        least_cost, best_source, best_count = cost, source, count
            columns = piles.after(node.columns, best_source, gap, best_count)
            node = node.child(best_source, gap, best_count)
            node.columns, gap = columns, piles.gap_to_fill(columns)
        return node

    def _until_a_win(self, beam: list[Node], width: int) -> Node | None:
        """With all rows dealt: move until the table is empty, or the beam stops gaining."""
        self._ordered, seen = False, Seen()
        least_cost, waited = _ABOVE_ANY_COST, 0
        while beam and waited <= _LAST_PATIENCE:
            leader = beam[0]
            # Only an empty table has the key 0.
            if not leader.key:
                return leader
            waited = 0 if leader.cost < least_cost else waited + 1
            least_cost = min(least_cost, leader.cost)
            beam = self._next_layer(beam, seen, width)
        return None

    def _next_layer(self, beam: list[Node], seen: Seen, width: int) -> list[Node]:
        """The cheapest positions that are one move on from the beam, and not yet `seen`."""
        self._check()
        candidates, spread = self._candidates(beam), _SPREAD * isqrt(width)
        layer: list[Node] = []
        while candidates.size and len(layer) < width:
            # Unpacked as `_candidates` says.
            entry = candidates.pop()
            cost, number = entry >> 40, (entry >> 12) & 0xFFFFFFF
            source, target, count = (entry >> 8) & 15, (entry >> 4) & 15, entry & 15
            if layer and cost > _cost_at(layer, 0) + spread:
                break
            if _has_twins(layer, cost, width):
                continue
            node = beam[number]
            # The move makes `pile` into `rest`, and `onto` into `more`.
            pile, onto = node.columns[source], node.columns[target]
            rest, more = self._piles.take(pile, count), self._piles.put(onto, pile.card, count)
            here = source if self._ordered else 0
            there = target if self._ordered else 0
            key = node.key + rest.key_at(here) - pile.key_at(here)
            key = (key + more.key_at(there) - onto.key_at(there)) & _MASK
            if seen.add(key):
                child = node.child(source, target, count)
                child.key, child.cost, child.columns = key, cost, node.columns.copy()
                child.columns[source], child.columns[target] = rest, more
                if self._ordered or not self._loose.is_lost(child.columns, _EFFORT):
                    layer.append(child)
        # From here on the old nodes are only the way back, so their columns are let go.
        nothing: list[Pile] = []
        for node in beam:
            node.columns = nothing
        return layer

    def _candidates(self, beam: list[Node]) -> Heap:
        """The moves from all of the beam, the cheapest first. A run is split only for its own suit.

        Each is one number. From its top bit down it has the cost after the move (24 bits), the
        node's number in the beam (28), and the source, the target and the count (4 each).
        """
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

    def _measured(self, node: Node, columns: list[Pile], ordered: bool) -> Node:
        """The node, given these columns, with their key and their cost."""
        node.columns, node.key, node.cost = columns, 0, 0
        for column in range(10):
            pile = columns[column]
            node.key = (node.key + pile.key_at(column if ordered else 0)) & _MASK
            node.cost += pile.cost
        return node


def _last_width(width: int) -> int:
    """The width once all rows are dealt. It is greater, with the whole table to sort out."""
    return width * 3 // 2 + 1


def _best(nodes: list[Node], width: int, loose: LooseGame | None) -> list[Node]:
    """A beam of the cheapest of these nodes, with no position twice, and none proved lost."""
    # Each entry is a cost, above 32 bits for the node's number.
    order, seen = Heap(), Seen()
    best: list[Node] = []
    for number in range(len(nodes)):
        entry = max(_cost_at(nodes, number), 0)
        order.push((entry << 32) | number)
    while order.size and len(best) < width:
        node = nodes[order.pop() & 0x7FFFFFFF]
        if _has_twins(best, node.cost, width) or not seen.add(node.key):
            continue
        if loose is None or not loose.is_lost(node.columns, _EFFORT):
            best.append(node)
    return best


def _has_twins(layer: list[Node], cost: int, width: int) -> bool:
    """Whether the layer already ends in enough positions of this cost.

    Positions of equal cost are mostly alike, and would crowd the rest out, so few are kept.
    """
    twins = 1 + width // 1000
    return len(layer) >= twins and _cost_at(layer, len(layer) - twins) == cost


def _cost_at(nodes: list[Node], at: int) -> int:
    # Only a variable can be given a C type.
    node = nodes[at]
    return node.cost
