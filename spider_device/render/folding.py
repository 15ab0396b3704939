"""Fitting a tall column: fold its runs, then tighten it, then scroll its oldest cards away."""

from functools import lru_cache
from typing import NamedTuple

from spider_device.engine.cards import Cards, run_length
from spider_device.render.layout import Layout

_MOST_STRIPES = 6


class Strip(NamedTuple):
    """A band across a column. It stands for `cards` cards from face-up card number `first`."""

    kind: str  # "back", "backs" (a count of them), "card", "fold" or "more"
    height: int
    first: int = 0
    cards: int = 1


@lru_cache(maxsize=256)
def fit(face_up: Cards, face_down: int, layout: Layout, lifted: int = 0) -> tuple[Strip, ...]:
    """The strips from top to bottom. The last `lifted` cards keep their head in sight."""
    room, last = layout.column_height, len(face_up) - 1
    head = len(face_up) - run_length(face_up)
    backs = [Strip("back", layout.stripe)] * face_down
    if face_down > _MOST_STRIPES:
        backs = [Strip("backs", layout.small.height + 1, cards=face_down)]
    strips = [Strip("card", layout.step, index) for index in range(last + 1)]

    def spare() -> int:
        # The free card has a lower edge too.
        return room - 1 - sum(strip.height for strip in backs + strips)

    for first, end in _runs(face_up, len(face_up) - lifted):
        if spare() < 0 and end - first > 2:
            at = [strip.first for strip in strips].index(first) + 1
            inside = end - first - 2
            strips[at : at + inside] = [Strip("fold", layout.fold, first + 1, inside)]
    if spare() < 0:
        backs = [s._replace(height=2) if s.kind == "back" else s for s in backs]
        # Only a card with a card above it can do without the line on top.
        for at in range(1, len(strips)):
            if spare() < 0 and strips[at].kind == "card" and strips[at].first < head:
                strips[at] = strips[at]._replace(height=layout.tight_step)
    if spare() < 0:
        more = Strip("more", layout.small.height + 1, cards=0)
        backs.append(more)
        while strips[0].first < head and (spare() < 0 or strips[0].kind == "fold"):
            del strips[0]
            if strips[0].kind == "card":
                strips[0] = strips[0]._replace(height=layout.step)
        backs[-1] = more._replace(cards=strips[0].first)
    if strips:
        grow = max(0, min(spare(), layout.card_height - layout.step - 1))
        strips[-1] = strips[-1]._replace(height=layout.step + 1 + grow)
    return (*backs, *strips)


def hides_cards(face_up: Cards, face_down: int, layout: Layout) -> bool:
    return any(strip.kind in ("fold", "more") for strip in fit(face_up, face_down, layout))


def _runs(face_up: Cards, split: int) -> list[tuple[int, int]]:
    """The start and end of each same-suit run, the most buried first."""
    runs, end = [], len(face_up)
    while end:
        first = end - run_length(face_up[split if split < end else 0 : end])
        runs.append((first, end))
        end = first
    return runs[::-1]
