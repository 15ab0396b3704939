"""What every part of the bench is told, and how it answers."""

import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

Thing = TypeVar("Thing")


class Plan(NamedTuple):
    boards: Sequence[str]
    quick: bool
    deals: Sequence[int]
    suits: Sequence[int]


class Report(NamedTuple):
    title: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]

    def markdown(self) -> str:
        table = [self.head, *self.rows]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        table.insert(1, ["-" * width for width in widths])
        lines = ("| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in table)
        return "\n".join([self.title, "", *lines, ""])


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def progress(label: str, things: Sequence[Thing]) -> Iterator[Thing]:
    """Draws a bar on standard error: in place on a terminal, and growing in a log."""
    width, live = 30, sys.stderr.isatty()
    drawn = 0
    if not live:
        print(f"{label} [", end="", file=sys.stderr, flush=True)
    for done, thing in enumerate(things):
        filled = width * done // len(things)
        bar = f"\r{label} [{'#' * filled:{width}}] {done}/{len(things)}"
        print(bar if live else "#" * (filled - drawn), end="", file=sys.stderr, flush=True)
        drawn = filled
        yield thing
    print(
        "\r\x1b[K" if live else "#" * (width - drawn) + "]\n", end="", file=sys.stderr, flush=True
    )
