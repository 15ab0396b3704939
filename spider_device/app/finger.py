"""The presses that make a given move, by the shortest way."""

from collections.abc import Iterator

from spider_device.buttons import Press
from spider_device.engine import DEAL
from spider_device.engine.table import Play
from spider_device.ui import actions
from spider_device.ui.hand import best_move, step
from spider_device.ui.session import Session
from spider_device.ui.views import STOCK


def presses_for(session: Session, move: Play, *, quick: bool = False) -> Iterator[Press]:
    """Each press must be made before the next is asked for."""
    hand = session.hand
    if move == DEAL and "deal" in session.pad:
        yield Press("deal")
        return
    source = STOCK if move == DEAL else move.source
    yield from _shortest_way(actions.cursor_stops(session), hand.column, source)
    if (
        quick
        and session.pad.has_arrows
        and move != DEAL
        and move == best_move(session.game.table, source)
    ):
        yield Press("down")
        return
    yield Press("select")
    if move == DEAL:
        return
    targets = [each.target for each in session.game.table.moves_from(source)]
    yield from _shortest_way(targets, hand.cursor, move.target)
    assert hand.lifted
    for _ in range(hand.lifted.count - move.count):
        yield Press("down") if session.pad.has_arrows else Press("select", long=True)
    yield Press("select")


def _shortest_way(places: list[int], start: int, goal: int) -> list[Press]:
    ways = []
    for button, direction in (("right", 1), ("left", -1)):
        way: list[Press] = []
        at = start
        while at != goal:
            if len(way) > len(places):
                raise ValueError(f"the cursor can't reach {goal}")
            way.append(Press(button))
            at = step(places, at, direction)
        ways.append(way)
    return min(ways, key=len)
