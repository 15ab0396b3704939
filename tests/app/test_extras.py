"""The touch panel's news in the running game, and its calibration."""

from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from spider_device.app.extras import Extras
from spider_device.app.touch import TouchWatch
from spider_device.boards.calibration import Calibration
from spider_device.boards.config import load_board
from spider_device.inputs.touch.panel import Lift, Sample, Trouble
from spider_device.ui.events import SwitchOff, insist
from tests.rigs.helpers import Handheld

TENTHS = Calibration(0.1, 0, 0, 0, 0.1, 0)
BOARD = load_board("pitft-2.8")._replace(calibration=TENTHS)
STOCK, FELT = (150, 80), (1500, 1800)


def touch(reading, at, samples=6):
    return [Sample(at + index / 100, reading) for index in range(samples)]


@pytest.fixture
def panel(tmp_path):
    handheld = Handheld("pitft-2.8")
    watch = TouchWatch(handheld.app, Extras(BOARD, tmp_path))
    assert (watch.due(), watch.do()) == (None, [])
    panel = SimpleNamespace(chip=SimpleNamespace(name="chip", span=4096), news=SimpleQueue())
    watch.follow(panel)

    def tell(*news):
        assert watch.due() is None
        for each in news:
            panel.news.put(each)
        assert watch.due() == handheld.app.idle.now
        return watch.do()

    panel.tell, panel.handheld = tell, handheld
    return panel


def test_a_double_tap_is_judged_by_the_chips_own_range(panel):
    panel.tell(*touch(STOCK, 1), Lift(), *touch((STOCK[0] + 100, STOCK[1]), 1.2), Lift())
    assert panel.handheld.game.moves == ["deal"]


@pytest.mark.parametrize(("trouble", "word"), [(Trouble.STUCK, "stuck"), (Trouble.GONE, "wires")])
def test_a_fault_ends_the_stroke_and_is_told_once(panel, trouble, word, capsys):
    assert panel.tell(*touch(STOCK, 1), trouble, Lift()) == insist(f"touch.{trouble}_short")
    assert panel.tell(Trouble.STUCK, Trouble.GONE) == []
    logged = capsys.readouterr().err.splitlines()
    assert (panel.handheld.game.moves, len(logged), word in logged[0]) == ([], 1, True)


def test_cards_follow_a_finger_that_is_still_down_and_go_back_at_a_fault(panel):
    x, y = (10 * int(part) for part in panel.handheld.places[0, 5].split(","))
    panel.tell(*touch((x, y), 1), *touch(FELT, 1.1))
    assert panel.handheld.app.drawing.is_carrying
    panel.tell(Trouble.GONE)
    assert not panel.handheld.app.drawing.is_carrying


def test_no_touch_is_read_once_the_game_is_leaving(panel):
    panel.handheld.app.carry_out([SwitchOff()])
    panel.tell(Lift())
    assert not panel.news.empty()


def test_a_calibration_is_kept_for_its_chip_and_used_even_if_it_cannot_be(tmp_path, capsys):
    new = Calibration(0.5, 0, 1, 0, 0.5, 2)
    extras = Extras(BOARD, tmp_path)
    assert (extras.calibrate(new), extras.calibration) == ([], None)
    extras.found_touch_chip("one")
    assert (extras.calibration, extras.calibrate(new)) == (TENTHS, [])
    for chip, found in (("other", TENTHS), ("one", new)):
        later = Extras(BOARD, tmp_path)
        later.found_touch_chip(chip)
        assert later.calibration == pytest.approx(found)

    homeless = Extras(BOARD, tmp_path / "gone")
    homeless.found_touch_chip("one")
    assert (homeless.calibrate(new), homeless.calibration) == (insist("touch.unsaved_short"), new)
    assert "calibration can't be saved" in capsys.readouterr().err
