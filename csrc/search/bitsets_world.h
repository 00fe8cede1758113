/* A state of the bitsets engine as a world to search. It numbers facts and actions as they come. */
#ifndef RRL_SEARCH_BITSETS_WORLD_H
#define RRL_SEARCH_BITSETS_WORLD_H

#include "../bitsets/state.h"
#include "search.h"

/* cffi: begin */
/* What a program for grounding emits, in its tag: the role, plus SEARCH_ROLES times the number of a
   kind of action or of a fluent. A rule is its action, then its conditions, then its additions. */
enum { SEARCH_ACTION, SEARCH_CONDITION, SEARCH_ADDITION, SEARCH_GOAL, SEARCH_ROLES };

/* The state must be in its first state, with a program for search. `allows` has a node for each kind
   of action. Both must outlive the world. With `has_costs` a step costs minus its reward, and else 1.
   Returns NULL if a node is out of range or memory runs out. */
search_world *search_bitsets_world(bitsets_state *, const int32_t *allows, int has_policy,
                                   int has_costs);
void search_bitsets_free(search_world *);
/* An action's number, from its `size` words; negative if they are no action. */
int32_t search_bitsets_number(search_world *, const int32_t *action, int32_t size);
/* An action's words. Any call may move them. */
const int32_t *search_bitsets_action(const search_world *, int32_t number, int32_t *size);

/* Grounds the relaxed problem, in a state of its own that has loaded the facts that never change.
   `start` emits the goals and the rules with no condition. For each fluent that changes, `nodes` has
   one that emits the rules which a new fact in the action's registers completes; and otherwise -1.
   Returns NULL if it takes more than `max_words`. The result lasts as long as the world. */
const search_relaxation *search_bitsets_relaxation(search_world *, bitsets_state *, int32_t start,
                                                   const int32_t *nodes, const int32_t *facts,
                                                   int64_t size, int64_t max_words);
/* cffi: end */

#endif
