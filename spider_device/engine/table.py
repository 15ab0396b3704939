"""A position, and the rules that lead to the next."""

from typing import Final, Literal, NamedTuple, TypeVar

from spider_device.engine.cards import ACE, KING, RANK, Cards, run_length, suit_of

COLUMNS = 10
RUNS_TO_WIN = 8
# What a move earns, if it earns anything.
POINTS = 5
DEAL: Final = "deal"
# Under the classic rule, no row is dealt while a column is empty. Under the house rule, it is.
HOUSE, CLASSIC = RULES = ("house", "classic")
_Item = TypeVar("_Item")


class Move(NamedTuple):
    """The last `count` cards of one column go to another. Columns are numbered from 0."""

    source: int
    target: int
    count: int  # type: ignore[assignment]


# Either kind of move.
Play = Move | Literal["deal"]


class IllegalMove(ValueError):
    """A move that the rules forbid. `rule` is a short, stable name for the rule."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule


class Table(NamedTuple):
    """A position: where every card lies. It is immutable."""

    # Each runs from the buried card to the free one.
    columns: tuple[Cards, ...]
    # How many of each column's first cards are face down.
    face_down: tuple[int, ...]
    # The next row comes first, from the left.
    stock: Cards
    # The suit of each finished run.
    finished: tuple[str, ...] = ()

    @property
    def won(self) -> bool:
        return len(self.finished) == RUNS_TO_WIN

    @property
    def rules(self) -> str:
        """One of RULES. Every table that follows from this one has the same."""
        return HOUSE

    def with_rules(self, rules: str) -> "Table":
        """Return the same cards, under one of RULES."""
        if rules not in RULES:
            raise ValueError("the rules are 'house' or 'classic'")
        return _ClassicTable(*self) if rules == CLASSIC else Table(*self)

    @property
    def can_deal(self) -> bool:
        if self.rules == HOUSE or all(self.columns):
            return bool(self.stock)
        # With fewer cards than columns, the gaps can't be filled.
        return bool(self.stock) and sum(map(len, self.columns)) < COLUMNS

    def face_up(self, column: int) -> Cards:
        return self.columns[column][self.face_down[column] :]

    def movable(self, column: int) -> int:
        """Return the length of the run at the end of a column."""
        return run_length(self.face_up(column))

    def moves_from(self, source: int) -> list[Move]:
        """Return a move to each column that takes cards from this one. A gap takes the run."""
        run = self.movable(source)
        if not run:
            return []
        free_rank = RANK[self.columns[source][-1]]
        moves = []
        for target, cards in enumerate(self.columns):
            count = RANK[cards[-1]] - free_rank if cards else run
            if 1 <= count <= run:
                moves.append(Move(source, target, count))
        return moves

    def legal_moves(self) -> list[Play]:
        """Every legal move, by source and then by target. The deal, if there is one, is last."""
        moves: list[Play] = []
        for source in range(COLUMNS):
            for move in self.moves_from(source):
                moves.append(move)
                if not self.columns[move.target]:
                    # An empty column takes any lower part of the run too.
                    fewer = range(move.count - 1, 0, -1)
                    moves += [Move(source, move.target, count) for count in fewer]
        if self.can_deal:
            moves.append(DEAL)
        return moves

    def play(self, move: Play) -> "Table":
        """Return the table after a move. Raises IllegalMove."""
        if self.won:
            raise IllegalMove("game_over", "the game is already won")
        if move == DEAL:
            return self._dealt()
        source, target, count = move
        self._check(source, target, count)
        columns = list(self.columns)
        columns[target] += columns[source][-count:]
        columns[source] = columns[source][:-count]
        moved = type(self)(tuple(columns), self.face_down, self.stock, self.finished)
        return settle(moved, (source, target))

    def points_for(self, move: Play) -> int:
        """Return what a legal move earns. One that can be reversed earns nothing."""
        if move == DEAL:
            return 0
        source, _, count = move
        cards = self.columns[source]
        staying = len(cards) - count
        if not staying:
            return 0
        if staying <= self.face_down[source]:
            return POINTS
        was_in_order = RANK[cards[staying - 1]] == RANK[cards[staying]] + 1
        return 0 if was_in_order else POINTS

    def _dealt(self) -> "Table":
        """Return the table after a row is dealt."""
        if not self.stock:
            raise IllegalMove("empty_stock", "the stock is empty, so no row can be dealt")
        if not self.can_deal:
            gap = next(column for column, cards in enumerate(self.columns) if not cards)
            raise IllegalMove(
                "empty_column", f"the classic rule allows no deal while column {gap} is empty"
            )
        columns = [(*cards, card) for cards, card in zip(self.columns, self.stock, strict=False)]
        return settle(self._replace(columns=tuple(columns), stock=self.stock[COLUMNS:]))

    def _check(self, source: int, target: int, count: int) -> None:
        """Raise IllegalMove for the first rule that this move of cards breaks, if any."""
        if not (0 <= source < COLUMNS and 0 <= target < COLUMNS):
            raise IllegalMove("no_column", "columns are numbered 0 to 9")
        if source == target:
            raise IllegalMove("same_column", "cards must go to another column")
        cards, onto = self.columns[source], self.columns[target]
        if not cards:
            raise IllegalMove("count", f"column {source} is empty, so no card can leave it")
        if not 1 <= count <= len(cards):
            raise IllegalMove("count", f"column {source} can give 1 to {len(cards)} cards at most")
        if count > len(cards) - self.face_down[source]:
            raise IllegalMove("face_down", "face-down cards can't be moved")
        if count > 1 and count > run_length(cards[-count:]):
            raise IllegalMove(
                "not_a_run", "cards move together only if they descend one by one in a single suit"
            )
        head = cards[-count]
        if not onto or RANK[onto[-1]] == RANK[head] + 1:
            return
        if RANK[head] == KING:
            raise IllegalMove("king", "a king goes only to an empty column")
        if RANK[onto[-1]] == ACE:
            raise IllegalMove("ace", "nothing goes on an ace")
        raise IllegalMove(
            "rank", f"{head} can't go on {onto[-1]}: a card goes onto one a rank higher"
        )


class _ClassicTable(Table):
    """A table under the classic rule.

    The rule is a class, and no field, so that a table still unpacks into four.
    """

    __slots__ = ()

    @property
    def rules(self) -> str:
        return CLASSIC

    # What a search has found under one rule doesn't hold under the other.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ClassicTable) and tuple(self) == tuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = Table.__hash__


def hides_cards(table: Table) -> bool:
    """Return whether any card is face down, or still in the stock."""
    return bool(table.stock) or any(table.face_down)


def hide_the_same(earlier: Table, later: Table) -> bool:
    """Return whether no card has been shown between two tables of one game."""
    return (earlier.face_down, earlier.stock) == (later.face_down, later.stock)


def settle(table: Table, changed: tuple[int, ...] = tuple(range(COLUMNS))) -> Table:
    """Return the table after what happens by itself: last cards turn up, and finished runs leave.

    It looks only at the `changed` columns.
    """
    for column in changed:
        while True:
            cards, hidden = table.columns[column], table.face_down[column]
            if hidden and hidden >= len(cards):
                hidden = max(len(cards) - 1, 0)
                table = table._replace(face_down=_with_item(table.face_down, column, hidden))
            if len(cards) - hidden < KING or run_length(cards[-KING:]) < KING:
                break
            table = table._replace(
                columns=_with_item(table.columns, column, cards[:-KING]),
                finished=(*table.finished, suit_of(cards[-1])),
            )
    return table


def _with_item(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
