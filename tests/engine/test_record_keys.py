"""Each key of a record and of a state: what it may hold, and what a wrong value is told."""

import json

import pytest

from spider_device.engine import DEAL, Game, Move, RecordError, deal, read_record, write_record
from spider_device.engine.records import write_state
from tests.rigs.helpers import run, table

OPENING = write_record(Game.numbered(4, 1))
CARDS = {"columns": OPENING["columns"], "stock": OPENING["stock"]}
NUMBERED = {"suits": 4, "number": 1}


def of_runs(held, **more):
    """A record with a whole run of each of these suits, upside down so that it stays."""
    columns = [run(suit).split()[::-1] for suit in held]
    return {"columns": columns + [[]] * (10 - len(columns)), **more}


def with_columns(*first):
    return CARDS | {"columns": [*first, *CARDS["columns"][len(first) :]]}


def test_a_record_has_only_the_keys_that_say_something():
    game = Game(deal(4, 1), 4)
    game.seconds = 0.9
    assert write_record(game) == {"suits": 4, **CARDS}
    game.play(Move(1, 2, 1))
    game.play(DEAL)
    game.seconds = 1
    more = {"moves": [[1, 2, 1], "deal"], "seconds": 1}
    assert write_record(game) == {"suits": 4, **CARDS, **more}


@pytest.mark.parametrize(
    ("position", "face_down"),
    [
        (table("2S 3S 4S 5S 6S 7S 8S 9S TS JS QS | KS", "AS"), None),
        (table("2S 3S 4S 5S 6S 7S 8S 9S TS JS | QS KS", "AS"), [10] + [0] * 9),
    ],
)
def test_face_down_is_written_only_if_it_is_not_all_but_the_last(position, face_down):
    record = write_record(Game(position, 1))
    assert record.get("face_down") == face_down
    assert read_record(record).table == position._replace(finished=("S",) * 7)


def test_a_state_has_the_present_table_and_the_score():
    game = Game(table("9C 2C | 5S", "6D", stock="AS " * 10, finished="SH"), 4)
    game.play(Move(0, 1, 1))
    game.play(DEAL)
    game.undo()
    game.seconds = 12.7
    assert write_state(game) == {
        "columns": [["9C", "2C"], ["6D", "5S"], *[[]] * 8],
        "face_down": [1] + [0] * 9,
        "stock": ["AS"] * 10,
        "runs": 2,
        "won": False,
        "turn": 1,
        "points": 5,
        "seconds": 12,
        "score": 3,
    }
    assert write_state(game, "standard")["score"] == 5


@pytest.mark.parametrize(
    "source",
    [
        {" Suits ": "4", "NUMBER": 1.0, "Moves": [(" 1 ", 2.0, "1"), " Deal "]},
        {"SUITS": 2, **NUMBERED, "columns": None, "moves": [[1, 2, 1], "deal"], 7: "unknown"},
        '\ufeff{"suits":\xa04, "number": 1, "moves": [[1, 2, 1], "deal"]}\r\n\x1a',
        json.dumps(NUMBERED | {"moves": [[1, 2, 1], "deal"]}).ljust(2_000_000),
    ],
    ids=["loose", "exact key first", "from a web page and DOS", "at the limit"],
)
def test_a_record_is_read_as_meant(source):
    game = read_record(source)
    assert (game.start, game.suits, game.number) == (deal(4, 1), 4, 1)
    assert (game.moves, game.seconds) == ([(1, 2, 1), DEAL], 0)


@pytest.mark.parametrize("seconds", [0, 0.0, 0.5, 83, "83", 10**9, 1e9])
def test_seconds(seconds):
    assert read_record(NUMBERED | {"seconds": seconds}).seconds == float(seconds)


def test_a_number_with_a_decimal_point_is_taken_as_long_as_it_is_exact():
    assert read_record({"suits": 1, "number": 2.0**53 - 1}).number == 2**53 - 1
    with pytest.raises(RecordError, match='"number"'):
        read_record({"suits": 1, "number": 2.0**53})


def test_a_number_is_kept_only_with_the_cards_of_its_deal():
    assert read_record(CARDS | {"number": 1}).number == 1
    assert read_record(CARDS | {"number": 2}).number is None
    other_stock = read_record(NUMBERED | {"stock": CARDS["stock"][::-1]})
    assert (other_stock.number, list(other_stock.table.stock)) == (None, CARDS["stock"][::-1])


@pytest.mark.parametrize(
    ("held", "given", "suits", "finished"),
    [
        ("HH", None, 1, "HHHHHH"),
        ("HC", None, 2, "HHHCCC"),
        ("SSSSD", None, 2, "DDD"),
        ("SC", None, 4, "SHHDDC"),
        ("HH", 2, 2, "SSSSHH"),
        ("HH", 4, 4, "SSDDCC"),
    ],
)
def test_the_pack_is_the_one_of_fewest_suits_that_fits(held, given, suits, finished):
    game = read_record(of_runs(held, suits=given))
    assert (game.suits, game.table.finished) == (suits, tuple(finished))


def test_a_last_card_turns_up_and_a_whole_run_leaves_as_the_record_is_read():
    record = of_runs("S", face_down=[13] + [0] * 9)
    record["columns"][1] = run("S").split()
    position = read_record(record).table
    assert (position.face_down[0], position.columns[1], len(position.finished)) == (12, (), 7)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (" \n", "record is empty; `spider-device deal`"),
        ("[1]", 'no game record, which is a JSON object with "columns"'),
        ("{ 1 }", "`spider-device deal --suits 4 --number N` prints one"),
        ("{", "cut short"),
        ('{"suits": 4} \n x', "cut short"),
        ("{'suits': 4}\n", "not valid JSON at line 1, column 2"),
        (" { suits : 4}", "not valid JSON at line 1, column 4"),
        ("{\u201csuits\u201d: 4}", "not valid JSON at line 1, column 2"),
        ('{"number": ' + "9" * 5000 + "}", "JSON is too deep or has a huge number"),
        ({"suits": 4}, 'no cards; give "columns" and "stock"'),
        ({"number": 4}, "as `spider-device deal` prints them"),
        (NUMBERED | {"suits": True}, '"suits" is True'),
        (NUMBERED | {"suits": "4" * 5000}, '"suits" is \'444'),
        (NUMBERED | {"number": 1.5}, '"number" is 1.5'),
        (NUMBERED | {"seconds": -0.5}, '"seconds" is -0.5; use a whole number from 0 to'),
        (NUMBERED | {"seconds": 1e9 + 1}, "to 1000000000"),
        (NUMBERED | {"seconds": float("nan")}, '"seconds" is nan'),
        (NUMBERED | {"moves": "deal"}, "\"moves\" is 'deal'; write a list"),
        (NUMBERED | {"moves": ["undo"]}, "move 1 is 'undo'"),
        (NUMBERED | {"moves": [["a", 2, 1]]}, "move 1 is ['a', 2, 1]"),
        (NUMBERED | {"moves": [[1, None, 1]]}, "move 1 is [1, None, 1]"),
        (NUMBERED | {"moves": [[1, 2, 1.5]]}, "move 1 is [1, 2, 1.5]"),
        (NUMBERED | {"moves": ["deal"] * 50_000}, "move 6, 'deal', is illegal"),
        ({"columns": 5}, '"columns" is 5'),
        ({"columns": [[]] * 9}, '"columns" has 9 lists'),
        (with_columns([], "AS"), "column 1 is 'AS'"),
        (with_columns([], [7]), "unknown card 7 in column 1; write a rank of A23456789TJQK"),
        (CARDS | {"stock": ["11S"]}, "unknown card '11S' in the stock"),
        (CARDS | {"stock": ["AX"]}, "and a suit of SHDC"),
        (of_runs("S", stock=run("S").split()), "the stock has 13 cards"),
        (CARDS | {"face_down": 5}, '"face_down" is 5'),
        (CARDS | {"face_down": [0] * 11}, '"face_down" has 11 numbers'),
        (CARDS | {"face_down": [6] * 10}, "column 4 is 6; use a whole number from 0 to 5"),
        (of_runs("SSSC"), "wrong pack: it holds S 3 times, C 1 times; use one suit 8 times"),
        (of_runs("SH", suits=1), 'wrong pack for "suits": 1: it holds S 1 times, H 1 times'),
        (
            of_runs("S", stock=["2S", "2S", "5H", "KD"]),
            "pack: 3 of 2S where its suit has 1 of each rank, and 1 of 5H where its suit has 0 of "
            "each rank; correct",
        ),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "record",
)
def test_a_fault_is_named_with_where_it_is(source, said):
    with pytest.raises(RecordError) as error:
        read_record(source)
    assert said in str(error.value)
