"""Presses for each move, on games that the solver wins."""

from spider_device.app.app import App
from spider_device.app.opening import Wish
from spider_device.bench.finger import presses_for
from spider_device.bench.report import Plan, Report, progress
from spider_device.boards.config import load_board
from spider_device.coach.solver import solve
from spider_device.displays.virtual import VirtualDisplay
from spider_device.engine import Game, deal

_PADS = {
    "gamepi20": "Nine buttons",
    "waveshare-1.3": "Stick and three keys",
    "adafruit-bonnet": "Stick and two keys",
    "display-hat-mini": "Four keys",
}
# Cursor skipping and the quick move. None is the pad's default.
_SCHEMES = ((False, False), (None, True), (True, True))


def measure(plan: Plan) -> Report:
    deals = [(suits, number) for suits in plan.suits for number in plan.deals[:20]]
    lines = {each: solve(deal(*each)).moves for each in progress("solving", deals)}
    moves, rows = sum(map(len, lines.values())), []
    for name in progress("presses", list(_PADS)):
        counts = [0] * len(_SCHEMES)
        for each, line in lines.items():
            for index, (skipping, quick) in enumerate(_SCHEMES):
                wish = Wish(Game.numbered(*each))
                app = App(load_board(name), VirtualDisplay(), wish=wish)
                session, player = app.session, app.session.player
                player.options = player.options._replace(skipping=skipping, quick=quick)
                for move in line:
                    for press in presses_for(session.controls, session.pad, move, quick=quick):
                        app.handle(press)
                        counts[index] += 1
        rows.append([_PADS[name], *(f"{count / moves:.2f}" for count in counts)])
    head = ("Pad", "Lift and put only", "Defaults", "Defaults and skipping")
    return Report(f"Presses a move, over {moves:,} moves of {len(lines)} games", head, rows)
