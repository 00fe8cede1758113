/* Drives every entry point on random boards of every size, for the sanitizers to watch. It also
   checks each build of the vector code against the scalar engine and against the other builds. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "kernel/overlap.h"
#include "kernel/restrict.h"
#include "kernel/rollout.h"
#include "tetris/tetris.h"

#define CHECK(condition)                                              \
    do {                                                              \
        if (!(condition)) {                                           \
            fprintf(stderr, "line %d: %s\n", __LINE__, #condition);   \
            exit(1);                                                  \
        }                                                             \
    } while (0)

#include "mln.inc"
#include "lanes.inc"
#include "bitsets.inc"
#include "search.inc"

enum { STATES = 30, AFTER = TETRIS_TABLE_SIZE, FREE = 2 * TETRIS_TABLE_SIZE, EPISODES = 25 };

static int below(rrl_rng *rng, int limit) { return (int)(rrl_rng_next(rng) * limit); }

#include "worlds.inc"

static tetris_state random_state(rrl_rng *rng, int width, int height) {
    tetris_state state = {.piece = (uint16_t)below(rng, TETRIS_PIECES)};
    int level = below(rng, height + 1), shaft = below(rng, width);
    for (int c = 0; c < width; c++)
        for (int r = 0; c != shaft && r < level; r++)
            state.columns[c] |= (uint32_t)(below(rng, 12) > 0) << r;
    return state;
}

/* Its total is 1000 * lines - the sum of heights, and a split and a term that cancel. */
static const rrl_constant constants[] = {{FREE, 0, 1}};
static const rrl_operation operations[] = {
    {RRL_MINIMUM, 0, ROW_KIND, FREE + 1, {AFTER + AT_row_cells, 1}, {FREE, 0}, {FREE, 0}},
    {RRL_EQUAL, 0, ROW_KIND, FREE + 33, {FREE + 1, 1}, {FREE, 0}, {FREE, 0}}};
static const rrl_split splits[] = {{ROW_KIND, 0, 1, -1, 3, {AFTER + AT_row, 1}},
                                   {ROW_KIND, 1, 0, 0, 4, {AFTER + AT_row_cells, 1}}};
static const rrl_term terms[] = {{0, 0, 1000, 1, {AFTER + AT_lines_cleared, 0}},
                                 {COLUMN_KIND, 0, -3, 3, {AFTER + AT_height, 1}},
                                 {ROW_KIND, 0, 7, 1, {FREE + 33, 1}}};
static const rrl_program program = {{~0u, ~0u}, FREE + 65,  3,      1,    2, 2, 3,
                                    constants,  operations, splits, terms};

static int scalar_total(const rrl_world *world, tetris_state state, int32_t action) {
    double lines;
    CHECK(rrl_move(world, &state, &action, 1, &lines) == 0);
    int total = 1000 * (int)lines;
    for (int c = 0; c < TETRIS_MAX_WIDTH; c++) total -= tetris_column_height(state.columns[c]);
    return total;
}

static void check_best(rrl_machine *machine, const tetris_state *states) {
    int32_t counts[STATES], actions[STATES], values[STATES];
    CHECK(rrl_count_actions(machine->world, states, STATES, counts) == 0);
    CHECK(rrl_machine_best(machine, states, STATES, 1, actions, values) == 0);
    for (int i = 0; i < STATES; i++) {
        int best = -1, highest = 0;
        for (int action = 0; action < counts[i]; action++) {
            int total = scalar_total(machine->world, states[i], action);
            if (best < 0 || total > highest) best = action, highest = total;
        }
        CHECK(actions[i] == best && values[i] == highest);
    }
    rrl_probe probe = {0, 0, AT_max_height};
    int8_t row[RRL_MAX_WIDTH];
    CHECK(rrl_machine_probe(machine, states, actions, STATES, &probe, 1, row) == 0);
    actions[0] = counts[0];
    CHECK(rrl_machine_values(machine, states, actions, STATES, values) == -1);
}

static double play(rrl_machine *machine) {
    double returns[EPISODES] = {0}, total = 0;
    int64_t steps[EPISODES] = {0};
    uint8_t finished[EPISODES] = {0};
    tetris_state endings[2];
    rrl_rollout *rollout =
        rrl_rollout_new(machine, &(rrl_episode_batch){.seed = 1, .episodes = EPISODES, .returns = returns, .steps = steps,
                                              .finished = finished, .endings = endings, .kept = 2});
    rrl_rollout_advance(rollout, 300);
    rrl_rollout_free(rollout);
    for (int i = 0; i < EPISODES; i++) total += (i + 1) * (returns[i] + (double)steps[i]);
    return total;
}

/* Forbids every move that clears a line. */
static void check_restricted(const rrl_world *world, const tetris_state *states, int isa) {
    rrl_program ban = {.needs = {0, ~0u}, .vectors = FREE, .masks = 1, .term_count = 1, .terms = terms};
    rrl_machine *judge = rrl_machine_new(world, &ban, isa);
    rrl_world *restricted = rrl_restrict(judge);
    rrl_machine *machine = rrl_machine_new(restricted, &program, isa);
    int32_t actions[STATES], values[STATES];
    CHECK(rrl_machine_best(machine, states, STATES, 1, actions, values) == 0);
    for (int i = 0; i < STATES; i++)
        CHECK(actions[i] < 0 || (values[i] <= 0 && values[i] == scalar_total(restricted, states[i], actions[i])));
    rrl_machine_free(machine);
    rrl_restricted_free(restricted);
    rrl_machine_free(judge);
}

static void check_overlaps(rrl_rng *rng) {
    enum { OBJECTS = 70, WORDS = 37 };
    static uint64_t a[OBJECTS * WORDS], b[OBJECTS * WORDS];
    static float counts[64 * WORDS];
    for (int i = 0; i < OBJECTS * WORDS; i++) {
        rrl_rng_next(rng);
        a[i] = rng->words[0] | rng->words[1], b[i] = rng->words[2] | rng->words[1];
    }
    rrl_count_overlaps((const uint64_t *[]){a}, (const uint64_t *[]){b}, 1, OBJECTS, WORDS, counts);
    for (int i = 0; i < 64 * WORDS; i++) {
        int expected = 0;
        for (int at = i / 64; at < OBJECTS * WORDS; at += WORDS) expected += (a[at] & b[at]) >> i % 64 & 1;
        CHECK(counts[i] == (float)expected);
    }
}

/* Every third width. The first round has both extremes. */
static void check_boards(rrl_rng rng, int round) {
    for (int width = 4 + round % 3; width <= 16; width += 3) {
        for (int height = 4 + width % 2; height <= 32; height += 4) {
            rrl_world *world = tetris_new(width, height, height % 3 ? 0 : 1 + width / 4);
            tetris_state states[STATES];
            for (int i = 0; i < STATES; i++) states[i] = random_state(&rng, width, height);
            double played = -1;
            for (int isa = 0; isa < RRL_ISA_COUNT; isa++) {
                if (!rrl_isa_supported(isa)) continue;
                rrl_machine *machine = rrl_machine_new(world, &program, isa);
                CHECK(machine);
                check_best(machine, states);
                if (height % 8 < 2) check_restricted(world, states, isa);
                double total = play(machine);
                CHECK(played < 0 || total == played);
                played = total;
                rrl_machine_free(machine);
            }
            rrl_program outside = program;
            outside.vectors = FREE + 33 + height - 1;
            CHECK(!rrl_machine_new(world, &outside, RRL_PORTABLE));
            tetris_free(world);
        }
    }
    CHECK(!tetris_new(3, 10, 0) && !tetris_new(10, 33, 0) && !tetris_new(10, 10, 65));
}

/* Given a number of seconds, it goes on with other seeds for that long. */
int main(int count, char **arguments) {
    uint64_t rounds = 0;
    do {
        rrl_rng rng;
        rrl_rng_seed(&rng, rounds + 1, 2, 3);
        check_boards(rng, (int)rounds++);
        check_overlaps(&rng);
        check_mln(&rng);
        for (int i = 0; i < 5; i++) check_lanes(&rng);
        check_bitsets(&rng);
        for (int i = 0; i < 300; i++) check_search(&rng);
        for (int i = 0; i < 10; i++) check_worlds(&rng);
    } while (count > 1 && clock() < atof(arguments[1]) * CLOCKS_PER_SEC);
    printf("C: %d rounds checked\n", (int)rounds);
    return 0;
}
