"""Every single-bit change and every truncation of a copy: python -m tests.long.damaged_copies"""

import shutil
import tempfile
from collections import Counter
from contextlib import closing
from itertools import chain
from pathlib import Path

from spider_device.storage import copy, zipping
from spider_device.storage.copy import Topic
from spider_device.storage.reading import read_folder
from spider_device.storage.store import Store
from tests.rigs.helpers import TESTS, as_stored

RELEASED = (TESTS / "saves/version-4.zip").read_bytes()


def with_a_bit_changed(content, bits):
    for bit in bits:
        changed = bytearray(content)
        changed[bit // 8] ^= 1 << bit % 8
        yield bytes(changed)


def cut_short(content, lengths):
    return (content[:length] for length in lengths)


def as_written_now(folder):
    """The released copy's saves, in the present format and zip."""
    take_in(RELEASED, folder)
    with closing(Store(folder / "saves")) as store:
        store.save(store.player)
    return copy.pack(folder / "saves")


def take_in(content, folder):
    """On a new card. Gives the news, and the player that is there afterwards."""
    shutil.rmtree(folder / "saves", ignore_errors=True)
    (folder / "copy.zip").write_bytes(content)
    news = copy.take_in(folder / "copy.zip", folder / "saves")
    player = read_folder(folder / "saves").player
    return dict(news), player and as_stored(player)


def try_all(content, damaged, folder):
    """Each must be taken whole, or just what is missing be said. Counts the outcomes."""
    news, whole = take_in(content, folder)
    assert news == {Topic.TAKEN: 0}
    # Most damage unzips to the same few things, and each of those is taken in once.
    seen, outcomes = {}, Counter()
    for each in damaged:
        try:
            unzipped = repr(zipping.unzip(each))
        except zipping.BadCopy as error:
            unzipped = str(error)
        if unzipped not in seen:
            seen[unzipped] = _check(*take_in(each, folder), whole)
        outcomes[seen[unzipped]] += 1
    return outcomes


def _check(news, player, whole):
    if Topic.NOT_READABLE in news:
        assert player is None
        return "refused"
    games, all_games = player.aside + player.ended, whole.aside + whole.ended
    assert set(games) <= set(all_games)
    assert len(all_games) - len(games) == news.get(Topic.LOST_GAMES, 0)
    # One damaged file never costs more, since the rest have spares.
    assert player._replace(aside=whole.aside, ended=whole.ended) == whole
    return "taken whole" if games == all_games else "taken, and the missing games were told of"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        for name, zipped in {"0.2.0": RELEASED, "present": as_written_now(work)}.items():
            size = len(zipped)
            every = chain(
                with_a_bit_changed(zipped, range(8 * size)), cut_short(zipped, range(size))
            )
            print(f"{name}, {size:,} bytes: {dict(try_all(zipped, every, work))}", flush=True)
