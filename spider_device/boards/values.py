"""The values in a config file, as people type them."""

import math
import re
from collections.abc import Callable, Iterable

from spider_device.errors import slip_of

Reader = Callable[[object], object]
FIRST_PIN, LAST_PIN = 2, 27
_NOTHING = ("none", "off", "no", "")
_UNITS = {
    0.001: "ms msec millisecond milliseconds",
    1: "s sec secs second seconds sek sekund sekunder",
    60: "min mins minute minutes minutt minutter",
    3600: "h hr hrs hour hours time timer",
}
_SECONDS = {"": 1.0} | {unit: size for size, units in _UNITS.items() for unit in units.split()}


class BadValue(ValueError):
    """The message says what to write instead."""


class Doubtful(ValueError):
    """A value that is taken, as `taken`, with the message as a warning."""

    def __init__(self, taken: object, message: str) -> None:
        super().__init__(message)
        self.taken = taken


def _word(value: object) -> str:
    return str(value).strip().lower()


def _amount(value: object, units: dict[str, float]) -> float | None:
    word = _word(value)
    if both := re.fullmatch(r"([1-9]\d{0,2}),(\d{3}) ?[a-z°]*", word):
        raise BadValue(
            f"a comma can be read two ways; write {both[1]}{both[2]} or {both[1]}.{both[2]}"
        )
    # Thousands, where nothing else can be meant.
    if grouped := re.match(r"[1-9]\d{0,2}((,\d{3}){2,}|( \d{3})+)(?!\d)", word):
        word = re.sub("[, ]", "", grouped[0]) + word[grouped.end() :]
    match = re.fullmatch(r"(-?\d{1,12}(?:[.,]\d{1,12})?) ?([a-z°]*)", word)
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


def seconds(low: float, high: float, *, usable: float = 0) -> Reader:
    """A time above 0 and under `usable` is raised to that."""

    def read(value: object) -> float:
        never = low == 0 and _word(value) in (*_NOTHING, "never", "false")
        number = 0 if never else _amount(value, _SECONDS)
        if number is None or not low <= number <= high:
            near = f", such as {min(max(number, low), high):g}" if number is not None else ""
            raise BadValue(f"use {low:g} to {high:g} seconds{near}")
        if 0 < number < usable:
            raise Doubtful(
                usable, f'that is too soon to play, so {usable:g} s is used; try "5 min"'
            )
        return number

    return read


def millimetres(value: object) -> float:
    number = _amount(value, {"": 1, "mm": 1, "cm": 10})
    if number is None or not 10 <= number <= 300:
        raise BadValue("use the picture's size in millimetres, from 10 to 300")
    return number


def one_of(choices: Iterable[str]) -> Reader:
    names = list(choices)

    def read(value: object) -> str:
        word = _word(value)
        word = "none" if "none" in names and word in (*_NOTHING, "false") else word
        word = "auto" if "auto" in names and word in ("on", "yes", "true") else word
        if word not in names:
            near = slip_of(word, names)
            advice = f'did you mean "{near}"?' if near else "that is not supported."
            raise BadValue(f"{advice} The choices are {', '.join(names)}")
        return names[names.index(word)]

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
    match = re.fullmatch(r"(\d{1,3})|(?:0x)?([0-9a-f]{1,2})", _word(value))
    address = (int(match[1]) if match[1] else int(match[2], 16)) if match else 0
    if not 0x08 <= address <= 0x77:
        raise BadValue("use an address from 0x08 to 0x77, such as 0x43")
    # TOML gives 0x43 as 67 too. No gauge is below 0x40, so a lower number is likely hex.
    if match and match[1] and address < 0x40:
        advice = f'i2cdetect prints hex, so write "0x{address}" if it is from there'
        raise Doubtful(address, f'that is "{address:#x}"; {advice}')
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
