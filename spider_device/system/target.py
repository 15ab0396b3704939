"""The system being changed. Every change is printed, and a dry run does no more than that."""

import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from subprocess import CompletedProcess

from spider_device.errors import UserError

# A digest of each of our files as we wrote it, by which the user's edits are noticed.
_MANIFEST = "/opt/spider-device/installed.json"
READABLE, EXECUTABLE = 0o644, 0o755
_COMMAND_NOT_FOUND = 127
# So many of a failed command's words are shown.
_WORDS_SHOWN = 4


class Target:
    """A system under a root folder. Files are named as that system sees them, such as /etc/x."""

    def __init__(self, root: Path, dry_run: bool) -> None:
        self.root, self.dry_run = root, dry_run
        # Commands would act on this computer, so under another root they are only printed.
        self.runs_commands = root == Path("/")
        self._digests: dict[str, str] = {}
        with suppress(ValueError, TypeError):
            self._digests = dict(json.loads(self.read(_MANIFEST) or b"{}"))

    def path(self, name: str) -> Path:
        """Return where one of the system's files is on this computer."""
        return self.root / name.lstrip("/")

    def read(self, name: str) -> bytes | None:
        """Return a file's content, or None if there is no such file."""
        try:
            return self.path(name).read_bytes()
        except FileNotFoundError:
            return None

    def announce(self, action: str, what: object) -> bool:
        """Print a change that is about to be made, and return whether to go ahead with it."""
        verb = f"would {action}" if self.dry_run else action
        print(verb, what, flush=True)
        return not self.dry_run

    def write(
        self, name: str, content: bytes, mode: int = READABLE, *, backup: bool = True
    ) -> None:
        """Write a file, unless it has this content already. `backup` keeps what it replaces."""
        old = self.read(name)
        if old == content:
            return
        if old is not None and backup:
            self._back_up(name, old)
        if self.announce("write", self.path(name)):
            _replace(self.path(name), content, mode)

    def provide(self, name: str, content: bytes, mode: int = READABLE) -> None:
        """Write one of our own files, unless the user has edited it."""
        if self.edited(name) and self.read(name) != content:
            print(f"keep {self.path(name)}, which you have edited; ours is {name}.new")
            self.write(f"{name}.new", content, mode, backup=False)
            return
        self.write(name, content, mode)
        self._digests[name] = _digest(content)
        if not self.dry_run:
            manifest = json.dumps(self._digests, indent=1).encode()
            _replace(self.path(_MANIFEST), manifest, READABLE)

    def edited(self, name: str) -> bool:
        """Return whether the file is there, and is not as `provide` last wrote it."""
        content = self.read(name)
        return content is not None and _digest(content) != self._digests.get(name)

    def withdraw(self, name: str) -> None:
        """Remove one of our own files. If the user has edited it, a backup stays."""
        if self.edited(name):
            self._back_up(name, self.read(name) or b"")
        self.remove(name)
        self.remove(f"{name}.new")

    def link(self, name: str, to: str) -> None:
        """Make a symbolic link, unless something has that name already."""
        path = self.path(name)
        if not os.path.lexists(path) and self.announce("link", f"{path} to {to}"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.symlink_to(to)

    def remove(self, name: str) -> None:
        """Remove a file, a link or a whole folder, if it is there."""
        path = self.path(name)
        if os.path.lexists(path) and self.announce("remove", path):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()

    def run(self, *command: str, cure: str = "") -> None:
        """Run a command. If it fails, raise UserError with the cure; with no cure, carry on."""
        if not self.runs_commands:
            print(f"left to run in {self.root}: {shlex.join(command)}")
        elif self.announce("run", shlex.join(command)):
            done = _execute(command)
            sys.stderr.write(done.stderr)
            if done.returncode and cure:
                shown = shlex.join(command[:_WORDS_SHOWN])
                raise UserError(f"`{shown}` failed ({_cause(done)}); {cure}, and run this again")

    def succeeds(self, *command: str) -> bool:
        """Run a command that changes nothing, and return whether it succeeds.

        Under another root, none does.
        """
        return self.runs_commands and _execute(command, subprocess.DEVNULL).returncode == 0

    def _back_up(self, name: str, content: bytes) -> None:
        """Keep the content as NAME.backup-N, unless an earlier backup has it already."""
        for number in count(1):
            backup = f"{name}.backup-{number}"
            if self.read(backup) in (None, content):
                self.write(backup, content)
                return


def _execute(command: tuple[str, ...], output: int | None = None) -> CompletedProcess[str]:
    """Run a command, and collect its standard error. A missing program is one more failure."""
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    try:
        return subprocess.run(
            command, env=environment, stdout=output, stderr=subprocess.PIPE, errors="replace"
        )
    except FileNotFoundError:
        return CompletedProcess(command, _COMMAND_NOT_FOUND, "", f"there is no {command[0]}\n")


def _cause(failed: CompletedProcess[str]) -> str:
    """Return the line that best says why a command failed: its last error, or its last line."""
    lines = [line for line in failed.stderr.splitlines() if line.strip()]
    if not lines:
        return f"status {failed.returncode}"
    errors = [line for line in lines if line.startswith(("ERROR", "E:"))]
    return (errors or lines)[-1].strip()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _replace(path: Path, content: bytes, mode: int) -> None:
    """Write a file whole or not at all. Half a config.txt would leave the Pi unable to boot."""
    if path.exists() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    # The boot partition is FAT, which has no modes.
    with suppress(PermissionError):
        partial.chmod(mode)
    partial.replace(path)
