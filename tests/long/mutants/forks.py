"""Runs pytest on a copy of the project, each run in a fork of this process."""

import os
import resource
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from enum import Enum, auto

import pytest

# Every fork starts with these imported.
import hypothesis.strategies  # noqa: F401  # isort: skip
import PIL.ImageDraw  # noqa: F401  # isort: skip

_MOST_MEMORY = 2 * 1024**3


class Ending(Enum):
    """How a run of tests ended."""

    PASSED = auto()
    FAILED = auto()
    HUNG = auto()


def run_pytest(arguments, *plugins):
    """Run pytest in this process, and return whether the tests passed."""
    options = ["-q", "--override-ini=addopts=", "--basetemp=../tmp", "--disable-plugin-autoload"]
    without = ["-pno:cacheprovider", "-pno:threadexception", "-pno:unraisableexception"]
    return pytest.main([*options, *without, "--tb=no", *arguments], plugins) == pytest.ExitCode.OK


def processor_time():
    """Return the seconds of CPU that this process and its ended children have used."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def in_a_fork(copy, action):
    """Run an action that returns whether its tests passed, and return its `Ending`."""
    sys.stdout.flush()
    child = os.fork()
    if child == 0:
        succeeded, messages = False, os.dup(sys.stderr.fileno())
        try:
            _move_into(copy)
            succeeded = action()
        except Exception:
            os.write(messages, traceback.format_exc().encode())
        finally:
            os._exit(0 if succeeded else 1)
    try:
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    finally:
        # The tests may have left processes of their own.
        with suppress(ProcessLookupError):
            os.killpg(child, signal.SIGKILL)
    if -status in (signal.SIGPROF, signal.SIGALRM):
        return Ending.HUNG
    return Ending.PASSED if status == 0 else Ending.FAILED


def _move_into(copy):
    """Make this fork a process group that imports from the copy, and prints nothing."""
    os.setpgid(0, 0)
    os.chdir(copy)
    sys.path.insert(0, str(copy))
    sys.dont_write_bytecode = False
    for name in [name for name in sys.modules if name.partition(".")[0] == "tests"]:
        del sys.modules[name]
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, sys.stdout.fileno())
    os.dup2(nowhere, sys.stderr.fileno())
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    # Like fsync, fstat refuses what is no open file, but it waits for no disk.
    os.fsync = os.fstat
    # Whoever waits for a thread that has died would hang.
    threading.excepthook = lambda _: os._exit(1)
