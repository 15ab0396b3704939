"""Cards on their way: what a move, a deal, a finished run and a win look like in between."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from spider_device.engine import DEAL, Table
from spider_device.engine.cards import RANKS, Cards
from spider_device.engine.table import COLUMNS, Play
from spider_device.render import folding, header
from spider_device.render.cards import whole_cards
from spider_device.render.layout import Layout
from spider_device.render.theme import Theme

Point = tuple[float, float]
_MOST_SHOWN = 3


class Flight(NamedTuple):
    sprite: Image.Image
    start: Point
    end: Point
    # The part of the scene's time that passes before it sets off.
    delay: float = 0


class Scene(NamedTuple):
    seconds: float
    # What lies still meanwhile.
    table: Table
    flights: list[Flight]

    @property
    def pixels(self) -> int:
        """The most that a frame changes: where each card was, and where it is."""
        return 2 * sum(flight.sprite.width * flight.sprite.height for flight in self.flights)

    def draw(self, image: Image.Image, share: float) -> None:
        for sprite, (x0, y0), (x1, y1), delay in self.flights:
            gone = min(max(share - delay, 0) / (1 - self.flights[-1].delay), 1)
            eased = 1 - (1 - gone) ** 2
            if share >= delay:
                image.paste(sprite, (round(x0 + (x1 - x0) * eased), round(y0 + (y1 - y0) * eased)))


def scenes(before: Table, move: Play, layout: Layout, theme: Theme) -> Iterator[Scene]:
    after, columns = before.play(move), list(before.columns)
    if move == DEAL:
        arriving: dict[int, Cards] = {
            index: (card,) for index, card in enumerate(before.stock[:COLUMNS])
        }
        flights = [
            Flight(_sprite(cards, layout, theme), (2, 2), _foot(before, index, layout), index / 25)
            for index, cards in arriving.items()
        ]
        yield Scene(0.28, before._replace(stock=after.stock), flights)
    else:
        source, target, count = move
        arriving, columns[source] = {target: columns[source][-count:]}, columns[source][:-count]
        left = before._replace(columns=tuple(columns))
        path = (_foot(left, source, layout), _foot(left, target, layout))
        yield Scene(0.13, left, [Flight(_sprite(arriving[target], layout, theme), *path)])
    done = [i for i, cards in arriving.items() if len(after.columns[i]) < len(columns[i] + cards)]
    flights = [
        Flight(
            _sprite(("K" + arriving[index][0][1],), layout, theme),
            _foot(after, index, layout),
            (header.slot_x(place, layout) - layout.card_width // 4, 0),
        )
        for place, index in enumerate(done, len(before.finished))
    ]
    if flights:
        yield Scene(0.25, after._replace(finished=before.finished), flights)


def cascade(
    finished: tuple[str, ...], layout: Layout, theme: Theme
) -> list[list[tuple[Image.Image, Point]]]:
    """For each frame, the cards to add. The runs leap off their places, and leave trails."""
    floor = layout.height - layout.footer_height - _sprite(("KS",), layout, theme).height
    gravity = floor / 220
    frames: list[list[tuple[Image.Image, Point]]] = [[] for _ in range(110)]
    for place, suit in enumerate(finished):
        x, y, fall = float(header.slot_x(place, layout)), float(layout.header_height), 0.0
        drift = -layout.width / 130 * (1.4 + math.sin(place * 2.4) * 0.7)
        for age, frame in enumerate(frames[(len(finished) - 1 - place) * 7 :]):
            x, y, fall = x + drift, min(y + fall, floor), fall + gravity
            if y == floor:
                fall *= -0.72
            if x > -layout.card_width:
                card = RANKS[::-1][age // 4 % len(RANKS)] + suit
                frame.append((_sprite((card,), layout, theme), (x, y)))
    return frames


def _sprite(cards: Cards, layout: Layout, theme: Theme) -> Image.Image:
    return whole_cards(cards[-_MOST_SHOWN:], layout, theme).image


def _foot(table: Table, column: int, layout: Layout) -> Point:
    """Where a card put on this column comes to lie."""
    fitted = folding.fit(table.face_up(column), table.face_down[column], layout)
    height = fitted.height - 1 - sum(block.foot for block in fitted.blocks)
    lowest = layout.column_height - layout.card_width
    return layout.column_x(column), layout.table_top + min(height, lowest)
