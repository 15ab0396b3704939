"""Learn to play: the list of the lessons and the pages."""

from functools import partial

from spider_device.ui.events import Choose, Effects, Send, ToTable, say
from spider_device.ui.lessons.course import LESSONS
from spider_device.ui.lessons.lesson import LessonScreen
from spider_device.ui.lessons.pages import Buttons, Keys, Pages
from spider_device.ui.screens.menu import Item, Menu, opens


class LearnMenu(Menu):
    """The lessons, each of which leads on to the next, and then the pages."""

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
        return [
            *lessons,
            self._topic("suits"),
            self._topic("scoring"),
            self.item(
                "buttons",
                "learn.buttons",
                opens(Keys if self.session.device.is_desktop else Buttons),
            ),
            self._topic("tips"),
        ]

    def _topic(self, topic: str) -> Item:
        return self.item(topic, f"learn.{topic}", opens(Pages, topic=topic))

    def _after(self, number: int) -> Effects:
        """Open the lesson after this one, or after the last, go to the player's own game."""
        self.selected = self.items()[number + 1].key
        if number + 1 < len(LESSONS):
            return [Send(Choose(self.selected))]
        return [ToTable(), *say("lesson.your_game_short")]
