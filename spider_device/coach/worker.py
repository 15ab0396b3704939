"""The game's end of the searches: in a worker process, or at once for a script."""

import threading
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from typing import TYPE_CHECKING, NamedTuple

from spider_device.coach.jobs import Answer, Budget, Job
from spider_device.coach.replies import Answered, BrokeOff, Reply, Reported

if TYPE_CHECKING:
    from subprocess import Popen

    from spider_device.coach.child import Child


class Task(NamedTuple):
    """A job, the seconds that it has, and the queue that its replies are put in."""

    job: Job[Answer]
    seconds: float
    replies: deque[Reply]


class Searcher:
    """Runs one search at a time. This one runs it at once, since a script's clock is virtual."""

    def start(self, task: Task) -> None:
        """Begin a search, in place of any that runs."""

        def report(answer: Answer) -> None:
            task.replies.append(Reported(answer))

        budget = Budget(task.seconds, stop=lambda: False, report=report)
        task.replies.append(Answered(task.job.run(budget)))

    def stop(self) -> None:
        """End the search that runs, if any. It gets no more replies."""

    def close(self) -> None:
        """End all searching, for good."""


class Worker(Searcher):
    """Runs the searches in a process, which it starts for the first and keeps until `close`.

    A process that dies or hangs is replaced at the next search, and the search that it had gets
    `BrokeOff`. No method waits for the process: that is done in a thread, which calls `wake` after
    each reply.
    """

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._child: Child | None = None
        # None ends the thread.
        self._tasks: SimpleQueue[Task | None] = SimpleQueue()
        # The one task whose replies are still of use.
        self._wanted: Task | None = None
        # Keeps a stop from overtaking the job that it is for. Nothing waits while holding it.
        self._lock = threading.Lock()
        threading.Thread(target=self._attend, name="worker", daemon=True).start()

    @property
    def process(self) -> "Popen[bytes] | None":
        """The worker process, while there is a living one. The tests stop it and kill it."""
        child = self._child
        return child.process if child and child.is_alive else None

    def start(self, task: Task) -> None:
        self.stop()
        self._wanted = task
        self._tasks.put(task)

    def stop(self) -> None:
        with self._lock:
            if self._wanted and self._child:
                self._child.stop_search()
            self._wanted = None

    def close(self) -> None:
        self._wanted = None
        self._tasks.put(None)
        if self._child:
            self._child.kill()

    def _attend(self) -> None:
        """See each task to its end, and sleep between them. This is the thread."""
        while task := self._tasks.get():
            try:
                self._run(task)
            except OSError:
                self._reply(task, BrokeOff())
        # It may have been started just as `close` looked for it.
        if self._child:
            self._child.kill()

    def _run(self, task: Task) -> None:
        """Give a task to the process and pass on its replies, unless it is no longer wanted."""
        if task is not self._wanted:
            return
        child = self._living_child()
        with self._lock:
            if task is not self._wanted:
                return
            child.start_search(task.job, task.seconds)
        while reply := child.next_reply():
            self._reply(task, reply)

    def _living_child(self) -> "Child":
        """Return the worker process, which is started if there is no living one."""
        # Not at the top, since the first frame needs none of it.
        from spider_device.coach.child import Child

        if not (self._child and self._child.is_alive):
            self._child = Child()
        return self._child

    def _reply(self, task: Task, reply: Reply) -> None:
        if task is self._wanted:
            task.replies.append(reply)
            self._wake()
