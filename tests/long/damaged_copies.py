"""Damage to each save file and to the card's zip: python -m tests.long.damaged_copies

Each file has a byte changed at every place, is cut at every length, and is deleted. Then every pair
of files is destroyed. After each, the game starts as it does on the card. What it should find is
worked out here, from what was played and from which files were left alone.
"""

import io
import random
import shutil
import tempfile
import zipfile
from collections import Counter
from contextlib import closing, redirect_stderr, suppress
from datetime import date
from itertools import chain, combinations, product
from pathlib import Path
from unittest import mock

from spider_device.app.losses import tell_of
from spider_device.cli.card_copy import write_copy
from spider_device.engine import DEAL
from spider_device.player.changes import Fate
from spider_device.player.dealing import Deal
from spider_device.player.keeper import Keeper
from spider_device.player.packing import pack
from spider_device.storage import aside, copy, zipping
from spider_device.storage.damage import Damage
from spider_device.storage.envelope import Damaged, TooNew, unwrap, wrap
from spider_device.storage.files import BACKUP, RESULTS_FILES, SAVE
from spider_device.storage.reading import read_folder
from spider_device.storage.store import Store
from spider_device.system.memory_card import SAVES as ZIP
from spider_device.text import load
from tests.rigs.helpers import TESTS, as_stored
from tests.rigs.saves import contents

SAVES = (SAVE, BACKUP)
FIELDS = {
    "game": "current",
    "options": "options",
    "statistics": "tallies",
    "history": "history",
    "days": "days",
    "reviews": "reviews",
}
# The files that hold each part, by the manual.
_IN_RESULTS = dict.fromkeys(("history", "days", "reviews"), RESULTS_FILES)
HOMES = {
    "0.1.0": dict.fromkeys(FIELDS, SAVES),
    "0.2.0": dict.fromkeys(FIELDS, SAVES),
    "0.3.0": dict.fromkeys(FIELDS, SAVES) | _IN_RESULTS,
    "present": dict.fromkeys(FIELDS, SAVES + RESULTS_FILES) | _IN_RESULTS | {"game": SAVES},
}
# It has the version and the checksum.
_ENVELOPE_BYTES = 32


def parts_of(store):
    """Each part of the store's player by its name, and each stored game that opens."""
    player = as_stored(store.player)
    parts = {name: getattr(player, field) for name, field in FIELDS.items()}
    # A game from the zip that has been counted since is still the same game.
    parts["game"] = parts["game"] | {"counted": None}
    # A history that has lost a game's moves is still the same history.
    parts["history"] = [past._replace(serial=0) for past in player.history]
    for game in store.player.aside + store.player.ended:
        with suppress(Damaged):
            parts[f"aside/{aside.file_name(game)}"] = wrap(pack(store.open_game(game)))
    return parts


class Card:
    """A record's files and its zip, and what each of them holds."""

    def __init__(self, work, release):
        self._saves, self._fat, self._release = work / "saves", work / "fat", release
        self._empty()
        sample = TESTS / f"saves/release-{'0.3.0' if release == 'present' else release}"
        shutil.copytree(sample, self._saves, dirs_exist_ok=True)
        (self._saves / "touch.json").unlink(missing_ok=True)
        if release == "present":
            self._play_on()
        else:
            self.files = contents(self._saves)
            if (zipped := sample.with_name(f"{sample.name}.zip")).exists():
                copy.note_replaceable(self._saves, zipped.read_bytes())
                self.files = contents(self._saves) | {ZIP: zipped.read_bytes()}
            self._latest = self._zipped = self._parts_in(self.files)
        self._in_backup = self._parts_in(self.files | {SAVE: self.files[BACKUP]})

    def _play_on(self):
        """Every part changes after the zip is written, and the power is cut after a move."""
        with closing(Store(self._saves)) as store:
            store.save_now(store.player)
            write_copy(self._saves, self._fat)
            keeper = Keeper(store.player, lambda: date(2027, 1, 1))
            keeper.reviewed(keeper.player.ended[0], 50, {"deal": (2, 1)}, "whole")
            keeper.set_option("brightness", 20)
            for number, fate in ((8, Fate.GIVE_UP), (9, Fate.SET_ASIDE)):
                keeper.begin(Deal(1, number), fate)
                keeper.make_turn((DEAL,))
            days = keeper.player.days.with_wins(2, date(2027, 1, 1))
            zipped = contents(self._saves)
            for _ in range(3):
                keeper.make_turn((DEAL,))
                store.save_now(keeper.player._replace(days=days))
            self.files = contents(self._saves) | {ZIP: (self._fat / ZIP).read_bytes()}
        self._latest, self._zipped = self._parts_in(self.files), self._parts_in(zipped)
        assert all(self._latest[name] != self._zipped[name] for name in FIELDS)

    def _parts_in(self, files):
        self._lay_out(files)
        with closing(Store(self._saves)) as store:
            assert (store.damage, store.obstacle) == (None, None)
            return parts_of(store)

    def _empty(self):
        for folder in (self._saves, self._fat):
            shutil.rmtree(folder, ignore_errors=True)
        (self._saves / "aside").mkdir(parents=True)
        self._fat.mkdir()

    def _lay_out(self, files):
        self._empty()
        for name, content in files.items():
            if content is not None:
                (self._fat if name == ZIP else self._saves).joinpath(name).write_bytes(content)

    def check(self, harmed):
        """Start with these files in place of the whole ones, None for a deleted one."""
        self._lay_out(self.files | harmed)
        path = self._fat / ZIP
        news = copy.take_in(path, self._saves) if path.exists() else None
        spare = lambda: copy.read_spare([path], self._saves)  # noqa: E731
        with closing(Store(self._saves, read_spare=spare)) as store:
            assert store.obstacle is None
            if store.player is None:
                # With no file left, nothing shows that there was a record.
                assert not any((self.files | harmed).values())
                return "no trace is left"
            damage = store.damage or (news.damage if news else Damage())
            assert not store.damage or tell_of(damage, load("en"))
            offered = len(store.player.aside + store.player.ended)
            found = parts_of(store)
            outcome = self._judge(
                found, damage, harmed, unopened=offered + len(FIELDS) - len(found)
            )
            self._see_saving_go_on(store, found)
        return outcome

    def _judge(self, found, damage, harmed, unopened):
        """A stored game that doesn't open is told of at that time."""
        costs = []
        for name, latest in self._latest.items():
            # What the copies hold, the newest first, down to the first that was left alone.
            allowed = []
            for value, is_whole in self._copies_of(name, harmed):
                allowed.append(value)
                if is_whole:
                    assert found.get(name) in allowed, f"{name} is lost, though a copy has it"
                    break
            if found.get(name) != latest:
                costs.append(name)
            elif latest and name in ("game", "statistics", "history"):
                assert name not in damage.lost, f"{name} is said to be lost"
        named = {*damage.lost, *damage.older, *(["game"] if damage.last_move else [])}
        games = [name for name in costs if name not in FIELDS]
        assert named >= set(costs) - set(games), f"only {named} of {costs} are named"
        if len(games) > damage.games + unopened:
            assert not self._has_a_list(harmed), f"{games} go unsaid"
            return "a stored game is gone, with no list left to show it"
        return "a loss is named" if costs else "nothing is lost"

    def _has_a_list(self, harmed):
        return self._release == "present" and not harmed.keys() >= set(RESULTS_FILES)

    def _copies_of(self, name, harmed):
        """The value of a part in each file that has it, and whether that file is left alone."""
        homes = HOMES[self._release].get(name) or ((name,) if name in self.files else SAVES)
        for home in homes:
            yield (
                (self._in_backup if home == BACKUP else self._latest).get(name),
                home not in harmed,
            )
        if ZIP in self.files and name in self._zipped:
            whole = whole_members(self.files[ZIP], harmed.get(ZIP, self.files[ZIP]))
            yield self._zipped[name], bool(whole & set(homes)) and self._shows(name, harmed, whole)

    def _shows(self, name, harmed, whole):
        """With no list, only a zip's save tells a deleted game from one that was taken up since."""
        is_deleted = name not in FIELDS and harmed.get(name, b"") is None
        return not is_deleted or self._has_a_list(harmed) or bool(whole & set(SAVES))

    def _see_saving_go_on(self, store, found):
        """One more change is saved, and comes back from the folder and from the next zip."""
        keeper = Keeper(store.player, lambda: None)
        for game in store.player.aside + store.player.ended:
            if f"aside/{aside.file_name(game)}" not in found:
                keeper.forget(game)
        keeper.begin(Deal(1, 10), Fate.SET_ASIDE)
        store.save_now(keeper.player)
        again, player = read_folder(self._saves), as_stored(keeper.player)
        assert (store.obstacle, again.damage, as_stored(again.player)) == (None, None, player)
        write_copy(self._saves, self._fat)
        assert copy.take_in(self._fat / ZIP, new := self._fat / "new") == (
            copy.Topic.TAKEN,
            Damage(),
        )
        assert as_stored(read_folder(new).player) == player

    def check_on_a_new_card(self, content):
        """A zip that is brought is refused and kept, or all that it has whole is taken in."""
        self._lay_out({ZIP: content})
        news = copy.take_in(self._fat / ZIP, self._saves)
        with closing(Store(self._saves)) as store:
            if news.topic is copy.Topic.NOT_READABLE:
                assert (store.player, (self._fat / ZIP).read_bytes()) == (None, content)
                return "refused and kept"
            found = parts_of(store)
        # One changed byte never costs more than a stored game, since the rest have spares.
        whole, lacking = whole_members(self.files[ZIP], content), self._zipped.keys() - found.keys()
        assert found.items() <= self._zipped.items()
        assert (len(lacking), lacking & whole) == (news.damage.games, set()), (lacking, news)
        return "taken, and a loss is named" if lacking else "taken whole"


def whole_members(content, harmed):
    """The names of the files in a zip whose bytes, header and all, are still there."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
        ends = [*(member.header_offset for member in members[1:]), archive.start_dir]
    spans = {m.filename: slice(m.header_offset, end) for m, end in zip(members, ends, strict=True)}
    return {name for name, span in spans.items() if content[span] == (harmed or b"")[span]}


def changed(content, place, bits):
    return content[:place] + bytes([content[place] ^ bits]) + content[place + 1 :]


def harms(name, content, chance, share=1.0):
    """The file deleted, and cut or changed at each place, or at a share of them."""
    yield None
    for place in range(len(content)):
        is_envelope = name.endswith(".json") and place < _ENVELOPE_BYTES
        if is_envelope or chance.random() < share:
            yield content[:place]
            every_bit = [1 << bit for bit in range(8)]
            is_every_value = is_envelope and (share == 1 or content[:place].endswith(b'ion":'))
            ways = range(1, 256) if is_every_value else every_bit
            for bits in [chance.randrange(1, 256)] if name == ZIP else ways:
                yield changed(content, place, bits)


def _as_read(name, content):
    """All that the game can see of a file. Most damage looks the same, and is tried once."""
    if content is None or not name.endswith((".json", ".zip")):
        return content
    views = []
    for read in (zipping.unzip, zipping.salvage) if name == ZIP else (unwrap,):
        try:
            views.append(read(content))
        except (Damaged, TooNew, zipping.BadCopy) as error:
            views.append(type(error))
    return repr(views)


def each_file(card, chance, share=1.0):
    """Counts the outcomes."""
    outcomes = Counter()
    for name, whole in card.files.items():
        seen = {}
        for content in harms(name, whole, chance, share):
            key = _as_read(name, content)
            if name == ZIP and content is not None:
                key = key, frozenset(whole_members(whole, content))
            if key not in seen:
                seen[key] = [card.check({name: content})]
                if name == ZIP and content is not None:
                    seen[key].append(f"on a new card: {card.check_on_a_new_card(content)}")
            outcomes.update(seen[key])
    return outcomes


def each_pair(card, chance, share=1.0):
    """Each of the two is deleted, cut short or has a byte changed. Counts the outcomes."""

    def ways(name):
        whole = card.files[name]
        place, bits = chance.randrange(len(whole)), chance.randrange(1, 256)
        return None, whole[: chance.randrange(len(whole))], changed(whole, place, bits)

    cases = chain.from_iterable(
        (dict(zip(pair, both, strict=True)) for both in product(*map(ways, pair)))
        for pair in combinations(card.files, 2)
    )
    return Counter(card.check(case) for case in cases if chance.random() < share)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as temporary,
        mock.patch("os.fsync"),
        redirect_stderr(io.StringIO()),
    ):
        for release in reversed(HOMES):
            card, chance = Card(Path(temporary), release), random.Random(0)
            size = sum(map(len, card.files.values()))
            print(f"{release}: {len(card.files)} files, {size:,} bytes")
            print(f"  each file: {dict(each_file(card, chance))}", flush=True)
            print(f"  each pair: {dict(each_pair(card, chance))}", flush=True)
