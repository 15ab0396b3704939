"""One player at one board. It is told the time and the presses, and never waits."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from spider_device.app.coaching import Coaching
from spider_device.app.drawing import Drawing
from spider_device.app.idle import Idle
from spider_device.app.opening import Wish, open_player, random_number
from spider_device.boards.board import Board
from spider_device.buttons import Press
from spider_device.displays.display import Display
from spider_device.engine import Game
from spider_device.errors import HardwareError
from spider_device.render.renderer import Renderer
from spider_device.storage.store import Store
from spider_device.system import calendar
from spider_device.text import locale_language
from spider_device.ui import actions
from spider_device.ui.session import SWITCH_OFF, Device, Session
from spider_device.ui.table import TableScreen

_PANEL_RETRY_SECONDS = 1.0


class App:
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
    ) -> None:
        self.board, self.display, self.store = board, display, store
        self.renderer = Renderer(*board.size, mono=board.eink)
        self.drawing = Drawing(board, display, self.renderer)
        self.idle = Idle(board, now)
        self.leaving = False
        self._waking = False
        self._changed = True
        self._level: float | None = None
        device = Device(
            pad=board.pad,
            eink=board.eink,
            dims=not board.eink,
            moves=board.motion and not board.eink,
            switches_off=switches_off,
            today=partial(calendar.today, wants_proof=on_hardware),
            locale=locale_language(),
            random_number=random_number,
            hides_cards=self.renderer.hides_cards,
        )
        self.session = self._open(device, wish or Wish())
        self.coaching = Coaching(self.session, board.eink)

    def _open(self, device: Device, wish: Wish) -> Session:
        saved = self.store.player if self.store else None
        before = saved.current if saved else None
        session = Session(open_player(saved, wish), device, wish.language)
        session.open(TableScreen(session))
        actions.show_game(session)
        session.screen.review()
        if before in session.player.aside and before.in_progress:
            session.say("notice.set_aside")
        if self.store and self.store.trouble:
            session.say(f"storage.{self.store.trouble}_short")
        elif self.store and not saved and not wish.names_a_game:
            from spider_device.ui.learn import Welcome

            session.open(Welcome(session))
        return session

    def run_in_real_time(self, wake: Callable[[], None]) -> None:
        """Searches go to a worker, and cards slide."""
        # The first frame did without the menus. No press should have to wait for them.
        import_module("spider_device.ui.endings")
        self.coaching.use_workers(wake)
        self.drawing.motion_is = "timed"

    @property
    def _running(self) -> Game | None:
        game = self.session.game
        at_table = self.session.screen.name == "table"
        return game if at_table and game.started and not game.won else None

    def advance(self, now: float) -> None:
        self.idle.advance(now, self._running)

    def press(self, press: Press) -> None:
        # The press that wakes the panel does nothing else, however long it is held.
        self._waking = self.idle.asleep or (self._waking and press.repeat)
        # A direction can be held down in a pocket.
        if not press.repeat:
            self.idle.last_press = self.idle.now
        if self._waking:
            return
        self._changed, self.leaving = True, False
        self.drawing.interrupt()
        try:
            self.session.press(press)
        except Exception:
            self._show_error()
        if SWITCH_OFF in self.session.effects:
            self.switch_off()
        self.session.effects.clear()

    def switch_off(self, title_key: str = "off.title") -> None:
        from spider_device.ui.endings import OffScreen

        self.leaving = self._changed = True
        self.drawing.interrupt()
        self.session.to_table()
        self.session.hand.lifted = self.session.question = None
        self.session.open(OffScreen(self.session, title_key))

    def announce(self, key: str) -> None:
        """A notice that no press asked for."""
        self.session.say(key)
        self._changed = True

    def present(self) -> None:
        """Draw the newest state, and start saving it."""
        if self.leaving:
            # The "off" picture says whether the game is saved, so that is settled first.
            self.save_now()
        self._note_warning()
        try:
            self._changed |= self.coaching.update(self.idle.now)
        except Exception:
            self._show_error()
        level = self.idle.light * self.session.player.options.brightness / 100
        if level != self._level:
            self.display.light(level)
        # On e-ink nothing is drawn for the clock alone.
        if level and (self._changed or not self.board.eink):
            try:
                force = self.display.stale or not self._level
                self.drawing.draw(self.session, self.idle.now, force=force)
            except HardwareError:
                raise
            except Exception:
                self._show_error()
                self.drawing.draw(self.session, self.idle.now, force=True)
        self._level, self._changed = level, False
        if self.store:
            self.store.save(self.session.player)

    def deadline(self) -> float | None:
        """When something next happens by itself."""
        times = self.idle.deadlines(None if self.board.eink else self._running)
        times += filter(None, (self.coaching.deadline(self.idle.now), self.drawing.due))
        if self.display.stale and not self.idle.asleep:
            times.append(self.idle.now + _PANEL_RETRY_SECONDS)
        return min(times, default=None)

    def save_now(self) -> None:
        if self.store:
            self.store.save(self.session.player, clock_too=True)
            self.store.flush()

    def _note_warning(self) -> None:
        store, warning = self.store, ""
        if store and (store.trouble == "newer" or store.failing):
            warning = "storage.newer" if store.trouble == "newer" else "storage.failing"
        if warning != self.session.warning:
            self.session.warning, self._changed = warning, True
            if warning:
                self.announce(f"{warning}_short")

    def _show_error(self) -> None:
        import traceback

        from spider_device.ui.endings import ErrorScreen

        traceback.print_exc()
        session = self.session
        session.to_table()
        session.hand.rest_at(0)
        session.question, session.last_turn, self._changed = None, None, True
        self.drawing.interrupt()
        session.open(ErrorScreen(session))
