"""One player from all the copies at hand: each part comes from the newest in which it is whole."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, NamedTuple

from spider_device.player.dealing import Deals, Kind
from spider_device.player.options import Options
from spider_device.player.packing import Packed
from spider_device.player.played import PlayedGame
from spider_device.player.player import NO_TALLIES, Player
from spider_device.player.stored import Mark, StoredGame
from spider_device.storage import aside
from spider_device.storage.encoding import read_tallies
from spider_device.storage.files import Copy
from spider_device.storage.parts import DEALS, GAME, PARTS, STORED, Part
from spider_device.storage.pending import NOTHING_PENDING, Pending


class Spare(NamedTuple):
    """What the zips on the memory card hold."""

    copies: Sequence[Copy] = ()
    # The stored games, by their files' names. None for one that should be there, and is not whole.
    games: Mapping[str, Packed | None] = {}


NO_SPARE = Spare()


class Merged(NamedTuple):
    """A player's record, put together from its copies, and what was found wrong on the way."""

    player: Player
    # The copy that each part came from, by its key. A part that none has whole is as new.
    sources: dict[str, Copy]
    # The folder's files in which some part is wrong.
    faulty: set[str]
    # The stored games' files are not just those of the player's games and of the list.
    games_differ: bool
    # The names of the stored games that no copy has.
    lost_games: frozenset[str]


class _Picker:
    """Takes values from the newest copy in which they are right."""

    def __init__(self, copies: Iterable[Copy]) -> None:
        # Of two with the same serial, the one that was given first stays first.
        self._copies = sorted(copies, key=lambda copy: -copy.serial)
        self.sources: dict[str, Copy] = {}
        self.faulty = {c.name for c in self._copies if not (c.is_sound or c.zip_name)}

    def pick(self, key: str, read: Callable[[Any], Any]) -> Any:
        """Return a part's value from the newest copy that `read` accepts, or None if none."""
        for copy in self._copies:
            if key in copy.data:
                try:
                    value = read(copy.data[key])
                except MemoryError:
                    raise
                except Exception:
                    if not copy.zip_name:
                        self.faulty.add(copy.name)
                else:
                    self.sources[key] = copy
                    return value
        return None


def merge(
    copies: Iterable[Copy],
    games: Mapping[str, StoredGame],
    spare: Spare = NO_SPARE,
    without: Part | None = None,
) -> Merged:
    """Merge the folder's `copies` and `games` with the card's. The part `without` begins afresh."""
    copies = list(copies)
    picker = _Picker([*copies, *spare.copies])
    picked = {part.field: picker.pick(part.key, part.read) for part in PARTS if part is not without}
    values = {field: value for field, value in picked.items() if value is not None}
    sources = picker.sources

    # Only the folder's own saves can say what is to be done to its files.
    in_folder = _Picker(copies)
    pending = in_folder.pick("pending", Pending.read) or NOTHING_PENDING
    present = _once_done(pending, games)
    listed = values.pop(STORED.field, None)
    expected = _expected_games(listed, sources, spare, present.keys()) - set(pending.removed)
    for name in expected - present.keys():
        if (packed := spare.games.get(name)) and (game := aside.game_named(name)):
            present[name] = game._replace(packed=packed)

    player = _as_player(values, present.values())
    from_zips = {key: copy for key, copy in sources.items() if copy.zip_name}
    if GAME.key in from_zips and "statistics" not in from_zips:
        player = _without_counting_twice(player, from_zips[GAME.key])
    if "history" in from_zips:
        player = _without_mistaken_moves(player)
    return Merged(
        player,
        sources,
        picker.faulty | in_folder.faulty,
        games_differ=not (pending.is_empty and set(listed or ()) == games.keys()),
        lost_games=frozenset(expected - present.keys()),
    )


def _once_done(pending: Pending, games: Mapping[str, StoredGame]) -> dict[str, StoredGame]:
    """Return the games that there are once what is pending is done."""
    done = {name: game for name, game in games.items() if name not in pending.removed}
    for name, packed in pending.added.items():
        if game := aside.game_named(name):
            done[name] = game._replace(packed=packed)
    return done


def _expected_games(
    listed: list[str] | None, sources: dict[str, Copy], spare: Spare, present: Set[str]
) -> set[str]:
    """Return the names of the games that there should be."""
    if listed is not None and not sources[STORED.key].zip_name:
        return set(listed)
    # A zip's games may have been taken up since. They count if play goes back to it, or is there.
    in_zips, game = {*(listed or ()), *spare.games}, sources.get(GAME.key)
    if game is None or game.zip_name:
        return in_zips
    has_the_game = any(copy.data.get(GAME.key) == game.data[GAME.key] for copy in spare.copies)
    return in_zips if has_the_game and present <= in_zips else set()


def _as_player(values: dict[str, Any], games: Iterable[StoredGame]) -> Player:
    """Return a player with these parts and stored games. With no game, a new one is dealt."""
    values = {DEALS.field: Deals.shuffled(), **values}
    if GAME.field not in values:
        rules = values.get("options", Options()).rules
        draw = values[DEALS.field].draw(Kind(suits=1, rules=rules))
        values |= {GAME.field: PlayedGame.dealt(draw.deal), DEALS.field: draw.rest}
    latest_first = sorted(games, key=lambda game: (game.serial, game.fingerprint), reverse=True)
    return Player(
        aside=tuple(game for game in latest_first if Mark.ENDED not in game.marks),
        ended=tuple(game for game in latest_first if Mark.ENDED in game.marks),
        **values,
    )


def _without_counting_twice(player: Player, zipped: Copy) -> Player:
    """Return the player with a zip's game marked as counted, if it has been counted since.

    It may have ended after the zip was written, and so be in the folder's statistics.
    """
    game = player.current.game
    then = _Picker([zipped]).pick("statistics", read_tallies) or NO_TALLIES
    has_grown = player.tallies[game.suits].played > then[game.suits].played
    if has_grown and any(past[:2] == (game.suits, game.number) for past in player.history):
        return player._replace(current=player.current._replace(counted=True))
    return player


def _without_mistaken_moves(player: Player) -> Player:
    """Return the player with no game in the history linked to another deal's stored moves.

    A history from another card has numbered its games apart from those stored here.
    """
    deals = {game.serial: (game.suits, game.number) for game in player.ended}
    history = (
        past if deals.get(past.serial) in (None, past[:2]) else past._replace(serial=0)
        for past in player.history
    )
    return player._replace(history=tuple(history))
