"""Readers for the values in a config file, which take them as people type them.

Each reader is given what TOML made of a value, and returns what the board is to hold. It raises
BadValue for a value that is refused, and Doubtful for one that is taken with a warning.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from spider_device.boards.calibration import Calibration
from spider_device.errors import slip_of

Reader = Callable[[object], object]
_Number = TypeVar("_Number", int, float)

FIRST_PIN, LAST_PIN = 2, 27
_WORDS_FOR_NONE = ("none", "off", "no", "")
_WORDS_FOR_YES = ("true", "yes", "on")
_WORDS_FOR_NO = ("false", "no", "off")

# What each unit is worth. The empty one is for a bare number.
_SECONDS = {
    **dict.fromkeys(("ms", "msec", "millisecond", "milliseconds"), 0.001),
    "": 1,
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds", "sek", "sekund", "sekunder"), 1),
    **dict.fromkeys(("min", "mins", "minute", "minutes", "minutt", "minutter"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours", "time", "timer"), 3600),
}
_MILLIMETRES = {"": 1, "mm": 1, "cm": 10}
_DEGREES = {"": 1, "°": 1, "deg": 1}
_HERTZ = {"": 1, "hz": 1, "khz": 1e3, "mhz": 1e6, "m": 1e6}
_NO_UNIT = {"": 1}

# Nobody means 32 Hz, so a speed below this, with no unit, is in MHz.
_LEAST_BARE_HERTZ = 10_000
_I2C_ADDRESSES = range(0x08, 0x78)
_LOWEST_GAUGE_ADDRESS = 0x40
_LARGEST_FACTOR = 1e6


class BadValue(ValueError):
    """A value that is refused. The message says what to write instead."""


class Doubtful(ValueError):
    """A value that is taken, as `taken`, with the message as a warning."""

    def __init__(self, taken: object, message: str) -> None:
        super().__init__(message)
        self.taken = taken


def clamp(number: _Number, low: _Number, high: _Number) -> _Number:
    """Return the nearest number from `low` to `high`."""
    return min(max(number, low), high)


def whole(low: int, high: int) -> Reader:
    """Return a reader of whole numbers from `low` to `high`."""

    def read(value: object) -> int:
        number = _amount(value, _NO_UNIT)
        if number is None:
            raise BadValue(f"use a whole number from {low} to {high}")
        near = clamp(round(number), low, high)
        if near != number:
            raise BadValue(f"use a whole number from {low} to {high}, such as {near}")
        return near

    return read


def seconds(low: float, high: float, *, usable: float = 0) -> Reader:
    """Return a reader of times from `low` to `high` seconds.

    Where 0 is allowed, it means never. A time above 0 and under `usable` is raised to that.
    """

    def read(value: object) -> float:
        if low == 0 and _word(value) in (*_WORDS_FOR_NONE, "never", "false"):
            return 0
        number = _amount(value, _SECONDS)
        if number is None:
            raise BadValue(f"use {low:g} to {high:g} seconds")
        if not low <= number <= high:
            raise BadValue(f"use {low:g} to {high:g} seconds, such as {clamp(number, low, high):g}")
        if 0 < number < usable:
            warning = f'that is too soon to play, so {usable:g} s is used; try "5 min"'
            raise Doubtful(usable, warning)
        return number

    return read


def one_of(choices: Iterable[str]) -> Reader:
    """Return a reader of one of these words. "off" can stand for "none", and "on" for "auto"."""
    by_word = {str(choice): choice for choice in choices}

    def read(value: object) -> str:
        word = _word(value)
        if "none" in by_word and word in (*_WORDS_FOR_NONE, *_WORDS_FOR_NO):
            word = "none"
        elif "auto" in by_word and word in _WORDS_FOR_YES:
            word = "auto"
        if word not in by_word:
            near = slip_of(word, by_word)
            advice = f'did you mean "{near}"?' if near else "that is not supported."
            raise BadValue(f"{advice} The choices are {', '.join(by_word)}")
        return by_word[word]

    return read


def switch(value: object) -> bool:
    """Read true or false, in any of the usual words."""
    word = _word(value)
    if word in (*_WORDS_FOR_YES, "1"):
        return True
    if word in (*_WORDS_FOR_NO, "0"):
        return False
    raise BadValue("use true or false")


def millimetres(value: object) -> float:
    """Read the real length of one of the picture's sides."""
    number = _amount(value, _MILLIMETRES)
    if number is None or not 10 <= number <= 300:
        raise BadValue("use the picture's size in millimetres, from 10 to 300")
    return number


def degrees(value: object) -> int:
    """Read a rotation: 0, 90, 180 or 270."""
    number = _amount(value, _DEGREES)
    if number is not None and number % 90 == 0:
        return int(number) % 360
    if number is None:
        quarters = 0
    elif number in (1, 2, 3):
        # luma counts quarters of a circle, so that is most likely what is meant.
        quarters = int(number)
    else:
        quarters = round(number / 90)
    raise BadValue(f"use 0, 90, 180 or 270 degrees, such as {quarters * 90 % 360}")


def hertz(value: object) -> int:
    """Read the speed of the SPI clock."""
    number = _amount(value, _HERTZ)
    if number is None:
        raise BadValue('write a speed such as "32 MHz"')
    has_unit = _word(value).endswith(("hz", "m"))
    if not has_unit and number < _LEAST_BARE_HERTZ:
        number *= _HERTZ["mhz"]
    return round(number)


def pin(value: object) -> int:
    """Read a BCM pin number, such as 17 or "GPIO17"."""
    match = re.fullmatch(r"(?:gpio|bcm|gp)?[ _-]?(-?\d{1,9})(?:\.0)?", _word(value))
    if not match:
        raise BadValue('write a BCM pin number, such as 17 or "GPIO17"')
    number = int(match[1])
    if not FIRST_PIN <= number <= LAST_PIN:
        raise BadValue(
            f"use a BCM number (not a header position) from {FIRST_PIN} to {LAST_PIN}; "
            f"the nearest is {clamp(number, FIRST_PIN, LAST_PIN)}"
        )
    return number


def optional_pin(value: object) -> int | None:
    """Read a pin, or "none"."""
    return None if _says_none(value) else pin(value)


def pins(value: object) -> tuple[int, ...]:
    """Read one pin, a list of them, several with commas between, or "none"."""
    if _says_none(value):
        return ()
    listed = value if isinstance(value, list) else str(value).split(",")
    return tuple(map(pin, listed))


def i2c_address(value: object) -> int:
    """Read a gauge's address. Digits alone are decimal, since TOML gives 0x43 as 67."""
    word = _word(value)
    is_decimal = re.fullmatch(r"\d{1,3}", word)
    address = None
    if is_decimal:
        address = int(word)
    elif re.fullmatch(r"(0x)?[0-9a-f]{1,2}", word):
        address = int(word, 16)
    if address is None or address not in _I2C_ADDRESSES:
        raise BadValue("use an address from 0x08 to 0x77, such as 0x43")
    # No gauge is this low, so the number was likely meant as hex.
    if is_decimal and address < _LOWEST_GAUGE_ADDRESS:
        advice = f'i2cdetect prints hex, so write "0x{address}" if it is from there'
        raise Doubtful(address, f'that is "{address:#x}"; {advice}')
    return address


def calibration(value: object) -> Calibration | None:
    """Read the six numbers that make pixels of a touch chip's readings, or "none"."""
    if _says_none(value):
        return None
    numbers = [_amount(each, _NO_UNIT) for each in value] if isinstance(value, list) else []
    given = [number for number in numbers if number is not None and abs(number) < _LARGEST_FACTOR]
    if not len(numbers) == len(given) == len(Calibration._fields):
        raise BadValue("write six numbers, as [a, b, c, d, e, f], or calibrate under Options")
    if Calibration(*given).is_flat:
        raise BadValue("that puts every touch on one line; remove it, and calibrate under Options")
    return Calibration(*given)


def command(key: str) -> int:
    """Read the TFT command that a key under [startup] names."""
    match = re.fullmatch(r"(?:0x)?([b-f][0-9a-f]|26)", key)
    if not match:
        raise BadValue("the key is a voltage, timing or gamma command in hex: 26, or B0 to FF")
    return int(match[1], 16)


def command_data(value: object) -> bytes | None:
    """Read the bytes that follow a TFT command, or "none", which leaves the command out."""
    # TOML reads 14 and 0x0E as the same number, so a number doesn't say which was meant.
    if isinstance(value, str):
        word = _word(value)
        if word == "none":
            return None
        if re.fullmatch(r"((0x)?[0-9a-f]{2}[ ,]*){0,64}", word):
            return bytes.fromhex(word.replace("0x", "").replace(",", " "))
    raise BadValue('write its bytes in hex and in quotes, such as "0C 33", or "none"')


def label(value: object) -> str:
    """Read what is printed beside a button, in letters that the fonts have."""
    text = str(value).strip()
    if not re.fullmatch(r"[ -~æøåÆØÅ←→↑↓]{1,6}", text):
        raise BadValue("use one to six plain letters or digits")
    return text


def line(value: object) -> str:
    """Read any text, and put it on one line."""
    return " ".join(str(value).split())


def _word(value: object) -> str:
    """Return the value as text in lower case, whatever type TOML gave it."""
    return str(value).strip().lower()


def _says_none(value: object) -> bool:
    return value is False or _word(value) in _WORDS_FOR_NONE


def _amount(value: object, units: Mapping[str, float]) -> float | None:
    """A number times its unit, as in "1,5 h". None if it is no number, or has another unit."""
    word = _without_thousands_marks(_word(value))
    match = re.fullmatch(r"(?P<number>-?\d{1,12}(?:[.,]\d{1,12})?) ?(?P<unit>[a-z°]*)", word)
    if match and match["unit"] in units:
        return float(match["number"].replace(",", ".")) * units[match["unit"]]
    # One that Python prints with an exponent, or with more digits than the pattern takes.
    if isinstance(value, float) and math.isfinite(value):
        return value
    return None


def _without_thousands_marks(word: str) -> str:
    """Close up "32,000,000" and "1 800", where nothing but thousands can be meant."""
    if ambiguous := re.fullmatch(r"([1-9]\d{0,2}),(\d{3}) ?[a-z°]*", word):
        before, after = ambiguous.groups()
        raise BadValue(f"a comma can be read two ways; write {before}{after} or {before}.{after}")
    if grouped := re.match(r"[1-9]\d{0,2}((,\d{3}){2,}|( \d{3})+)(?!\d)", word):
        return grouped[0].replace(",", "").replace(" ", "") + word[grouped.end() :]
    return word
