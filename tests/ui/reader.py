"""A player who reads the screens: their words, their keys, and what they ask the app for."""

from functools import partial

from spider_device.app.searches import Searches
from spider_device.sound.sounds import Sound
from spider_device.ui.events import Choose, Hover, Send
from spider_device.ui.session import Push
from tests.rigs.helpers import Handheld, game

NINE, SEVEN, SIX, FOUR = "gamepi20", "waveshare-1.3", "adafruit-bonnet", "display-hat-mini"
EINK, TOUCH, DESKTOP = "epaper-2.7", "ili9341", "desktop"
ROW = "2H 3H 4H 5H 6H 7H 8H 9H TH JH"
_next_tick = Searches.deadline


def choices(stock=ROW):
    """A run of three that can go to columns 1, 3, 4 and 5, of which the last is empty."""
    return game("KD | 7S 6S 5S", "8H", "KH", "6D", "8S", "", "QC", "QC", "AC", "AC", stock=stock)


def with_a_tall_column(at=2):
    """One column has more cards than any panel shows."""
    columns = ["9S", "TH", *["KS"] * 8]
    columns[at] = "2C 2C | " + "4H 9C 2D JS " * 15
    return game(*columns, stock=ROW)


def words_of(keys):
    """Keys as a footer shows them, such as "hold A Hint"."""
    return [" ".join(filter(None, (key.hold_word, key.label, key.action))) for key in keys]


class Reader(Handheld):
    """The real app, with what is on its screen as plain values."""

    @property
    def screen(self):
        return self.session.screen

    @property
    def name(self):
        return self.screen.name

    @property
    def notice(self):
        return self.view.footer.notice

    @property
    def footer(self):
        return words_of(self.view.footer.keys)

    @property
    def spare_keys(self):
        """What the keys that may be left out do, in the order in which they go."""
        keys = sorted(self.view.footer.keys, key=lambda key: key.spare)[::-1]
        return [key.action for key in keys if key.spare]

    @property
    def rows(self):
        """Each row's label and value, by its key."""
        return {row.key: f"{row.label}: {row.value}".removesuffix(": ") for row in self.view.rows}

    @property
    def selected(self):
        return self.view.rows[self.view.selected].key

    @property
    def is_searching(self):
        """Whether the app still waits for the answer to a screen's question."""
        return _next_tick(self.app.searches) is not None

    def open(self, screen, **arguments):
        self.app.carry_out([Push(partial(screen, **arguments))])
        return self

    def tell(self, *events):
        """Gives these events to the screen in front, with no guard between."""
        for event in events:
            # A menu would take an unknown key for its first row.
            keys = self.screen.row_keys
            assert not (keys and isinstance(event, Choose | Hover)) or event.key in keys
            self.app.carry_out([Send(event)])
        return self

    def after(self, line):
        assert self.keys(line)["screen"] != "error"
        return self

    def sounds(self, event):
        """Gives the screen an event, and returns the sounds that it asks for."""
        effects = self.screen.handle(event)
        self.app.carry_out(effects)
        return [effect for effect in effects if isinstance(effect, Sound)]

    def set(self, **options):
        self.give(options=self.player.options._replace(**options))
        return self


def hold_searches(monkeypatch):
    """No search runs, so a test gives the answers. Returns the list that gets each job asked."""
    asked, ask = [], Searches.ask

    def noted(searches, job, now):
        asked.append(job)
        ask(searches, job, now)

    monkeypatch.setattr(Searches, "next_event", lambda *_: None)
    monkeypatch.setattr(Searches, "deadline", lambda _: None)
    monkeypatch.setattr(Searches, "ask", noted)
    return asked
