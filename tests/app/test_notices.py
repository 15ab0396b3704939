"""How long a notice hides the keys."""

import pytest

from spider_device.ui.events import insist
from tests.rigs.helpers import Handheld


@pytest.mark.parametrize(("board", "stays"), [("gamepi20", False), ("epaper-2.7", True)])
def test_a_passing_notice_goes_after_a_few_seconds_except_on_e_ink(board, stays):
    handheld = Handheld(board)
    assert handheld.keys("back wait:3")["notice"] == "Nothing to undo"
    picture = handheld.display.frame
    assert bool(handheld.keys("wait:2")["notice"]) == (handheld.display.frame is picture) == stays


def test_hints_and_warnings_stay():
    handheld = Handheld()
    assert handheld.keys("hint")["notice"] == handheld.keys("wait:60")["notice"] != ""
    handheld.keys("back back")
    handheld.app.carry_out(insist("notice.battery_low"))
    assert "Battery" in handheld.keys("wait:60")["notice"]
