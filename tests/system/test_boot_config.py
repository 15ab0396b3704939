"""config.txt: our block in it, and other lines that clash with the board."""

import pytest

from spider_device.boards.config import load_board, names
from spider_device.system.boot_config import settings, with_block, without_block
from spider_device.system.overlays import clashes
from tests.rigs.helpers import TESTS

BOARD = load_board("waveshare-1.3")
CLOCK = "dtoverlay=i2c-rtc,ds3231"
END = "# spider-device: end\n"


def added(text, board=BOARD):
    return [line for line, _ in settings(with_block(text, board).removeprefix(text))]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"dtparam=spi=on\ndtparam=i2c_arm=on\n{CLOCK}\n", []),
        ("dtparam=i2c_arm=on,spi\r\n", [CLOCK]),
        ("dtparam=spi=on\r\ndtoverlay=i2c-rtc,pcf8523\r\n", ["dtparam=i2c_arm=on"]),
        ("dtparam=spi=on\ndtparam=spi=off\ndtparam=i2c_arm=on\n", ["dtparam=spi=on", CLOCK]),
        ("[pi5]\ndtparam=spi=on", ["dtparam=spi=on", "dtparam=i2c_arm=on", CLOCK]),
    ],
)
def test_only_what_is_missing_goes_in(text, lines):
    changed = with_block(text, BOARD)
    assert (changed.startswith(text), added(text)) == (True, lines)
    assert ("\r" in text) == (changed.count("\r") == changed.count("\n"))
    assert with_block(changed, BOARD) == changed


def test_a_board_gets_its_own_lines_and_another_board_takes_them_away():
    mini = load_board("display-hat-mini")
    assert added("", mini)[-2:] == ["dtoverlay=spi0-2cs,no_miso", "dtoverlay=pwm,pin=13,func=4"]
    assert with_block(with_block("", mini), BOARD) == with_block("", BOARD)


@pytest.mark.parametrize("before", ["", "gpu_mem=16\n", "[pi5]\narm_boost=1\n"])
@pytest.mark.parametrize("later", ["", "mine=1\n", "# why\nmine=1\n[pi4]\nhis=2\n", "[all]\nx=1\n"])
@pytest.mark.parametrize("end", [END, "", "inside=1\n" + END])
def test_the_users_lines_keep_their_text_and_their_section(before, later, end):
    def theirs(text):
        return [setting for setting in settings(text) if not setting.line.startswith("dt")]

    installed = with_block(before, BOARD).replace(END, end) + later
    again = with_block(installed, load_board("ili9341"))
    for changed in (again, without_block(installed), without_block(again)):
        assert theirs(changed) == theirs(installed)
        assert ("# why" in changed) == ("# why" in later)
    assert not any(word in without_block(again) for word in ("spider-device", "dt"))
    if not (later or "inside" in end):
        assert without_block(installed) == before


@pytest.mark.parametrize(
    ("board", "text", "taken"),
    [
        ("gamepi20", (TESTS / "cases/no-chip-select.config.txt").read_text(), "chip select (CE0)"),
        ("pirate-audio", "dtoverlay=spi0-1cs", "chip select (CE1)"),
        ("gamepi20", "dtoverlay=spi0-1cs", None),
        ("gamepi20", "dtoverlay=spi0-2cs,cs0_pin=25", "chip select"),
        ("pitft-2.8", "dtoverlay=pitft28-resistive,rotate=90", "/dev/spidev0.0"),
        ("ili9488", "dtoverlay=tft35a:rotate=90", "/dev/spidev0.0"),
        ("gamepi20", "dtoverlay=fbtft,spi0-1,st7789v", None),
        ("gamepi20", "dtoverlay=w1-gpio", "GPIO4 (buttons.back)"),
        ("gamepi20", "dtoverlay=w1-gpio\ndtparam=gpiopin=19", None),
        ("waveshare-1.3", "dtoverlay=gpio-poweroff", "GPIO26 (buttons.right)"),
        ("waveshare-1.3", "dtoverlay=hifiberry-dac", "GPIO19"),
        ("waveshare-1.3", "dtoverlay=spi1-3cs", "GPIO16"),
        ("waveshare-1.3", "dtoverlay=pwm-gpio,gpio=24", None),
        ("waveshare-1.3", "dtoverlay=some-new-thing,irq_pin=25", "GPIO25 (pins.dc)"),
        ("gamepi15", "dtparam=uart0=on", "GPIO15"),
        ("waveshare-1.3", "dtoverlay=uart5", "GPIO13"),
        ("gamepi15", "enable_uart=1", "GPIO15 (buttons.deal)"),
        ("gamepi20", "#dtoverlay=spi0-0cs\n[none]\ndtoverlay=spi0-0cs", None),
        ("gamepi20", "[pi5]\ndtoverlay=spi0-0cs", "under [pi5]"),
    ],
)
def test_a_line_that_takes_the_bus_or_a_pin_is_named(board, text, taken):
    found = [clash.text for clash in clashes(text, load_board(board))]
    if taken is None:
        assert found == []
    else:
        (message,) = found
        assert taken in message
        assert "put a #" in message


@pytest.mark.parametrize("board", [*map(load_board, names())], ids=names())
def test_the_stock_file_and_our_block_clash_with_nothing(board):
    stock = "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n"
    assert list(clashes(with_block(stock, board), board)) == []
