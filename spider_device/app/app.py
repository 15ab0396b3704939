"""One player at one board. It is told the time and the events, and carries out the effects."""

import time
from collections.abc import Callable
from datetime import date, datetime
from functools import cached_property, partial
from importlib import import_module
from typing import TYPE_CHECKING, assert_never

from spider_device.app.drawing import Drawing, Motion
from spider_device.app.guard import Guard
from spider_device.app.idle import Idle
from spider_device.app.notices import Notices
from spider_device.app.opening import Wish, greeting, new_player, open_wished_game
from spider_device.app.painter import painter_for
from spider_device.app.pointer import (
    Carry,
    Deed,
    DragFrom,
    Gesture,
    Meant,
    PutBack,
    TapAt,
    event_for,
    target_at,
)
from spider_device.app.record import PlayerRecord
from spider_device.app.sounding import Sounding
from spider_device.app.wall_clock import WallClock
from spider_device.boards.board import Board
from spider_device.boards.calibration import Calibration
from spider_device.buttons import Press
from spider_device.displays.display import Display
from spider_device.engine import Game
from spider_device.errors import HardwareError
from spider_device.player.changes import Advised, Change, Helped, SetOption
from spider_device.player.keeper import Keeper
from spider_device.render.canvas import Place
from spider_device.sound.sounds import Sound
from spider_device.storage.store import Store
from spider_device.system import calendar
from spider_device.text import locale_language
from spider_device.ui import events
from spider_device.ui.events import (
    Effect,
    Effects,
    Event,
    Input,
    Shown,
    ToTable,
    insist,
    refuse,
)
from spider_device.ui.screens.table import TableScreen
from spider_device.ui.session import Device, Push, Screen, Session

if TYPE_CHECKING:
    from PIL.Image import Image

    from spider_device.app.searches import Searches

# With what they import, these are all that the first frame does without.
_NEEDED_LATER = (
    "spider_device.app.animation",
    "spider_device.render.stage",
    "spider_device.render.menus",
    "spider_device.ui.screens.endings",
    "spider_device.ui.screens.interruptions",
)
_PANEL_RETRY_SECONDS = 1.0
# Any other effect ends the search that the player has asked for.
_LEAVE_A_SEARCH_GOING = (
    events.Say,
    events.Send,
    events.Search,
    events.ShowBattery,
    Advised,
    Helped,
    Sound,
)


class App:
    """Holds the parts together. The loop calls `advance`, `handle` and `present`, in that order."""

    def __init__(
        self,
        board: Board,
        display: Display,
        store: Store | None = None,
        wish: Wish | None = None,
        now: float = 0.0,
        *,
        switches_off: bool = True,
        on_hardware: bool = False,
        carry_on: Session | None = None,
        write_report: Callable[[], None] | None = None,
    ) -> None:
        """`carry_on` is another app's session, whose player comes in place of the store's."""
        self.board, self.display, self.store = board, display, store
        self._painter = painter_for(board)
        self.renderer = self._painter.renderer
        self.drawing = Drawing(board, display, self._painter)
        self._guard = Guard(self.drawing)
        self.sounding = Sounding()
        # Takes a new calibration of the touch panel, where there is a real one.
        self.calibrate: Callable[[Calibration], Effects] = lambda _: []
        self.idle = Idle(board, now)
        self.wall_clock = WallClock(
            partial(calendar.now, wants_proof=on_hardware), uptime=lambda: self.idle.now
        )
        # A window that nobody can see stops the game's clock.
        self.in_sight = True
        # The backlight's present level, from 0 to 1.
        self._light: float | None = None
        self._write_report, self._on_hardware = write_report, on_hardware

        wish = wish or Wish()
        player = carry_on.player if carry_on else None
        forced = carry_on.forced if carry_on else wish.options
        saved = player or (store.player if store else None)
        self.keeper = Keeper(saved or new_player(wish), self._today)
        if saved:
            open_wished_game(self.keeper, wish)
        self.keeper.note_the_day()
        self._record = PlayerRecord(self.keeper, store)
        device = Device(
            pad=board.pad,
            eink=board.eink,
            animates=board.motion and not board.eink,
            switches_off=switches_off,
            reports=write_report is not None,
            now=self._now,
            locale=locale_language(),
            fit=self.renderer.fit,
            menu_rows=self.renderer.menu_rows,
            is_desktop=board.is_desktop,
            has_sound=board.speaker is not None or not on_hardware,
            has_touch=board.has_touch,
            has_buttons=bool(board.buttons),
            size=board.size,
        )
        self.session = Session(lambda: self.keeper.player, device, forced)
        self._notices = Notices(self.session)
        # Until a screen has asked for a search there is none to stop, and so no coach to import.
        self._has_asked = False
        news = greeting(store, wish) if store and not player else []
        self.carry_out([Push(TableScreen), *news])

    @cached_property
    def searches(self) -> "Searches":
        """Made at its first use, since it brings in the whole coach."""
        from spider_device.app.searches import Searches

        return Searches(self.session, self.keeper)

    def show_first_frame(self) -> None:
        """Draw the table as soon as can be. No search is started, and nothing is saved."""
        began = time.monotonic()
        self._note_warning()
        self._light_and_draw()
        if self._on_hardware:
            # The buttons were listened to while the panel was still blank.
            self._guard.started(self.idle.now + time.monotonic() - began)

    def run_in_real_time(self, wake: Callable[[], None]) -> None:
        """From now on searches go to a worker, and cards slide."""
        # Now, so that no press waits for an import.
        for module in _NEEDED_LATER:
            import_module(module)
        self.searches.use_a_worker(wake)
        self.drawing.motion_is = Motion.TIMED

    @property
    def leaving(self) -> bool:
        return self.session.screen.is_last

    def advance(self, now: float) -> None:
        """Move on to this time, in seconds on a monotonic clock."""
        seconds = self.idle.advance(now)
        if seconds and self._timed_game:
            self.keeper.add_time(seconds)
        self._notices.advance(now)
        self._guard.advance(now)

    def places(self) -> list[Place]:
        """Where things are in the frame, once it has settled."""
        return self._painter.places(self.session)

    def frame(self) -> "Image":
        """The picture of the screen in front, drawn afresh."""
        return self._painter.picture(self.session)

    def meaning(self, gesture: Gesture) -> Input:
        """What a gesture means in the picture as it stands."""
        if isinstance(gesture, Meant):
            return gesture.event
        places, hand = self.places(), self.session.screen.hand
        if isinstance(gesture, TapAt) and self.session.screen.takes_touched:
            point = gesture.x, gesture.y
            if target_at(*point, places) is None:
                return events.Touched(point, point)
        return event_for(gesture, places, hand.targets_for if hand else lambda _: [])

    def handle(self, event: Deed) -> None:
        """Pass on something that the player has done."""
        if isinstance(event, Carry | PutBack):
            self._follow_the_drag(event)
            return
        if self._is_used_up(event):
            return
        self.session.by_pointer = not isinstance(event, Press)
        try:
            # Before the notice goes, since a click is on the picture that the player saw.
            meant = self.meaning(event) if isinstance(event, Gesture) else event
            if self._guard.is_echo(event, meant, self.session.screen):
                return
            offset = event.offset if isinstance(event, DragFrom | Meant) else None
            drop = (meant.card, offset) if offset and isinstance(meant, events.Drag) else None
            self.drawing.interrupt(drop)
            is_a_touch = self.board.has_touch and isinstance(event, Gesture)
            self.session.by_finger = is_a_touch or not self.board.buttons
            self._notices.clear()
            if isinstance(meant, events.Shortcut):
                from spider_device.ui.desktop import shortcut

                self.carry_out(shortcut(self.session, meant.name))
            elif isinstance(meant, events.MoveCards):
                hand = self.session.screen.hand
                self.carry_out(hand.as_a_drag(meant.move) if hand else refuse("notice.no_cards"))
            else:
                self._tell(meant)
        except Exception:
            self._show_error()

    def carry_out(self, effects: Effects) -> None:
        """Carry out effects in order, and tell a screen that comes to the front by them."""
        screens = self.session.screens
        front = screens[-1] if screens else None
        for effect in effects:
            self._carry_out(effect)
            # A new percentage is not worth a refresh of e-ink.
            if not isinstance(effect, events.ShowBattery):
                self.drawing.outdated = True
        if self.session.screen is not front:
            self._tell(Shown())

    def present(self) -> None:
        """Take in the searches' replies, draw the newest state, and start saving it."""
        if self.leaving:
            # The "off" picture says whether the game is saved, so that is settled first.
            self.save_now()
        self._note_warning()
        try:
            while event := self.searches.next_event(self.idle.now):
                self._tell(event)
        except Exception:
            self._show_error()
        self._light_and_draw()
        self.sounding.let_out(self.session.player.options.sound)
        self._record.save()

    def deadline(self) -> float | None:
        """When something next happens by itself."""
        # E-ink is not redrawn for the clock.
        times = self.idle.deadlines(ticking=None if self.board.eink else self._timed_game)
        dues = (self.searches.deadline(), self.drawing.due, self._notices.due, self._guard.due)
        times += filter(None, dues)
        if self.drawing.has_work_ahead and not self.idle.asleep:
            times.append(self.idle.now)
        if self.display.stale and not self.idle.asleep:
            times.append(self.idle.now + _PANEL_RETRY_SECONDS)
        return min(times, default=None)

    def save_now(self) -> None:
        self._record.save_now()

    def _follow_the_drag(self, event: Carry | PutBack) -> None:
        was_carrying = self.drawing.is_carrying
        if isinstance(event, PutBack):
            if was_carrying:
                self.drawing.interrupt()
        elif self.session.screen.hand and not self.idle.asleep:
            self.drawing.carry(event, self.session)
            if not was_carrying:
                self.sounding.add(Sound.LIFT)

    def _is_used_up(self, event: Input | Gesture) -> bool:
        """Let an input wake the panel, or end an animation or a drag. True if that is all."""
        only_wakes = self.idle.only_wakes(repeat=isinstance(event, Press) and event.repeat)
        # A script that names a row or a move means it, even if the panel has gone to sleep.
        if only_wakes and not isinstance(event, events.Choose | events.MoveCards):
            self._guard.woken()
            return True
        if self._guard.is_too_early(event):
            is_a_second_click = isinstance(event, Gesture) and event.clicks > 1
            if not (is_a_second_click or isinstance(event, events.Hover)):
                self.drawing.interrupt()
            return True
        if isinstance(event, Press) and self.drawing.is_carrying:
            self.drawing.interrupt()
            self._guard.mute_repeats()
            return True
        return False

    def _light_and_draw(self) -> None:
        """Set the backlight, and unless that is off, draw. A fault in a view shows the error."""
        light = self.idle.light * self.session.player.options.brightness / 100
        if light != self._light:
            self.display.light(light)
        if light:
            was_dark = not self._light
            try:
                self.drawing.draw(self.session, self.idle.now, force=self.display.stale or was_dark)
            except HardwareError:
                raise
            except Exception:
                self._show_error()
                self.drawing.draw(self.session, self.idle.now, force=True)
            self._guard.drawn(self.idle.now)
        self._light = light

    def _now(self) -> datetime | None:
        return self.wall_clock.now(self.keeper.player.clock_correction)

    def _today(self) -> date | None:
        now = self._now()
        return now.date() if now else None

    @property
    def _timed_game(self) -> Game | None:
        """The game, if its clock is to run."""
        game = self.session.game
        at_table = self.in_sight and self.session.screen.runs_clock
        return game if at_table and game.started and not game.won else None

    def _tell(self, event: Event) -> None:
        """Give an event to the screen in front, and carry out its answer."""
        self.drawing.outdated = True
        screens = list(self.session.screens)
        before = screens[-1], screens[-1].phase
        self.carry_out(self.session.screen.handle(event))
        front = self.session.screen
        has_changed_unasked = not isinstance(event, Input) and (front, front.phase) != before
        if has_changed_unasked or (front.opens_by_itself and front not in screens):
            self._guard.surprised()

    def _carry_out(self, effect: Effect) -> None:
        session = self.session
        if self._has_asked and not isinstance(effect, _LEAVE_A_SEARCH_GOING):
            self.searches.stop_question()
        if isinstance(effect, SetOption):
            session.forced.pop(effect.name, None)
        if isinstance(effect, Change):
            self.carry_out(self._record.apply(effect))
            return
        match effect:
            case events.Say(key, values, stays):
                words = session.text(key, **values) if key else ""
                self._notices.show(words, self.idle.now, stays=stays)
            case events.Navigation():
                session.navigate(effect)
            case events.Send(event):
                self._tell(event)
            case events.Turned():
                if effect.game is session.game:
                    session.controls.after(effect.turn)
                self.drawing.turned(effect, session, self.idle.now)
                self.sounding.turned(effect)
                self._tell(effect)
            case events.NewTable():
                session.start_at_new_table()
                self.drawing.start_afresh()
                self._tell(effect)
            case events.Search(job):
                self._has_asked = True
                self.searches.ask(job, self.idle.now)
            case events.StopSearch():
                # It has been stopped above.
                pass
            case events.Open(game, then):
                self.carry_out(self._record.open(game, then))
            case events.SetClock(now):
                self.keeper.correct_clock(self.wall_clock.set(now))
            case Sound():
                self.sounding.add(effect)
            case events.Calibrate(calibration):
                self.carry_out(self.calibrate(calibration))
            case events.ShowBattery(battery):
                session.battery = battery
            case events.WriteReport():
                if self._write_report:
                    self._write_report()
            case events.SwitchOff(title_key):
                from spider_device.ui.screens.interruptions import OffScreen

                self._cover_table(partial(OffScreen, title_key=title_key))
            case _:
                assert_never(effect)

    def _cover_table(self, screen: Callable[[Session], Screen]) -> None:
        """Close all other screens, put any lifted cards back, and show this one over the table."""
        self.drawing.interrupt()
        self.session.controls.put_back()
        self.carry_out([ToTable(), Push(screen)])

    def _note_warning(self) -> None:
        """Say so when saving stops, and take the sign away when it works again."""
        warning = f"storage.{self.store.obstacle}" if self.store and self.store.obstacle else ""
        if warning != self.session.warning:
            self.session.warning = warning
            self.carry_out(insist(f"{warning}_short") if warning else [events.Send(Shown())])

    def _show_error(self) -> None:
        """Log the exception that is being handled, and tell the player."""
        import traceback

        from spider_device.ui.screens.interruptions import ErrorScreen

        traceback.print_exc()
        self._notices.clear()
        self.session.controls.rest_at(0)
        self._cover_table(ErrorScreen)
        self._guard.surprised()
