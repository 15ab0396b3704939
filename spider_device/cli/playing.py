"""Playing in real time: in the window, and on the hardware."""

import os
import signal
import threading
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from spider_device.boards.board import Board
from spider_device.cli import setup


class _Stop:
    """SIGTERM and Ctrl-C end play in good order, between two presses."""

    def __init__(self) -> None:
        self.asked = False
        self.wake: Callable[[], None] = lambda: None
        if threading.current_thread() is threading.main_thread():
            for name in ("SIGTERM", "SIGINT", "SIGHUP"):
                if hasattr(signal, name):
                    signal.signal(getattr(signal, name), self._ask)

    def _ask(self, *_details: object) -> None:
        self.asked = True
        self.wake()


def play(args: Namespace) -> None:
    (run if setup.find_config(args.config).board else sim)(args)


def sim(args: Namespace) -> None:
    from spider_device.app import loop
    from spider_device.app.app import App
    from spider_device.storage.store import Store

    board = setup.choose_board(args, setup.find_config(args.config), setup.WINDOW_BOARD)
    wish = setup.read_wish(args)
    from spider_device.simulator.window import Window

    stop = _Stop()
    with (
        closing(Window(board, args.scale)) as window,
        closing(Store(setup.state_dir(args.state_dir))) as store,
        closing(window.display) as display,
    ):
        stop.wake = window.wake
        app = App(board, display, store, wish, window.now(), switches_off=False)
        loop.play(app, window, lambda: stop.asked or app.leaving)


def run(args: Namespace) -> None:
    board = setup.choose_board(args, setup.find_config(args.config))
    wish, folder = setup.read_wish(args), setup.state_dir(args.state_dir)
    stop = _Stop()
    _await_spi(board, args.wait, stop)
    with ExitStack() as stack:
        from spider_device.storage.store import Store

        # The lock comes first: a second copy must not reset the first one's panel.
        store = stack.enter_context(closing(Store(folder)))
        from spider_device.displays.panel import open_panel
        from spider_device.inputs.gpio import GpioButtons

        display = stack.enter_context(closing(open_panel(board)))
        buttons = stack.enter_context(closing(GpioButtons(board)))
        stop.wake = buttons.wake
        from spider_device.app import loop
        from spider_device.app.app import App

        app = App(board, display, store, wish, buttons.now(), switches_off=False)
        loop.play(app, buttons, lambda: stop.asked or app.leaving)
        if board.eink:
            app.switch_off()
            app.present()


def _await_spi(board: Board, seconds: float, stop: _Stop) -> None:
    """Early in a boot the node may be missing, or not yet have its group."""
    node, give_up = Path(f"/dev/spidev{board.port}.{board.device}"), time.monotonic() + seconds
    while time.monotonic() < give_up and not stop.asked and not os.access(node, os.W_OK):
        time.sleep(0.05)
