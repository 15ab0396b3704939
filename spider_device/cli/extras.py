"""Sound and touch on the hardware. If either can't be had, the game goes on without it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from spider_device.app.app import App
from spider_device.app.timers import Timer
from spider_device.errors import HardwareError, log
from spider_device.ui.events import insist


@contextmanager
def sound_and_touch(app: App, wake: Callable[[], None], folder: Path) -> Iterator[list[Timer]]:
    """Gives the timers that the loop must run for them. `folder` has the saves."""
    with ExitStack() as stack:
        if app.board.speaker is not None:
            _open_speaker(app, app.board.speaker, stack)
        yield _open_touch(app, wake, folder, stack) if app.board.has_touch else []


def _open_speaker(app: App, pin: int, stack: ExitStack) -> None:
    from spider_device.pins.devices import Beeper
    from spider_device.sound.speaker import Speaker
    from spider_device.sound.tones import Tones

    try:
        beeper = stack.enter_context(closing(Beeper(pin)))
    except HardwareError as error:
        _tell(app, "sound", str(error))
    else:
        speaker = stack.enter_context(closing(Speaker(Tones(beeper))))
        app.sounding.play = speaker.play


def _open_touch(app: App, wake: Callable[[], None], folder: Path, stack: ExitStack) -> list[Timer]:
    from spider_device.app.touch import TouchWatch
    from spider_device.inputs.touch.panel import TouchPanel, describe_silence

    try:
        panel = stack.enter_context(closing(TouchPanel(app.board)))
    except HardwareError as error:
        _tell(app, "touch", str(error))
        return []
    if not panel.answers:
        _tell(app, "touch", describe_silence(app.board.chip))
    watch = TouchWatch(app, panel, folder)
    panel.listen(wake)
    return [watch]


def _tell(app: App, part: str, message: str) -> None:
    """A profile's extra may simply not be fitted, so the panel doesn't say so at every start."""
    log(message)
    if part in app.board.asked_for:
        app.carry_out(insist(f"{part}.missing_short"))
