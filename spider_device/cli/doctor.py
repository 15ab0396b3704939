"""`doctor`: the checks, then the test pattern or a report."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing, redirect_stderr
from itertools import chain
from pathlib import Path

from spider_device.app.app import App
from spider_device.app.extras import Extras
from spider_device.app.host import Host
from spider_device.boards.board import Board
from spider_device.cli import setup
from spider_device.cli.extras import sound_and_touch
from spider_device.cli.reading import played_folder
from spider_device.cli.stopping import Bell, Stop
from spider_device.displays.panel import open_panel
from spider_device.errors import UserError
from spider_device.inputs.gpio import GpioButtons
from spider_device.system.doctor import Finding, examine, examine_system
from spider_device.system.report import report, without_homes
from spider_device.ui.screens.test_pattern import TestPattern
from spider_device.ui.session import Push


def doctor(args: Namespace) -> int:
    """Print the checks, and if all pass, show the test pattern. Return the exit status."""
    if args.report:
        _print_report(args)
        return 0
    try:
        board = setup.choose_board(args, setup.find_config(args.config))
    except UserError as error:
        print(Finding("config", False, str(error)), flush=True)
        raise
    all_is_well = True
    for finding in _findings(board):
        print(finding, flush=True)
        if not finding.ok:
            all_is_well = False
    if not all_is_well:
        return 1
    _show_test_pattern(board, args.seconds, played_folder(None))
    return 0


def _findings(board: Board) -> Iterator[Finding]:
    yield Finding("config", True, f"{board.name}: {board.title}")
    yield from examine(board)


def _print_report(args: Namespace) -> None:
    """Print the text for a bug report, and any warnings, with no home folder in either.

    A terminal shows the warnings with the report, so they may be pasted too.
    """
    with redirect_stderr(io.StringIO()) as warnings:
        try:
            findings = _findings(setup.choose_board(args, setup.find_config(args.config)))
        except UserError as error:
            findings = chain([Finding("config", False, str(error))], examine_system())
        text = report(setup.config_path(args.config), findings)
    print(without_homes(warnings.getvalue()), end="", file=sys.stderr)
    print(text)


def _show_test_pattern(board: Board, seconds: int, saves: Path) -> None:
    """Show the test pattern until the player leaves it, or presses nothing for so long."""
    bell, extras = Bell(), Extras(board, saves)
    stop = Stop(bell.ring)
    with ExitStack() as stack:
        display = stack.enter_context(closing(open_panel(board)))
        buttons = stack.enter_context(closing(GpioButtons(board)))
        stack.enter_context(bell.heard_by(buttons.wake))
        host = Host(play_sounds=extras.play_sounds, calibrate=extras.calibrate)
        app = App(board, display, now=buttons.now(), host=host)
        pattern = TestPattern(app.session)
        app.carry_out([Push(lambda _: pattern)])
        touch = stack.enter_context(sound_and_touch(app, extras, buttons.wake))
        app.present()
        print(
            "The panel should show a line along all four edges, an arrow that points up, and\n"
            "colours that match their names. If not, see the table of symptoms in hardware.md.\n"
            f"Press each button. Hold back, or wait {seconds} seconds, to finish.",
            flush=True,
        )
        while pattern in app.session.screens and not stop.asked:
            presses = buttons.wait(app.idle.last_press + seconds)
            app.advance(buttons.now())
            if not presses and app.idle.now >= app.idle.last_press + seconds:
                break
            for press in presses:
                print(f"{'held' if press.long else 'pressed'} {press.button}", flush=True)
                app.handle(press)
            for timer in touch:
                app.carry_out(timer.do())
            if pattern in app.session.screens:
                app.present()
    wired = board.button_at.values()
    untried = [
        button for button in board.pad.labels if button in wired and not pattern.counts[button]
    ]
    print(f"Not pressed: {', '.join(untried)}" if untried else "Every button works.")
