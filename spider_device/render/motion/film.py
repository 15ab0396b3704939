"""Scenes on a stage, as frames."""

from collections.abc import Sequence

from PIL import Image

from spider_device.engine import Table
from spider_device.engine.table import RUNS_TO_WIN
from spider_device.plane import Box
from spider_device.render.easel import Layer, Picture
from spider_device.render.motion import flights
from spider_device.render.motion.flights import Flight, Scene, Site
from spider_device.render.motion.stage import FACE_DOWN, Stage


class Film:
    """An animation: some scenes, and after a win, the cascade."""

    def __init__(
        self,
        stage: Stage,
        scenes: Sequence[Scene],
        won: Table | None = None,
        most_pixels: float | None = None,
    ) -> None:
        """Return a part is left out if one of its frames could change more than `most_pixels`."""
        self._stage = stage
        parts: list[_Take | _Trails] = [_Take(stage, scene) for scene in scenes]
        if won:
            parts.append(_Trails(stage, won))
        self._parts = [part for part in parts if most_pixels is None or part.pixels <= most_pixels]
        # When the first of the parts that are left began.
        self._began = 0.0

    @property
    def is_over(self) -> bool:
        return not self._parts

    def frame(self, seconds: float) -> Image.Image | None:
        """Return the frame after so many seconds, or None once it is over. Time only goes on."""
        while self._parts and seconds - self._began >= self._parts[0].seconds:
            # A part that is over is let go, with its pictures.
            self._began += self._parts.pop(0).seconds
        if not self._parts:
            return None
        part = self._parts[0]
        return self._stage.finish(part.paint((seconds - self._began) / part.seconds).image)


class Drag:
    """Paints the frames of cards that follow a mouse or a finger."""

    def __init__(self, stage: Stage, held: Site, targets: Sequence[int]) -> None:
        """`held` is where they are picked up. `targets` are the columns that take them."""
        scene = flights.of_drag(held)
        self._stage, self._sprite = stage, stage.sprite(held.cards, held)
        self._still = stage.still(scene.table, scene.without, lit=targets)

    def frame(self, held: Site) -> Image.Image:
        stage, sprite = self._stage, self._sprite
        layer = Layer.of(sprite, stage.box(held, sprite.size))
        return stage.finish(stage.easel.show(self._still, [layer]).image)


class _Flying:
    """One flight's cards on a stage."""

    def __init__(self, stage: Stage, flight: Flight) -> None:
        # They look as they will when they land, unless they are leaving the columns.
        lands = flight.end.spot.column >= 0
        self.sprite = stage.sprite(flight.cards, flight.end if lands else flight.start)
        self._back = stage.sprite(FACE_DOWN) if flight.turns_up else None
        self._start, self._end = (stage.box(site, self.sprite.size) for site in flight[1:3])
        self._easing = stage.timing.easing
        # Kept, so that cards which lie as they lay are not painted again.
        self._last = (self.sprite, Layer.of(self.sprite, Box(0, 0, *self.sprite.size)))

    def layer(self, flown: float) -> Layer:
        """Return the cards after this share of their flight."""
        sprite, box = self.sprite, self._end
        if self._back:
            # The back narrows to nothing, and the face widens.
            width = max(1, round(box.width * abs(1 - 2 * flown)))
            box = box._replace(x=box.x + (box.width - width) // 2, width=width)
            sprite = self._back if flown < 0.5 else sprite
        else:
            eased = 1 - (1 - flown) ** self._easing
            box = Box(*(round(a + (b - a) * eased) for a, b in zip(self._start, box, strict=True)))
        last_sprite, last = self._last
        if sprite is not last_sprite or box != last.box:
            size = (box.width, box.height)
            scaled = (
                sprite if size == sprite.size else sprite.resize(size, Image.Resampling.NEAREST)
            )
            self._last = sprite, Layer.of(scaled, box)
        return self._last[1]


class _Take:
    """Paints the frames of one scene.

    Nothing is drawn before it is needed, since a press may end it.
    """

    def __init__(self, stage: Stage, scene: Scene) -> None:
        self._stage, self._scene, self.seconds = stage, scene, scene.seconds
        self._flights: dict[int, _Flying] = {}
        # The picture of what lies still, and what `Scene.lying` said that this is.
        self._still: tuple[Picture, object] | None = None

    @property
    def pixels(self) -> int:
        """The most that a frame changes: where each card was, and where it is."""
        sprites = (self._flying(index).sprite for index in range(len(self._scene.flights)))
        return 2 * sum(sprite.width * sprite.height for sprite in sprites)

    def paint(self, share: float) -> Picture:
        layers = [self._flying(index).layer(flown) for index, flown in self._scene.progress(share)]
        lying = self._scene.lying(share)
        if not self._still or self._still[1] != lying:
            self._still = self._stage.still(*lying), lying
        return self._stage.easel.show(self._still[0], layers)

    def _flying(self, index: int) -> _Flying:
        if index not in self._flights:
            self._flights[index] = _Flying(self._stage, self._scene.flights[index])
        return self._flights[index]


class _Trails:
    """Paints the frames of the cascade. Each adds cards to the one before."""

    def __init__(self, stage: Stage, won: Table) -> None:
        self._stage, self._won, self._cascade = stage, won, stage.cascade()
        self.seconds = self._cascade.steps * stage.timing.frame
        self._prints = self._cascade.prints(won.finished)
        self._done: int | None = None

    @property
    def pixels(self) -> int:
        """The most that a frame changes: a card for each run."""
        width, height = self._stage.sprite(("KS",)).size
        return RUNS_TO_WIN * width * height

    def paint(self, share: float) -> Picture:
        stage, first = self._stage, self._done or 0
        last = round(share * self._cascade.steps) if self._cascade.catches_up else first + 1
        layers = [
            Layer.of(sprite := stage.sprite((card,)), Box(*corner, *sprite.size))
            for step in self._prints[first:last]
            for card, corner in step
        ]
        is_first, self._done = self._done is None, last
        if is_first:
            return stage.easel.show(stage.still(self._won, {}), layers)
        return stage.easel.add(layers)
