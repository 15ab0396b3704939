"""A modelled finger on the 2.8" panel: how often it gets its move, and what a drag sends."""

import random
from collections.abc import Iterator
from itertools import count, islice
from statistics import median

from spider_device.app.app import App
from spider_device.app.finger import Finger
from spider_device.bench import rig
from spider_device.bench.report import Plan, Report
from spider_device.boards.board import Board
from spider_device.boards.calibration import Calibration
from spider_device.boards.config import load_board
from spider_device.coach.solver import solve
from spider_device.engine import DEAL, Game, Move
from spider_device.engine.table import Play
from spider_device.plane import Box, Point
from spider_device.player.changes import Redo, Undo
from spider_device.ui import choices
from spider_device.ui.events import ToTable
from spider_device.ui.views import STOCK, Spot

_TOUCHES, _FEW_TOUCHES = 2000, 30
# Standard deviations along each axis, in millimetres: of where a finger lands, and of each sample.
_SPREAD, _JITTER = 1.5, 0.3
_SECONDS_APART = 0.01
# The samples while it rests, at each end, and on its way.
_RESTING, _UNDER_WAY = 5, 12
_SAMPLES_A_FRAME = 3
_IN_PIXELS = Calibration(1, 0, 0, 0, 1, 0)
_HEAD = ("Figure", "Of", "Measured")


def measure(plan: Plan) -> Report:
    board, frames = load_board("pitft-2.8"), list[int]()
    rows = []
    for way, taps in (
        ("Dragging every move", False),
        ("Tapping whole runs that go to their best target", True),
    ):
        wanted = _FEW_TOUCHES if plan.quick else _TOUCHES
        right = sum(islice(_touches(board, plan, frames, taps=taps), wanted))
        rows.append([f"{way}: made right", str(wanted), f"{right / wanted:.1%}"])
    whole = board.width * board.height * board.pixel_bytes
    sent = f"{median(frames) / whole:.1%} of a whole one"
    rows.append(["Median frame of a drag of one card", str(len(frames)), sent])
    return Report(f"The solver's moves, by a finger with a spread of {_SPREAD} mm", _HEAD, rows)


def _touches(board: Board, plan: Plan, frames: list[int], *, taps: bool) -> Iterator[bool]:
    """Whether each move of ever new games is made right. The drags' bytes go to `frames`."""
    for number in count(plan.deals[0]):
        game = Game.numbered(plan.suits[number % len(plan.suits)], number)
        with rig.playing(board, game) as app:
            player = _Player(app, random.Random(number), frames, taps)
            moves = solve(game.table).moves
            outcomes = [player.make(move) for move in moves[: _FEW_TOUCHES if plan.quick else None]]
        yield from outcomes


class _Player:
    """It aims at a card's middle. With `taps`, it taps a whole run whose best target is wanted."""

    def __init__(self, app: App, chance: random.Random, frames: list[int], taps: bool) -> None:
        self._taps = taps
        self._app, self._chance, self._frames = app, chance, frames
        self._finger = Finger(app, lambda: _IN_PIXELS)

    def make(self, move: Play) -> bool:
        """Whether the touch has made the move. It is made in any case."""
        app, game = self._app, self._app.session.game
        table, turns = game.table, game.history.played
        start, end = self._aim(move)
        counts_bytes = isinstance(move, Move) and move.count == 1 and end is not None
        for index, point in enumerate(self._samples(start, end)):
            app.advance(app.idle.now + _SECONDS_APART)
            self._finger.add(app.idle.now, point)
            if counts_bytes and index % _SAMPLES_A_FRAME == 0:
                self._finger.follow()
                self._frames += filter(None, [rig.show(app)])
        self._finger.lift()
        app.advance(app.idle.now + rig.SECONDS_A_PRESS)
        is_right = game.table == table.play(move)
        if not is_right:
            app.session.navigate(ToTable())
            if game.history.played > turns:
                app.carry_out([Undo()])
            elif game.history.played < turns:
                app.carry_out([Redo()])
            app.carry_out(app.session.controls.play(move))
        rig.show(app)
        return is_right

    def _aim(self, move: Play) -> tuple[Box, Box | None]:
        """Where the finger is to come down, and for a drag, where it is to lift."""
        table = self._app.session.game.table
        boxes = {place.target: place.box for place in reversed(self._app.places())}
        if move == DEAL:
            return boxes[Spot(STOCK)], None
        card = Spot(move.source, len(table.columns[move.source]) - move.count)
        # A card inside a folded run has no place. The run's last card stands in for it.
        start = boxes.get(card) or boxes[Spot(move.source, len(table.columns[move.source]) - 1)]
        targets = self._app.session.controls.targets_for(card)
        best = choices.best_of(table, [move._replace(target=target) for target in targets])
        if self._taps and best == move and move.count == table.movable(move.source):
            return start, None
        empty = boxes[Spot(move.target)]._replace(height=start.width)
        return start, boxes.get(Spot(move.target, len(table.columns[move.target]) - 1), empty)

    def _samples(self, start: Box, end: Box | None) -> Iterator[Point]:
        """The first and the last are wild."""
        x, y = self._landing(start)
        to_x, to_y = self._landing(end) if end else (x, y)
        on_its_way = [step / _UNDER_WAY for step in range(_UNDER_WAY)] if end else []
        yield self._anywhere()
        for share in (*[0] * _RESTING, *on_its_way, *[1] * _RESTING):
            yield self._near((x + (to_x - x) * share, y + (to_y - y) * share), _JITTER)
        yield self._anywhere()

    def _landing(self, box: Box) -> Point:
        return self._near((box.x + box.width / 2, box.y + box.height / 2), _SPREAD)

    def _near(self, point: Point, millimetres: float) -> Point:
        pixels, (x, y) = millimetres / self._app.board.pixel_mm, point
        return self._chance.gauss(x, pixels), self._chance.gauss(y, pixels)

    def _anywhere(self) -> Point:
        width, height = self._app.board.size
        return self._chance.uniform(0, width), self._chance.uniform(0, height)
