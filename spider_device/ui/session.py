"""Everything that the screens share, and the stack of screens."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from spider_device import text
from spider_device.buttons import Pad, Press
from spider_device.coach.jobs import Job
from spider_device.engine import Game, Table
from spider_device.engine.game import Turn
from spider_device.engine.table import Play
from spider_device.player.player import Player
from spider_device.ui.hand import Hand
from spider_device.ui.views import Battery, Footer, Key, Status, View

if TYPE_CHECKING:
    from spider_device.coach.hints import Hint

SWITCH_OFF = "switch_off"


class Device(NamedTuple):
    """What the screens know about the world outside."""

    pad: Pad
    eink: bool
    dims: bool
    moves: bool
    # False where leaving the game only ends the program.
    switches_off: bool
    locale: str
    random_number: Callable[[], int]
    # The date as a number, or None if the clock can't be trusted.
    today: Callable[[], int | None]
    hides_cards: Callable[[Table, int], bool]


class Question(NamedTuple):
    """A search, and what to do with its answer, which is None if the search broke down."""

    job: Job
    answered: Callable[[Any], None]


class Screen:
    name = "menu"
    selected = 0
    # Whether lifted cards mean a move half made, in which e-ink must not flash.
    mid_move = True

    def __init__(self, session: "Session") -> None:
        self.session = session

    def press(self, press: Press) -> None:
        raise NotImplementedError

    def view(self) -> View:
        raise NotImplementedError

    def review(self) -> None:
        """Called on the screen in front after every press."""


class Session:
    def __init__(self, player: Player, device: Device, language: str | None = None) -> None:
        self.player = player
        self.device = device
        self.pad = device.pad
        self.forced_language = language
        self.screens: list[Screen] = []
        self.hand = Hand()
        self.notice = ""
        self.warning = ""
        # The times of the press in hand, and of the last one that dealt.
        self.pressed_at: float | None = None
        self.dealt_at: float | None = None
        self.battery: Battery | None = None
        self.effects: list[str] = []
        # Counts the times that all the cards change, when e-ink wants a full refresh.
        self.deals = 0
        # The table before the turn just made, and the turn, until they have been drawn.
        self.last_turn: tuple[Table, Turn] | None = None
        # What the player is waiting for, and how much of its time has gone.
        self.question: Question | None = None
        self.progress = 0.0
        # The hint that is shown, then the next best.
        self.hints: list[Hint] = []
        # The next move from each table of a proven win.
        self.line: dict[Table, Play] = {}
        # Set when a search has shown that this table's moves lead nowhere.
        self.dead_end: Table | None = None

    @property
    def game(self) -> Game:
        return self.player.current.game

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def text(self) -> text.Text:
        chosen = self.forced_language or self.player.options.language
        return text.load(chosen if chosen in text.languages() else self.device.locale)

    @property
    def skipping(self) -> bool:
        chosen = self.player.options.skipping
        return (self.device.eink or not self.pad.has_arrows) if chosen is None else chosen

    @property
    def status(self) -> Status:
        return Status(bool(self.warning), self.battery)

    def press(self, press: Press) -> None:
        # Any press cancels a search, and any but another hint ends a round of hints.
        self.notice, self.question, self.last_turn = "", None, None
        if press.button != "hint" and not (press.button == "select" and press.long):
            self.hints = []
        self.pressed_at = press.at
        self.screen.press(press)
        self.screen.review()

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def close(self) -> None:
        self.screens.pop()

    def to_table(self) -> None:
        del self.screens[1:]

    def say(self, key: str, **values: object) -> None:
        self.notice = self.text(key, **values)

    def key(self, button: str, action: str, *, hold: bool = False, spare: int = 0) -> Key:
        held = self.text("key.hold") if hold else ""
        return Key(self.pad.labels[button], self.text(f"key.{action}"), held, spare)

    def footer(self, *keys: Key, arrows: str = "←→") -> Footer:
        """Keys in a row don't show which way they go, so a four-button board is told."""
        if not self.pad.has_arrows and arrows:
            labels = self.pad.labels
            left, right = (labels["left"], arrows[0]), (labels["right"], arrows[1])
            keys = (Key(*left, spare=1), Key(*right, spare=1), *keys)
        return Footer(keys, self.notice)
