"""Learn to play: the list of lessons, the reference pages, and the offer at first start."""

from functools import partial

from spider_device.buttons import Press
from spider_device.ui.lesson import LessonScreen
from spider_device.ui.lessons import LESSONS
from spider_device.ui.menu import Item, Menu
from spider_device.ui.options import option_item
from spider_device.ui.session import Screen, Session
from spider_device.ui.views import MenuView

PAGE_COUNTS = {"suits": 1, "scoring": 2, "tips": 4}


class LearnMenu(Menu):
    name = "learn"
    title_key = "learn.title"

    def items(self) -> list[Item]:
        text = self.session.text
        lessons = [
            Item(
                f"{number + 1}. {text(f'learn.{lesson.name}')}",
                self.opens(partial(LessonScreen, number=number)),
            )
            for number, lesson in enumerate(LESSONS)
        ]
        suits, scoring, tips = (
            Item(text(f"learn.{topic}"), self.opens(partial(Pages, topic=topic)))
            for topic in PAGE_COUNTS
        )
        return [*lessons, suits, scoring, Item(text("learn.buttons"), self.opens(Buttons)), tips]


class Pages(Screen):
    name = "page"

    def __init__(self, session: Session, topic: str) -> None:
        super().__init__(session)
        self.topic, self.count = topic, PAGE_COUNTS[topic]

    def press(self, press: Press) -> None:
        if press.button == "menu" or (press.button == "back" and press.long):
            self.session.to_table()
        elif press.button == "back" or (press.button == "select" and self._on_last_page):
            self.session.close()
        elif press.button in ("deal", "hint") or self.count == 1:
            self.session.say("notice.not_here")
        else:
            self.selected += -1 if press.button in ("left", "up") else 1
            self.selected %= self.count

    @property
    def _on_last_page(self) -> bool:
        return self.selected == self.count - 1

    def view(self) -> MenuView:
        session, text, page = self.session, self.session.text, self.selected + 1
        title = text(f"learn.{self.topic}") + f" {page}/{self.count}" * (self.count > 1)
        keys = (
            session.key("select", "close" if self._on_last_page else "next"),
            session.key("back", "back"),
        )
        body = text(f"page.{self.topic}_{page}")
        return MenuView(title, session.footer(*keys, arrows=""), body=body, status=session.status)


class Buttons(Menu):
    name = "page"
    title_key = "learn.buttons"

    def items(self) -> list[Item]:
        session, text, labels = self.session, self.session.text, self.session.pad.labels

        def held(button: str) -> str:
            return f"{text('key.hold')} {labels[button]}"

        arrows = session.pad.has_arrows
        uses = {
            "cursor": f"{labels['left']} {labels['right']}",
            "select": labels["select"],
            "quick": labels["down"] if arrows and session.player.options.quick else "",
            "back": labels["back"],
            "count": f"{labels['up']} {labels['down']}" if arrows else held("select"),
            "deal": labels.get("deal") or text("buttons.on_stock", select=labels["select"]),
            "hint": labels.get("hint") or held("select"),
            "menu": labels.get("menu") or held("back"),
            "redo": held("menu") if "menu" in labels else text("buttons.in_menu"),
            "view": labels["up"] if arrows else text("buttons.in_menu"),
        }
        return [Item(text(f"buttons.{use}"), value=keys) for use, keys in uses.items() if keys]


class Welcome(Menu):
    name = "welcome"
    title_key = "welcome.title"
    body_key = "welcome.body"
    back_key = "skip"

    def items(self) -> list[Item]:
        text = self.session.text
        return [
            Item(text("learn.title"), self._learn),
            Item(text("welcome.play"), self.back),
            option_item(self.session, "language")._replace(note=""),
        ]

    def _learn(self) -> None:
        self.session.close()
        self.session.open(LearnMenu(self.session))
        self.session.open(LessonScreen(self.session, 0))
