"""Ending a job in the middle of a search, however deep inside the job that is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

_should_stop: ContextVar[Callable[[], bool]] = ContextVar("should_stop", default=lambda: False)


class _Stopped(Exception):
    """The search's answer is no longer wanted."""


@contextmanager
def ended_by(stop: Callable[[], bool]) -> Iterator[None]:
    """Leave the block as soon as a search in it finds that `stop` says so."""
    token = _should_stop.set(stop)
    try:
        with suppress(_Stopped):
            yield
    finally:
        _should_stop.reset(token)


def check() -> None:
    """Leave the `ended_by` block, if there is one and it is to stop. Searches call this often."""
    if _should_stop.get()():
        raise _Stopped
