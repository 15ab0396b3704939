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
    # The log-odds of a win by following hints: this much for a line's worth, this much for each
    # row that is left to deal, and this much.
    calibration: tuple[float, float, float] = (1.0, 0.0, 0.0)

    def chance(self, outlook: float, rows: int) -> float:
        slope, each_row, start = self.calibration
        return 1 / (1 + math.exp(-slope * outlook - each_row * min(rows, 5) - start))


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
