"""Presses for each move, on games that the solver wins."""

from typing import NamedTuple

from spider_device.app.app import App
from spider_device.app.opening import Wish
from spider_device.bench.pressing import presses_for
from spider_device.bench.report import Plan, Report, progress
from spider_device.boards.config import load_board
from spider_device.coach.solver import solve
from spider_device.displays.virtual import VirtualDisplay
from spider_device.engine import Game, deal
from spider_device.engine.table import Play
from spider_device.player.changes import SetOption

_PADS = {
    "gamepi20": "Nine buttons",
    "waveshare-1.3": "Stick and three keys",
    "adafruit-bonnet": "Stick and two keys",
    "display-hat-mini": "Four keys",
}
_MOST_DEALS = 20


class _Scheme(NamedTuple):
    """The options that change how many presses a move takes. None is the pad's default."""

    skipping: bool | None
    quick: bool


_SCHEMES = {
    "Lift and put only": _Scheme(skipping=False, quick=False),
    "Defaults": _Scheme(skipping=None, quick=True),
    "Defaults and skipping": _Scheme(skipping=True, quick=True),
}


class _Win(NamedTuple):
    """A numbered deal, and the solver's moves for it."""

    suits: int
    number: int
    moves: tuple[Play, ...]


def measure(plan: Plan) -> Report:
    deals = [(suits, number) for suits in plan.suits for number in plan.deals[:_MOST_DEALS]]
    wins = [
        _Win(suits, number, solve(deal(suits, number)).moves)
        for suits, number in progress("solving", deals)
    ]
    moves = sum(len(win.moves) for win in wins)
    rows = []
    for board in progress("presses", list(_PADS)):
        row = [_PADS[board]]
        for scheme in _SCHEMES.values():
            presses = sum(_count_presses(board, scheme, win) for win in wins)
            row.append(f"{presses / moves:.2f}")
        rows.append(row)
    title = f"Presses a move, over {moves:,} moves of {len(wins)} games"
    return Report(title, ("Pad", *_SCHEMES), rows)


def _count_presses(board: str, scheme: _Scheme, win: _Win) -> int:
    """Play the whole game on this board's buttons."""
    wish = Wish(Game.numbered(win.suits, win.number))
    app = App(load_board(board), VirtualDisplay(), wish=wish)
    session = app.session
    app.carry_out([SetOption("skipping", scheme.skipping), SetOption("quick", scheme.quick)])
    presses = 0
    for move in win.moves:
        for press in presses_for(session.controls, session.pad, move, quick=scheme.quick):
            app.handle(press)
            presses += 1
    return presses
