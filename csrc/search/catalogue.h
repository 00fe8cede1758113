/* What bitsets_world.c and grounding.c share: the world, and its numbers for facts and actions. */
#ifndef RRL_SEARCH_CATALOGUE_H
#define RRL_SEARCH_CATALOGUE_H

#include "../bitsets/rows.h"
#include "bitsets_world.h"

/* Numbers tuples, which their 64-bit hashes tell apart. Each is kept as its size, its head and its
   arguments. The memory is the state's. */
typedef struct {
    vector words, starts;
    slot *slots;
    uint32_t mask;
} catalogue;

typedef struct {
    search_world table;
    bitsets_state *state;
    const int32_t *allows;
    bool has_policy, has_costs;
    catalogue facts, actions;
    vector answer;

    bitsets_state *grounder; /* NULL once it is over */
    const int32_t *grounding_nodes;
    int32_t grounded; /* how many facts have had their turn */
    vector rules, first_facts, goals, subjects;
    int32_t *goal_of_object; /* for a subject, its goal's index + 1; NULL if a goal has none */
    search_relaxation relaxation;
} bitsets_world;

static inline const int32_t *tuple_of(const catalogue *c, int32_t number) {
    return (int32_t *)c->words.items + ((int64_t *)c->starts.items)[number] + 1;
}

/* Returns 0 if memory runs out, which spoils the state. */
static inline int32_t numbered(bitsets_state *s, catalogue *c, int32_t head,
                               const int32_t *arguments, int32_t arity) {
    if (2 * c->starts.size >= c->mask && !bitsets_rehash(s, &c->slots, &c->mask)) return 0;
    uint64_t hash = tuple_hash(head, arguments, arity);
    slot *found = slot_for(c->slots, c->mask, hash);
    if (found->row) return (int32_t)found->row - 1;
    int32_t *words = extend(s, &c->words, 2 + arity, sizeof *words);
    int64_t *start = words ? extend(s, &c->starts, 1, sizeof *start) : NULL;
    if (!start) return 0;
    *start = c->words.size - 2 - arity, words[0] = 1 + arity, words[1] = head;
    for (int32_t i = 0; i < arity; i++) words[2 + i] = arguments[i];
    *found = (slot){hash, (uint32_t)c->starts.size};
    return (int32_t)found->row - 1;
}

/* The same for objects in registers or in the output. */
static inline int32_t numbered_values(bitsets_state *s, catalogue *c, int32_t head,
                                      const value *objects, int32_t arity) {
    int32_t arguments[BITSETS_MAX_ARITY];
    for (int32_t i = 0; i < arity; i++) {
        if (objects[i] >= s->objects) return give_up(s, BITSETS_BAD_NUMBER), 0;
        arguments[i] = (int32_t)objects[i];
    }
    return numbered(s, c, head, arguments, arity);
}

static inline void push(bitsets_state *s, vector *v, int32_t number) {
    int32_t *place = extend(s, v, 1, sizeof *place);
    if (place) *place = number;
}

#endif
