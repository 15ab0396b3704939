"""A beam search, a row of the stock at a time.

Each layer is one move. The best states of every layer also deal, and when the beam stops gaining,
the best of all those deals become the next beam.
"""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from spider_device.coach.piles import RANK_BITS, Numbers, Pile, Piles, interning, numbers
from spider_device.engine.cards import KING
from spider_device.engine.table import COLUMNS, DEAL, Move, Play, Table

# Found by self-play. docs/performance.md has the method.
_IN_USE, _FACE_DOWN, _CARD, _BASE, _BASE_RANK = 87, 75, 10.8, 15, 2
_BREAK, _UPWARDS, _ON_KING, _SUIT_CHANGE, _SUIT_RANK, _RUN = 100, -18, 33, 131, -3.2, 3.1
_TANGLE, _TANGLE_HALF = -100, 3.0
# Layers that a beam may go without a gain, and the cost within which it keeps states.
_PATIENCE, _SPREAD = 9, 95
# While rows remain, each column's place matters. Afterwards it doesn't.
_PLACES, _NO_PLACES = tuple(range(1, 2 * COLUMNS, 2)), (1,) * COLUMNS

# Cost, key, columns, and the way here as nested (earlier, source, target, count).
State = tuple[int, int, list[Pile], Any]
# Cost, key, the state that it comes from, and what a move changes there.
Candidate = tuple[int, int, State, int, int, int, Pile, Pile]


def _cost(cards: Numbers, down: int) -> int:
    if not cards:
        return 0
    above, run, tangles = cards[0], 0, 0
    cost = _IN_USE + _FACE_DOWN * down + _CARD * len(cards)
    if above & RANK_BITS < KING:
        cost += _BASE + _BASE_RANK * (KING - (above & RANK_BITS))
    for card in cards[1:]:
        if above == card + 1:
            run += 1
            cost -= _RUN * run
        else:
            rank, run, tangles = card & RANK_BITS, 0, tangles + 1
            if above & RANK_BITS == rank + 1:
                cost += _SUIT_CHANGE + _SUIT_RANK * (rank - 7)
            else:
                cost += _BREAK + _UPWARDS * (rank >= above & RANK_BITS) + _ON_KING * (rank == KING)
        above = card
    return round(cost + _TANGLE * tangles / (tangles + _TANGLE_HALF))


def search(table: Table, width: int, check: Callable[[int], None]) -> list[Play] | None:
    """`check` is told after each layer how much is held in memory, and may raise to stop."""
    stock, seen = numbers(table.stock), set[int]()
    with interning(_cost) as piles:
        columns = list(map(piles.get, map(numbers, table.columns), table.face_down))
        beam = [_state(columns, _PLACES if stock else _NO_PLACES, None)]
        won_key = piles.get((), 0).key * COLUMNS
        for dealt in range(0, len(stock) + 1, COLUMNS):
            row, more_rows = stock[dealt : dealt + COLUMNS], len(stock) > dealt + COLUMNS
            places, next_places = (_PLACES if left else _NO_PLACES for left in (row, more_rows))
            # The last stage has the whole table to sort out.
            wide, patience = (width, _PATIENCE) if row else (width * 3 // 2 + 1, 3 * _PATIENCE)
            arrivals: list[Candidate] = []
            best, waited = beam[0][0], 0
            while beam and waited <= patience:
                check(len(piles.known) + len(seen) // 8)
                if row:
                    dealing = beam[: (width + 1) // 2]
                    arrivals += [_deal(piles, state, row, next_places) for state in dealing]
                elif won := next((state for state in beam if state[1] == won_key), None):
                    return _moves(won[3])
                beam = _survivors(_successors(piles, beam, places), seen, wide)
                waited = 0 if beam and beam[0][0] < best else waited + 1
                best = best if waited else beam[0][0]
            beam = _survivors(arrivals, set(), width if more_rows else width * 3 // 2 + 1)
    return None


def _state(columns: list[Pile], places: tuple[int, ...], way: Any) -> State:
    cost = key = 0
    for pile, place in zip(columns, places, strict=True):
        cost += pile.cost
        key += pile.key * place
    return cost, key, columns, way


def _deal(piles: Piles, state: State, row: Numbers, places: tuple[int, ...]) -> Candidate:
    columns = [
        pile.plus.get(card * 16 + 1) or piles.add(pile, card * 16 + 1)
        for pile, card in zip(state[2], row, strict=True)
    ]
    dealt = _state(columns, places, state[3])
    return dealt[0], dealt[1], dealt, 0, 0, 0, columns[0], columns[0]


def _successors(piles: Piles, beam: list[State], places: tuple[int, ...]) -> list[Candidate]:
    """A run is split only to go onto its own suit, and only one empty column is tried."""
    found: list[Candidate] = []
    add = found.append
    for state in beam:
        cost, key, columns, _ = state
        by_rank: list[tuple[int, ...]] = [()] * (KING + 2)
        for index, pile in enumerate(columns):
            by_rank[pile.rank] += (index,)
        empty = by_rank[0][:1]
        for source, pile in enumerate(columns):
            lifts = pile.lifts or piles.lifts(pile)
            for rank, count, name, rest in lifts:
                targets, whole = by_rank[rank], count == len(lifts)
                if empty and whole and count < len(pile.cards):
                    targets += empty
                for target in targets:
                    onto = columns[target]
                    if whole or onto.cards[-1] == pile.cards[-1] + count:
                        more = onto.plus.get(name) or piles.add(onto, name)
                        after = cost + rest.cost - pile.cost + more.cost - onto.cost
                        moved = (rest.key - pile.key) * places[source]
                        moved += (more.key - onto.key) * places[target]
                        add((after, key + moved, state, source, target, count, rest, more))
    return found


def _survivors(candidates: list[Candidate], seen: set[int], width: int) -> list[State]:
    """States of equal cost are mostly twins, which would crowd the rest out, so few are kept."""
    beam: list[State] = []
    twins, spread = 1 + width // 100, _SPREAD * width**0.5
    candidates.sort(key=itemgetter(0))
    for cost, key, state, source, target, count, rest, more in candidates:
        if key in seen or (len(beam) >= twins and beam[-twins][0] == cost):
            continue
        if len(beam) == width or (beam and cost > beam[0][0] + spread):
            break
        seen.add(key)
        columns = state[2].copy()
        columns[source], columns[target] = rest, more
        beam.append((cost, key, columns, (state[3], source, target, count)))
    return beam


def _moves(way: Any) -> list[Play]:
    moves: list[Play] = []
    while way:
        way, source, target, count = way
        moves.append(Move(source, target, count) if count else DEAL)
    return moves[::-1]
