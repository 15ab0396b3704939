"""The rectangles in which two frames differ."""

from itertools import groupby

from PIL import Image, ImageChops

Box = tuple[int, int, int, int]
_WIDEST_FRAME = 100
_USED = b"\0" + b"\1" * 255
_TURNS = {
    90: Image.Transpose.ROTATE_270,
    180: Image.Transpose.ROTATE_180,
    270: Image.Transpose.ROTATE_90,
}


def turned(frame: Image.Image, degrees: int) -> Image.Image:
    """Clockwise, as luma's `rotate` is."""
    return frame.transpose(_TURNS[degrees]) if degrees else frame


def changed_boxes(old: Image.Image | None, new: Image.Image, worth: int) -> list[Box]:
    """Boxes are split wherever that spares `worth` pixels: the price of one more window."""
    if old is None:
        return [(0, 0, *new.size)]
    difference = ImageChops.difference(old, new)
    box = difference.getbbox()
    return _split(difference, box, worth) if box else []


def _split(difference: Image.Image, box: Box, worth: int) -> list[Box]:
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    if width * height <= worth:
        return [box]
    across, down = difference.crop(box).getprojection()
    rows = _stretches(bytes(down), worth // width + 1)
    columns = _stretches(bytes(across), worth // height + 1)
    if len(rows) > 1:
        parts = [(left, top + start, right, top + end) for start, end in rows]
    else:
        top, bottom = top + rows[0][0], top + rows[0][1]
        parts = [(left + start, top, left + end, bottom) for start, end in columns]
    if parts == [box]:
        return _hollow_out(difference, box, worth)
    return [found for part in parts for found in _split(difference, part, worth)]


def _hollow_out(difference: Image.Image, box: Box, worth: int) -> list[Box]:
    """A frame, such as the cursor, has no gap in either direction, but is empty inside."""
    left, top, right, bottom = box
    height = bottom - top
    pixels = difference.crop(box).tobytes().translate(_USED)
    if pixels.count(0) < 4 * worth or right - left > _WIDEST_FRAME:
        return [box]
    # Upright strips that are alike are sent together, each with only the rows that it uses.
    parts: list[Box] = []
    x = left
    for used, alike in groupby(pixels[at :: right - left] for at in range(right - left)):
        width = len(list(alike))
        for start, end in _stretches(used, worth // width + 1):
            part = (x, top + start, x + width, top + end)
            joined = _around(parts[-1], part) if parts else None
            if joined and _area(joined) <= _area(parts[-1]) + _area(part) + worth:
                parts[-1] = joined
            else:
                parts.append(part)
        x += width
    cheaper = sum(_area(part) + worth for part in parts) < (right - left) * height + worth
    return parts if cheaper else [box]


def _around(one: Box, other: Box) -> Box:
    """The second never starts further left, or ends sooner."""
    return (one[0], min(one[1], other[1]), other[2], max(one[3], other[3]))


def _area(box: Box) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])


def _stretches(used: bytes, least_gap: int) -> list[tuple[int, int]]:
    found, start = [], used.find(1)
    while start >= 0:
        gap = used.find(bytes(least_gap), start)
        end = gap if gap >= 0 else used.rfind(1) + 1
        found.append((start, end))
        start = used.find(1, end)
    return found
