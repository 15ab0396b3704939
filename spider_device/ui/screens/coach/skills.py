"""The skills that one game tested."""

from spider_device.coach.skills import Skills
from spider_device.ui.screens.menu import Item, Menu
from spider_device.ui.screens.skills import skill_items
from spider_device.ui.session import Session


class GameSkills(Menu):
    """For each skill, how often the player missed it in this game. A row opens its tip."""

    name = "skills"
    title_key = "habit.title"

    def __init__(self, session: Session, skills: Skills) -> None:
        super().__init__(session)
        self._skills = skills

    def items(self) -> list[Item]:
        return skill_items(self.session.text, self._skills)
