"""What the judge sees, and which moves the search weighs."""

from array import array
from collections import Counter

import pytest

from spider_device.coach import chances, network
from spider_device.coach.core import sizes
from spider_device.coach.core.judge import Judge, features, unseen_features
from spider_device.coach.core.lines import Search
from spider_device.coach.core.parts import Sums
from spider_device.coach.core.piles import Costs, Piles
from spider_device.coach.sight import look_at, numbers
from tests.coach.positions import position
from tests.rigs.helpers import wander
from tools.train import numbering

GROUPS = ("ROWS", "TURNING", "COVER", "MIX", "UNSEEN", "MISSING")
GROUPS += ("HEAD", "TAIL", "SPAN", "OVER", "BLOCK")
FACTS = {number: (name, *facts) for name in GROUPS for number, facts in getattr(numbering, name)}


def told(codes):
    """Each feature as its suit, its group and its facts. Ranks count from 0."""
    return Counter(("SHDC-"[code % 8], *FACTS[code // 8]) for code in codes)


def test_the_trainer_numbers_every_feature_once():
    assert sorted([*FACTS, sizes.EMPTY]) == list(range(sizes.FEATURES))


def test_a_column_tells_what_covers_what_and_over_how_many_hidden_cards():
    column = Piles(Costs()).column(bytes(2) + numbers(["9S", "8S", "7H", "QD"]), 2)
    assert told(features(column)) == Counter(
        [
            # The queen is free, and lies on a seven.
            ("D", "HEAD", 0, sizes.ON_WRONG_RANK, 11),
            ("D", "TAIL", 0, 1, 11),
            ("D", "SPAN", 0, 11, 11),
            ("D", "OVER", 0, 1, 2, 11),
            ("D", "BLOCK", 0, 11, 6),
            ("H", "HEAD", 3, sizes.ON_OTHER_SUIT, 6),
            ("H", "TAIL", 3, 1, 6),
            ("H", "SPAN", 2, 6, 6),
            ("S", "HEAD", 3, sizes.ON_FACE_DOWN, 8),
            ("S", "TAIL", 3, 0, 7),
            ("S", "SPAN", 2, 8, 7),
            ("S", "OVER", 1, 0, 2, 8),
            ("-", "COVER", 2, 1),
            ("-", "MIX", 2, 1, 1),
        ]
    )


def test_the_unseen_cards_are_counted_by_suit():
    found = told(unseen_features(3, numbers(["5H", "AS", "5H", "KH"]), 4))
    assert found.pop(("-", "ROWS", 3)) == 1
    assert {each for each in found if each[-1] or each[1] == "UNSEEN"} == {
        ("S", "UNSEEN", 0, 0),
        ("H", "UNSEEN", 1, 4),
        ("H", "UNSEEN", 0, 12),
        ("S", "MISSING", 0, 1),
        ("H", "MISSING", 0, 2),
        ("H", "MISSING", 1, 1),
    }


def test_the_judge_counts_which_cards_are_unseen():
    sight = look_at(wander(4, 5, 30).table)
    kings = sight._replace(unseen=tuple(f"K{card[1]}" for card in sight.unseen))
    assert chances.rating(kings) != chances.rating(sight)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_rating_does_not_depend_on_which_suits_are_played_with(suits):
    sight = look_at(wander(suits, 3, 40).table)

    def rating(names):
        def renamed(cards):
            return tuple(card.translate(str.maketrans("SHDC", names)) for card in cards)

        face_up = tuple(map(renamed, sight.face_up))
        return chances.rating(sight._replace(face_up=face_up, unseen=renamed(sight.unseen)))

    assert rating("SHDC") == rating("CDHS") == rating("HDCS")


@pytest.mark.parametrize(
    ("total", "counts"), [(-5000, 0), (0, 0), (1024, 256), (2048, 1024), (5000, 3976)]
)
def test_a_hidden_sum_counts_by_its_curve_and_its_phase_s_output(total, counts):
    weights, outputs = array("h", [0]) * sizes.ROW, array("h", [0]) * sizes.PHASES * sizes.HIDDEN
    # A plain weight for phase 3, and the last of each suit's own sums.
    weights[3], weights[-1], outputs[4 * sizes.HIDDEN - 1] = 7, total, -sizes.WEIGHED_SCALE
    sums = Sums(weights, outputs, 2)
    sums.swap(sums.keep([]), sums.keep([1, sizes.NO_SUIT]))
    # The first suit has the feature once, and the second twice.
    twice = {256: 1024, 1024: 3072, 3976: 8976}.get(counts, 0)
    assert (sums.worth(3), sums.worth(2)) == (14 - counts - twice, 0)


@pytest.mark.parametrize(
    ("columns", "is_weighed"),
    [
        ("KD 7S 6S 5S, KD 8S 7S", True),
        # It would leave as long a run as it makes, or go to another suit.
        ("KD 7S 6S 5S, QD 7S", False),
        ("KD 7S 6S 5S, KD 8H 7H", False),
    ],
)
def test_a_run_is_split_only_to_make_a_longer_one_unless_that_is_asked_for(columns, is_weighed):
    def first_moves(**more):
        piles = Piles(Costs())
        sight = look_at(position(columns))
        judge = Judge(network.sums(4), 1, b"")
        search = Search(piles, judge, 1, **more)
        search.run(sight.columns(piles), 1, lambda: None)
        return [line.end.moves()[:1] for line in search.lines]

    assert ([(0, 1, 2)] in first_moves()) == is_weighed
    assert [(0, 1, 2)] in first_moves(splits_runs=True)
