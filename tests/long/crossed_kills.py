"""SIGKILL while the features cross. The long form: python -m tests.long.crossed_kills 100

One player keeps one folder, and plays coached games, gives them up, reviews, trains and locks.
"""

import json
import random
import sys
import tempfile
import threading
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from spider_device.engine import DEAL, Game, read_record
from spider_device.player.history import GAMES_KEPT
from spider_device.player.options import Options
from spider_device.player.player import Player
from spider_device.storage.reading import read_folder
from spider_device.storage.store import Store
from tests.rigs.helpers import spawn

BOARDS = ("gamepi20", "waveshare-1.3", "epaper-2.7", "pirate-audio")
# The rows that are chosen on each errand, as far as the menus have them.
ERRANDS = (
    "new random yes",
    "new random aside",
    "more aside game_1 aside",
    "review mistake_1 plan",
    "review learn",
    "review moves",
    "train next",
    "train next answer next",
    "more statistics",
    "more hint",
    "lock",
)


def cross_often(folder, kills, seed, errands=6):
    """Gives the number of states that were printed on each screen."""
    chance, screens = random.Random(seed), Counter()
    with closing(Store(folder)) as store:
        player = Player.new(Game.numbered(2, 1))
        store.save(player._replace(options=Options(coached=True)))
    for _ in range(kills):
        args = ("--board", chance.choice(BOARDS), "--state-dir", folder, "--keys", "-")
        with spawn("script", *args) as process:
            script = _Script(process, screens)
            assert script.state["screen"] != "error"
            for _ in range(chance.randrange(errands)):
                for word in _errand(script, chance):
                    assert script.send(word), process.stderr.read()
            before = _kill_during_an_errand(script, folder, chance)
            with suppress(OSError):
                process.stdin.close()
        _check(before, _opened(folder))
    return screens


class _Script:
    """A running `script --keys -`, and the last state that it printed."""

    def __init__(self, process, screens):
        self.process, self._screens = process, screens
        self.state = json.loads(process.stdout.readline())

    def send(self, word):
        """Gives whether it answered."""
        with suppress(OSError):
            print(word, file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        if not line.endswith("\n"):
            return False
        self.state = json.loads(line)
        assert self.state["screen"] != "error", word
        self._screens[self.state["screen"]] += 1
        return True


def _errand(script, chance):
    """Yields words, each for the state that the last one led to: some moves, and then the menus."""
    if script.state["locked"]:
        yield "hold:left+back"
    for _ in range(chance.choice([1, 4, 12])):
        state = script.state
        if state["screen"] == "table" or state["puzzle"]:
            yield _move(state["puzzle"] or state, chance)
        else:
            yield chance.choice(["back", "back", "select"])
    for _ in range(4):
        if "new" not in script.state["rows"]:
            yield "back" if script.state["rows"] else "hold:back"
    for key in chance.choice(ERRANDS).split():
        if key in script.state["rows"]:
            yield f"choose:{key}"


def _move(position, chance):
    record = {key: position[key] for key in ("columns", "face_down", "stock")}
    moves = [move for move in read_record(record).table.legal_moves() if move != DEAL]
    return "move:{},{},{}".format(*chance.choice(moves)) if moves else "back"


def _kill_during_an_errand(script, folder, chance):
    """Gives the player as the last printed state had it saved."""
    confirmed = _opened(folder)
    timer = threading.Timer(chance.expovariate(1 / 0.1), script.process.kill)
    timer.start()
    for word in _errand(script, chance):
        if not script.send(word):
            break
        confirmed = _opened(folder)
    timer.join()
    script.process.wait()
    return confirmed


def _opened(folder):
    found = read_folder(folder)
    assert (found.damage, found.obstacle) == (None, None)
    return found.player


def _check(before, after):
    """One word at most was under way, so nothing is lost, and nothing counts twice."""
    assert after.options == before.options
    played = [sum(tally.played for tally in each.tallies.values()) for each in (before, after)]
    assert played[1] - played[0] in (0, 1)
    assert len(after.history) == min(played[1], GAMES_KEPT)
    assert after.training.tried - before.training.tried in (0, 1)
    assert abs(len(after.aside) - len(before.aside)) <= 1
    serials = [game.serial for game in after.history]
    assert len(set(serials)) == len(serials)
    reviewed = {game.serial for game in before.history if game.skills is not None}
    assert all(game.skills is not None for game in after.history if game.serial in reviewed)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        kills = int(sys.argv[1])
        seen = cross_often(Path(temporary), kills, 0)
        last = _opened(Path(temporary))
    print(*(f"{count:6,}  {screen}" for screen, count in seen.most_common()), sep="\n")
    games, tried = len(last.history), last.training.tried
    print(f"{kills} kills over {games} games and {tried} puzzles: nothing lost or counted twice")
