"""A snapshot as the bytes of the save file. docs/commands.md lists the keys."""

from spider_device.engine.table import HOUSE
from spider_device.player.dealing import Kind
from spider_device.player.options import Level
from spider_device.storage.envelope import wrap
from spider_device.storage.pending import Pending
from spider_device.storage.snapshot import Snapshot


def encode(taken: Snapshot, pending: Pending) -> bytes:
    """All but the stored games and the results, which are in here only while they are pending."""
    deals = taken.deals
    started = {key_of(kind): count for kind, count in deals.started.items()}
    return wrap(
        {
            "options": taken.options._asdict(),
            "game": taken.game.packed(taken.seconds),
            "proven": {key_of(kind): numbers for kind, numbers in deals.ready.items()},
            "deals": {"seed": deals.seed, "drawn": deals.drawn, "started": started},
            "statistics": {str(suits): tally._asdict() for suits, tally in taken.tallies.items()},
            "clock_correction": taken.clock_correction,
            "pending": pending._asdict(),
        }
    )


def key_of(kind: Kind) -> str:
    """Such as "2-hard-classic", or "2" for any level under the house rule."""
    return "-".join(str(part) for part in kind if part not in (Level.ANY, HOUSE))
