"""The files beside the save, and the changes to them that are still to be made.

A game that ends or is set aside changes several files. The save first says all that is to be done
to the others, as `Pending`, and only then is it done. So the save alone decides whether it has
happened, and after a kill every game is there exactly once.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from spider_device.player.packing import Packed
from spider_device.player.stored import StoredGame
from spider_device.storage import aside, disk
from spider_device.storage.envelope import Data, wrap
from spider_device.storage.results import Results, write_results
from spider_device.storage.snapshot import Snapshot

# Two copies of the same.
RESULTS_FILES = ("results.json", "results.backup.json")


class Pending(NamedTuple):
    """What is to be done to the files beside the save. Games go by their files' names."""

    added: Mapping[str, Packed]
    removed: list[str]
    # None if the files have them already.
    results: Data | None

    @property
    def is_empty(self) -> bool:
        return not (self.added or self.removed or self.results)


NOTHING_PENDING = Pending({}, [], None)


class SideFiles:
    """Knows what the files beside the save hold, and brings them up to date."""

    def __init__(self, folder: Path, names: Iterable[str], results: Results | None) -> None:
        """`names` are of the games' files. `results` is None unless both copies have them."""
        self._folder = folder
        # Every game that may have a file.
        self._names = set(names)
        # What this run has written to them.
        self._written: dict[str, Packed] = {}
        # The games set aside and the ended ones, if the files are known to hold just these.
        self._games: tuple[tuple[StoredGame, ...], ...] | None = None
        self._results = results

    def pending(self, taken: Snapshot) -> Pending:
        """What the files lack, and have too much, for this snapshot."""
        results = None if taken.results == self._results else write_results(taken.results)
        if (taken.aside, taken.ended) == self._games:
            return Pending({}, [], results)
        wanted = {aside.file_name(game): game for game in taken.aside + taken.ended}
        added = {
            name: game.packed
            for name, game in wanted.items()
            if game.packed and game.packed is not self._written.get(name)
        }
        return Pending(added, sorted(self._names - wanted.keys()), results)

    def carry_out(self, pending: Pending, taken: Snapshot) -> None:
        """Raises OSError, and then takes nothing that it set out to change for done."""
        if pending.added or pending.removed:
            self._games = None
            self._change_games(pending)
        self._games = (taken.aside, taken.ended)
        if pending.results:
            self._results = None
            content = wrap(pending.results)
            for name in RESULTS_FILES:
                disk.replace(self._folder / name, content)
            disk.sync_folder(self._folder)
        self._results = taken.results

    def _change_games(self, pending: Pending) -> None:
        folder = self._folder / aside.FOLDER
        folder.mkdir(exist_ok=True)
        self._names.update(pending.added)
        for name, packed in pending.added.items():
            disk.replace(folder / name, wrap(packed))
        for name in pending.removed:
            self._written.pop(name, None)
            (folder / name).unlink(missing_ok=True)
        disk.sync_folder(folder)
        self._names.difference_update(pending.removed)
        self._written.update(pending.added)
