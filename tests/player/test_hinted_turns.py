"""Which turns of a game were the coach's, and so no decisions of the player's."""

from spider_device.engine import DEAL, Game, Move
from spider_device.player.keeper import Keeper
from spider_device.player.packing import pack, unpack
from spider_device.player.player import Player

FIRST, SECOND = Move(1, 2, 1), Move(3, 6, 1)


def new_keeper():
    return Keeper(Player.new(Game.numbered(4, 1)), lambda: None)


def follow(keeper, move):
    keeper.advised(keeper.player.current.game.table, move)
    keeper.make_turn((move,))


def test_a_turn_is_hinted_if_it_was_shown_in_that_position_and_then_made():
    keeper = new_keeper()
    keeper.advised(keeper.player.current.game.table, DEAL)
    keeper.make_turn((FIRST,))
    follow(keeper, SECOND)
    keeper.make_turn((DEAL,))
    follow(keeper, DEAL)
    assert unpack(pack(keeper.player.current)).hinted_turns == {1, 3}
    keeper.undo(3)
    assert keeper.player.current.hinted_turns == {1, 3}
    keeper.make_turn((DEAL,))
    assert keeper.player.current.hinted_turns == set()


def test_one_hinted_move_makes_its_whole_turn_the_coachs():
    keeper = new_keeper()
    keeper.advised(keeper.player.current.game.table.play(FIRST), SECOND)
    keeper.make_turn((FIRST, SECOND))
    assert keeper.player.current.hinted_turns == {0}


def test_the_turns_of_a_finish_are_the_coachs_but_not_counted_as_hinted():
    keeper = new_keeper()
    keeper.make_turn((FIRST,))
    keeper.make_turn((SECOND,), is_finish=True)
    assert (keeper.player.current.hinted_turns, keeper.player.current.hinted.moves) == ({1}, 0)
