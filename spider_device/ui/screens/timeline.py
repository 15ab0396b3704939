"""The way back: the table at any point of a game, and playing on from there."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from spider_device.buttons import Press
from spider_device.engine import DEAL, Game, Table
from spider_device.engine.game import after_turn
from spider_device.player.changes import GoTo, Undo
from spider_device.player.lines import Line, shared_turns
from spider_device.player.played import PlayedGame, played_line
from spider_device.ui.controls import Controls
from spider_device.ui.events import Effects, Event, Scroll, Seek, ToTable, say
from spider_device.ui.session import Screen, Session
from spider_device.ui.table_view import table_view
from spider_device.ui.views import Bar, Footer, Key, Milestone, Progress, TimelinePoint, View

_PRESENT, _OTHER = 0, 1
_DIRECTIONS = {"left": -1, "up": -1, "undo": -1, "right": 1, "down": 1, "redo": 1}


class _Lane(NamedTuple):
    """One of the timeline's two rows: a line, with its first table and the one after each turn."""

    line: Line
    tables: list[Table]
    marks: tuple[Milestone | None, ...]


class Timeline(Screen):
    """The table at any point of the present line, and then of the other one."""

    name = "timeline"
    takes_seek = True
    mid_move = False

    def __init__(
        self, session: Session, played: PlayedGame | None = None, turns: int | None = None
    ) -> None:
        """Open after so many turns of a game: by default the one on the table, where it stands."""
        super().__init__(session)
        self._played = played = played or session.player.current
        line = played.game.history.turns
        # Where the game stands. Any turns after that are undone.
        self._now = played.game.history.played
        self._lanes = [_lane(played.game.start, line)]
        self._points = [TimelinePoint(_PRESENT, turn) for turn in range(len(line) + 1)]
        if other := played.other_line:
            self._lanes.append(_lane(played.game.start, other))
            first = shared_turns(line, other) + 1
            self._points += [TimelinePoint(_OTHER, turn) for turn in range(first, len(other) + 1)]
        # The index of the point that is shown.
        self._at = self._now if turns is None else turns
        # On a pad with no up and down, holding select makes left and right jump to the marks.
        self._jumps = False

    @property
    def suits_shown(self) -> int:
        return self._played.game.suits

    @property
    def _point(self) -> TimelinePoint:
        return self._points[self._at]

    def handle(self, event: Event) -> Effects:
        if isinstance(event, Seek | Scroll):
            index = event.point if isinstance(event, Seek) else self._at + event.rows
            return self._go(min(max(index, 0), len(self._points) - 1))
        return super().handle(event)

    def press(self, press: Press) -> Effects:
        button = press.button
        if self.session.is_held_for_more(press):
            self._jumps = not self._jumps
            return say("timeline.jumps_short" if self._jumps else "timeline.steps_short")
        if button == "select":
            line = self._lanes[self._point.lane].line
            return play_on(self.session, self._played, self._point.turn, line)
        if button == "deal":
            return self._step(-1, press, until=[Milestone.DEAL])
        if button not in _DIRECTIONS:
            return super().press(press)
        jumps = self._jumps or button in ("up", "down")
        return self._step(_DIRECTIONS[button], press, until=list(Milestone) if jumps else [])

    def view(self) -> View:
        session, point = self.session, self._point
        lane = self._lanes[point.lane]
        controls = Controls(session, Game(lane.tables[point.turn], self._played.game.suits))
        progress = Progress(session.text("timeline.move", n=point.turn, of=len(lane.line)))
        view = table_view(session, controls, self._footer(), progress)
        # What was played next is shown as a hint is.
        has_next = point.turn < len(lane.line)
        if has_next:
            controls.point_at(lane.line[point.turn][0])
        is_on_table = point.lane == _PRESENT and self._played.game is session.game
        now = self._now if is_on_table else None
        return view._replace(
            cursor=controls.cursor if has_next else None,
            lifted=controls.lifted,
            targets=(),
            bar=Bar(lane.marks, point.lane, point.turn, now, tuple(self._points)),
        )

    def _step(self, direction: int, press: Press, until: list[Milestone]) -> Effects:
        """Go to the next point, or on to just before one of these marks or the line's end."""
        index = self._at + direction
        if not self._is_on_this_line(index):
            # It takes a fresh press to cross to the other line.
            if press.repeat or not 0 <= index < len(self._points):
                return say("timeline.start_short" if index < 0 else "timeline.end_short")
            return self._go(index)
        if not until:
            return self._go(index)
        while self._mark_after(index) not in until and self._is_on_this_line(index + direction):
            index += direction
        self._at, mark = index, self._mark_after(index)
        return say(f"timeline.before_{mark}_short") if mark else []

    def _is_on_this_line(self, index: int) -> bool:
        return 0 <= index < len(self._points) and self._points[index].lane == self._point.lane

    def _mark_after(self, index: int) -> Milestone | None:
        """Return the mark of the turn that follows a point, if it has one."""
        lane, turn = self._points[index]
        marks = self._lanes[lane].marks
        return marks[turn] if turn < len(marks) else None

    def _go(self, index: int) -> Effects:
        """Show the point of this index, and say so if it is on the other row."""
        stays_on_line = self._is_on_this_line(index)
        self._at = index
        if stays_on_line:
            return []
        is_other = self._point.lane == _OTHER
        return say("timeline.other_short" if is_other else "timeline.present_short")

    def _footer(self) -> Footer:
        session, key, following = self.session, self.session.key, self._at + 1
        keys = [key("select", "play_on"), key("back", "back")]
        if following < len(self._points) and not self._is_on_this_line(following):
            return Footer((*keys, key("right", "other_line")), session.notice)
        if session.pad.has_arrows:
            keys.append(Key("↑↓", session.text("key.jump"), button="up"))
        else:
            keys.insert(1, key("select", "step" if self._jumps else "jump", hold=True))
        return session.footer(*keys)


def play_on(session: Session, played: PlayedGame, turns: int, line: Line | None = None) -> Effects:
    """Play on from so many turns along a line of a game, by default its present line.

    If it is another game than the one on the table, that one is set aside.
    """
    history, is_on_table = played.game.history, played.game is session.game
    line = history.turns if line is None else line
    is_there_already = line == history.turns and turns == history.played
    if is_on_table and is_there_already:
        return [ToTable()]
    sets_aside = not is_on_table and session.player.current.in_progress
    notice = say("notice.set_aside" if sets_aside else "timeline.from_short", n=turns)
    return [GoTo(played, line, turns), *notice]


def turns_since_the_deal(game: Game) -> int:
    """Return how many turns to undo to be before the latest deal, or 0 if there was none."""
    for count, turn in enumerate(reversed(played_line(game)), 1):
        if DEAL in turn:
            return count
    return 0


def back_before_the_deal(session: Session) -> Effects:
    """Undo the latest deal, and every turn since."""
    turns = turns_since_the_deal(session.game)
    return [ToTable(), Undo(turns), *say("timeline.undealt_short", n=turns)]


def _lane(start: Table, line: Line) -> _Lane:
    tables = list(accumulate(line, after_turn, initial=start))
    return _Lane(line, tables, tuple(_milestone(*pair) for pair in pairwise(tables)))


def _milestone(before: Table, after: Table) -> Milestone | None:
    """Return what a turn did that the timeline marks, judged by the tables around it."""
    if before.stock != after.stock:
        return Milestone.DEAL
    if before.finished != after.finished:
        return Milestone.RUN
    if before.face_down != after.face_down:
        return Milestone.CARD
    return None
