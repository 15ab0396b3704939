"""Which pack a set of cards comes from, and which of its runs are gone."""

from collections import Counter
from collections.abc import Iterable

from spider_device.engine.cards import BLACK, RANKS, RED, SUITS, Card
from spider_device.engine.table import RUNS_TO_WIN

_PACKS = (*SUITS, *(black + red for black in BLACK for red in RED), SUITS)
_RULE = "one suit 8 times, a black and a red suit 4 times each, or all four twice"


def identify(cards: Iterable[Card], suits: int | None) -> tuple[int, tuple[str, ...]]:
    """The game's suit count and its finished runs. Raises ValueError for a wrong pack."""
    seen = Counter(cards)
    runs: dict[str, int] = {}
    wrong = []
    for suit in SUITS:
        counts = [seen[rank + suit] for rank in RANKS]
        runs[suit] = usual = max(counts, key=counts.count)
        wrong += [
            f"{count} of {rank}{suit} where its suit has {usual} of each rank"
            for rank, count in zip(RANKS, counts, strict=True)
            if count != usual
        ]
    if wrong:
        raise ValueError(f"wrong pack: {', and '.join(wrong[:2])}; correct those cards")
    for pack in _PACKS:
        full = {suit: RUNS_TO_WIN // len(pack) * (suit in pack) for suit in SUITS}
        if suits in (None, len(pack)) and all(runs[suit] <= full[suit] for suit in SUITS):
            return len(pack), tuple(s for s in SUITS for _ in range(full[s] - runs[s]))
    held = ", ".join(f"{suit} {count} times" for suit, count in runs.items() if count)
    game = f' for "suits": {suits}' if suits else ""
    raise ValueError(f"wrong pack{game}: it holds {held}; use {_RULE}")
