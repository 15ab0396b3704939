"""What every part of the bench is told, and how it answers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from tqdm import tqdm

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


def progress(label: str, things: Sequence[Thing]) -> Iterable[Thing]:
    return tqdm(things, desc=label, leave=False)
