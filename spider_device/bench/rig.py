"""The real app and drivers, with nothing real behind them."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from spider_device.app.app import App
from spider_device.app.host import Host
from spider_device.app.opening import Wish
from spider_device.bench.standin import spidev
from spider_device.boards.board import Board
from spider_device.buttons import Press
from spider_device.displays.eink import EinkDisplay
from spider_device.displays.panel import open_panel
from spider_device.engine import Game, read_record
from spider_device.storage.store import Store

# The pace of the player that the bench stands in for.
SECONDS_A_PRESS = 0.5
_HERE = Path(__file__).parent


class _Pin(MockPWMPin):  # type: ignore[misc]
    """A mock pin that keeps no log of its changes, which would grow without end."""

    _state: float

    def _change_state(self, value: float) -> bool:
        changed: bool = self._state != value
        self._state = value
        return changed


def won_game() -> Game:
    """A whole four-suit game, played to its win."""
    return read_record((_HERE / "game.json").read_bytes())


def child_environment() -> dict[str, str]:
    """The environment for a child process that is to run on mock pins and the stand-in bus."""
    paths = [_HERE / "standin", _HERE.parent.parent]
    outside = {name: value for name, value in os.environ.items() if name != "NOTIFY_SOCKET"}
    return outside | {
        "GPIOZERO_PIN_FACTORY": "mock",
        "PYTHONPATH": os.pathsep.join(map(str, paths)),
    }


@contextmanager
def mock_hardware() -> Iterator[None]:
    """Give this process mock pins and the stand-in bus, for a while."""
    real = sys.modules.get("spidev")
    sys.modules["spidev"] = spidev
    Device.pin_factory = MockFactory(pin_class=_Pin)
    Device.pin_factory.reset()
    try:
        yield
    finally:
        Device.pin_factory.reset()
        Device.pin_factory = None
        sys.modules.pop("spidev")
        if real:
            sys.modules["spidev"] = real


@contextmanager
def playing(
    board: Board, game: Game, store: Store | None = None, host: Host | None = None
) -> Iterator[App]:
    """The app on mock hardware, with its first frame shown."""
    with mock_hardware(), closing(open_panel(board)) as display:
        app = App(board, display, store, Wish(game), host=host)
        app.present()
        yield app


def show(app: App, press: Press | None = None) -> int:
    """Handle the press, if any, and send the picture. Returns the bytes, once the last is sent."""
    before = spidev.SpiDev.sent
    if press:
        app.handle(press)
    app.present()
    if isinstance(app.display, EinkDisplay):
        app.display.settle()
    return spidev.SpiDev.sent - before
