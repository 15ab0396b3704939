"""Which skills a move tests, and which one it misses."""

import pytest

from spider_device.coach.sight import look_at
from spider_device.coach.situations import examine
from tests.coach.positions import moves, position


@pytest.mark.parametrize(
    ("columns", "played", "best", "lost", "tested", "missed"),
    [
        # A deal is early if a plain move is left, and the coach would move.
        ("5H, 6H", "deal", "0>1", 0, "deal", "deal"),
        ("5H, 6S", "deal", "", 0, "deal", None),
        ("KD 9H,", "deal", "0>1", 0.5, "deal", None),
        # The suit is tested only where the run has a choice.
        ("KD 5H, 6H, 6S", "0>2", "0>1", 0, "suit", "suit"),
        ("KD 5H, 6H, 6S", "0>1", "0>1", 0, "suit", None),
        ("KD 5H, 6H, 6S", "0>2", "0>1", -0.2, "suit", None),
        ("KD 5H, 6D, 6S", "0>2", "0>1", 0.5, "", None),
        ("KD 5H, 6H, 6H", "0>2", "0>1", 0.5, "", None),
        ("6H 5H, 6S", "0>1", "", 0, "suit", "suit"),
        # An empty column is filled while a plain move is left, with none left, and for nothing.
        ("KD 9H,, KD 5H, 6H", "0>1", "2>3", 0, "column", "column"),
        ("KD 9H,, KD 5H, 6H", "0>1", "2>3 0>1", 0, "column order", None),
        ("KD 9H,", "0>1", "", 0.5, "column", None),
        ("TH 9H,", "0>1", "", 0, "column", "column"),
        # The card that is covered has to move, or its place is for another.
        ("KD 5H, KD 6S, 7S", "0>1", "1>2 0>2", 0.02, "buried", "buried"),
        ("KD 5H, KD 6S, 7S", "0>1", "1>2 0>2", 0, "buried", None),
        ("KD 5H, KD 6S, 7S", "1>2", "1>2", 0, "buried", None),
        ("KD 5H, 6S, QD 5D", "0>1", "2>1", 0.02, "buried", "buried"),
        # Of two cards for one place, it takes the one over fewer hidden cards.
        ("2C | 5H, 6S, 2C 2C | 5D", "0>1", "2>1", 0.02, "buried card", "card"),
        ("2C | 5H, 6S, 2C 2C | 5D", "2>1", "2>1", 0, "buried card", None),
        # A card waits to be turned. Only a move in suit is sure to do no harm first.
        ("2C | 9H, TS, KD 5H, 6S", "2>3", "0>1 2>3", 0, "order card", "card"),
        ("2C | 9H, TS, KD 5H, 6H", "2>3", "0>1 2>3", 0, "order card", None),
        # The same move comes later in the best line, and is worse now.
        ("KD 9H, TS, KD 5H, 6S", "2>3", "0>1 2>3", 0.02, "order", "order"),
        ("KD 9H, TS, KD 5H, 6S", "2>3", "0>1 2>3", 0, "order", None),
        ("KD 9H, TS, KD 5H, 6S", "0>1", "0>1 2>3", 0.02, "order", None),
    ],
)
def test_what_a_move_tests_and_misses(columns, played, best, lost, tested, missed):
    found = examine(look_at(position(columns)), moves(played)[0], moves(best), lost)
    assert found == (tested.split(), missed)
