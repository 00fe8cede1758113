#include "draft.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { FAIL_NODE, ACCEPT_NODE };

struct bitsets_draft {
    bitsets_program program;
    const bitsets_program *base;
    int32_t node_room, lookup_room, word_room, variables;
};

/* Sets of variables and of literals are bit masks. */
typedef struct {
    int32_t relation, holds, count;
    const int32_t *registers;
    uint64_t variables, repeated, inner;
} literal;

typedef struct {
    bitsets_draft *draft;
    literal literals[BITSETS_MAX_LITERALS];
    const int32_t *order;
    int32_t order_count;
    uint64_t kept; /* the variables of `order` */
    bool is_wrong;
} query;

#define EACH(i, mask) \
    for (uint64_t m_ = (mask), i; m_ && (i = (uint64_t)__builtin_ctzll(m_), 1); m_ &= m_ - 1)
#define BIT(i) (UINT64_C(1) << (i))

static void *copy_of(const void *items, int32_t count, size_t item) {
    void *copy = malloc(((size_t)count + 1) * item);
    return copy && count ? memcpy(copy, items, (size_t)count * item) : copy;
}

bitsets_draft *bitsets_draft_new(const bitsets_program *base, int32_t variables) {
    if (variables < 0 || variables > base->registers - BITSETS_MAX_VARIABLES ||
        base->node_count < 2 || base->nodes[ACCEPT_NODE].operation != BITSETS_ACCEPT)
        return NULL;
    bitsets_draft *d = malloc(sizeof *d);
    if (!d) return NULL;
    *d = (bitsets_draft){*base,    base, base->node_count, base->lookup_count, base->word_count,
                         variables};
    d->program.nodes = copy_of(base->nodes, base->node_count, sizeof *base->nodes);
    d->program.lookups = copy_of(base->lookups, base->lookup_count, sizeof *base->lookups);
    d->program.words = copy_of(base->words, base->word_count, sizeof *base->words);
    if (d->program.nodes && d->program.lookups && d->program.words) return d;
    bitsets_draft_free(d);
    return NULL;
}

void bitsets_draft_free(bitsets_draft *d) {
    if (!d) return;
    free((void *)d->program.nodes), free((void *)d->program.lookups),
        free((void *)d->program.words);
    free(d);
}

const bitsets_program *bitsets_draft_program(const bitsets_draft *d) { return &d->program; }

void bitsets_draft_reset(bitsets_draft *d) {
    d->program.node_count = d->base->node_count;
    d->program.lookup_count = d->base->lookup_count;
    d->program.word_count = d->base->word_count;
}

/* Appends items to an array, which it returns. If memory runs out, `*first` becomes -1. */
static const void *appended(const void *array, int32_t *size, int32_t *room, const void *items,
                            int32_t count, size_t item, int32_t *first) {
    char *bytes = (char *)array;
    if (*size + count > *room) {
        int32_t wider = *size < 1 << 28 ? 2 * (*size + count) : 0;
        if (!wider || !(bytes = realloc(bytes, (size_t)wider * item))) return *first = -1, array;
        *room = wider;
    }
    if (count) memcpy(bytes + (size_t)*size * item, items, (size_t)count * item);
    *first = *size, *size += count;
    return bytes;
}

static int32_t add_node(bitsets_draft *d, bitsets_node node) {
    bitsets_program *p = &d->program;
    uint32_t count = (uint32_t)p->node_count;
    int32_t number = -1;
    if ((uint32_t)node.next >= count || (uint32_t)node.other >= count || node.first < 0 ||
        (node.operation == BITSETS_TEST && (uint32_t)node.c >= count))
        return -1;
    p->nodes = appended(p->nodes, &p->node_count, &d->node_room, &node, 1, sizeof node, &number);
    return number;
}

static int32_t add_words(query *q, const int32_t *words, int32_t count) {
    bitsets_program *p = &q->draft->program;
    int32_t first;
    p->words = appended(p->words, &p->word_count, &q->draft->word_room, words, count, 4, &first);
    q->is_wrong |= first < 0;
    return first;
}

/* Adds a node whose operands are lookups. */
static int32_t on_sets(query *q, bitsets_node node, const bitsets_lookup *lookups) {
    bitsets_program *p = &q->draft->program;
    p->lookups = appended(p->lookups, &p->lookup_count, &q->draft->lookup_room, lookups, node.count,
                          sizeof *lookups, &node.first);
    return add_node(q->draft, node);
}

static int32_t branch(bitsets_draft *d, int32_t test, int32_t yes, int32_t no) {
    if (yes == ACCEPT_NODE && no == FAIL_NODE) return test;
    return add_node(d, (bitsets_node){BITSETS_TEST, .c = test, .next = yes, .other = no});
}

/* A register's bit, or 0 if it holds a constant. */
static uint64_t variable_in(const query *q, int32_t place) {
    uint32_t number = (uint32_t)place - (uint32_t)q->draft->variables;
    return number < BITSETS_MAX_VARIABLES ? BIT(number) : 0;
}

/* The lookup for an atom's values of `variable` that uses most of its bound places; or with no
   variable, for all but the last of its bound places. Returns its depth, or -1 if there is none. */
static int32_t find_lookup(query *q, const literal *atom, uint64_t bound, uint64_t variable,
                           bitsets_lookup *lookup, int32_t *last) {
    const bitsets_program *p = &q->draft->program;
    const bitsets_relation *relation = &p->relations[atom->relation];
    int32_t best = -1, keys[BITSETS_MAX_ARITY];
    for (int32_t i = relation->first_index; i < relation->first_index + relation->indexes; i++) {
        const int32_t *order = p->words + p->indexes[i].order;
        int32_t depth = 0;
        while (depth < atom->count && !(variable_in(q, atom->registers[order[depth]]) & ~bound))
            depth++;
        bool fits = !variable || (depth < atom->count &&
                                  variable_in(q, atom->registers[order[depth]]) == variable);
        if (fits && depth > best) best = depth, lookup->index = i;
    }
    if (best < 0) return -1;
    for (int32_t i = 0; i < best; i++)
        keys[i] = atom->registers[p->words[p->indexes[lookup->index].order + i]];
    *last = best ? keys[best - 1] : -1;
    lookup->depth = best - (!variable && best);
    lookup->keys = add_words(q, keys, lookup->depth);
    return best;
}

static int32_t bound_places(const query *q, const literal *atom, uint64_t bound) {
    int32_t count = 0;
    for (int32_t i = 0; i < atom->count; i++)
        count += !(variable_in(q, atom->registers[i]) & ~bound);
    return count;
}

static int32_t join(query *q, uint64_t todo, uint64_t bound, int32_t then);

/* The node that tests a literal whose unbound variables may be anything, or -2 if an atom has no
   index for that. It is followed by the literals `rest`. */
static int32_t tested(query *q, int32_t number, uint64_t rest, uint64_t bound, int32_t then) {
    literal *l = &q->literals[number];
    bitsets_node node = {BITSETS_TEST, .count = 0};
    bitsets_lookup lookup;
    if (l->relation == BITSETS_DENIAL) {
        node.c = join(q, l->inner, bound, ACCEPT_NODE);
    } else if (l->relation == BITSETS_CALL) {
        node.c = l->registers[0];
    } else if (l->relation == BITSETS_IDENTITY) {
        if (l->variables & ~bound) return -1;
        node = (bitsets_node){BITSETS_COMPARE, BITSETS_SAME, l->registers[0], .c = l->registers[1]};
    } else if (!(l->repeated & ~bound) &&
               find_lookup(q, l, bound, 0, &lookup, &node.a) == bound_places(q, l, bound)) {
        node.operation = node.a < 0 ? BITSETS_ANY : BITSETS_HAS, node.b = node.count = 1;
        if (node.a < 0)
            node.a = l->registers[q->draft->program
                                      .words[q->draft->program.indexes[lookup.index].order]];
    } else if (l->holds) {
        return -2;
    } else {
        l->holds = 1;
        node.c = join(q, BIT(number), bound, ACCEPT_NODE);
        l->holds = 0;
    }
    *(l->holds ? &node.next : &node.other) = join(q, rest, bound, then);
    return node.count ? on_sets(q, node, &lookup) : add_node(q->draft, node);
}

/* The literals that unbound variables link to the first of `todo`, and those variables. */
static uint64_t linked(const query *q, uint64_t todo, uint64_t open, uint64_t *variables) {
    uint64_t part = todo & -todo, before = 0;
    for (*variables = 0; part != before;) {
        EACH(i, before = part) *variables |= q->literals[i].variables & open;
        EACH(i, todo) part |= q->literals[i].variables & *variables ? BIT(i) : 0;
    }
    return part;
}

/* The next of `order`, or else the variable that is likely to have the fewest values. */
static uint64_t next_variable(const query *q, uint64_t todo, uint64_t bound, uint64_t choices) {
    for (int32_t i = 0; i < q->order_count; i++)
        if (variable_in(q, q->order[i]) & choices) return variable_in(q, q->order[i]);
    int32_t most = -1;
    uint64_t best = 0;
    EACH(v, choices) {
        int32_t narrowing = 0, atoms = 0;
        EACH(i, todo) {
            const literal *l = &q->literals[i];
            if (l->relation < 0 || !l->holds || !(l->variables & BIT(v))) continue;
            int32_t given = bound_places(q, l, bound), own = given ? 1 + given : l->count == 1;
            narrowing = own > narrowing ? own : narrowing, atoms++;
        }
        if (atoms && 64 * narrowing + atoms > most) most = 64 * narrowing + atoms, best = BIT(v);
    }
    return best;
}

/* Binds a variable to the intersection of its literals' sets. `anything` has the variables that
   nothing else reads. */
static int32_t bind(query *q, uint64_t variable, uint64_t todo, uint64_t bound, uint64_t anything,
                    int32_t then) {
    bitsets_lookup lookups[BITSETS_MAX_LOOKUPS];
    bitsets_node node = {BITSETS_BIND, .a = q->draft->variables + __builtin_ctzll(variable)};
    for (int32_t holds = 1; holds >= 0; holds--) {
        EACH(i, todo) {
            const literal *l = &q->literals[i];
            if (l->holds != holds || !(l->variables & variable) ||
                node.count == BITSETS_MAX_LOOKUPS)
                continue;
            bool is_last =
                !(l->variables & ~(bound | variable | anything)) && !(l->repeated & ~bound);
            int32_t last, depth;
            if (l->relation == BITSETS_IDENTITY && !holds && is_last) {
                const int32_t *other = l->registers + (l->registers[0] == node.a);
                lookups[node.count++] = (bitsets_lookup){-1, 1, add_words(q, other, 1)};
                todo &= ~BIT(i);
            } else if (l->relation >= 0 && (holds || is_last) &&
                       (depth = find_lookup(q, l, bound, variable, &lookups[node.count], &last)) >=
                           0) {
                bool is_settled = is_last && depth == bound_places(q, l, bound);
                node.count += holds || is_settled;
                if (is_settled) todo &= ~BIT(i);
            }
        }
        if (holds && !(node.b = node.count)) return -1;
    }
    if (!todo && then == ACCEPT_NODE) node.operation = BITSETS_ANY;
    node.next = join(q, todo, bound | variable, then);
    return on_sets(q, node, lookups);
}

/* As `Joiner` in joining.py: tests come as early as they can, parts that share no unbound variable
   are solved apart, and one variable is bound at a time. */
static int32_t join(query *q, uint64_t todo, uint64_t bound, int32_t then) {
    if (!todo) return then;
    uint64_t open = 0, once = 0, often = q->kept;
    EACH(i, todo) {
        const literal *l = &q->literals[i];
        if (l->holds) open |= l->variables & ~bound;
        often |= (once & l->variables) | l->repeated | (l->relation < 0 ? l->variables : 0);
        once |= l->variables;
    }
    /* Nothing else reads these: a negation's own variables, and those that come just once. */
    uint64_t anything = (once & ~open) | (open & ~often);
    for (int is_denial = 0; is_denial <= 1; is_denial++) EACH(i, todo) {
            const literal *l = &q->literals[i];
            uint64_t missing = l->variables & open & ~anything;
            if ((l->relation == BITSETS_DENIAL) != is_denial) continue;
            if (l->relation == BITSETS_IDENTITY && l->holds && missing && missing != l->variables) {
                int32_t side = variable_in(q, l->registers[1]) == missing;
                int32_t rest = join(q, todo & ~BIT(i), bound | missing, then);
                return add_node(q->draft, (bitsets_node){BITSETS_COPY, l->registers[side],
                                                         l->registers[!side], .next = rest});
            }
            int32_t node = missing ? -2 : tested(q, (int32_t)i, todo & ~BIT(i), bound, then);
            if (node != -2) return node;
        }
    /* One solution of a part is enough if nothing reads it, or if nothing can fail later. */
    for (int may_keep = 0; may_keep <= (then == ACCEPT_NODE); may_keep++)
        for (uint64_t left = todo, part, variables; left; left &= ~part) {
            part = linked(q, left, open, &variables);
            if ((part == todo && then == ACCEPT_NODE) || (variables & q->kept && !may_keep))
                continue;
            int32_t test = join(q, part, bound, ACCEPT_NODE);
            return branch(q->draft, test, join(q, todo & ~part, bound | variables, then),
                          FAIL_NODE);
        }
    uint64_t variable = next_variable(q, todo, bound, open & ~anything ? open & ~anything : open);
    return variable ? bind(q, variable, todo, bound, anything & ~variable, then) : -1;
}

/* Reads the literals, and returns those that are inside no denial. */
static uint64_t read_literals(query *q, const int32_t *words, int32_t size) {
    const bitsets_program *p = &q->draft->program;
    uint64_t outer = 0;
    literal *denial = NULL;
    for (int32_t at = 0, number = 0, inside = 0; at < size; number++) {
        if (number == BITSETS_MAX_LITERALS || size - at < 3) return q->is_wrong = true, 0;
        literal *l = &q->literals[number];
        *l = (literal){words[at], words[at + 1] != 0, words[at + 2], words + at + 3, 0, 0, 0};
        bool is_denial = l->relation == BITSETS_DENIAL, is_call = l->relation == BITSETS_CALL;
        int32_t length = is_denial ? 0 : l->count;
        if (l->relation < BITSETS_CALL || l->relation >= p->relation_count || l->count < 1 ||
            length > size - at - 3 || (is_denial && (inside || l->holds)) ||
            (l->relation == BITSETS_IDENTITY && length != 2) ||
            (l->relation >= 0 && length != p->relations[l->relation].arity))
            return q->is_wrong = true, 0;
        for (int32_t i = is_call; i < length; i++) {
            if ((uint32_t)l->registers[i] >= (uint32_t)p->registers) return q->is_wrong = true, 0;
            l->repeated |= l->variables & variable_in(q, l->registers[i]);
            l->variables |= variable_in(q, l->registers[i]);
        }
        if (inside) inside--, denial->inner |= BIT(number), denial->variables |= l->variables;
        else outer |= BIT(number);
        if (is_denial) denial = l, inside = l->count;
        at += 3 + length;
    }
    return outer;
}

int32_t bitsets_draft_join(bitsets_draft *d, const int32_t *literals, int32_t size, uint64_t given,
                           const int32_t *order, int32_t count, int32_t then) {
    query q;
    q.draft = d, q.order = order, q.order_count = count, q.kept = 0, q.is_wrong = false;
    uint64_t outer = read_literals(&q, literals, size), bindable = given;
    for (int32_t i = 0; i < count; i++) q.kept |= variable_in(&q, order[i]);
    EACH(i, outer) bindable |= q.literals[i].holds ? q.literals[i].variables : 0;
    if (q.kept & ~bindable || then < 0 || then >= d->program.node_count) return -1;
    int32_t node = join(&q, outer, given, then);
    return q.is_wrong ? -1 : node;
}

int32_t bitsets_draft_either(bitsets_draft *d, int32_t first, int32_t second) {
    if (second == FAIL_NODE) return first;
    return add_node(d, (bitsets_node){BITSETS_EITHER, .next = first, .other = second});
}

int32_t bitsets_draft_first(bitsets_draft *d, int32_t query, int32_t then, int32_t rest) {
    return bitsets_draft_either(d, branch(d, query, then, FAIL_NODE), rest);
}
