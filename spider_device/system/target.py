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

_MANIFEST = "/opt/spider-device/installed.json"


class Target:
    def __init__(self, root: Path, dry_run: bool) -> None:
        self.root, self.dry_run = root, dry_run
        # Commands would act on this computer, so under another root they are only printed.
        self.runs_commands = root == Path("/")
        self._written: dict[str, str] = {}
        with suppress(ValueError, TypeError):
            self._written = dict(json.loads(self.read(_MANIFEST) or b"{}"))

    def path(self, name: str) -> Path:
        return self.root / name.lstrip("/")

    def read(self, name: str) -> bytes | None:
        try:
            return self.path(name).read_bytes()
        except FileNotFoundError:
            return None

    def announce(self, action: str, what: object) -> bool:
        """Whether to go ahead."""
        print(f"{'would ' * self.dry_run}{action} {what}", flush=True)
        return not self.dry_run

    def write(self, name: str, content: bytes, mode: int = 0o644, *, backup: bool = True) -> None:
        old = self.read(name)
        if old == content:
            return
        if old is not None and backup:
            self._back_up(name, old)
        if self.announce("write", self.path(name)):
            _replace(self.path(name), content, mode)

    def provide(self, name: str, content: bytes, mode: int = 0o644) -> None:
        """Write one of our own files, unless the user has edited it."""
        if self.edited(name) and self.read(name) != content:
            print(f"keep {self.path(name)}, which you have edited; ours is {name}.new")
            self.write(f"{name}.new", content, mode, backup=False)
            return
        self.write(name, content, mode)
        self._written[name] = _digest(content)
        if not self.dry_run:
            _replace(self.path(_MANIFEST), json.dumps(self._written, indent=1).encode(), 0o644)

    def edited(self, name: str) -> bool:
        content = self.read(name)
        return content is not None and _digest(content) != self._written.get(name)

    def withdraw(self, name: str) -> None:
        if self.edited(name):
            self._back_up(name, self.read(name) or b"")
        self.remove(name)
        self.remove(f"{name}.new")

    def link(self, name: str, to: str) -> None:
        path = self.path(name)
        if not os.path.lexists(path) and self.announce("link", f"{path} to {to}"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.symlink_to(to)

    def remove(self, name: str) -> None:
        path = self.path(name)
        if os.path.lexists(path) and self.announce("remove", path):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()

    def run(self, *command: str, cure: str = "") -> None:
        """Without a cure, the command is allowed to fail."""
        if not self.runs_commands:
            print(f"left to run in {self.root}: {shlex.join(command)}")
        elif self.announce("run", shlex.join(command)):
            done = _execute(command)
            sys.stderr.write(done.stderr)
            if done.returncode and cure:
                said = [line for line in done.stderr.splitlines() if line.strip()]
                errors = [line for line in said if line.startswith(("ERROR", "E:"))]
                cause = (errors or said or [f"status {done.returncode}"])[-1].strip()
                raise UserError(
                    f"`{shlex.join(command[:4])}` failed ({cause}); {cure}, and run this again"
                )

    def holds(self, *command: str) -> bool:
        """A question that changes nothing."""
        return self.runs_commands and not _execute(command, subprocess.DEVNULL).returncode

    def _back_up(self, name: str, content: bytes) -> None:
        for number in count(1):
            backup = f"{name}.backup-{number}"
            if self.read(backup) in (None, content):
                self.write(backup, content)
                return


def _execute(command: tuple[str, ...], output: int | None = None) -> CompletedProcess[str]:
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    try:
        return subprocess.run(
            command, env=environment, stdout=output, stderr=subprocess.PIPE, errors="replace"
        )
    except FileNotFoundError:
        return CompletedProcess(command, 127, "", f"there is no {command[0]}\n")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _replace(path: Path, content: bytes, mode: int) -> None:
    """Half a config.txt would leave the Pi unable to boot."""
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
