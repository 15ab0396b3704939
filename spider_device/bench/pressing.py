"""The presses that make a given move, by the shortest way."""

from collections.abc import Iterator

from spider_device.buttons import Pad, Press
from spider_device.engine import DEAL, Move, Table
from spider_device.engine.table import Play
from spider_device.ui.choices import best_move, spoils_a_run, step
from spider_device.ui.controls import Controls
from spider_device.ui.views import STOCK


def presses_for(
    controls: Controls, pad: Pad, move: Play, *, quick: bool = False
) -> Iterator[Press]:
    """The presses that make a move. With `quick`, it uses the quick move where that will do.

    It reads the controls as it goes, so each press must be made before the next is asked for.
    """
    if move == DEAL:
        yield from _deal(controls, pad)
        return
    yield from _shortest_way(controls.stops, controls.column, move.source)
    if quick and pad.has_arrows and _is_the_quick_move(controls.table, move):
        yield Press("down")
    else:
        yield from _lift_and_put(controls, pad, move)


def _deal(controls: Controls, pad: Pad) -> Iterator[Press]:
    if "deal" in pad:
        yield Press("deal")
    else:
        yield from _shortest_way(controls.stops, controls.column, STOCK)
        yield Press("select")


def _is_the_quick_move(table: Table, move: Move) -> bool:
    return best_move(table, move.source) == move and not spoils_a_run(table, move)


def _lift_and_put(controls: Controls, pad: Pad, move: Move) -> Iterator[Press]:
    """Lift the run under the cursor, carry it, leave behind the cards too many, and put it down."""
    yield Press("select")
    targets = [legal.target for legal in controls.table.moves_from(move.source)]
    yield from _shortest_way(targets, controls.cursor, move.target)
    assert controls.lifted
    one_card_fewer = Press("down") if pad.has_arrows else Press("select", long=True)
    for _ in range(controls.lifted.count - move.count):
        yield one_card_fewer
    yield Press("select")


def _shortest_way(stops: list[int], start: int, goal: int) -> list[Press]:
    """The presses that take the cursor to `goal`: all to the right, or all to the left."""
    ways = []
    for button, direction in (("right", 1), ("left", -1)):
        way: list[Press] = []
        cursor = start
        while cursor != goal:
            if len(way) > len(stops):
                raise ValueError(f"the cursor can't reach {goal}")
            way.append(Press(button))
            cursor = step(stops, cursor, direction)
        ways.append(way)
    return min(ways, key=len)
