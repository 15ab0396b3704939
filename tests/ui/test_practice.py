"""A screen's own game makes its turns itself, and leaves the player's alone."""

from spider_device.engine import Move
from spider_device.ui.events import Say, Turned
from spider_device.ui.practice import Practice
from tests.ui.reader import Reader, choices


def test_a_turn_is_made_and_taken_back_in_the_screens_own_game():
    reader, start, move = Reader(), choices().table, Move(3, 5, 1)
    practice = Practice(reader.session, start, suits=4)
    controls = practice.controls
    assert practice.take(controls.play(move)) == [Turned(controls.game, start, (move,))]
    assert (controls.table, controls.cursor) == (start.play(move), 3)
    controls.rest_at(0)
    back = Turned(controls.game, start, (move,), back=True)
    assert practice.take(controls.undo()) == [Say("notice.undone"), back]
    assert (controls.table, controls.cursor, controls.game.suits) == (start, 3, 4)
    assert reader.game.moves == []
