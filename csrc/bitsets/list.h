/* A decision list: rules in order, of which the first that proposes an action decides.
   prolog/concepts/decision_list.pl says what a rule proposes, and this gives the same. */
#ifndef RRL_BITSETS_LIST_H
#define RRL_BITSETS_LIST_H

#include "state.h"

/* cffi: begin */
enum { BITSETS_MAX_RULES = 64 };

/* The moves that change one kind of fact, such as at(Mover, Place). Its nodes use the registers
   from the list's `place`: the place left, the place entered, and then the mover's `arguments`. */
typedef struct {
    int32_t arguments;
    int32_t positions; /* emits each such fact: the mover, and then its place */
    int32_t edges;     /* emits each place that the mover can enter from the place left */
    int32_t step;      /* offers the actions that make one such move */
} bitsets_graph;

/* A rule that does something has a `graph` of -1, and its `node` offers actions. One that
   approaches has three tests: `node` fails if no mover has a target, `has_target` fails if the
   given mover has none, and `is_target` accepts if the place entered is one. */
typedef struct {
    int32_t graph, node, has_target, is_target;
    int32_t is_tied; /* whether it approaches together with the rule before it */
} bitsets_rule;

typedef struct {
    const bitsets_rule *rules;
    const bitsets_graph *graphs;
    int32_t rule_count, graph_count, place;
} bitsets_list;

/* Makes the state's plays follow the list, which must outlive that; NULL ends it. Where no rule
   proposes anything, the program's own choice is played. Returns 0 or a reason. */
int bitsets_follow(bitsets_state *, const bitsets_list *);
/* Leaves the rule's proposal in the record's output, as if emitted. Returns 0 or a reason. */
int bitsets_propose(bitsets_state *, int32_t rule);
/* cffi: end */

#endif
