"""What the player can do to the game, whether from a button or from a menu."""

from spider_device.coach.starters import starter
from spider_device.engine import DEAL, Game, Move
from spider_device.engine.game import Turn
from spider_device.engine.table import Play
from spider_device.player.player import Player, SavedGame
from spider_device.ui import hand
from spider_device.ui.session import Session
from spider_device.ui.views import STOCK

# A second deal this soon is a slip of the finger.
_DOUBLE_DEAL_SECONDS = 0.4


def play(session: Session, *moves: Play) -> None:
    game = session.game
    before = game.table
    game.play(*moves)
    _follow(session, moves)
    session.last_turn = (before, moves)
    finished = game.table.finished[len(before.finished) :]
    if len(finished) > 1:
        session.say("notice.runs_done", n=len(finished))
    elif finished:
        session.say("notice.run_done", suit=session.text(f"suit.{finished[0]}"))


def deal(session: Session) -> None:
    now, last = session.pressed_at, session.dealt_at
    if now is not None and last is not None and now - last < _DOUBLE_DEAL_SECONDS:
        return
    if session.game.table.stock:
        session.dealt_at = now
        play(session, DEAL)
    else:
        session.say("notice.stock_empty")


def undo(session: Session) -> None:
    if session.game.can_undo:
        turn = session.game.undo()
        _follow(session, turn, back=True)
        session.say("notice.undealt" if turn == (DEAL,) else "notice.undone")
    else:
        session.say("notice.no_undo")


def redo(session: Session) -> None:
    if session.game.can_redo:
        _follow(session, session.game.redo())
        session.say("notice.redone")
    else:
        session.say("notice.no_redo")


def restart(session: Session) -> None:
    session.game.restart()
    session.player.moved(back=True)
    show_game(session)


def new_game(
    session: Session, suits: int, number: int | None = None, *, proven: bool = False
) -> None:
    player = session.player
    player.begin(next_deal(player, suits, number, session.device.random_number()))
    player.current.proven |= proven
    show_game(session)
    if player.current.proven:
        session.say("notice.proven")


def next_deal(player: Player | None, suits: int, number: int | None, chance: int) -> SavedGame:
    """Never waits: a deal that was proven ahead, or failing that, one proven before release."""
    if number or (player and not player.options.winnable):
        return SavedGame(Game.numbered(suits, number or chance))
    ready = player.proven[suits] if player else []
    number = ready.pop(0) if ready else starter(suits, chance)
    return SavedGame(Game.numbered(suits, number), proven=True)


def take_up(session: Session, saved: SavedGame) -> None:
    session.player.switch_to(saved)
    show_game(session)


def show_game(session: Session) -> None:
    """Go to the table with a fresh cursor."""
    session.to_table()
    session.deals += 1
    stops = cursor_stops(session)
    session.hand.rest_at(next((stop for stop in stops if stop != STOCK), STOCK))


def cursor_stops(session: Session) -> list[int]:
    table = session.game.table
    return hand.stops(table, stock="deal" not in session.pad, skipping=session.skipping)


def _follow(session: Session, turn: Turn, *, back: bool = False) -> None:
    """Rest the cursor where a turn's cards came from."""
    session.player.moved(back=back)
    session.to_table()
    session.deals += DEAL in turn
    rest(session, turn[0].source if isinstance(turn[0], Move) else session.hand.column)


def rest(session: Session, column: int) -> None:
    """A hint can leave the cursor on the stock, even where that is no stop."""
    if column == STOCK and STOCK not in (stops := cursor_stops(session)):
        column = stops[0]
    session.hand.rest_at(column)
