"""The player's six skills, under a graph of their accuracy."""

from collections.abc import Sequence

from spider_device.coach.skills import Kind, Skill
from spider_device.player.history import PastGame
from spider_device.ui.habits import LATEST_GAMES, Habits
from spider_device.ui.lessons.pages import TIP_FOR_MISTAKE, Pages
from spider_device.ui.screens.menu import Action, Item, Menu, opens
from spider_device.ui.views import Graph, MenuView, Sign


def opens_tip(kind: Kind) -> Action:
    """Return the action that opens the tip on a skill."""
    return opens(Pages, topic="tips", page=TIP_FOR_MISTAKE[kind])


class SkillsMenu(Menu):
    """A row for each skill, which says how often it was missed and opens its tip."""

    name = "skills"
    title_key = "habit.title"

    def items(self) -> list[Item]:
        text, habits = self.session.text, Habits.of(self.session.player.history)
        return [
            Item(
                str(kind),
                text(f"habit.skill_{kind}"),
                opens_tip(kind),
                value=f"{skill.missed}/{skill.tested}" if skill.tested else "-",
                note=self._note(skill),
                sign=Sign.MISTAKE if kind is habits.weak_spot else None,
            )
            for kind, skill in habits.skills.items()
        ]

    def view(self) -> MenuView:
        session = self.session
        graph = accuracy_graph(session.player.history)
        legend = session.text("habit.legend")
        return super().view()._replace(graph=graph and graph._replace(legend=legend), note_lines=1)

    def _note(self, skill: Skill) -> str:
        if not skill.tested:
            return self.session.text("habit.untested")
        return self.session.text("habit.missed", missed=skill.missed, n=skill.tested)


def accuracy_graph(history: Sequence[PastGame]) -> Graph | None:
    """Return the graph of the latest accuracies, the oldest first, or None if no game has one."""
    latest = [game.accuracy / 100 for game in history if game.accuracy is not None][:LATEST_GAMES]
    if not latest:
        return None
    shares = tuple(reversed(latest))
    dots = tuple(enumerate(shares))
    return Graph(len(shares) - 1, shares, deals=(), markers=(), winnable=None, dots=dots)
