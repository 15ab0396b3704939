// The network of coach/judgement.py, in floating point, and how it learns.

#include <math.h>
#include <stdio.h>

// A row has two plain weights: one for when a card is about to turn, and one for when none is.
enum { SHARED = 64, SUITED = 16, PLAIN = SHARED + SUITED, ROW = PLAIN + 8, SUMS = SHARED + 4 * SUITED };
// Coarse weights, which related features share so that they learn from each other.
enum {
    ANY_TURNING = FEATURES, BY_DOWN, BY_BREAKS = BY_DOWN + 6, BY_CHANGES = BY_BREAKS + 5,
    BY_BASE = BY_CHANGES + 6, BY_PLACE = BY_BASE + 4, BY_BASE_HEAD = BY_PLACE + 16,
    BY_DEPTH_HEAD = BY_BASE_HEAD + 52, BY_END = BY_DEPTH_HEAD + 52, BY_TAIL = BY_END + 8,
    BY_LENGTH = BY_TAIL + 26, ROWS = BY_LENGTH + 13, SCALE = 1024
};
typedef float Weights[ROWS][ROW];
typedef struct { float hidden[SUMS], plain[2]; } __attribute__((aligned(32))) Sums;

// What is learnt is added to `start`. Games are played with a running average of it.
static Weights start, learnt, average, slope, momentum, spread, in_use;
static int coarse[FEATURES][4];
static float sign[SUMS];

static void set_up_network(void) {
#define SHARES(feature, ...) memcpy(coarse[feature], (int[4]){__VA_ARGS__}, sizeof coarse[0])
    EACH(j, SUMS) sign[j] = j % 2 ? -1 : 1;
    EACH(down, 5) SHARES(TURNING + down, ANY_TURNING, BY_DOWN + down);
    EACH(i, 6 * 5) SHARES(COVER + i, BY_DOWN + i / 5, BY_BREAKS + i % 5);
    EACH(i, 2 * 5 * 6) SHARES(MIX + i, BY_CHANGES + i % 6);
    EACH(rank, 13) {
        EACH(i, 16) SHARES(HEAD + i * 13 + rank, BY_PLACE + i, BY_BASE + i % 4,
                           BY_BASE_HEAD + i % 4 * 13 + rank, BY_DEPTH_HEAD + i / 4 * 13 + rank);
        EACH(i, 8) SHARES(TAIL + i * 13 + rank, BY_END + i, BY_TAIL + i % 2 * 13 + rank);
        EACH(tail, rank + 1) SHARES(SPAN + rank * 13 + tail, BY_LENGTH + rank - tail);
    }
}

// From random weights alone it never wins, and so never learns.
static void first_guess(uint64_t *state) {
    EACH(row, ROWS) EACH(j, PLAIN) learnt[row][j] = (chance(state) % 2001) / 1e5f - 0.01f;
    EACH(i, 6) learnt[i][PLAIN] = 8.5f - 0.65f * i, learnt[BY_DOWN + i][PLAIN] = -0.15f * i;
    EACH(i, 13) learnt[BY_LENGTH + i][PLAIN] = (i + 1) * (0.002f * (i + 1) - 0.03f);
    learnt[EMPTY][PLAIN] = 0.4f;
    learnt[BY_BASE + OTHER_SUIT][PLAIN] = -0.13f;
    learnt[BY_BASE + WRONG_RANK][PLAIN] = -0.18f;
    EACH(row, ROWS) learnt[row][PLAIN + 1] = learnt[row][PLAIN];
    memcpy(average, learnt, sizeof learnt);
}

static void use(Weights weights) {
    EACH(f, FEATURES) {
        EACH(j, ROW) in_use[f][j] = start[f][j] + weights[f][j];
        EACH(i, 4) if (coarse[f][i]) EACH(j, ROW) in_use[f][j] += weights[coarse[f][i]][j];
    }
}

// A file has a row of little-endian 16-bit numbers for each feature.
static int load(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return 0;
    EACH(f, FEATURES) EACH(j, PLAIN + 2) {
        int low = getc(file), high = getc(file);
        start[f][j] = (low + 256 * high - 0x8000) / (float)SCALE;
    }
    int whole = !feof(file) && getc(file) == EOF;
    fclose(file);
    return whole;
}

static int save(const char *path) {
    FILE *file = fopen(path, "wb");
    if (!file) return 0;
    use(average);
    EACH(f, FEATURES) EACH(j, PLAIN + 2) {
        int stored = lrintf(in_use[f][j] * SCALE) + 0x8000;
        putc(stored % 256, file), putc(stored / 256, file);
    }
    return !fclose(file);
}

static void add_features(Sums *restrict sums, const Feature *found, int count) {
    EACH(i, count) {
        const float *restrict row = in_use[found[i].number];
        EACH(j, SHARED) sums->hidden[j] += row[j];
        EACH(suit, 4) if (found[i].suit == suit || found[i].suit == NO_SUIT)
            EACH(j, SUITED) sums->hidden[SHARED + suit * SUITED + j] += row[SHARED + j];
        EACH(j, 2) sums->plain[j] += row[PLAIN + j];
    }
}

static void add_sums(Sums *restrict sums, const Sums *restrict more) {
    EACH(j, SUMS) sums->hidden[j] += more->hidden[j];
    EACH(j, 2) sums->plain[j] += more->plain[j];
}

static float log_odds(const Sums *sums, int resting) {
    float total = sums->plain[resting];
    EACH(j, SUMS) total += sign[j] * (sums->hidden[j] > 0 ? sums->hidden[j] : 0);
    return total;
}

// Notes how far the position's chance of a win is from `target`. Returns that chance.
static float correct(const Feature *found, int count, float target) {
    Sums sums = {0};
    int resting = 1;
    EACH(i, count) resting &= found[i].number < TURNING || found[i].number >= COVER;
    add_features(&sums, found, count);
    float win = 1 / (1 + expf(-log_odds(&sums, resting))), error = win - target, back[SUMS];
    EACH(j, SUMS) back[j] = sums.hidden[j] > 0 ? error * sign[j] : 0;
    EACH(i, count) {
        float *restrict row = slope[found[i].number];
        EACH(j, SHARED) row[j] += back[j];
        EACH(suit, 4) if (found[i].suit == suit || found[i].suit == NO_SUIT)
            EACH(j, SUITED) row[SHARED + j] += back[SHARED + suit * SUITED + j];
        EACH(j, 2) row[PLAIN + j] += error;
    }
    return win;
}

// One step of Adam. Fine weights decay, so that what can be said coarsely is.
static void improve(float rate) {
    static long steps;
    steps++;
    EACH(f, FEATURES) EACH(i, 4) if (coarse[f][i]) EACH(j, ROW) slope[coarse[f][i]][j] += slope[f][j];
    float step = rate * sqrtf(1 - powf(0.999f, steps)) * fminf(1, steps / 1000.f);
    EACH(row, ROWS) {
        float keep = row < FEATURES && coarse[row][0] ? 1 - 0.1f * rate : 1;
        EACH(j, ROW) {
            float now = slope[row][j], *weight = &learnt[row][j];
            slope[row][j] = 0;
            momentum[row][j] += 0.1f * (now - momentum[row][j]);
            spread[row][j] += 0.001f * (now * now - spread[row][j]);
            *weight = *weight * keep - step * momentum[row][j] / (sqrtf(spread[row][j]) + 0.05f);
            average[row][j] += 0.002f * (*weight - average[row][j]);
        }
    }
}
