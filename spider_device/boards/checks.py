"""What must hold between a board's fields."""

from collections.abc import Collection

from spider_device.boards.board import DRIVERS, Board, TouchChip
from spider_device.boards.schema import WIRES, full_key
from spider_device.boards.values import FIRST_PIN, LAST_PIN, BadValue, clamp
from spider_device.buttons import REQUIRED
from spider_device.header import I2C_PINS, PWM_CHANNELS, SERIAL_CONSOLE_PINS, SPI_PINS
from spider_device.plane import Size

# The smallest picture that ten columns fit in.
_LEAST_WIDTH, _LEAST_HEIGHT = 128, 120
_LEAST_HZ, _MHZ = 500_000, 1_000_000
# A resistive touch chip's SPI port and chip select.
TOUCH_SPI = (0, 1)


def check(board: Board, typed: Collection[str] = ()) -> None:
    """Raise BadValue unless the board can work.

    `typed` has the keys that the user set. Where two keys clash, one of these gets the blame.
    """
    _check_complete(board)
    _check_size(board)
    _check_room_for_the_table(board)
    _check_bus(board)
    _check_pins(board, typed)
    _check_touch(board)
    _check_sound(board)


def without_clashing_extras(board: Board) -> Board:
    """The board without its profile's touch or sound, if the config has other uses for the pins."""
    taken = {*_bus_pins(board), *board.keep_high, *(pin for _, pin in used_pins(board))}
    if "touch" not in board.asked_for and (board.interrupt in taken or _touch_clash(board)):
        board = board._replace(chip=TouchChip.NONE)
    if "sound" not in board.asked_for and (board.speaker in taken or _shares_a_channel(board)):
        board = board._replace(speaker=None)
    return board


def used_pins(board: Board) -> list[tuple[str, int]]:
    """Return the config key and the pin of each wire and button, the SPI bus aside.

    Touch and sound count only if the config asks for them.
    """
    wires = [(f"pins.{name}", getattr(board, name)) for name in WIRES]
    buttons = [(f"buttons.{name}", pin) for name, pins in board.buttons.items() for pin in pins]
    if "touch" in board.asked_for and board.has_touch:
        wires.append(("touch.interrupt", board.interrupt))
    if "sound" in board.asked_for:
        wires.append(("sound.pin", board.speaker))
    return [(key, pin) for key, pin in wires + buttons if pin is not None]


def pins_to_keep_high(board: Board) -> list[int]:
    """Return the pins of `keep_high`, less any that the config has given another use."""
    taken = set(SPI_PINS[board.port]) | {pin for _, pin in used_pins(board)}
    without_repeats = dict.fromkeys(board.keep_high)
    return [pin for pin in without_repeats if pin not in taken]


def _check_complete(board: Board) -> None:
    """Raise BadValue if the board lacks a field or a button that the game needs."""
    needed = ["driver", "width", "height", "dc"]
    if board.driver and board.eink:
        needed += ["reset", "busy"]
    if board.has_touch:
        needed.append("interrupt")
    missing = [full_key(name) for name in needed if not getattr(board, name)]
    if not (board.has_touch and "touch" in board.asked_for):
        missing += [full_key(name) for name in REQUIRED if name not in board.buttons]
    if missing:
        raise BadValue(f"{board.name} can't do without {', '.join(missing)}; set each")
    if ("up" in board.buttons) != ("down" in board.buttons):
        raise BadValue("buttons.up and buttons.down come as a pair; set both, or neither")


def _check_size(board: Board) -> None:
    """Raise BadValue unless the driver takes this size, at these offsets in its memory."""

    def distance(size: Size) -> int:
        width, height = size
        return abs(width - board.width) + abs(height - board.height)

    driver = DRIVERS[board.driver]
    if driver.sizes and (board.width, board.height) not in driver.sizes:
        near_width, near_height = min(driver.sizes, key=distance)
        raise BadValue(
            f"display.width and display.height are {board.width} and {board.height}, which "
            f"{board.driver} can't do; the nearest are {near_width} and {near_height}"
        )
    memory_width, memory_height = driver.memory
    _check_axis(board, "width", "x_offset", memory_width)
    _check_axis(board, "height", "y_offset", memory_height)


def _check_axis(board: Board, length_field: str, offset_field: str, most: int) -> None:
    """Raise BadValue if the picture ends beyond the controller's memory along one axis."""
    room = most - getattr(board, length_field)
    if room < 0:
        raise BadValue(
            f"display.{length_field} is too large for {board.driver}; the most is {most}"
        )
    if getattr(board, offset_field) > room:
        raise BadValue(f"display.{offset_field} puts the picture off the panel; the most is {room}")


def _check_room_for_the_table(board: Board) -> None:
    width, height = board.size
    if width >= _LEAST_WIDTH and height >= _LEAST_HEIGHT:
        return
    if board.rotate in (90, 270):
        key, cure = "display.rotate", f"use {board.rotate - 90}"
    else:
        key, cure = "display.width and display.height", "use a larger panel"
    raise BadValue(
        f"with {key} the picture is {width}x{height}, and ten columns need "
        f"{_LEAST_WIDTH}x{_LEAST_HEIGHT}; {cure}"
    )


def _check_bus(board: Board) -> None:
    """Raise BadValue if the speed is too high, or the port lacks this chip select."""
    near = clamp(board.speed, _LEAST_HZ, DRIVERS[board.driver].most_mhz * _MHZ)
    if near != board.speed:
        raise BadValue(
            f"spi.speed is {board.speed / _MHZ:g} MHz, which {board.driver} can't use; "
            f'the nearest is "{near / _MHZ:g} MHz"'
        )
    if board.port == 0 and board.device > 1:
        raise BadValue("spi.device is 2, but SPI0 has only 0 and 1; the nearest is 1")


def _check_pins(board: Board, typed: Collection[str]) -> None:
    """Raise BadValue if a pin has two uses."""
    uses = used_pins(board)
    # The later of two uses gets the blame, so the user's own go last.
    from_the_profile = [(key, pin) for key, pin in uses if key not in typed]
    from_the_user = [(key, pin) for key, pin in uses if key in typed]
    bus = _bus_pins(board)
    owners: dict[int, str] = {}
    for key, pin in from_the_profile + from_the_user:
        # A panel never answers, so some boards put DC on MISO.
        is_dc_on_miso = key == "pins.dc" and bus.get(pin) == "MISO"
        if pin in bus and not is_dc_on_miso:
            raise BadValue(
                f"{key} is GPIO{pin}, which SPI owns ({bus[pin]}); {_free_pin_advice(board, pin)}"
            )
        if pin in owners and key == "sound.pin":
            advice = _speaker_advice(board)
            raise BadValue(f"{key} is GPIO{pin}, which {owners[pin]} uses too; {advice}")
        if pin in owners:
            raise BadValue(
                f"{key} is GPIO{pin}, which {owners[pin]} uses too; "
                f'{_free_pin_advice(board, pin)}, or set {owners[pin]} to another pin or "none"'
            )
        owners[pin] = key


def _check_touch(board: Board) -> None:
    if clash := _touch_clash(board):
        raise BadValue(f'touch.chip is {board.chip}, {clash}, or set touch.chip to "none"')


def _touch_clash(board: Board) -> str | None:
    """Return what keeps the touch chip from its bus, and the cure."""
    if not board.has_touch:
        return None
    bus: Collection[int] = I2C_PINS
    if board.touch_is_on_spi:
        bus = SPI_PINS[0]
        if (board.port, board.device) == TOUCH_SPI:
            return "whose chip select (CE1) the panel has; move the panel to CE0"
    for key, pin in used_pins(board):
        if pin in bus:
            return f"whose bus needs GPIO{pin}; give {key} another pin"
    return None


def _check_sound(board: Board) -> None:
    if board.speaker is None:
        return
    if board.speaker not in PWM_CHANNELS:
        fault = "which has no hardware PWM"
    elif _shares_a_channel(board):
        fault = f"which shares its PWM channel with the backlight's GPIO{board.backlight}"
    else:
        return
    raise BadValue(f"sound.pin is GPIO{board.speaker}, {fault}; {_speaker_advice(board)}")


def _shares_a_channel(board: Board) -> bool:
    """Return whether a tone would change the backlight."""
    channels = [PWM_CHANNELS.get(pin or 0) for pin in (board.speaker, board.backlight)]
    return channels[0] is not None and channels[0] == channels[1]


def _speaker_advice(board: Board) -> str:
    owners = {pin: key for key, pin in used_pins(board) if key != "sound.pin"}
    usable = [pin for pin in PWM_CHANNELS if not _shares_a_channel(board._replace(speaker=pin))]
    if free := [pin for pin in usable if pin not in owners and pin not in _bus_pins(board)]:
        return f"use {free[0]}"
    return f"move {owners.get(usable[0], 'the panel')} to another pin, and use {usable[0]}"


def _bus_pins(board: Board) -> dict[int, str]:
    """Return the pins that the board's SPI port takes, and what for."""
    roles = SPI_PINS[board.port]
    if board.port == 0:
        return roles
    # SPI1's overlay takes only as many chip selects as it is asked for.
    left_free = [f"CE{number}" for number in (1, 2) if number > board.device]
    return {pin: role for pin, role in roles.items() if role not in left_free}


def _free_pin_advice(board: Board, wanted: int) -> str:
    taken = {*_bus_pins(board), *I2C_PINS, *SERIAL_CONSOLE_PINS}
    taken.update(pin for _, pin in used_pins(board))
    free = [pin for pin in range(FIRST_PIN, LAST_PIN + 1) if pin not in taken]
    if not free:
        return "no pin is free"
    return f"the nearest free pin is {min(free, key=lambda pin: abs(pin - wanted))}"
