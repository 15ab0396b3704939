"""Games and days in a few words, for menus and notices."""

from datetime import date

from spider_device.engine.table import CLASSIC, HOUSE
from spider_device.player.days import day_of
from spider_device.player.options import Level
from spider_device.player.played import PlayedGame
from spider_device.player.stored import Mark, StoredGame
from spider_device.text import Text
from spider_device.ui.session import Session


def describe(session: Session, played: PlayedGame) -> str:
    """Describe a game, as in "2 suits, easy, deal 1234, winnable"."""
    text = session.text
    parts = [text("game.suits", n=played.game.suits)]
    if played.level is not Level.ANY:
        parts.append(text(f"game.{played.level}"))
    parts += _deal(text, played.game.number, daily=played.daily)
    parts += _rule(session, played.game.rules)
    parts += _marks(text, proven=played.proven, assisted=played.assisted)
    return ", ".join(parts)


def describe_stored(session: Session, game: StoredGame) -> str:
    """Describe a game that is off the table, as `describe` does, but with no level."""
    text, marks = session.text, game.marks
    parts = [text("game.suits", n=game.suits)]
    parts += _deal(text, game.number, daily=Mark.DAILY in marks)
    parts += _rule(session, CLASSIC if Mark.CLASSIC in marks else HOUSE)
    parts += _marks(text, proven=Mark.PROVEN in marks, assisted=Mark.ASSISTED in marks)
    return ", ".join(parts)


def day_name(text: Text, day: date, key: str = "daily.date") -> str:
    """Return a date in words. `key` names the text that orders the day, the month and the year."""
    return text(key, day=day.day, month=short_month(text, day), year=day.year)


def short_month(text: Text, day: date) -> str:
    return text("daily.short_months").split()[day.month - 1]


def describe_streak(session: Session, today: date) -> str:
    """Say how many days in a row the player has won the day's deal."""
    days = session.player.days.streak(today)
    return session.text("daily.streak" if days else "daily.no_streak", n=days)


def _deal(text: Text, number: int | None, *, daily: bool) -> list[str]:
    """Name a deal by its day or its number. The list is empty if it has neither."""
    day = day_of(number)
    if daily and day:
        return [day_name(text, day)]
    return [text("game.number", number=number)] if number else []


def _rule(session: Session, rules: str) -> list[str]:
    """Name the dealing rule, unless both this game and the next have the house rule."""
    is_usual = rules == session.rules == HOUSE
    return [] if is_usual else [session.text(f"game.{rules}")]


def _marks(text: Text, *, proven: bool, assisted: bool) -> list[str]:
    marks = {"game.proven": proven, "game.assisted": assisted}
    return [text(key) for key, holds in marks.items() if holds]
