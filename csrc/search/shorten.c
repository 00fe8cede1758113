/* Action elimination and plan neighbourhood graph search (Nakhost and Müller, 2010). */
#include <math.h>
#include <string.h>

#include "internal.h"

/* What an action costs beyond its price, so that of two equally cheap plans the shorter is
   better. */
static const double STEP = 0x1p-20;

static double take(search *s, int32_t action) {
    search_take(s, action);
    return fmax(s->world->cost, 0) + STEP;
}

static bool is_going(search *s) { return checked(s, s->world->status(s->world)) == SEARCH_GOING; }

void search_propose(search *s, const int32_t *actions, int64_t count) {
    double cost = 0;
    search_go_to(s, NULL, 0);
    for (int64_t i = 0; i < count; i++) cost += take(s, actions[i]);
    if (s->verdict == SEARCH_SOLVED && cost > s->plan.cost - STEP / 2) return;
    numbers steps = {0};
    search_append(s, &steps, actions, count);
    RELEASE(s, s->steps);
    s->steps = steps, s->verdict = SEARCH_SOLVED;
    s->plan.actions = steps.items, s->plan.length = count, s->plan.cost = cost;
}

/* Goes on from the present state by the plan's actions after `first`, and skips those that are not
   allowed. Returns whether that reaches the goal. `hashes` has the state after each of the
   plan's. */
static bool goes_without(search *s, int64_t first, const uint64_t *hashes, numbers *kept) {
    search_world *w = s->world;
    for (int64_t i = first + 1; i < s->steps.size; i++) {
        if (s->hash == hashes[i - 1])
            return search_append(s, kept, s->steps.items + i, s->steps.size - i), true;
        if (!checked(s, w->allows(w, s->steps.items[i]))) continue;
        search_take(s, s->steps.items[i]);
        PUSH(s, *kept, s->steps.items[i]);
        if (!is_going(s)) break;
    }
    return checked(s, w->status(w)) == SEARCH_SOLVED;
}

static void eliminate(search *s, int64_t end) {
    ARRAY(uint64_t) hashes = {0};
    numbers here = {0}, kept = {0};
    for (int64_t first = 0; first < s->steps.size && work_of(s) < end && !search_is_overdue(s);) {
        int64_t length = s->steps.size;
        if (!hashes.size) {
            search_go_to(s, NULL, 0);
            for (int64_t i = 0; i < length; i++)
                search_take(s, s->steps.items[i]), PUSH(s, hashes, s->hash);
        }
        search_go_to(s, here.items, here.size);
        kept.size = first;
        if (goes_without(s, first, hashes.items, &kept)) search_propose(s, kept.items, kept.size);
        if (s->steps.size < length) {
            hashes.size = 0;
            continue;
        }
        search_go_to(s, here.items, here.size);
        kept.size = first, here.size = 0;
        PUSH(s, kept, s->steps.items[first]);
        search_take(s, s->steps.items[first++]);
        search_append(s, &here, s->differing.items, s->differing.size);
    }
    RELEASE(s, hashes), RELEASE(s, here), RELEASE(s, kept);
}

typedef struct {
    int32_t target, action;
    double cost;
} edge;

typedef struct {
    int64_t facts, edges; /* where these start */
    int32_t fact_count, edge_count;
    int32_t source; /* the step of the plan, from 1, whose state its facts differ from */
    int32_t before; /* on a cheapest way here: the state before, and the action from there */
    int32_t action;
    bool is_expanded, is_goal;
    double distance;
} vertex;

typedef struct {
    ARRAY(vertex) vertices;
    ARRAY(edge) edges;
    hash_table numbers;
    numbers facts, waiting, listed, base;
} neighbourhood;

static int32_t present_vertex(search *s, neighbourhood *g) {
    int32_t *entry = search_entry(s, &g->numbers, s->hash);
    if (!*entry)
        PUSH(s, g->vertices, (vertex){.distance = INFINITY}), *entry = (int32_t)g->vertices.size;
    return *entry - 1;
}

/* Queues the present state, unless it is expanded or queued for this step. */
static void queue(search *s, neighbourhood *g, int32_t number, int32_t step) {
    vertex *v = &g->vertices.items[number];
    if (v->is_expanded || v->source == step) return;
    v->source = step, v->fact_count = (int32_t)s->differing.size;
    v->facts = search_append(s, &g->facts, s->differing.items, s->differing.size);
    PUSH(s, g->waiting, number);
}

static void expand(search *s, neighbourhood *g, int32_t number, int32_t step, int32_t planned) {
    search_world *w = s->world;
    int32_t status = checked(s, w->status(w)),
            count = status == SEARCH_GOING ? checked(s, w->actions(w)) : 0;
    g->listed.size = 0;
    search_append(s, &g->listed, w->answer, count);
    if (planned >= 0) PUSH(s, g->listed, planned);
    vertex *v = &g->vertices.items[number];
    v->is_expanded = true, v->is_goal = status == SEARCH_SOLVED;
    v->edges = g->edges.size, v->edge_count = (int32_t)g->listed.size;
    for (int64_t i = 0; i < g->listed.size; i++) {
        double cost = take(s, g->listed.items[i]);
        int32_t target = present_vertex(s, g);
        PUSH(s, g->edges, (edge){target, g->listed.items[i], cost});
        queue(s, g, target, step);
        search_take_back(s);
    }
}

/* Searches breadth first around each state of the plan in turn. */
static void explore(search *s, neighbourhood *g, int64_t states, int64_t work) {
    int64_t length = s->steps.size, began = work_of(s);
    search_go_to(s, NULL, 0);
    for (int32_t step = 1; step <= length + 1; step++) {
        int32_t planned = step <= length ? s->steps.items[step - 1] : -1;
        g->facts.size = g->waiting.size = 0;
        expand(s, g, present_vertex(s, g), step, planned);
        double share = (double)step / (double)(length + 1);
        for (int64_t at = 0; at < g->waiting.size && !search_is_overdue(s); at++) {
            if ((double)g->vertices.size >= share * (double)states) break;
            if ((double)(work_of(s) - began) >= share * (double)work) break;
            const vertex *v = &g->vertices.items[g->waiting.items[at]];
            search_go_to(s, g->facts.items + v->facts, v->fact_count);
            expand(s, g, g->waiting.items[at], step, -1);
        }
        search_go_to(s, NULL, 0);
        if (planned >= 0) search_take(s, planned);
        search_rebase(s, &g->base);
    }
    search_restore_base(s, &g->base);
}

/* Dijkstra's algorithm. Returns the nearest goal. The bits of a positive double are in its
   order. */
static int32_t nearest_goal(search *s, neighbourhood *g) {
    heap waiting = {0};
    int32_t number = 0;
    g->vertices.items[0].distance = 0;
    for (search_push(s, &waiting, 0, 0);
         !g->vertices.items[number = waiting.items[0].value].is_goal;) {
        search_pop(&waiting);
        vertex *v = &g->vertices.items[number];
        for (; v->edge_count; v->edge_count--) {
            edge e = g->edges.items[v->edges++];
            vertex *target = &g->vertices.items[e.target];
            if (v->distance + e.cost >= target->distance) continue;
            target->distance = v->distance + e.cost, target->before = number,
            target->action = e.action;
            uint64_t key;
            memcpy(&key, &target->distance, sizeof key);
            search_push(s, &waiting, key, e.target);
        }
        if (!waiting.size) search_abandon(s, SEARCH_WORLD_FAILED);
    }
    RELEASE(s, waiting);
    return number;
}

static void reroute(search *s, int64_t states, int64_t work) {
    neighbourhood g = {0};
    explore(s, &g, states, work);
    int32_t goal = nearest_goal(s, &g);
    int64_t length = 0;
    for (int32_t at = goal; at; at = g.vertices.items[at].before) length++;
    g.listed.size = 0;
    int32_t *step = EXTEND(s, g.listed, length) + length;
    for (int32_t at = goal; at; at = g.vertices.items[at].before)
        *--step = g.vertices.items[at].action;
    if (length <= s->max_steps) search_propose(s, g.listed.items, length);
    RELEASE(s, g.vertices), RELEASE(s, g.edges), RELEASE(s, g.numbers.slots), RELEASE(s, g.facts);
    RELEASE(s, g.waiting), RELEASE(s, g.listed);
}

int search_eliminate(search *s, int64_t work) {
    if (s->verdict != SEARCH_SOLVED) return s->verdict;
    if (!setjmp(s->escape)) eliminate(s, work_of(s) + work);
    return s->verdict;
}

int search_reroute(search *s, int64_t states, int64_t work) {
    if (s->verdict != SEARCH_SOLVED) return s->verdict;
    if (!setjmp(s->escape)) reroute(s, states, work);
    return s->verdict;
}

static int64_t count_own(search *s, int64_t end) {
    search_world *w = s->world;
    int64_t own = 0;
    search_go_to(s, NULL, 0);
    for (int64_t i = 0; i < s->steps.size; i++) {
        int32_t action = s->steps.items[i], known = search_find(&s->followed, s->hash);
        if (known) own += known == action + 1;
        else if (work_of(s) < end && !search_is_overdue(s) && checked(s, w->choose(w)))
            own += w->answer[0] == action;
        search_take(s, action);
    }
    return own;
}

int64_t search_count_own(search *s, int64_t work) {
    if (s->verdict != SEARCH_SOLVED) return -1;
    if (setjmp(s->escape)) return -1;
    return count_own(s, work_of(s) + work);
}
