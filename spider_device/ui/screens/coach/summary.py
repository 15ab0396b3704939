"""A review's findings as a graph and as rows, for its screen and for the `review` command."""

from typing import NamedTuple

from spider_device.coach.grading import Grade
from spider_device.coach.review import Moment, Review
from spider_device.engine import DEAL, Game
from spider_device.player.played import played_line
from spider_device.text import Text
from spider_device.ui.screens.coach.wording import change, percent
from spider_device.ui.views import Graph, Marker, Row, Sign

# How many moments of each kind are listed, mistakes aside. More would crowd the graph.
_MOST_LISTED = 2
# The luck that came with so many of the costliest mistakes is listed too.
_WITH_THEIR_LUCK = 3


class Listed(NamedTuple):
    """A moment that has a row in the list and a marker on the graph."""

    key: str
    sign: Sign
    moment: Moment
    is_blunder: bool = False

    @property
    def marker(self) -> Marker:
        return Marker(self.sign, self.moment.turn, self.moment.before, self.moment.after)

    def row(self, text: Text) -> Row:
        turn, before, after, *_ = self.moment
        label = text("review.blunder" if self.is_blunder else f"review.{self.sign}", n=turn)
        return Row(label, change_if_any(before, after, text), self.key, self.sign)


def listed(found: Review) -> list[Listed]:
    """Return the moments to list: every mistake, and the largest of the others.

    The mistakes have the costliest first, and the good moves and the luck the order of play.
    """
    blunders = {turn for turn, grade in enumerate(found.verdicts, 1) if grade is Grade.BLUNDER}
    mistakes = [
        Listed(f"mistake_{number}", Sign.MISTAKE, moment, moment.turn in blunders)
        for number, moment in enumerate(found.mistakes, 1)
    ]
    mistaken = {moment.turn for moment in found.mistakes[:_WITH_THEIR_LUCK]}
    others = []
    for name, sign, all_of_them in (
        ("good_move", Sign.GOOD_MOVE, found.good_moves),
        ("luck", Sign.BAD_LUCK, found.bad_luck),
        ("good_luck", Sign.GOOD_LUCK, found.good_luck),
    ):
        # Without the luck that came with it, a mistake would not square with the graph.
        shown = [m for at, m in enumerate(all_of_them) if at < _MOST_LISTED or m.turn in mistaken]
        for number, moment in enumerate(shown, 1):
            others.append(Listed(name if number == 1 else f"{name}_{number}", sign, moment))
    others.sort(key=lambda each: (each.sign is not Sign.GOOD_MOVE, each.moment.turn))
    return mistakes + others


def change_if_any(before: float, after: float, text: Text) -> str:
    """Return a change of chance, such as -12%, or nothing if it rounds to no points."""
    return change(before, after, text) if round(100 * before) != round(100 * after) else ""


def graph(game: Game, found: Review, winnable: int | None = None) -> Graph:
    """Return the graph of a review. `winnable` is the last turn that is proven winnable."""
    line = played_line(game)
    return Graph(
        len(line),
        found.chances,
        deals=tuple(number for number, turn in enumerate(line, 1) if DEAL in turn),
        markers=tuple(each.marker for each in listed(found)),
        winnable=winnable,
        can_seek=True,
    )


def accuracy_row(accuracy: int, text: Text) -> Row:
    return Row(text("review.accuracy"), percent(accuracy / 100, text), "accuracy")


def winnable_label(turns: int, game: Game, text: Text) -> str:
    """Say that a game is proven winnable after so many of its turns."""
    if turns == len(game.history.turns):
        return text("review.winnable_still")
    return text("review.winnable" if turns else "review.winnable_start", n=turns)
