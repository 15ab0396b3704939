"""The skills that one game tested."""

from spider_device.coach.skills import SKILLS, Skill, Skills
from spider_device.ui.screens.menu import Item, Menu
from spider_device.ui.screens.skills import opens_tip
from spider_device.ui.session import Session


class GameSkills(Menu):
    """For each skill, how often the player missed it in this game. A row opens its tip."""

    name = "skills"
    title_key = "habit.title"

    def __init__(self, session: Session, skills: Skills) -> None:
        super().__init__(session)
        self._skills = skills

    def items(self) -> list[Item]:
        text, items = self.session.text, []
        for kind in SKILLS:
            tested, missed = self._skills.get(kind, Skill())
            label, value = text(f"habit.skill_{kind}"), f"{missed}/{tested}" if tested else "-"
            note = text("habit.missed" if tested else "habit.untested", missed=missed, n=tested)
            items.append(Item(str(kind), label, opens_tip(kind), value, note=note))
        return items
