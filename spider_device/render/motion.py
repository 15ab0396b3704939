"""Cards on their way: what a move, a deal and a finished run look like in between."""

from typing import NamedTuple

from PIL import Image

from spider_device.engine import DEAL, Move, Table
from spider_device.engine.cards import Cards, suit_of
from spider_device.engine.table import COLUMNS, Play
from spider_device.render import folding, header
from spider_device.render.cards import whole_cards
from spider_device.render.layout import Layout
from spider_device.render.theme import Theme

Point = tuple[int, int]

_MOVE_SECONDS = 0.13
_DEAL_SECONDS = 0.28
_FINISH_SECONDS = 0.25
# In a deal, each card sets off one such step of the time after the one before.
_STEPS_IN_A_DEAL = 25
_STOCK = (header.STOCK_LEFT, 2)
# Of a longer run, only this many cards are seen to move.
_MOST_SHOWN = 3


class Flight(NamedTuple):
    """The picture of some cards, and the straight line that its top left corner follows."""

    sprite: Image.Image
    start: Point
    end: Point
    # The share of the scene's time that passes before it sets off.
    delay: float = 0

    def position(self, share: float) -> Point:
        """Where it is after this share of its own time. It slows down as it arrives."""
        eased = 1 - (1 - share) ** 2
        (x, y), (end_x, end_y) = self.start, self.end
        return round(x + (end_x - x) * eased), round(y + (end_y - y) * eased)


class Scene(NamedTuple):
    """Flights that are made together, in the order in which they set off."""

    seconds: float
    # What lies still meanwhile.
    table: Table
    flights: list[Flight]

    @property
    def pixels(self) -> int:
        """The most that a frame changes: where each card was, and where it is."""
        return 2 * sum(flight.sprite.width * flight.sprite.height for flight in self.flights)

    def draw(self, image: Image.Image, share: float) -> None:
        """Draw the cards that have set off, as they are after this share of the scene's time."""
        # All flights take equally long, and the last ends with the scene.
        in_the_air = 1 - self.flights[-1].delay
        for flight in self.flights:
            if share >= flight.delay:
                flown = min((share - flight.delay) / in_the_air, 1)
                image.paste(flight.sprite, flight.position(flown))


def scenes(before: Table, move: Play, layout: Layout, theme: Theme) -> list[Scene]:
    """The scene of a move, and then that of the runs that it finishes, if there are any."""
    after = before.play(move)
    arriving: dict[int, Cards]
    if move == DEAL:
        arriving = {column: (card,) for column, card in enumerate(before.stock[:COLUMNS])}
        played = _deal_scene(before, layout, theme)
    else:
        source, target, count = move
        arriving = {target: before.columns[source][-count:]}
        played = _move_scene(before, move, layout, theme)
    finished = _finished_suits(before, arriving, after)
    if not finished:
        return [played]
    return [played, _finish_scene(before, after, finished, layout, theme)]


def _move_scene(before: Table, move: Move, layout: Layout, theme: Theme) -> Scene:
    source, target, count = move
    columns = list(before.columns)
    cards = columns[source][-count:]
    columns[source] = columns[source][:-count]
    still = before._replace(columns=tuple(columns))
    start, end = _landing(still, source, layout), _landing(still, target, layout)
    return Scene(_MOVE_SECONDS, still, [Flight(_sprite(cards, layout, theme), start, end)])


def _deal_scene(before: Table, layout: Layout, theme: Theme) -> Scene:
    flights = []
    for column, card in enumerate(before.stock[:COLUMNS]):
        sprite, end = _sprite((card,), layout, theme), _landing(before, column, layout)
        flights.append(Flight(sprite, _STOCK, end, delay=column / _STEPS_IN_A_DEAL))
    return Scene(_DEAL_SECONDS, before._replace(stock=before.stock[COLUMNS:]), flights)


def _finish_scene(
    before: Table, after: Table, finished: dict[int, str], layout: Layout, theme: Theme
) -> Scene:
    """The king of each finished run flies from its column to its slot."""
    flights = []
    for slot, (column, suit) in enumerate(finished.items(), len(before.finished)):
        king = _sprite(("K" + suit,), layout, theme)
        end = (header.slot_x(slot, layout) - layout.card_width // 4, 0)
        flights.append(Flight(king, _landing(after, column, layout), end))
    return Scene(_FINISH_SECONDS, after._replace(finished=before.finished), flights)


def _finished_suits(before: Table, arriving: dict[int, Cards], after: Table) -> dict[int, str]:
    """The suit of each run that the arriving cards have finished, by its column."""
    suits = {}
    for column, cards in arriving.items():
        if len(after.columns[column]) < len(before.columns[column]) + len(cards):
            suits[column] = suit_of(cards[0])
    return suits


def _sprite(cards: Cards, layout: Layout, theme: Theme) -> Image.Image:
    return whole_cards(cards[-_MOST_SHOWN:], layout, theme).image


def _landing(table: Table, column: int, layout: Layout) -> Point:
    """Where a card put on this column comes to lie. It covers the last card's foot."""
    fitted = folding.fit(table.face_up(column), table.face_down[column], layout)
    height = fitted.height - 1 - sum(block.foot for block in fitted.blocks)
    lowest = layout.column_height - layout.card_width
    return layout.column_x(column), layout.table_top + min(height, lowest)
