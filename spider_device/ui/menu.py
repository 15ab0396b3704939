"""A list to choose from, which most screens are."""

from collections.abc import Callable
from typing import NamedTuple

from spider_device.buttons import Press
from spider_device.player.player import SavedGame
from spider_device.ui.session import Screen, Session
from spider_device.ui.views import MenuView, Row


class Item(NamedTuple):
    label: str
    choose: Callable[[], None] | None = None
    value: str = ""
    # A setting has this in place of `choose`. It is given -1 or 1.
    change: Callable[[int], None] | None = None
    note: str = ""


class Menu(Screen):
    title_key = ""
    body_key = ""
    back_key = "back"

    def items(self) -> list[Item]:
        raise NotImplementedError

    def back(self) -> None:
        self.session.close()

    def opens(self, screen: Callable[[Session], Screen]) -> Callable[[], None]:
        return lambda: self.session.open(screen(self.session))

    def press(self, press: Press) -> None:
        items = self.items()
        # Items can come and go while the menu is open.
        self.selected = min(self.selected, len(items) - 1)
        item, button = items[self.selected], press.button
        direction = -1 if button in ("left", "up") else 1
        sideways = button in ("left", "right") and self.session.pad.has_arrows
        if button == "menu" or (button == "back" and press.long):
            self.leave()
        elif button == "back":
            self.back()
        elif item.change and (button == "select" or sideways):
            if not press.repeat:
                item.change(direction)
        elif item.choose and button == "select":
            item.choose()
        elif button in ("left", "right", "up", "down") and len(items) > 1:
            self.selected = (self.selected + direction) % len(items)
        else:
            self.session.say("notice.not_here")

    def leave(self) -> None:
        """The menu button: straight out, from any depth."""
        self.session.to_table()

    def view(self) -> MenuView:
        session, items = self.session, self.items()
        selected = min(self.selected, len(items) - 1)
        item, keys = items[selected], [session.key("back", self.back_key)]
        if item.change or item.choose:
            keys.insert(0, session.key("select", "change" if item.change else "choose"))
        return MenuView(
            title=session.text(self.title_key),
            body=session.text(self.body_key) if self.body_key else "",
            rows=tuple(Row(item.label, item.value) for item in items),
            selected=selected,
            note=item.note,
            note_lines=2 if len({item.note for item in items}) > 1 else 1,
            footer=session.footer(*keys, arrows="↑↓"),
            status=session.status,
        )


class Confirm(Menu):
    """Asks first, and starts on "no", so that a doubled press loses nothing."""

    name = "confirm"

    def __init__(self, session: Session, topic: str, action: Callable[[], None]) -> None:
        super().__init__(session)
        self.title_key, self.body_key = f"confirm.{topic}_title", f"confirm.{topic}_body"
        self._yes = Item(session.text(f"confirm.{topic}_yes"), action)

    def items(self) -> list[Item]:
        return [Item(self.session.text("confirm.no"), self.back), self._yes]


class Message(Menu):
    name = "message"

    def __init__(self, session: Session, title_key: str, body_key: str) -> None:
        super().__init__(session)
        self.title_key, self.body_key = title_key, body_key

    def items(self) -> list[Item]:
        return [Item(self.session.text("key.back"), self.back)]


def before_losing_game(session: Session, topic: str, action: Callable[[], None]) -> None:
    if session.player.current.in_progress:
        session.open(Confirm(session, topic, action))
    else:
        action()


def describe(session: Session, saved: SavedGame) -> str:
    game, text = saved.game, session.text
    parts = [text("game.suits", n=game.suits)]
    if game.number:
        parts.append(text("game.number", number=game.number))
    parts += [text(f"game.{mark}") for mark in ("proven", "assisted") if getattr(saved, mark)]
    return ", ".join(parts)
