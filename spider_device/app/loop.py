"""The one loop: take every event, update, then draw and save the newest state once."""

from collections.abc import Callable, Sequence
from typing import Protocol

from spider_device.app.app import App
from spider_device.app.pointer import Deed
from spider_device.app.timers import Timer


class Source(Protocol):
    """The buttons, the window or a script."""

    def now(self) -> float:
        """Return seconds on a monotonic clock."""

    def wait(self, until: float | None) -> Sequence[Deed] | None:
        """Wait for the player until this time, and return what they did. None ends play.

        It may return early, with nothing.
        """


def play(app: App, source: Source, stop: Callable[[], bool], timers: Sequence[Timer] = ()) -> None:
    """Run until `stop` says so or the source ends. The game is saved, whatever ends it."""
    try:
        app.present()
        while not stop():
            times = [app.deadline(), *(timer.due() for timer in timers)]
            events = source.wait(min((time for time in times if time is not None), default=None))
            app.advance(source.now())
            if events is None:
                break
            for event in events:
                app.handle(event)
                if app.leaving:
                    break
            for timer in timers:
                if (due := timer.due()) is not None and due <= app.idle.now:
                    app.carry_out(timer.do())
            app.present()
    finally:
        app.searches.close()
        app.save_now()
