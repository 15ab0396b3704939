"""Which pack a set of cards comes from, and which of its runs are gone."""

from collections import Counter
from collections.abc import Iterable

from spider_device.engine.cards import BLACK, RANKS, RED, SUITS, Card
from spider_device.engine.table import RUNS_TO_WIN

# The suits of each pack that a game can have, the packs with fewer suits first.
_PACKS = (*SUITS, *(black + red for black in BLACK for red in RED), SUITS)
_RULE = "one suit 8 times, a black and a red suit 4 times each, or all four twice"


def identify(cards: Iterable[Card], suits: int | None) -> tuple[int, tuple[str, ...]]:
    """Return the game's suit count, and the suit of each finished run.

    It takes the first pack that the cards fit, among those with `suits` suits if that is given.
    Raises ValueError if there is none.
    """
    runs = _runs_by_suit(cards)
    for pack in _PACKS:
        if suits in (None, len(pack)):
            finished = _missing_runs(pack, runs)
            if finished is not None:
                return len(pack), finished
    held = ", ".join(f"{suit} {count} times" for suit, count in runs.items() if count)
    game = f' for "suits": {suits}' if suits else ""
    raise ValueError(f"wrong pack{game}: it holds {held}; use {_RULE}")


def _runs_by_suit(cards: Iterable[Card]) -> dict[str, int]:
    """How many whole runs the cards of each suit make. Raises ValueError if any are left over."""
    seen = Counter(cards)
    runs = {}
    wrong = []
    for suit in SUITS:
        counts = [seen[rank + suit] for rank in RANKS]
        usual = max(counts, key=counts.count)
        runs[suit] = usual
        wrong += [
            f"{count} of {rank}{suit} where its suit has {usual} of each rank"
            for rank, count in zip(RANKS, counts, strict=True)
            if count != usual
        ]
    if wrong:
        raise ValueError(f"wrong pack: {', and '.join(wrong[:2])}; correct those cards")
    return runs


def _missing_runs(pack: str, runs: dict[str, int]) -> tuple[str, ...] | None:
    """The suit of each of the pack's runs that is not among `runs`. None if they don't fit it."""
    missing: list[str] = []
    for suit in SUITS:
        in_pack = RUNS_TO_WIN // len(pack) if suit in pack else 0
        if runs[suit] > in_pack:
            return None
        missing += [suit] * (in_pack - runs[suit])
    return tuple(missing)
