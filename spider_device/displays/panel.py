"""Opening a board's real panel."""

from spider_device.boards.board import Board
from spider_device.displays.bus import Bus
from spider_device.displays.display import Display
from spider_device.errors import HardwareError


def open_panel(board: Board) -> Display:
    """Claim the bus and the pins, and reset the panel. Raises HardwareError."""
    bus = Bus(board)
    try:
        return _open_eink(board, bus) if board.eink else _open_tft(board, bus)
    except BaseException:
        bus.close()
        raise


def _open_eink(board: Board, bus: Bus) -> Display:
    from spider_device.displays.eink import EinkDisplay
    from spider_device.displays.ssd168x import Ssd168x

    return EinkDisplay(board, Ssd168x(board, bus))


def _open_tft(board: Board, bus: Bus) -> Display:
    try:
        bus.reset()
    except OSError as error:
        raise HardwareError(f"the SPI transfer failed ({error}); check the wiring") from None
    # Imported only now, so that the time goes to the wait that a reset needs.
    from spider_device.displays.tft import TftDisplay

    return TftDisplay(board, bus)
