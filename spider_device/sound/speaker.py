"""Playing sounds in a thread, so that no press waits for one."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Protocol

from spider_device.errors import log
from spider_device.sound.sounds import Sound


class Voice(Protocol):
    """A way to make the sounds: tones on a pin, or the window's samples."""

    # Seconds of silence before `rest` is called. None for at once.
    rests_after: float | None

    def play(self, sound: Sound, loud: bool) -> None:
        """Return when the next sound may begin."""

    def rest(self) -> None:
        """Fall silent, and use no power until the next sound."""


class Speaker:
    """Its thread sleeps while there is nothing to play."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        # The sounds of each press, and whether they are loud. None ends the thread.
        self._waiting: SimpleQueue[tuple[Sequence[Sound], bool] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="sound", daemon=True)
        self._thread.start()

    def play(self, sounds: Sequence[Sound], loud: bool) -> None:
        if self._thread.is_alive():
            self._waiting.put((sounds, loud))

    def close(self) -> None:
        self._waiting.put(None)
        self._thread.join()

    def _run(self) -> None:
        try:
            try:
                while press := self._next():
                    self._play(*press)
            finally:
                self._voice.rest()
        except OSError as error:
            log(f"the sound has failed ({error}); the game goes on without it")

    def _play(self, sounds: Sequence[Sound], loud: bool) -> None:
        for sound in sounds:
            # A quick player never hears the sounds of an earlier press.
            if self._waiting.empty():
                self._voice.play(sound, loud)

    def _next(self) -> tuple[Sequence[Sound], bool] | None:
        with suppress(Empty):
            return self._waiting.get(timeout=self._voice.rests_after or 0)
        self._voice.rest()
        return self._waiting.get()
