"""One example of every screen, for the gallery and for the tests that check the layouts."""

from collections.abc import Callable
from functools import partial

from spider_device.app.app import App
from spider_device.app.opening import Wish
from spider_device.boards.board import Board
from spider_device.buttons import Press
from spider_device.displays.virtual import VirtualDisplay
from spider_device.engine import DEAL, Game, Move
from spider_device.engine.cards import RANKS
from spider_device.engine.deals import LAST_NUMBER
from spider_device.engine.notation import run, table
from spider_device.player.player import SavedGame
from spider_device.player.statistics import Recent, Tally
from spider_device.ui import actions, advice
from spider_device.ui.coach import Answer, CoachMenu, Thinking
from spider_device.ui.endings import ErrorScreen, OffScreen, StuckScreen
from spider_device.ui.hand import best_move
from spider_device.ui.hardware_test import HardwareTest
from spider_device.ui.learn import PAGE_COUNTS, Buttons, LearnMenu, Pages, Welcome
from spider_device.ui.lesson import LessonScreen
from spider_device.ui.lessons import LESSONS
from spider_device.ui.main_menu import AsideMenu, MainMenu, ask_to_restart
from spider_device.ui.menu import Message
from spider_device.ui.new_game import NewGameMenu, NumberScreen, ask_to_deal
from spider_device.ui.options import OptionsMenu
from spider_device.ui.session import Screen, Session
from spider_device.ui.statistics import RecentMenu, StatisticsMenu, TallyPage
from spider_device.ui.views import STOCK, Battery

# One board for each layout, and one for each kind of pad.
BOARDS = (
    "waveshare-1.3",
    "adafruit-bonnet",
    "gamepi20",
    "display-hat-mini",
    "ili9488",
    "epaper-2.7",
    "epaper-2.13",
    "epaper-4.2",
)
_ANSWERS = ("yes", "no", "unknown", "never")
Step = Callable[[Session], object]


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
    def step(session: Session) -> None:
        for button in buttons:
            session.press(Press(button))
        session.screen.review()

    return step


def _opens(screen: Callable[[Session], Screen]) -> Step:
    return lambda session: session.open(screen(session))


def _lift_to_empty(session: Session) -> None:
    session.hand.lifted = Move(0, 3, 5)


def _view_column(session: Session) -> None:
    session.hand.viewing = True


def _set_aside(session: Session) -> None:
    session.player.aside = [SavedGame(_middle()), SavedGame(Game.numbered(2, LAST_NUMBER))]
    session.open(AsideMenu(session))


def _longest_number(session: Session) -> None:
    screen = NumberScreen(session, 4)
    screen.digits = str(LAST_NUMBER)
    session.open(screen)


def _warn(session: Session) -> None:
    session.warning, session.battery = "storage.failing", Battery(60, low=False, charging=False)


def _battery_low(session: Session) -> None:
    session.battery = Battery(9, low=True, charging=False)
    session.say("notice.battery_low")


def _results(session: Session) -> None:
    session.player.tallies[4] = Tally(1204, 316, 41, 27, 2, 11, 3725, 143, 23_678, 465)
    session.player.recent = (Recent(4, LAST_NUMBER, "assisted", True), Recent(1, 7, "lost", False))


SCENES: dict[str, tuple[Callable[[], Game], *tuple[Step, ...]]] = {
    "opening": (_opening,),
    "middle": (_middle, _press("right")),
    "lifted": (_middle, lambda session: advice.point_at(session, Move(0, 1, 1))),
    "stock": (_middle, lambda session: session.hand.rest_at(STOCK), _warn),
    "battery": (_tall, _warn, _battery_low),
    "tall": (_tall,),
    "tall-lifted": (_tall, _lift_to_empty),
    "column": (_tall, _view_column),
    "menu": (_middle, actions.undo, _opens(MainMenu), _press("right")),
    "hint": (_middle, _press("hint")),
    "finish": (_nearly_won,),
    "coach": (_middle, _opens(CoachMenu)),
    "thinking": (_middle, _opens(Thinking)),
    **{f"answer-{r}": (_middle, _opens(partial(Answer, result=r))) for r in _ANSWERS},
    "show-me": (_nearly_won, _opens(CoachMenu), _press("left", "select")),
    "nowhere": (_middle, _opens(partial(StuckScreen, can_move=True))),
    "welcome": (_opening, _opens(Welcome)),
    "learn": (_opening, _opens(LearnMenu)),
    **{
        f"lesson-{n + 1}": (_opening, _opens(partial(LessonScreen, number=n)))
        for n in range(len(LESSONS))
    },
    **{topic: (_opening, _opens(partial(Pages, topic=topic))) for topic in PAGE_COUNTS},
    "buttons": (_opening, _opens(Buttons)),
    "statistics": (_opening, _results, _opens(StatisticsMenu)),
    "tally": (_opening, _results, _opens(partial(TallyPage, suits=4))),
    "recent": (_opening, _results, _opens(RecentMenu)),
    "reset": (_opening, _opens(StatisticsMenu), _press("left", "select")),
    "new-game": (_middle, _opens(NewGameMenu)),
    "number": (_middle, _longest_number),
    "give-up": (_middle, partial(ask_to_deal, suits=4)),
    "restart": (_middle, ask_to_restart),
    "aside": (_opening, _set_aside),
    "options": (_middle, _opens(OptionsMenu)),
    "win": (_nearly_won, advice.finish, _press()),
    "stuck": (_dead, _press("select")),
    "warning": (_middle, _opens(lambda s: Message(s, "storage.title", "storage.newer"))),
    "test-card": (_opening, _opens(HardwareTest), _press("left", "select", "select")),
    "error": (_middle, _opens(ErrorScreen)),
    "off": (_middle, _opens(OffScreen)),
}


def stage(name: str, board: Board, language: str) -> App:
    make_game, *steps = SCENES[name]
    app = App(board, VirtualDisplay(), wish=Wish(make_game(), language=language))
    # The pictures must be the same on every day.
    app.session.device = app.session.device._replace(today=lambda: 20270131)
    for step in steps:
        app.coaching.update(0)
        step(app.session)
    app.coaching.update(0)
    return app
