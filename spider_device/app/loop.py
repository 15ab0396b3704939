"""The one loop: take every press, update, then draw and save the newest state once."""

from collections.abc import Callable, Sequence

from spider_device.app.app import App
from spider_device.app.chores import Chore
from spider_device.inputs.source import Source


def play(app: App, source: Source, stop: Callable[[], bool], chores: Sequence[Chore] = ()) -> None:
    if app.store:
        app.store.changed = source.wake
    try:
        app.present()
        while not stop():
            times = [app.deadline(), *(chore.due() for chore in chores)]
            presses = source.wait(min((time for time in times if time is not None), default=None))
            app.advance(source.now())
            if presses is None:
                break
            for press in presses:
                app.press(press)
                if app.leaving:
                    break
            for chore in chores:
                if (due := chore.due()) is not None and due <= app.idle.now:
                    chore.do()
            app.present()
    finally:
        app.coaching.close()
        app.save_now()
