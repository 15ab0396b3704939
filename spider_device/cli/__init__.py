"""The commands: the only place that wires the parts together."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from spider_device.cli.arguments import parse
from spider_device.errors import UserError, log

# Exit statuses. The last two are what a shell gives for death by SIGINT and by SIGPIPE.
_REFUSED = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status. A fault of the user's is one line, never a trace."""
    try:
        if sys.stdout is None:
            raise UserError("standard output is closed; send it to a file, or to /dev/null")
        args = parse(sys.argv[1:] if argv is None else list(argv))
        module = _import_command(args.module)
        status: int | None = getattr(module, args.command)(args)
        sys.stdout.flush()
    except UserError as error:
        log(error)
        return _REFUSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except MemoryError:
        log("there is too little memory; close other programs, or give a smaller file")
        return _REFUSED
    except OSError as error:
        # Python would fail again as it closes the stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        what = f"use {error.filename}" if error.filename else "write the result"
        log(f"can't {what}: {error.strerror or error}; put that right, and run this again")
        return _REFUSED
    return status or 0


def _import_command(name: str) -> ModuleType:
    """Import a command's module. No other command's is, which keeps start-up short."""
    # Importing makes many objects and no garbage, so collecting would only slow it.
    gc.disable()
    try:
        return import_module(f"spider_device.cli.{name}")
    finally:
        # This pair makes them old, and so spares them the collection that is now due.
        gc.freeze()
        gc.unfreeze()
        gc.enable()
