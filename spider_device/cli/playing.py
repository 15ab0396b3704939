"""Playing in real time: in the window, and on the hardware."""

import gc
import time
from argparse import Namespace
from contextlib import ExitStack, closing
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from spider_device.boards.board import Board
from spider_device.cli import setup
from spider_device.cli.stopping import Stop
from spider_device.errors import HardwareError
from spider_device.storage.store import Store
from spider_device.system import memory_card
from spider_device.system.service import Service
from spider_device.ui.events import Effects, Push, SwitchOff

if TYPE_CHECKING:
    from spider_device.displays.display import Display


def play(args: Namespace) -> None:
    if setup.find_config(args.config).board:
        run(args)
        return
    # It brings Pillow, which `run` imports only once the panel is reset.
    from spider_device.cli.sim import sim

    sim(args)


def run(args: Namespace) -> None:
    stop, service = Stop(), Service()
    board = setup.choose_board(args, setup.find_config(args.config))
    wish, saves, fat = setup.read_wish(args), setup.state_dir(args.state_dir), memory_card.folder()
    with ExitStack() as stack:
        # A start makes many objects and no garbage, so collecting would only slow it.
        gc.disable()
        stack.callback(gc.enable)
        news = _prepare_the_card(fat, saves, board, service) if fat else []
        # The lock comes first: a second copy must not reset the first one's panel.
        store = stack.enter_context(closing(_open_store(saves, service)))
        display = stack.enter_context(closing(_open_panel(board, args.wait, stop)))
        # Pillow is imported only now, so that its time goes to the wait after the panel's reset.
        from spider_device.app.app import App
        from spider_device.inputs.gpio import GpioButtons

        buttons = stack.enter_context(closing(GpioButtons(board)))
        stop.wake = buttons.wake
        with service.opening_save():
            switches_off = service.can_switch_off
            app = App(
                board,
                display,
                store,
                wish,
                buttons.now(),
                switches_off=switches_off,
                on_hardware=True,
                write_report=partial(service.ask_for, "card-report") if fat else None,
            )
        app.carry_out(news)
        app.present()
        service.ready()
        gc.enable()
        # After the first frame, which these imports and a worker's start would only hold up.
        from spider_device.app import loop, power, timers
        from spider_device.system import battery
        from spider_device.system.pisugar import PiSugar

        app.run_in_real_time(buttons.wake)
        gauge = power.BatteryWatch(app, partial(battery.read, board.battery, board.battery_address))
        jobs: list[timers.Timer] = [
            timers.Watchdog(app, service.watchdog_seconds, service.notify),
            timers.IdleOff(app),
            gauge,
        ]
        pisugar = PiSugar(board.battery_address)
        app.wall_clock.set_device = partial(power.set_clock_chip, gauge, pisugar)
        with closing(power.PowerButton(app, gauge, pisugar)) as button:
            loop.play(app, buttons, lambda: stop.asked or app.leaving, [*jobs, button])
        service.notify("STOPPING=1")
        switch_off = app.leaving
        # E-ink would go on showing a table that looks alive.
        if board.eink and not switch_off:
            app.carry_out([SwitchOff()])
            app.present()
    if switch_off:
        service.ask_for("switch-off")


def _prepare_the_card(fat: Path, saves: Path, board: Board, service: Service) -> Effects:
    """On the card image. Gives what the player is to be told."""
    from spider_device.storage import copy
    from spider_device.ui.screens.menu import Message

    if board.warnings:
        service.ask_for("card-fault")
    state, taken = memory_card.saves_state(), copy.take_in(fat / memory_card.SAVES, saves)
    # The picture from the boot stays until the panel is reset, so the slow imports come first.
    import_module("spider_device.app.app")
    memory_card.await_the_splash()
    topics = filter(None, ("config" * bool(board.warnings), taken, state))
    return [Push(partial(Message, title_key="card.title", body_key=f"card.{x}")) for x in topics]


def _open_store(folder: Path, service: Service) -> Store:
    suspect = service.save_is_suspect
    if suspect:
        service.forget_failed_starts()
    with service.opening_save():
        return Store(folder, suspect=suspect)


def _open_panel(board: Board, seconds: float, stop: Stop) -> "Display":
    """Early in a boot the device nodes may be missing, or not yet have their groups."""
    # gpiozero and luma, which the window does without.
    from spider_device.displays.panel import open_panel

    give_up = time.monotonic() + seconds
    while True:
        try:
            return open_panel(board)
        except HardwareError:
            if stop.asked or time.monotonic() >= give_up:
                raise
        time.sleep(0.1)
