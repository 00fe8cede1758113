/* What the files of this folder share. Running out of memory, and a world's failure, jump straight
   back to the function that was called from outside. */
#ifndef RRL_SEARCH_INTERNAL_H
#define RRL_SEARCH_INTERNAL_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

#include "search.h"

#define ARRAY(type)         \
    struct {                \
        type *items;        \
        int64_t size, room; \
    }
typedef ARRAY(int32_t) numbers;

/* Makes an array `count` items longer, with zeros, and gives the first of them. */
#define EXTEND(s, array, count)                                                          \
    ((array).items = search_grown(s, (array).items, &(array).size, &(array).room, count, \
                                  sizeof *(array).items),                                \
     (array).items + (array).size - (count))
#define PUSH(s, array, ...) \
    ((void)EXTEND(s, array, 1), (array).items[(array).size - 1] = (__VA_ARGS__))
/* Makes an array long enough to have the item `at`. */
#define COVER(s, array, at)                                 \
    do {                                                    \
        int64_t missing_ = (at) + 1 - (array).size;         \
        if (missing_ > 0) (void)EXTEND(s, array, missing_); \
    } while (0)

/* Maps a state's 64-bit hash to a number above 0. */
typedef struct {
    uint64_t key;
    int32_t value;
} table_slot;
typedef struct {
    ARRAY(table_slot) slots;
    int64_t count;
} hash_table;

/* A binary heap; the least key comes first. */
typedef struct {
    uint64_t key;
    int32_t value;
} heap_entry;
typedef ARRAY(heap_entry) heap;

/* The words of a relaxation's rule. */
enum { RULE_ACTION, RULE_CONDITIONS, RULE_ADDITIONS, RULE_FACTS };
static inline const int32_t *rule_additions(const int32_t *rule) {
    return rule + RULE_FACTS + rule[RULE_CONDITIONS];
}
static inline const int32_t *rule_end(const int32_t *rule) {
    return rule_additions(rule) + rule[RULE_ADDITIONS];
}

typedef struct {
    int64_t start; /* in the relaxation's rules */
    int32_t conditions;
} relaxed_rule;
typedef struct {
    int32_t missing, cost;
} rule_progress;

typedef struct {
    search_relaxation task;
    ARRAY(relaxed_rule) rules;
    ARRAY(rule_progress) fresh, progress;
    numbers first_user, users; /* for each fact, the rules that have it as a condition */
    numbers costs, supporters, stack, helpful;
    ARRAY(uint8_t) flags;
    heap waiting;
} relaxed_planner;

typedef struct {
    int32_t priority, delay; /* one with a higher priority goes first; a delay counts as steps */
    int32_t distance;        /* from its goal, when the stage began */
    int32_t expansions;
} serial_subject;

typedef struct {
    int64_t facts; /* where they start in the pool */
    int32_t fact_count, parent, action, steps;
    int32_t subject, distance; /* the one that has moved in this stage, and how far it has left */
} serial_node;

typedef struct {
    const search_relaxation *task;
    numbers distances;
    ARRAY(serial_subject) subjects;
    /* The attempt so far, the facts that it has changed, and the truth of all facts after it. */
    numbers steps, here;
    ARRAY(uint8_t) holds;
    /* The present stage. */
    ARRAY(serial_node) nodes;
    numbers pool, listed;
    hash_table known;
    heap waiting;
} serial_planner;

/* A state that has been evaluated. Its numbers are in the search's `pool`. */
typedef struct {
    int64_t facts, path, actions; /* where these start */
    int32_t fact_count, path_length, action_count;
    int32_t parent, steps, tried;
    bool is_listed; /* until then, its actions are just the helpful ones */
} search_node;

typedef struct {
    int32_t node;
    int64_t work; /* of the restarts from it */
} search_anchor;

enum { HELPFUL, GREEDY, NOVEL, RANDOM, QUEUES };

struct search {
    search_world *world;
    jmp_buf escape;
    int verdict;
    int64_t bytes, max_bytes, max_steps, work, next_look;
    double deadline;
    struct search_block *blocks;

    /* The present state: the facts in which it differs from a base, and each one's place there +
       1. */
    numbers differing, places, toggled, marks, changed;
    int32_t mark;
    uint64_t hash;

    relaxed_planner relaxed;
    serial_planner serial;
    ARRAY(search_node) nodes;
    numbers pool;
    hash_table known;
    heap queues[QUEUES];
    ARRAY(numbers) layers; /* the nodes of each heuristic value */
    numbers open_layers;
    ARRAY(uint64_t) novelty;
    int64_t turns, boost, rollout_work, restart_work, serial_work;
    int32_t nearest;
    uint64_t random;

    /* The last rollout's actions, and how many had been taken each time that it made progress. */
    numbers trail, progress, listed, wandered;
    hash_table followed; /* the policy's action + 1, for each state that it has been in */
    ARRAY(search_anchor) anchors;
    int32_t fewest_unmet; /* the record of all rollouts, short of a dead end */
    int64_t record_step;  /* how many steps the last one took to beat it, or 0 */

    numbers steps;
    search_plan plan;
};

static inline uint64_t scrambled(uint64_t x) {
    x = (x ^ x >> 31) * 0x9E3779B97F4A7C15u + 0x632BE59BD9B4E019u;
    x = (x ^ x >> 29) * 0xBF58476D1CE4E5B9u;
    return x ^ x >> 32;
}

static inline int64_t work_of(const search *s) { return s->work + s->world->work; }

static inline uint64_t random_below(search *s, int64_t limit) {
    return scrambled(++s->random) % (uint64_t)limit;
}

/* containers.c */
_Noreturn void search_abandon(search *, int verdict);
void *search_resize(search *, void *items, int64_t size, int64_t *room, size_t item);
void search_release(search *, void *items);
#define RELEASE(s, array) \
    (search_release(s, (array).items), (array).items = NULL, (array).size = (array).room = 0)
/* The value for a key. A new key's is 0, and the caller must then set it. */
int32_t *search_entry(search *, hash_table *, uint64_t key);
int32_t search_find(const hash_table *, uint64_t key);
void search_push(search *, heap *, uint64_t key, int32_t value);
void search_pop(heap *);
/* Returns where the copy starts. */
int64_t search_append(search *, numbers *, const int32_t *items, int64_t count);

static inline void *search_grown(search *s, void *items, int64_t *size, int64_t *room,
                                 int64_t count, size_t item) {
    if (*size + count > *room || !items) items = search_resize(s, items, *size + count, room, item);
    __builtin_memset((char *)items + (size_t)*size * item, 0, (size_t)count * item);
    *size += count;
    return items;
}

/* cursor.c */
static inline int32_t checked(search *s, int32_t result) {
    if (result < 0) search_abandon(s, SEARCH_WORLD_FAILED);
    return result;
}
/* Changes the truth of these facts. */
void search_toggle(search *, const numbers *facts);
/* Goes to the state that differs from the base in just these facts. */
void search_go_to(search *, const int32_t *facts, int64_t count);
/* Takes an action, and leaves the facts that it changes in `changed`. */
void search_take(search *, int32_t action);
/* Changes the truth of the facts in `changed` again. */
void search_take_back(search *);
/* Makes the present state the base, and adds to `base` the facts in which it differs from the
   last. */
void search_rebase(search *, numbers *base);
/* From the base, goes to the first state, which is then the base again. Releases `base`. */
void search_restore_base(search *, numbers *base);

/* search.c */
bool search_is_overdue(search *);
/* Makes the present state a node, which `path` leads to from `parent`. Returns it, or -1 if the
   state is known or a dead end. */
int32_t search_add_node(search *, int32_t parent, const int32_t *path, int64_t length);
void search_enter(search *, int32_t node);
/* Ends the search with a plan: the way to a node, and then these actions. */
void search_solve(search *, int32_t node, const int32_t *actions, int64_t count);

/* rollouts.c */
/* Follows the given actions, or else the policy, from a node that is the present state. */
void search_roll_out(search *, int32_t node, const int32_t *given, int64_t count);
void search_restart(search *);

/* relaxed.c */
void search_relax(search *, const search_relaxation *);
/* The length of a relaxed plan from the present state, whose first actions it leaves in `helpful`;
   or -1 if there is none. */
int32_t search_relaxed_plan(search *);

/* shorten.c: makes these actions, which reach the goal, the plan if they are the first or the
   cheapest. */
void search_propose(search *, const int32_t *actions, int64_t count);

#endif
