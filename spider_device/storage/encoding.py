"""The options, the statistics, the clock's correction and the deals, as stored data and back.

Wrong content makes a reader raise any kind of Exception. docs/saves.md lists the keys.
"""

from collections.abc import Mapping
from itertools import product

from spider_device.engine.deals import LAST_NUMBER, SUIT_COUNTS
from spider_device.engine.table import HOUSE, RULES
from spider_device.player.dealing import Deals, Kind
from spider_device.player.options import CHOICES, TIPS, Level, Options
from spider_device.player.statistics import Tally
from spider_device.player.times import Times
from spider_device.storage.envelope import Data

# Seconds. It keeps every corrected date within what a calendar can hold.
_LARGEST_CORRECTION = 1000 * 366 * 24 * 3600


def read_options(stored: Data) -> Options:
    """Return the stored options. One that is missing, or not on offer, gets its default."""
    tips_due = tuple(tip for tip in TIPS if tip in stored.get("tips_due", ()))
    options = Options(language=stored.get("language"), tips_due=tips_due)
    for name, values in CHOICES.items():
        if stored.get(name) in values:
            options = options.changed(name, values[values.index(stored[name])])
    return options


def write_tallies(tallies: Mapping[int, Tally]) -> Data:
    return {
        str(suits): {**tally.figures, "earlier_times": list(tally.earlier_times)}
        for suits, tally in tallies.items()
    }


def read_tallies(stored: Data) -> dict[int, Tally]:
    tallies = {}
    for suits in SUIT_COUNTS:
        figures = {**stored.get(str(suits), {})}
        times = Times(*map(int, figures.pop("earlier_times", ())))
        counts = {name: int(value) for name, value in figures.items() if value is not None}
        tallies[suits] = Tally(**counts, earlier_times=times)
    return tallies


def read_clock_correction(stored: int) -> int:
    seconds = int(stored)
    if abs(seconds) > _LARGEST_CORRECTION:
        raise ValueError("impossible correction")
    return seconds


def write_deals(deals: Deals) -> Data:
    return {
        "seed": deals.seed,
        "drawn": deals.drawn,
        "started": {_key_of(kind): count for kind, count in deals.started.items()},
        "proven": {_key_of(kind): numbers for kind, numbers in deals.ready.items()},
    }


def read_deals(stored: Data) -> Deals:
    used, proven = stored.get("started", {}), stored.get("proven", {})
    kinds = {_key_of(Kind(*each)): Kind(*each) for each in product(SUIT_COUNTS, Level, RULES)}
    return Deals(
        seed=int(stored["seed"]),
        drawn=int(stored.get("drawn", 0)),
        started={kind: int(used[key]) for key, kind in kinds.items() if key in used},
        ready={kind: _deal_numbers(proven[key]) for key, kind in kinds.items() if key in proven},
    )


def _key_of(kind: Kind) -> str:
    """Return the key that a kind of deal is stored under, such as "2-hard-classic".

    For any level under the house rule, it is the suit count alone.
    """
    return "-".join(str(part) for part in kind if part not in (Level.ANY, HOUSE))


def _deal_numbers(numbers: list[int]) -> tuple[int, ...]:
    if not all(type(number) is int and 1 <= number <= LAST_NUMBER for number in numbers):
        raise ValueError("no deal has this number")
    return tuple(numbers)
