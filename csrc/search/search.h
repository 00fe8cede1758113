/* A complete search for a plan, which a policy guides, and the shortening of the plan that it
   finds.

   It knows a world only through a table of functions, in which facts and actions are numbers from
   0. So it serves both the bitsets engine (bitsets_world.h) and Prolog. It shares out its effort by
   counting work, so a problem always gets the same plan, unless time runs out. */
#ifndef RRL_SEARCH_H
#define RRL_SEARCH_H

#include <stdint.h>

/* cffi: begin */
enum { SEARCH_GOING, SEARCH_SOLVED, SEARCH_DEAD_END, SEARCH_OUT_OF_MEMORY, SEARCH_WORLD_FAILED };

/* A world has one present state. Each function returns a negative number if it has failed, and
   leaves any list of numbers in `answer`. */
typedef struct search_world {
    /* Changes the truth of these facts. */
    int32_t (*toggle)(struct search_world *, const int32_t *facts, int32_t count);
    /* Returns one of the first three of the above, and sets `unmet`. */
    int32_t (*status)(struct search_world *);
    /* Returns how many actions there are. It sets `is_partial` if it leaves some out. */
    int32_t (*actions)(struct search_world *);
    /* Returns 1 or 0. */
    int32_t (*allows)(struct search_world *, int32_t action);
    /* Returns how many facts have changed, and sets `cost`. */
    int32_t (*take)(struct search_world *, int32_t action);
    /* Returns 1, with the policy's action as the answer; or 0 if it has none. */
    int32_t (*choose)(struct search_world *);
    const int32_t *answer;
    double cost;
    int32_t unmet, is_partial;
    int64_t work; /* so far; a unit is some nanoseconds */
} search_world;

/* The problem without deletions and negative conditions. `rules` has, for each rule: its action;
   the number of its conditions and of its additions; and those facts.

   If each goal is about an object of its own, `subjects` has for each fact the index of the goal
   whose object it mentions, or -1. Otherwise it is NULL. */
typedef struct {
    const int32_t *rules, *first_facts, *goals, *subjects;
    int64_t size;
    int32_t facts, first_count, goal_count;
} search_relaxation;

/* The best plan so far. */
typedef struct {
    const int32_t *actions;
    int64_t length, attempts; /* the last are those of search_serialise */
    double cost;
} search_plan;

typedef struct search search;

/* Starts in the world's present state. The relaxation, which may be NULL, gives the heuristic.
   Returns NULL if memory runs out. */
search *search_new(search_world *, const search_relaxation *, int64_t max_bytes, int64_t max_steps);
/* After so many seconds from now, every call soon returns. It must be called first. */
void search_allow(search *, double seconds);
void search_free(search *);
const search_plan *search_plan_of(const search *);

/* The remaining functions return one of the SEARCH_ numbers. After the last two, the search is of
   no more use. */

/* Takes the steps that the policy has made from the first state, as its first attempt. */
int search_begin(search *, const int32_t *actions, int64_t count);
/* Searches on for so much work. SEARCH_DEAD_END means that every state has been tried. */
int search_run(search *, int64_t work);
/* Goes on meeting the goals one at a time, for so much work or to the end of an attempt. It keeps a
   plan if that is the first or the cheapest. The relaxation must be the same in each call. */
int search_serialise(search *, const search_relaxation *, int64_t work);
/* Drops each action, with the later ones that depend on it, if the rest still is a plan. */
int search_eliminate(search *, int64_t work);
/* Replaces the plan by the cheapest that stays among about so many states around it. */
int search_reroute(search *, int64_t states, int64_t work);
/* How many of the plan's steps are what the policy would do there, or a negative number. After so
   much work it counts only the steps that it has seen the policy take. */
int64_t search_count_own(search *, int64_t work);
/* cffi: end */

#endif
