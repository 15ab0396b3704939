"""A review's findings as a graph and as rows, for its screen and for the `review` command."""

from typing import NamedTuple

from spider_device.coach.review import Moment, Review
from spider_device.engine import DEAL, Game
from spider_device.player.played import played_line
from spider_device.text import Text
from spider_device.ui.screens.coach.wording import change, percent
from spider_device.ui.views import Graph, Marker, Row, Sign

# How many moments of each kind are listed, mistakes aside. More would crowd the graph.
_MOST_LISTED = 2


class Listed(NamedTuple):
    """A moment that has a row in the list and a marker on the graph."""

    key: str
    sign: Sign
    moment: Moment

    @property
    def marker(self) -> Marker:
        return Marker(self.sign, self.moment.turn, self.moment.before, self.moment.after)

    def row(self, text: Text) -> Row:
        turn, before, after, *_ = self.moment
        return Row(
            text(f"review.{self.sign}", n=turn), change(before, after, text), self.key, self.sign
        )


def listed(found: Review) -> list[Listed]:
    """Return the moments to list: the mistakes, and the largest of the others."""
    moments = [
        Listed(f"mistake_{number}", Sign.MISTAKE, moment)
        for number, moment in enumerate(found.mistakes, 1)
    ]
    mistaken = {moment.turn for moment in found.mistakes}
    for name, sign, all_of_them in (
        ("good_move", Sign.GOOD_MOVE, found.good_moves),
        ("luck", Sign.BAD_LUCK, found.bad_luck),
        ("good_luck", Sign.GOOD_LUCK, found.good_luck),
    ):
        # Without the luck that came with it, a mistake would not square with the graph.
        shown = [m for at, m in enumerate(all_of_them) if at < _MOST_LISTED or m.turn in mistaken]
        for number, moment in enumerate(shown, 1):
            moments.append(Listed(name if number == 1 else f"{name}_{number}", sign, moment))
    return moments


def graph(game: Game, found: Review, winnable: int | None = None) -> Graph:
    """Return the graph of a review. `winnable` is the last turn that is proven winnable."""
    line = played_line(game)
    return Graph(
        len(line),
        found.chances,
        deals=tuple(number for number, turn in enumerate(line, 1) if DEAL in turn),
        markers=tuple(each.marker for each in listed(found)),
        winnable=winnable,
    )


def accuracy_row(accuracy: int, text: Text) -> Row:
    return Row(text("review.accuracy"), percent(accuracy / 100, text), "accuracy")


def winnable_label(turns: int, game: Game, text: Text) -> str:
    """Say that a game is proven winnable after so many of its turns."""
    if turns == len(game.history.turns):
        return text("review.winnable_still")
    return text("review.winnable" if turns else "review.winnable_start", n=turns)
