"""Which cards go where, and when: in a move, a deal, an undo, a drag and a refused drop."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from spider_device.engine import DEAL, Move, Table
from spider_device.engine.cards import KING, Cards
from spider_device.engine.game import Turn
from spider_device.engine.table import COLUMNS, Play, settle
from spider_device.plane import Pixel
from spider_device.ui.views import FINISHED_RUNS, STOCK, Spot

_GLIDE_HOME_SECONDS = 0.15


class Timing(NamedTuple):
    """How one renderer's cards move. Times are in seconds, and a motion with none is left out."""

    frame: float
    move: float
    deal: float
    run: float
    # The share of a deal, and of a run's leaving, that passes before its last card sets off.
    deal_stagger: float
    run_stagger: float = 0
    # From where dragged cards are let go to their place.
    drop: float = 0
    turn_up: float = 0
    # A turn of several moves is hurried so as to take no longer.
    longest_turn: float = 0
    # An undo takes this share of its turn's time.
    undo_share: float = 1
    # The higher, the more sharply cards slow down as they arrive.
    easing: int = 2
    # A dealt card joins its column as it lands, so that no one frame has to paint all ten anew.
    settles_each_card: bool = False


class Site(NamedTuple):
    """Where cards are: at a spot of a table, or carried off from there.

    The index of a spot in the stock or among the finished runs is its row or its slot.
    """

    table: Table
    spot: Spot
    # How far a drag has taken them.
    offset: Pixel | None = None
    # The pixel of the finger that drags them. Under a mouse they keep to the offset alone.
    finger: Pixel | None = None

    @property
    def cards(self) -> Cards:
        """The card at a column's spot, and those that lie on it."""
        return self.table.columns[self.spot.column][self.spot.index :]


class Flight(NamedTuple):
    """Cards on their way in a straight line. It `begins` and `lasts` shares of its scene's time."""

    cards: Cards
    start: Site
    end: Site
    begins: float = 0
    lasts: float = 1
    # A card that stays where it is, and turns its face up.
    turns_up: bool = False


class Scene(NamedTuple):
    """Flights over a table that lies still, in the order in which they set off."""

    seconds: float
    table: Table
    # By column, how many of the table's last cards are left out, since they are among the flights.
    without: Mapping[int, int]
    flights: tuple[Flight, ...]
    # Cards that have yet to set off are in sight, as in a column and unlike in the stock.
    shows_waiting: bool = False
    # A card that has landed lies still, as a part of the table.
    settles: bool = False
    backwards: bool = False

    def progress(self, share: float) -> list[tuple[int, float]]:
        """Return the flights in sight at this share of the time, the topmost last.

        Each is its index, and the share of it that is flown.
        """
        flown = self._flown(share)
        waiting = [(index, 0.0) for index, its in enumerate(flown) if its < 0]
        under_way = [
            (index, min(its, 1))
            for index, its in enumerate(flown)
            if its >= 0 and not (self.settles and its >= 1)
        ]
        return waiting[::-1] + under_way if self.shows_waiting else under_way

    def lying(self, share: float) -> tuple[Table, Mapping[int, int]]:
        """Return the table at this share of the time, and the cards to leave out of it.

        Where cards settle, a column makes no room for its own until that has landed.
        """
        if not self.settles:
            return self.table, self.without
        columns = list(self.table.columns)
        for flight, flown in zip(self.flights, self._flown(share), strict=True):
            if flown < 1:
                column, index = flight.end.spot
                columns[column] = columns[column][:index]
        return self.table._replace(columns=tuple(columns)), {}

    def _flown(self, share: float) -> list[float]:
        now = 1 - share if self.backwards else share
        return [(now - flight.begins) / flight.lasts for flight in self.flights]


def of_turn(before: Table, turn: Turn, timing: Timing, dropped: Site | None = None) -> list[Scene]:
    """Return the scenes of a turn. If it was made by a drag, `dropped` is where that let go."""
    if len(turn) > 1 and not timing.longest_turn:
        return []
    scenes = []
    for table, move in zip(accumulate(turn, Table.play, initial=before), turn, strict=False):
        landed = _landed(table, move)
        if move == DEAL:
            scenes.append(_deal(landed, timing))
        # A stack is many moves, and a drag has carried all of it there already.
        elif not (dropped and len(turn) > 1):
            scenes.append(_move(table, landed, move, timing, dropped))
        scenes += _aftermath(landed, timing)
    seconds = sum(scene.seconds for scene in scenes)
    hurry = min(timing.longest_turn / seconds, 1) if len(turn) > 1 and seconds else 1
    return [scene._replace(seconds=scene.seconds * hurry) for scene in scenes if scene.seconds]


def of_undo(before: Table, turn: Turn, timing: Timing) -> list[Scene]:
    """Return the scenes of taking a turn back to the table `before` it."""
    return [
        scene._replace(seconds=scene.seconds * timing.undo_share, backwards=True)
        for scene in reversed(of_turn(before, turn, timing))
    ]


def of_drag(held: Site) -> Scene:
    """Return the scene of cards that stay where a drag holds them."""
    without = {held.spot.column: len(held.cards)}
    return Scene(0, held.table, without, (Flight(held.cards, held, held),))


def of_refusal(dropped: Site) -> Scene:
    """Return the scene of dropped cards that glide back to where they lay."""
    home = Flight(dropped.cards, dropped, dropped._replace(offset=(0, 0)))
    return of_drag(dropped)._replace(seconds=_GLIDE_HOME_SECONDS, flights=(home,))


def _move(before: Table, landed: Table, move: Move, timing: Timing, dropped: Site | None) -> Scene:
    start = dropped or _last_cards(before, move.source, move.count)
    end = _last_cards(landed, move.target, move.count)
    seconds = timing.drop if dropped else timing.move
    return Scene(seconds, landed, {move.target: move.count}, (Flight(end.cards, start, end),))


def _deal(landed: Table, timing: Timing) -> Scene:
    stock = Site(landed, Spot(STOCK, len(landed.stock) // COLUMNS))
    ends = [_last_cards(landed, column, 1) for column in range(COLUMNS)]
    flights = _staggered([Flight(end.cards, stock, end) for end in ends], timing.deal_stagger)
    without = dict.fromkeys(range(COLUMNS), 1)
    return Scene(timing.deal, landed, without, flights, settles=timing.settles_each_card)


def _aftermath(landed: Table, timing: Timing) -> Iterator[Scene]:
    """Yield the scenes of what then happens by itself: finished runs leave, and cards turn up."""
    after = settle(landed)
    if runs := [at for at in range(COLUMNS) if len(after.columns[at]) < len(landed.columns[at])]:
        # Only where each card has a time of its own is it worth showing more than the king.
        leave = _runs_leave if timing.run_stagger else _kings_leave
        yield leave(landed, after, runs, timing)
    if turned := [at for at in range(COLUMNS) if after.face_down[at] < landed.face_down[at]]:
        sites = [_last_cards(after, column, 1) for column in turned]
        flights = [Flight(site.cards, site, site, turns_up=True) for site in sites]
        in_order = _staggered(flights, timing.run_stagger)
        yield Scene(timing.turn_up, after, dict.fromkeys(turned, 1), in_order, shows_waiting=True)


def _runs_leave(landed: Table, after: Table, columns: list[int], timing: Timing) -> Scene:
    """Return the scene in which each finished run goes to its slot, from the ace up."""
    flights = []
    for slot, column in enumerate(columns, len(landed.finished)):
        end = Site(after, Spot(FINISHED_RUNS, slot))
        starts = [_last_cards(landed, column, count) for count in range(1, KING + 1)]
        flights += [Flight(start.cards[:1], start, end) for start in starts]
    in_order = _staggered(flights, timing.run_stagger)
    return Scene(timing.run, landed, dict.fromkeys(columns, KING), in_order, shows_waiting=True)


def _kings_leave(landed: Table, after: Table, columns: list[int], timing: Timing) -> Scene:
    """Return the scene in which only each finished run's king goes to its slot.

    The card beneath it has turned up already.
    """
    flights = tuple(
        Flight(
            (landed.columns[column][-KING],),
            _last_cards(after, column, 0),
            Site(after, Spot(FINISHED_RUNS, slot)),
        )
        for slot, column in enumerate(columns, len(landed.finished))
    )
    return Scene(timing.run, after._replace(finished=landed.finished), {}, flights)


def _staggered(flights: list[Flight], stagger: float) -> tuple[Flight, ...]:
    """Return the flights setting off one after another. All last as long, and end in time."""
    if len(flights) == 1:
        return tuple(flights)
    step = stagger / (len(flights) - 1)
    return tuple(
        flight._replace(begins=step * index, lasts=1 - stagger)
        for index, flight in enumerate(flights)
    )


def _last_cards(table: Table, column: int, count: int) -> Site:
    return Site(table, Spot(column, len(table.columns[column]) - count))


def _landed(before: Table, move: Play) -> Table:
    """Return the table when the cards have come down, and nothing has yet turned up or left."""
    if move == DEAL:
        dealt = zip(before.columns, before.stock, strict=False)
        return before._replace(
            columns=tuple((*column, card) for column, card in dealt), stock=before.stock[COLUMNS:]
        )
    columns = list(before.columns)
    columns[move.target] += columns[move.source][-move.count :]
    columns[move.source] = columns[move.source][: -move.count]
    return before._replace(columns=tuple(columns))
