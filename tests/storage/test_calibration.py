"""The touch calibration's own file."""

import pytest

from spider_device.boards.calibration import Calibration
from spider_device.boards.config import load_board
from spider_device.storage import calibration
from spider_device.storage.envelope import unwrap, wrap

BOARD = load_board("ili9341")
FIT = Calibration(0.5, 0.25, -8.0, 0.125, -0.5, 300.0)


def test_it_comes_back_only_for_the_panel_and_the_chip_that_it_was_made_on(tmp_path):
    assert calibration.recall(tmp_path, BOARD, "xpt2046") is None
    calibration.remember(tmp_path, BOARD, "xpt2046", FIT)
    assert calibration.recall(tmp_path, BOARD, "xpt2046") == FIT
    assert calibration.recall(tmp_path, BOARD, "stmpe610") is None
    assert calibration.recall(tmp_path, load_board("ili9488"), "xpt2046") is None


@pytest.mark.parametrize(
    "damage",
    [lambda whole: whole[:-9], lambda whole: wrap(unwrap(whole).data | {"fit": [1, 2, "three"]})],
)
def test_a_damaged_one_counts_as_none(tmp_path, damage):
    calibration.remember(tmp_path, BOARD, "xpt2046", FIT)
    file = tmp_path / "touch.json"
    file.write_bytes(damage(file.read_bytes()))
    assert calibration.recall(tmp_path, BOARD, "xpt2046") is None
