"""Bytes and CPU for each press of a whole game, beside stock luma."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from statistics import median
from typing import NamedTuple

from luma.core.interface.serial import spi
from luma.lcd.device import st7789
from PIL import Image

from spider_device.app.app import App
from spider_device.app.notices import PASSING_SECONDS
from spider_device.bench import rig
from spider_device.bench.pressing import presses_for
from spider_device.bench.report import Plan, Report, percentile, progress
from spider_device.bench.standin.spidev import SpiDev
from spider_device.boards.board import Board
from spider_device.boards.config import load_board
from spider_device.buttons import Press
from spider_device.engine import DEAL, Game
from spider_device.engine.table import Play
from spider_device.pins.devices import Outputs

_HEAD = ("Board", "Step bytes", "Move bytes", "Step CPU", "p99 CPU", "Idle B/s", "Asleep B", "luma")
_QUICK_MOVES = 30


class _Cost(NamedTuple):
    """What one picture took: bytes on the bus, and seconds of CPU."""

    sent: int
    seconds: float


class _Kind(Enum):
    """What a press does: it steps the cursor, puts cards down, or anything else."""

    STEP = auto()
    MOVE = auto()
    OTHER = auto()


def measure(plan: Plan) -> Report:
    rows = [_board_row(load_board(name), plan) for name in progress("panels", plan.boards)]
    title = "Each press of a won four-suit game, against stock luma's st7789.display()"
    return Report(title, _HEAD, rows)


def _board_row(board: Board, plan: Plan) -> list[str]:
    won = rig.won_game()
    moves = won.moves[:_QUICK_MOVES] if plan.quick else won.moves
    ours: dict[_Kind, list[_Cost]] = defaultdict(list)
    lumas: list[_Cost] = []
    with rig.playing(board, Game(won.start, won.suits)) as app, _stock_luma(board) as luma_frame:
        for move in moves:
            # Turn about, so that a busy spell weighs on both.
            lumas.append(luma_frame())
            for kind, cost in _make_move(app, move):
                ours[kind].append(cost)
        idle, asleep = _idle_bytes(app)
    luma = _Cost(lumas[0].sent, median(cost.seconds for cost in lumas))
    all_seconds = [cost.seconds for costs in ours.values() for cost in costs]
    return [
        board.name,
        _bytes_cell(median(cost.sent for cost in ours[_Kind.STEP]), luma),
        _bytes_cell(median(cost.sent for cost in ours[_Kind.MOVE]), luma),
        _cpu_cell(median(cost.seconds for cost in ours[_Kind.STEP]), luma),
        _cpu_cell(percentile(all_seconds, 0.99), luma),
        f"{idle:.0f}",
        str(asleep),
        f"{luma.sent:,} B, {luma.seconds * 1000:.2f} ms",
    ]


def _bytes_cell(sent: float, luma: _Cost) -> str:
    return f"{sent:,.0f} ({sent / luma.sent:.1%})"


def _cpu_cell(seconds: float, luma: _Cost) -> str:
    return f"{seconds * 1000:.2f} ms ({seconds / luma.seconds:.2f}x)"


def _make_move(app: App, move: Play) -> Iterator[tuple[_Kind, _Cost]]:
    """Press the buttons for a move. Yields what each press did, and what it cost."""
    session = app.session
    for press in presses_for(session.controls, session.pad, move):
        if press.button in ("left", "right") and move != DEAL:
            kind = _Kind.STEP
        elif press.button == "select" and session.controls.lifted:
            kind = _Kind.MOVE
        else:
            kind = _Kind.OTHER
        app.advance(app.idle.now + rig.SECONDS_A_PRESS)
        start = time.process_time()
        sent = rig.show(app, press)
        yield kind, _Cost(sent, time.process_time() - start)


def _idle_bytes(app: App) -> tuple[float, int]:
    """The bytes a second while only the clock runs, and those of an hour with the panel asleep."""
    rig.show(app, Press("back"))
    # That press has a notice, which goes by itself.
    _wait(app, PASSING_SECONDS)
    awake = _wait(app, 60) / 60
    _wait(app, app.board.sleep_after)
    return awake, _wait(app, 3600)


def _wait(app: App, seconds: float) -> int:
    """Let virtual time pass with no press. Returns the bytes that were sent."""
    end = app.idle.now + seconds
    sent = 0
    while app.idle.now < end:
        app.advance(min(end, app.deadline() or end))
        sent += rig.show(app)
    return sent


@contextmanager
def _stock_luma(board: Board) -> Iterator[Callable[[], _Cost]]:
    """Gives a function that sends a whole frame with luma's own driver, and returns the cost."""
    size = (240, 240) if board.size == (240, 240) else (320, 240)
    frame = Image.new("RGB", size, "green")
    pins = Outputs()
    # GPIO0 is kept for a HAT's EEPROM, so no board has it.
    device = st7789(spi(gpio=pins, gpio_DC=0, gpio_RST=None), *size, backlight=lambda _on: None)
    device.persist = True

    def send() -> _Cost:
        # The first warms the caches, which shows luma at its best.
        device.display(frame)
        start, before = time.process_time(), SpiDev.sent
        device.display(frame)
        return _Cost(SpiDev.sent - before, time.process_time() - start)

    try:
        yield send
    finally:
        pins.cleanup()
