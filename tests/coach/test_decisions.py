"""Which moves of a game are decisions, and that the others change no verdict."""

import random

import pytest

from spider_device.coach import review
from spider_device.coach.detours import straightened
from spider_device.coach.plans import Hint, Reason
from spider_device.coach.sight import look_at
from spider_device.engine import DEAL, Game, IllegalMove, Move, read_record
from tests.coach.positions import moves, position
from tests.rigs.helpers import case, won_game
from tests.rigs.reviews import advised, casual, reviewed, small_budgets  # noqa: F401

PARKING = "6S 5H, 6D, 6C, KD 9S, TS, KD 2H, 3H, "


def game_of(columns, line, rows=1):
    game = Game(position(columns, rows), 4)
    for move in moves(line):
        game.play(move)
    return game


def findings(game):
    """All that a review says of a game, with each turn numbered among the decisions."""
    found = reviewed(game)
    decisions = [at + 1 for at, mark in enumerate(found.verdicts) if mark != "idle"]
    mistakes = [(decisions.index(each.turn), each.size) for each in found.mistakes]
    return found.accuracy, found.skills, mistakes, [found.verdicts[at - 1] for at in decisions]


def there_and_back(table, move, between):
    """The moves, if `move` can be taken back after `between` and leaves no trace. Else None."""
    line = [move, *between, Move(move.target, move.source, move.count)]
    plain, padded = table, table
    try:
        for each in between:
            plain = plain.play(each)
        for each in line:
            padded = padded.play(each)
    except IllegalMove:
        return None
    return line if plain == padded else None


def padded(game, randomness):
    """The same game, with cards moved to and fro before and around its moves."""
    other = Game(game.start, game.suits)
    for at, move in enumerate(game.moves):
        # To try out the next move would only make the two change places.
        real = [DEAL, *game.moves[at : at + 2]]
        tries = [each for each in other.table.legal_moves() if each not in real]
        between = randomness.choice([[], [move]])
        lines = [there_and_back(other.table, each, between) for each in tries]
        line = randomness.choice([each for each in lines if each] or [between])
        for each in line if between else [*line * 3, move]:
            other.play(each)
    return other


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("0>1 1>0", []),
        ("0>1 1>2 2>0 3>4", [3]),
        ("3>4 0>1 1>0 5>6", [0, 3]),
        # Other moves are made while the card is away.
        ("0>1 3>4 1>0", [1]),
        ("0>1 3>4 1>2 5>6 2>0", [1, 3]),
        # The way back through the start is longer than the move that was made first.
        ("0>1 1>0 0>2 2>1", [0]),
        # The detour passes a table that an earlier one has had.
        ("0>2 2>0 0>1 1>2 3>4 2>1", [2, 4]),
        # The card had to be away: the one beneath it has changed places with another.
        ("0>1 0>7 2>0 1>0", [0, 1, 2, 3]),
        ("0>1 deal", [0, 1]),
    ],
)
def test_moves_that_are_taken_back_by_hand_are_left_out(line, kept):
    game = game_of(PARKING, line)
    way = straightened(game.start, game.history.turns)
    assert [each.at for each in way] == kept
    assert [game.start, *(each.after for each in way)] == [
        *(each.before for each in way),
        game.table,
    ]


def test_a_card_moved_to_and_fro_twenty_times_changes_nothing():
    assert findings(case("accuracy-padded")) == findings(case("accuracy-plain"))
    assert reviewed(case("accuracy-plain")).accuracy < 95


@pytest.mark.parametrize("game", [casual(1, 4), casual(2, 1), casual(4, 1)], ids=lambda g: g.suits)
def test_padding_anywhere_changes_nothing(game):
    other = padded(game, random.Random(game.suits))
    assert len(other.moves) > len(game.moves) + 10
    assert findings(other) == findings(game)
    for mistake in reviewed(other).mistakes:
        table = other.tables[mistake.turn - 1]
        for move in mistake.why.better:
            table = table.play(move)


@pytest.mark.parametrize("seed", [1, 2])
def test_padding_leaves_a_game_by_the_hints_at_100(seed):
    found = reviewed(padded(advised(2, 3), random.Random(seed)))
    assert (found.accuracy, set(found.verdicts) - {"good"}) == (100, {"best", "idle"})
    assert not any(skill.missed for skill in found.skills.values())
    assert sum(skill.tested for skill in found.skills.values()) > 20


def test_two_plans_that_together_make_a_detour_are_no_slip(monkeypatch):
    """The first plan parks a card to turn another, and the second brings it home."""
    columns = [
        "AH TD 9H 8H 7H 6H 5H 4H 3H 2H AH",
        "TH 9S 8S 7S 6S",
        "",
        "JS 6C 4C 8D JH QC KC 3S 2C 7C 6C 5C 4C 3C 2C",
        "7H 4S QC 6H 2S AS 2H 9C 8H",
        "AD 5S 7C 5C 2D AD KS QH KC JD",
        "KD QH JH TH 9D",
        "4H 3H",
        "9H KH QS JC TC 9C 8C 7D 6D 5D 4D 3D 2D",
        "TC KD QD JD TD 9D 8D 7D 6D 5D 4D",
    ]
    first, second = moves("1>2x4 1>5 6>1 0>6x9"), moves("1>0 5>1 0>5x2")
    game = read_record(
        {
            "columns": [column.split() for column in columns],
            "face_down": [2, 0, 0, 5, 4, 4, 0, 0, 1, 0],
            "stock": ["3C", "JC", "AC", "5H", "QD", "AC", "KH", "8C", "TS", "3D"],
            "moves": [list(move) for move in first + second],
        }
    )
    assert len(straightened(game.start, game.history.turns)) == len(game.moves) - 2
    advice = {}
    monkeypatch.setattr(review, "best_hint", lambda sight: advice.get(sight))
    assert "slip" in review.whole_review(game).verdicts
    for at, plan in (0, first), (len(first), second):
        advice[look_at(game.tables[at])] = Hint(tuple(plan), Reason.TURNS)
    assert "slip" not in review.whole_review(game).verdicts


@pytest.mark.parametrize(
    ("columns", "line", "idle"),
    [
        # The only move, and the same move with a choice.
        ("2C | KC", "deal", [True]),
        ("2C | 5H, 6H", "deal", [False]),
        ("2C | 5H, 6H", "0>1", [False]),
        # A whole column goes to an empty one.
        ("9H 8H,, 2C | 5H, 6H", "0>1x2", [True]),
        # Two columns that look alike change places, whatever lies hidden in them.
        ("2C | 6S 5S, 3D | 6S, 4C | 9H, TH", "0>1", [True]),
        # The first move uncovers the card of the second.
        ("2C | 9S 5H, 6H, TS", "0>1 0>2", [False, True]),
        # The same, but the second card is new to the player.
        ("2C 9S | 5H, 6H, TS", "0>1 0>2", [False, False]),
    ],
)
def test_which_moves_decide_nothing(columns, line, idle):
    assert [mark == "idle" for mark in reviewed(game_of(columns, line, rows=3)).verdicts] == idle


def test_the_finish_of_a_won_game_is_not_judged_once_every_card_is_in_sight():
    game = won_game(1)
    turns = zip(game.tables, reviewed(game).verdicts, strict=False)
    marks = [mark for table, mark in turns if not (table.stock or any(table.face_down))]
    assert set(marks) == {"idle"}
