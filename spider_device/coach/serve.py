"""The worker process: it runs the game's searches at the lowest priority, and sleeps between."""

import os
import pickle
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from spider_device.coach.jobs import Answer, Answered, Budget, Job, Reply, Reported

if sys.platform != "win32":
    import resource

_MOST_BYTES = 300_000_000
# A search that leaves more than this behind is followed by a fresh start.
_IDLE_BYTES = 40_000_000


def serve() -> None:
    _stand_back()
    tasks: SimpleQueue[tuple[Job[Answer], Budget]] = SimpleQueue()
    # A game that has gone wants neither an answer nor a traceback.
    with suppress(MemoryError, BrokenPipeError):
        if sys.argv[-1] == "again":
            _send(None)
        threading.Thread(target=_listen, args=(tasks,), daemon=True).start()
        while True:
            job, budget = tasks.get()
            _send(Answered(job.run(budget)))
            if _resident_bytes() > _IDLE_BYTES:
                # Python's heap never shrinks back. The same process and pipes go on, empty.
                os.execv(sys.executable, [*sys.orig_argv[:6], "again"])
            _send(None)
    os._exit(0)


def _listen(tasks: SimpleQueue[tuple[Job[Answer], Budget]]) -> None:
    """However the game ends, even by SIGKILL, its end of the pipe closes."""
    stopped = threading.Event()
    try:
        while True:
            message = pickle.load(sys.stdin.buffer)
            stopped.set()
            if message:
                (job, seconds), stopped = message, threading.Event()
                tasks.put((job, Budget(seconds, stopped.is_set, lambda a: _send(Reported(a)))))
    finally:
        os._exit(0)


def _send(reply: Reply | None) -> None:
    pickle.dump(reply, sys.stdout.buffer)
    sys.stdout.flush()


def _resident_bytes() -> int:
    if sys.platform != "linux":
        return 0
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def _stand_back() -> None:
    if sys.platform == "win32":
        return
    os.nice(19)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    # If memory runs out, the kernel is to take this process and not the game.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
