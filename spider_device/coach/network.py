"""The hints' networks as files: a line of JSON, the weights, and the outputs."""

import json
import math
import sys
import zlib
from array import array
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spider_device.coach.core import sizes
from spider_device.coach.core.parts import Sums

FOLDER = Path(__file__).parent / "networks"
# A file for another shape of network would be misread, so it is refused.
_SHAPE = {"format": 3, "features": sizes.FEATURES, "shared": sizes.SHARED, "suited": sizes.SUITED}
# The weights and then the outputs, as little-endian numbers of two bytes.
_WEIGHTS, _OUTPUTS = sizes.FEATURES * sizes.ROW, sizes.PHASES * sizes.HIDDEN
_CONTENT_BYTES = 2 * (_WEIGHTS + _OUTPUTS)


class Network(NamedTuple):
    """All that has been learnt for one suit count. `core/sizes.py` has its layout and scales."""

    suits: int
    # A row for each feature.
    weights: "array[int]"
    # A row for each phase: what each hidden sum counts for.
    outputs: "array[int]"
    # What each of `terms` adds to the log-odds of a win by following hints.
    calibration: tuple[float, ...] = (1, 0, 0, 0)

    def sums(self) -> Sums:
        return Sums(self.weights, self.outputs, self.suits)

    def log_odds(self, outlook: float, rows: int) -> float:
        """Return the log-odds of winning by following hints, given the network's own."""
        pairs = zip(self.calibration, terms(outlook, rows), strict=True)
        return sum(factor * term for factor, term in pairs)

    def chance(self, outlook: float, rows: int) -> float:
        """Return the same as `log_odds`, as a chance."""
        return chance_of(self.log_odds(outlook, rows))


def chance_of(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def terms(outlook: float, rows: int) -> tuple[float, ...]:
    """Return the numbers that a calibration's factors are multiplied by.

    How much the network's outlook says depends on how many rows are left to deal.
    """
    rows = min(rows, 5)
    return outlook, rows, outlook * rows, 1


def read(path: Path) -> Network:
    """Read the network in a file. Raises ValueError if it is damaged, or of another shape."""
    line, _, content = path.read_bytes().partition(b"\n")
    try:
        header = json.loads(line)
        is_intact = header["crc32"] == zlib.crc32(content)
        is_usable = is_intact and all(header[key] == value for key, value in _SHAPE.items())
    except (ValueError, KeyError, TypeError):
        is_usable = False
    if not is_usable or len(content) != _CONTENT_BYTES:
        raise ValueError(f"{path} is damaged, or is no network for this version")
    numbers = _swapped_if_big_endian(array("h", content))
    weights, outputs = numbers[:_WEIGHTS], numbers[_WEIGHTS:]
    return Network(header["suits"], weights, outputs, tuple(header["calibration"]))


def write(path: Path, network: Network) -> None:
    """Write a network to a file that `read` can read."""
    content = _swapped_if_big_endian(network.weights + network.outputs).tobytes()
    facts = {"suits": network.suits, "calibration": network.calibration}
    header = json.dumps(_SHAPE | facts | {"crc32": zlib.crc32(content)})
    path.write_bytes(header.encode() + b"\n" + content)


@cache
def shipped(suits: int) -> Network:
    """Return the network that comes with the game."""
    network = read(FOLDER / f"{suits}-suit.bin")
    if network.suits != suits:
        raise ValueError(f"the network for {suits} suits was trained for {network.suits}")
    return network


@cache
def sums(suits: int) -> Sums:
    """Return the shipped network's sums, which all searches use in turn."""
    return shipped(suits).sums()


def _swapped_if_big_endian(numbers: "array[int]") -> "array[int]":
    """Turn the array from the file's byte order to this machine's, or back, and return it."""
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers
