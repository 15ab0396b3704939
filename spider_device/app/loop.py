"""The one loop: take every event, update, then draw and save the newest state once."""

from collections.abc import Callable, Sequence
from typing import Protocol

from spider_device.app.app import App
from spider_device.app.pointer import Deed
from spider_device.app.timers import Timer


class Source(Protocol):
    """The buttons, the window or a script."""

    def now(self) -> float:
        """Seconds on a monotonic clock."""

    def wait(self, until: float | None) -> Sequence[Deed] | None:
        """All that the player has done. May return early with nothing; None ends play."""

    def wake(self) -> None:
        """Make `wait` return. Safe from any thread, and from a signal handler."""


def play(app: App, source: Source, stop: Callable[[], bool], timers: Sequence[Timer] = ()) -> None:
    """Run until `stop` says so or the source ends. The game is saved, whatever ends it."""
    if app.store:
        app.store.changed = source.wake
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
        app.searches.searcher.close()
        app.save_now()
