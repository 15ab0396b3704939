// The rules, and a column as coach/shape.py describes it.

#include <stdint.h>
#include <string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define EACH(i, count) for (int i = 0; i < (count); i++)

// A card is its rank plus 16 times its suit. 0 is a card that can't be seen.
typedef struct { uint8_t size, down, cards[94]; } Column;
typedef struct { Column columns[10]; uint8_t stock[50]; int rows, finished; } Table;
typedef struct { int16_t number, suit; } Feature;

enum {
    EMPTY = 6, TURNING = EMPTY + 1, COVER = TURNING + 5, MIX = COVER + 6 * 5,
    HEAD = MIX + 2 * 5 * 6, TAIL = HEAD + 4 * 4 * 13, SPAN = TAIL + 4 * 2 * 13,
    FEATURES = SPAN + 13 * 13, NO_SUIT = -1, MOST_FEATURES = 3 * 104 + 21
};
enum { TABLE, FACE_DOWN, OTHER_SUIT, WRONG_RANK };

static uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 31) * 0x9e3779b97f4a7c15u;
    x = (x ^ x >> 29) * 0xd6e8feb86659fd93u;
    return x ^ x >> 32;
}

static uint64_t chance(uint64_t *state) { return scramble(++*state); }

static int run_length(const Column *c) {
    const uint8_t *last = c->cards + c->size - 1;
    int run = 0;
    while (run < c->size - c->down && *last && last[-run] == *last + run) run++;
    return run;
}

// Turns up the last card and removes finished runs. Returns how many.
static int settle(Column *c) {
    for (int finished = 0;; finished++, c->size -= 13) {
        if (c->down >= c->size) c->down = c->size ? c->size - 1 : 0;
        if (run_length(c) < 13) return finished;
    }
}

static void put(Column *c, const uint8_t *cards, int count) {
    memcpy(c->cards + c->size, cards, count);
    c->size += count;
}

static Table shuffled(int suits, uint64_t *state) {
    uint8_t pack[104], *next = pack;
    EACH(i, 104) {
        int other = chance(state) % (i + 1);
        pack[i] = other < i ? pack[other] : 0;
        pack[other] = 1 + i % 13 + 16 * (i / 13 % suits);
    }
    Table table = {.rows = 5};
    EACH(i, 10) {
        table.columns[i].down = i < 4 ? 5 : 4;
        put(&table.columns[i], next, table.columns[i].down + 1);
        next += table.columns[i].size;
    }
    memcpy(table.stock, next, 50);
    return table;
}

static void move(Table *table, int source, int target, int count) {
    Column *from = &table->columns[source], *to = &table->columns[target];
    from->size -= count;
    put(to, from->cards + from->size, count);
    table->finished += settle(from) + settle(to);
}

static void deal(Table *table) {
    table->rows--;
    EACH(i, 10) {
        put(&table->columns[i], table->stock + 10 * table->rows + i, 1);
        table->finished += settle(&table->columns[i]);
    }
}

static int face_down(const Table *table) {
    int count = 0;
    EACH(i, 10) count += table->columns[i].down;
    return count;
}

// Returns how many it wrote.
static int features(const Column *c, Feature *found) {
    const uint8_t *cards = c->cards;
    int n = 0, breaks = 0, changes = 0, ends_sequence = 1;
    if (!c->size || !cards[c->size - 1]) {
        found[0] = (Feature){c->size ? TURNING + MIN(c->down, 4) : EMPTY, NO_SUIT};
        return 1;
    }
    for (int last = c->size - 1, first; last >= c->down; last = first - 1) {
        for (first = last; first > c->down && cards[first - 1] == cards[first] + 1;) first--;
        int suit = cards[first] / 16, head = cards[first] % 16 - 1, tail = head - (last - first);
        int base = first == c->down ? (c->down ? FACE_DOWN : TABLE)
                 : cards[first - 1] % 16 == head + 2 ? OTHER_SUIT : WRONG_RANK;
        int depth = breaks ? MIN(breaks + 1, 3) : changes > 0;
        found[n++] = (Feature){HEAD + (depth * 4 + base) * 13 + head, suit};
        found[n++] = (Feature){TAIL + (depth * 2 + ends_sequence) * 13 + tail, suit};
        found[n++] = (Feature){SPAN + head * 13 + tail, suit};
        ends_sequence = base == WRONG_RANK;
        breaks += ends_sequence;
        changes += base == OTHER_SUIT;
    }
    found[n++] = (Feature){COVER + MIN(c->down, 5) * 5 + MIN(breaks, 4), NO_SUIT};
    found[n++] = (Feature){MIX + ((c->down > 0) * 5 + MIN(breaks, 4)) * 6 + MIN(changes, 5), NO_SUIT};
    return n;
}

static int disorder(const Column *c) {
    if (!c->size) return 0;
    int run = 1, cost = 10 * c->size + (c->down ? 0 : 33);
    int buried_king = c->down && c->cards[c->down] % 16 == 13;
    for (int i = c->down + 1; i < c->size; i++) {
        int above = c->cards[i - 1], card = c->cards[i];
        if (above == card + 1) {
            cost -= 2 * run++ - 1;
        } else {
            cost += ((above - card) & 15) == 1 ? 48 : 35;
            buried_king |= card % 16 == 13;
            run = 1;
        }
    }
    return cost + 29 * buried_king;
}
