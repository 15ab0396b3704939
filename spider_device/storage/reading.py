"""Reading a player's folder. It changes nothing there, so the game may be playing."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from spider_device.player.player import Player
from spider_device.storage import aside, disk
from spider_device.storage.damage import Damage, assess
from spider_device.storage.envelope import VERSION
from spider_device.storage.files import (
    BACKUP,
    INCOMING,
    OUTGROWN_ZIPS,
    RESULTS_FILES,
    SAVE,
    SAVE_FILES,
    TAKEN_ZIPS,
    Files,
    read_files,
)
from spider_device.storage.merging import NO_SPARE, Merged, Spare, merge
from spider_device.storage.parts import GAME, RESULTS, STORED
from spider_device.storage.trouble import Obstacle, Unread


class Repairs(NamedTuple):
    """What the writer must know about the files, and do before it writes."""

    # The highest serial of any copy.
    serial: int = 0
    # The serial of the results, if both of their files are sound. None if they need writing.
    results_serial: int | None = None
    # Damaged files, to be moved to other names.
    damaged: tuple[str, ...] = ()
    # Files that are whole, but wrong in some part. They are copied to other names.
    faulty: tuple[str, ...] = ()
    # A save was cut off after its file was whole.
    has_incoming: bool = False
    # The backup could not be read, and so must not be replaced.
    backup_is_unread: bool = False
    # The names of the stored games' files.
    names: tuple[str, ...] = ()
    # The names of those that should be there too, and are not.
    lost_names: frozenset[str] = frozenset()
    # Something is lost that a zip may have, and there was none at hand.
    zips_may_hold_more: bool = False
    # The save has to be written again, even if the player does nothing.
    is_outdated: bool = False


class Found(NamedTuple):
    """What a folder holds. With no player, it is empty or there is an obstacle."""

    player: Player | None
    damage: Damage | None = None
    # A file that keeps all of them from being replaced.
    unread: Unread | None = None
    repairs: Repairs = Repairs()

    @property
    def obstacle(self) -> Obstacle | None:
        return self.unread.obstacle if self.unread else None


def no_spare() -> Spare:
    """Return no spare copies, as on any computer but the card image."""
    return NO_SPARE


def read_folder(
    folder: Path, *, read_spare: Callable[[], Spare] = no_spare, without_game: bool = False
) -> Found:
    """Read the player's record, and say what has become of it.

    `read_spare` is called only if something is amiss. `without_game` passes over the game on the
    table, as if it were damaged.
    """
    files = read_files(lambda name: disk.read_file(folder / name))
    unread = _in_the_way(files, folder)
    # Play goes on without the record, and is added to it once all of it can be read.
    for kind in (SAVE_FILES, RESULTS_FILES):
        if files.unread.keys() & kind and not files.whole.keys() & kind:
            return Found(None, unread=unread)
    games = aside.list_games(folder / aside.FOLDER)
    had_a_record = any(disk.exists(folder / name) for name in (OUTGROWN_ZIPS, TAKEN_ZIPS))
    if not (files.whole or files.damaged or games or had_a_record):
        return Found(None)
    spare = NO_SPARE
    without = GAME if without_game else None
    try:
        merged = merge(files.whole.values(), games or {}, spare, without)
        # An older format has no list of its games, so only a zip can show that one is gone.
        is_in_doubt = STORED.key not in merged.sources or assess(merged, files)
        if is_in_doubt and (spare := read_spare()) != NO_SPARE:
            merged = merge(files.whole.values(), games or {}, spare, without)
    except MemoryError as error:
        return Found(None, unread=Unread(folder / SAVE, error))
    if games is None:
        # The stored games could not be listed, so none is known to be gone.
        merged = merged._replace(lost_games=frozenset(), games_differ=False)
    if without_game:
        merged.faulty.update([name for name in SAVE_FILES if name in files.whole][:1])
    damage = assess(merged, files)
    repairs = _repairs(files, merged, spare, damage)._replace(names=tuple(games or ()))
    return Found(merged.player, damage, unread, repairs)


def _in_the_way(files: Files, folder: Path) -> Unread | None:
    """Return the first file that could not be read, but for one that the others can do without."""
    for name, error in files.unread.items():
        kind = SAVE_FILES if name in SAVE_FILES else RESULTS_FILES
        if not (name in (BACKUP, *RESULTS_FILES) and files.whole.keys() & kind):
            return Unread(folder / name, error)
    return None


def _repairs(files: Files, merged: Merged, spare: Spare, damage: Damage | None) -> Repairs:
    """Return what the writer must do to make the folder sound, from what was found in it."""
    results_serial = _serial_of_sound_results(files, merged)
    has_backup = BACKUP in files.whole or BACKUP in files.unread
    is_old = any(copy.version < VERSION for copy in files.whole.values())
    has_lost = bool(damage and (damage.lost or damage.older or damage.games))
    return Repairs(
        serial=max((copy.serial for copy in (*files.whole.values(), *spare.copies)), default=0),
        results_serial=results_serial,
        damaged=tuple(files.damaged),
        faulty=tuple(sorted(merged.faulty)),
        has_incoming=INCOMING in files.whole,
        backup_is_unread=BACKUP in files.unread,
        lost_names=merged.lost_games,
        zips_may_hold_more=has_lost and not spare.copies,
        is_outdated=bool(damage) or is_old or results_serial is None or not has_backup,
    )


def _serial_of_sound_results(files: Files, merged: Merged) -> int | None:
    """Return the serial of the two results files, or None if they need writing again.

    They do unless they are the same, and hold each of their parts as it is now.
    """
    first, second = (files.whole.get(name) for name in RESULTS_FILES)
    if not (first and second) or merged.games_differ or merged.faulty & set(RESULTS_FILES):
        return None
    sources = merged.sources
    in_use = {p.key: sources[p.key].data[p.key] for p in RESULTS if p.key in sources}
    is_current = len(in_use) == len(RESULTS) and in_use.items() <= first.data.items()
    return first.serial if is_current and first.data == second.data else None
