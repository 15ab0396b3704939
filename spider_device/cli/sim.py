"""Playing in the window, on one board after another."""

from argparse import Namespace
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from spider_device.app import loop
from spider_device.app.app import App
from spider_device.app.opening import Wish
from spider_device.boards import config
from spider_device.boards.board import Board
from spider_device.cli import setup
from spider_device.cli.stopping import Stop
from spider_device.errors import UserError
from spider_device.simulator.memory import Memory, recall, remember
from spider_device.simulator.panels import Panel
from spider_device.storage.store import Store

if TYPE_CHECKING:
    from spider_device.simulator.window import Window


def sim(args: Namespace) -> None:
    found, folder = setup.find_config(args.config), setup.state_dir(args.state_dir)
    boards = _boards(found)
    chosen, size = recall(folder)
    board = setup.choose_board(args, found, chosen if chosen in boards else setup.WINDOW_BOARD)
    wish, stop = setup.read_wish(args), Stop()
    # The first board reads the player from the store, and each hands them on to the next.
    player = None
    try:
        from spider_device.simulator.window import Window
    except ModuleNotFoundError as error:
        raise UserError(f"the window needs pygame ({error}); `pip install pygame-ce`") from None

    with closing(Window(args.scale, size)) as window, closing(Store(folder)) as store:
        stop.wake = window.wake
        while True:
            with closing(Panel(board, window.wake)) as panel:
                now = window.now()
                app = App(board, panel.display, store, wish, now, switches_off=False, player=player)
                _play(app, panel, window, stop)
            if not window.board_step:
                break
            names = list(boards)
            chosen = names[(names.index(board.name) + window.board_step) % len(names)]
            board, player = boards[chosen], app.session.player
            wish = Wish(language=app.session.forced_language)
        remember(folder, Memory(chosen, window.desktop.chosen_size))


def _play(app: App, panel: Panel, window: "Window", stop: Stop) -> None:
    window.show(app, panel)
    app.run_in_real_time(window.wake)
    loop.play(app, window, lambda: stop.asked or app.leaving)


def _boards(found: config.Config) -> dict[str, Board]:
    """The boards to step through: those that the config file suits, and the one that it names."""
    boards = {}
    for name in sorted({*config.names(), found.board or setup.WINDOW_BOARD}):
        with suppress(UserError):
            boards[name] = config.load_board(name, found)
    return boards
