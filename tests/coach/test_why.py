"""The reason for a mistake, in positions where it is plain what that must be."""

import random

import pytest

from spider_device import text
from spider_device.coach.sight import look_at
from spider_device.coach.verdicts import as_one
from spider_device.coach.why import Fault, Gain, Kind, Why, explain
from spider_device.engine import DEAL, Move
from spider_device.ui.screens.coach.wording import fault_words, gain_words
from tests.coach.positions import moves, position
from tests.rigs import reasons
from tests.rigs.helpers import run

CARDS = [rank + suit for rank in "5678" for suit in "SH"]
# The columns, the line played, the better line, the kind, and the words.
CASES = [
    (
        "2C | 8H, 9H, , 2C | 9D 4S", "3>2", "0>1", "column",
        "Moving 4♠ to the empty column used it up. 8♥ on 9♥ keeps it, and turns up a card.",
    ),
    (
        "2C | 8H, 9H, ", "0>2", "0>1", "column",
        "Moving 8♥ to the empty column used it up. 8♥ on 9♥ keeps it.",
    ),
    (
        "2C | 8H, 9H, , 2C | 9D 4S", "3>2", "0>2", "column",
        "Moving 4♠ to the empty column used it up. 8♥ to the empty column turns up a card.",
    ),
    (
        "2C | 8H, 9H, 9S", "0>2", "0>1", "suit",
        "8♥ on 9♠ mixed the suits. 8♥ on 9♥ builds in one suit.",
    ),
    (
        "2C | 9H 8H, 9S, TH", "0>1", "0>2x2", "suit",
        "8♥ on 9♠ split it from 9♥. 9♥ on 10♥ builds in one suit.",
    ),
    (
        "KD 8H, 2C | 9S, TS", "0>1", "1>2", "buried",
        "8♥ buried 9♠, which had to move. 9♠ on 10♠ turns up a card.",
    ),
    (
        "KD 8H, 2C | 8S, 9S", "0>2", "1>2", "buried",
        "8♥ on 9♠ took the place of 8♠. 8♠ on 9♠ turns up a card.",
    ),
    (
        "2C | 8S, 2C 2C | 8S, 9S", "0>2", "1>2", "buried",
        "8♠ on 9♠ took the place of another 8♠. "
        "Another 8♠ on 9♠ turns up a card where more are hidden.",
    ),
    (
        "2C | 8H, 2C | 9S, TS", "0>1", "1>2 0>2", "buried",
        "8♥ buried 9♠, which had to move. 9♠ on 10♠ turns up 2 cards in 2 moves.",
    ),
    (
        "2C | 7H, 8S, 2C | 7D, 8D", "0>1", "2>3 0>1", "order",
        "7♥ on 8♠ came too soon. 7♦ on 8♦ turns up 2 cards in 2 moves.",
    ),
    (
        "2C | 9D 5S, 6S, TD", "deal", "0>1 0>2", "deal",
        "The deal came too early. 5♠ on 6♠ turns up a card in 2 moves.",
    ),
    ("5S, 6H", "deal", "0>1", "deal", "The deal came too early. 5♠ on 6♥ frees a column."),
    (
        "KD 5S, 6H", "deal", "0>1", "deal",
        "The deal came too early. 5♠ on 6♥ puts cards in order.",
    ),
    (
        f"KD AS, {run('S', low='2')}, KD 5H, 6D", "2>3", "0>1", "suit",
        "5♥ on 6♦ spoilt a better plan. A♠ on 2♠ finishes a run.",
    ),
    (
        "2C | 8H, 9H, KD 5H, 6D", "2>3", "0>1", "card",
        "5♥ on 6♦ spoilt a better plan. 8♥ on 9♥ turns up a card.",
    ),
    ("KD 5H, 6D", "0>1", "deal", "suit", "5♥ on 6♦ mixed the suits. Dealing is better."),
    # Their line gains all that ours does, so nothing is claimed.
    (
        "2C | 8H, 9H, KD 5H, 6H", "2>3 0>1", "0>1", "other",
        "5♥ on 6♥ lowered your chance. 8♥ on 9♥ is better.",
    ),
    # The column is emptied again, so it was not used up.
    (
        "9D 5H, 6H, , 2C | 8S, 9S", "0>2 2>1", "3>4", "card",
        "5♥ to the empty column spoilt a better plan. 8♠ on 9♠ turns up a card.",
    ),
]  # fmt: skip


def explained(columns, theirs, ours):
    start, theirs, ours = position(columns), moves(theirs), moves(ours)
    their_moves = [move for move in theirs if move != DEAL]
    return start, explain(look_at(start), theirs[0], their_moves, ours[:1], ours[1:])


@pytest.mark.parametrize(("columns", "theirs", "ours", "kind", "words"), CASES)
def test_the_reason_is_what_differs(columns, theirs, ours, kind, words):
    start, why = explained(columns, theirs, ours)
    english = text.load("en")
    assert f"{fault_words(english, start, why)} {gain_words(english, start, why)}" == words
    assert (why.kind, why.better) == (kind, tuple(moves(ours)))
    reasons.check(start, why.played, why.better, words)


def test_the_plan_ends_where_its_gain_is_made():
    _, why = explained("2C | 9D 5S, 6S, TD, KD 2H, 3H", "deal", "0>1 0>2 3>4")
    assert why.better == tuple(moves("0>1 0>2"))


def test_a_column_that_is_emptied_only_on_the_way_is_no_gain():
    _, why = explained("5S, 6S, 2C | KD QH", "deal", "0>1 2>0")
    assert why.gain == "joins"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("♥ on 9♠", "♥ on 9♥"),
        ("builds in one suit", "finishes a run"),
        ("mixed the suits", "came too soon"),
    ],
)
def test_the_checker_refuses_what_is_false(old, new):
    columns, theirs, ours, _, words = CASES[3]
    with pytest.raises(AssertionError):
        reasons.check(position(columns), moves(theirs)[0], moves(ours), words.replace(old, new))


def test_a_stack_move_is_named_as_one():
    sight = look_at(position("2C | 7S 6H, 8D, "))
    assert as_one(sight, tuple(moves("0>2 0>1 2>1"))) == Move(0, 1, 2)
    assert as_one(sight, tuple(moves("0>2 0>1"))) == Move(0, 2, 1)


@pytest.mark.parametrize(
    ("columns", "theirs", "ours", "fault", "card", "shown_by"),
    [
        # The better plan goes on until the fault can be seen.
        ("KD 8H, 9S, 9H, KD 2H, 3S", "0>1", "3>4 0>2", "mixed", None, 2),
        ("KD 8H, 9S, TS, KD 2H, 3S", "0>1", "3>4 1>2", "buried", None, 2),
        ("KD 8H, 9S, KD 8S 7S, KD 2H, 3S", "0>1", "3>4 2>1x2", "took_place", "8S", 2),
        ("KD 8H 7H, 9S, KD 2H, 3S", "0>1x2", "2>3 0>1x2", "too_soon", None, 2),
        ("KD TH 9H 8H 7H, 9S, JH", "0>1x2", "0>2x4", "broke_run", "9H", 1),
        # A run that is split for its own suit is not broken, and one suit is not mixed.
        ("KD 9H 8H, KD 9H, KD 2H, 3S", "0>1", "2>3", None, None, 1),
        ("KD 8H, KD 9H, KD 9H", "0>1", "0>2", None, None, 1),
        ("KD 8H, 9S, 9D", "0>1", "0>2", None, None, 1),
        ("KD 8H, 9H", "0>1", "deal", None, None, 1),
        # The same move first is not too soon.
        ("KD 8H, 9S, KD 2H, 3S", "0>1", "0>1", None, None, 1),
        # The card goes to its own suit only as part of a longer run.
        ("KD 9S 8H, 9D, TH, KD 8S, ", "0>1", "0>4 3>0 0>2x2", None, None, None),
        # A card that lands higher up, or a like card in the covered one's place, is another card.
        ("KD 8H, 9S, KD 2H, 3S, 2S, KD AS", "0>1", "2>3 5>3", None, None, None),
        ("KD 8H, 9S, TS, KD 9D, KD 8D, ", "0>1", "1>2 3>1 4>1", "buried", None, None),
    ],
)
def test_a_fault_is_claimed_only_where_the_better_plan_shows_it(
    columns, theirs, ours, fault, card, shown_by
):
    _, why = explained(columns, theirs, ours)
    assert why.fault in ([fault] if fault else ["spoilt", "unknown"])
    assert (why.card, len(why.better) >= (shown_by or 1)) == (card, True)


@pytest.mark.parametrize(
    ("rules", "ours", "is_blamed"),
    [("house", "1>2", True), ("classic", "1>2", False), ("classic", "1>3", True)],
)
def test_filling_a_gap_is_no_fault_where_the_classic_rule_has_both_lines_fill_it(
    rules, ours, is_blamed
):
    sight = look_at(position("KD 8H, KD 4S, , KD 5S").with_rules(rules))
    why = explain(sight, Move(0, 2, 1), moves("0>2"), moves(ours), [])
    assert (why.fault == "used_column") == is_blamed


def blind_line(start, chance, length):
    """Return random legal moves that leave alone each column in which a card has turned."""
    line, now = [], start
    for _ in range(length):
        turned = {at for at in range(10) if now.face_down[at] < start.face_down[at]}
        legal = [move for move in now.legal_moves() if move != DEAL]
        if legal := [move for move in legal if not turned & {move.source, move.target}]:
            line.append(chance.choice(legal))
            now = now.play(line[-1])
    return line


def test_whatever_the_two_lines_the_reason_is_true_by_the_engine():
    chance, english, seen = random.Random(1), text.load("en"), set()
    for _ in range(600):
        columns = [
            "KC " * chance.randrange(3) + "| " + " ".join(chance.choices(CARDS, k=cards))
            for cards in chance.choices((1, 1, 2, 3), k=4)
        ]
        start = position(",".join([*columns, chance.choice(["", "KC", "KC"])]))
        theirs, ours = blind_line(start, chance, 1), blind_line(start, chance, 4)
        if not theirs or theirs[0] == ours[0]:
            continue
        why = explain(look_at(start), theirs[0], theirs, ours[:1], ours[1:])
        words = f"{fault_words(english, start, why)} {gain_words(english, start, why)}"
        reasons.check(start, why.played, why.better, words)
        assert why.better == tuple(ours[: len(why.better)])
        seen |= {why.fault, why.gain, why.kind}
    assert {*Fault, *Gain, *Kind} - seen == {Fault.DEALT, Kind.DEAL, Gain.FINISHES}


@pytest.mark.parametrize(
    ("gain", "kind"),
    [
        ("turns", "card"),
        ("digs", "card"),
        ("frees", "column"),
        ("joins", "suit"),
        ("sorts", "order"),
    ],
)
def test_a_spoilt_plan_is_counted_by_what_it_would_have_gained(gain, kind):
    assert Why(Move(0, 1, 1), (), Fault.SPOILT, Gain(gain)).kind == kind


@pytest.mark.parametrize(
    ("columns", "line", "gain"),
    [
        ("2C | 8H, 9S", "0>1", "turns"),
        (f"KD AS, KD {run('S', low='2')}", "0>1", "finishes"),
        ("8H, 9S", "0>1", "frees"),
        ("KD 8H, 9H", "0>1", "joins"),
        ("KD 8H, 9S", "0>1", "sorts"),
    ],
)
def test_a_gain_is_one_that_the_player_s_line_lacks(columns, line, gain):
    columns += ", KD 4S 3H, KD 4D"
    assert explained(columns, "2>3", line)[1].gain == gain
    assert explained(columns, f"2>3 {line}", line)[1].gain == "unknown"


def test_a_plan_that_only_avoids_the_player_s_loss_has_no_gain():
    _, why = explained("KD 9H 8H, KD 4S 3H, KD 9S, KD 4D", "0>2", "1>3")
    assert (why.fault, why.gain) == ("broke_run", "unknown")


@pytest.mark.parametrize(("theirs", "gain"), [("0>2", "joins"), ("0>2 3>4", "finishes")])
def test_a_finished_run_counts_as_all_its_joins_and_no_more(theirs, gain):
    _, why = explained(f"KD AS, KD {run('S', low='2')}, 2H, KD 8H, 9H", theirs, "0>1")
    assert (why.fault, why.gain) == ("mixed", gain)
