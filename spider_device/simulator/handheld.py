"""Putting the window's picture together, from parts that are drawn only when they change."""

import pygame
from PIL import Image

from spider_device.app.app import App
from spider_device.boards.board import Board
from spider_device.simulator import case
from spider_device.simulator.brush import to_surface
from spider_device.simulator.layout import Layout, arrange, size_at


class Handheld:
    def __init__(self, board: Board, layout: Layout) -> None:
        self._board, self.layout = board, layout
        self._still = case.draw_still(board, layout)
        self._whole = pygame.Surface(layout.size)
        self._whole.blit(to_surface(self._still), (0, 0))
        self._held: frozenset[str] | None = None
        self._picture: Image.Image | None = None

    def draw(self, picture: Image.Image, held: frozenset[str] = frozenset()) -> pygame.Surface:
        screen = self.layout.panel
        if held != self._held:
            self._held = held
            self._draw_wings(held)
        if picture is not self._picture:
            self._picture = picture
            self._whole.blit(pygame.transform.scale(to_surface(picture), screen.size), screen)
        return self._whole

    def _draw_wings(self, held: frozenset[str]) -> None:
        """Each on a cut-out, since copying a large window would make a press lag."""
        layout = self.layout
        for right in (False, True):
            boxes = {
                name: box
                for name, box in layout.buttons.items()
                if (box.x > layout.panel.x) == right
            }
            if not boxes:
                continue
            first, *others = boxes.values()
            wing = first.unionall(others).inflate(34 * layout.unit, 44 * layout.unit)
            image = self._still.crop((*wing.topleft, *wing.bottomright))
            moved = {name: box.move(-wing.x, -wing.y) for name, box in boxes.items()}
            case.draw_buttons(image, self._board.pad, moved, layout.unit, held)
            self._whole.blit(to_surface(image), wing)


def portrait(app: App, scale: int = 2) -> Image.Image:
    """The whole window as it shows this app. It opens none, and so needs no screen."""
    size = size_at(app.board, scale, room=(10_000, 10_000))
    handheld = Handheld(app.board, arrange(app.board, size, scale=scale))
    frame = app.renderer.draw(app.session.screen.view(), app.session.deck)
    return Image.frombytes("RGB", size, pygame.image.tobytes(handheld.draw(frame), "RGB"))
