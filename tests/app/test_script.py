"""A script's words, and its virtual clock."""

import pytest

from spider_device.app.pointer import DragFrom, TapAt
from spider_device.app.script import Script, parse
from spider_device.boards.config import load_board
from spider_device.buttons import Press
from spider_device.engine import Move
from spider_device.errors import UserError
from spider_device.ui.events import Choose, MoveCards

BOARD = load_board("epaper-2.7")


@pytest.mark.parametrize(
    ("word", "step"),
    [
        ("\ufeffLEFT\x1a", Press("left")),
        ("hold:left", Press("left", long=True)),
        ("hold:back", Press("back", long=True)),
        ("hold:right", Press("right")),
        ("wait:.5", 0.5),
        ("wait:1e9", 1e9),
        ("choose:new", Choose("new")),
        ("move:00,09,013", MoveCards(Move(0, 9, 13))),
        ("tap:263,175", TapAt(263, 175)),
        ("drag:200,1,263,175", DragFrom(200, 1, 263, 175)),
    ],
)
def test_a_word_is_read(word, step):
    assert repr(parse(word, BOARD)) == repr([step])


@pytest.mark.parametrize(
    ("word", "told"),
    [
        ("wait:1000000001", "'wait:1000000001' is no wait; give 0 to 1,000,000,000 seconds"),
        ("wait:-1", "'wait:-1' is no wait"),
        ("tap:264,0", "'tap:264,0' is off the frame, which is 264x176"),
        ("drag:0,0,0,176", "'drag:0,0,0,176' is off the frame"),
        ("tap:1,2,3,4", "'tap:1,2,3,4' is no tap; write tap:X,Y, in"),
        ("drag:1,2", "'drag:1,2' is no drag; write drag:X,Y,X,Y, in"),
        ("move:1,2,0", "'move:1,2,0' is no move; write move:F,T,N"),
        ("hold:deal", "this board has no deal button; use left, right, select, back"),
        ("hold:slect", "unknown button 'hold:slect'; did you mean select? A script has button"),
    ],
)
def test_a_wrong_word_is_named_with_the_cure(word, told):
    with pytest.raises(UserError) as refusal:
        parse(word, BOARD)
    assert str(refusal.value).startswith(told)


@pytest.mark.parametrize(
    ("rows", "cure"),
    [
        ([], "open a menu first"),
        (["a", "b"], "its rows are a, b"),
        (list("x" * 30), "its rows are " + ", ".join("x" * 20)),
    ],
)
def test_a_row_that_is_not_there_is_named_with_those_that_are(rows, cure):
    with pytest.raises(UserError) as refusal:
        Script([[Choose("new")]], lambda: rows).wait(None)
    assert str(refusal.value) == f"this screen has no row 'new'; {cure}"


def test_a_wait_stops_at_each_deadline_and_time_never_runs_back():
    ends = []
    script = Script([[2.0, Press("left")], [], [0.1] * 10], list, lambda: ends.append(script.now()))
    times = [(script.wait(until), script.now()) for until in (0.5, 0.2, 9, 9)]
    assert times == [([], 0.5), ([], 0.5), ([], 2), ([Press("left")], 2)]
    while script.wait(None) is not None:
        pass
    assert ends == [2, 2, 3]
