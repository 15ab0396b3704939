"""Fitting a column: the largest print that fits, then fold its runs, then shrink the locked cards,
and only then cut its oldest cards away."""

from functools import lru_cache
from typing import NamedTuple

from spider_device.engine.cards import Cards, run_length
from spider_device.render.layout import Layout
from spider_device.render.prints import Print

MOST_STRIPES = 6
# Between a folded run's two ends, for the dots.
FOLD = 6


class Block(NamedTuple):
    """A run of one suit, from face-up card number `first` up to `end`."""

    first: int
    end: int
    print: Print
    folded: bool = False
    # Paper under the last rank, with a large suit on it, that makes it a whole card.
    foot: int = 0

    @property
    def shown(self) -> list[int]:
        return [self.first, self.end - 1] if self.folded else list(range(self.first, self.end))

    @property
    def step(self) -> int:
        return self.print.height + (
            FOLD - (self.print.height < 9) if self.folded else self.print.gap
        )

    @property
    def height(self) -> int:
        """With the line on top of it."""
        rows = 1 if self.folded else self.end - self.first - 1
        return 1 + 2 * self.print.pad + rows * self.step + self.print.height + self.foot


class Fit(NamedTuple):
    # The height of the face-down cards, and of the count of those that are cut away.
    backs: int
    cut: int
    blocks: tuple[Block, ...]

    @property
    def height(self) -> int:
        """With the line under the last card."""
        return self.backs + self.cut + sum(block.height for block in self.blocks) + 1


@lru_cache(maxsize=256)
def fit(face_up: Cards, face_down: int, layout: Layout, lifted: int = 0) -> Fit:
    """The last `lifted` cards are a block of their own."""
    runs, head = _runs(face_up, len(face_up) - lifted), len(face_up) - run_length(face_up)
    counted = face_down > MOST_STRIPES
    backs, cut = layout.small.height + 1 if counted else face_down * layout.stripe, 0
    blocks: list[Block] = []

    def spare() -> int:
        return layout.column_height - Fit(backs, cut, tuple(blocks)).height

    foot = layout.large_suit + layout.large_suit // 5 + 1
    for locked, free in layout.prints:
        blocks = [Block(first, end, locked if first < head else free) for first, end in runs]
        if spare() >= (foot if free.suit is None else 0):
            break
    if spare() < 0:
        backs = backs if counted else face_down * 2
    for at, block in enumerate(blocks):
        if spare() < 0 and block.end - block.first > 2:
            blocks[at] = block._replace(folded=True)
    if spare() < 0:
        blocks = [block._replace(print=block.print._replace(gap=1)) for block in blocks]
    for small in layout.small_prints:
        for at, block in enumerate(blocks):
            if spare() < 0 and block.first < head:
                blocks[at] = block._replace(print=small)
    while spare() < 0 and blocks[0].first < head:
        cut = layout.small.height + 2
        del blocks[0]
    if blocks and not cut and spare() >= foot:
        blocks[-1] = blocks[-1]._replace(foot=foot)
    return Fit(backs, cut, tuple(blocks))


def _runs(face_up: Cards, split: int) -> list[tuple[int, int]]:
    """The start and end of each same-suit run, the most buried first."""
    runs, end = [], len(face_up)
    while end:
        first = end - run_length(face_up[split if split < end else 0 : end])
        runs.append((first, end))
        end = first
    return runs[::-1]
