"""The seven lessons, as data. Their words are under [lesson] in each language's file."""

from typing import NamedTuple

from spider_device.engine import DEAL, Move, Table, deal
from spider_device.engine.notation import run, table
from spider_device.engine.table import CLASSIC, Play
from spider_device.ui.views import FINISHED_RUNS, STOCK, Spot


class Step(NamedTuple):
    """One thing to read or to do. Its goal is `move`, `visit` or `try_lifting`, or it has none."""

    # A key under [lesson].
    text: str
    move: Play | None = None
    # The column to bring the cursor to, or to try to lift from.
    visit: int | None = None
    try_lifting: int | None = None
    # What it speaks of, unless that is the cards of its move.
    about: Spot | None = None

    @property
    def is_reading(self) -> bool:
        """Whether the step has no goal, so that select goes on."""
        return self == Step(self.text, about=self.about)


class Lesson(NamedTuple):
    """A table to practise on, and the steps to take there. Its name is a key under [learn]."""

    name: str
    table: Table
    steps: tuple[Step, ...]


def _table(*columns: str, rows: int = 2, finished: str = "") -> Table:
    """Return a table that begins with these columns. The rest end in idle kings and aces."""
    others = ["2S 2S | KS", "2S | AH", "2S 2S 2S | KH", "2S 2S | AS"] * 3
    stock = "JH 4S 9S QH 7H 2S JS 4H 9H 7S " * rows
    return table(*[*columns, *others][:10], stock=stock, finished=finished)


LESSONS = (
    Lesson(
        "table",
        deal(2, 1),
        (
            Step("columns", visit=2, about=Spot(2)),
            Step("stock", about=Spot(STOCK)),
            Step("places", about=Spot(FINISHED_RUNS)),
        ),
    ),
    Lesson(
        "card",
        _table("3S 9H | 5S", "3S | KH", "3S 3S | 6H", "3S 3S | TS"),
        (
            Step("card", Move(0, 2, 1)),
            Step("turned", Move(0, 3, 1)),
            Step("card_done", about=Spot(0, 0)),
        ),
    ),
    Lesson(
        "run",
        _table("QH | 7S 6S 5S", "3S | 8H", "3S | TS 9H", "3S | JS"),
        (
            Step("run", Move(0, 1, 3)),
            Step("mixed", try_lifting=2, about=Spot(2, 1)),
            Step("run_done", about=Spot(2, 1)),
        ),
    ),
    Lesson(
        "empty",
        _table("QS | 7S 6H", "", "3S | 8S"),
        (
            Step("park", Move(0, 1, 1)),
            Step("beneath", Move(0, 2, 1)),
            Step("fetch", Move(1, 2, 1)),
            Step("empty_done", about=Spot(1)),
        ),
    ),
    Lesson("deal", _table("3S | 9S", "", "3S | 5H", ""), (Step("deal", DEAL), Step("deal_done"))),
    Lesson(
        "finish",
        _table(f"8H | {run('S', low='4')}", "3S | 6H", "9H | 3S 2S AS"),
        (Step("finish", Move(2, 0, 3)), Step("finish_done", about=Spot(FINISHED_RUNS))),
    ),
    Lesson(
        "win",
        table(run("H", low="5"), "", "4H 3H", "2H AH", finished="SHSSHSH"),
        (Step("last_but_one", Move(2, 0, 2)), Step("last", Move(3, 0, 2)), Step("win_done")),
    ),
)

# The lesson on dealing, for a player who has chosen the classic rule.
CLASSIC_DEAL = Lesson(
    "deal",
    _table("3S | 9S", "", "3S | 5H", "3S | QH 2S").with_rules(CLASSIC),
    (Step("fill", Move(3, 1, 1)), Step("deal", DEAL), Step("deal_done_classic")),
)


def lesson_for(number: int, rules: str) -> Lesson:
    """Return the lesson of this number, from 0, as it is taught under this dealing rule."""
    lesson = LESSONS[number]
    return CLASSIC_DEAL if rules == CLASSIC and lesson.name == CLASSIC_DEAL.name else lesson
