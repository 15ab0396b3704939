"""The loose game and the hunt, against a plain walk over every position."""

import random
from itertools import chain

import pytest

from spider_device.coach import solver
from spider_device.coach.core.costs import Distance
from spider_device.coach.core.hunt import Hunt
from spider_device.coach.core.loose import LooseGame
from spider_device.coach.core.piles import Costs, Piles
from spider_device.coach.sight import numbers
from spider_device.engine import Table, deal
from spider_device.engine.cards import RANK
from spider_device.engine.table import settle
from tests.rigs.helpers import run, table, won_game

ENOUGH = 10**6


def never_stop():
    pass


def cramped(seed, rows=0, rules="house"):
    """A few runs over the table, with some of their pieces still whole. Most are hard to win."""
    chance = random.Random(seed)
    suits = chance.choice(["SSSS", "SSHH", "SHH", "SHDC", "SHDCS"])
    pieces, joined = [], chance.choice([0, 0.15, 0.3])
    for suit in suits:
        for card in run(suit).split():
            if card[0] == "K" or chance.random() >= joined:
                pieces.append([])
            pieces[-1].append(card)
    # Even ranks come first and so lie deepest, where they are most missed.
    pieces.sort(key=lambda piece: chance.random() + 0.5 * (RANK[piece[-1]] % 2))
    stock = []
    while len(stock) < 10 * rows:
        stock.append(pieces[-1].pop())
        pieces = [piece for piece in pieces if piece]
    columns = tuple(tuple(chain(*pieces[column::10])) for column in range(10))
    down = tuple(chance.randrange(len(column)) if column else 0 for column in columns)
    start = Table(columns, down, tuple(stock), ("C",) * (8 - len(suits)))
    return settle(start).with_rules(rules)


def walked(start):
    """Whether any legal moves win. It knows the rules only from the engine, and so is slow."""

    def key(each):
        columns = zip(each.columns, each.face_down, strict=True)
        return each if each.stock else tuple(sorted(columns))

    waiting, seen = [start], {key(start)}
    while waiting:
        now = waiting.pop()
        for after in map(now.play, now.legal_moves()):
            if after.won:
                return True
            if key(after) not in seen:
                seen.add(key(after))
                waiting.append(after)
    return False


def hunted(start, loose, most=ENOUGH):
    """Whether the hunt wins, by moves that the engine accepts. None if it is not settled."""
    piles = Piles(Distance(0))
    hunt = Hunt(piles, numbers(start.stock), loose, start.rules == "classic")
    if not hunt.search(solver._columns(start, piles), most, never_stop):
        return None
    return hunt.way is not None and solver._checked(start, hunt.way).result == "won"


def is_lost(start, loose=None, effort=ENOUGH):
    loose = loose or LooseGame(ENOUGH, never_stop)
    return loose.is_lost(solver._columns(start, Piles(Costs())), effort)


def test_the_plain_walk_can_win():
    assert walked(won_game(4).tables[-2])


@pytest.mark.parametrize(("rows", "rules"), [(0, "house"), (1, "house"), (1, "classic")])
def test_the_hunt_agrees_with_the_plain_walk(rows, rules):
    """A win is replayed, and so needs no walk. All share one loose game, and so what it keeps."""
    loose, results = LooseGame(ENOUGH, never_stop), []
    for seed in range(60):
        start = cramped(seed, rows, rules)
        results.append(hunted(start, loose, 2000))
        if results[-1] is False:
            assert not walked(start), seed
    assert min(results.count(True), results.count(False)) >= 5


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_no_position_of_a_won_game_is_lost(suits):
    late = [each for each in won_game(suits).tables if not each.stock]
    assert len(late) > 20
    assert not any(is_lost(each) for each in late)


def blocked(*columns):
    """A table whose other columns hold a king each, and so give no room."""
    return table(*columns, *["KD"] * (10 - len(columns)))


@pytest.mark.parametrize(
    ("columns", "lost"),
    [
        # The five needs a six with room, or a column.
        (("9H 5S", "6C 5C 4C 3C 2C AC"), True),
        (("9H 5S", "6C 5C 4C 3C 2C AC", ""), False),
        (("9H 5S 4S 3S 2S AS", "6C"), False),
        # A run of two suits moves in two steps, and so needs room for both.
        (("9H 5S 4H", "6C"), True),
        (("9H 5S 4S", "6C"), False),
        (("9H 5S 4H", "6C", "5D"), False),
        # A king on a card needs a column, unless its run is finished where it lies.
        (("9H " + run("S", "K", "2"), "KH AS"), False),
        (("9H " + run("S", "K", "2"), "KH AH"), True),
        (("9H KS", "KH " + run("H", "Q", "2")), True),
    ],
)
def test_what_the_loose_game_asks_of_a_move(columns, lost):
    assert is_lost(blocked(*columns)) == lost


def test_too_little_effort_proves_nothing_and_spoils_no_later_proof():
    hard = [each for each in map(cramped, range(60)) if is_lost(each) > is_lost(each, effort=1)]
    assert len(hard) >= 5
    for start in hard:
        loose = LooseGame(ENOUGH, never_stop)
        assert [is_lost(start, loose, effort) for effort in (1, ENOUGH, 0)] == [False, True, True]


def test_a_loose_game_that_keeps_little_gives_the_same_answers():
    starts, forgetful = [cramped(seed) for seed in range(60)], LooseGame(3, never_stop)
    assert [is_lost(each, forgetful) for each in starts] == [is_lost(each) for each in starts]


def test_a_hunt_that_is_cut_short_settles_nothing():
    assert hunted(deal(4, 1), LooseGame(ENOUGH, never_stop), 100) is None
