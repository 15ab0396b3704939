"""The game's end of the searches: in a worker process, or at once for a script."""

import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple

from spider_device.coach.jobs import Answer, Answered, BrokeOff, Budget, Job, Reply, Reported

_START = (
    "import sys; sys.path.append(sys.argv[1]); import spider_device.coach.serve as s; s.serve()"
)


class Task(NamedTuple):
    job: Job[Answer]
    seconds: float
    replies: deque[Reply]


class Searcher:
    """One search at a time. This one runs it at once, since a script's clock is virtual."""

    def start(self, task: Task) -> None:
        def report(answer: Answer) -> None:
            task.replies.append(Reported(answer))

        task.replies.append(Answered(task.job.run(Budget(task.seconds, lambda: False, report))))

    def stop(self) -> None:
        pass

    def close(self) -> None:
        pass


class Worker(Searcher):
    """Has one process, from the first search until `close`. `serve` is the other end of its pipes.

    All that can wait is done in a thread, which calls `wake` after each reply.
    """

    def __init__(self, wake: Callable[[], None]) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._wake = wake
        self._tasks: SimpleQueue[Task | None] = SimpleQueue()
        self._wanted: Task | None = None
        # Held while the process is started, written to or killed.
        self._lock = threading.Lock()
        threading.Thread(target=self._attend, name="worker", daemon=True).start()

    def start(self, task: Task) -> None:
        self.stop()
        self._wanted = task
        self._tasks.put(task)

    def stop(self) -> None:
        if self._wanted:
            self._wanted = None
            # If the lock is taken, a task is being sent, and `_run` looks again after that.
            if self._lock.acquire(blocking=False):
                self._send(None)
                self._lock.release()

    def close(self) -> None:
        self._wanted = None
        self._tasks.put(None)
        with self._lock:
            if self.process:
                self.process.kill()

    def _attend(self) -> None:
        while task := self._tasks.get():
            try:
                self._run(task)
            except (OSError, EOFError, pickle.UnpicklingError):
                self._bury()
                self._reply(task, BrokeOff())
        self._bury()

    def _run(self, task: Task) -> None:
        if self.process and self.process.poll() is not None:
            self._bury()
        with self._lock:
            if task is not self._wanted:
                return
            self.process = process = self.process or _start_process()
            self._send((task.job, task.seconds))
        if task is not self._wanted:
            with self._lock:
                self._send(None)
        assert process.stdout
        # None says that it is ready for the next.
        while reply := pickle.load(process.stdout):
            self._reply(task, reply)

    def _send(self, message: tuple[Job[Answer], float] | None) -> None:
        """None stops the search. A process that has died is noticed by the reader."""
        if self.process and self.process.stdin:
            with suppress(OSError):
                pickle.dump(message, self.process.stdin)
                self.process.stdin.flush()

    def _reply(self, task: Task, reply: Reply) -> None:
        if task is self._wanted:
            task.replies.append(reply)
            self._wake()

    def _bury(self) -> None:
        with self._lock:
            process, self.process = self.process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _start_process() -> subprocess.Popen[bytes]:
    command = [sys.executable, "-I", "-S", "-c", _START, str(Path(__file__).parents[2])]
    # Its own session keeps Ctrl-C away from it.
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
