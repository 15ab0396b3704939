"""The search behind hints: best first, from the face-up cards.

A card that turns up stays unknown and blocks its column, and the line goes on around it. So a line
that is sure to turn three cards beats one that turns a card and spoils the rest.

Asking again after each move always ends. A position's place in the queue, and a line's value,
depend only on the cards and on the line's length, and the budget counts each position once. So
after the line's first move, the search expands nothing before the line's end that it did not expand
before, and finds that end again, one move nearer. The best value therefore rises with every move,
until a card turns up, a run is finished or a row is dealt. Keep those rules.
"""

from spider_device.coach.core import sizes
from spider_device.coach.core.judge import Judge
from spider_device.coach.core.parts import Heap, Seen
from spider_device.coach.core.piles import Node, Pile, Piles

# A move's length before and after a gain: what can wait is better done knowing the new card.
_SEEING, _BLIND = 3, 1
# What length costs in a line's value, against worth.
_VALUE_STEP = 14
# These outweigh the network: make all useful moves before dealing.
_WON, _GAINS, _JOIN_LEFT_UNMADE = 10**9, 10**7, 10**5
# An entry in the queue has a cost, some of the key to settle ties, and a node's number.
_COST_BITS, _TIE_BITS, _NUMBER_BITS = 18, 24, 22
_LONGEST, _MASK = 30_000, sizes.KEY_MASK
MOST_BUDGET = 1_000_000


class Line:
    """The best that follows from one first move."""

    def __init__(self, value: int, end: Node) -> None:
        self.value, self.end = value, end
        # What the network makes of its end, with no rule and no cost for its length.
        self.worth = 0

    def gains(self) -> bool:
        """Whether it turns a card or finishes a run."""
        return self.value > _GAINS // 2


class Search:
    def __init__(self, piles: Piles, judge: Judge, queue_step: int) -> None:
        """`queue_step` is what length costs in the queue, against the piles' own costs."""
        self._piles, self._judge, self._queue_step = piles, judge, queue_step
        self._queue = Heap()
        self._nodes: list[Node] = []
        # Twice the least length plus 2, and 1 more once the position has been expanded.
        self._lengths = Seen()
        # The first is for standing still.
        self.lines: list[Line] = []

    def run(self, start: list[Pile], budget: int) -> None:
        """The budget is a count of moves looked at, so that every machine gives the same hint."""
        root = Node()
        root.columns, root.key = start, sum([pile.key for pile in start]) & _MASK
        self.lines.append(Line(-_WON, root))
        self._push(root, 0)
        self._rate(root, start)
        budget = min(budget, MOST_BUDGET)
        while self._queue.size and len(self._nodes) < 1 << (_NUMBER_BITS - 1):
            node = self._nodes[self._queue.pop() & ((1 << _NUMBER_BITS) - 1)]
            mark = self._lengths.mark(node.key)
            if mark >> 1 <= node.length:
                continue
            if not mark & 1:
                if budget <= 0:
                    break
                self._lengths.put(node.key, mark | 1)
            work = self._expand(node)
            budget -= 0 if mark & 1 else work

    def _expand(self, node: Node) -> int:
        piles, found = self._piles, self._piles.found
        if node.parent is not None:
            node.columns = piles.after(node.parent.columns, node.source, node.target, node.count)
        columns = node.columns
        self._rate(node, columns)
        step = _BLIND if node.gained else _SEEING
        end = piles.find_moves(columns, False) if node.length < _LONGEST else 0
        for at in range(0, end, 3):
            source, target, count = found[at], found[at + 1], found[at + 2]
            pile, onto = columns[source], columns[target]
            rest, more = piles.take(pile, count), piles.put(onto, pile.card, count)
            key = (node.key + rest.key - pile.key + more.key - onto.key) & _MASK
            mark = self._lengths.mark(key)
            if mark and (mark >> 1) - 1 <= node.length + step:
                continue
            gains = rest.down < pile.down or more.height < onto.height
            child = node.child(source, target, count)
            child.key, child.length, child.gained = key, node.length + step, node.gained or gains
            child.cost = node.cost + rest.cost - pile.cost + more.cost - onto.cost
            child.cost += self._queue_step * step
            child.first = node.first or len(self.lines)
            if not node.first:
                self.lines.append(Line(-_WON, child))
            self._push(child, mark & 1)
            if gains:
                # At once, since the queue may never get to it.
                self._rate(child, piles.after(columns, source, target, count))
        return 3 + end // 3

    def _push(self, node: Node, expanded: int) -> None:
        self._lengths.put(node.key, 2 * (node.length + 1) + expanded)
        half = 1 << (_COST_BITS - 1)
        entry = min(max(node.cost + half, 0), 2 * half - 1)
        entry = (entry << _TIE_BITS) | (node.key >> (60 - _TIE_BITS))
        self._queue.push((entry << _NUMBER_BITS) | len(self._nodes))
        self._nodes.append(node)

    def _rate(self, node: Node, columns: list[Pile]) -> None:
        line = self.lines[node.first]
        if line.gains() and not node.gained:
            return
        # Only an empty table has the key 0.
        worth = self._judge.worth(columns) if node.key else _WON
        value = worth + _GAINS * node.gained - _VALUE_STEP * node.length
        if value > line.value and not node.gained and _can_join(columns):
            value -= _JOIN_LEFT_UNMADE
        if value > line.value:
            line.value, line.worth, line.end = value, worth, node


def _can_join(columns: list[Pile]) -> bool:
    """Whether a whole run can go onto its own suit."""
    one = 1
    free = wanted = 0
    for pile in columns:
        if pile.run:
            free |= one << pile.card
            wanted |= one << (pile.card + pile.run)
    return free & wanted != 0
