"""Playing sounds in a thread, so that no press waits for one."""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple, Protocol

from spider_device.errors import log
from spider_device.sound.sounds import Sound

# A sound that a slow device has held up for longer would seem to belong to no press.
_LATEST_SECONDS = 0.5
_MOST_SECONDS_TO_CLOSE = 0.2


class Voice(Protocol):
    """A way to make the sounds: tones on a pin, or the window's samples."""

    # Seconds of silence before `rest` is called. None for at once.
    rests_after: float | None

    def wake(self) -> None:
        """Get ready to play, however long that takes."""

    def play(self, sound: Sound, loud: bool) -> None:
        """Play a sound, and return when the next one may begin."""

    def rest(self) -> None:
        """Fall silent, and use no power until the next sound."""

    def stop(self) -> None:
        """Make the other methods return at once from now on. Another thread calls it."""


class _Request(NamedTuple):
    """The sounds of one press."""

    sounds: Sequence[Sound]
    loud: bool
    at: float


class Speaker:
    """Plays sounds on a voice. Its thread sleeps while there is nothing to play."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        # None ends the thread.
        self._waiting: SimpleQueue[_Request | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="sound", daemon=True)
        self._thread.start()

    def play(self, sounds: Sequence[Sound], loud: bool) -> None:
        """Queue the sounds of one press, and return at once."""
        if self._thread.is_alive():
            self._waiting.put(_Request(sounds, loud, time.monotonic()))

    def close(self) -> None:
        self._waiting.put(None)
        self._voice.stop()
        self._thread.join(_MOST_SECONDS_TO_CLOSE)

    def _run(self) -> None:
        try:
            try:
                while request := self._next():
                    self._play(request)
            finally:
                self._voice.rest()
        except OSError as error:
            log(f"the sound has failed ({error}); the game goes on without it")

    def _play(self, request: _Request) -> None:
        """Play a press's sounds, unless they are too late or a newer press waits."""
        # A quick player never hears the sounds of an earlier press.
        if not self._waiting.empty():
            return
        self._voice.wake()
        if time.monotonic() > request.at + _LATEST_SECONDS:
            return
        for sound in request.sounds:
            if self._waiting.empty():
                self._voice.play(sound, request.loud)

    def _next(self) -> _Request | None:
        """Wait for the next request, and rest the voice if it is long in coming."""
        with suppress(Empty):
            return self._waiting.get(timeout=self._voice.rests_after or 0)
        self._voice.rest()
        return self._waiting.get()
