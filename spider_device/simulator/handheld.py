"""The drawn handheld: a case, a screen and buttons that show their keys."""

from collections.abc import Collection

import pygame

from spider_device.boards.board import Board
from spider_device.buttons import DIRECTIONS

KEYS = {
    "left": ("Left", [pygame.K_LEFT]),
    "right": ("Right", [pygame.K_RIGHT]),
    "up": ("Up", [pygame.K_UP]),
    "down": ("Down", [pygame.K_DOWN]),
    "select": ("Enter", [pygame.K_RETURN, pygame.K_SPACE, pygame.K_KP_ENTER]),
    "back": ("Backspace", [pygame.K_BACKSPACE, pygame.K_ESCAPE, pygame.K_z]),
    "deal": ("D", [pygame.K_d]),
    "hint": ("H", [pygame.K_h]),
    "menu": ("M", [pygame.K_m]),
}
MARGIN, CONTROLS = 26, 150
_LEAST_WIDTH = 532
_DESK, _CASE, _BEZEL = (24, 26, 30), (58, 62, 72), (12, 12, 14)
_KEY, _HELD, _PRINT, _FAINT = (30, 32, 38), (255, 211, 24), (240, 240, 240), (185, 192, 205)
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Handheld:
    def __init__(self, board: Board, scale: int) -> None:
        width, height = (length * scale for length in board.size)
        self.size = (max(width + 2 * MARGIN, _LEAST_WIDTH), height + 2 * MARGIN + CONTROLS)
        self.screen = pygame.Rect((self.size[0] - width) // 2, MARGIN, width, height)
        self._labels = board.pad.labels
        self._large, self._small = pygame.font.Font(None, 24), pygame.font.Font(None, 18)
        self.buttons = self._place(board.pad.has_arrows)

    def _place(self, arrows: bool) -> dict[str, pygame.Rect]:
        middle = self.screen.bottom + MARGIN // 2 + CONTROLS // 2
        places, left = {}, MARGIN
        if arrows:
            centre = max(MARGIN + 70, self.size[0] // 5)
            for name, (x, y) in _ARROWS.items():
                places[name] = pygame.Rect(centre + 42 * x - 20, middle + 42 * y - 20, 40, 40)
            left = centre + 85
        others = [name for name in self._labels if name not in places]
        pitch = (self.size[0] - MARGIN - left) // len(others)
        for index, name in enumerate(others):
            places[name] = pygame.Rect(left + pitch * index + pitch // 2 - 26, middle - 34, 52, 52)
        return places

    def button_at(self, point: tuple[int, int]) -> str | None:
        return next((name for name, box in self.buttons.items() if box.collidepoint(point)), None)

    def draw(self, surface: pygame.Surface, held: Collection[str]) -> None:
        surface.fill(_DESK)
        pygame.draw.rect(surface, _CASE, surface.get_rect().inflate(-8, -8), border_radius=22)
        pygame.draw.rect(surface, _BEZEL, self.screen.inflate(16, 16), border_radius=6)
        for name, box in self.buttons.items():
            face, ink = (_HELD, _KEY) if name in held else (_KEY, _PRINT)
            on_cross = name in DIRECTIONS and "up" in self.buttons
            pygame.draw.rect(surface, face, box, border_radius=6 if on_cross else 26)
            if on_cross:
                # The arrow is both the button's label and its key.
                (x, y), (cx, cy) = _ARROWS[name], box.center
                corners = [(cx - 6 * x + s * y, cy - 6 * y + s * x) for s in (-9, 9)]
                pygame.draw.polygon(surface, ink, [(cx + 9 * x, cy + 9 * y), *corners])
                continue
            label = self._labels[name]
            self._write(surface, label if label.isalnum() else name[0].upper(), box.center, ink)
            key = KEYS[name][0] + (" arrow" if name in DIRECTIONS else "")
            cap = self._small.render(key, True, _FAINT)
            place = cap.get_rect(center=(box.centerx, box.bottom + 18))
            pygame.draw.rect(surface, _FAINT, place.inflate(10, 8), 1, border_radius=4)
            surface.blit(cap, place)

    def _write(
        self, surface: pygame.Surface, text: str, centre: tuple[int, int], ink: tuple[int, ...]
    ) -> None:
        image = (self._large if len(text) < 4 else self._small).render(text, True, ink)
        surface.blit(image, image.get_rect(center=centre))
