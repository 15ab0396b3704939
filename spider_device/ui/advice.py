"""Hints at the table, and the offer to finish."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from spider_device.coach.jobs import Advise
from spider_device.coach.sight import look_at
from spider_device.engine import DEAL, Table
from spider_device.engine.table import Play
from spider_device.ui import actions
from spider_device.ui.session import Question, Session
from spider_device.ui.views import STOCK

if TYPE_CHECKING:
    from spider_device.coach.hints import Hint


def hint(session: Session) -> None:
    """Straight after a hint, this gives the next best."""
    session.to_table()
    if session.hints:
        session.hints.append(session.hints.pop(0))
        _show_hint(session)
    else:
        sight = look_at(session.game.table)
        session.question = Question(Advise(sight), partial(_advised, session))


def _advised(session: Session, answer: tuple[list["Hint"], bool] | None) -> None:
    if answer is None:
        session.say("hint.failed")
        return
    session.hints, nowhere = answer
    if session.hints:
        _show_hint(session)
    elif nowhere:
        session.dead_end = session.game.table
    else:
        session.say("hint.none")


def _show_hint(session: Session) -> None:
    best = session.hints[0]
    point_at(session, best.move)
    session.say(f"hint.{best.reason}", n=best.moves)


def point_at(session: Session, move: Play) -> None:
    """So that select makes the move."""
    session.hand.rest_at(STOCK if move == DEAL else move.source)
    if move != DEAL:
        session.hand.lifted = move


def all_in_sight(table: Table) -> bool:
    return not (table.stock or any(table.face_down) or table.won)


def can_finish(session: Session) -> bool:
    return all_in_sight(session.game.table) and session.game.table in session.line


def remember_line(session: Session, moves: Sequence[Play]) -> None:
    table, session.line = session.game.table, {}
    for move in moves:
        session.line[table] = move
        table = table.play(move)


def finish(session: Session) -> None:
    table, moves = session.game.table, []
    while not table.won:
        moves.append(session.line[table])
        table = table.play(moves[-1])
    session.player.current.assisted = True
    actions.play(session, *moves)
