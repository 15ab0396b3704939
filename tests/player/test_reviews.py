"""The habit that shows in the latest reviews."""

import pytest

from spider_device.player.reviews import PastReview, commonest_mistake


@pytest.mark.parametrize(
    ("latest_first", "habit"),
    [
        (["deal", "gap gap", "other other other"], "gap"),
        (["deal", "gap", ""], "deal"),
        (["other", "", "other"], None),
        (["gap", "gap"], None),
    ],
)
def test_a_habit_takes_three_reviews_and_a_tie_goes_to_the_latest(latest_first, habit):
    reviews = [PastReview(0, 0, 50, tuple(kinds.split())) for kinds in latest_first]
    assert commonest_mistake(reviews) == habit
