// Ways to tilt a network. Knowing the odds best is not quite winning most, so these are tried in play.

enum {
    LIKES_EMPTY, PER_TURN, PER_DOWN, DOWN_SQUARED, ANY_DOWN, TURNS_LAST, DOWN_TIMES_BREAKS, PER_BREAK, TOP_BREAK,
    BREAK_RANK, PER_CHANGE, TOP_CHANGE, CHANGE_RANK, BURIED_KING, KING_AT_BASE, BASE_RANK, FREE_ACE,
    FREE_RANK, PER_CARD, RUN_SQUARED, KING_RUN, FIRST_BREAKS_COVERED, FIRST_BREAKS_OPEN, FIRST_CHANGES,
    ONE_RUN_COVERED, ONE_RUN_OPEN, LEANINGS
};
// What one unit of a leaning adds to each feature's plain weight.
static float leaning[LEANINGS][FEATURES];

static void set_up_leanings(void) {
    leaning[LIKES_EMPTY][EMPTY] = 3;
    EACH(down, 5) leaning[PER_TURN][TURNING + down] = 3;
    leaning[TURNS_LAST][TURNING] = 3;
    EACH(down, 6) EACH(breaks, 6) {
        if (breaks == 5 && down == 5) continue;
        int f = breaks == 5 ? TURNING + down : COVER + 5 * down + breaks;
        leaning[PER_DOWN][f] = down;
        leaning[DOWN_SQUARED][f] = down * down / 4.f;
        leaning[ANY_DOWN][f] = 2 * (down > 0);
        leaning[DOWN_TIMES_BREAKS][f] = down * (breaks % 5) / 4.f;
    }
    EACH(covered, 2) EACH(breaks, 5) EACH(changes, 6) {
        int f = MIX + (covered * 5 + breaks) * 6 + changes;
        leaning[covered ? FIRST_BREAKS_COVERED : FIRST_BREAKS_OPEN][f] = 3.f * breaks / (breaks + 1);
        leaning[FIRST_CHANGES][f] = 3.f * changes / (changes + 1);
        leaning[covered ? ONE_RUN_COVERED : ONE_RUN_OPEN][f] = 2 * (breaks + changes == 0);
    }
    EACH(rank, 13) {
        float high = (rank - 6) / 4.f;
        EACH(depth, 4) EACH(base, 4) {
            int f = HEAD + (depth * 4 + base) * 13 + rank, wrong = base == WRONG_RANK;
            if (base >= OTHER_SUIT) {
                leaning[wrong ? PER_BREAK : PER_CHANGE][f] = 1;
                leaning[wrong ? TOP_BREAK : TOP_CHANGE][f] = depth < 2;
                leaning[wrong ? BREAK_RANK : CHANGE_RANK][f] = high;
            }
            leaning[base == TABLE ? KING_AT_BASE : BURIED_KING][f] = 2 * (rank == 12);
            leaning[BASE_RANK][f] = (base == TABLE) * high;
        }
        leaning[FREE_ACE][TAIL + 13 + rank] = 2 * (rank == 0);
        leaning[FREE_RANK][TAIL + 13 + rank] = high;
        EACH(tail, rank + 1) {
            int f = SPAN + rank * 13 + tail, length = rank - tail + 1;
            leaning[PER_CARD][f] = length / 2.f;
            leaning[RUN_SQUARED][f] = length * length / 25.f;
            leaning[KING_RUN][f] = (rank == 12) * length / 3.f;
        }
    }
}

static void lean(Weights weights, const float *amounts, float times) {
    EACH(j, 2) EACH(k, LEANINGS) EACH(f, FEATURES)
        weights[f][PLAIN + j] += times * amounts[j * LEANINGS + k] * leaning[k][f];
}
