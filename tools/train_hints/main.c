// Trains a hint network by self-play. docs/performance.md has the method and the commands.

#include <stdlib.h>
#include <time.h>

#include "table.h"
#include "network.h"
#include "leanings.h"
#include "search.h"

enum { MOST_ENDS = 160, GAMES_KEPT = 40000, REPLAYS = 4 };
// How much of a position's target comes from further on than the next position.
static const float LAMBDA = 0.3f;

// The position at the end of each line that was played.
typedef struct { int ends, from[MOST_ENDS + 1]; Feature *features; float reward; } Game;
static Game games[GAMES_KEPT];

static void follow(Table *table, const Node *end) {
    if (!end->before) return;
    follow(table, end->before);
    move(table, end->source, end->target, end->count);
}

static int describe(const Node *end, int rows, Feature *found) {
    int count = 1;
    found[0] = (Feature){rows, NO_SUIT};
    EACH(i, 10) count += features(&end->piles[i]->column, found + count);
    return count;
}

// It follows each line to its end, where the game itself looks again after every move.
static int play(Table table, int budget, Game *game) {
    static Feature found[MOST_ENDS * MOST_FEATURES];
    game->ends = 0;
    while (game->ends < MOST_ENDS) {
        int hidden = face_down(&table), *from = &game->from[game->ends];
        Node *end = search(&table, table.rows ? budget : 2 * budget);
        follow(&table, end);
        if (table.finished == 8 || (!end->before && !table.rows)) break;
        int turned = face_down(&table) < hidden;
        if (table.rows && !turned && end->before && queued) continue;
        from[1] = from[0] + describe(end, table.rows, found + from[0]);
        game->ends++;
        if (table.rows && !turned) deal(&table);
    }
    size_t size = game->from[game->ends] * sizeof(Feature);
    game->features = memcpy(realloc(game->features, size), found, size);
    // A lost game earns a little for getting far, or four suits would teach too slowly.
    float progress = table.finished / 16.f + (44 - face_down(&table)) / 88.f;
    game->reward = table.finished == 8 ? 1 : 0.2f * progress;
    return table.finished == 8;
}

static void study(const Game *game) {
    float target = game->reward;
    for (int i = game->ends - 1; i >= 0; i--) {
        float win = correct(game->features + game->from[i], game->from[i + 1] - game->from[i], target);
        target = LAMBDA * target + (1 - LAMBDA) * win;
    }
}

static int budget;
static uint64_t state;

// Each of these is given the number of games so far, and returns the share that it won.

static float learn(int played, float rate) {
    Game *game = &games[played % GAMES_KEPT];
    use(average);
    int won = play(shuffled(suits, &state), budget, game);
    use(learnt);
    study(game);
    EACH(i, MIN(REPLAYS, played / 500)) study(&games[chance(&state) % MIN(played, GAMES_KEPT)]);
    if (played % 2) improve(rate);
    return won;
}

// Plays one deal leaning a random way and the opposite way, and moves towards the better.
static float tilt(int played, float rate) {
    // Most deals end the same either way, so those that did not are played again.
    static Table telling[GAMES_KEPT];
    static int kept;
    int fresh = kept < 200 || played % 3 == 0;
    Table table = fresh ? shuffled(suits, &state) : telling[chance(&state) % kept];
    float way[2 * LEANINGS], won = 0;
    EACH(k, 2 * LEANINGS) way[k] = chance(&state) % 2 ? 0.03f : -0.03f;
    EACH(side, 2) {
        use(average);
        lean(in_use, way, side ? -1 : 1);
        won += play(table, budget, &games[side]) / 2.f;
    }
    if (fresh && won == 0.5f && kept < GAMES_KEPT) telling[kept++] = table;
    lean(start, way, rate * (games[0].reward - games[1].reward));
    return won;
}

static float measure(int played, float rate) {
    use(average);
    return play(shuffled(suits, &state), budget, games);
}

static int refuse(const char *why) {
    fprintf(stderr, "%s\nusage: train_hints learn|tilt SUITS BUDGET DEALS FROM TO RATE\n"
                    "       train_hints measure SUITS BUDGET DEALS FROM\n", why);
    return 2;
}

int main(int count, char **words) {
    float (*step)(int, float) = count == 6 && !strcmp(words[1], "measure") ? measure
                              : count == 8 && !strcmp(words[1], "learn") ? learn
                              : count == 8 && !strcmp(words[1], "tilt") ? tilt : NULL;
    if (!step) return refuse("FROM and TO are networks' files. FROM may be - to begin anew.");
    suits = atoi(words[2]), budget = atoi(words[3]);
    if (suits != 1 && suits != 2 && suits != 4) return refuse("SUITS is 1, 2 or 4.");
    if (budget < 1 || budget > MOST_BUDGET) return refuse("BUDGET is from 1 to 20000.");
    // Its own shuffles, so that every numbered deal stays fresh. Measuring always uses the same.
    state = step == measure ? 0 : scramble(time(NULL));
    set_up_network();
    set_up_leanings();
    if (!strcmp(words[5], "-")) first_guess(&state);
    else if (!load(words[5])) return refuse("FROM is not a network.");
    int deals = atoi(words[4]), reported = 0;
    double won = 0, rate = step == measure ? 0 : atof(words[7]);
    for (int played = 1; played <= deals; played++) {
        won += step(played - 1, rate * (1 - 0.9 * played / deals));
        if (played % 5000 && played < deals) continue;
        printf("%d deals: %.1f%% won\n", played, 100 * won / (played - reported));
        fflush(stdout);
        won = 0, reported = played;
        if (step != measure && !save(words[6])) return refuse("TO can't be written.");
    }
}
