"""The search behind hints: best first, from the face-up cards.

A card that turns up stays unknown and blocks its column, and the line goes on around it. So a line
that is sure to turn three cards beats one that turns a card and spoils the rest.

Asking again after each move always ends. A position's order in the queue, and a line's value,
depend only on the cards and on the line's length, and the budget counts each position once. So
after the line's first move, the search expands nothing before the line's end that it did not expand
before, and finds that end again, one move nearer. The best value therefore rises with every move,
until a card turns up, a run is finished or a row is dealt. Keep those rules.

Under the classic rule, a line that gains nothing ends with its gaps filled. How they are filled,
and what that is worth, depends only on the cards too, and each filling move raises the value.
"""

from collections.abc import Callable

from spider_device.coach.core import sizes
from spider_device.coach.core.judge import Judge
from spider_device.coach.core.parts import Heap, Seen
from spider_device.coach.core.piles import Node, Pile, Piles

# A move's length before and after a gain: what can wait is better done knowing the new card.
_SEEING, _BLIND = 3, 1
# What length costs in a line's value, against worth.
_VALUE_STEP = 3
# These outweigh the network: make all useful moves before dealing.
_WON, _GAINS, _JOIN_LEFT_UNMADE = 10**9, 10**7, 10**5
# An entry in the queue is one number. From its top bit down it has a cost, the top of the key to
# settle ties, and a node's number.
_COST_BITS, _TIE_BITS, _NUMBER_BITS = 18, 24, 22
_KEY_BITS, _MASK = sizes.KEY_BITS, sizes.KEY_MASK
# A line goes no further than this, so that its length fits in a mark.
_LONGEST = 30_000
# What expanding a position takes of the budget, besides 1 for each of its moves.
_WORK_OF_A_POSITION = 3
MOST_BUDGET = 1_000_000
# The work between two calls of `check`, in the units of the budget.
_CHECK_EVERY = 2000


class Line:
    """The best that follows from one first move: the position at its end, and its value."""

    def __init__(self, value: int, end: Node) -> None:
        self.value, self.end = value, end
        # What the network makes of its end, with no rule and no cost for its length.
        self.worth = 0

    def gains(self) -> bool:
        """Whether it turns a card or finishes a run."""
        return self.value > _GAINS // 2


class Search:
    """One search. It expands the tidiest positions first, and keeps the best rated in `lines`."""

    def __init__(
        self,
        piles: Piles,
        judge: Judge,
        queue_step: int,
        fills_gaps: bool = False,
        splits_runs: bool = False,
    ) -> None:
        """`queue_step` is what length costs in the queue, against the piles' own costs.

        Without `splits_runs`, a part of a run moves only to make a longer one. The other splits are
        most of all moves, and seldom help.
        """
        self._fills_gaps, self._splits_runs = fills_gaps, splits_runs
        self._piles, self._judge, self._queue_step = piles, judge, queue_step
        self._queue = Heap()
        self._nodes: list[Node] = []
        # A mark for each position that has been reached. Its lowest bit says that the position has
        # been expanded, and the bits above are the least length that it was reached at, plus one.
        self._lengths = Seen()
        # One for standing still, and then one for each first move.
        self.lines: list[Line] = []

    def run(self, start: list[Pile], budget: int, check: Callable[[], None]) -> None:
        """Search until the budget is spent, or no position is left.

        The budget is a count of moves looked at, so that every machine gives the same hint.
        `check` is called often, and may raise.
        """
        root = Node()
        root.columns, root.key = start, sum([pile.key for pile in start]) & _MASK
        self.lines.append(Line(-_WON, root))
        self._push(root, 0)
        self._rate(root, start)
        budget = min(budget, MOST_BUDGET)
        number_mask = (1 << _NUMBER_BITS) - 1
        check_at = budget
        # With half of the numbers left, no expansion can run out of them.
        while self._queue.size and len(self._nodes) <= number_mask >> 1:
            if budget <= check_at:
                check()
                check_at = budget - _CHECK_EVERY
            node = self._nodes[self._queue.pop() & number_mask]
            mark = self._lengths.mark(node.key)
            least_length, was_expanded = (mark >> 1) - 1, mark & 1
            if least_length < node.length:
                continue
            if was_expanded:
                # A shorter way here has been found. The position is paid for already.
                self._expand(node)
            elif budget > 0:
                self._lengths.put(node.key, mark | 1)
                budget -= self._expand(node)
            else:
                break

    def _expand(self, node: Node) -> int:
        """Rate a position, and queue those after it that are new or reached sooner than before.

        Returns the work done, in the units of the budget.
        """
        piles, found = self._piles, self._piles.found
        if node.parent is not None:
            node.columns = piles.after(node.parent.columns, node.source, node.target, node.count)
        columns = node.columns
        self._rate(node, columns)
        step = _BLIND if node.gained else _SEEING
        length = node.length + step
        end = piles.find_moves(columns, False) if node.length < _LONGEST else 0
        work = _WORK_OF_A_POSITION
        for at in range(0, end, 3):
            source, target, count = found[at], found[at + 1], found[at + 2]
            # The move makes `pile` into `rest`, and `onto` into `more`.
            pile, onto = columns[source], columns[target]
            lengthens = onto.card == pile.card + count and onto.run > pile.run - count
            if count < pile.run and not (lengthens or self._splits_runs):
                continue
            work += 1
            rest, more = piles.take(pile, count), piles.put(onto, pile.card, count)
            key = (node.key + rest.key - pile.key + more.key - onto.key) & _MASK
            mark = self._lengths.mark(key)
            if mark and (mark >> 1) - 1 <= length:
                continue
            gains = rest.down < pile.down or more.height < onto.height
            child = node.child(source, target, count)
            child.key, child.length, child.gained = key, length, node.gained or gains
            child.cost = node.cost + rest.cost - pile.cost + more.cost - onto.cost
            child.cost += self._queue_step * step
            if node.first:
                child.first = node.first
            else:
                child.first = len(self.lines)
                self.lines.append(Line(-_WON, child))
            self._push(child, mark & 1)
            if gains:
                # At once, since the queue may never get to it.
                self._rate(child, piles.after(columns, source, target, count))
        return work

    def _push(self, node: Node, was_expanded: int) -> None:
        """Queue a node, and mark its position with its length. `was_expanded` is 1 or 0."""
        self._lengths.put(node.key, 2 * (node.length + 1) + was_expanded)
        # A cost is counted from the start's, and may be negative.
        half = 1 << (_COST_BITS - 1)
        entry = min(max(node.cost + half, 0), 2 * half - 1)
        entry = (entry << _TIE_BITS) | (node.key >> (_KEY_BITS - _TIE_BITS))
        self._queue.push((entry << _NUMBER_BITS) | len(self._nodes))
        self._nodes.append(node)

    def _rate(self, node: Node, columns: list[Pile]) -> None:
        """Make this position the end of its first move's line, if it is the best so far."""
        line = self.lines[node.first]
        if line.gains() and not node.gained:
            return
        # Only an empty table has the key 0.
        worth = self._judge.worth(columns) if node.key else _WON
        value = worth - _VALUE_STEP * node.length
        if node.gained:
            value += _GAINS
        elif self._fills_gaps:
            self._rate_filled(line, node, columns, worth)
            return
        elif value > line.value and _can_join(columns, True):
            value -= _JOIN_LEFT_UNMADE
        if value > line.value:
            line.value, line.worth, line.end = value, worth, node

    def _rate_filled(self, line: Line, node: Node, columns: list[Pile], worth: int) -> None:
        """Rate a position by the least that it is worth while its gaps are filled, one by one."""
        length, gap = node.length, self._piles.gap_to_fill(columns)
        # The value only falls from here, so most positions need no filling to be ruled out.
        while gap >= 0 and worth - _VALUE_STEP * length > line.value:
            filling = self._best_filling(node, columns, gap)
            if filling is None:
                break
            node, columns, length = filling, filling.columns, length + _SEEING
            worth, gap = min(worth, self._judge.worth(columns)), self._piles.gap_to_fill(columns)
        value = worth - _VALUE_STEP * length
        if value > line.value and _can_join(columns, False):
            value -= _JOIN_LEFT_UNMADE
        if value > line.value:
            line.value, line.worth, line.end = value, worth, node

    def _best_filling(self, node: Node, columns: list[Pile], gap: int) -> Node | None:
        """The position after the best move into a gap. None if only an unseen card could go."""
        best, most = None, -_WON
        for source in range(10):
            pile = columns[source]
            for count in range(1, min(pile.run, pile.height - 1) + 1):
                filled = self._piles.after(columns, source, gap, count)
                worth = self._judge.worth(filled)
                if worth > most:
                    best, most = node.child(source, gap, count), worth
                    best.columns = filled
        return best


def _can_join(columns: list[Pile], may_leave_a_gap: bool) -> bool:
    """Whether a whole run can go onto its own suit."""
    # Two sets of cards, as bits: those that lie free, and those that a whole run would fit on.
    # `one` is a variable so that it has 64 bits when compiled.
    one = 1
    free = wanted = 0
    for pile in columns:
        if pile.run:
            free |= one << pile.card
            if may_leave_a_gap or pile.run < pile.height:
                wanted |= one << (pile.card + pile.run)
    return free & wanted != 0
