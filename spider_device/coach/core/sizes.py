"""Numbers that the compiled modules, the plain ones and the trainer agree on."""

from spider_device.engine.cards import KING

KEY_BITS = 60
KEY_MASK = (1 << KEY_BITS) - 1
# A card is its rank plus this times its suit, so a run in one suit counts down by one.
SUIT_STEP = 16

# The network rates each phase in its own way. A phase is twice the rows left to deal, plus one if a
# card is turning up.
PHASES = 12
# It has sums over all the cards, and sums that each suit has its own copy of.
SHARED, SUITED = 192, 48
HIDDEN = SHARED + SUITED
# A feature's weights: a plain one for each phase, which is added as it is, then the hidden ones.
ROW = PHASES + HIDDEN
# What stands for 1 in whole numbers: in a rating and a plain weight, which are log-odds; in a
# hidden sum; and in an output, which is what a hidden sum counts for.
SCALE, HIDDEN_SCALE, OUTPUT_SCALE = 1024, 2048, 256
# What a hidden sum times its output is divided by, to be a part of a rating.
WEIGHED_SCALE = HIDDEN_SCALE * OUTPUT_SCALE // SCALE

# A feature is passed on as a code: its number times this, plus its suit or NO_SUIT.
CODE_STEP = 8
NO_SUIT = 4
# What a run lies on.
ON_TABLE, ON_FACE_DOWN, ON_OTHER_SUIT, ON_WRONG_RANK = range(4)
# A run may begin and end at so many pairs of ranks.
SPANS = KING * (KING + 1) // 2

# Where each group of features begins. In a group they are numbered like the cells of an array,
# whose dimensions the comment gives. A count that is too large is taken for the largest.
# The rows left to deal (6).
ROWS = 0
# An empty column.
EMPTY = ROWS + 6
# A column whose last card is turning up, and so unseen: face-down cards (5).
TURNING = EMPTY + 1
# Any other column has this: face-down cards (6), breaks in rank (6).
COVER = TURNING + 5
# And this: face-down cards (3), breaks in rank (5), changes of suit (6).
MIX = COVER + 6 * 6
# From here on, a feature belongs to a suit. A card that is unseen: its copies less one (8), rank.
UNSEEN = MIX + 3 * 5 * 6
# How far a suit is from being in sight: copies less one (4), ranks with so many unseen (8).
MISSING = UNSEEN + 8 * KING
# A run's highest card: the run's depth (6), what it lies on (4), rank.
HEAD = MISSING + 4 * 8
# Its lowest: the run's depth (6), whether no card in order lies on it (2), rank.
TAIL = HEAD + 6 * 4 * KING
# Both: whether the run is free, under other suits or under a break (3), span.
SPAN = TAIL + 6 * 2 * KING
# A sequence's highest card: breaks over it (3), breaks under it (3), face-down cards (4), rank.
OVER = SPAN + 3 * SPANS
# A card on a wrong rank: whether a break lies over it (2), its rank, the rank that it covers.
BLOCK = OVER + 3 * 3 * 4 * KING
FEATURES = BLOCK + 2 * KING * KING
