/* A copy of a program to which queries can be added while states use it.

   A search for a decision list tries thousands of new rules a second, and joining.py takes about a
   millisecond for one. This writes the same nodes in microseconds, for conjunctions of literals. */
#ifndef RRL_BITSETS_DRAFT_H
#define RRL_BITSETS_DRAFT_H

#include "program.h"

/* cffi: begin */
enum { BITSETS_MAX_LITERALS = 64, BITSETS_MAX_VARIABLES = 64 };

/* A literal is written as: its relation or one of these; 1 if it must hold and else 0; a count; and
   that many registers. */
enum {
    BITSETS_IDENTITY = -1, /* its two registers are the same */
    BITSETS_DENIAL = -2,   /* has no registers: the next `count` literals have no solution */
    BITSETS_CALL = -3      /* the node in its first word accepts; it reads the other registers */
};

typedef struct bitsets_draft bitsets_draft;

/* `variables` is the first of BITSETS_MAX_VARIABLES registers for the queries' variables. The
   program must outlive the draft. Returns NULL if they are out of range, or memory runs out. */
bitsets_draft *bitsets_draft_new(const bitsets_program *, int32_t variables);
void bitsets_draft_free(bitsets_draft *);
const bitsets_program *bitsets_draft_program(const bitsets_draft *);
/* Forgets all that has been added. */
void bitsets_draft_reset(bitsets_draft *);

/* Adds a node that goes on to `then` for each solution of the literals, which are `size` words.

   `given` has a bit for each variable that is bound already. The `count` variables of `order` are
   bound first, so solutions come in the order of their values. A variable that only negations have
   is local to each. Returns -1 if the literals are malformed or too many, or bind too little. */
int32_t bitsets_draft_join(bitsets_draft *, const int32_t *literals, int32_t size, uint64_t given,
                           const int32_t *order, int32_t count, int32_t then);
/* Adds a node that runs `then` on the first solution of `query`, and afterwards `rest`. */
int32_t bitsets_draft_first(bitsets_draft *, int32_t query, int32_t then, int32_t rest);
/* Adds a node that runs `first`, and on backtracking `second`. */
int32_t bitsets_draft_either(bitsets_draft *, int32_t first, int32_t second);
/* cffi: end */

#endif
