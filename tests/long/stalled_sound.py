"""Times the real window with sound devices that hang: `python -m tests.long.stalled_sound`.

It needs Xvfb and xdotool. The device is SDL's `disk` driver on a named pipe. With no reader it
never opens, and with one that doesn't read, it stalls. A press is timed from the start of xdotool
until the X server's pixels change. Each device has a window, and they are pressed in turn.
"""

import mmap
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median

from tests.rigs.helpers import COMMAND
from tests.rigs.real_window import own_screen, playing, xdotool

DEVICES = ("sound off", "works", "never opens", "stalls")
SIZE = "800x600"
SOUND_OFF = "menu choose:more choose:options choose:sound choose:sound"
# On each side of a silence that is long enough for the device to be closed.
PRESSES, SILENCE = 50, 11
GIVE_UP_AFTER = 3
# Against sound off: the median press, and the longest. Then the seconds to exit.
MOST_MEDIAN, MOST_LONGEST, MOST_EXIT = 1.25, 5, 1


class Player:
    """A window with one kind of device, on an X server of its own."""

    def __init__(self, device, stack):
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(own_screen(SIZE, ["-fbdir", folder]))
        self.display, self.times = os.environ["DISPLAY"], []
        with (folder / "Xvfb_screen0").open("rb") as file:
            self.pixels = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        pipe = folder / "device"
        os.mkfifo(pipe)
        if device == "stalls":
            stack.callback(os.close, os.open(pipe, os.O_RDONLY | os.O_NONBLOCK))
        output = os.devnull if device == "works" else str(pipe)
        env = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": output}
        keys = SOUND_OFF if device == "sound off" else ""
        script = ["script", "--board", "desktop", "--suits", "1", "--number", "1", "--keys", keys]
        subprocess.run([*COMMAND, *script, "--state-dir", folder], check=True, capture_output=True)
        window = playing(folder, "--board", "desktop", "--size", SIZE, env=env)
        self.game, _ = stack.enter_context(window)

    def press(self, key):
        """Times a press, unless the window has hung."""
        if max(self.times, default=0) >= GIVE_UP_AFTER:
            return
        os.environ["DISPLAY"] = self.display
        before, start = self.pixels[:], time.perf_counter()
        xdotool("key", "--delay", 0, key)
        while self.pixels[:] == before and time.perf_counter() < start + GIVE_UP_AFTER:
            time.sleep(0.0005)
        self.times.append(time.perf_counter() - start)

    def seconds_to_exit(self):
        start = time.perf_counter()
        self.game.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.game.wait(GIVE_UP_AFTER)
        return time.perf_counter() - start


def main():
    with ExitStack() as stack:
        players = {device: Player(device, stack) for device in DEVICES}
        for _ in range(2):
            time.sleep(SILENCE)
            # A card is lifted and put back, which makes a sound each time.
            for key in ("Return", "BackSpace") * (PRESSES // 2):
                for player in players.values():
                    time.sleep(0.05)
                    player.press(key)
        found = {device: (each.times, each.seconds_to_exit()) for device, each in players.items()}
    silent, is_missed = found["sound off"][0], False
    for device, (times, leaving) in found.items():
        usual, longest = median(times) / median(silent), max(times) / max(silent)
        print(
            f"{device:12} median press {1000 * median(times):.0f} ms ({usual:.2f}x), "
            f"longest {1000 * max(times):.0f} ms ({longest:.2f}x), exit {leaving:.2f} s"
        )
        is_missed |= usual > MOST_MEDIAN or longest > MOST_LONGEST or leaving > MOST_EXIT
    return is_missed


if __name__ == "__main__":
    sys.exit(main())
