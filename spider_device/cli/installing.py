"""`install` and `uninstall`."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spider_device.errors import UserError, log
from spider_device.system import installer
from spider_device.system.target import Target


def install(args: Namespace) -> None:
    with _target(args) as target:
        warnings = installer.install(target, args.board)
    if target.runs_commands and not args.dry_run:
        print("Installed. `sudo reboot` starts the game.", flush=True)
    for warning in warnings:
        log(f"warning: {warning}")


def uninstall(args: Namespace) -> None:
    with _target(args) as target:
        installer.uninstall(target)
    print(f"Your saves stay in {installer.DATA}, and your config in {installer.CONFIG}.")


@contextmanager
def _target(args: Namespace) -> Iterator[Target]:
    """Give the system to change, if we may. An OSError in the block becomes a UserError."""
    root = Path(args.root).resolve()
    if not args.root or (root.exists() and not root.is_dir()):
        raise UserError("--root needs the folder that holds the system's files")
    is_root_on_linux = sys.platform == "linux" and os.geteuid() == 0
    if root == Path(root.anchor) and not (args.dry_run or is_root_on_linux):
        raise UserError("this changes the system; run it with sudo on the Pi, or add --dry-run")
    # The service's user must be able to read what is installed, whatever root's umask is.
    umask = os.umask(0o022)
    try:
        yield Target(root, args.dry_run)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UserError(
            f"can't change {error.filename}: {error.strerror}; put that right, and run this again"
        ) from None
    finally:
        os.umask(umask)
