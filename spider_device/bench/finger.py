"""The presses that make a given move, by the shortest way."""

from collections.abc import Iterator

from spider_device.buttons import Pad, Press
from spider_device.engine import DEAL
from spider_device.engine.table import Play
from spider_device.ui.choices import best_move, spoils_a_run, step
from spider_device.ui.controls import Controls
from spider_device.ui.views import STOCK


def presses_for(
    controls: Controls, pad: Pad, move: Play, *, quick: bool = False
) -> Iterator[Press]:
    """Each press must be made before the next is asked for."""
    if move == DEAL and "deal" in pad:
        yield Press("deal")
        return
    source = STOCK if move == DEAL else move.source
    yield from _shortest_way(controls.stops, controls.column, source)
    best = best_move(controls.table, source) if quick and pad.has_arrows and move != DEAL else None
    if best and best == move and not spoils_a_run(controls.table, best):
        yield Press("down")
        return
    yield Press("select")
    if move == DEAL:
        return
    targets = [each.target for each in controls.table.moves_from(source)]
    yield from _shortest_way(targets, controls.cursor, move.target)
    assert controls.lifted
    for _ in range(controls.lifted.count - move.count):
        yield Press("down") if pad.has_arrows else Press("select", long=True)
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
