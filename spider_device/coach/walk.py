"""Every position that legal moves can reach. Only this can prove that there is no way on."""

from collections.abc import Callable, Iterator
from typing import Literal

from spider_device.coach.piles import Numbers, Pile, Piles, interning, numbers
from spider_device.coach.sight import Sight
from spider_device.engine.table import COLUMNS, DEAL, Move, Play, Table

Position = tuple[int, tuple[Pile, ...]]
Outcome = list[Play] | Literal["none", "unknown"]


def search_all(table: Table, most: int, check: Callable[[], None] = lambda: None) -> Outcome:
    """A win, or "none" if there is none among at most this many positions."""
    with interning(lambda _cards, _down: 0) as piles:
        columns = tuple(map(piles.get, map(numbers, table.columns), table.face_down))

        def won(now: tuple[Pile, ...]) -> bool:
            return not any(pile.cards for pile in now)

        return _walk(piles, columns, numbers(table.stock), won, most, check)


def leads_nowhere(sight: Sight, most: int) -> bool:
    """True only if no series of moves turns up a card or finishes a run: a certain loss."""
    if sight.rows or not any(sight.face_up):
        return False
    with interning(lambda _cards, _down: 0) as piles:
        columns = tuple(
            piles.get((0,) * down + numbers(cards), down)
            for cards, down in zip(sight.face_up, sight.face_down, strict=True)
        )

        def burden(now: tuple[Pile, ...]) -> int:
            return sum(len(pile.cards) + pile.down for pile in now)

        start = burden(columns)
        return _walk(piles, columns, (), lambda now: burden(now) < start, most) == "none"


def _walk(
    piles: Piles,
    columns: tuple[Pile, ...],
    stock: Numbers,
    is_goal: Callable[[tuple[Pile, ...]], bool],
    most: int,
    check: Callable[[], None] = lambda: None,
) -> Outcome:
    def name(position: Position) -> object:
        # Once the stock is dealt, the order of the columns makes no difference.
        dealt, now = position
        return position if dealt < len(stock) else tuple(sorted(map(id, now)))

    start: Position = (0, columns)
    came_by: dict[object, tuple[object, Play] | None] = {name(start): None}
    queue = [start]
    for count, position in enumerate(queue):
        if count % 256 == 0:
            check()
        here = name(position)
        for move, reached in _successors(piles, position, stock):
            there = name(reached)
            if there in came_by:
                continue
            came_by[there] = (here, move)
            if reached[0] == len(stock) and is_goal(reached[1]):
                moves = []
                while step := came_by[there]:
                    there = step[0]
                    moves.append(step[1])
                return moves[::-1]
            queue.append(reached)
        if len(queue) > most:
            return "unknown"
    return "none"


def _successors(
    piles: Piles, position: Position, stock: Numbers
) -> Iterator[tuple[Play, Position]]:
    dealt, columns = position
    for source, pile in enumerate(columns):
        for rank, count, name, rest in piles.lifts(pile) if pile.lifts is None else pile.lifts:
            for target, onto in enumerate(columns):
                if onto.rank == rank or not onto.cards:
                    after = list(columns)
                    after[source], after[target] = (
                        rest,
                        onto.plus.get(name) or piles.add(onto, name),
                    )
                    yield Move(source, target, count), (dealt, tuple(after))
    if dealt < len(stock):
        row = zip(columns, stock[dealt:], strict=False)
        covered = tuple(piles.get((*pile.cards, card), pile.down) for pile, card in row)
        yield DEAL, (dealt + COLUMNS, covered)
