/* Greedy best-first search with deferred evaluation, which takes turns among four queues: the
   helpful actions of the states nearest the goal; all their actions; those of the most novel states
   (Lipovetzky and Geffner, 2017); and those of a random state at a random distance.

   Up to half of its work goes to playing the policy on from new states. If the policy has met any
   of the goals, as much again goes to restarts. rollouts.c has both. */
#define _POSIX_C_SOURCE 199309L
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "internal.h"

enum { BOOST = 1000, NOVELTY_WORDS = 1 << 21, MAX_PAIRED = 256, NODE_WORK = 50 };
enum { WORK_BETWEEN_LOOKS = 1 << 16 }; /* at the clock */

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void search_allow(search *s, double seconds) { s->deadline = now() + seconds; }

bool search_is_overdue(search *s) {
    if (work_of(s) < s->next_look) return false;
    if (now() > s->deadline) return true;
    s->next_look = work_of(s) + WORK_BETWEEN_LOOKS;
    return false;
}

/* Whether the key is new. Keys may collide, which only makes a state seem less novel. */
static bool is_first_sight(search *s, uint64_t key) {
    uint64_t *word = &s->novelty.items[key >> 6 & (NOVELTY_WORDS - 1)], old = *word;
    *word |= UINT64_C(1) << (key & 63);
    return *word != old;
}

/* 1 if the last step has changed a fact as no state at this distance had; 2 if a pair; else 3. */
static uint64_t novelty_of(search *s, int32_t distance) {
    uint64_t novelty = 3, layer = scrambled((uint64_t)distance);
    int64_t others = s->differing.size <= MAX_PAIRED ? s->differing.size : 0;
    COVER(s, s->novelty, NOVELTY_WORDS - 1);
    for (int64_t i = 0; i < s->changed.size; i++) {
        int32_t fact = s->changed.items[i];
        uint64_t own = scrambled(layer + 2 * (uint64_t)fact + !s->places.items[fact]);
        if (is_first_sight(s, own)) novelty = 1;
        for (int64_t j = 0; j < others; j++)
            if (is_first_sight(s, own ^ scrambled(layer + 2 * (uint64_t)s->differing.items[j])) &&
                novelty > 2)
                novelty = 2;
    }
    s->work += 2 * s->changed.size * others;
    return novelty;
}

void search_solve(search *s, int32_t node, const int32_t *actions, int64_t count) {
    numbers plan = {0};
    int64_t end = node < 0 ? 0 : s->nodes.items[node].steps;
    (void)EXTEND(s, plan, end);
    search_append(s, &plan, actions, count);
    for (; node >= 0; node = s->nodes.items[node].parent) {
        const search_node *n = &s->nodes.items[node];
        end -= n->path_length;
        memcpy(plan.items + end, s->pool.items + n->path,
               (size_t)n->path_length * sizeof *plan.items);
    }
    /* Shortening needs none of these. */
    RELEASE(s, s->pool), RELEASE(s, s->nodes), RELEASE(s, s->known.slots), RELEASE(s, s->anchors);
    for (int queue = 0; queue < QUEUES; queue++) RELEASE(s, s->queues[queue]);
    search_propose(s, plan.items, plan.size);
    RELEASE(s, plan);
    search_abandon(s, SEARCH_SOLVED);
}

int32_t search_add_node(search *s, int32_t parent, const int32_t *path, int64_t length) {
    int64_t steps = length + (parent < 0 ? 0 : s->nodes.items[parent].steps);
    s->work += NODE_WORK;
    if (search_find(&s->known, s->hash)) return -1;
    if (steps > s->max_steps) return s->world->is_partial = 1, -1;
    *search_entry(s, &s->known, s->hash) = 1;
    int32_t status = checked(s, s->world->status(s->world));
    if (status == SEARCH_SOLVED) search_solve(s, parent, path, length);
    int32_t unmet = s->world->unmet,
            distance = status == SEARCH_GOING ? search_relaxed_plan(s) : -1;
    if (distance < 0) return -1;
    distance += unmet;
    const numbers *helpful = &s->relaxed.helpful;
    search_node node = {.parent = parent, .steps = (int32_t)steps};
    node.facts = search_append(s, &s->pool, s->differing.items,
                               node.fact_count = (int32_t)s->differing.size);
    node.path = search_append(s, &s->pool, path, node.path_length = (int32_t)length);
    node.actions =
        search_append(s, &s->pool, helpful->items, node.action_count = (int32_t)helpful->size);
    PUSH(s, s->nodes, node);
    int32_t number = (int32_t)s->nodes.size - 1;
    uint64_t key = (uint64_t)distance << 32 | (uint64_t)number;
    if (helpful->size) search_push(s, &s->queues[HELPFUL], key, number);
    search_push(s, &s->queues[GREEDY], key, number);
    uint64_t novelty = parent < 0 ? 1 : novelty_of(s, distance);
    if (novelty < 3) search_push(s, &s->queues[NOVEL], novelty << 62 | key, number);
    COVER(s, s->layers, distance);
    if (!s->layers.items[distance].size) PUSH(s, s->open_layers, distance);
    PUSH(s, s->layers.items[distance], number);
    if (parent >= 0 && distance < s->nearest) s->boost += BOOST;
    if (parent < 0 || distance < s->nearest) s->nearest = distance;
    return number;
}

void search_enter(search *s, int32_t node) {
    search_go_to(s, s->pool.items + s->nodes.items[node].facts, s->nodes.items[node].fact_count);
}

/* A node's next untried action, or -1. The helpful ones come first, and may not be allowed. */
static int32_t next_action(search *s, int32_t number, bool only_helpful) {
    search_node *n = &s->nodes.items[number];
    search_world *w = s->world;
    if (n->is_listed && (only_helpful || n->tried == n->action_count)) return -1;
    if (only_helpful && n->tried == n->action_count) return -1;
    search_enter(s, number);
    while (!n->is_listed && n->tried < n->action_count) {
        int32_t action = s->pool.items[n->actions + n->tried++];
        if (checked(s, w->allows(w, action))) return action;
    }
    if (only_helpful) return -1;
    if (!n->is_listed) {
        n->action_count = checked(s, w->actions(w)), n->tried = 0, n->is_listed = true;
        n->actions = search_append(s, &s->pool, w->answer, n->action_count);
    }
    if (n->tried == n->action_count) return -1;
    /* In a random order, so that the search does not dwell on the first objects. */
    int32_t *left = s->pool.items + n->actions + n->tried;
    int32_t *drawn = left + random_below(s, n->action_count - n->tried++), action = *drawn;
    *drawn = *left;
    return action;
}

/* The next action of a queue, whose node it has entered and sets; or -1 if it is empty. */
static int32_t next_of(search *s, int queue, int32_t *node) {
    int32_t action = -1;
    for (heap *h = &s->queues[queue]; queue != RANDOM && h->size; search_pop(h))
        if ((action = next_action(s, *node = h->items[0].value, queue == HELPFUL)) >= 0)
            return action;
    while (queue == RANDOM && s->open_layers.size && action < 0) {
        int32_t *distance = s->open_layers.items + random_below(s, s->open_layers.size);
        numbers *layer = &s->layers.items[*distance];
        int32_t *drawn = layer->items + random_below(s, layer->size);
        if ((action = next_action(s, *node = *drawn, false)) >= 0) break;
        *drawn = layer->items[--layer->size];
        if (!layer->size) *distance = s->open_layers.items[--s->open_layers.size];
    }
    return action;
}

search *search_new(search_world *world, const search_relaxation *task, int64_t max_bytes,
                   int64_t max_steps) {
    search *volatile s = calloc(1, sizeof *s);
    if (!s) return NULL;
    s->world = world, s->max_bytes = max_bytes,
    s->max_steps = max_steps < INT32_MAX ? max_steps : INT32_MAX;
    if (!setjmp(s->escape) && task) search_relax(s, task);
    return s;
}

const search_plan *search_plan_of(const search *s) { return &s->plan; }

int search_begin(search *s, const int32_t *actions, int64_t count) {
    if (s->verdict || s->known.count) return s->verdict;
    if (setjmp(s->escape)) return s->verdict;
    if (search_add_node(s, -1, NULL, 0) == 0) search_roll_out(s, 0, count ? actions : NULL, count);
    s->rollout_work = 0;
    return SEARCH_GOING;
}

static void expand(search *s, int64_t end) {
    while (work_of(s) < end && !search_is_overdue(s)) {
        if (s->anchors.size && 2 * s->restart_work < work_of(s) - s->serial_work) {
            search_restart(s);
            continue;
        }
        /* After progress, three turns of four go to the helpful actions for a while. */
        bool is_boosted = s->boost > 0 && s->queues[HELPFUL].size && --s->boost % 4;
        int queue = is_boosted ? HELPFUL : (int)(s->turns++ % QUEUES);
        int32_t node, action = next_of(s, queue, &node);
        if (action < 0 && queue == GREEDY) search_abandon(s, SEARCH_DEAD_END);
        if (action < 0) continue;
        search_take(s, action);
        node = search_add_node(s, node, &action, 1);
        if (node >= 0 && 2 * s->rollout_work <= work_of(s) - s->serial_work - s->restart_work)
            search_roll_out(s, node, NULL, 0);
    }
}

int search_run(search *s, int64_t work) {
    if (s->verdict) return s->verdict;
    if (!setjmp(s->escape)) expand(s, work_of(s) + work);
    return s->verdict;
}
