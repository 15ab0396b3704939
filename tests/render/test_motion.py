import pytest
from PIL import Image

from spider_device.app.drawing import Motion
from spider_device.buttons import Press
from spider_device.render.stage import PanelStage
from tests.rigs.helpers import Handheld, game, run
from tests.rigs.rig import Rig

TFTS = ["waveshare-1.3", "gamepi20", "ili9341", "ili9488"]


def last_run():
    return game("AS", run("S", low="2"), finished="HDCSHDC")


def watch(rig, *buttons):
    """The bytes of each frame, until the table has settled."""
    sizes = []
    for button in buttons:
        rig.app.handle(Press(button))
        sent = rig.wiring.sent
        rig.app.present()
    while (due := rig.app.drawing.due) is not None:
        sizes.append(rig.wiring.sent - sent)
        sent = rig.wiring.sent
        rig.wait(due - rig.now + 1e-6)
    assert rig.shows_the_game()
    return sizes


@pytest.mark.parametrize("board", TFTS)
def test_a_move_a_finished_run_and_a_win_stay_within_the_bus(board):
    with Rig(board, last_run(), motion=Motion.TIMED) as rig:
        sizes = watch(rig, "select", "select")
        assert rig.session.screen.name == "win"
        assert len(sizes) > 100
        assert max(sizes) <= rig.board.speed / 8 * PanelStage.timing.frame


def test_a_deal_slides_briefly_unless_the_bus_is_too_slow():
    with Rig("gamepi20", motion=Motion.TIMED) as rig:
        assert 5 <= len(watch(rig, "deal")) <= 10
    with Rig("gamepi20", config="spi.speed = '1 MHz'", motion=Motion.TIMED) as rig:
        assert watch(rig, "deal") == []


def test_face_down_cards_stay_in_sight_while_the_card_on_them_slides_away():
    handheld = Handheld(game=game("2C 2C 2C | 5S", *["KS"] * 8, "6S"), motion=Motion.TIMED)
    stripes = handheld.display.frame.crop((3, 18, 29, 26)).tobytes()
    handheld.app.handle(Press("down"))
    handheld.app.present()
    assert handheld.app.drawing.due
    assert handheld.display.frame.crop((3, 18, 29, 26)).tobytes() == stripes


def test_a_press_ends_the_motion_and_acts_at_once():
    with Rig("gamepi20", motion=Motion.TIMED) as rig:
        rig.app.handle(Press("deal"))
        rig.app.present()
        assert rig.app.drawing.due
        rig.app.handle(Press("right"))
        rig.app.present()
        assert rig.app.drawing.due is None
        assert rig.session.controls.column == 1
        assert rig.shows_the_game()


@pytest.mark.parametrize(
    ("board", "config", "option"),
    [
        ("epaper-4.2", "", True),
        ("gamepi20", "display.motion = false", True),
        ("gamepi20", "", False),
    ],
)
def test_no_motion_on_e_ink_or_when_it_is_off(board, config, option):
    with Rig(board, config=config, motion=Motion.TIMED) as rig:
        rig.app.keeper.set_option("motion", option)
        rig.keys("deal")
        assert (rig.app.drawing.due, rig.shows_the_game()) == (None, True)


def test_an_animation_has_the_motion_and_a_picture_is_settled(cli, tmp_path):
    files = ("--png", tmp_path / "a.png", "--gif", tmp_path / "a.gif")
    cli("script", "--suits", 4, "--number", 1, "--keys", "deal", *files)
    handheld = Handheld()
    handheld.keys("deal")
    assert (
        Image.open(tmp_path / "a.png").tobytes() == handheld.display.frame.convert("RGB").tobytes()
    )
    assert Image.open(tmp_path / "a.gif").n_frames > 5


@pytest.mark.parametrize("move", ["deal", "right down"])
def test_undo_and_redo_slide_too(move):
    with Rig("gamepi20", motion=Motion.TIMED) as rig:
        rig.keys(move)
        assert len(watch(rig, "back")) >= 3
        assert len(watch(rig, "redo")) >= 3
