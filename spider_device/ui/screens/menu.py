"""A list to choose from, which most screens are."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from spider_device.buttons import Press
from spider_device.ui.events import Choose, Effect, Effects, Event, Push, Scroll, ToTable
from spider_device.ui.session import Screen, Session
from spider_device.ui.views import MenuView, Row

Action = Callable[[], Effects]


class Item(NamedTuple):
    # Scripts choose a row by this, so a released one never changes.
    key: str
    label: str
    choose: Action | None = None
    value: str = ""
    # A setting has this in place of `choose`. It is given -1 or 1.
    change: Callable[[int], Effects] | None = None
    note: str = ""


def opens(screen: Callable[..., Screen], **arguments: object) -> Action:
    return lambda: [Push(partial(screen, **arguments))]


def does(*effects: Effect) -> Action:
    return lambda: list(effects)


def to_table() -> Effects:
    return [ToTable()]


class Menu(Screen):
    title_key = ""
    body_key = ""
    back_key = "back"
    # The highlighted row's key, since rows can come and go while the menu is open.
    selected = ""

    def items(self) -> list[Item]:
        raise NotImplementedError

    def item(self, key: str, text_key: str, choose: Action) -> Item:
        return Item(key, self.session.text(text_key), choose)

    def offered(self, *rows: tuple[object, str, str, Action]) -> list[Item]:
        """Each row is whether it applies, and then what `item` takes."""
        return [self.item(key, label, choose) for applies, key, label, choose in rows if applies]

    def handle(self, event: Event) -> Effects:
        if isinstance(event, Choose):
            self.selected, event = event.key, Press("select")
        items = self.items()
        place = self._place(items) + (event.rows if isinstance(event, Scroll) else 0)
        self.selected = items[min(max(place, 0), len(items) - 1)].key
        return super().handle(event)

    def press(self, press: Press) -> Effects:
        items, button = self.items(), press.button
        place = self._place(items)
        item, direction = items[place], -1 if button in ("left", "up") else 1
        sideways = button in ("left", "right") and self.session.pad.has_arrows
        if item.change and (button == "select" or sideways):
            if not press.repeat:
                return item.change(direction)
        elif item.choose and button == "select":
            return item.choose()
        elif button in ("left", "right", "up", "down") and len(items) > 1:
            self.selected = items[(place + direction) % len(items)].key
        else:
            return super().press(press)
        return []

    def view(self) -> MenuView:
        session, items = self.session, self.items()
        place = self._place(items)
        item, keys = items[place], [session.key("back", self.back_key)]
        if item.change or item.choose:
            keys.insert(0, session.key("select", "change" if item.change else "choose"))
        return MenuView(
            title=session.text(self.title_key),
            body=session.text(self.body_key) if self.body_key else "",
            rows=tuple(Row(item.label, item.value, item.key) for item in items),
            selected=place,
            note=item.note,
            note_lines=2 if len({item.note for item in items}) > 1 else 1,
            footer=session.footer(*keys, arrows="↑↓"),
            status=session.status,
        )

    def _place(self, items: list[Item]) -> int:
        return next((place for place, item in enumerate(items) if item.key == self.selected), 0)


class Confirm(Menu):
    """Asks first, and starts on "no", so that a doubled press loses nothing."""

    name = "confirm"

    def __init__(self, session: Session, topic: str, action: Action) -> None:
        super().__init__(session)
        self.title_key, self.body_key = f"confirm.{topic}_title", f"confirm.{topic}_body"
        self._yes = self.item("yes", f"confirm.{topic}_yes", action)

    def items(self) -> list[Item]:
        return [self.item("no", "confirm.no", self.back), self._yes]


class Message(Menu):
    name = "message"

    def __init__(self, session: Session, title_key: str, body_key: str) -> None:
        super().__init__(session)
        self.title_key, self.body_key = title_key, body_key

    def items(self) -> list[Item]:
        return [self.item("back", "key.back", self.back)]
