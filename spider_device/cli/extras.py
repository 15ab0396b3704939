"""Sound and touch on the hardware. The game goes on without either until it can be had."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from spider_device.app.app import App
from spider_device.app.extras import Extras
from spider_device.app.latecomer import Latecomer
from spider_device.app.timers import Timer
from spider_device.boards.board import Board
from spider_device.errors import HardwareError, log
from spider_device.ui.events import Effects, insist, say

if TYPE_CHECKING:
    from spider_device.app.touch import TouchWatch
    from spider_device.inputs.touch.panel import TouchPanel
    from spider_device.sound.speaker import Speaker


@contextmanager
def sound_and_touch(app: App, extras: Extras, wake: Callable[[], None]) -> Iterator[list[Timer]]:
    """Open the speaker and the touch chip in threads, and give the timers that hand them over."""
    timers: list[Timer] = []
    with ExitStack() as stack:
        if app.board.speaker is not None:
            opener = partial(_open_speaker, app.board.speaker)
            sound = Latecomer(opener, partial(_take_speaker, app, extras), app.idle, wake)
            timers.append(stack.enter_context(closing(sound)))
        if app.board.has_touch:
            from spider_device.app.touch import TouchWatch

            watch = TouchWatch(app, extras)
            report = partial(_take_touch_panel, app, watch)
            touch = Latecomer(partial(_open_touch_panel, app.board, wake), report, app.idle, wake)
            timers += [stack.enter_context(closing(touch)), watch]
        yield timers


def _open_speaker(pin: int, stack: ExitStack, _try_again: Callable[[], None]) -> "Speaker":
    from spider_device.pins.devices import Beeper
    from spider_device.sound.speaker import Speaker
    from spider_device.sound.tones import Tones

    beeper = stack.enter_context(closing(Beeper(pin)))
    return stack.enter_context(closing(Speaker(Tones(beeper))))


def _open_touch_panel(
    board: Board, wake: Callable[[], None], stack: ExitStack, try_again: Callable[[], None]
) -> "TouchPanel":
    """Open the touch chip, and have its touches `wake` the loop. Raises HardwareError if silent."""
    from spider_device.inputs.touch.panel import TouchPanel, describe_silence

    # `stack` stays open until the next try, so a silent chip's interrupt can still ask for one.
    panel = stack.enter_context(closing(TouchPanel(board, touched=try_again)))
    if not panel.answers:
        raise HardwareError(describe_silence(board.chip))
    panel.listen(wake)
    return panel


def _take_speaker(app: App, extras: Extras, speaker: "Speaker | HardwareError") -> Effects:
    if isinstance(speaker, HardwareError):
        return _say_missing(app, "sound", speaker)
    extras.found_speaker(speaker.play)
    return _unsay_missing(app, "sound")


def _take_touch_panel(
    app: App, watch: "TouchWatch", panel: "TouchPanel | HardwareError"
) -> Effects:
    if isinstance(panel, HardwareError):
        return _say_missing(app, "touch", panel)
    watch.follow(panel)
    return _unsay_missing(app, "touch")


def _say_missing(app: App, part: str, error: HardwareError) -> Effects:
    """Log the fault. Only a part that the config asks for is missed on the panel too."""
    log(error)
    return insist(f"{part}.missing_short") if part in app.board.asked_for else []


def _unsay_missing(app: App, part: str) -> Effects:
    """Take away the notice that this part is missing, if it is still there."""
    return say("") if app.session.notice == app.session.text(f"{part}.missing_short") else []
