"""The process that has the sound device. It answers each order of `sound_process.py` by a line."""

import faulthandler
import os
import sys
import time
from contextlib import suppress

import pygame

from spider_device.processes import die_with_the_parent
from spider_device.simulator.card_sounds import RATE, samples
from spider_device.sound.sounds import Sound

_VOLUMES = {"soft": 0.3, "loud": 0.9}
# From the start of one sound of a press to that of the next.
_SECONDS_APART = 0.09
# A device that takes longer to open or to close has hung.
_MOST_SECONDS = 10


def serve() -> None:
    """Carry out orders until the game has gone."""
    die_with_the_parent()
    has_no_device = False
    for line in sys.stdin:
        # This ends the process even while pygame holds Python's lock.
        faulthandler.dump_traceback_later(_MOST_SECONDS, exit=True)
        match line.split():
            case ["wake"] if not has_no_device:
                with suppress(pygame.error):
                    pygame.mixer.init(RATE, size=-16, channels=1, buffer=512, allowedchanges=0)
                has_no_device = not pygame.mixer.get_init()
            case ["play", sound, volume] if pygame.mixer.get_init():
                clip = pygame.mixer.Sound(buffer=samples(Sound(sound)))
                clip.set_volume(_VOLUMES[volume])
                clip.play()
                time.sleep(_SECONDS_APART)
            case ["rest"]:
                pygame.mixer.quit()
                # One may have been plugged in by the next sound.
                has_no_device = False
        faulthandler.cancel_dump_traceback_later()
        try:
            print(flush=True)
        except OSError:
            break
    # At a usual exit pygame closes the device, which waits for ever if that has stalled.
    os._exit(0)
