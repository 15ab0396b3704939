"""The classic rule and the classic score, in the engine and its records."""

import json
import pickle

import pytest

from spider_device.engine import DEAL, Game, IllegalMove, RecordError, read_record, write_record
from spider_device.engine.notation import run, table

STOCK = "AC " * 10


def with_a_gap(rules="classic"):
    """A whole pack of one suit's last two runs, with the last column empty."""
    cards = f"{run('S')} {run('S')}".split()
    columns = [cards[at:16:9] for at in range(9)] + [[]]
    return {"columns": columns, "stock": cards[16:], "rules": rules}


@pytest.mark.parametrize(
    ("columns", "can_deal"),
    [(["2H"] * 10, True), (["2H 3H", *["2H"] * 8], False), (["2H"] * 9, True), ([], True)],
)
def test_no_row_is_dealt_onto_a_gap_unless_too_few_cards_are_left_to_fill_it(columns, can_deal):
    house = table(*columns, stock=STOCK)
    classic = house.with_rules("classic")
    assert (house.can_deal, classic.can_deal, DEAL in classic.legal_moves()) == (
        True,
        can_deal,
        can_deal,
    )
    if can_deal:
        assert classic.play(DEAL) == house.play(DEAL).with_rules("classic")
    else:
        with pytest.raises(IllegalMove, match="column 9 is empty") as caught:
            classic.play(DEAL)
        assert caught.value.rule == "empty_column"


def test_a_table_keeps_its_rule_and_still_has_four_fields():
    game = Game.numbered(1, 1, "classic")
    game.play(game.table.legal_moves()[0], DEAL)
    classic = pickle.loads(pickle.dumps(game.table))
    house = classic.with_rules("house")
    assert (classic.rules, house.rules, len(classic)) == ("classic", "house", 4)
    assert (classic == house, house == classic, house != classic, len({house, classic})) == (
        False,
        False,
        True,
        2,
    )
    with pytest.raises(ValueError, match="'house' or 'classic'"):
        house.with_rules("windows")


def test_a_record_has_its_rule_and_one_that_breaks_it_is_refused_with_the_moves_number():
    assert write_record(read_record(with_a_gap(" Classic")))["rules"] == "classic"
    assert "rules" not in write_record(read_record(with_a_gap("house") | {"moves": ["deal"]}))
    assert read_record({"suits": 2, "number": 7, "RULES": "classic"}).number == 7
    with pytest.raises(RecordError, match=r"move 1, .* no deal while column 9 is empty"):
        read_record(with_a_gap() | {"moves": ["deal"]})
    with pytest.raises(RecordError, match='"rules" is 7'):
        read_record(with_a_gap(7))


@pytest.mark.parametrize("command", ["replay", "solve", "hint", "autoplay", "review"])
def test_every_command_honours_it_and_prints_it(cli, command, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(with_a_gap()))
    printed = json.loads(cli(command, tmp_path / "game.json")[1])
    assert printed["rules"] == "classic"
    assert printed.get("move") != "deal"
    if "result" in printed:
        assert read_record(printed).won == (printed["result"] == "won")


def test_rules_goes_with_a_number_and_not_with_a_record(cli, refused):
    for command in ("deal", "script"):
        out = cli(command, "--suits", 1, "--number", 1, "--rules", "classic")[1]
        assert json.loads(out)["rules"] == "classic"
    assert "leave out --rules" in refused("script", "--game", "x", "--rules", "classic")


def test_the_classic_score():
    game = Game(table(run("S", low="2"), "AS", "5H", "6H", *["KH"] * 6, stock=STOCK), 1)
    scores = [game.score("classic")]
    for act in (
        lambda: game.play((1, 0, 1), (2, 3, 1)),
        game.undo,
        game.redo,
        lambda: game.play(DEAL),
        game.undo,
    ):
        act()
        scores.append(game.score("classic"))
    assert scores == [500, 598, 497, 595, 595, 594]
    for _ in range(300):
        game.undo()
        game.redo()
    assert game.score("classic") == 0
    game.restart()
    assert game.score("classic") == 500
