"""A picture made of layers, of which only the changed parts are painted again."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PIL import Image

from spider_device.plane import Box
from spider_device.render.colours import Colour

# With no more pixels than this, it is quicker to paint all than to find out what has changed.
_SMALL = 480 * 320
# More changed boxes than this, that nobody has asked for, are kept as one.
_MOST_BOXES = 200
_HALF_AS_BRIGHT = [round(level * 0.5) for level in range(256)] * 3

# What tells one layer from another: its box, its colour or its picture's id, and its mask's id.
_Identity = tuple[Box, object, int]


class Layer(NamedTuple):
    """A picture or a colour, laid in a box through a mask. With neither, it dims what is beneath.

    Pictures are told apart by identity, so one that is made anew for each frame is painted anew.
    """

    box: Box
    fill: Image.Image | Colour | None
    mask: Image.Image | None = None

    @classmethod
    def of(cls, picture: Image.Image, box: Box) -> "Layer":
        """Return a picture in a box, with its clear parts clear. A lower box shows only its top."""
        return cls(box, picture, picture if picture.mode in ("RGBa", "RGBA", "LA") else None)

    def paint(self, onto: Image.Image, left: int = 0, top: int = 0) -> None:
        """Paint it on a picture whose corner is at `left`, `top` in the frame."""
        (x, y, width, height), fill, mask = self
        corners = (x - left, y - top, x - left + width, y - top + height)
        if fill is None:
            onto.paste(onto.point(_HALF_AS_BRIGHT))
        elif isinstance(fill, Image.Image) and fill.height > height:
            part = fill.crop((0, 0, width, height))
            onto.paste(part, corners, part)
        else:
            onto.paste(fill, corners, mask)


class Picture(NamedTuple):
    """An image, and the boxes in which it has changed since its maker last gave it out."""

    image: Image.Image
    changed: Sequence[Box] = ()
    # How many times its maker has given it out.
    edition: int = 0

    def follows(self, other: "Picture | None") -> bool:
        """Return whether `changed` has all that differs from the other picture."""
        return bool(other and other.image is self.image and self.edition - other.edition in (0, 1))


class Easel:
    """Keeps one picture: a ground, with layers on it. A large one is painted on in place."""

    def __init__(self) -> None:
        self._image: Image.Image | None = None
        self._ground: Picture | None = None
        self._layers: list[Layer] = []
        self._identities: set[_Identity] = set()
        self._changes: list[Box] = []
        self._editions = 0

    def show(self, ground: Picture, layers: Iterable[Layer]) -> Picture:
        """Return the picture of these layers on this ground, the topmost last.

        Layers that were in the last picture too must keep their order.
        """
        image, before, old = self._image, self._ground, self._identities
        self._ground, self._layers = ground, list(layers)
        self._identities = _identities(self._layers)
        if image is None or not ground.follows(before) or image.width * image.height <= _SMALL:
            self._image = image = flattened(ground.image, self._layers)
            return self._changed(image, [Box(0, 0, *image.size)])
        changed = [box for box, _, _ in old ^ self._identities]
        if ground is not before:
            changed += ground.changed
        boxes = _merged(changed, within=Box(0, 0, *image.size))
        for box in boxes:
            patch = ground.image.crop((box.x, box.y, box.right, box.bottom))
            for layer in self._layers:
                if box.overlaps(layer.box):
                    layer.paint(patch, box.x, box.y)
            image.paste(patch, (box.x, box.y))
        return self._changed(image, boxes)

    def add(self, layers: Sequence[Layer]) -> Picture:
        """Return the last picture with more layers on top. Nothing under them is painted again."""
        assert self._image, "there is no picture yet"
        if self._image.width * self._image.height <= _SMALL:
            self._image = self._image.copy()
        for layer in layers:
            layer.paint(self._image)
        self._layers += layers
        self._identities |= _identities(layers)
        return self._changed(self._image, [layer.box for layer in layers])

    def take_changes(self) -> list[Box]:
        """Return the boxes that have changed since the last call, for a window to copy."""
        changes, self._changes = self._changes, []
        return changes

    def _changed(self, image: Image.Image, boxes: list[Box]) -> Picture:
        whole = Box(0, 0, *image.size)
        self._changes += boxes
        if whole in self._changes or len(self._changes) > _MOST_BOXES:
            self._changes = [whole]
        self._editions += 1
        return Picture(image, boxes, self._editions)


def flattened(ground: Image.Image, layers: Iterable[Layer]) -> Image.Image:
    """Return a new image of these layers on this ground."""
    image = ground.copy()
    for layer in layers:
        layer.paint(image)
    return image


def _identities(layers: Sequence[Layer]) -> set[_Identity]:
    return {
        (box, fill if isinstance(fill, tuple) else id(fill), id(mask)) for box, fill, mask in layers
    }


def _merged(boxes: list[Box], within: Box) -> list[Box]:
    """Return boxes that cover these. Two become one where that is no more to paint."""
    if within in boxes:
        return [within]
    merged: list[Box] = []
    for box in sorted(filter(within.overlaps, boxes), key=_area, reverse=True):
        for index, other in enumerate(merged):
            if box.overlaps(other) and _area(both := box.joined(other)) <= _area(box) + _area(
                other
            ):
                merged[index] = both
                break
        else:
            merged.append(box)
    return merged


def _area(box: Box) -> int:
    return box.width * box.height
