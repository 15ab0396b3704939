"""What the player can do to the game, whether from a button or from a menu."""

from spider_device.engine import DEAL, Game, Move
from spider_device.engine.game import Turn
from spider_device.engine.table import COLUMNS, Play
from spider_device.player.player import SavedGame
from spider_device.ui import hand
from spider_device.ui.session import Session
from spider_device.ui.views import STOCK


def play(session: Session, *moves: Play) -> None:
    game = session.game
    before = len(game.table.finished)
    game.play(*moves)
    _follow(session, moves)
    finished = game.table.finished[before:]
    if len(finished) > 1:
        session.say("notice.runs_done", n=len(finished))
    elif finished:
        session.say("notice.run_done", suit=session.text(f"suit.{finished[0]}"))


def deal(session: Session) -> None:
    if session.game.table.stock:
        play(session, DEAL)
    else:
        session.say("notice.stock_empty")


def undo(session: Session) -> None:
    if session.game.can_undo:
        _follow(session, session.game.undo())
        session.say("notice.undone")
    else:
        session.say("notice.no_undo")


def redo(session: Session) -> None:
    if session.game.can_redo:
        _follow(session, session.game.redo())
        session.say("notice.redone")
    else:
        session.say("notice.no_redo")


def hint(session: Session) -> None:
    """Lift the cards of a move that scores, if there is one."""
    table = session.game.table
    session.to_table()
    for source in range(COLUMNS):
        move = hand.best_move(table, source)
        if move and table.points_for(move):
            session.hand.rest_at(source)
            session.hand.lifted = move
            session.say("notice.try")
            return
    session.say("notice.try_deal" if table.stock else "notice.stock_empty")


def restart(session: Session) -> None:
    session.game.restart()
    show_game(session)


def new_game(session: Session, suits: int, number: int | None = None) -> None:
    game = Game.numbered(suits, number or session.device.random_number())
    session.player.begin(SavedGame(game))
    show_game(session)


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


def _follow(session: Session, turn: Turn) -> None:
    """Rest the cursor where a turn's cards came from."""
    first, column = turn[0], session.hand.column
    session.to_table()
    session.deals += DEAL in turn
    if isinstance(first, Move):
        column = first.source
    elif column == STOCK and not session.game.table.stock:
        column = cursor_stops(session)[0]
    session.hand.rest_at(column)
