"""The window's sounds, made from noise and sine waves: cards on felt, and small bells."""

import math
import random
from array import array
from functools import cache

from spider_device.sound.sounds import Sound

RATE = 22_050
_FULL_SCALE = 32_767

_Wave = list[float]


@cache
def samples(sound: Sound) -> bytes:
    """Return a sound's samples: mono, and 16 bits each."""
    parts = _parts(sound)
    mixed = [0.0] * max(round(start * RATE) + len(wave) for start, wave in parts)
    for start, wave in parts:
        for index, level in enumerate(wave, round(start * RATE)):
            mixed[index] += level
    # tanh rounds off a peak that would be cut.
    return array("h", (round(_FULL_SCALE * math.tanh(level)) for level in mixed)).tobytes()


def _parts(sound: Sound) -> list[tuple[float, _Wave]]:
    """Return the waves of a sound, each after the second at which it starts."""
    match sound:
        case Sound.LIFT:
            return [(0, _rustle(0.06, brightness=0.45, level=0.25))]
        case Sound.PUT:
            return [(0, _rustle(0.04, brightness=0.25, level=0.6)), (0, _bell(170, 0.06, 0.35))]
        case Sound.REFUSE:
            return [(0, _bell(150, 0.08, 0.45)), (0.09, _bell(120, 0.1, 0.45))]
        case Sound.TURN:
            flick = _rustle(0.025, brightness=0.7, level=0.3)
            return [(0, flick), (0.04, _rustle(0.04, brightness=0.35, level=0.35))]
        case Sound.DEAL:
            return [(0.034 * n, _rustle(0.035, 0.3 + 0.02 * n, level=0.4)) for n in range(10)]
        case Sound.RUN:
            return [(0.07 * n, _bell(pitch, 0.4, 0.2)) for n, pitch in enumerate((523, 659, 784))]
        case Sound.UNDO:
            return [(0, _rustle(0.1, brightness=0.2, level=0.45)[::-1])]
        case Sound.WIN:
            pitches = (523, 659, 784, 1047, 1319)
            return [(0.2 + 0.11 * n, _bell(pitch, 0.8, 0.2)) for n, pitch in enumerate(pitches)]


def _rustle(seconds: float, brightness: float, level: float) -> _Wave:
    """Return noise, which is duller the lower `brightness` is, from 0 to 1."""
    noise, smoothed, wave = random.Random(brightness), 0.0, []
    for strength in _dying_away(seconds):
        smoothed += brightness * (noise.uniform(-1, 1) - smoothed)
        wave.append(level * strength * smoothed)
    return wave


def _bell(hertz: float, seconds: float, level: float) -> _Wave:
    step = math.tau * hertz / RATE
    strengths = enumerate(_dying_away(seconds))
    return [level * strength * math.sin(step * index) for index, strength in strengths]


def _dying_away(seconds: float) -> _Wave:
    """Return a loudness that rises to 1 in two milliseconds, and slowly falls back to 0.

    A sudden start would click.
    """
    length, rise = round(seconds * RATE), 0.002 * RATE
    return [min(index / rise, 1) * (1 - index / length) ** 3 for index in range(length)]
