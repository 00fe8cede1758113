/* The bitsets engine: a transitive closure against Warshall's algorithm, and random programs, which
   must stay in bounds if they pass the checks. */
#include "bitsets/draft.h"
#include "bitsets/internal.h"
#include "bitsets/play.h"
#include "bitsets/race.h"

enum { SET_NODES = 24, SET_LOOKUPS = 16, SET_WORDS = 64, SET_REGISTERS = BITSETS_MAX_ARITY + 8 };

static int set_below(rrl_rng *rng, int limit) { return (int)(rrl_rng_next(rng) * limit); }

/* Three fluents, a view, a fixpoint, a closure and a reach. Words 0 to 4 give the indexes' orders,
   and words 5 to 7 the computed relations. */
static const bitsets_index set_indexes[] = {
    {0, 0, -1, -1}, {1, 0, -1, -1}, {1, 3, -1, -1}, {2, 0, -1, -1}, {3, 0, -1, -1},
    {4, 0, -1, -1}, {5, 0, 1, -1},  {5, 3, 2, -1},  {6, 0, 2, 0},
};
static const bitsets_relation set_relations[] = {
    {BITSETS_STORED, 1, 0, 1, 0, 0, 5, 3, 0, 0, 0, 0},
    {BITSETS_STORED, 2, 1, 2, 0, 1, 5, 3, 1, 0, 0, 0},
    {BITSETS_STORED, 3, 3, 1, 0, 2, 5, 1, 2, 0, 0, 0},
    {BITSETS_STORED, 1, 4, 1, 0, 3, 0, 0, 3, 0, 0, 0},
    {BITSETS_FIXPOINT, 2, 5, 1, 0, 4, 0, 0, 4, 0, 0, 3},
    {BITSETS_CLOSURE, 2, 6, 2, 0, 0, 0, 0, 5, 0, 0, 0},
    {BITSETS_REACH, 1, 8, 1, 0, 0, 0, 0, 6, 0, 0, 0},
};

static bitsets_program set_program(const int32_t *words) {
    return (bitsets_program){.indexes = set_indexes, .index_count = 9, .words = words,
                             .word_count = SET_WORDS, .relations = set_relations,
                             .relation_count = 7, .fluents = 3, .registers = SET_REGISTERS};
}

static void check_closure(rrl_rng *rng, int objects) {
    enum { MOST = 150, EDGES = 90 };
    static const int32_t words[SET_WORDS] = {0, 1, 2, 1, 0, 4, 5, 6};
    static const bitsets_lookup lookups[] = {{6, 0, 0}, {6, 1, 0}};
    static const bitsets_node nodes[] = {{.operation = BITSETS_FAIL},
                                         {.operation = BITSETS_EMIT, .count = 2},
                                         {BITSETS_BIND, 1, 1, 0, 1, 1, 1, 0},
                                         {BITSETS_BIND, 0, 1, 0, 0, 1, 2, 0}};
    bitsets_program program = set_program(words);
    program.nodes = nodes, program.node_count = 4;
    program.lookups = lookups, program.lookup_count = 2;
    CHECK(bitsets_verify(&program));
    bitsets_state *s =
        bitsets_new(&program, &(bitsets_universe){objects, NULL, NULL, 0, 0, 1 << 26, 1 << 24});
    int32_t edges[3 * EDGES];
    for (int round = 0; round < 2; round++) {
        char path[MOST][MOST] = {{0}};
        for (int32_t *edge = edges; edge < edges + 3 * EDGES; edge += 3) {
            edge[0] = 1, edge[1] = set_below(rng, objects), edge[2] = set_below(rng, objects);
            path[edge[1]][edge[2]] ^= 1;
        }
        for (int by = 0; by < objects; by++)
            for (int from = 0; from < objects; from++)
                for (int to = 0; path[from][by] && to < objects; to++) path[from][to] |= path[by][to];
        CHECK(!bitsets_go_to(s, edges, 3 * EDGES) && !bitsets_run(s, 3, NULL, 0, INT64_MAX));
        const bitsets_record *record = bitsets_record_of(s);
        int64_t at = 0;
        for (int from = 0; from < objects; from++)
            for (int to = 0; to < objects; at += 5 * path[from][to++])
                CHECK(!path[from][to] || (at < record->output_size && record->output[at + 3] == from &&
                                          record->output[at + 4] == to));
        CHECK(at == record->output_size);
    }
    CHECK(bitsets_load(s, (int32_t[]){1, 0, objects}, 3) == BITSETS_BAD_INPUT);
    bitsets_free(s);
}

/* Draws each node again until the program passes the checks. */
static void draw_nodes(rrl_rng *rng, bitsets_program *program, bitsets_node *nodes) {
    for (int i = 2; i < SET_NODES; i++) {
        program->node_count = i + 1;
        int operation = BITSETS_BIND + set_below(rng, BITSETS_OPERATIONS - BITSETS_BIND);
        int tries = 0;
        do {
            nodes[i] = (bitsets_node){tries++ < 30 ? operation : BITSETS_EITHER,
                                      set_below(rng, 8), set_below(rng, 4), set_below(rng, 8),
                                      set_below(rng, SET_LOOKUPS + 1) - 1, set_below(rng, 4),
                                      i - 1 - set_below(rng, 2), set_below(rng, i + 1)};
        } while (!bitsets_verify(program));
    }
}

/* Joins random literals, and races a list of whichever nodes come of it. */
static void check_draft(rrl_rng *rng, bitsets_program program, const bitsets_universe *universe,
                        const int32_t *facts, int32_t size) {
    program.registers += BITSETS_MAX_VARIABLES;
    bitsets_draft *draft = bitsets_draft_new(&program, SET_REGISTERS);
    CHECK(draft && !bitsets_draft_new(&program, SET_REGISTERS + 1));
    int32_t nodes[8], count = 0;
    for (int tries = 0; count < 8; tries++) {
        int32_t words[24], length = 0, order[] = {SET_REGISTERS + set_below(rng, 3)};
        while (length < 20 && (!length || set_below(rng, 3))) {
            int32_t relation = words[length++] = set_below(rng, 10) - 3;
            int32_t arity = relation >= 0 && set_below(rng, 20) ? set_relations[relation].arity : 2;
            words[length++] = set_below(rng, 4) > 0, words[length++] = arity;
            while (arity-- && length < 24) words[length++] = SET_REGISTERS - 1 + set_below(rng, 5);
        }
        int32_t then = set_below(rng, SET_NODES), given = set_below(rng, 4);
        int32_t node = bitsets_draft_join(draft, words, length, (uint64_t)given, order, set_below(rng, 2), then);
        if (node >= 0 || tries > 200) nodes[count++] = node >= 0 ? bitsets_draft_first(draft, node, then, 0) : then;
    }
    bitsets_state *s = bitsets_new(bitsets_draft_program(draft), universe);
    if (s && !bitsets_load(s, facts, size)) {
        bitsets_rule rules[] = {{0, nodes[0], nodes[1], nodes[2], 0}, {0, 1, 1, nodes[3], 1}, {-1, nodes[4], 0, 0, 0}};
        bitsets_graph graph = {set_below(rng, 2), nodes[5], nodes[6], nodes[7]};
        bitsets_list list = {rules, &graph, 3, 1, SET_REGISTERS};
        bitsets_trial trial = {s, facts, NULL, size, 0, 10, set_below(rng, 2)};
        bitsets_course course = {&trial, (int32_t[]){0}, 1, 0, 0, *rng};
        bitsets_outcome first, second;
        /* Sometimes the list finds no memory for its routes, and the race must still be safe. */
        if (!set_below(rng, 4)) s->memory = s->bytes, s->bytes_left = 0;
        bitsets_play_course(&course, &list, &first);
        bitsets_race(&course, &list, &second, &first, 0, -1);
        bitsets_wander(&course, &list, 0, 2, 3), bitsets_propose(s, set_below(rng, 4));
        CHECK(first.steps <= 10 && bitsets_usual_cost(&course, 0) > 0);
    }
    bitsets_free(s), bitsets_draft_free(draft);
}

static void check_random_program(rrl_rng *rng, int objects) {
    int32_t words[SET_WORDS] = {0, 1, 2, 1, 0, 4, 5, 6}, facts[160], size = 0;
    for (int i = 8; i < SET_WORDS; i++) words[i] = set_below(rng, 8);
    bitsets_lookup lookups[SET_LOOKUPS];
    for (int i = 0; i < SET_LOOKUPS; i++) {
        int index = set_below(rng, 10) - 1;
        int depth = index < 0 ? 1 : set_below(rng, set_relations[set_indexes[index].relation].arity);
        lookups[i] = (bitsets_lookup){index, depth, set_below(rng, SET_WORDS - 2)};
    }
    bitsets_node nodes[SET_NODES] = {{.operation = BITSETS_FAIL}, {.operation = BITSETS_ACCEPT}};
    bitsets_kind kinds[] = {{0, 1}, {2, 1}, {1, 1}};
    bitsets_program program = set_program(words);
    program.nodes = nodes, program.lookups = lookups, program.lookup_count = SET_LOOKUPS;
    program.kinds = kinds, program.kind_count = 3, program.reward = SET_REGISTERS - 1;
    draw_nodes(rng, &program, nodes);
    bitsets_relation relations[7];
    program.relations = memcpy(relations, set_relations, sizeof relations);
    relations[set_below(rng, 5)].trigger = set_below(rng, SET_NODES);
    relations[4].start = set_below(rng, SET_NODES);
    for (int i = 0; i < 3; i++) kinds[i].step = set_below(rng, SET_NODES);
    program.choose = set_below(rng, SET_NODES), program.unmet = set_below(rng, SET_NODES);
    CHECK(bitsets_verify(&program));
    while (size < 150) {
        int fluent = facts[size++] = set_below(rng, 3);
        for (int i = 0; i <= fluent; i++) facts[size++] = set_below(rng, 5) * (objects - 1) / 4;
    }
    bitsets_constant numbers[] = {{0, BITSETS_INTEGER, 0}, {0, BITSETS_FLOAT, 0.5}};
    bitsets_constant constants[] = {{SET_REGISTERS - 1, BITSETS_FLOAT, -1.5}, {7, BITSETS_INTEGER, 1e14}};
    bitsets_universe universe = {objects, numbers, constants, 2, 2, 1 << (15 + set_below(rng, 8)), 3000};
    check_draft(rng, program, &universe, facts, size);
    for (int call = 0; call < 4; call++) {
        bitsets_state *s = bitsets_new(&program, &universe);
        if (!s) continue;
        int32_t action[] = {1, set_below(rng, objects), set_below(rng, objects + 1)};
        bitsets_test test = {set_below(rng, SET_NODES), 1};
        uint64_t passed = 0;
        bitsets_load(s, facts, size);
        if (call == 0) bitsets_play_from(s, facts, set_below(rng, 8), 20, set_below(rng, 4));
        if (call == 1) bitsets_take(s, action, 3, BITSETS_COUNT_UNMET);
        if (call == 2) bitsets_run(s, set_below(rng, SET_NODES + 1), action, 3, 50);
        if (call == 3) bitsets_measure(s, &test, 1, action + 1, 1, 2, &passed, 1, 62);
        bitsets_go_to(s, NULL, 0);
        CHECK(bitsets_bytes(s) <= universe.memory);
        bitsets_free(s);
    }
}

static void check_bitsets(rrl_rng *rng) {
    check_closure(rng, 1 + set_below(rng, 64));
    check_closure(rng, 65 + set_below(rng, 85));
    for (int i = 0; i < 200; i++) check_random_program(rng, 2 + set_below(rng, 130));
}
