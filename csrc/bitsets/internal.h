/* The layout of a state, and what the files of this folder share. */
#ifndef RRL_BITSETS_INTERNAL_H
#define RRL_BITSETS_INTERNAL_H

#include <stdbool.h>
#include <stddef.h>

#include "list.h"
#include "play.h"

/* A register's value. One below `objects` is an object. Any other number is encoded by numbers.c,
   so that two values are the same term only if they are equal. */
typedef uint64_t value;

/* A row is a set of objects. With at most 64 objects it is one word. With more it is a sorted list
   of its words that are not 0, so that a row's size follows its members and not the universe. */
typedef struct {
    uint64_t bits;
    uint32_t at;
} chunk;

typedef struct {
    uint64_t bits; /* the set if the state is narrow, and otherwise whether it has a member */
    chunk *chunks;
    uint32_t size, room;
    uint64_t epoch; /* for a computed row, its relation's epoch when it was computed */
} row;

typedef struct {
    uint64_t key;
    uint32_t row;
} slot;

/* Row 0 has the objects in the first place, and row 1 + x those that follow x. Deeper rows are
   found in a hash table, by their parent row and an object. */
typedef struct {
    row *rows;
    slot *slots;
    uint32_t row_count, row_room, mask;
    bool is_computed;
} trie;

typedef struct {
    int64_t size;
    uint64_t epoch, computed_at; /* the epoch advances when what the relation reads changes */
    uint64_t content, inputs;    /* hashes of its tuples, and of all that they were computed from */
} relation_status;

/* A place that a search for a target has reached. */
typedef struct {
    uint32_t place, first_step;
} waypoint;

typedef struct {
    void *items;
    int64_t size, room;
} vector;

typedef struct block {
    struct block *next;
    max_align_t data[];
} block;

struct bitsets_state {
    const bitsets_program *program;
    value *registers;
    trie *tries;
    relation_status *relations;
    uint32_t objects, number_count;
    bool is_narrow;
    value *numbers;
    int failure, nesting;
    int64_t fuel, work;
    uint64_t hash; /* of the facts in which the state differs from the first */

    int64_t total, best_total;
    int32_t best_kind, best_key_size;
    value best[BITSETS_MAX_ARITY + BITSETS_MAX_KEY];

    vector queue, trail, output, actions, steps;
    int64_t output_limit;
    slot *history; /* a hash table of the states of this play, and the step at which each came */
    uint32_t history_mask;
    bitsets_record record;
    uint64_t *seen; /* a bit and a place for each object, for searches along edges */
    uint32_t *frontier;
    const bitsets_list *list;
    waypoint *walk; /* the same for a list's searches, during which such another may run */
    bool *is_walked;

    block *blocks;
    char *free_bytes;
    size_t bytes_left;
    int64_t bytes, memory;
};

enum { FAILED, ACCEPTED };

static inline int give_up(bitsets_state *s, int reason) {
    if (!s->failure) s->failure = reason;
    return s->failure;
}

/* memory.c. Each returns NULL, and spoils the state, if memory runs out. */
/* Zeroed bytes that last as long as the state. */
void *bitsets_allocate(bitsets_state *, size_t bytes);
void *bitsets_grow(bitsets_state *, vector *, int64_t count, size_t item);

/* Makes room for `count` more items of `item` bytes, and returns the first. */
static inline void *extend(bitsets_state *s, vector *v, int64_t count, size_t item) {
    if (v->size + count > v->room && !bitsets_grow(s, v, count, item)) return NULL;
    v->size += count;
    return (char *)v->items + (size_t)(v->size - count) * item;
}

static inline uint64_t mixed(uint64_t x) {
    x = (x ^ x >> 32) * 0x9E3779B97F4A7C15u;
    x = (x ^ x >> 29) * 0xBF58476D1CE4E5B9u;
    return x ^ x >> 32;
}

static inline uint64_t tuple_hash(int32_t relation, const int32_t *tuple, int arity) {
    uint64_t hash = mixed((uint64_t)relation + 1);
    for (int place = 0; place < arity; place++) hash = mixed(hash + (uint64_t)tuple[place]);
    return hash;
}

/* numbers.c. Those that can go wrong spoil the state. */
value bitsets_encoded(bitsets_state *, double number, bool is_float);
double bitsets_number(bitsets_state *, value);
value bitsets_compute(bitsets_state *, int function, value, value);
bool bitsets_compare(bitsets_state *, int comparison, value, value);
/* Like bitsets_encoded, but never gives an object. */
value bitsets_boxed(bitsets_state *, double number, bool is_float);

/* relations.c */
/* Makes a tuple present or absent, with all that follows from it. Returns whether that changed. */
bool bitsets_put(bitsets_state *, int32_t relation, const int32_t *tuple, bool is_present);
bool bitsets_holds(const bitsets_state *, int32_t relation, const int32_t *tuple);
void bitsets_clear(bitsets_state *, int32_t relation);
/* The same as bitsets_put for a fact of the state, whose change is noted in the trail. */
void bitsets_change(bitsets_state *, int32_t fluent, const int32_t *tuple, bool is_present);

/* recursion.c */
/* Brings a computed index up to date: all of it, or for a closure the row of this number. */
void bitsets_refresh(bitsets_state *, int32_t index, uint32_t row);

/* state.c: takes back the last step, before which the state had this hash. */
void bitsets_undo(bitsets_state *, uint64_t hash);

/* play.c */
/* Ends a call: brings the record up to date, and returns the result unless the state is spoiled. */
int bitsets_finish(bitsets_state *, int result);
/* BITSETS_LOST, BITSETS_DONE or 0. */
int bitsets_status(bitsets_state *);
/* Notes the state in the history, and returns whether it was there already. */
bool bitsets_is_repeated(bitsets_state *);
/* Takes the best action that has been offered. */
void bitsets_take_best(bitsets_state *, int flags);

/* list.c: makes the list's proposal the best action. Returns its rule, or -1 if there is none. */
int32_t bitsets_decide(bitsets_state *);

/* match.c */
/* Runs the program from a node. Returns FAILED, ACCEPTED, the label of a cut, or a reason. */
int bitsets_solve(bitsets_state *, int32_t node);
/* The same, for a trigger or a fixpoint, which start in the middle of another run. */
void bitsets_solve_nested(bitsets_state *, int32_t node);

#endif
