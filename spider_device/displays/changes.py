"""The rectangles in which two frames differ.

A panel is written to through one window at a time. Opening a window takes as long as sending some
number of pixels, which is called `window_cost` here. A box is split only where that spares more.
"""

from itertools import groupby

from PIL import Image, ImageChops

# Left, top, right and bottom, as Pillow has them. The last two are just outside the box.
Edges = tuple[int, int, int, int]

# Looking inside a box is slow. It is done only for one that is no wider than this, in pixels, and
# whose unchanged pixels would pay for the four sides of an outline.
_WIDEST_OUTLINE, _SIDES = 100, 4
# A table for bytes.translate, which leaves 0 as it is and makes all else 1.
_ONE_IF_CHANGED = b"\0" + b"\1" * 255
# Pillow's angles are anticlockwise.
_CLOCKWISE = {
    90: Image.Transpose.ROTATE_270,
    180: Image.Transpose.ROTATE_180,
    270: Image.Transpose.ROTATE_90,
}


def rotated(frame: Image.Image, degrees: int) -> Image.Image:
    """Return the frame rotated clockwise, as luma's `rotate` does it."""
    return frame.transpose(_CLOCKWISE[degrees]) if degrees else frame


def changed_boxes(old: Image.Image | None, new: Image.Image, window_cost: int) -> list[Edges]:
    """Boxes that cover every changed pixel, and are quick to send. With no old frame, all of it."""
    if old is None:
        return [(0, 0, new.width, new.height)]
    difference = ImageChops.difference(old, new)
    box = difference.getbbox()
    return _split(difference, box, window_cost) if box else []


def _split(difference: Image.Image, box: Edges, window_cost: int) -> list[Edges]:
    """Cut a box at its unchanged rows, or else at its unchanged columns, and then each part."""
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    if width * height <= window_cost:
        return [box]
    changed_columns, changed_rows = difference.crop(box).getprojection()
    rows = _stretches(bytes(changed_rows), width, window_cost)
    if len(rows) > 1:
        parts = [(left, top + start, right, top + end) for start, end in rows]
    else:
        first_row, end_row = rows[0]
        columns = _stretches(bytes(changed_columns), height, window_cost)
        parts = [
            (left + start, top + first_row, left + end, top + end_row) for start, end in columns
        ]
    if parts == [box]:
        return _hollow_out(difference, box, window_cost)
    return [piece for part in parts for piece in _split(difference, part, window_cost)]


def _hollow_out(difference: Image.Image, box: Edges, window_cost: int) -> list[Edges]:
    """Leave out the inside of a box, if that is quicker to send.

    An outline, such as the cursor, has no unchanged row or column to cut at, but is empty inside.
    """
    left, _, right, _ = box
    if right - left > _WIDEST_OUTLINE:
        return [box]
    changed = difference.crop(box).tobytes().translate(_ONE_IF_CHANGED)
    if changed.count(0) < _SIDES * window_cost:
        return [box]
    parts: list[Edges] = []
    for strip in _upright_strips(changed, box, window_cost):
        _join_or_append(parts, strip, window_cost)
    cost_in_parts = sum(_area(part) + window_cost for part in parts)
    return parts if cost_in_parts < _area(box) + window_cost else [box]


def _upright_strips(changed: bytes, box: Edges, window_cost: int) -> list[Edges]:
    """Return a box's changed pixels as strips, from left to right. `changed` has them row by row.

    Neighbouring columns that are alike share their strips.
    """
    left, top, right, _ = box
    box_width = right - left
    columns = (changed[x::box_width] for x in range(box_width))
    strips = []
    for column, alike in groupby(columns):
        width = len(list(alike))
        for start, end in _stretches(column, width, window_cost):
            strips.append((left, top + start, left + width, top + end))
        left += width
    return strips


def _join_or_append(parts: list[Edges], strip: Edges, window_cost: int) -> None:
    """Widen the last part to take in the strip, unless a window of its own is cheaper."""
    if parts:
        last = parts[-1]
        left, last_top, _, last_bottom = last
        # Strips come from left to right, so this one neither starts further left nor ends sooner.
        _, top, right, bottom = strip
        joined = (left, min(last_top, top), right, max(last_bottom, bottom))
        if _area(joined) <= _area(last) + _area(strip) + window_cost:
            parts[-1] = joined
            return
    parts.append(strip)


def _area(box: Edges) -> int:
    left, top, right, bottom = box
    return (right - left) * (bottom - top)


def _stretches(changed: bytes, pixels_each: int, window_cost: int) -> list[tuple[int, int]]:
    """Return the start and end of each stretch of ones. A gap that isn't worth a window is bridged.

    Each byte stands for a row or a column, of `pixels_each` pixels.
    """
    shortest_gap = bytes(window_cost // pixels_each + 1)
    stretches = []
    start = changed.find(1)
    while start >= 0:
        end = changed.find(shortest_gap, start)
        if end < 0:
            end = changed.rfind(1) + 1
        stretches.append((start, end))
        start = changed.find(1, end)
    return stretches
