/* A state of the bitsets engine as a world to search. It numbers facts and actions as they come. */
#ifndef RRL_SEARCH_BITSETS_WORLD_H
#define RRL_SEARCH_BITSETS_WORLD_H

#include "../bitsets/state.h"
#include "search.h"

/* cffi: begin */
/* What a program for grounding emits, in its tag: the role, plus SEARCH_ROLES times the number of a
   kind of action or of a fluent. A rule is its action, then its conditions, then its additions. */
enum { SEARCH_ACTION, SEARCH_CONDITION, SEARCH_ADDITION, SEARCH_GOAL, SEARCH_ROLES };

/* The state must be in its first state, with a program for search. `allows` has a node for each
   kind of action. Both must outlive the world. With `has_costs` a step costs minus its reward, and
   else 1. Returns NULL if a node is out of range or memory runs out. */
search_world *search_bitsets_world(bitsets_state *, const int32_t *allows, int has_policy,
                                   int has_costs);
void search_bitsets_free(search_world *);
/* An action's number, from its `size` words; negative if they are no action. */
int32_t search_bitsets_number(search_world *, const int32_t *action, int32_t size);
/* An action's words. Any call may move them. */
const int32_t *search_bitsets_action(const search_world *, int32_t number, int32_t *size);

/* Begins to ground the relaxed problem, in a state of its own that has loaded the facts that never
   change. `facts` are the others. `start` emits the goals and the rules with no condition. For each
   fluent that changes, `nodes` has one that emits the rules which a new fact in the action's
   registers completes; and otherwise 0. The state and the nodes must outlive the world. */
void search_bitsets_begin_grounding(search_world *, bitsets_state *, int32_t start,
                                    const int32_t *nodes, const int32_t *facts, int64_t size);
/* Grounds on until the rules take `words`, and returns whether it is over. It has then
   succeeded if there is a relaxation. */
int search_bitsets_ground(search_world *, int64_t words);
/* Whether each goal is about an object of its own, which is known as soon as grounding has
   begun. */
int search_bitsets_has_subjects(const search_world *);
/* NULL until grounding has succeeded. The result lasts as long as the world. */
const search_relaxation *search_bitsets_relaxation(const search_world *);
/* cffi: end */

#endif
