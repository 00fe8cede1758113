/* Scores decision lists by playing them, for the search in rrl/planning/regression/climbing.py. */
#ifndef RRL_BITSETS_RACE_H
#define RRL_BITSETS_RACE_H

#include "../rng.h"
#include "list.h"

/* cffi: begin */
/* A state to play from: a problem's `facts`, which `state` has loaded, changed by `start`. */
typedef struct {
    bitsets_state *state;
    const int32_t *facts, *start;
    int64_t fact_size, start_size, max_steps;
    double unit; /* a step costs minus its reward over this; or 1, if this is 0 */
} bitsets_trial;

/* A solved trial loses log(1 + cost). A failed one loses more than any solved one, and the more,
   the greater the least share of its goals that was unmet. */
typedef struct {
    double loss;
    uint64_t fired; /* a bit for each rule that decided a step, or is the first of its tie */
    int32_t reached; /* the last rule that was tried, or the number of rules if all failed */
    int32_t steps, is_solved;
} bitsets_outcome;

typedef struct {
    const bitsets_trial *trials;
    int32_t *order; /* a permutation of the trials, which each race changes */
    int32_t count;
    int64_t work, steps; /* of all the plays so far */
    rrl_rng rng;
} bitsets_course;

/* The mean cost of the steps that are not free, on a random walk from a trial's start; or 1. */
double bitsets_usual_cost(bitsets_course *, int32_t trial);
/* Plays every trial. */
void bitsets_play_course(bitsets_course *, const bitsets_list *, bitsets_outcome *);
/* Returns 1 if a list's total loss plus `handicap` is below a rival's, and then has filled in its
   outcomes. It gives up early on a list that is unlikely to be. The lists' first `shared` rules are
   the same. */
int bitsets_race(bitsets_course *, const bitsets_list *, bitsets_outcome *,
                 const bitsets_outcome *rival, int32_t shared, double handicap);
/* Plays `prefix` steps of a trial, and then up to `steps` random ones that one action undoes.
   Leaves the record with the facts that have changed. Returns 0 or a reason. */
int bitsets_wander(bitsets_course *, const bitsets_list *, int32_t trial, int32_t prefix,
                   int32_t steps);
/* cffi: end */

#endif
