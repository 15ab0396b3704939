"""The hints' networks as files: a line of JSON, and then the weights."""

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
_SHAPE = {"format": 1, "features": sizes.FEATURES, "shared": sizes.SHARED, "suited": sizes.SUITED}


class Network(NamedTuple):
    suits: int
    # A row for each feature, in 1024ths.
    weights: "array[int]"
    # What each of `terms` adds to the log-odds of a win by following hints.
    calibration: tuple[float, ...] = (1, 0, 0, 0)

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
    if not whole or len(content) != 2 * sizes.FEATURES * sizes.ROW:
        raise ValueError(f"{path} is damaged, or is no network for this version")
    return Network(header["suits"], _little_endian(content), tuple(header["calibration"]))


def write(path: Path, network: Network) -> None:
    content = _little_endian(network.weights.tobytes()).tobytes()
    facts = {"suits": network.suits, "calibration": network.calibration}
    header = json.dumps(_SHAPE | facts | {"crc32": zlib.crc32(content)})
    path.write_bytes(header.encode() + b"\n" + content)


@cache
def shipped(suits: int) -> tuple[Network, Sums]:
    network = read(FOLDER / f"{suits}-suit.bin")
    if network.suits != suits:
        raise ValueError(f"the network for {suits} suits was trained for {network.suits}")
    return network, Sums(network.weights)


def _little_endian(content: bytes) -> "array[int]":
    weights = array("h", content)
    if sys.byteorder == "big":
        weights.byteswap()
    return weights
