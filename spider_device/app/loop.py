"""The one loop: take every press, update, then draw and save the newest state once."""

from collections.abc import Callable

from spider_device.app.app import App
from spider_device.inputs.source import Source


def play(app: App, source: Source, stop: Callable[[], bool]) -> None:
    if app.store:
        app.store.changed = source.wake
    try:
        app.present()
        while not stop():
            presses = source.wait(app.deadline())
            app.advance(source.now())
            if presses is None:
                break
            for press in presses:
                app.press(press)
                if app.leaving:
                    break
            app.present()
    finally:
        app.save_now()
