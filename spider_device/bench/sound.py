"""The time from a press to the last byte of its picture, with sound and without."""

import time
from contextlib import closing
from pathlib import Path
from statistics import median

from spider_device.app.extras import Extras
from spider_device.app.host import Host
from spider_device.bench import rig
from spider_device.bench.pressing import presses_for
from spider_device.bench.report import Plan, Report
from spider_device.bench.standin.spidev import SpiDev
from spider_device.boards.config import load_board
from spider_device.engine import Game
from spider_device.pins.devices import Beeper
from spider_device.sound.speaker import Speaker
from spider_device.sound.tones import Tones

_QUICK_MOVES = 2
# Shorter than a finger's, so that presses come while the last one's tones are still going.
_SECONDS_APART = 0.02


def measure(plan: Plan) -> Report:
    board, won = load_board("gamepi20"), rig.won_game()
    assert board.speaker
    times: dict[bool, list[float]] = {False: [], True: []}
    # Each has a first game and a last, so that a busy spell weighs on both.
    for has_sound in (False, True, True, False):
        extras = Extras(board, Path())
        with (
            rig.playing(
                board, Game(won.start, won.suits), host=Host(play_sounds=extras.play_sounds)
            ) as app,
            closing(Beeper(board.speaker)) as beeper,
            closing(Speaker(Tones(beeper))) as speaker,
        ):
            if has_sound:
                extras.found_speaker(speaker.play)
            for move in won.moves[: _QUICK_MOVES if plan.quick else None]:
                for press in presses_for(app.session.controls, app.session.pad, move):
                    time.sleep(_SECONDS_APART)
                    start = time.perf_counter()
                    if rig.show(app, press):
                        times[has_sound].append(SpiDev.last_sent_at - start)
    without, with_it = median(times[False]), median(times[True])
    row = [f"{1000 * without:.2f} ms", f"{1000 * with_it:.2f} ms", f"{with_it / without:.2f}x"]
    return Report(
        "The median press of a won game, on the GamePi20", ("Silent", "With sound", "Ratio"), [row]
    )
