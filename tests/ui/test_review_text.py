"""A whole review as a stored text."""

import json
import zlib
from base64 import b64decode, b64encode

import pytest

from spider_device.coach.review import Review
from spider_device.ui.review_text import read_review, write_review
from tests.rigs.reviews import casual, reviewed, small_budgets  # noqa: F401

TEXT = write_review(Review((0.5,), accuracy=7))
SHAPE, DATA = json.loads(zlib.decompress(b64decode(TEXT)))


def text_of(*data):
    return b64encode(zlib.compress(json.dumps(data).encode())).decode()


def test_a_real_review_comes_back_with_every_value_and_type_and_is_short():
    found = reviewed(casual(2, 2))
    text = write_review(found)
    assert found.mistakes[0].why
    assert repr(read_review(text)) == repr(found)
    assert len(text) < 60 * len(found.chances)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "æ",
        TEXT[:40],
        text_of(SHAPE + 1, DATA),
        text_of(SHAPE, [1]),
        text_of(SHAPE, {"os.system": ["true"]}),
        text_of(SHAPE, {"review.Review": [0] * 99}),
        text_of(SHAPE, {}),
    ],
)
def test_a_text_that_is_wrong_or_of_another_shape_has_no_review(text):
    assert (read_review(text), read_review(text_of(SHAPE, DATA)).accuracy) == (None, 7)
