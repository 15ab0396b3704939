"""Writing the zip of the saves to the card's FAT partition, at sleep and at switch-off."""

import os
import threading
from pathlib import Path

from spider_device.errors import log
from spider_device.storage import copy
from spider_device.storage.store import Store
from spider_device.storage.zipping import BadCopy
from spider_device.system import memory_card
from spider_device.system.service import Service


def write_copy(saves: Path, card: Path) -> None:
    """Write the zip, unless the card has it already. Raises OSError."""
    path = card / memory_card.SAVES
    # A file that the player has put there, and that was not taken in whole, is not ours to replace.
    is_ours = copy.may_replace(path, saves)
    content = copy.pack(saves, earlier=path if is_ours else None)
    if content is None or (is_ours and copy.read(path) == content):
        return
    copy.note_replaceable(saves, content, in_place_of=path if is_ours else None)
    memory_card.write(path, content, keep_old=path.exists() and not is_ours)


class Copier:
    """Has the zip written while the game runs, with no wait for the loop."""

    def __init__(self, store: Store, card: Path, service: Service) -> None:
        self._store, self._card, self._service = store, card, service
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        """Start writing the zip in a thread, unless that is going on already."""
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._copy, name="copy")
            self._thread.start()

    def close(self) -> None:
        if self._thread:
            self._thread.join()

    def _copy(self) -> None:
        """Write the zip once the saves are on the disk, or ask root's unit to."""
        self._store.flush()
        try:
            # On the card image the partition is read-only, and only root can change that.
            if self._service.is_running and not os.access(self._card, os.W_OK):
                self._service.ask_for("copy-saves")
            else:
                write_copy(self._store.path, self._card)
        except (OSError, BadCopy, MemoryError) as error:
            log(f"can't copy the saves to {self._card}: {error}")
