"""A review's findings as a graph and as rows, for its screen and for the `review` command."""

from typing import NamedTuple

from spider_device.coach.review import Drop, Review
from spider_device.engine import DEAL, Game
from spider_device.player.played import played_line
from spider_device.text import Text
from spider_device.ui.views import Graph, Row

# Of the chance of winning. To name a cheaper mistake would seem fussy.
_LEAST_COST = 0.015
_MOST_BAD_LUCK = 3


class NamedDrop(NamedTuple):
    """A mistake or a piece of bad luck, and its row in the list."""

    row: Row
    drop: Drop


def named_drops(game: Game, found: Review, text: Text) -> list[NamedDrop]:
    """The mistakes, and the worst luck."""
    by_key = {f"mistake_{number}": drop for number, drop in enumerate(mistakes(found), 1)}
    if found.bad_luck:
        by_key["luck"] = found.bad_luck[0]
    named = []
    for key, drop in by_key.items():
        label = text(name_key(game, drop), n=drop.turn)
        named.append(NamedDrop(Row(label, "-" + percent(drop.cost, text), key), drop))
    return named


def graph(game: Game, found: Review, winnable: int | None = None) -> Graph:
    line = played_line(game)
    return Graph(
        len(line),
        found.chances,
        deals=tuple(number for number, turn in enumerate(line, 1) if DEAL in turn),
        mistakes=tuple((drop.turn, drop.left) for drop in mistakes(found)),
        bad_luck=tuple(drop.turn for drop in found.bad_luck[:_MOST_BAD_LUCK]),
        winnable=winnable,
    )


def mistakes(found: Review) -> list[Drop]:
    """Those that are worth naming."""
    return [drop for drop in found.mistakes if drop.cost >= _LEAST_COST]


def name_key(game: Game, drop: Drop) -> str:
    """The text key of a drop's name, such as "review.unlucky_deal"."""
    cause = "mistaken" if drop.better else "unlucky"
    what = "deal" if DEAL in game.history.turns[drop.turn - 1] else "move"
    return f"review.{cause}_{what}"


def winnable_label(turns: int, text: Text) -> str:
    return text("review.winnable" if turns else "review.winnable_start", n=turns)


def percent(chance: float, text: Text) -> str:
    return text("options.percent", n=round(100 * chance))
