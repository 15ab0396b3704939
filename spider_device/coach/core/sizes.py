"""Numbers that the compiled modules, the plain ones and the trainer agree on."""

from spider_device.engine.cards import KING

KEY_BITS = 60
KEY_MASK = (1 << KEY_BITS) - 1
# A card is its rank plus this times its suit, so a run in one suit counts down by one.
SUIT_STEP = 16

# The network has sums over all the cards, and sums that each suit has its own copy of.
SHARED, SUITED = 96, 32
SUMS = SHARED + 4 * SUITED
# A feature's weights: shared, suited, and two plain ones, which are added as they are. The first
# plain one counts if a card is turning up somewhere, and the second if none is.
PLAIN = 2
ROW = SHARED + SUITED + PLAIN
# The network's whole numbers are this many times the log-odds.
SCALE = 1024

# A feature is passed on as a code: its number times this, plus its suit or NO_SUIT.
CODE_STEP = 8
NO_SUIT = 4
# What a run lies on.
ON_TABLE, ON_FACE_DOWN, ON_OTHER_SUIT, ON_WRONG_RANK = range(4)

# Where each group of features begins. In a group they are numbered like the cells of an array,
# whose dimensions the comment gives. A count that is too large is taken for the largest.
# The rows left to deal (6).
ROWS = 0
# An empty column.
EMPTY = ROWS + 6
# A column whose last card is turning up, and so unseen: face-down cards (5).
TURNING = EMPTY + 1
# Any other column has this: face-down cards (6), breaks in rank (5).
COVER = TURNING + 5
# And this: whether any card is face down (2), breaks in rank (5), changes of suit (6).
MIX = COVER + 6 * 5
# A run's highest card: how hard the run is to get at (4), what it lies on (4), rank.
HEAD = MIX + 2 * 5 * 6
# Its lowest: how hard the run is to get at (4), whether no card in order lies on it (2), rank.
TAIL = HEAD + 4 * 4 * KING
# Both: the highest rank, the lowest.
SPAN = TAIL + 4 * 2 * KING
FEATURES = SPAN + KING * KING
