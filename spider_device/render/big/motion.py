"""Cards on their way over the big table: moves, deals, turning cards, finished runs and the win.

A part draws on one picture again and again, and notes in it which boxes it has changed. So a frame
costs what its cards cost, however large the window is.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

from PIL import Image

from spider_device.engine import DEAL, Table
from spider_device.engine.cards import KING, RANKS, Card
from spider_device.engine.table import COLUMNS, Play, settle
from spider_device.render.big import cards
from spider_device.render.big.paints import paints_for
from spider_device.render.big.table import picture_of
from spider_device.render.canvas import Box
from spider_device.render.film import CHANGED, Part, Turn
from spider_device.render.theme import Look
from spider_device.ui.views import DesktopView, Style

if TYPE_CHECKING:
    from spider_device.render.big.renderer import BigRenderer

_MOVE_SECONDS, _DROP_SECONDS, _TURN_SECONDS, _DEAL_SECONDS, _FINISH_SECONDS = (
    0.18,
    0.07,
    0.14,
    0.6,
    0.7,
)
# A turn of many moves, such as a finish, is hurried so as to take no longer.
_LONGEST_TURN_SECONDS = 4
# The share of a scene that passes before the last of its cards sets off.
_STAGGER = 0.65
_CASCADE_SECONDS, _CASCADE_STEPS, _STEPS_BETWEEN_LEAPS = 4, 240, 16

# Gives the picture of some cards after a share of their time, and the box of it.
Flight = Callable[[float], tuple[Image.Image, Box]]


class _Scene:
    """Flights over a still table, which set off one after another."""

    def __init__(
        self,
        seconds: float,
        still: Callable[[], Image.Image],
        flights: list[Flight],
        waiting_show: bool = False,
    ) -> None:
        """Flights that have not set off are drawn only if `waiting_show`."""
        self.seconds, self.backwards = seconds, False
        self._draw_still, self._flights, self._waiting_show = still, flights, waiting_show
        self._pictures: tuple[Image.Image, Image.Image] | None = None
        self._covered: list[Box] = []

    def paint(self, share: float) -> Image.Image:
        # Drawn when it is first needed, since a press may end the animation before that.
        if self._pictures is None:
            still = self._draw_still()
            self._pictures = still, still.copy()
        still, image = self._pictures
        before, self._covered = self._covered, []
        for box in before:
            image.paste(still.crop((box.x, box.y, box.right, box.bottom)), box[:2])
        for sprite, box in self._in_the_air(1 - share if self.backwards else share):
            image.paste(sprite, box[:2], sprite)
            self._covered.append(box)
        # Cards that lie where they lay have changed nothing.
        image.info[CHANGED] = list(set(before) ^ set(self._covered))
        return image

    def _in_the_air(self, share: float) -> Iterator[tuple[Image.Image, Box]]:
        last = len(self._flights) - 1
        stagger = _STAGGER if last else 0
        flown = [
            (share - stagger * index / max(last, 1)) / (1 - stagger) for index in range(last + 1)
        ]
        waiting = [flight for flight, its in zip(self._flights, flown, strict=True) if its < 0]
        if self._waiting_show:
            yield from (flight(0) for flight in reversed(waiting))
        yield from (
            flight(min(its, 1))
            for flight, its in zip(self._flights, flown, strict=True)
            if its >= 0
        )


class _Cascade:
    """After a win the finished runs leap off their slots, bounce, and leave trails."""

    seconds = _CASCADE_SECONDS

    def __init__(
        self, still: Callable[[], Image.Image], steps: list[list[tuple[Image.Image, Box]]]
    ) -> None:
        self._draw_still, self._steps, self._done = still, steps, 0
        self._image: Image.Image | None = None

    def paint(self, share: float) -> Image.Image:
        self._image = image = self._image or self._draw_still()
        due = [
            each
            for step in self._steps[self._done : round(share * len(self._steps))]
            for each in step
        ]
        self._done = round(share * len(self._steps))
        for sprite, box in due:
            image.paste(sprite, box[:2], sprite)
        image.info[CHANGED] = [box for _, box in due]
        return image


def parts(renderer: "BigRenderer", turn: Turn, view: DesktopView, style: Style) -> list[Part]:
    """`view` has the table as it is afterwards."""
    stage = _Stage(renderer, view, style)
    tables = accumulate(turn.moves, Table.play, initial=turn.before)
    drag = turn.dragged if len(turn.moves) == 1 else None
    if turn.dragged and len(turn.moves) > 1:
        # The pointer has carried a whole stack there already.
        return []
    scenes = [
        scene
        for before, move in zip(tables, turn.moves, strict=False)
        for scene in stage.scenes(before, move, drag)
    ]
    hurry = min(1, _LONGEST_TURN_SECONDS / sum(scene.seconds for scene in scenes))
    for scene in scenes:
        scene.seconds *= hurry * (0.6 if turn.back else 1)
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
        landed = _landed(before, move)
        yield (
            self._deal(landed)
            if move == DEAL
            else self._move(before, landed, move.source, move.target, move.count, drag)
        )
        # A watched plan turns no card, since that is not known.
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
                waiting_show=True,
            )

    def cascade(self) -> _Cascade:
        table, geometry = self._view.table.table, self._geometry
        steps: list[list[tuple[Image.Image, Box]]] = [[] for _ in range(_CASCADE_STEPS)]
        for slot, suit in enumerate(table.finished):
            width, floor = (
                geometry.card.width,
                geometry.floor - geometry.card.height - geometry.card.margin,
            )
            x, y, fall = float(geometry.slot_box(slot).x), float(geometry.top), 0.0
            # Each has a pace of its own, so that the trails fan out.
            across = geometry.box.width / (95 + 17 * (slot * 3 % 8))
            for age, step in enumerate(steps[(7 - slot) * _STEPS_BETWEEN_LEAPS :]):
                x, y, fall = x - across, y + fall, fall + geometry.box.height / 1100
                if y > floor:
                    y, fall = floor, -0.78 * fall
                if x < -width:
                    break
                if age % 2 == 0:
                    step.append(self._face(RANKS[-1 - age // 10 % KING] + suit, round(x), round(y)))
        return _Cascade(partial(self._still, table, {}), steps)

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
        stock, flights = self._geometry.stock_box(min(len(landed.stock) // COLUMNS, 4)), []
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
            _FINISH_SECONDS, partial(self._still, landed, absent), flights, waiting_show=True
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
        sprite = cards.face(card, size, size.rank_height, Look.FREE, self._paints)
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
