"""Folders of saves, for tests that need no screen."""

import shutil
from contextlib import closing, contextmanager

from spider_device.storage import disk
from spider_device.storage.envelope import wrap
from spider_device.storage.store import Store
from tests.rigs.helpers import TESTS

SAVES = ("save.json", "save.backup.json")


def sample(folder, version=5):
    """A copy of a format's sample in tests/saves, with a backup that is the same as its save."""
    shutil.copytree(TESTS / f"saves/version-{version}", folder)
    shutil.copy(folder / SAVES[0], folder / SAVES[1])
    return folder


def saved(folder, player):
    with closing(Store(folder)) as store:
        store.save(player)
    return folder


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def change(folder, names, edit):
    """Edits the data in these files, and gives them right checksums."""
    for name in names:
        data = disk.read(folder / name)
        edit(data)
        (folder / name).write_bytes(wrap(data))


@contextmanager
def unreadable(monkeypatch, names, error):
    def read(path, real=disk.read):
        if path.name in names:
            raise error
        return real(path)

    with monkeypatch.context() as patch:
        patch.setattr(disk, "read", read)
        yield
