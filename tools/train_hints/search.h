// The search of coach/lines.py, with the choice that coach/hints.py makes among its lines.

enum { MOST_BUDGET = 20000, ROOM = 8 * MOST_BUDGET, SLOTS = 1 << 18 };
enum { SEEING = 3, BLIND = 1 };
static const int QUEUE_STEP[] = {[1] = 25, [2] = 13, [4] = 7};
static int suits;
static const float VALUE_STEP = 14.f / SCALE, WON = 1000, TURNS_A_CARD = 100, JOIN_LEFT_UNMADE = 20;

typedef struct Pile {
    Sums sums;
    Column column;
    uint64_t name, key;
    int rank, run, cost, summed;
    struct Pile *rest[13];
} Pile;
typedef struct Node {
    Pile *piles[10];
    struct Node *before;
    uint64_t key;
    int cost, depth, turned, source, target, count;
} Node;
typedef struct { uint64_t key; uint32_t search, value; } Slot;

static Pile piles[ROOM];
static Node nodes[ROOM], *queue[ROOM];
static Slot pile_slots[SLOTS], depth_slots[SLOTS];
static int pile_count, node_count, queued;
static uint32_t this_search, mask;

static Slot *slot(Slot *slots, uint64_t key) {
    uint32_t i = key >> 20 & mask;
    while (slots[i].search == this_search && slots[i].key != key) i = (i + 1) & mask;
    return &slots[i];
}

// A column's name is the sum of this over its cards.
static uint64_t part(const uint8_t *cards, int place, int count) {
    uint64_t name = 0;
    EACH(i, count) name += scramble(64 * (place + i + 1) + cards[i]);
    return name;
}

// The first `keep` cards of a column, and `count` more.
static Pile *pile(uint64_t name, const Column *from, int keep, const uint8_t *more, int count) {
    Slot *known = slot(pile_slots, name);
    if (known->search == this_search) return &piles[known->value];
    *known = (Slot){name, this_search, pile_count};
    Pile *p = &piles[pile_count++];
    Column *c = &p->column;
    *c = *from, c->size = keep;
    put(c, more, count);
    p->name = settle(c) ? part(c->cards, 0, c->size) : name;
    p->key = scramble(p->name);
    p->rank = c->size ? c->cards[c->size - 1] % 16 : 0;
    p->run = run_length(c), p->cost = disorder(c), p->summed = 0, p->rest[0] = NULL;
    return p;
}

static float worth(const Node *node, const Sums *rows) {
    Sums sums = *rows;
    EACH(i, 10) {
        Pile *p = node->piles[i];
        if (!p->summed) {
            Feature found[MOST_FEATURES];
            p->sums = (Sums){0}, p->summed = 1;
            add_features(&p->sums, found, features(&p->column, found));
        }
        add_sums(&sums, &p->sums);
    }
    return log_odds(&sums, !node->turned) - VALUE_STEP * node->depth;
}

static int can_join(Pile **p) {
    uint64_t free = 0, wanted = 0;
    EACH(i, 10) if (p[i]->run) {
        int last = p[i]->column.cards[p[i]->column.size - 1];
        free |= 1ull << last, wanted |= 1ull << (last + p[i]->run);
    }
    return (free & wanted) != 0;
}

static void push(Node *node) {
    int i = queued++;
    for (; i && queue[(i - 1) / 2]->cost > node->cost; i = (i - 1) / 2) queue[i] = queue[(i - 1) / 2];
    queue[i] = node;
}

static Node *pop(void) {
    Node *first = queue[0], *last = queue[--queued];
    int i = 0;
    for (int child; (child = 2 * i + 1) < queued; queue[i] = queue[child], i = child) {
        child += child + 1 < queued && queue[child + 1]->cost < queue[child]->cost;
        if (queue[child]->cost >= last->cost) break;
    }
    queue[i] = last;
    return first;
}

// The position after a move, or NULL if it has been reached as quickly before.
static Node *after(Node *node, int source, int target, int count) {
    Pile *from = node->piles[source], *onto = node->piles[target], *rest = from->rest[count - 1];
    const uint8_t *cards = from->column.cards + from->column.size - count;
    int size = onto->column.size;
    Pile *more = pile(onto->name + part(cards, size, count), &onto->column, size, cards, count);
    uint64_t key = node->key - from->key - onto->key + rest->key + more->key;
    Slot *known = slot(depth_slots, key);
    int step = node->turned ? BLIND : SEEING;
    if (known->search == this_search && (int)known->value <= node->depth + step) return NULL;
    *known = (Slot){key, this_search, node->depth + step};
    Node *next = &nodes[node_count++];
    *next = *node;
    next->piles[source] = rest, next->piles[target] = more, next->before = node, next->key = key;
    int turned = from->column.down - rest->column.down + onto->column.down - more->column.down;
    next->cost += QUEUE_STEP[suits] * step + rest->cost + more->cost - from->cost - onto->cost;
    next->depth += step, next->turned += turned;
    next->source = source, next->target = target, next->count = count;
    return next;
}

static int soundness(const Node *node) {
    if (node->before != nodes || !nodes->piles[node->target]->rank) return 0;
    const Column *from = &nodes->piles[node->source]->column;
    if (!from->down || node->count < from->size - from->down) return 0;
    return 100 * (node->piles[node->target]->run != node->count) + from->down;
}

static int fits_plan(const Node *move, const Node *end) {
    for (; end->before != nodes; end = end->before)
        if (end->source == move->source && end->target == move->target) return 1;
    return end->source == move->source || end->target == move->target;
}

// Play stops at the first card turned.
static Node *chosen(Node *plan) {
    Node *end = plan;
    while (end->before && end->before->turned) end = end->before;
    for (Node *n = nodes + 1; soundness(end) && n < nodes + node_count && n->before == nodes; n++)
        if (soundness(n) > soundness(end) && fits_plan(n, plan)) end = n;
    return end;
}

static void begin(const Table *table, int budget) {
    this_search++, pile_count = queued = 0, node_count = 1;
    for (mask = 1023; mask < 3u * budget + 600;) mask = 2 * mask + 1;
    *nodes = (Node){0};
    EACH(i, 10) {
        Column seen = table->columns[i];
        memset(seen.cards, 0, seen.down);
        nodes->piles[i] = pile(part(seen.cards, 0, seen.size), &seen, seen.size, seen.cards, 0);
        nodes->key += nodes->piles[i]->key;
    }
    *slot(depth_slots, nodes->key) = (Slot){nodes->key, this_search, 0};
    push(nodes);
}

// The end of the best line. `queued` stays above 0 if the budget cut the search short.
static Node *search(const Table *table, int budget) {
    Sums rows = {0};
    add_features(&rows, &(Feature){table->rows, NO_SUIT}, 1);
    begin(table, budget);
    Node *best = nodes;
    float best_value = -WON;
    while (queued && budget > 0) {
        Node *node = pop();
        if ((int)slot(depth_slots, node->key)->value < node->depth) continue;
        unsigned by_rank[16] = {0}, empty = 0;
        EACH(i, 10) by_rank[node->piles[i]->rank] |= 1 << i, empty |= !node->piles[i]->column.size << i;
        if (empty == 1023 && !table->rows) return node;
        // With a card to turn, no place to stop and deal can be the best.
        if (node->turned || best_value < TURNS_A_CARD / 2) {
            float value = worth(node, &rows);
            value += node->turned ? TURNS_A_CARD : -JOIN_LEFT_UNMADE * can_join(node->piles);
            if (value > best_value) best = node, best_value = value;
        }
        budget -= 3;
        EACH(source, 10) {
            Pile *p = node->piles[source];
            const Column *c = &p->column;
            if (!p->rest[0]) EACH(i, p->run) {
                int keep = c->size - i - 1;
                p->rest[i] = pile(p->name - part(c->cards + keep, keep, i + 1), c, keep, c->cards, 0);
            }
            for (int count = 1; count <= p->run; count++) {
                unsigned targets = by_rank[p->rank + count];
                if (count == p->run && count < c->size) targets |= empty & -empty;
                for (; targets; targets &= targets - 1, budget--) {
                    Node *next = after(node, source, __builtin_ctz(targets), count);
                    if (next) push(next);
                    if (next && next->turned > node->turned) {
                        float value = worth(next, &rows) + TURNS_A_CARD;
                        if (value > best_value) best = next, best_value = value;
                    }
                }
            }
        }
    }
    return chosen(best);
}
