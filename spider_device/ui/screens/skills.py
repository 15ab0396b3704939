"""The player's six skills, under a graph of their accuracy."""

from collections.abc import Sequence

from spider_device.coach.skills import SKILLS, Kind, Skill, Skills
from spider_device.player.history import PastGame
from spider_device.text import Text
from spider_device.ui.habits import LATEST_GAMES, Habits
from spider_device.ui.lessons.pages import TIP_FOR_MISTAKE, Pages
from spider_device.ui.screens.menu import Action, Item, Menu, opens
from spider_device.ui.views import Graph, MenuView, Sign


def opens_tip(kind: Kind) -> Action:
    """Return the action that opens the tip on a skill."""
    return opens(Pages, topic="tips", page=TIP_FOR_MISTAKE[kind])


def skill_items(text: Text, skills: Skills, weak_spot: Kind | None = None) -> list[Item]:
    """Return a row for each skill, which says how often it was missed and opens its tip."""
    items = []
    for kind in SKILLS:
        tested, missed = skills.get(kind, Skill())
        label, value = text(f"habit.skill_{kind}"), f"{missed}/{tested}" if tested else "-"
        note = text("habit.missed", missed=missed, n=tested) if tested else text("habit.untested")
        sign = Sign.MISTAKE if kind is weak_spot else None
        items.append(Item(str(kind), label, opens_tip(kind), value, note=note, sign=sign))
    return items


class SkillsMenu(Menu):
    """The skills over the latest games, with the weak spot marked."""

    name = "skills"
    title_key = "habit.title"

    def items(self) -> list[Item]:
        habits = Habits.of(self.session.player.history)
        return skill_items(self.session.text, habits.skills, habits.weak_spot)

    def view(self) -> MenuView:
        session = self.session
        graph = accuracy_graph(session.player.history)
        legend = session.text("habit.legend")
        return super().view()._replace(graph=graph and graph._replace(legend=legend), note_lines=1)


def accuracy_graph(history: Sequence[PastGame]) -> Graph | None:
    """Return the graph of the latest accuracies, the oldest first, or None if no game has one."""
    latest = [game.accuracy / 100 for game in history if game.accuracy is not None][:LATEST_GAMES]
    if not latest:
        return None
    shares = tuple(reversed(latest))
    dots = tuple(enumerate(shares))
    return Graph(len(shares) - 1, shares, deals=(), markers=(), winnable=None, dots=dots)
