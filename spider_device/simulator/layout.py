"""Where the panel, the case, its buttons and the toolbar go, in a window of any size.

Lengths come in three kinds. A *pixel* is one of the window's own. A *point* is the desktop's
measure, and on HiDPI has `density` pixels. The case is measured in *units*, which grow with the
panel. The `scale` is the number of the window's pixels across one of the panel's.
"""

from enum import StrEnum
from math import ceil, sqrt
from typing import NamedTuple

from pygame import Rect

from spider_device.boards.board import Board
from spider_device.boards.desktop import LEAST_SIZE
from spider_device.buttons import DIRECTIONS, Pad
from spider_device.plane import Pixel, Size

# Which way each direction points.
ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}

# In units: the glass around the panel and below it, and the wing of buttons on each side of that.
BEZEL, CHIN, WING = 11, 25, 136
# In units: the case above and below the glass, and the desk around the case.
_RIM, _DESK = 15, 20
_LEAST_CASE_HEIGHT = 250
_UNITS_ACROSS_A_PANEL = 420
# The case shrinks to this share of its ideal size, before the panel has to.
_TIGHTEST = 0.68

# In units from the middle of a wing. The four main buttons stand as on a game controller.
_DIAMOND = {"deal": (0, -37), "hint": (-37, 0), "select": (37, 0), "back": (0, 37)}
_SLANTED_PAIR = {"select": (24, -18), "back": (-24, 18)}
_MENU_AT = (0, 97)
_STACK_PITCH = 72
# In units: the sides of the buttons.
_CROSS_ARM, _SMALL_BUTTON, _LARGE_BUTTON = 31, 35, 42
_MENU_SIZE = (48, 18)

# In points.
_LEAST_WIDTH, _LEAST_TOOLBAR = 280, 34
# In pixels. In a window larger than this, the toolbar grows too.
_TOOLBAR_GROWS_FROM = (900, 600)


class Tool(StrEnum):
    """The parts of the toolbar."""

    PREVIOUS = "previous"
    # The board's name, between the two arrows.
    BOARD = "board"
    NEXT = "next"
    FULL_SCREEN = "full"
    # From the handheld to the big table, or back.
    SWITCH = "handheld"


class Layout(NamedTuple):
    """Where the parts of the window are, in its pixels."""

    size: Size
    scale: int
    # The pixels in a unit. With no case, those in a point.
    unit: float
    panel: Rect
    # None, and no buttons, where there is no room.
    case: Rect | None
    buttons: dict[str, Rect]
    tools: dict[Tool, Rect]

    def in_frame(self, point: Pixel) -> Pixel:
        """Return the pixel of the panel's frame that is at this point of the window."""
        x, y = point
        return (x - self.panel.x) // self.scale, (y - self.panel.y) // self.scale

    def button_at(self, point: Pixel) -> str | None:
        return next((name for name, box in self.buttons.items() if box.collidepoint(point)), None)

    def tool_at(self, point: Pixel) -> Tool | None:
        return next((tool for tool, box in self.tools.items() if box.collidepoint(point)), None)


def arrange(board: Board, size: Size, density: float = 1, scale: int | None = None) -> Layout:
    """Return the layout of a window of this size. With no scale given, it takes the best."""
    width, height = size
    if board.is_desktop:
        return Layout(size, 1, density, Rect((0, 0), size), case=None, buttons={}, tools={})
    toolbar = _toolbar_height(size, density)
    tools = _tools(size, toolbar)
    room = Rect(0, 0, width, height - toolbar)
    scale = scale or _best_scale(board, room.size, density)
    panel = Rect((0, 0), _panel_size(board, scale))
    panel.center = room.center
    unit = _largest_unit(panel.size, room.size, density)
    if unit is None:
        return Layout(size, scale, density, panel, case=None, buttons={}, tools=tools)
    case = Rect((0, 0), _case_size(panel.size, unit))
    case.center = (room.centerx, room.centery + round(5 * unit))
    # It is the glass, with its chin, that is in the middle of the case.
    panel.centery = case.centery - round((CHIN - BEZEL) / 2 * unit)
    return Layout(size, scale, unit, panel, case, _buttons(board.pad, case, unit), tools)


def size_at(board: Board, scale: int, room: Size, density: float = 1) -> Size:
    """Return the size of the window for this scale. The case gives way to keep it within `room`."""
    layout = arrange(board, room, density, scale)
    width, height = layout.panel.size
    if layout.case:
        desk = ceil(2 * _DESK * layout.unit)
        width, height = layout.case.width + desk, layout.case.height + desk
    least_width, _ = least_size(board, density)
    width = max(width, least_width)
    height += ceil(4 * layout.unit)
    # The toolbar grows with the window, and so with itself.
    first_guess = _toolbar_height((width, height), density)
    return width, height + _toolbar_height((width, height + 2 * first_guess), density)


def opening_size(board: Board, room: Size, density: float = 1) -> Size:
    """Return the size of the window for the best scale that `room` allows."""
    if board.is_desktop:
        return room
    scale = arrange(board, room, density).scale
    return within(size_at(board, scale, room, density), room)


def least_size(board: Board, density: float = 1) -> Size:
    """Return the smallest window: the bare panel at scale 1, over the toolbar."""
    if board.is_desktop:
        least_width, least_height = LEAST_SIZE
        return ceil(least_width * density), ceil(least_height * density)
    width, height = board.size
    return max(width, ceil(_LEAST_WIDTH * density)), height + ceil(_LEAST_TOOLBAR * density)


def within(size: Size, room: Size) -> Size:
    """Return the size, cut down in each direction to the room."""
    (width, height), (most_width, most_height) = size, room
    return min(width, most_width), min(height, most_height)


def _panel_size(board: Board, scale: int) -> Size:
    width, height = board.size
    return width * scale, height * scale


def _best_scale(board: Board, room: Size, density: float) -> int:
    """The largest scale that leaves room for the case, or else the largest for the bare panel."""
    (room_width, room_height), (width, height) = room, board.size
    bare = max(1, min(room_width // width, room_height // height))
    # The case is not worth halving the cards for.
    for scale in range(bare, bare // 2, -1):
        if _largest_unit(_panel_size(board, scale), room, density) is not None:
            return scale
    return bare


def _largest_unit(panel: Size, room: Size, density: float) -> float | None:
    """Return the largest unit at which the case fits, or None if that would be too small."""
    (width, height), (room_width, room_height) = panel, room
    ideal = max(density, sqrt(width * height) / _UNITS_ACROSS_A_PANEL)
    unit = min(
        ideal,
        (room_width - width) / (2 * (BEZEL + WING + _DESK)),
        (room_height - height) / (BEZEL + CHIN + 2 * (_RIM + _DESK)),
        room_height / (_LEAST_CASE_HEIGHT + 2 * _DESK),
    )
    return unit if unit >= max(density, ideal * _TIGHTEST) else None


def _case_size(panel: Size, unit: float) -> Size:
    width, height = panel
    case_width = width + 2 * (BEZEL + WING) * unit
    case_height = max(height + (BEZEL + CHIN + 2 * _RIM) * unit, _LEAST_CASE_HEIGHT * unit)
    return ceil(case_width), ceil(case_height)


def _buttons(pad: Pad, case: Rect, unit: float) -> dict[str, Rect]:
    """Return the box of each button, in the window."""
    to_a_wing = case.width / 2 - WING * unit / 2
    wings = [
        (case.centerx - to_a_wing, _left_wing(pad)),
        (case.centerx + to_a_wing, _right_wing(pad)),
    ]
    boxes = {}
    for middle, buttons in wings:
        for name, ((x, y), (width, height)) in buttons.items():
            box = Rect(0, 0, round(width * unit), round(height * unit))
            # The buttons stand a little high, since each has its key's name beneath it.
            box.center = (round(middle + x * unit), round(case.centery + (y - 8) * unit))
            boxes[name] = box
    return boxes


# For each button of a wing, in units: its centre, from the middle of the wing, and its size.
_Wing = dict[str, tuple[Pixel, Size]]


def _left_wing(pad: Pad) -> _Wing:
    """Return the left wing: a cross, or a stack of the directions that the board has."""
    if not pad.has_arrows:
        return _stacked([name for name in DIRECTIONS if name in pad])
    arms = {name: (_CROSS_ARM * x, _CROSS_ARM * y) for name, (x, y) in ARROWS.items()}
    return _alike(arms, _CROSS_ARM)


def _right_wing(pad: Pad) -> _Wing:
    """Return the right wing, which has the buttons that are no directions."""
    if "deal" in pad or "hint" in pad:
        wing = _alike({name: at for name, at in _DIAMOND.items() if name in pad}, _SMALL_BUTTON)
    elif pad.has_arrows:
        wing = _alike(_SLANTED_PAIR, _LARGE_BUTTON)
    else:
        wing = _stacked(["select", "back"])
    if "menu" in pad:
        wing["menu"] = (_MENU_AT, _MENU_SIZE)
    return wing


def _stacked(names: list[str]) -> _Wing:
    top = -_STACK_PITCH * (len(names) - 1) // 2
    centres = {name: (0, top + _STACK_PITCH * row) for row, name in enumerate(names)}
    return _alike(centres, _LARGE_BUTTON)


def _alike(centres: dict[str, Pixel], side: int) -> _Wing:
    """Return a wing with buttons of one size, at these centres."""
    return {name: (centre, (side, side)) for name, centre in centres.items()}


def _toolbar_height(window: Size, density: float) -> int:
    (width, height), (usual_width, usual_height) = window, _TOOLBAR_GROWS_FROM
    growth = min(width / usual_width, height / usual_height)
    return round(_LEAST_TOOLBAR * max(density, growth))


def _tools(window: Size, toolbar: int) -> dict[Tool, Rect]:
    """Return the box of each tool.

    They go by the window alone, so an arrow stays under the pointer from board to board.
    """
    width, height = window
    side = toolbar * 3 // 4
    top = height - toolbar + toolbar // 16
    gap = toolbar // 8
    switch = Rect(gap, top, 7 * side // 2, side)
    # In a narrow window the name gives way, and moves off the middle.
    name = Rect(0, top, min(9 * side, width - switch.right - 3 * side - 3 * gap), side)
    name.centerx = width // 2
    name.left = max(name.left, switch.right + gap + side)
    return {
        Tool.SWITCH: switch,
        Tool.PREVIOUS: Rect(name.left - side, top, side, side),
        Tool.BOARD: name,
        Tool.NEXT: Rect(name.right, top, side, side),
        Tool.FULL_SCREEN: Rect(width - side - gap, top, side, side),
    }
