"""Everything that the screens share, and the stack of screens."""

from collections.abc import Callable
from datetime import date, datetime
from typing import NamedTuple

from spider_device import text
from spider_device.buttons import Pad, Press
from spider_device.coach.findings import Findings
from spider_device.engine import Game, Table
from spider_device.player.options import Deck
from spider_device.player.player import Player
from spider_device.ui.controls import Controls
from spider_device.ui.events import Effects, Event, Pop, ToTable, say
from spider_device.ui.views import Battery, Fit, Footer, Key, Status, View


class Device(NamedTuple):
    """What the screens know about the world outside."""

    pad: Pad
    eink: bool
    animates: bool
    # False where leaving the game only ends the program.
    switches_off: bool
    # On the card image, the doctor's report can be written where a laptop can read it.
    reports: bool
    locale: str
    # The player's date and time, or None while the device doesn't know them.
    now: Callable[[], datetime | None]
    # How much of a table's column is drawn.
    fit: Callable[[Table, int], Fit]


class Screen:
    name = "menu"
    # Whether lifted cards mean a move half made, in which e-ink must not flash.
    mid_move = True
    # The game's clock runs while it is in front.
    runs_clock = False
    # A keyboard's digits come to it as `Typed`.
    takes_digits = False
    # It follows the pointer as that is dragged, as `Seek`.
    takes_seek = False

    def __init__(self, session: "Session") -> None:
        self.session = session

    @property
    def offers_today(self) -> int | None:
        """The suit count for which it offers today's deal, which is then worth proving."""
        return None

    def handle(self, event: Event) -> Effects:
        return self.press(event) if isinstance(event, Press) else []

    def press(self, press: Press) -> Effects:
        """What a screen does with the buttons that it has no use of its own for."""
        if press.opens_menu:
            return self.leave()
        return self.back() if press.button == "back" else say("notice.not_here")

    def back(self) -> Effects:
        return [Pop()]

    def leave(self) -> Effects:
        """The menu button: straight out, from any depth."""
        return [ToTable()]

    def view(self) -> View:
        raise NotImplementedError


class Session:
    def __init__(
        self, read_player: Callable[[], Player], device: Device, language: str | None = None
    ) -> None:
        self._read_player = read_player
        self.device = device
        self.pad = device.pad
        self.forced_language = language
        self.controls = Controls(self, self.game)
        self.findings = Findings()
        # Only the app changes these four.
        self.screens: list[Screen] = []
        self.notice = ""
        self.warning = ""
        self.battery: Battery | None = None

    @property
    def player(self) -> Player:
        """The record as it stands. To change it, return an effect."""
        return self._read_player()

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
    def today(self) -> date | None:
        now = self.device.now()
        return now.date() if now else None

    @property
    def skipping(self) -> bool:
        chosen = self.player.options.skipping
        return (self.device.eink or not self.pad.has_arrows) if chosen is None else chosen

    @property
    def deck(self) -> Deck:
        """Two suits are a black and a red one, which is how they are told apart best."""
        return self.player.options.deck if self.game.suits == 4 else Deck.RED_BLACK

    @property
    def status(self) -> Status:
        return Status(bool(self.warning), self.battery)

    def is_held_for_more(self, press: Press) -> bool:
        """On a pad with no up and down, holding select stands in for them."""
        return press.button == "select" and press.long and not self.pad.has_arrows

    def key(self, button: str, action: str, *, hold: bool = False, spare: int = 0) -> Key:
        held = self.text("key.hold") if hold else ""
        return Key(self.pad.labels[button], self.text(f"key.{action}"), held, spare, button)

    def footer(self, *keys: Key, arrows: str = "←→") -> Footer:
        """Keys in a row don't show which way they go, so a four-button board is told."""
        if not self.pad.has_arrows and arrows:
            labels = self.pad.labels
            ways = zip(("left", "right"), arrows, strict=True)
            keys = (*(Key(labels[way], arrow, spare=1, button=way) for way, arrow in ways), *keys)
        return Footer(keys, self.notice)
