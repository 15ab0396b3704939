"""What must hold between a board's fields."""

from collections.abc import Collection

from spider_device.boards.board import DRIVERS, Board
from spider_device.boards.schema import WIRES, full_key
from spider_device.boards.values import FIRST_PIN, LAST_PIN, BadValue
from spider_device.buttons import REQUIRED

LEAST_SIZE = (128, 120)
_LEAST_HZ = 500_000
SPI_PINS = (
    {7: "CE1", 8: "CE0", 9: "MISO", 10: "MOSI", 11: "SCLK"},
    {16: "CE2", 17: "CE1", 18: "CE0", 19: "MISO", 20: "MOSI", 21: "SCLK"},
)


def check(board: Board, typed: Collection[str] = ()) -> None:
    """Raises BadValue. In a clash, the blame goes to a key that the user typed."""
    _check_complete(board)
    _check_picture(board)
    most = DRIVERS[board.driver].most_mhz * 1_000_000
    if not _LEAST_HZ <= board.speed <= most:
        near = min(max(board.speed, _LEAST_HZ), most) / 1e6
        raise BadValue(
            f"spi.speed is {board.speed / 1e6:g} MHz, which {board.driver} can't use; "
            f'the nearest is "{near:g} MHz"'
        )
    if board.port == 0 and board.device > 1:
        raise BadValue("spi.device is 2, but SPI0 has only 0 and 1; the nearest is 1")
    _check_pins(board, typed)


def used_pins(board: Board) -> list[tuple[str, int]]:
    wires = [(f"pins.{name}", getattr(board, name)) for name in WIRES]
    keys = [(f"buttons.{name}", pin) for name, pins in board.buttons.items() for pin in pins]
    return [(key, pin) for key, pin in wires + keys if pin is not None]


def spare_pins(board: Board) -> list[int]:
    """Those to keep high. One that the config has given another use is left to that."""
    taken = {*SPI_PINS[board.port], *(pin for _, pin in used_pins(board))}
    return [pin for pin in dict.fromkeys(board.keep_high) if pin not in taken]


def _check_complete(board: Board) -> None:
    needed = ["driver", "width", "height", "dc"]
    if board.driver and board.eink:
        needed += ["reset", "busy"]
    missing = [full_key(name) for name in needed if not getattr(board, name)]
    missing += [full_key(name) for name in REQUIRED if name not in board.buttons]
    if missing:
        raise BadValue(f"{board.name} can't do without {', '.join(missing)}; set each")
    if ("up" in board.buttons) != ("down" in board.buttons):
        raise BadValue("buttons.up and buttons.down come as a pair; set both, or neither")


def _check_picture(board: Board) -> None:
    driver, size = DRIVERS[board.driver], (board.width, board.height)
    if driver.sizes and size not in driver.sizes:
        width, height = min(driver.sizes, key=lambda s: abs(s[0] - size[0]) + abs(s[1] - size[1]))
        raise BadValue(
            f"display.width and display.height are {size[0]} and {size[1]}, which "
            f"{board.driver} can't do; the nearest are {width} and {height}"
        )
    axes = zip(("width", "height"), ("x_offset", "y_offset"), driver.memory, strict=True)
    for length, offset, most in axes:
        room = most - getattr(board, length)
        if room < 0:
            raise BadValue(f"display.{length} is too large for {board.driver}; the most is {most}")
        if getattr(board, offset) > room:
            raise BadValue(f"display.{offset} puts the picture off the panel; the most is {room}")
    (width, height), (least_width, least_height) = board.size, LEAST_SIZE
    if width < least_width or height < least_height:
        cure = f"use {board.rotate - 90}" if board.rotate % 180 else "use a larger panel"
        key = "display.rotate" if board.rotate % 180 else "display.width and display.height"
        raise BadValue(
            f"with {key} the picture is {width}x{height}, and ten columns need "
            f"{least_width}x{least_height}; {cure}"
        )


def _check_pins(board: Board, typed: Collection[str]) -> None:
    used = sorted(used_pins(board), key=lambda use: use[0] in typed)
    bus = {
        pin: role
        for pin, role in SPI_PINS[board.port].items()
        # SPI1's overlay takes only as many chip selects as it is asked for.
        if not (board.port == 1 and role.startswith("CE") and int(role[2]) > board.device)
    }
    taken = {*bus, *(pin for _, pin in used)}
    # 2 and 3 carry I2C, and 14 and 15 the serial console.
    free = set(range(FIRST_PIN, LAST_PIN + 1)) - taken - {2, 3, 14, 15}
    owners: dict[int, str] = {}
    for key, pin in used:
        near = min(sorted(free), key=lambda other: abs(other - pin), default=None)
        cure = f"the nearest free pin is {near}" if near else "no pin is free"
        # A panel never answers, so some boards put DC on MISO.
        if pin in bus and (key, bus[pin]) != ("pins.dc", "MISO"):
            raise BadValue(f"{key} is GPIO{pin}, which SPI owns ({bus[pin]}); {cure}")
        if pin in owners:
            raise BadValue(
                f"{key} is GPIO{pin}, which {owners[pin]} uses too; {cure}, "
                f'or set {owners[pin]} to another pin or "none"'
            )
        owners[pin] = key
