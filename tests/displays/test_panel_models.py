"""The models are only worth having if they refuse what a controller would."""

import pytest
from panel_models import Epaper, ProtocolError, Tft

EPAPER_READY = "reset, 12, wait, 11 03, 44 00 00, 45 00 00 00 00, "
CURSOR = "4E 00, 4F 00 00, "


def feed(model, steps):
    clock = [0]
    model.clock = lambda: clock[0]
    for step in steps.split(", "):
        if step == "reset":
            model.reset()
        elif step == "pause":
            clock[0] += 0.02
        elif step == "wait":
            model.busy, clock[0] = False, clock[0] + 1
        else:
            code, *data = bytes.fromhex(step)
            model.command(code)
            if data:
                model.data(bytes(data))


@pytest.mark.parametrize(
    ("steps", "fault"),
    [
        ("11", "before any reset"),
        ("reset, 11", "too soon"),
        ("reset, wait, 2A 00 00 00 00, 2B 00 00 00 00, 2C 00 00", "before initialisation"),
        ("reset, wait, 2A 00 00 01 40", "out of range"),
        ("reset, wait, 3A 55", "no 16-bit"),
        ("reset, wait, 2A 00 00, 29", "too little"),
        ("reset, wait, 36 00 00", "too much"),
        ("reset, pause, 11", "within 120 ms"),
        ("reset, wait, 11, pause, 29", "Display On within 120 ms"),
        ("reset, wait, B6 02 02 27", "can't work with"),
        ("reset, wait, 3A 03", "colour depth"),
    ],
)
def test_the_tft_model_refuses(steps, fault):
    with pytest.raises(ProtocolError, match=fault):
        feed(Tft("ili9488", (0, 0, 320, 480), None), steps)


@pytest.mark.parametrize(
    ("steps", "fault"),
    [
        ("reset, 11 03", "before the software reset"),
        ("reset, 12, 11 03", "while BUSY"),
        ("reset, 12, wait, 24 00", "before initialisation"),
        (EPAPER_READY + "44 00 01, 24 00", "out of range"),
        (EPAPER_READY + "24 00", "cursor"),
        (EPAPER_READY + CURSOR + "24 00, 22 FF, 20", "stale previous plane"),
        (EPAPER_READY + "22 C7, 20", "wrong waveform"),
        (EPAPER_READY + "01 10 00 00", "can't work with"),
        (EPAPER_READY + "21 08 00", "can't work with"),
        (EPAPER_READY + "18 48", "can't work with"),
        (EPAPER_READY + "22 17, 20", "clock and voltages"),
        (EPAPER_READY + "10 01, 12", "deep sleep"),
    ],
)
def test_the_e_paper_model_refuses(steps, fault):
    with pytest.raises(ProtocolError, match=fault):
        feed(Epaper((8, 1), None), steps)
