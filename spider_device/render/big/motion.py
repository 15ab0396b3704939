"""Cards on their way over the big table: moves, deals, turning cards and finished runs.

A part draws on one picture again and again, and notes in it which boxes it has changed. So a frame
costs what its cards cost, however large the window is.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from PIL import Image

from spider_device.engine import DEAL, Table
from spider_device.engine.cards import KING, Card
from spider_device.engine.deals import STOCK_ROWS
from spider_device.engine.table import COLUMNS, Play, settle
from spider_device.render.big import cards
from spider_device.render.big.cascade import Cascade
from spider_device.render.big.paints import paints_for
from spider_device.render.big.table import picture_of
from spider_device.render.canvas import Box
from spider_device.render.film import CHANGED, Part, ShownTurn
from spider_device.render.theme import Look
from spider_device.ui.views import DesktopView, Style

if TYPE_CHECKING:
    from spider_device.render.big.renderer import BigRenderer

_MOVE_SECONDS = 0.18
_DROP_SECONDS = 0.07
_TURN_SECONDS = 0.14
_DEAL_SECONDS = 0.6
_FINISH_SECONDS = 0.7
# An undo takes this share of its turn's time.
_UNDO_SHARE = 0.6
# A turn of many moves, such as a finish, is hurried so as to take no longer.
_LONGEST_TURN_SECONDS = 4
# The share of a scene that passes before the last of its cards sets off.
_STAGGER = 0.65

# Gives the picture of some cards after a share of their time, and the box of it.
Flight = Callable[[float], tuple[Image.Image, Box]]


class _Scene:
    """Flights over a still table, which set off one after another."""

    def __init__(
        self,
        seconds: float,
        still: Callable[[], Image.Image],
        flights: list[Flight],
        shows_waiting: bool = False,
    ) -> None:
        """Flights that have not set off are drawn only if `shows_waiting`."""
        self.seconds, self.backwards = seconds, False
        self._draw_still, self._flights, self._shows_waiting = still, flights, shows_waiting
        self._pictures: tuple[Image.Image, Image.Image] | None = None
        # The sprites in the last frame, and where.
        self._drawn: list[tuple[Image.Image, Box]] = []

    def paint(self, share: float) -> Image.Image:
        # Drawn when it is first needed, since a press may end the animation before that.
        if self._pictures is None:
            still = self._draw_still()
            self._pictures = still, still.copy()
        still, image = self._pictures
        before = self._drawn
        self._drawn = list(self._in_the_air(1 - share if self.backwards else share))
        for _, box in before:
            image.paste(still.crop((box.x, box.y, box.right, box.bottom)), box[:2])
        for sprite, box in self._drawn:
            image.paste(sprite, box[:2], sprite)
        # Cards that lie as they lay have changed nothing.
        old, new = ({(id(sprite), box) for sprite, box in each} for each in (before, self._drawn))
        image.info[CHANGED] = list({box for _, box in old ^ new})
        return image

    def _in_the_air(self, share: float) -> Iterator[tuple[Image.Image, Box]]:
        last = len(self._flights) - 1
        stagger = _STAGGER if last else 0
        flown = [
            (share - stagger * index / max(last, 1)) / (1 - stagger) for index in range(last + 1)
        ]
        waiting = [flight for flight, its in zip(self._flights, flown, strict=True) if its < 0]
        if self._shows_waiting:
            yield from (flight(0) for flight in reversed(waiting))
        yield from (
            flight(min(its, 1))
            for flight, its in zip(self._flights, flown, strict=True)
            if its >= 0
        )


def parts(renderer: "BigRenderer", turn: ShownTurn, view: DesktopView, style: Style) -> list[Part]:
    """`view` has the table as it is afterwards."""
    stage = _Stage(renderer, view, style)
    tables = accumulate(turn.moves, Table.play, initial=turn.before)
    scenes = []
    for before, move in zip(tables, turn.moves, strict=False):
        slide, *aftermath = stage.scenes(before, move, turn.dragged)
        # A stack is many moves, and the pointer has carried all of it there already.
        scenes += aftermath if turn.dragged and len(turn.moves) > 1 else [slide, *aftermath]
    hurry = _LONGEST_TURN_SECONDS / max(_LONGEST_TURN_SECONDS, sum(s.seconds for s in scenes))
    for scene in scenes:
        scene.seconds *= hurry * (_UNDO_SHARE if turn.back else 1)
        scene.backwards = turn.back
    if turn.back:
        return [*reversed(scenes)]
    return [*scenes, stage.cascade()] if view.table.table.won else [*scenes]


class _Stage:
    """Makes the scenes for one view."""

    def __init__(self, renderer: "BigRenderer", view: DesktopView, style: Style) -> None:
        self._still = partial(renderer.without, view, style)
        self._geometry, self._paints, self._view = renderer.geometry(view), paints_for(style), view

    def scenes(self, before: Table, move: Play, drag: tuple[int, int] | None) -> Iterator[_Scene]:
        """The cards slide, and then any finished runs leave, and any cards turn up."""
        landed = _landed(before, move)
        yield (
            self._deal(landed)
            if move == DEAL
            else self._move(before, landed, move.source, move.target, move.count, drag)
        )
        # Under a remark the table may be a plan's, whose hidden cards are not known.
        if self._view.table.remark:
            return
        after = settle(landed)
        emptied = [at for at in range(COLUMNS) if len(after.columns[at]) < len(landed.columns[at])]
        if emptied:
            yield self._finish(landed, emptied)
        turned = [at for at in range(COLUMNS) if after.face_down[at] < landed.face_down[at]]
        if turned:
            yield _Scene(
                _TURN_SECONDS,
                partial(self._still, after, dict.fromkeys(turned, 1)),
                [self._turning(after, at) for at in turned],
                shows_waiting=True,
            )

    def cascade(self) -> Cascade:
        table = self._view.table.table
        return Cascade(partial(self._still, table, {}), table.finished, self._geometry, self._face)

    def _move(
        self,
        before: Table,
        landed: Table,
        source: int,
        target: int,
        count: int,
        drag: tuple[int, int] | None,
    ) -> _Scene:
        length = len(landed.columns[target])
        sprite, end = picture_of(
            landed, target, range(length - count, length), self._geometry, self._paints
        )
        start = self._geometry.card_box(before, source, -count).inset(-self._geometry.card.margin)
        start = end._replace(x=start.x, y=start.y).moved(*drag or (0, 0))
        still = partial(self._still, landed, {target: count})
        return _Scene(_DROP_SECONDS if drag else _MOVE_SECONDS, still, [_glide(sprite, start, end)])

    def _deal(self, landed: Table) -> _Scene:
        stock = self._geometry.stock_box(min(len(landed.stock) // COLUMNS, STOCK_ROWS - 1))
        flights = []
        for column, column_cards in enumerate(landed.columns):
            end = self._geometry.card_box(landed, column, -1)
            sprite, end = self._face(column_cards[-1], end.x, end.y)
            flights.append(_glide(sprite, stock, end))
        return _Scene(
            _DEAL_SECONDS, partial(self._still, landed, dict.fromkeys(range(COLUMNS), 1)), flights
        )

    def _finish(self, landed: Table, columns: list[int]) -> _Scene:
        """Each run goes to its slot card by card, from the ace up."""
        flights = []
        for slot, column in enumerate(columns, len(landed.finished)):
            end = self._geometry.slot_box(slot)
            for index in range(-1, -KING - 1, -1):
                start = self._geometry.card_box(landed, column, index)
                flights.append(
                    _glide(*self._face(landed.columns[column][index], start.x, start.y), end)
                )
        absent: Mapping[int, int] = dict.fromkeys(columns, KING)
        return _Scene(
            _FINISH_SECONDS, partial(self._still, landed, absent), flights, shows_waiting=True
        )

    def _turning(self, after: Table, column: int) -> Flight:
        """The back narrows to nothing, and the face widens."""
        at = self._geometry.card_box(after, column, -1)
        front, box = self._face(after.columns[column][-1], at.x, at.y)
        back = cards.back(self._geometry.card, self._paints)

        def flight(share: float) -> tuple[Image.Image, Box]:
            width = max(1, round(box.width * abs(1 - 2 * share)))
            sprite = (back if share < 0.5 else front).resize(
                (width, box.height), Image.Resampling.NEAREST
            )
            return sprite, box._replace(x=box.x + (box.width - width) // 2, width=width)

        return flight

    def _face(self, card: Card, x: int, y: int) -> tuple[Image.Image, Box]:
        size = self._geometry.card
        sprite = cards.front(card, size, size.rank_height, Look.FREE, self._paints)
        return sprite, size.box_at(x, y).inset(-size.margin)


def _glide(sprite: Image.Image, start: Box, end: Box) -> Flight:
    """From one box to another, which may be of another size. It slows down as it arrives."""

    def flight(share: float) -> tuple[Image.Image, Box]:
        eased = 1 - (1 - share) ** 3
        box = Box(*(round(a + (b - a) * eased) for a, b in zip(start, end, strict=True)))
        size = (box.width, box.height)
        return sprite if size == sprite.size else sprite.resize(size, Image.Resampling.NEAREST), box

    return flight


def _landed(before: Table, move: Play) -> Table:
    """The table when the cards have come down, and nothing has yet turned up or left."""
    if move == DEAL:
        dealt = zip(before.columns, before.stock, strict=False)
        return before._replace(
            columns=tuple((*column, card) for column, card in dealt), stock=before.stock[COLUMNS:]
        )
    columns = list(before.columns)
    columns[move.target] += columns[move.source][-move.count :]
    columns[move.source] = columns[move.source][: -move.count]
    return before._replace(columns=tuple(columns))
