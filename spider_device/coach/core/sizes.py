"""Numbers that the compiled modules, the plain ones and the trainer agree on."""

from itertools import accumulate

from spider_device.engine.cards import KING

KEY_MASK = (1 << 60) - 1
# The network has sums over all the cards, and sums that each suit has its own copy of.
SHARED, SUITED = 96, 32
SUMS = SHARED + 4 * SUITED
# A feature's weights: shared, suited, and a plain one each for a card turning and for none.
ROW = SHARED + SUITED + 2
NO_SUIT = 4
# Where each group of features begins. The first group is the number of rows left to deal.
EMPTY, TURNING, COVER, MIX, HEAD, TAIL, SPAN, FEATURES = accumulate(
    (6, 1, 5, 6 * 5, 2 * 5 * 6, 4 * 4 * KING, 4 * 2 * KING, KING * KING)
)
# What a run lies on.
ON_TABLE, ON_FACE_DOWN, ON_OTHER_SUIT, ON_WRONG_RANK = range(4)
