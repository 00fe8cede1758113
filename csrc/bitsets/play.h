/* What can be asked of a state: to play, to take one action, to run a node, or to measure tests.
   Each call returns a negative reason if it has left its question to Prolog. */
#ifndef RRL_BITSETS_PLAY_H
#define RRL_BITSETS_PLAY_H

#include "state.h"

/* cffi: begin */
enum { BITSETS_PAUSED, BITSETS_DONE, BITSETS_LOST, BITSETS_LOOP, BITSETS_CUT_SHORT };
enum { BITSETS_STOP_AT_LOOP = 1, BITSETS_COUNT_UNMET = 2 };

typedef struct {
    double reward;
    int64_t action_start, trail_start, trail_end; /* where it is in the record's arrays */
    int64_t unmet; /* the unmet goals after the step, if they were counted */
} bitsets_step;

/* What has happened since the last bitsets_load or bitsets_go_to. Any call may move its arrays. */
typedef struct {
    const int32_t *actions;
    const int32_t *trail; /* the facts given to bitsets_go_to, and then each that a step changed */
    const bitsets_step *steps;
    const int64_t *output; /* of the last bitsets_run */
    int64_t action_size, trail_size, step_count, output_size;
    int64_t loop_start; /* after BITSETS_LOOP, how many steps led to this state the first time */
    int64_t total;      /* after bitsets_run */
} bitsets_record;

const bitsets_record *bitsets_record_of(const bitsets_state *);

/* Takes the best action again and again, until the episode ends or has had `max_steps`. After some
   tens of milliseconds it returns BITSETS_PAUSED, and another call goes on. A loop is a state with
   the 64-bit hash of an earlier one. A state with no action is lost, unless it is done. */
int bitsets_play(bitsets_state *, int64_t max_steps, int flags);
/* The same, after bitsets_go_to. */
int bitsets_play_from(bitsets_state *, const int32_t *facts, int64_t size, int64_t max_steps,
                      int flags);
/* Takes one action, which is `size` words long, and returns 0. It must be allowed. */
int bitsets_take(bitsets_state *, const int32_t *action, int64_t size, int flags);
/* Runs a node, with this action's arguments in their registers if `size` is not 0. It stops once
   it has emitted `limit` times. Returns 1 if it stopped or accepted, and otherwise 0. */
int bitsets_run(bitsets_state *, int32_t node, const int32_t *action, int64_t size, int64_t limit);

/* A node that accepts or fails, and a bit for each of an action's arguments that it reads. */
typedef struct {
    int32_t node, reads;
} bitsets_test;

/* Tries each test on `count` actions of one kind, whose arguments follow each other. For test t and
   action i, it sets bit first + i of the t-th `words` words of `passed`. Returns 0. */
int bitsets_measure(bitsets_state *, const bitsets_test *, int32_t tests, const int32_t *arguments,
                    int32_t arity, int64_t count, uint64_t *passed, int64_t words, int64_t first);
/* cffi: end */

#endif
