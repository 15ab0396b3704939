"""The values in a config file, as people type them."""

import math
import re
from collections.abc import Callable, Iterable

from spider_device.errors import nearest

Reader = Callable[[object], object]
FIRST_PIN, LAST_PIN = 2, 27
_NOTHING = ("none", "off", "no", "")


class BadValue(ValueError):
    """The message says what to write instead."""


def _word(value: object) -> str:
    return str(value).strip().lower()


def _amount(value: object, units: dict[str, float]) -> float | None:
    match = re.fullmatch(r"(-?\d{1,12}(?:[.,]\d{1,12})?) ?([a-z°]*)", _word(value))
    if match and match[2] in units:
        return float(match[1].replace(",", ".")) * units[match[2]]
    return value if isinstance(value, float) and math.isfinite(value) else None


def whole(low: int, high: int) -> Reader:
    def read(value: object) -> int:
        number = _amount(value, {"": 1})
        if number is None:
            raise BadValue(f"use a whole number from {low} to {high}")
        near = min(max(round(number), low), high)
        if near != number:
            raise BadValue(f"use a whole number from {low} to {high}, such as {near}")
        return near

    return read


def seconds(low: float, high: float) -> Reader:
    def read(value: object) -> float:
        never = low == 0 and _word(value) in (*_NOTHING, "never", "false")
        number = 0 if never else _amount(value, {"": 1, "s": 1, "ms": 0.001, "min": 60, "h": 3600})
        if number is None or not low <= number <= high:
            near = f", such as {min(max(number, low), high):g}" if number is not None else ""
            raise BadValue(f"use {low:g} to {high:g} seconds{near}")
        return number

    return read


def one_of(choices: Iterable[str]) -> Reader:
    names = list(choices)

    def read(value: object) -> str:
        if _word(value) not in names:
            near = nearest(_word(value), names)
            raise BadValue(f'did you mean "{near}"? The choices are {", ".join(names)}')
        return _word(value)

    return read


def switch(value: object) -> bool:
    if _word(value) not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise BadValue("use true or false")
    return _word(value) in ("true", "yes", "on", "1")


def degrees(value: object) -> int:
    number = _amount(value, {"": 1, "°": 1, "deg": 1})
    if number is None or number % 90:
        # luma counts quarter turns, so a 1, 2 or 3 most likely means those.
        near = (number * 90 if number in (1, 2, 3) else round((number or 0) / 90) * 90) % 360
        raise BadValue(f"use 0, 90, 180 or 270 degrees, such as {near:g}")
    return int(number) % 360


def hertz(value: object) -> int:
    number = _amount(value, {"": 1, "hz": 1, "khz": 1e3, "mhz": 1e6, "m": 1e6})
    if number is None:
        raise BadValue('write a speed such as "32 MHz"')
    # Nobody means 32 Hz.
    bare = not _word(value).endswith(("z", "m"))
    return round(number * 1e6 if bare and number < 10_000 else number)


def pins(value: object) -> tuple[int, ...]:
    if value is False or _word(value) in _NOTHING:
        return ()
    return tuple(map(pin, value if isinstance(value, list) else str(value).split(",")))


def optional_pin(value: object) -> int | None:
    return None if value is False or _word(value) in _NOTHING else pin(value)


def pin(value: object) -> int:
    match = re.fullmatch(r"(?:gpio|bcm|gp)?[ _-]?(-?\d{1,9})(?:\.0)?", _word(value))
    if not match:
        raise BadValue('write a BCM pin number, such as 17 or "GPIO17"')
    number = int(match[1])
    if not FIRST_PIN <= number <= LAST_PIN:
        near = min(max(number, FIRST_PIN), LAST_PIN)
        raise BadValue(
            f"use a BCM number (not a header position) from {FIRST_PIN} to {LAST_PIN}; "
            f"the nearest is {near}"
        )
    return number


def i2c_address(value: object) -> int:
    match = re.fullmatch(r"0x([0-9a-f]{1,2})|(\d{1,3})", _word(value))
    address = (int(match[1], 16) if match[1] else int(match[2])) if match else 0
    if not 0x08 <= address <= 0x77:
        raise BadValue("use an address from 0x08 to 0x77, such as 0x43")
    return address


def command(name: str) -> int:
    match = re.fullmatch(r"(?:0x)?([b-f][0-9a-f]|26)", name)
    if not match:
        raise BadValue("the key is a voltage, timing or gamma command in hex: 26, or B0 to FF")
    return int(match[1], 16)


def command_data(value: object) -> bytes | None:
    # TOML reads 14 and 0x0E as the same number, so a number doesn't say which was meant.
    if isinstance(value, str):
        if _word(value) == "none":
            return None
        if re.fullmatch(r"((0x)?[0-9a-f]{2}[ ,]*){0,64}", _word(value)):
            return bytes.fromhex(_word(value).replace("0x", "").replace(",", " "))
    raise BadValue('write its bytes in hex and in quotes, such as "0C 33", or "none"')


def label(value: object) -> str:
    text = str(value).strip()
    if not re.fullmatch(r"[ -~æøåÆØÅ←→↑↓]{1,6}", text):
        raise BadValue("use one to six plain letters or digits")
    return text


def line(value: object) -> str:
    return " ".join(str(value).split())
