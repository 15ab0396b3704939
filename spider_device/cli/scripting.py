"""`script`: the real app on the virtual display and a virtual clock."""

import io
import json
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import chain
from typing import IO, cast

from spider_device.app import loop
from spider_device.app.app import App
from spider_device.app.drawing import Motion
from spider_device.app.script import Script, Step, parse
from spider_device.boards import config, desktop
from spider_device.boards.board import Board
from spider_device.cli import setup
from spider_device.cli.film import Film
from spider_device.cli.pictures import check_writable, save_png
from spider_device.displays.virtual import VirtualDisplay
from spider_device.engine.records import Record, write_state
from spider_device.errors import UserError
from spider_device.files import standard_input
from spider_device.sound.sounds import Sound
from spider_device.storage.store import Store
from spider_device.ui.views import STOCK, MenuView, Spot

MAX_LINE = 10_000_000


def script(args: Namespace) -> None:
    board, by_line = _board(args), args.keys == "-"
    if by_line and args.game == "-":
        raise UserError("--game and --keys can't both read standard input; put the game in a file")
    wish = setup.read_wish(args)
    lines: Iterable[list[Step]]
    if by_line:
        # The empty first line has the state at start printed.
        lines = chain([[]], (parse(line, board) for line in _read_lines(standard_input())))
    else:
        lines = [parse(args.keys, board)]
    for name in filter(None, (args.png, args.gif)):
        check_writable(name)

    def report() -> None:
        """After each line: save, write the pictures, and print the state."""
        app.save_now()
        # A save that failed has a warning to show.
        app.present()
        if args.png and display.frame:
            save_png(display.frame, args.png)
        if film and not by_line:
            film.save(args.gif)
        more: Record = {"places": places(app)} if args.places else {}
        print(json.dumps(state(app) | {"sounds": heard} | more), flush=True)
        heard.clear()

    heard: list[Sound] = []
    source = Script(lines, lambda: app.session.screen.row_keys, report)
    with ExitStack() as stack:
        film = stack.enter_context(closing(Film(source.now))) if args.gif else None
        display = VirtualDisplay(film.add if film else None)
        store = None
        if args.state_dir:
            store = stack.enter_context(closing(Store(setup.state_dir(args.state_dir))))
        app = App(board, display, store, wish)
        app.drawing.motion_is = Motion.AT_ONCE if args.gif else Motion.OFF
        app.sounding.play = lambda sounds, _loud: heard.extend(sounds)
        loop.play(app, source, lambda: False)
        # Writing the whole film again after each line would be slow.
        if film and by_line:
            film.save(args.gif)


def _board(args: Namespace) -> Board:
    """No config file is read unless one is needed, so a script does the same on every machine."""
    is_users_own = args.board and config.plain(args.board) not in (*config.names(), desktop.NAME)
    found = setup.find_config(args.config) if args.config or is_users_own else config.Config()
    return setup.choose_virtual_board(args, found, setup.WINDOW_BOARD)


def state(app: App) -> Record:
    """The state that a script prints. docs/commands.md lists its keys."""
    session = app.session
    controls, view = session.controls, session.screen.view()
    lifted, rows = controls.lifted, session.screen.row_keys
    return write_state(session.game, session.player.options.scoring) | {
        "screen": session.screen.name,
        "cursor": "stock" if controls.cursor == STOCK else controls.cursor,
        "lifted": {"column": lifted.source, "count": lifted.count} if lifted else None,
        "rows": rows,
        "selected": rows[view.selected] if rows and isinstance(view, MenuView) else None,
        "suits": session.game.suits,
        "number": session.game.number,
        "proven": session.player.current.proven,
        "assisted": session.player.current.assisted,
        "hinted": session.player.current.hinted.moves,
        "notice": view.footer.notice,
        "asleep": app.idle.asleep,
    }


def places(app: App) -> Record:
    """Where the stock and the cards' ranks are drawn."""
    found = [(place.target, place) for place in app.places() if isinstance(place.target, Spot)]
    return {
        "stock": next((place.box for spot, place in found if spot.column == STOCK), None),
        "cards": [
            {"column": spot.column, "index": spot.index, "box": place.rank}
            for spot, place in found
            if place.rank
        ],
    }


def _read_lines(stream: IO[bytes]) -> Iterator[str]:
    source = cast(io.BufferedReader, stream)
    try:
        text = io.TextIOWrapper(source, json.detect_encoding(source.peek(4)), "replace", "\n")
        while line := text.readline(MAX_LINE + 1):
            if len(line) > MAX_LINE:
                raise UserError(
                    f"a line of keys is over the limit of {MAX_LINE:,} letters; split it"
                )
            yield line
    except OSError as error:
        raise UserError(f"can't read standard input: {error.strerror}; pipe keys in") from None
