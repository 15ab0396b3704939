"""Columns as the searches hold them. Each is made once, as a card on a shorter one.

A card is a number: its rank in the low four bits, and its suit in the next two. So a run in one
suit counts down by one. A position is a list of ten piles.
"""

from spider_device.coach.core import sizes

_MASK = sizes.KEY_MASK
# Multiplying by this large odd number scatters the bits of a key.
_SCATTER = 0x9E3779B97F4A7C15
_RANK_MASK = sizes.SUIT_STEP - 1
# Added to a card in a pile that lies face down.
_FACE_DOWN = 4 * sizes.SUIT_STEP
# Ends a chain of columns.
_NO_COLUMN = 10


class Pile:
    """A column, as its last card and the pile below that. Only `Piles` makes them."""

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
    # How many of its cards are face down.
    down: int
    # Among the face-up cards: steps to another suit, and to a rank that doesn't follow.
    changes: int
    breaks: int
    # A face-up king lies on another card.
    buried_king: bool
    # A hash of the cards alone, so a search goes the same way in every run.
    key: int
    # What the search's `Costs` make of it.
    cost: int
    # The piles that are this one and a card more form a chain. It begins at `child`, and goes on by
    # their `sibling`. Both are indexes into `Piles.known`, and 0 is the end.
    child: int
    sibling: int
    # Where the network keeps its sums for this pile, plus one. 0 until it has any.
    slot: int

    def key_at(self, column: int) -> int:
        """Its part of a position's key, as this column. A position's key is the sum of ten.

        Where the order of the columns doesn't matter, all are asked for as column 0, which gives
        the pile's own key.
        """
        key = (self.key * (2 * column * _SCATTER + 1)) & _MASK
        return key ^ (key >> 30) if column else key


class Costs:
    """What a search makes of a pile. Lower is better."""

    def of(self, pile: Pile) -> int:
        """A pile's cost. The pile below has its own already, unless that one ends face down."""
        return 0


class Piles:
    """Makes the piles of one search, each only once, and makes moves on them."""

    def __init__(self, costs: Costs) -> None:
        self._costs = costs
        self.empty = empty = _new_pile()
        empty.card = empty.rank = empty.run = empty.height = empty.down = empty.key = 0
        empty.changes = empty.breaks = empty.cost = empty.child = empty.sibling = empty.slot = 0
        empty.buried_king = False
        # Every pile that has been made.
        self.known = [empty]
        # What `find_moves` found last: a source, a target and a count for each move.
        self.found = bytearray(3 * 10 * 9 * 13)
        # For `find_moves`: by rank, from 0 to one above a king, and by column.
        self._first, self._following = bytearray(15), bytearray(10)

    def column(self, cards: bytes, down: int) -> Pile:
        """The pile of these cards, of which the first `down` are face down. An unseen one is 0."""
        pile = self.empty
        for at in range(len(cards)):
            card = cards[at]
            if not 0 <= card < _FACE_DOWN or card & _RANK_MASK > 13:
                raise ValueError("there is no such card")
            pile = self._child(pile, card + _FACE_DOWN if at < down else card)
        if not pile.height:
            return pile
        # Putting the last card on again turns it up, and lets a finished run leave.
        return self.put(pile.below, pile.card % _FACE_DOWN, 1)

    def take(self, pile: Pile, count: int) -> Pile:
        """What is left without the last cards, with its own last one turned up."""
        for _ in range(count):
            pile = pile.below
        if pile.card >= _FACE_DOWN:
            return self._child(pile.below, pile.card - _FACE_DOWN)
        return pile

    def put(self, pile: Pile, last: int, count: int) -> Pile:
        """The pile with a run on it, of `count` cards down to `last`. A finished run leaves."""
        while count:
            count -= 1
            pile = self._child(pile, last + count)
        while pile.run >= 13:
            pile = self.take(pile, 13)
        return pile

    def after(self, columns: list[Pile], source: int, target: int, count: int) -> list[Pile]:
        """The position after a move, which is taken to be legal."""
        moved, pile = columns.copy(), columns[source]
        moved[source] = self.take(pile, count)
        moved[target] = self.put(columns[target], pile.card, count)
        return moved

    def dealt(self, columns: list[Pile], row: bytes) -> list[Pile]:
        """The position after these ten cards are dealt."""
        covered = columns.copy()
        for column in range(10):
            covered[column] = self.put(columns[column], row[column], 1)
        return covered

    def gap_to_fill(self, columns: list[Pile]) -> int:
        """The first empty column that the classic rule wants filled before a deal, or -1."""
        gap, cards = -1, 0
        for column in range(9, -1, -1):
            pile = columns[column]
            cards += pile.height
            if not pile.height:
                gap = column
        return gap if cards >= 10 else -1

    def find_moves(self, columns: list[Pile], every: bool) -> int:
        """Write the legal moves into `found`, three bytes each. Returns the bytes written.

        Without `every`, a move to an empty column is only that of a whole run which leaves cards
        behind, and only to the first such column.
        """
        found, first, following, end = self.found, self._first, self._following, 0
        # Chain the columns that end in each rank: from first[rank], on by following[column].
        # The empty ones have rank 0. One that ends in an unseen card takes nothing.
        for rank in range(15):
            first[rank] = _NO_COLUMN
        for target in range(9, -1, -1):
            pile = columns[target]
            if pile.run or not pile.height:
                following[target] = first[pile.rank]
                first[pile.rank] = target
        for source in range(10):
            pile = columns[source]
            for count in range(1, pile.run + 1):
                # Onto a card one rank higher.
                target = first[pile.rank + count]
                while target != _NO_COLUMN:
                    found[end], found[end + 1], found[end + 2] = source, target, count
                    end += 3
                    target = following[target]
                # Into an empty column.
                if every or count == pile.run < pile.height:
                    target = first[0]
                    while target != _NO_COLUMN:
                        found[end], found[end + 1], found[end + 2] = source, target, count
                        end += 3
                        target = following[target] if every else _NO_COLUMN
        return end

    def _child(self, below: Pile, card: int) -> Pile:
        """The pile that is this card on `below`. It is made if it is new."""
        at = below.child
        while at:
            pile = self.known[at]
            if pile.card == card:
                return pile
            at = pile.sibling
        return self._make(below, card)

    def _make(self, below: Pile, card: int) -> Pile:
        """A new pile, with all its facts worked out from those of the pile below."""
        pile, face_down = _new_pile(), card >= _FACE_DOWN
        pile.below, pile.card, pile.height = below, card, below.height + 1
        if face_down:
            pile.rank, pile.down = 0, below.down + 1
        else:
            pile.rank, pile.down = card & _RANK_MASK, below.down

        pile.changes, pile.breaks = below.changes, below.breaks
        if below.run and below.card == card + 1:
            pile.run = below.run + 1
        else:
            pile.run = 1 if pile.rank else 0
            if below.rank == pile.rank + 1:
                pile.changes += 1
        if below.run and below.rank != pile.rank + 1:
            pile.breaks += 1
        pile.buried_king = below.buried_king or (pile.rank == 13 and below.height > 0)

        key = ((below.key + card + 1) * _SCATTER) & _MASK
        key = ((key ^ (key >> 31)) * _SCATTER) & _MASK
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
    # Kept only while they are needed.
    columns: list[Pile]
    # The sums of the columns' keys and costs. The search for hints adds a cost for length.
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
        """The node after a move. Only the move is filled in, and the rest is left to the caller."""
        node = Node.__new__(Node)
        node.parent, node.source, node.target, node.count = self, source, target, count
        return node

    def moves(self) -> list[tuple[int, int, int]]:
        """The moves from the search's start to here, each as a source, a target and a count."""
        moves, node = [], self
        while node.parent is not None:
            moves.append((node.source, node.target, node.count))
            node = node.parent
        return moves[::-1]


def _new_pile() -> Pile:
    """A pile with no field set."""
    return Pile.__new__(Pile)
