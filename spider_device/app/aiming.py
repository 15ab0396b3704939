"""What a finger aims at. It is wider than a card, so the nearest sensible target takes a miss."""

from collections.abc import Iterator, Sequence
from math import hypot
from typing import NamedTuple

from spider_device.app.pointer import target_at
from spider_device.buttons import Press
from spider_device.plane import Box, Pixel
from spider_device.render.canvas import Place
from spider_device.ui.controls import Controls
from spider_device.ui.events import Drag, Input, Tap
from spider_device.ui.views import STOCK, Spot

# How far beside a column a touch can be meant for it, as a share of its width. The middle of a
# column is out of its neighbours' reach, so that an illegal move is refused, and not made another.
_BESIDE_A_COLUMN = 0.32
# In millimetres, how far outside a key, a row or the stock.
_BESIDE_A_KEY = 3.0
# A column can be hit anywhere, so a touch that is more millimetres above or below counts no worse.
_FAR = 4.0
# A part of a run is seldom meant, so only this share of its card's height is surely its own.
_CORE = 0.15


class _Card(NamedTuple):
    """A card that may be meant, and the square of the millimetres by which it was missed."""

    miss: float
    spot: Spot


class Aim:
    """Finds what touches are meant for, on one picture."""

    def __init__(self, places: Sequence[Place], hand: Controls | None, pixel_mm: float) -> None:
        """Aim at these places. `hand` is given if they are a table whose cards can be moved."""
        self._places, self._hand, self._pixel_mm = places, hand, pixel_mm
        self._columns: dict[int, Box] = {}
        self._cards: dict[Spot, Box] = {}
        for box, target, _ in places:
            if isinstance(target, Spot) and target.index is not None:
                self._cards[target] = box
            elif isinstance(target, Spot) and target.column != STOCK:
                self._columns.setdefault(target.column, box)

    def tap(self, point: Pixel, at: float | None) -> Input:
        """Return the event for a tap: on a key in reach, else a card, else what is under it."""
        target = self._key_near(point) or self._card_for_a_tap(point) or self._under(point)
        if target is None or isinstance(target, Spot):
            return Tap(target, at)
        return target._replace(at=at) if isinstance(target, Press) else target

    def picked_up(self, point: Pixel) -> Spot | None:
        """Return the card that a drag from here picks up: the nearest with a move, or else any."""
        hand = self._hand
        if hand is None or not self._is_at_the_columns(point):
            return None
        cards = sorted(self._cards_near(point))
        with_a_move = (card.spot for card in cards if hand.targets_for(card.spot))
        return next(with_a_move, cards[0].spot if cards else None)

    def drag(self, start: Pixel, end: Pixel) -> Drag | None:
        """Return the legal move that is nearest at both ends, or else a drop to be refused.

        None if the drag began on no card.
        """
        carried, under = self.picked_up(start), self._under(end)
        if carried is None or self._hand is None:
            return None
        moves = [
            (card.miss + self._miss_of_drop(column, end), card.spot, column)
            for card in self._cards_near(start)
            for column in self._hand.targets_for(card.spot)
            if self._reaches(column, end) and self._is_below_the_top(end)
        ]
        # Cards that are brought back to their own column stay there.
        is_home = abs(end[0] - start[0]) < self._columns[carried.column].width * _BESIDE_A_COLUMN
        if is_home:
            return Drag(carried, None)
        if not moves:
            return Drag(carried, under if isinstance(under, Spot) else None)
        _, card, column = min(moves)
        return Drag(card, Spot(column))

    @property
    def _key_reach(self) -> float:
        """How many pixels outside a key, a row or the stock a touch still counts for it."""
        return _BESIDE_A_KEY / self._pixel_mm

    def _is_at_the_columns(self, point: Pixel) -> bool:
        """Return whether a point is on the columns, between them or a little above them.

        Above counts, since the first card may lie at the very top.
        """
        under = self._under(point)
        return self._is_below_the_top(point) and (under is None or self._is_on_the_columns(under))

    def _is_below_the_top(self, point: Pixel) -> bool:
        """Return whether a point is below the columns' top, or within a key's reach of it."""
        return point[1] >= self._columns[0].y - self._key_reach

    def _under(self, point: Pixel) -> Spot | Input | None:
        return target_at(*point, self._places)

    def _key_near(self, point: Pixel) -> Spot | Input | None:
        """Return the nearest key, row or stock in reach, or None if the touch is on a card."""
        under = self._under(point)
        if under is not None and not self._is_on_the_columns(under):
            return under
        if isinstance(under, Spot) and under.index is not None:
            return None
        keys = [place for place in self._places if not self._is_on_the_columns(place.target)]
        nearest = min(keys, key=lambda key: _distance(key.box, point), default=None)
        is_in_reach = nearest and _distance(nearest.box, point) <= self._key_reach
        return nearest.target if nearest and is_in_reach else None

    def _is_on_the_columns(self, target: Spot | Input) -> bool:
        return self._hand is not None and isinstance(target, Spot) and target.column != STOCK

    def _card_for_a_tap(self, point: Pixel) -> Spot | None:
        """Return the card or the column that a tap is meant for, or None if none is near."""
        hand, under = self._hand, self._under(point)
        if hand is None or not self._is_at_the_columns(point):
            return None
        touched = under if isinstance(under, Spot) else None
        # A tap on the target of lifted cards puts them there.
        if hand.lifted and touched and touched.column == hand.lifted.target:
            return touched
        cards = [card.spot for card in sorted(self._cards_near(point))]
        if with_a_move := next(filter(hand.targets_for, cards), None):
            return with_a_move
        # A card with no move is still better than its column, since a notice then says why.
        if touched and touched.index is None:
            return next((card for card in cards if card.column == touched.column), None)
        return None

    def _cards_near(self, point: Pixel) -> Iterator[_Card]:
        """Yield the cards that can be lifted, in the columns that a touch here reaches."""
        assert self._hand
        for spot, box in self._cards.items():
            if self._reaches(spot.column, point) and self._hand.can_lift(spot):
                assert spot.index is not None
                run = self._hand.table.movable(spot.column)
                is_a_part = len(self._hand.table.columns[spot.column]) - spot.index < run
                yield _Card(self._miss(box, point, is_a_part), spot)

    def _miss_of_drop(self, column: int, point: Pixel) -> float:
        """Return by how much a drop here misses a column's last card, as `_miss` counts it."""
        last = Spot(column, len(self._hand.table.columns[column]) - 1 if self._hand else 0)
        whole = self._columns[column]
        return self._miss(self._cards.get(last, whole._replace(height=whole.width)), point)

    def _miss(self, box: Box, point: Pixel, is_a_part: bool = False) -> float:
        """Return the square of the millimetres by which a touch misses a card.

        Across is from the card's middle, and down from its nearest edge. Down counts for no more
        than `_FAR`, and is a little more for a card that would split its run.
        """
        x, y = point
        across = (x - box.x - box.width / 2) * self._pixel_mm
        down = float(max(box.y - y, y - box.bottom + 1, 0))
        if is_a_part:
            down += (1 - _CORE) * min(box.height, box.width / 2) / 2
        down *= self._pixel_mm
        return across**2 + (_FAR * down) ** 2 / (_FAR**2 + down**2)

    def _reaches(self, column: int, point: Pixel) -> bool:
        """Return whether a touch is near enough to a column, sideways, to be meant for it."""
        box = self._columns[column]
        return abs(point[0] - box.x - box.width / 2) <= box.width * (0.5 + _BESIDE_A_COLUMN)


def _distance(box: Box, point: Pixel) -> float:
    """Return how many pixels a point is outside a box."""
    x, y = point
    return hypot(max(box.x - x, x - box.right + 1, 0), max(box.y - y, y - box.bottom + 1, 0))
