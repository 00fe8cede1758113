/* A program for lifted matching: Prolog clauses, compiled into a graph of nodes that bind one
   variable at a time by intersecting sets of objects. rrl/logic/engine/bitsets writes it.

   A program is immutable and knows no objects, so one serves every problem of its world. */
#ifndef RRL_BITSETS_PROGRAM_H
#define RRL_BITSETS_PROGRAM_H

#include <stdint.h>

/* cffi: begin */
enum { BITSETS_MAX_ARITY = 31, BITSETS_MAX_LOOKUPS = 16, BITSETS_MAX_KEY = 64 };
enum { BITSETS_MAX_DEPTH = 1000 };

/* What a node does. Unless this says otherwise, it then goes on to `next`. Its operands are `count`
   entries from `first`: of `lookups` for BIND, TALLY and HAS, and otherwise of `words`, which are
   then registers. */
enum {
    BITSETS_FAIL,    /* backtracks */
    BITSETS_ACCEPT,  /* ends the innermost TEST, or else the whole run, with success */
    BITSETS_GIVE_UP, /* ends the run, and leaves the question to Prolog */
    BITSETS_BIND,    /* gives register a each object, in order, that is in all of the first b
                        lookups and in none of the rest */
    BITSETS_TALLY,   /* adds the number of such objects to register a */
    BITSETS_ANY,     /* gives register a the first such object; if there is none, goes to `other` */
    BITSETS_HAS,     /* goes to `other` unless register a is in the one lookup */
    BITSETS_TEST,    /* goes to `other` unless node c accepts */
    BITSETS_COMPARE, /* goes to `other` unless comparison a holds of registers b and c */
    BITSETS_EITHER,  /* tries `next`, and on backtracking `other` */
    BITSETS_BLOCK,   /* tries `next`; a CUT with the label a fails out of it */
    BITSETS_CUT,
    BITSETS_COPY,    /* sets register a to register b */
    BITSETS_COMPUTE, /* sets register a to function `other` of registers b and c */
    BITSETS_SIZE,    /* sets register a to the number of tuples in relation b */
    BITSETS_PUT,     /* at once, puts the operands in view a if b is 1, or else takes them out */
    BITSETS_QUEUE,   /* queues the operands, to be added to relation a if b is 1, or deleted */
    BITSETS_ADD,     /* sets the total to register a, plus its old value if b is 1 */
    BITSETS_OFFER,   /* offers an action of kind a. The operands are its arguments and then a key.
                        The highest total wins, and among equals the least key, or the first. */
    BITSETS_EMIT,    /* writes the total, a, `count` and the operands to the output */
    BITSETS_OPERATIONS
};
enum { BITSETS_SAME, BITSETS_BEFORE, BITSETS_EQUAL, BITSETS_LESS, BITSETS_COMPARISONS };
enum {
    BITSETS_PLUS, BITSETS_MINUS, BITSETS_TIMES, BITSETS_DIVIDE, BITSETS_QUOTIENT, BITSETS_MODULO,
    BITSETS_LEAST, BITSETS_GREATEST, BITSETS_NEGATE, BITSETS_ABSOLUTE, BITSETS_FLOOR,
    BITSETS_EVALUATE, BITSETS_FUNCTIONS
};

/* A node refers only to earlier nodes. Node 0 is a FAIL. */
typedef struct {
    int32_t operation, a, b, c, first, count, next, other;
} bitsets_node;

/* The objects that can follow `depth` given ones in an index. Those are in the registers that
   `words` lists from `keys`. An index of -1 stands for just the object in the first of them. */
typedef struct {
    int32_t index, depth, keys;
} bitsets_lookup;

/* A relation's tuples as a trie, with its places in the order that `words` lists from `order`.
   A CLOSURE or a REACH follows the binary index `edges`; a REACH starts from the index `seeds`. */
typedef struct {
    int32_t relation, order, edges, seeds;
} bitsets_index;

enum {
    BITSETS_STORED,   /* facts, or a view that other relations' triggers keep up to date */
    BITSETS_FIXPOINT, /* computed when it is read, together with all that have the same `leader` */
    BITSETS_CLOSURE,  /* a transitive closure; each object's row is computed when it is read */
    BITSETS_REACH     /* the seeds, and all that edges lead to from them */
};

typedef struct {
    int32_t kind, arity;
    int32_t first_index, indexes; /* at least one, whose order is that of the arguments */
    int32_t trigger, arguments;   /* runs on each changed tuple, which is in registers from this */
    int32_t first_reader, readers; /* in `words`: the computed relations that depend on this */
    int32_t leader, start;         /* `start` queues the first tuples of a leader's fixpoint */
    int32_t first_source, sources; /* in `words`: the stored relations and fixpoints that it reads */
} bitsets_relation;

/* A kind of action. Its `step` queues the effects, and leaves the reward in its register. */
typedef struct {
    int32_t arity, step;
} bitsets_kind;

typedef struct {
    const bitsets_node *nodes;
    const bitsets_lookup *lookups;
    const bitsets_index *indexes;
    const bitsets_relation *relations;
    const bitsets_kind *kinds;
    const int32_t *words;
    int32_t node_count, lookup_count, index_count, relation_count, kind_count, word_count;
    int32_t registers;
    int32_t fluents;        /* the first relations, which hold a state's facts */
    int32_t action, reward; /* registers: the first of an action's arguments, and its reward */
    int32_t lost, done, choose; /* nodes: two tests of a state, and one that offers its actions */
    int32_t unmet;              /* a node that sets the total to the number of unmet goals */
    int32_t listing;            /* a node that emits every action, in a program for search */
} bitsets_program;

/* Returns 1 if everything in the program is in range, and no run can nest deeper than
   BITSETS_MAX_DEPTH nodes. No other function may be given a program that fails this. */
int bitsets_verify(const bitsets_program *);
/* cffi: end */

#endif
