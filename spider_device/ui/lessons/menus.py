"""Learn to play: the list of lessons, the reference pages, and the offer at first start."""

from functools import partial

from spider_device.buttons import DIRECTIONS, Press
from spider_device.engine.deals import SUIT_COUNTS
from spider_device.player.changes import Begin, Fate
from spider_device.player.dealing import Kind
from spider_device.ui.events import (
    Choose,
    Effects,
    Event,
    Pop,
    Push,
    Scroll,
    Send,
    Tap,
    ToTable,
    say,
)
from spider_device.ui.lessons.course import LESSONS
from spider_device.ui.lessons.practice import LessonScreen
from spider_device.ui.screens.menu import Item, Menu, opens
from spider_device.ui.screens.options import option_item
from spider_device.ui.session import Screen, Session
from spider_device.ui.views import MenuView

PAGE_COUNTS = {"suits": 1, "scoring": 2, "tips": 4}


class LearnMenu(Menu):
    name = "learn"
    title_key = "learn.title"

    def items(self) -> list[Item]:
        lessons = [
            Item(
                f"lesson_{lesson.name}",
                f"{number + 1}. {self.session.text(f'learn.{lesson.name}')}",
                opens(LessonScreen, number=number, then=partial(self._after, number)),
            )
            for number, lesson in enumerate(LESSONS)
        ]
        suits, scoring, tips = (
            self.item(topic, f"learn.{topic}", opens(Pages, topic=topic)) for topic in PAGE_COUNTS
        )
        return [
            *lessons,
            suits,
            scoring,
            self.item("buttons", "learn.buttons", opens(Buttons)),
            tips,
        ]

    def _after(self, number: int) -> Effects:
        self.selected = self.items()[number + 1].key
        if number + 1 < len(LESSONS):
            return [Send(Choose(self.selected))]
        return [ToTable(), *say("lesson.your_game_short")]


class Pages(Screen):
    name = "page"

    def __init__(self, session: Session, topic: str) -> None:
        super().__init__(session)
        self.topic, self.count, self.page = topic, PAGE_COUNTS[topic], 0

    def handle(self, event: Event) -> Effects:
        if isinstance(event, Scroll):
            self.page = min(max(self.page + event.rows, 0), self.count - 1)
        return super().handle(Press("select") if isinstance(event, Tap) else event)

    def press(self, press: Press) -> Effects:
        if press.button == "select" and self._on_last_page:
            return self.back()
        if press.button not in (*DIRECTIONS, "select") or self.count == 1:
            return super().press(press)
        self.page = (self.page + (-1 if press.button in ("left", "up") else 1)) % self.count
        return []

    @property
    def _on_last_page(self) -> bool:
        return self.page == self.count - 1

    def view(self) -> MenuView:
        session, text, page = self.session, self.session.text, self.page + 1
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
            "view": labels["up"] if arrows else held("left"),
        }
        return [Item(use, text(f"buttons.{use}"), value=keys) for use, keys in uses.items() if keys]


class Welcome(Menu):
    name = "welcome"
    title_key = "welcome.title"
    body_key = "welcome.body"
    back_key = "skip"

    def items(self) -> list[Item]:
        learn: Effects = [Pop(), Push(LearnMenu), Send(Press("select"))]
        return [
            self.item("learn", "learn.title", lambda: learn),
            self.item("play", "welcome.play", opens(FirstGame)),
            option_item(self.session, "language")._replace(note=""),
        ]


class FirstGame(Menu):
    name = "first_game"
    title_key = "welcome.suits"

    def items(self) -> list[Item]:
        text = self.session.text
        return [
            Item(
                f"suits_{suits}",
                text("game.suits", n=suits),
                partial(self._deal, suits),
                note=text(f"welcome.about_{suits}"),
            )
            for suits in SUIT_COUNTS
        ]

    def _deal(self, suits: int) -> Effects:
        if suits == self.session.game.suits:
            return [ToTable()]
        return [Begin(Kind(suits), Fate.MAKE_WAY)]
