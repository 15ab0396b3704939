"""[touch] and [sound] in a config file, and what the installer makes of them."""

import pytest

from spider_device.boards.config import load_board, parse_config
from spider_device.errors import UserError
from spider_device.system import boot_config, overlays


def board(name, text=""):
    return load_board(name, parse_config(text.encode(), "config.toml"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("ili9341", "[buttons]\nhint = 17"),
        ("ili9341", "[pins]\nkeep_high = 17"),
        ("ili9488", "[spi]\ndevice = 1"),
        ("ili9488", "[pins]\ndc = 9"),
        ("pitft-2.8", "[pins]\nreset = 24"),
        ("gamepi20", "[buttons]\nhint = 18"),
        ("gamepi20", "[pins]\nbacklight = 18"),
        ("gamepi15", "[pins]\nbacklight = 12\n[buttons]\nhint = none"),
    ],
)
def test_a_profiles_extra_gives_way_to_a_config_that_never_knew_of_it(name, text):
    assert board(name).has_touch or board(name).speaker
    assert (board(name, text).has_touch, board(name, text).speaker) == (False, None)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("waveshare-1.3", "[sound]\npin = 4", "no hardware PWM; use 18"),
        ("waveshare-1.3", "[sound]\npin = 19", "buttons.down uses too; use 18"),
        ("pitft-2.8", "[sound]\npin = 12", "the backlight's GPIO18; use 13"),
        ("ili9341", "[sound]\npin = 4", "move buttons.select to another pin, and use 13"),
        ("ili9341", "[touch]\ninterrupt = 5", "buttons.left uses too; the nearest free pin is 4"),
        ("gamepi20", "[touch]\nchip = xpt2046", "can't do without touch.interrupt"),
        ("gamepi20", "[touch]\nchip = xtp2046", 'did you mean "xpt2046"'),
        ("pirate-audio", "[touch]\nchip = xpt2046\ninterrupt = 4", "CE1"),
        ("ili9341", "[touch]\nchip = ft6206\n[buttons]\nhint = 3", "give buttons.hint another"),
        ("ili9341", "[touch]\ncalibration = [1, 2, 3]", "six numbers"),
        ("ili9341", "[touch]\ncalibration = [1, 0, 0, 0, nan, 0]", "six numbers"),
        ("ili9341", "[touch]\ncalibration = [1, 1, 0, 2, 2, 0]", "one line"),
        ("ili9341", "[buttons]\nleft = none", "can't do without buttons.left"),
    ],
)
def test_a_fault_is_named_with_its_cure(name, text, words):
    with pytest.raises(UserError) as caught:
        board(name, text)
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("gamepi20", "", "dtoverlay=pwm,pin=18,func=2"),
        ("pitft-2.8", "[sound]\npin = 13", "dtoverlay=pwm-2chan,pin=18,func=2,pin2=13,func2=4"),
        ("pirate-audio", "[sound]\npin = 12", "dtoverlay=pwm-2chan,pin=12,func=4,pin2=13,func2=4"),
    ],
)
def test_the_installer_gives_the_speaker_pwm_and_takes_it_back(name, text, line):
    installed = boot_config.with_block("arm_boost=1\n", board(name, text))
    assert line in installed.splitlines()
    assert not list(overlays.clashes(installed, board(name, text)))
    assert boot_config.without_block(installed) == "arm_boost=1\n"


def test_a_kernel_touch_driver_clashes_only_where_the_config_asks_for_touch():
    line = "dtoverlay=ads7846,penirq=17\n"
    assert not list(overlays.clashes(line, board("ili9341")))
    (clash,) = overlays.clashes(line, board("ili9341", "[touch]\nchip = xpt2046"))
    assert "the touch chip's bus" in clash.text


@pytest.mark.parametrize(
    ("name", "users", "ours"),
    [
        ("gamepi20", "pwm-gpio,gpio=24", ["dtoverlay=pwm,pin=18,func=2"]),
        ("gamepi20", "pwm-gpio-fan,fan_gpio=26", ["dtoverlay=pwm,pin=18,func=2"]),
        ("gamepi20", "pwm-gpio,gpio=18", []),
        ("gamepi20", "pwm,pin=13,func=4", []),
        ("gamepi20", "pwm-2chan", []),
        ("gamepi20", "audremap,pins_18_19", []),
    ],
)
def test_only_an_overlay_that_has_the_pwm_block_or_the_pin_keeps_ours_out(name, users, ours):
    _, *block = boot_config.with_block(f"dtoverlay={users}\n", board(name)).splitlines()
    assert [line for line in block if "pwm" in line] == ours


@pytest.mark.parametrize(
    ("line", "taken"), [("spi0-1cs", "chip select (CE1)"), ("spi0-2cs,no_miso", "(MISO)")]
)
def test_a_line_that_cuts_the_touch_chip_off_is_named(line, taken):
    (clash,) = overlays.clashes(f"dtoverlay={line}", board("ili9341", "[touch]\nchip = xpt2046"))
    assert "the touch chip's" in clash.text and taken in clash.text


@pytest.mark.parametrize("text", ["[touch]\ninterrupt = 3", "[pins]\nreset = 2"])
def test_i2c_is_left_off_where_any_wire_has_its_pins(text):
    assert "i2c" in boot_config.with_block("", board("ili9341"))
    assert "i2c" not in boot_config.with_block("", board("ili9341", text))


@pytest.mark.parametrize(("chip", "warns"), [("", True), ("chip = none", False)])
def test_touch_keys_with_no_chip_get_a_warning(capsys, chip, warns):
    board("gamepi20", f"[touch]\ninterrupt = 17\n{chip}")
    assert ("does nothing until touch.chip" in capsys.readouterr().err) == warns
