"""Which game a start puts on the table, and what it says of the save."""

from types import SimpleNamespace

import pytest

from spider_device import text
from spider_device.app.app import App
from spider_device.app.losses import part_names
from spider_device.app.opening import Wish, greeting
from spider_device.boards.config import load_board
from spider_device.displays.virtual import VirtualDisplay
from spider_device.engine import Game
from spider_device.player.options import Level
from spider_device.storage.damage import Damage
from spider_device.storage.trouble import Obstacle
from spider_device.ui.events import insist
from tests.rigs.helpers import Handheld

BOARD = load_board("gamepi20")


def saved(**options):
    handheld = Handheld(game=Game.numbered(2, 5), options=options)
    handheld.keys("deal")
    return handheld.player


def store(player=None, damage=None, obstacle=None):
    return SimpleNamespace(player=player, damage=damage, obstacle=obstacle)


def opened(wish, **found):
    return App(BOARD, VirtualDisplay(), store(**found), wish).session


@pytest.mark.parametrize(
    ("wish", "suits", "level", "rules"),
    [
        (Wish(), 1, Level.EASY, "house"),
        (Wish(suits=2), 2, Level.EASY, "house"),
        (Wish(rules="classic"), 1, Level.EASY, "classic"),
        (Wish(number=9, rules="classic"), 1, Level.ANY, "classic"),
    ],
)
def test_a_new_player_gets_an_easy_game_of_one_suit_unless_they_ask(wish, suits, level, rules):
    session = opened(wish)
    assert (session.game.suits, session.player.current.level, session.game.rules) == (
        suits,
        level,
        rules,
    )
    assert (session.screen.name == "table") == (wish != Wish())


@pytest.mark.parametrize(
    ("wish", "suits", "level", "rules"),
    [
        (Wish(suits=4), 4, Level.HARD, "classic"),
        (Wish(rules="house"), 2, Level.HARD, "house"),
        (Wish(number=9), 2, Level.ANY, "classic"),
    ],
)
def test_a_wish_sets_the_saved_game_aside_and_keeps_to_the_players_ways(wish, suits, level, rules):
    session = opened(wish, player=saved(level=Level.HARD, rules="classic"))
    assert (session.game.suits, session.player.current.level, session.game.rules) == (
        suits,
        level,
        rules,
    )
    assert [game.number for game in session.player.aside] == [5]
    assert session.notice == session.text("notice.set_aside")


def test_a_language_alone_resumes_the_game_with_no_word():
    session = opened(Wish(language="nb"), player=saved())
    assert (session.game.number, session.notice, session.text.language) == (5, "", "nb")


@pytest.mark.parametrize(("obstacle", "welcomed"), [(Obstacle.FULL, True), (Obstacle.NEWER, False)])
def test_a_player_whose_save_cannot_be_read_is_not_taken_for_new(obstacle, welcomed):
    assert bool(greeting(store(obstacle=obstacle), Wish())) == welcomed


@pytest.mark.parametrize(
    ("damage", "key"),
    [
        (Damage(), "recovered_short"),
        (Damage(last_move=True), "last_move_short"),
        (Damage(lost=("game",)), "lost_game_short"),
    ],
)
def test_a_small_loss_is_one_notice(damage, key):
    assert greeting(store(saved(), damage), Wish()) == insist(f"storage.{key}")


@pytest.mark.parametrize(
    ("asked", "chosen", "used"), [("nb", "en", "nb"), (None, "nb", "nb"), (None, "", "en")]
)
def test_a_loss_is_named_in_the_language_in_force(asked, chosen, used):
    found, words = store(saved(language=chosen), Damage(lost=("options",))), text.load(used)
    assert greeting(found, Wish(language=asked)) == insist(
        "storage.lost_line", parts=words("storage.part_options")
    )


@pytest.mark.parametrize(
    ("damage", "kinds"),
    [
        (Damage(("options",), ("days",), last_move=True), ["lost", "older", "last_move"]),
        (Damage(older=("days",)), ["older"]),
        (Damage(("options",), last_move=True), ["lost", "last_move"]),
        (Damage(("options", "statistics", "history", "game"), games=2), ["lost"]),
    ],
)
def test_a_larger_loss_has_a_message_for_each_kind_with_the_worst_in_front(damage, kinds):
    session = opened(Wish(), player=saved(), damage=damage)
    words = session.text
    parts = {
        "lost": part_names(damage.lost, words, damage.games),
        "older": words("storage.part_days"),
    }
    views = [screen.view() for screen in session.screens[:0:-1]]
    assert [view.body for view in views] == [
        words(f"storage.{kind}", parts=parts.get(kind)) for kind in kinds
    ]
    assert {view.title for view in views} == {words("storage.title")}


def test_all_the_results_go_by_one_name_and_games_are_counted():
    words = text.load("en")
    names = part_names(("reviews", "game", "days", "history", "statistics"), words, games=3)
    expected = (
        words("storage.part_game"),
        words("storage.part_results"),
        words("storage.part_games", n=3),
    )
    assert names == ", ".join(expected)
