"""One search in a process of its own, at the lowest priority."""

import os
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spider_device.coach.jobs import Job

if TYPE_CHECKING:
    from subprocess import Popen

_START = (
    "import sys; sys.path.append(sys.argv[1]); import spider_device.coach.worker as w; w.serve()"
)
_MOST_BYTES = 300_000_000


class Search:
    """Runs at once, in this process: for scripts, whose clock is virtual."""

    def __init__(self, job: Job, seconds: float) -> None:
        self.done, self.failed = True, False
        self.answer: Any = job.run(seconds)

    def cancel(self) -> None:
        pass


class Worker(Search):
    """`wake` is called from another thread once `done` is set."""

    def __init__(self, job: Job, seconds: float, wake: Callable[[], None]) -> None:
        self.done = self.failed = self._cancelled = False
        self.answer = None
        self.process: Popen[bytes] | None = None
        # Even starting a process takes too long for the thread that draws.
        self.thread = threading.Thread(target=self._attend, args=(job, seconds, wake), daemon=True)
        self.thread.start()

    def cancel(self) -> None:
        self._cancelled = True
        if self.process:
            self.process.kill()

    def _attend(self, job: Job, seconds: float, wake: Callable[[], None]) -> None:
        from subprocess import PIPE, Popen

        command = [sys.executable, "-I", "-S", "-c", _START, str(Path(__file__).parents[2])]
        try:
            # Its own session keeps Ctrl-C away from it.
            with Popen(command, stdin=PIPE, stdout=PIPE, start_new_session=True) as self.process:
                assert self.process.stdin and self.process.stdout
                if self._cancelled:
                    self.process.kill()
                pickle.dump((job, seconds), self.process.stdin)
                self.process.stdin.flush()
                self.answer = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.failed = True
        self.done = True
        if not self._cancelled:
            wake()


def serve() -> None:
    _stand_back()
    # A game that has gone wants neither an answer nor a traceback.
    with suppress(EOFError, pickle.UnpicklingError, MemoryError, BrokenPipeError):
        job, seconds = pickle.load(sys.stdin.buffer)
        threading.Thread(target=_end_with_the_game, daemon=True).start()
        pickle.dump(job.run(seconds), sys.stdout.buffer)
        sys.stdout.flush()
    os._exit(0)


def _stand_back() -> None:
    if sys.platform == "win32":
        return
    import resource

    os.nice(19)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    # If memory runs out, the kernel is to take this process and not the game.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def _end_with_the_game() -> None:
    """However the game ends, even by SIGKILL, its end of the pipe closes."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
