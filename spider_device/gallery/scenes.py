"""The examples, each as a game and the steps that lead to the screen."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import accumulate
from typing import Any

from spider_device.app.app import App
from spider_device.app.opening import Wish
from spider_device.boards.board import Board
from spider_device.buttons import Press
from spider_device.coach.hints import hints
from spider_device.coach.jobs import Answered, Winnable
from spider_device.coach.plans import Hint, Reason
from spider_device.coach.review import Drop, Review
from spider_device.coach.sight import look_at
from spider_device.coach.solver import Solution
from spider_device.displays.virtual import VirtualDisplay
from spider_device.engine import DEAL, Game, Move
from spider_device.engine.cards import RANKS
from spider_device.engine.deals import LAST_NUMBER
from spider_device.engine.notation import run, table
from spider_device.engine.table import Play
from spider_device.player.days import Days
from spider_device.player.dealing import Kind
from spider_device.player.history import Outcome, PastGame
from spider_device.player.options import Level
from spider_device.player.packing import pack
from spider_device.player.played import PlayedGame
from spider_device.player.player import NO_TALLIES
from spider_device.player.statistics import BESTS, Tally
from spider_device.player.stored import StoredGame
from spider_device.ui.choices import best_move
from spider_device.ui.events import Choose, Effects, Event, Push, Send, say
from spider_device.ui.lessons.course import LESSONS
from spider_device.ui.lessons.menus import LearnMenu
from spider_device.ui.lessons.pages import PAGE_COUNTS, Buttons, Pages
from spider_device.ui.lessons.welcome import Welcome
from spider_device.ui.screens.aside import AsideMenu
from spider_device.ui.screens.clock import ClockMenu, TimeMenu
from spider_device.ui.screens.coach.plan import watch_the_hint
from spider_device.ui.screens.coach.review import ReviewScreen
from spider_device.ui.screens.coach.solver import SolverMenu, Thinking, Verdict, Word, finish
from spider_device.ui.screens.daily import CalendarScreen, WhichDay
from spider_device.ui.screens.endings import StuckScreen
from spider_device.ui.screens.give_up import ask_to_deal, ask_to_restart
from spider_device.ui.screens.interruptions import ErrorScreen, OffScreen
from spider_device.ui.screens.main_menu import MainMenu, MoreMenu
from spider_device.ui.screens.menu import Confirm, Message
from spider_device.ui.screens.new_game import NewGameMenu
from spider_device.ui.screens.number import NumberScreen
from spider_device.ui.screens.options import OptionsMenu
from spider_device.ui.screens.statistics import RecentMenu, StatisticsMenu, TallyPage
from spider_device.ui.screens.test_pattern import TestPattern
from spider_device.ui.screens.timeline import Timeline
from spider_device.ui.session import Screen, Session
from spider_device.ui.views import Battery

# One board for each layout, and one for each kind of pad.
BOARDS = (
    "waveshare-1.3",
    "waveshare-1.44",
    "adafruit-bonnet",
    "gamepi20",
    "display-hat-mini",
    "ili9488",
    "epaper-2.7",
    "epaper-2.13",
    "epaper-4.2",
)
_OBSTACLES = ("newer", "permission", "memory", "unreadable")
_TODAY = date(2027, 1, 28)
Step = Callable[[App], Effects | None]


def _game(*columns: str, finished: str = "") -> Game:
    game = Game(table(*columns, finished=finished), 4)
    game.seconds = 4000
    return game


def _hidden(count: int) -> str:
    return "2C " * count + "|"


def _opening() -> Game:
    return Game.numbered(4, 1)


def _middle() -> Game:
    game = _opening()
    for _ in range(3):
        for source in [*range(10)] * 4:
            move = best_move(game.table, source)
            if move and game.table.points_for(move):
                game.play(move)
        game.play(DEAL)
    game.seconds = 462
    return game


def _tall() -> Game:
    """The first column has had all five rows, and a long run built on each."""
    longest = " ".join(run(suit, "Q", "2") for suit in "SHDCHS")
    mixed = " ".join(rank + "SHDC"[index % 4] for index, rank in enumerate(RANKS[::-1] * 2))
    return _game(
        f"{_hidden(5)} {longest}",
        f"{_hidden(5)} {mixed}",
        f"{_hidden(4)} 4D {run('C', 'K', '2')}",
        "",
        f"{_hidden(2)} TS TH TD TC",
        "QS QH QD QC KS",
        f"{_hidden(3)} {run('H', 'J', '6')} {run('D', '5')}",
        f"{_hidden(1)} 3H",
        f"{_hidden(8)} 9C",
        "AS AH AD AC",
        finished="SHDC",
    )


def _nearly_won() -> Game:
    return _game(run("S", "K", "2"), "AS", *[""] * 8, finished="HDCSHDC")


def _dead() -> Game:
    return _game(
        *(
            f"{_hidden(3)} {rank}{suit}"
            for rank, suit in zip("K9753K9753", "SHDC" * 3, strict=False)
        )
    )


def _press(*buttons: str) -> Step:
    return lambda _: [Send(Press(button)) for button in buttons]


def _choose(key: str) -> Step:
    return lambda _: [Send(Choose(key))]


def _opens(screen: Callable[..., Screen], **arguments: object) -> Step:
    return lambda _: [Push(partial(screen, **arguments))]


def _warning(cause: str) -> Step:
    return _opens(Message, title_key="storage.title", body_key=f"storage.{cause}")


def _points_at(move: Play) -> Step:
    return lambda app: app.session.controls.point_at(move)


def _planned(app: App) -> None:
    """With a budget of its own, so that the picture is the same compiled or not."""
    session = app.session
    found = hints(look_at(session.game.table), 3000)
    session.findings.remember_plan(session.game.table, max(found, key=lambda x: len(x.plan)))


def _give(app: App, **fields: Any) -> None:
    """Put made-up things in the player's record."""
    app.keeper.player = app.keeper.player._replace(**fields)


def _set_aside(app: App) -> None:
    games = (_middle(), Game.numbered(2, LAST_NUMBER))
    _give(app, aside=tuple(StoredGame.of(pack(PlayedGame.opened(game)), 1) for game in games))


def _longest_number(app: App) -> Effects:
    session = app.session
    screen = NumberScreen(session, 4)
    screen.digits = str(LAST_NUMBER)
    return [Push(lambda _: screen)]


def _warn(app: App) -> None:
    session = app.session
    session.warning, session.battery = "storage.failing", Battery(60, low=False, charging=False)


def _battery_low(app: App) -> Effects:
    session = app.session
    session.battery = Battery(9, low=True, charging=False)
    return say("notice.battery_low")


def _results(app: App) -> None:
    tally = Tally(1204, 316, 41, 27, 2, 11, 3725, 143, 23_678, 465)
    history = (
        PastGame(4, LAST_NUMBER, Outcome.ASSISTED, True),
        PastGame(1, 7, Outcome.LOST, False),
    )
    _give(app, tallies={**NO_TALLIES, 4: tally}, history=history)


def _another_line(app: App) -> None:
    app.keeper.go_to(app.session.game.history.turns, 12)
    app.keeper.make_turn((DEAL,))


def _review(session: Session) -> Review:
    """Made up, so that the picture is the same compiled or not."""
    steps = [0.02, 0.01, -0.02, 0.03, 0, 0.015, -0.01]
    falls = {9: -0.21, 17: -0.12, 24: -0.17}
    turns = range(1, session.game.history.played + 1)
    chances = accumulate((falls.get(turn, steps[turn % 7]) for turn in turns), initial=0.55)
    better = Hint((Move(0, 1, 1),) * 12, Reason.JOINS, 1)
    mistakes = (
        Drop(9, 0.21, 0.39, better),
        Drop(17, 0.12, 0.32, better),
        Drop(20, 0.04, 0.3, better),
    )
    return Review(tuple(chances), (Drop(24, 0.17, 0.17),), mistakes)


class _Reviewing(ReviewScreen):
    def handle(self, event: Event) -> Effects:
        self.found = Review(_review(self.session).chances[:18])
        return []


def _reviewed(app: App) -> Effects:
    session = app.session
    app.keeper.helped(session.game, session.game.table)
    screen = ReviewScreen(session)
    screen.handle(Answered(_review(session)))
    screen.handle(Answered(Winnable(16, Solution("won"))))
    return [Push(lambda _: screen)]


def _days(app: App) -> None:
    won = (_TODAY - timedelta(days=age) for age in (1, 2, 3, 4, 6, 9, 10, 17, 25))
    _give(app, days=Days().with_wins(4, *won))


def _bests(app: App) -> None:
    app.session.game.number = 812_345
    _give(
        app,
        current=app.session.player.current._replace(bests=BESTS, level=Level.NORMAL),
        tallies={**NO_TALLIES, 4: Tally(streak=12)},
        history=(PastGame(4, 812_345, Outcome.WON, True),),
    )


def _does(action: Callable[[Session], Effects]) -> Step:
    return lambda app: action(app.session)


SCENES: dict[str, tuple[Callable[[], Game], *tuple[Step, ...]]] = {
    "opening": (_opening,),
    "middle": (_middle, _press("right")),
    "lifted": (_middle, _points_at(Move(0, 1, 1))),
    "stock": (_middle, _points_at(DEAL), _warn),
    "battery": (_tall, _warn, _battery_low),
    "tall": (_tall,),
    "tall-lifted": (_tall, _points_at(Move(0, 3, 5))),
    "column": (_tall, _press("view")),
    "menu": (_middle, _press("undo"), _opens(MainMenu), _press("right")),
    "more": (_middle, _opens(MoreMenu)),
    "timeline": (_middle, _opens(Timeline), _press("up", "up", "up", "up")),
    "timeline-lines": (_middle, _another_line, _opens(Timeline)),
    "reviewing": (_middle, _opens(_Reviewing)),
    "review": (_middle, _reviewed),
    **{
        f"review-{key}": (_middle, _reviewed, _choose(key))
        for key in ("mistake_1", "luck", "winnable")
    },
    "calendar": (_opening, _days, _opens(CalendarScreen, suits=4, today=_TODAY), _press("left")),
    "which-day": (_opening, _opens(WhichDay, suits=4)),
    "hint": (_middle, _planned, _press("plan")),
    "plan": (_middle, _planned, _does(watch_the_hint), _press("select")),
    "finish": (_nearly_won,),
    "coach": (_middle, _opens(SolverMenu)),
    "coach-in-sight": (_nearly_won, _opens(SolverMenu)),
    "thinking": (_middle, _opens(Thinking, then=lambda _: [])),
    **{f"answer-{word}": (_middle, _opens(Verdict, verdict=word)) for word in Word},
    "show-me": (_nearly_won, _opens(SolverMenu), _press("left", "select")),
    "nowhere": (_middle, _opens(StuckScreen, can_move=True)),
    "doubt": (_middle, _opens(Confirm, topic="doubt", action=list)),
    "assist": (_middle, _opens(StuckScreen, can_move=True), _choose("rewind")),
    "welcome": (_opening, _opens(Welcome)),
    "first-game": (_opening, _opens(Welcome), _choose("play")),
    "learn": (_opening, _opens(LearnMenu)),
    **{
        f"lesson-{n + 1}": (_opening, _opens(LearnMenu), _choose(f"lesson_{lesson.name}"))
        for n, lesson in enumerate(LESSONS)
    },
    **{topic: (_opening, _opens(Pages, topic=topic)) for topic in PAGE_COUNTS},
    "buttons": (_opening, _opens(Buttons)),
    "statistics": (_opening, _results, _opens(StatisticsMenu)),
    "tally": (_opening, _results, _opens(TallyPage, suits=4)),
    "recent": (_opening, _results, _opens(RecentMenu)),
    "recent-game": (_opening, _results, _opens(RecentMenu), _press("select")),
    "reset": (_opening, _opens(StatisticsMenu), _press("left", "select")),
    "new-game": (_middle, _days, _opens(NewGameMenu), _choose("level")),
    "number": (_middle, _longest_number),
    "give-up": (_middle, _does(partial(ask_to_deal, wanted=Kind(4)))),
    "restart": (_middle, _does(ask_to_restart)),
    "aside": (_opening, _set_aside, _opens(AsideMenu)),
    "options": (_middle, _opens(OptionsMenu)),
    "clock": (_middle, _opens(ClockMenu)),
    "time": (_middle, _opens(TimeMenu)),
    "win": (_nearly_won, _does(finish)),
    "win-bests": (_nearly_won, _does(finish), _bests),
    "stuck": (_dead, _press("select")),
    **{f"warning-{cause}": (_middle, _warning(cause)) for cause in _OBSTACLES},
    **{
        f"card-{topic}": (
            _middle,
            _opens(Message, title_key="card.title", body_key=f"card.{topic}"),
        )
        for topic in ("report", "memory", "newer_play", "bad_copy")
    },
    "test-card": (_opening, _opens(TestPattern), _press("left", "select", "select")),
    "error": (_middle, _opens(ErrorScreen)),
    "off": (_middle, _opens(OffScreen)),
}


def stage(name: str, board: Board, language: str) -> App:
    make_game, *steps = SCENES[name]
    app = App(board, VirtualDisplay(), wish=Wish(make_game(), language=language))
    # The pictures must be the same on every day.
    app.wall_clock.read_device = lambda: datetime.combine(_TODAY, time(19, 42))

    def settle() -> None:
        while event := app.searches.next_event(0):
            app.carry_out([Send(event)])

    for step in steps:
        settle()
        app.carry_out(say("") + (step(app) or []))
    settle()
    return app
