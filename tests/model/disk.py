"""What a kill could leave in a folder: a copy of it at each step of a save."""

import os
import shutil
from unittest import mock


class Disk:
    """Watches the file system's calls. A copy maps each file's path to its bytes."""

    def __init__(self, folder, stack):
        """It watches until the ExitStack is closed. Meanwhile, fsync waits for nothing."""
        self._folder = folder
        # Each state that the folder has been in since `record`. None while it is not recording.
        self.copies = None
        stack.enter_context(mock.patch("os.fsync", self._synced))
        for name in ("rename", "replace", "unlink", "remove"):
            stack.enter_context(mock.patch(f"os.{name}", self._watched(getattr(os, name))))

    def record(self):
        self.copies = [self._copy()]

    def stop(self):
        """Ends the recording, and gives its copies."""
        self._note(self._copy())
        copies, self.copies = self.copies, None
        return copies

    def put_back(self, copy):
        shutil.rmtree(self._folder)
        self._folder.mkdir()
        for path, content in copy.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)

    def _watched(self, call):
        def watched(*args, **options):
            call(*args, **options)
            if self.copies:
                self._note(self._copy())

        return watched

    def _synced(self, _descriptor):
        """A file that has just been written was half written before that."""
        if self.copies:
            before, now = self.copies[-1], self._copy()
            self._note({path: _half_way(before.get(path, b""), now[path]) for path in now})
            self._note(now)

    def _note(self, copy):
        if copy != self.copies[-1]:
            self.copies.append(copy)

    def _copy(self):
        return {path: path.read_bytes() for path in self._folder.rglob("*") if path.is_file()}


def _half_way(old, new):
    """A file in the middle of being added to, or of being written anew."""
    kept = len(old) if new.startswith(old) else 0
    return new[: (kept + len(new)) // 2]
