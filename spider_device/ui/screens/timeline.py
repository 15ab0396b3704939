"""The way back: the table at any point of a game, and playing on from there."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from spider_device.buttons import Press
from spider_device.engine import DEAL, Game, Table
from spider_device.engine.game import after_turn
from spider_device.player.changes import GoTo
from spider_device.player.lines import Line, shared_turns
from spider_device.player.played import PlayedGame
from spider_device.ui.controls import Controls
from spider_device.ui.events import Effects, Event, Scroll, Seek, ToTable, say
from spider_device.ui.session import Screen, Session
from spider_device.ui.table_view import table_view
from spider_device.ui.views import Bar, Footer, Key, View


class _Lane(NamedTuple):
    line: Line
    tables: list[Table]
    # What each turn did: "deal", "run", "card" or "".
    marks: tuple[str, ...]


class Timeline(Screen):
    """Its places are the positions of the present line, and then those of the other one."""

    name = "timeline"
    takes_seek = True
    mid_move = False

    def __init__(
        self, session: Session, played: PlayedGame | None = None, turns: int | None = None
    ) -> None:
        super().__init__(session)
        self._played = played = played or session.player.current
        line, self._now = played.game.history
        self._lanes = [_lane(played.game.start, line)]
        self._places = [(0, turn) for turn in range(len(line) + 1)]
        if other := played.other_line:
            self._lanes.append(_lane(played.game.start, other))
            self._places += [
                (1, turn) for turn in range(shared_turns(line, other) + 1, len(other) + 1)
            ]
        self._at = self._now if turns is None else turns
        # On a pad with no up and down, left and right can be made to jump.
        self._jumps = False

    def handle(self, event: Event) -> Effects:
        if isinstance(event, Seek | Scroll):
            place = event.place if isinstance(event, Seek) else self._at + event.rows
            return self._go(min(max(place, 0), len(self._places) - 1))
        return super().handle(event)

    def press(self, press: Press) -> Effects:
        button = press.button
        if self.session.is_held_for_more(press):
            self._jumps = not self._jumps
            return say("timeline.jumps_short" if self._jumps else "timeline.steps_short")
        if button == "select":
            lane, turns = self._places[self._at]
            return play_on(self.session, self._played, turns, self._lanes[lane].line)
        if button == "deal":
            return self._step(-1, press, ("deal",))
        if button not in ("left", "right", "up", "down", "undo", "redo"):
            return super().press(press)
        jumps = self._jumps or button in ("up", "down")
        direction = -1 if button in ("left", "up", "undo") else 1
        return self._step(direction, press, ("deal", "run", "card") * jumps)

    def view(self) -> View:
        session, (number, turns) = self.session, self._places[self._at]
        lane = self._lanes[number]
        controls = Controls(session, Game(lane.tables[turns], self._played.game.suits))
        view = table_view(session, controls, self._footer())._replace(
            score=session.text("timeline.move", n=turns, of=len(lane.line)), moves="", time=""
        )
        # What was played next is shown as a hint is.
        move = lane.line[turns][0] if turns < len(lane.line) else None
        if move:
            controls.point_at(move)
        now = self._now if number == 0 and self._played.game is session.game else None
        return view._replace(
            cursor=controls.cursor if move else None,
            lifted=controls.lifted,
            targets=(),
            bar=Bar(lane.marks, number, turns, now, tuple(self._places)),
        )

    def _step(self, direction: int, press: Press, marks: tuple[str, ...]) -> Effects:
        """To the next place, or to just before the next of these marks. A line's end stops it."""
        places, at = self._places, self._at + direction

        def on_same_line(place: int) -> bool:
            return 0 <= place < len(places) and places[place][0] == places[self._at][0]

        if not on_same_line(at):
            if press.repeat or not 0 <= at < len(places):
                return say("timeline.start_short" if at < 0 else "timeline.end_short")
            return self._go(at)
        while marks and self._mark(at) not in marks and on_same_line(at + direction):
            at += direction
        mark = self._mark(at) if marks else ""
        return self._go(at) + (say(f"timeline.before_{mark}_short") if mark else [])

    def _mark(self, place: int) -> str:
        lane, turns = self._places[place]
        return "".join(self._lanes[lane].marks[turns : turns + 1])

    def _go(self, place: int) -> Effects:
        left, self._at = self._places[self._at][0], place
        lane = self._places[place][0]
        if lane != left:
            return say("timeline.other_short" if lane else "timeline.present_short")
        return []

    def _footer(self) -> Footer:
        session, key = self.session, self.session.key
        keys = [key("select", "play_on"), key("back", "back")]
        if (
            self._at + 1 < len(self._places)
            and self._places[self._at + 1][0] > self._places[self._at][0]
        ):
            return Footer((*keys, key("right", "other_line")), session.notice)
        if session.pad.has_arrows:
            keys.append(Key("↑↓", session.text("key.jump"), button="up"))
        else:
            keys.insert(1, key("select", "step" if self._jumps else "jump", hold=True))
        return session.footer(*keys)


def play_on(session: Session, played: PlayedGame, turns: int, line: Line | None = None) -> Effects:
    """From that point of a game. If it is another game, the present one is set aside."""
    history, is_on_table = played.game.history, played.game is session.game
    line = history.turns if line is None else line
    if is_on_table and (line, turns) == history:
        return [ToTable()]
    sets_aside = not is_on_table and session.player.current.in_progress
    notice = say("notice.set_aside" if sets_aside else "timeline.from_short", n=turns)
    return [GoTo(played, line, turns), *notice]


def turns_since_the_deal(game: Game) -> int:
    """With the deal itself; 0 if no row has been dealt."""
    line, played = game.history
    return next((back for back in range(1, played + 1) if DEAL in line[played - back]), 0)


def back_before_the_deal(session: Session) -> Effects:
    undone = session.controls.undo(turns := turns_since_the_deal(session.game))
    return [ToTable(), *undone, *say("timeline.undealt_short", n=turns)]


def _lane(start: Table, line: Line) -> _Lane:
    def mark(before: Table, after: Table) -> str:
        if before.stock != after.stock:
            return "deal"
        if before.finished != after.finished:
            return "run"
        return "card" * (before.face_down != after.face_down)

    tables = list(accumulate(line, after_turn, initial=start))
    return _Lane(line, tables, tuple(mark(*pair) for pair in pairwise(tables)))
