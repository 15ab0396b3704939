"""Reading a player's folder. It changes nothing there, so the game may be playing."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from spider_device.player.player import Player
from spider_device.storage import aside, disk
from spider_device.storage.decoding import decode
from spider_device.storage.envelope import Damaged, Data, TooNew
from spider_device.storage.pending import RESULTS_FILES
from spider_device.storage.results import Results
from spider_device.storage.trouble import Damage, Obstacle, Unread

# The save that is being written, the latest one, and the one before it.
INCOMING, SAVE, BACKUP = "save.new", "save.json", "save.backup.json"


class Copies:
    """Files that hold the same thing, sorted by what came of reading them."""

    def __init__(self, paths: Iterable[Path]) -> None:
        """The newest comes first, here and in `whole`."""
        self.whole: dict[Path, Data] = {}
        self.damaged: list[Path] = []
        self.unread: list[Unread] = []
        for path in paths:
            try:
                self.whole[path] = disk.read(path)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except Damaged:
                # Half of one is only the save that was under way.
                if path.name != INCOMING:
                    self.damaged.append(path)
            except (TooNew, OSError, MemoryError) as error:
                # A newer version would have written the newest file too.
                if isinstance(error, TooNew) and self.whole:
                    self.damaged.append(path)
                else:
                    self.unread.append(Unread(path, error))


class Repairs(NamedTuple):
    """What the writer must know about the files, and do before it writes."""

    # To be moved to other names.
    damaged: tuple[Path, ...] = ()
    # Whole, but wrong in some part. They are copied to other names.
    faulty: tuple[Path, ...] = ()
    # A save was cut off after its file was whole.
    has_incoming: bool = False
    # It must not be replaced.
    backup_is_unread: bool = False
    # Of the stored games' files.
    names: tuple[str, ...] = ()
    # What both of the results' files hold, or None if they need writing.
    results: Results | None = Results()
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


def read_folder(folder: Path, *, without_game: bool = False) -> Found:
    """`without_game` passes over the game on the table, as if it were damaged."""
    saves = Copies(folder / name for name in (INCOMING, SAVE, BACKUP))
    results = Copies(folder / name for name in RESULTS_FILES)
    games = aside.list_games(folder / aside.FOLDER)
    unread = [each for each in saves.unread if not (saves.whole and each.path.name == BACKUP)]
    if unread and not saves.whole:
        return Found(None, unread=unread[0])
    if results.unread and not results.whole:
        # Play goes on without the record, and is added to it once all of it can be read.
        return Found(None, unread=results.unread[0])
    if not (saves.whole or saves.damaged or results.whole or results.damaged or games):
        return Found(None)
    try:
        decoded = decode(saves.whole, results.whole, games, without_game=without_game)
    except MemoryError as error:
        return Found(None, unread=Unread(folder / SAVE, error))

    player, damage = decoded.player, None
    results_are_pending = decoded.pending.results is not None
    if decoded.lost_the_game and (saves.whole or saves.damaged):
        damage = Damage.LOST
    elif results.damaged and not (results.whole or results_are_pending):
        damage = Damage.LOST_RESULTS
    elif saves.damaged or results.damaged or decoded.faulty:
        damage = Damage.RECOVERED
    results_need_writing = results_are_pending or not _are_sound(results, decoded.faulty)
    repairs = Repairs(
        damaged=(*saves.damaged, *results.damaged),
        faulty=tuple(sorted(decoded.faulty)),
        has_incoming=folder / INCOMING in saves.whole,
        backup_is_unread=len(unread) < len(saves.unread),
        names=tuple(games),
        results=None if results_need_writing else Results.of(player),
        is_outdated=bool(damage) or results_need_writing or not decoded.pending.is_empty,
    )
    return Found(player, damage, unread[0] if unread else None, repairs)


def _are_sound(results: Copies, faulty: set[Path]) -> bool:
    """Whether there are two equal copies, or as for a new player, none at all."""
    if results.damaged or faulty & results.whole.keys():
        return False
    copies = list(results.whole.values())
    return not copies or copies == [copies[0]] * len(RESULTS_FILES)
