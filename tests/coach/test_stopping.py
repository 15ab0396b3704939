"""A job that is told to stop ends in the middle of a search."""

from itertools import count

from spider_device.coach import hints
from spider_device.coach.sight import look_at
from spider_device.coach.stopping import ended_by
from tests.rigs.reviews import casual


def test_a_search_ends_at_the_first_word_to_stop_and_leaves_later_ones_alone():
    sight, asked, found = look_at(casual(2, 2).tables[20]), count(1), []
    usual = hints.hints(sight)
    with ended_by(lambda: next(asked) == 3):
        found.append(hints.hints(sight))
    assert (found, next(asked)) == ([], 4)
    assert (hints.hints(sight), next(asked)) == (usual, 5)
