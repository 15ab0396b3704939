"""The layers of a picture in full colour, with the places on it that can be clicked."""

from collections.abc import Mapping

from PIL import Image

from spider_device.plane import Box
from spider_device.render.big import shapes
from spider_device.render.big.lettering import Face
from spider_device.render.canvas import Place
from spider_device.render.colours import Colour
from spider_device.render.easel import Layer


class Sheet:
    """The layers and clickable places of a picture, for an `Easel` to paint."""

    def __init__(self) -> None:
        self.layers: list[Layer] = []
        self.places: list[Place] = []
        # The text that had no room, so that tests can insist on none.
        self.clipped: list[str] = []

    def add(self, other: "Sheet") -> None:
        """Lay all of another sheet on this one."""
        self.layers += other.layers
        self.places += other.places
        self.clipped += other.clipped

    def fill(self, box: Box, colour: Colour) -> None:
        self.layers.append(Layer(box, colour))

    def dim(self, frame: Box) -> None:
        """Darken all that is drawn so far, and have none of it take clicks."""
        self.layers.append(Layer(frame, None))
        self.places, self.clipped = [], []

    def stamp(self, x: int, y: int, mask: Image.Image, colour: Colour) -> None:
        self.layers.append(Layer(Box(x, y, *mask.size), colour, mask))

    def stamp_centred(self, box: Box, mask: Image.Image, colour: Colour) -> None:
        x, y = box.x + (box.width - mask.width) // 2, box.y + (box.height - mask.height) // 2
        self.stamp(x, y, mask, colour)

    def put(self, x: int, y: int, sprite: Image.Image, height: int | None = None) -> None:
        """Lay a picture on this one, or only so much of its top."""
        self.layers.append(Layer.of(sprite, Box(x, y, sprite.width, height or sprite.height)))

    def slab(self, box: Box, radius: float, colour: Colour, opacity: float = 1) -> None:
        """Fill a box with round corners."""
        self.stamp(box.x, box.y, shapes.rounded((box.width, box.height), radius, opacity), colour)

    def rim(self, box: Box, radius: float, thickness: int, colour: Colour) -> None:
        self.stamp(box.x, box.y, shapes.ring((box.width, box.height), radius, thickness), colour)

    def halo(self, box: Box, radius: float, reach: int, colour: Colour, depth: float) -> None:
        """Draw a shadow or a glow, to go under a box with round corners."""
        mask = shapes.glow((box.width, box.height), radius, reach, depth)
        self.stamp(box.x - reach, box.y - reach, mask, colour)

    def write(
        self,
        box: Box,
        text: str,
        face: Face,
        colour: Colour,
        align: float = 0,
        shape_colours: Mapping[str, Colour] = {},
    ) -> None:
        """Write a line, level with the box's middle. `align` is 0 for left, and 1 for right."""
        if face.width(text) > box.width:
            self.clipped.append(text)
            while text and face.width(f"{text}…") > box.width:
                text = text[:-1]
            text += "…"
        x = box.x + round((box.width - face.width(text)) * align)
        y = box.y + (box.height - face.height) // 2
        for offset, part, mask in face.pieces(text):
            self.stamp(x + offset, y, mask, shape_colours.get(part, colour))
