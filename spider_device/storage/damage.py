"""What damaged and deleted files have cost the player."""

from collections.abc import Iterable
from typing import NamedTuple

from spider_device.storage.files import BACKUP, INCOMING, SAVE, Copy, Files
from spider_device.storage.merging import Merged
from spider_device.storage.parts import GAME, PARTS, Home, Part


class Damage(NamedTuple):
    """What the player has lost, by the parts' names. All empty if another copy had it all."""

    lost: tuple[str, ...] = ()
    # These are from a copy that may lack the latest changes.
    older: tuple[str, ...] = ()
    # The game is from the backup, which may be a move behind.
    last_move: bool = False
    # How many stored games are gone.
    games: int = 0

    @property
    def is_harmless(self) -> bool:
        return self == Damage()

    def __str__(self) -> str:
        games = f"{self.games} of the games set aside or kept for review"
        costs = {
            "lost": ", ".join([*self.lost, games] if self.games else self.lost),
            "from an older copy": ", ".join(self.older),
            "perhaps lost": "the last move" if self.last_move else "",
        }
        told = "; ".join(f"{how}: {what}" for how, what in costs.items() if what)
        return told or "nothing is lost"


def assess(merged: Merged, files: Files) -> Damage | None:
    """Return what the player is without. None if nothing was wrong with the folder's `files`."""
    sources = merged.sources
    latest = max((copy.results_serial for copy in files.whole.values()), default=0)
    lost = [part for part in PARTS if part.key not in sources]
    older = [p for p in PARTS if p.key in sources and _may_be_old(p, sources[p.key], latest)]
    game = sources.get(GAME.key)
    last_move = bool(game and GAME not in older and _may_be_a_move_behind(game, files))
    damage = Damage(_names(lost), _names(older), last_move, len(merged.lost_games))
    used_a_zip = any(sources[p.key].zip_name for p in PARTS if p.name and p.key in sources)
    is_news = files.damaged or merged.faulty or used_a_zip or not damage.is_harmless
    return damage if is_news else None


def _may_be_old(part: Part, source: Copy, latest_results: int) -> bool:
    """Return whether the part may have changed since this copy was written."""
    if source.zip_name and not (latest_results and Home.RESULTS in part.home):
        return True
    return source.serial < latest_results


def _may_be_a_move_behind(game: Copy, files: Files) -> bool:
    """Return whether the game is from the backup, in place of a save that may be newer."""
    if game.name != BACKUP or SAVE in files.unread:
        return False
    newer = [files.whole[name] for name in (INCOMING, SAVE) if name in files.whole]
    return not newer or newer[0].serial >= game.serial


def _names(parts: Iterable[Part]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(part.name for part in parts if part.name))
