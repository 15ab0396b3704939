"""A player's games, and what happens to one when it ends or another begins."""

from spider_device.engine.deals import SUIT_COUNTS
from spider_device.player.days import Days, day_of
from spider_device.player.dealing import Deals, Kind
from spider_device.player.options import Options
from spider_device.player.played import PlayedGame, SetAside
from spider_device.player.statistics import RECENT_GAMES, Recent, Tally

# Games with no move in them hold no work, so only the latest few are kept.
MAX_UNTOUCHED_ASIDE = 5


class Player:
    def __init__(
        self, current: PlayedGame, options: Options | None = None, deals: Deals | None = None
    ) -> None:
        self.current = current
        self.options = options or Options()
        # The latest first.
        self.aside: tuple[SetAside, ...] = ()
        self.deals = deals or Deals()
        self.reset_statistics()

    def reset_statistics(self) -> None:
        self.tallies = dict.fromkeys(SUIT_COUNTS, Tally())
        self.recent: tuple[Recent, ...] = ()
        # The recent games' moves, for their reviews.
        self.ended: tuple[SetAside, ...] = ()
        self.days = Days()

    def next_deal(self, suits: int, level: str = "any") -> PlayedGame:
        return self.deals.deal(Kind(suits, level), winnable=self.options.winnable)

    def moved(self, *, back: bool = False) -> None:
        """To be told after every move, undo and restart."""
        played = self.current
        played.touched, played.bests = True, ()
        played.undone |= back
        played.note_line()
        if played.game.won:
            self._count()
            if played.daily and played.game.number:
                self.days = self.days.with_win(day_of(played.game.number))

    def begin(self, new: PlayedGame) -> None:
        """Give up the present game for a new one."""
        if self.current.touched:
            self._count()
        self.current = new

    def make_way_for(self, other: PlayedGame) -> bool:
        """True if a game in progress was set aside. One with no move in it is not kept."""
        if kept := self.current.in_progress:
            self.switch_to(other)
        self.current = other
        return kept

    def switch_to(self, other: PlayedGame, was: SetAside | None = None) -> None:
        """Play another game, and keep the present one if it is unfinished."""
        self._set_aside(self.current)
        # Opening the same game twice leaves no copy behind, unless that one has been played.
        same = SetAside.of(other.packed(), 0).fingerprint
        games = [g for g in self.aside if g is not was and (g.touched or g.fingerprint != same)]
        surplus = [each for each in games if not each.in_progress][MAX_UNTOUCHED_ASIDE:]
        self.aside = tuple(each for each in games if each not in surplus)
        self.current = other

    def take_in(self, earlier: "Player") -> None:
        """Add what was stored, but could not be read when this player began from nothing."""
        self.aside += earlier.aside
        self._set_aside(earlier.current)
        self.tallies = {s: earlier.tallies[s].followed_by(self.tallies[s]) for s in SUIT_COUNTS}
        # The two have numbered their ended games apart, so only the earlier ones keep their moves.
        mine = (game._replace(place=0) for game in self.recent)
        self.recent, self.ended = (*mine, *earlier.recent)[:RECENT_GAMES], earlier.ended
        self.days, self.deals = earlier.days.joined(self.days), earlier.deals
        choices = zip(self.options, Options(), earlier.options, strict=True)
        self.options = Options._make(old if new == usual else new for new, usual, old in choices)

    @property
    def is_latest_counted(self) -> bool:
        """Whether the statistics have just taken in the present game, as a win."""
        game = self.current.game
        latest = [
            (suits, number) for suits, number, result, *_ in self.recent[:1] if result != "lost"
        ]
        return latest == [(game.suits, game.number)]

    def moves_of(self, recent: Recent) -> SetAside | None:
        return next((game for game in self.ended if game.place == recent.place), None)

    def _set_aside(self, played: PlayedGame) -> None:
        if not played.game.won:
            place = max((game.place for game in self.aside), default=0) + 1
            self.aside = (SetAside.of(played.packed(), place), *self.aside)

    def _count(self) -> None:
        played, game = self.current, self.current.game
        if played.counted:
            return
        played.counted, tally, result = True, self.tallies[game.suits], "lost"
        if game.won:
            tally = tally.with_win(game, assisted=played.assisted, undone=played.undone)
            played.bests = tally.bests_since(self.tallies[game.suits])
            result = "assisted" if played.assisted else "won"
        self.tallies[game.suits] = tally if game.won else tally.with_loss()
        if game.number:
            place = max((each.place for each in self.ended), default=0) + 1
            latest = Recent(game.suits, game.number, result, played.proven or game.won, place)
            self.recent = (latest, *self.recent)[:RECENT_GAMES]
            kept = SetAside.of(played.packed(), place, ended=True)
            self.ended = (kept, *self.ended)[:RECENT_GAMES]
