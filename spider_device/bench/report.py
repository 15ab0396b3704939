"""What every part of the bench is told, and how it answers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from tqdm import tqdm

Thing = TypeVar("Thing")


class Plan(NamedTuple):
    """What to measure. `deals` are deal numbers, and `quick` asks for small samples."""

    boards: Sequence[str]
    quick: bool
    deals: Sequence[int]
    suits: Sequence[int]
    rules: str = "house"


class Report(NamedTuple):
    """One part's figures, as a table with a title."""

    title: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]

    def markdown(self) -> str:
        table = [self.head, *self.rows]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        table.insert(1, ["-" * width for width in widths])
        lines = [_markdown_row(row, widths) for row in table]
        return "\n".join([self.title, "", *lines, ""])


def _markdown_row(row: Sequence[str], widths: Sequence[int]) -> str:
    cells = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
    return f"| {' | '.join(cells)} |"


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms"


def percentile(values: Sequence[float], share: float) -> float:
    """The value that this share of the values lies below."""
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def progress(label: str, things: Sequence[Thing]) -> Iterable[Thing]:
    """The things, with a progress bar on standard error."""
    return tqdm(things, desc=label, leave=False)
