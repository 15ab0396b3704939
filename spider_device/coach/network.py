"""The hints' networks as files: a line of JSON, the weights, and the tilt."""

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
_SHAPE = {"format": 2, "features": sizes.FEATURES, "shared": sizes.SHARED, "suited": sizes.SUITED}


class Network(NamedTuple):
    suits: int
    # A row for each feature, in 1024ths. They give the odds of a win.
    weights: "array[int]"
    # What is added to the last two of each row when choosing a move. That wins more.
    tilt: "array[int]"
    # What each of `terms` adds to the log-odds of a win by following hints.
    calibration: tuple[float, ...] = (1, 0, 0, 0)

    def tilted(self) -> "array[int]":
        weights = self.weights[:]
        for at, amount in enumerate(self.tilt):
            weights[(at // 2 + 1) * sizes.ROW - 2 + at % 2] += amount
        return weights

    def chance(self, outlook: float, rows: int) -> float:
        odds = sum(a * b for a, b in zip(self.calibration, terms(outlook, rows), strict=True))
        return 1 / (1 + math.exp(-odds))


def terms(outlook: float, rows: int) -> tuple[float, ...]:
    """How much the network's outlook says depends on how many rows are left to deal."""
    rows = min(rows, 5)
    return outlook, rows, outlook * rows, 1


def read(path: Path) -> Network:
    line, _, content = path.read_bytes().partition(b"\n")
    try:
        header = json.loads(line)
        whole = header["crc32"] == zlib.crc32(content) and header.items() >= _SHAPE.items()
    except (ValueError, KeyError, TypeError):
        whole = False
    if not whole or len(content) != 2 * sizes.FEATURES * (sizes.ROW + 2):
        raise ValueError(f"{path} is damaged, or is no network for this version")
    numbers, split = _little_endian(content), sizes.FEATURES * sizes.ROW
    return Network(header["suits"], numbers[:split], numbers[split:], tuple(header["calibration"]))


def write(path: Path, network: Network) -> None:
    content = _little_endian((network.weights + network.tilt).tobytes()).tobytes()
    facts = {"suits": network.suits, "calibration": network.calibration}
    header = json.dumps(_SHAPE | facts | {"crc32": zlib.crc32(content)})
    path.write_bytes(header.encode() + b"\n" + content)


@cache
def shipped(suits: int) -> Network:
    network = read(FOLDER / f"{suits}-suit.bin")
    if network.suits != suits:
        raise ValueError(f"the network for {suits} suits was trained for {network.suits}")
    return network


@cache
def for_play(suits: int) -> Sums:
    return Sums(shipped(suits).tilted())


@cache
def for_odds(suits: int) -> Sums:
    return Sums(shipped(suits).weights)


def _little_endian(content: bytes) -> "array[int]":
    weights = array("h", content)
    if sys.byteorder == "big":
        weights.byteswap()
    return weights
