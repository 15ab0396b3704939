"""Where the screen, the case, its buttons and the bar go, in a window of any size."""

from math import ceil, sqrt
from typing import NamedTuple

from pygame import Rect

from spider_device.boards.board import Board
from spider_device.buttons import DIRECTIONS, Pad

Point = tuple[int, int]
Size = tuple[int, int]

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
# Lengths are in units, which grow with the screen. The wings hold the buttons.
BEZEL, CHIN, WING = 11, 25, 136
_RIM, _DESK, _LEAST_HEIGHT, _BAR = 15, 20, 250, 34
_UNITS_ACROSS_A_SCREEN = 420
# The case shrinks this far around the screen, before the screen has to.
_TIGHTEST = 0.68
_DIAMOND = {"deal": (0, -37), "hint": (-37, 0), "select": (37, 0), "back": (0, 37)}


class Layout(NamedTuple):
    """In real pixels, of which a HiDPI screen has `density` to a point."""

    size: Size
    scale: int
    unit: float
    screen: Rect
    # None, and no buttons, where there is no room.
    case: Rect | None
    buttons: dict[str, Rect]
    # The bar: "previous", "board", "next" and "full".
    tools: dict[str, Rect]

    def in_frame(self, point: Point) -> Point:
        return (point[0] - self.screen.x) // self.scale, (point[1] - self.screen.y) // self.scale

    def control_at(self, point: Point) -> str | None:
        controls = self.buttons | self.tools
        return next((name for name, box in controls.items() if box.collidepoint(point)), None)


def arrange(board: Board, size: Size, density: float = 1, scale: int | None = None) -> Layout:
    bar = _bar_height(size, density)
    room = Rect(0, 0, size[0], size[1] - bar)
    scale = scale or _best_scale(board, room.size, density)
    screen = Rect(0, 0, board.size[0] * scale, board.size[1] * scale)
    screen.center = room.center
    tools = _tools(size, bar)
    unit = _unit(board, scale, room.size, density)
    if unit is None:
        return Layout(size, scale, density, screen, None, {}, tools)
    case = Rect((0, 0), _case_size(screen.size, unit))
    case.center = (room.centerx, room.centery + round(5 * unit))
    screen.centery = case.centery - round((CHIN - BEZEL) / 2 * unit)
    return Layout(size, scale, unit, screen, case, _buttons(board.pad, case, unit), tools)


def size_at(board: Board, scale: int, room: Size, density: float = 1) -> Size:
    """The window for this scale. The case gives way to keep it within `room`."""
    layout = arrange(board, room, density, scale)
    screen = layout.screen.size
    width, height = _with_desk(screen, layout.unit) if layout.case else screen
    width, height = max(width, least_size(board, density)[0]), height + ceil(4 * layout.unit)
    bar = _bar_height((width, height), density)
    # The bar grows with the window, and so with itself.
    return width, height + _bar_height((width, height + 2 * bar), density)


def opening_size(board: Board, room: Size, density: float = 1) -> Size:
    width, height = size_at(board, arrange(board, room, density).scale, room, density)
    return min(width, room[0]), min(height, room[1])


def least_size(board: Board, density: float = 1) -> Size:
    return max(board.size[0], ceil(280 * density)), board.size[1] + ceil(_BAR * density)


def _bar_height(size: Size, density: float) -> int:
    return round(_BAR * max(density, min(size[0] / 900, size[1] / 600)))


def _best_scale(board: Board, room: Size, density: float) -> int:
    bare = max(1, min(room[0] // board.size[0], room[1] // board.size[1]))
    # The case is not worth halving the cards for.
    worthy = range(bare, bare // 2, -1)
    return next((scale for scale in worthy if _unit(board, scale, room, density)), bare)


def _unit(board: Board, scale: int, room: Size, density: float) -> float | None:
    """The largest at which the case fits, if any does."""
    width, height = board.size[0] * scale, board.size[1] * scale
    ideal = max(density, sqrt(width * height) / _UNITS_ACROSS_A_SCREEN)
    unit = min(
        ideal,
        (room[0] - width) / (2 * (BEZEL + WING + _DESK)),
        (room[1] - height) / (BEZEL + CHIN + 2 * (_RIM + _DESK)),
        room[1] / (_LEAST_HEIGHT + 2 * _DESK),
    )
    return unit if unit >= max(density, ideal * _TIGHTEST) else None


def _case_size(screen: Size, unit: float) -> Size:
    height = max(screen[1] + (BEZEL + CHIN + 2 * _RIM) * unit, _LEAST_HEIGHT * unit)
    return ceil(screen[0] + 2 * (BEZEL + WING) * unit), ceil(height)


def _with_desk(screen: Size, unit: float) -> Size:
    width, height = _case_size(screen, unit)
    return width + ceil(2 * _DESK * unit), height + ceil(2 * _DESK * unit)


def _buttons(pad: Pad, case: Rect, unit: float) -> dict[str, Rect]:
    def at(side: int, x: float, y: float, width: float, height: float) -> Rect:
        box = Rect(0, 0, round(width * unit), round(height * unit))
        box.centerx = round(case.centerx + side * (case.width / 2 - WING * unit / 2) + x * unit)
        box.centery = round(case.centery + (y - 8) * unit)
        return box

    def stacked(side: int, names: list[str]) -> dict[str, Rect]:
        top = -36 * (len(names) - 1)
        return {name: at(side, 0, top + 72 * row, 42, 42) for row, name in enumerate(names)}

    if pad.has_arrows:
        boxes = {name: at(-1, 31 * x, 31 * y, 31, 31) for name, (x, y) in ARROWS.items()}
    else:
        boxes = stacked(-1, [name for name in DIRECTIONS if name in pad])
    if "deal" in pad or "hint" in pad:
        boxes |= {name: at(1, x, y, 35, 35) for name, (x, y) in _DIAMOND.items() if name in pad}
    elif pad.has_arrows:
        boxes |= {"select": at(1, 24, -18, 42, 42), "back": at(1, -24, 18, 42, 42)}
    else:
        boxes |= stacked(1, ["select", "back"])
    if "menu" in pad:
        boxes["menu"] = at(1, 0, 97, 48, 18)
    return boxes


def _tools(size: Size, bar: int) -> dict[str, Rect]:
    """They go by the window alone, so an arrow stays under the pointer from board to board."""
    side = bar * 3 // 4
    board = Rect(0, size[1] - bar + bar // 16, min(9 * side, size[0] - 9 * side // 2), side)
    board.centerx = size[0] // 2
    return {
        "previous": Rect(board.left - side, board.top, side, side),
        "board": board,
        "next": Rect(board.right, board.top, side, side),
        "full": Rect(size[0] - side - bar // 8, board.top, side, side),
    }
