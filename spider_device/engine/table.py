"""A position, and the rules that lead to the next."""

from typing import Final, Literal, NamedTuple

from spider_device.engine.cards import KING, RANK, Cards, run_length

COLUMNS = 10
RUNS_TO_WIN = 8
POINTS = 5
DEAL: Final = "deal"


class Move(NamedTuple):
    source: int
    target: int
    count: int  # type: ignore[assignment]


Play = Move | Literal["deal"]


class IllegalMove(ValueError):
    """`rule` is a short, stable name for the rule that forbids the move."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule


class Table(NamedTuple):
    """Immutable. Columns run from the buried card to the free one."""

    columns: tuple[Cards, ...]
    face_down: tuple[int, ...]
    stock: Cards
    finished: tuple[str, ...] = ()

    @property
    def won(self) -> bool:
        return len(self.finished) == RUNS_TO_WIN

    def face_up(self, column: int) -> Cards:
        return self.columns[column][self.face_down[column] :]

    def movable(self, column: int) -> int:
        """The length of the run at the end of a column."""
        return run_length(self.face_up(column))

    def moves_from(self, source: int) -> list[Move]:
        """One move for each column that takes cards from this one. An empty one takes the run."""
        run = self.movable(source)
        if not run:
            return []
        free = RANK[self.columns[source][-1]]
        moves = []
        for target, cards in enumerate(self.columns):
            count = RANK[cards[-1]] - free if cards else run
            if 1 <= count <= run:
                moves.append(Move(source, target, count))
        return moves

    def legal_moves(self) -> list[Play]:
        moves: list[Play] = []
        for source in range(COLUMNS):
            for move in self.moves_from(source):
                fewest = move.count if self.columns[move.target] else 1
                moves += [Move(source, move.target, n) for n in range(move.count, fewest - 1, -1)]
        return [*moves, DEAL] if self.stock else moves

    def play(self, move: Play) -> "Table":
        """The table after a move. Raises IllegalMove."""
        self._check(move)
        columns = list(self.columns)
        if move == DEAL:
            columns = [(*cards, card) for cards, card in zip(columns, self.stock, strict=False)]
            return settle(
                Table(tuple(columns), self.face_down, self.stock[COLUMNS:], self.finished)
            )
        source, target, count = move
        columns[target] += columns[source][-count:]
        columns[source] = columns[source][:-count]
        moved = Table(tuple(columns), self.face_down, self.stock, self.finished)
        return settle(moved, (source, target))

    def points_for(self, move: Play) -> int:
        """What a legal move earns. One that can be reversed earns nothing."""
        if move == DEAL:
            return 0
        source, _, count = move
        cards = self.columns[source]
        left = len(cards) - count
        if not left:
            return 0
        was_built = left > self.face_down[source] and RANK[cards[left - 1]] == RANK[cards[left]] + 1
        return 0 if was_built else POINTS

    def _check(self, move: Play) -> None:
        if self.won:
            raise IllegalMove("game_over", "the game is already won")
        if move == DEAL:
            if not self.stock:
                raise IllegalMove("empty_stock", "the stock is empty, so no row can be dealt")
            return
        source, target, count = move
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
        if count > self.movable(source):
            raise IllegalMove(
                "not_a_run", "cards move together only if they descend one by one in a single suit"
            )
        head = cards[-count]
        if not onto or RANK[onto[-1]] == RANK[head] + 1:
            return
        if RANK[head] == KING:
            raise IllegalMove("king", "a king goes only to an empty column")
        if RANK[onto[-1]] == 1:
            raise IllegalMove("ace", "nothing goes on an ace")
        raise IllegalMove(
            "rank", f"{head} can't go on {onto[-1]}: a card goes onto one a rank higher"
        )


def settle(table: Table, changed: tuple[int, ...] = tuple(range(COLUMNS))) -> Table:
    """Do what happens by itself: last cards turn up, and finished runs leave."""
    columns, face_down, finished = list(table.columns), list(table.face_down), table.finished
    for index in changed:
        while True:
            cards = columns[index]
            hidden = face_down[index] = min(face_down[index], max(len(cards) - 1, 0))
            if len(cards) - hidden < KING or run_length(cards[-KING:]) < KING:
                break
            finished += (cards[-1][1],)
            columns[index] = cards[:-KING]
    return Table(tuple(columns), tuple(face_down), table.stock, finished)
