"""The sounds as a few notes each, for a small speaker or a piezo."""

import threading

from spider_device.pins.devices import Beeper
from spider_device.sound.sounds import Sound

# One pentatonic scale, in hertz, so that any two go together. A piezo is faint below it.
_G4, _A4, _C5, _D5, _E5, _G5, _A5, _C6, _E6, _G6 = (
    392, 440, 523, 587, 659, 784, 880, 1047, 1319, 1568,
)  # fmt: skip
# Each note's pitch, and its milliseconds. What is heard most often is shortest.
TUNES: dict[Sound, tuple[tuple[int, int], ...]] = {
    Sound.LIFT: ((_A5, 12),),
    Sound.PUT: ((_D5, 16),),
    Sound.REFUSE: ((_A4, 35), (_G4, 50)),
    Sound.TURN: ((_E6, 12),),
    Sound.DEAL: ((_C5, 14), (_D5, 14), (_E5, 14), (_G5, 14), (_A5, 14)),
    Sound.RUN: ((_G5, 45), (_C6, 45), (_E6, 90)),
    Sound.UNDO: ((_G5, 14), (_C5, 18)),
    Sound.WIN: ((_C6, 70), (_E6, 70), (_G6, 70), (_E6, 70), (_G6, 220)),
}
# The share of each period that the pin is high. These are 16 dB and 3 dB below the loudest.
_LOW, _HIGH = 0.05, 0.25
# A note's last third is played at half of that, since a sudden stop clicks.
_FADE = ((1, 2 / 3), (0.5, 1 / 3))
_SECONDS_BETWEEN_NOTES = 0.012


class Tones:
    """The voice of a pin with hardware PWM."""

    rests_after: float | None = None

    def __init__(self, beeper: Beeper) -> None:
        self._beeper = beeper
        self._stopped = threading.Event()

    def wake(self) -> None:
        """Do nothing, since the pin is always ready."""

    def play(self, sound: Sound, loud: bool) -> None:
        for hertz, milliseconds in TUNES[sound]:
            for strength, share in _FADE:
                self._beeper.tone(hertz, strength * (_HIGH if loud else _LOW))
                if self._stopped.wait(share * milliseconds / 1000):
                    return
            self._beeper.silence()
            self._stopped.wait(_SECONDS_BETWEEN_NOTES)

    def rest(self) -> None:
        self._beeper.silence()

    def stop(self) -> None:
        self._stopped.set()
