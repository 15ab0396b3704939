"""A game of a screen's own, such as a lesson's. It is no part of the player's record."""

from spider_device.engine import Game, Table
from spider_device.player.changes import MakeTurn, Undo
from spider_device.ui.controls import Controls
from spider_device.ui.events import Effect, Effects, Turned
from spider_device.ui.session import Session


class Practice:
    """A game and its controls, whose turns are made here and not by the app."""

    def __init__(self, session: Session, table: Table, suits: int, *, plain: bool = False) -> None:
        self._game = Game(table, suits)
        self.controls = Controls(session, self._game, plain=plain)

    def take(self, effects: Effects) -> Effects:
        """Make the turns that these effects ask for, and return what is left for the app."""
        return [self._take(effect) for effect in effects]

    def _take(self, effect: Effect) -> Effect:
        game = self._game
        if isinstance(effect, MakeTurn):
            turned = Turned(game, game.table, effect.turn)
            game.play(*effect.turn)
        elif isinstance(effect, Undo):
            turn = game.undo()
            turned = Turned(game, game.table, turn, back=True)
        else:
            return effect
        self.controls.after(turned.turn)
        return turned
