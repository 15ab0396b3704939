"""Columns as the searches hold them. Each is made once, as a card on a shorter one.

A card is its rank plus 16 times its suit, so a run in one suit counts down by one.
"""

from spider_device.coach.core import sizes

_MASK, _ODD = sizes.KEY_MASK, 0x9E3779B97F4A7C15
# Marks a card in a pile as lying face down.
_FACE_DOWN = 64
# No column.
_NONE = 10


class Pile:
    __slots__ = (
        "below", "breaks", "buried_king", "card", "changes", "child", "cost", "down", "height",
        "key", "rank", "run", "sibling", "slot",
    )  # fmt: skip

    # The empty pile has none.
    below: "Pile"
    # The last card, its rank, and the length of the run that it ends. An unseen card has 0 for all.
    card: int
    rank: int
    run: int
    height: int
    down: int
    # Among the face-up cards: steps to another suit, and to a rank that doesn't follow.
    changes: int
    breaks: int
    buried_king: bool
    # Depends on the cards alone, so a search goes the same way in every run.
    key: int
    cost: int
    # The first pile that is this one and a card more, and the next such of the pile below.
    child: int
    sibling: int
    # Where the network keeps its sums for this pile, plus one.
    slot: int

    def key_at(self, place: int) -> int:
        """Its part of a position's key. Where order doesn't matter, all have place 0."""
        key = (self.key * (2 * place * _ODD + 1)) & _MASK
        return key ^ (key >> 30) if place else key


class Costs:
    """What a search makes of a pile. Lower is better."""

    def of(self, pile: Pile) -> int:
        """The pile below has its cost already, unless this is the first face-up card."""
        return 0


class Piles:
    def __init__(self, costs: Costs) -> None:
        self._costs = costs
        self.empty = empty = _new_pile()
        empty.card = empty.rank = empty.run = empty.height = empty.down = empty.key = 0
        empty.changes = empty.breaks = empty.cost = empty.child = empty.sibling = empty.slot = 0
        empty.buried_king = False
        self.known = [empty]
        # What `find_moves` found last: a source, a target and a count for each move.
        self.found = bytearray(3 * 10 * 9 * 13)
        self._first, self._following = bytearray(15), bytearray(10)

    def column(self, cards: bytes, down: int) -> Pile:
        pile = self.empty
        for at in range(len(cards)):
            if not 0 <= cards[at] < _FACE_DOWN or cards[at] & 15 > 13:
                raise ValueError("there is no such card")
            pile = self._child(pile, cards[at] + _FACE_DOWN * (at < down))
        return self.put(pile.below, pile.card & (_FACE_DOWN - 1), 1) if pile.height else pile

    def take(self, pile: Pile, count: int) -> Pile:
        """What is left without the last cards, with its own last one turned up."""
        for _ in range(count):
            pile = pile.below
        return self._child(pile.below, pile.card - _FACE_DOWN) if pile.card >= _FACE_DOWN else pile

    def put(self, pile: Pile, last: int, count: int) -> Pile:
        """With a run of `count` cards on it that ends in `last`. A finished run leaves."""
        while count:
            count -= 1
            pile = self._child(pile, last + count)
        while pile.run >= 13:
            pile = self.take(pile, 13)
        return pile

    def after(self, columns: list[Pile], source: int, target: int, count: int) -> list[Pile]:
        moved, pile = columns.copy(), columns[source]
        moved[source] = self.take(pile, count)
        moved[target] = self.put(columns[target], pile.card, count)
        return moved

    def dealt(self, columns: list[Pile], row: bytes) -> list[Pile]:
        covered = columns.copy()
        for at in range(10):
            covered[at] = self.put(columns[at], row[at], 1)
        return covered

    def find_moves(self, columns: list[Pile], every: bool) -> int:
        """Returns how much of `found` it has filled.

        Without `every`, only whole runs go to an empty column, and only to the first.
        """
        found, first, following, end = self.found, self._first, self._following, 0
        # A chain of the columns that end in each rank. The empty ones have rank 0.
        for rank in range(15):
            first[rank] = _NONE
        for target in range(9, -1, -1):
            pile = columns[target]
            if pile.run or not pile.height:
                following[target], first[pile.rank] = first[pile.rank], target
        for source in range(10):
            pile = columns[source]
            for count in range(1, pile.run + 1):
                target = first[pile.rank + count]
                while target != _NONE:
                    found[end], found[end + 1], found[end + 2] = source, target, count
                    target, end = following[target], end + 3
                target = first[0] if every or count == pile.run < pile.height else _NONE
                while target != _NONE:
                    found[end], found[end + 1], found[end + 2] = source, target, count
                    target, end = following[target] if every else _NONE, end + 3
        return end

    def _child(self, below: Pile, card: int) -> Pile:
        at = below.child
        while at:
            pile = self.known[at]
            if pile.card == card:
                return pile
            at = pile.sibling
        return self._make(below, card)

    def _make(self, below: Pile, card: int) -> Pile:
        pile, face_down = _new_pile(), card >= _FACE_DOWN
        pile.below, pile.card, pile.rank = below, card, 0 if face_down else card & 15
        pile.height, pile.down = below.height + 1, below.down + face_down
        joined = below.run > 0 and below.card == card + 1
        pile.run = below.run + 1 if joined else pile.rank > 0
        follows = below.rank == pile.rank + 1
        pile.changes = below.changes + (follows and not joined)
        pile.breaks = below.breaks + (below.run > 0 and not follows)
        pile.buried_king = below.buried_king or (pile.rank == 13 and below.height > 0)
        key = ((below.key + card + 1) * _ODD) & _MASK
        key = ((key ^ (key >> 31)) * _ODD) & _MASK
        pile.key = key ^ (key >> 29)
        pile.cost = 0 if face_down else self._costs.of(pile)
        pile.child, pile.sibling, pile.slot = 0, below.child, 0
        below.child = len(self.known)
        self.known.append(pile)
        return pile


class Node:
    """A position that a search has reached, and the move that led there. A count of 0 is a deal."""

    __slots__ = (
        "columns", "cost", "count", "first", "gained", "key", "length", "parent", "source", "target"
    )  # fmt: skip

    parent: "Node | None"
    source: int
    target: int
    count: int
    # Only while they are needed.
    columns: list[Pile]
    key: int
    cost: int
    # For hints: the line's length, which of the first moves it began with, and whether it has
    # turned a card or finished a run.
    length: int
    first: int
    gained: bool

    def __init__(self) -> None:
        """The position that a search starts from."""
        self.parent, self.gained = None, False
        self.key = self.cost = self.length = self.first = 0

    def child(self, source: int, target: int, count: int) -> "Node":
        node = Node.__new__(Node)
        node.parent, node.source, node.target, node.count = self, source, target, count
        return node

    def moves(self) -> list[tuple[int, int, int]]:
        moves, node = [], self
        while node.parent is not None:
            moves.append((node.source, node.target, node.count))
            node = node.parent
        return moves[::-1]


def _new_pile() -> Pile:
    return Pile.__new__(Pile)
