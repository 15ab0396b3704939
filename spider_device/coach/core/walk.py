"""Every position that legal moves can reach. Only this can prove that there is no way on."""

from collections.abc import Callable

from spider_device.coach.core import sizes
from spider_device.coach.core.parts import Seen
from spider_device.coach.core.piles import Pile, Piles

_MASK = sizes.KEY_MASK
# Positions that are expanded between two checks.
_CHECK_EVERY = 1024


def gains_nothing(piles: Piles, start: list[Pile], most: int, check: Callable[[], None]) -> bool:
    """Return whether no moves of cards can turn one or finish a run. `check` may raise.

    It walks breadth first, and gives up with False once it has reached `most` positions.
    """
    seen, found = Seen(), piles.found
    seen.add(_key(start))
    # Ten piles for each position, in the order that they were reached.
    reached, expanded = list(start), 0
    while 10 * expanded < len(reached):
        if len(reached) >= 10 * most:
            return False
        if expanded % _CHECK_EVERY == 0:
            check()
        columns = reached[10 * expanded : 10 * expanded + 10]
        before = _key(columns)
        for at in range(0, piles.find_moves(columns, True), 3):
            source, target, count = found[at], found[at + 1], found[at + 2]
            # The move makes `pile` into `rest`, and `onto` into `more`.
            pile, onto = columns[source], columns[target]
            rest, more = piles.take(pile, count), piles.put(onto, pile.card, count)
            if rest.down < pile.down or more.height < onto.height:
                return False
            if seen.add((before + rest.key - pile.key + more.key - onto.key) & _MASK):
                reached.extend(piles.after(columns, source, target, count))
        expanded += 1
    return True


def _key(columns: list[Pile]) -> int:
    """A position's key. With no row to deal, the order of the columns is no part of it."""
    key = 0
    for pile in columns:
        key += pile.key
    return key & _MASK
