"""Bytes and CPU for each press of a whole game, beside stock luma."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median

from luma.core.interface.serial import spi
from luma.lcd.device import st7789
from PIL import Image

from spider_device.app.app import App
from spider_device.bench import rig
from spider_device.bench.finger import presses_for
from spider_device.bench.report import Plan, Report, percentile, progress
from spider_device.bench.standin.spidev import SpiDev
from spider_device.boards.board import Board
from spider_device.boards.config import load_board
from spider_device.buttons import Press
from spider_device.engine import DEAL, Game
from spider_device.pins.devices import Outputs

_HEAD = ("Board", "Step bytes", "Move bytes", "Step CPU", "p99 CPU", "Idle B/s", "Asleep B", "luma")
_TARGETS = ("target", "3%", "12%", "1x", "4x", "digits", "0", "")
_SECONDS_A_PRESS = 0.5


def measure(plan: Plan) -> Report:
    rows = [_board_row(load_board(name), plan) for name in progress("panels", plan.boards)]
    title = "Each press of a won four-suit game, against stock luma's st7789.display()"
    return Report(title, _HEAD, [*rows, _TARGETS])


def _board_row(board: Board, plan: Plan) -> list[str]:
    won = rig.won_game()
    sent: dict[str, list[int]] = defaultdict(list)
    spent: dict[str, list[float]] = defaultdict(list)
    stock: list[tuple[int, float]] = []
    with rig.playing(board, Game(won.start, won.suits)) as app, _stock_luma(board) as stock_frame:
        session = app.session
        for move in won.moves[: 30 if plan.quick else None]:
            # Turn about, so that a busy spell weighs on both.
            stock.append(stock_frame())
            for press in presses_for(session.controls, session.pad, move):
                kind = "move" if session.controls.lifted and press.button == "select" else "other"
                kind = "step" if press.button in ("left", "right") else kind
                app.advance(app.idle.now + _SECONDS_A_PRESS)
                start = time.process_time()
                sent[kind if move != DEAL else "other"].append(rig.show(app, press))
                spent[kind].append(time.process_time() - start)
        idle, asleep = _idle_bytes(app)
    frame_bytes, frame_time = stock[0][0], median(seconds for _, seconds in stock)
    step, move_bytes = median(sent["step"]), median(sent["move"])
    step_time = median(spent["step"])
    slowest = percentile([each for times in spent.values() for each in times], 0.99)
    return [
        board.name,
        f"{step:,.0f} ({step / frame_bytes:.1%})",
        f"{move_bytes:,.0f} ({move_bytes / frame_bytes:.1%})",
        f"{step_time * 1000:.2f} ms ({step_time / frame_time:.2f}x)",
        f"{slowest * 1000:.2f} ms ({slowest / frame_time:.2f}x)",
        f"{idle:.0f}",
        str(asleep),
        f"{frame_bytes:,} B, {frame_time * 1000:.2f} ms",
    ]


def _idle_bytes(app: App) -> tuple[float, int]:
    """A minute of a running clock, then an hour after the panel has gone to sleep."""

    def wait(seconds: float) -> int:
        end, total = app.idle.now + seconds, 0
        while app.idle.now < end:
            app.advance(min(end, app.deadline() or end))
            total += rig.show(app)
        return total

    rig.show(app, Press("back"))
    awake = wait(60) / 60
    wait(app.board.sleep_after)
    return awake, wait(3600)


@contextmanager
def _stock_luma(board: Board) -> Iterator[Callable[[], tuple[int, float]]]:
    """Gives a function that sends a frame, and returns the bytes and the CPU time."""
    size = (240, 240) if board.size == (240, 240) else (320, 240)
    frame, pins = Image.new("RGB", size, "green"), Outputs()
    # GPIO0 is kept for a HAT's EEPROM, so no board has it.
    device = st7789(spi(gpio=pins, gpio_DC=0, gpio_RST=None), *size, backlight=lambda _on: None)
    device.persist = True

    def send() -> tuple[int, float]:
        # The first warms the caches, which shows luma at its best.
        device.display(frame)
        start, before = time.process_time(), SpiDev.sent
        device.display(frame)
        return SpiDev.sent - before, time.process_time() - start

    try:
        yield send
    finally:
        pins.cleanup()
