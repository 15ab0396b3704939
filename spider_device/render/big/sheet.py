"""A picture in full colour, with the places on it that can be clicked."""

from collections.abc import Mapping

from PIL import Image

from spider_device.render.big import shapes
from spider_device.render.big.lettering import Face
from spider_device.render.canvas import Box, Place
from spider_device.render.colours import Colour


class Sheet:
    """What a `Canvas` is to a panel."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self.places: list[Place] = []
        # The text that had no room, so that tests can insist on none.
        self.clipped: list[str] = []

    def fill(self, box: Box, colour: Colour) -> None:
        self.image.paste(colour, (box.x, box.y, box.right, box.bottom))

    def stamp(self, x: int, y: int, mask: Image.Image, colour: Colour) -> None:
        self.image.paste(colour, (x, y), mask)

    def stamp_centred(self, box: Box, mask: Image.Image, colour: Colour) -> None:
        x, y = box.x + (box.width - mask.width) // 2, box.y + (box.height - mask.height) // 2
        self.stamp(x, y, mask, colour)

    def put(self, x: int, y: int, sprite: Image.Image) -> None:
        """Lay a picture that has clear parts on this one."""
        self.image.paste(sprite, (x, y), sprite)

    def slab(self, box: Box, radius: float, colour: Colour, opacity: float = 1) -> None:
        """Fill a box with round corners."""
        mask = shapes.rounded((box.width, box.height), radius)
        self.stamp(box.x, box.y, mask if opacity == 1 else shapes.faded(mask, opacity), colour)

    def rim(self, box: Box, radius: float, thickness: int, colour: Colour) -> None:
        self.stamp(box.x, box.y, shapes.ring((box.width, box.height), radius, thickness), colour)

    def halo(self, box: Box, radius: float, reach: int, colour: Colour, depth: float) -> None:
        """A shadow or a glow, to go under a box with round corners."""
        mask = shapes.glow((box.width, box.height), radius, reach)
        self.stamp(box.x - reach, box.y - reach, shapes.faded(mask, depth), colour)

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
