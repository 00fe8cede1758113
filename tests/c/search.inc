/* The search for plans, on random STRIPS tasks whose states are bit masks, against breadth-first
   search; also with too little memory, and with a world that fails. */
#include "search/search.h"

enum { TASK_FACTS = 9, TASK_ACTIONS = 14, TASK_GOALS = 3 };

typedef struct {
    search_world table;
    unsigned needed[TASK_ACTIONS], added[TASK_ACTIONS], deleted[TASK_ACTIONS], state;
    int32_t answer[TASK_ACTIONS];
    int calls_left;
} mask_world;

static int32_t mask_result(search_world *table, int32_t result) {
    table->work += 10;
    return ((mask_world *)table)->calls_left-- ? result : -1;
}

static int32_t mask_toggle(search_world *table, const int32_t *facts, int32_t count) {
    while (count--) ((mask_world *)table)->state ^= 1u << facts[count];
    return mask_result(table, 0);
}

/* The goals are the first facts. */
static int unmet_in(unsigned state) { return __builtin_popcount(~state & ((1u << TASK_GOALS) - 1)); }

static int32_t mask_status(search_world *table) {
    table->unmet = unmet_in(((mask_world *)table)->state);
    return mask_result(table, table->unmet ? SEARCH_GOING : SEARCH_SOLVED);
}

static int32_t mask_allows(search_world *table, int32_t action) {
    mask_world *w = (mask_world *)table;
    return mask_result(table, !(w->needed[action] & ~w->state));
}

static int32_t mask_actions(search_world *table) {
    mask_world *w = (mask_world *)table;
    int32_t count = 0;
    for (int32_t action = 0; action < TASK_ACTIONS; action++)
        if (!(w->needed[action] & ~w->state)) w->answer[count++] = action;
    return mask_result(table, count);
}

static int32_t mask_take(search_world *table, int32_t action) {
    mask_world *w = (mask_world *)table;
    CHECK(!(w->needed[action] & ~w->state));
    unsigned before = w->state;
    int32_t count = 0;
    w->state = (before & ~w->deleted[action]) | w->added[action], table->cost = 1;
    for (int32_t fact = 0; fact < TASK_FACTS; fact++)
        if ((before ^ w->state) >> fact & 1) w->answer[count++] = fact;
    return mask_result(table, count);
}

static int32_t mask_choose(search_world *table) {
    mask_world *w = (mask_world *)table;
    int32_t count = mask_actions(table);
    if (count > 0) w->answer[0] = w->answer[w->state % (unsigned)count];
    return count > 0 ? 1 : count;
}

/* The length of a shortest plan, or -1. */
static int shortest_plan(const mask_world *w) {
    int distance[1 << TASK_FACTS] = {0}, end = 1;
    unsigned waiting[1 << TASK_FACTS] = {w->state};
    distance[w->state] = 1;
    for (unsigned *state = waiting; state < waiting + end; state++) {
        if (!unmet_in(*state)) return distance[*state] - 1;
        for (int action = 0; action < TASK_ACTIONS; action++) {
            unsigned next = (*state & ~w->deleted[action]) | w->added[action];
            if (w->needed[action] & ~*state || distance[next]) continue;
            distance[next] = distance[*state] + 1, waiting[end++] = next;
        }
    }
    return -1;
}

static int32_t list_mask(unsigned mask, int32_t *facts) {
    int32_t count = 0;
    for (int32_t fact = 0; fact < TASK_FACTS; fact++)
        if (mask >> fact & 1) facts[count++] = fact;
    return count;
}

static unsigned random_mask(rrl_rng *rng) {
    return 1u << set_below(rng, TASK_FACTS) | 1u << set_below(rng, TASK_FACTS);
}

static void check_search(rrl_rng *rng) {
    mask_world w = {.table = {mask_toggle, mask_status, mask_actions, mask_allows, mask_take, mask_choose,
                              .answer = w.answer}};
    int32_t rules[7 * TASK_ACTIONS], first[TASK_FACTS], goals[] = {0, 1, 2}, subjects[TASK_FACTS], size = 0;
    for (int32_t action = 0; action < TASK_ACTIONS; action++) {
        w.needed[action] = random_mask(rng) & (action ? ~0u : 0);
        w.added[action] = random_mask(rng), w.deleted[action] = random_mask(rng);
        int32_t *rule = rules + size;
        rule[0] = action, rule[1] = list_mask(w.needed[action], rule + 3);
        rule[2] = list_mask(w.added[action], rule + 3 + rule[1]), size += 3 + rule[1] + rule[2];
    }
    for (int32_t fact = 0; fact < TASK_FACTS; fact++) subjects[fact] = fact < 2 * TASK_GOALS ? fact % TASK_GOALS : -1;
    unsigned start = w.state = random_mask(rng) | random_mask(rng);
    search_relaxation task = {rules, first, goals, subjects, size, TASK_FACTS, list_mask(start, first), TASK_GOALS};
    int shortest = shortest_plan(&w), hardship = set_below(rng, 6), verdict;
    w.calls_left = hardship ? -1 : set_below(rng, 300);
    int64_t bytes = hardship == 1 ? 1 << (6 + set_below(rng, 12)) : 1 << 26;
    search *s = search_new(&w.table, set_below(rng, 2) ? &task : NULL, bytes, 1000);
    search_allow(s, 1e9);
    for (verdict = search_begin(s, NULL, 0); verdict == SEARCH_GOING; verdict = search_run(s, 200))
        search_serialise(s, &task, 500);
    search_serialise(s, &task, 1 << 20), search_eliminate(s, 1 << 20);
    verdict = search_reroute(s, 1 << 20, 1 << 30);
    const search_plan *plan = search_plan_of(s);
    if (hardship > 1) CHECK(shortest < 0 ? verdict == SEARCH_DEAD_END : verdict == SEARCH_SOLVED && plan->length == shortest);
    CHECK(search_count_own(s, 1 << 20) <= plan->length);
    w.state = start, w.calls_left = -1;
    for (int64_t i = 0; i < plan->length; i++) mask_take(&w.table, plan->actions[i]);
    CHECK(!plan->length || !unmet_in(w.state));
    search_free(s);
}
