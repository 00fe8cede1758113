#include "program.h"

#include <stdbool.h>
#include <stdlib.h>

static bool below(int32_t value, int32_t limit) { return value >= 0 && value < limit; }

static bool spans(int32_t first, int32_t count, int32_t limit) {
    return first >= 0 && count >= 0 && (int64_t)first + count <= limit;
}

/* Whether `count` words from `first` exist, and are each below `limit`. */
static bool lists(const bitsets_program *p, int32_t first, int32_t count, int32_t limit) {
    if (!spans(first, count, p->word_count)) return false;
    for (int32_t i = 0; i < count; i++)
        if (!below(p->words[first + i], limit)) return false;
    return true;
}

static bool is_stored_index(const bitsets_program *p, int32_t index, int32_t arity) {
    if (!below(index, p->index_count)) return false;
    const bitsets_relation *relation = &p->relations[p->indexes[index].relation];
    return relation->kind == BITSETS_STORED && relation->arity == arity;
}

static bool is_valid_relation(const bitsets_program *p, int32_t number) {
    const bitsets_relation *r = &p->relations[number];
    if (!below(r->kind, number < p->fluents ? 1 : BITSETS_REACH + 1) || r->arity < 1 ||
        r->arity > BITSETS_MAX_ARITY || r->indexes < 1 ||
        !spans(r->first_index, r->indexes, p->index_count) || !below(r->trigger, p->node_count) ||
        !below(r->start, p->node_count) || !spans(r->arguments, r->arity, p->registers) ||
        !lists(p, r->first_reader, r->readers, p->relation_count) ||
        !lists(p, r->first_source, r->sources, p->relation_count) ||
        !below(r->leader, p->relation_count))
        return false;
    for (int32_t i = r->first_index; i < r->first_index + r->indexes; i++) {
        const bitsets_index *index = &p->indexes[i];
        if (index->relation != number || !lists(p, index->order, r->arity, r->arity)) return false;
        if (r->kind >= BITSETS_CLOSURE && !is_stored_index(p, index->edges, 2)) return false;
        if (r->kind == BITSETS_REACH && !is_stored_index(p, index->seeds, 1)) return false;
    }
    return r->kind < BITSETS_CLOSURE || r->arity == (r->kind == BITSETS_CLOSURE ? 2 : 1);
}

static bool is_valid_lookup(const bitsets_program *p, const bitsets_lookup *lookup) {
    if (!lists(p, lookup->keys, lookup->depth, p->registers)) return false;
    if (lookup->index == -1) return lookup->depth == 1;
    return below(lookup->index, p->index_count) &&
           lookup->depth < p->relations[p->indexes[lookup->index].relation].arity;
}

static bool are_valid_sets(const bitsets_program *p, const bitsets_node *n, int32_t positive) {
    if (!below(n->a, p->registers) || !spans(n->first, n->count, p->lookup_count) ||
        positive < 1 || positive > n->count || n->count > BITSETS_MAX_LOOKUPS)
        return false;
    for (int32_t i = 0; i < positive; i++)
        if (p->lookups[n->first + i].index < 0) return false;
    return true;
}

static bool is_valid_node(const bitsets_program *p, int32_t number) {
    const bitsets_node *n = &p->nodes[number];
    if (!below(n->operation, BITSETS_OPERATIONS)) return false;
    if (n->operation <= BITSETS_GIVE_UP) return true;
    bool computes = n->operation == BITSETS_COMPUTE;
    if (!below(n->next, number) || !below(n->other, computes ? BITSETS_FUNCTIONS : number))
        return false;
    bool a = below(n->a, p->registers), b = below(n->b, p->registers);
    bool c = below(n->c, p->registers), operands = lists(p, n->first, n->count, p->registers);
    switch (n->operation) {
    case BITSETS_BIND:
    case BITSETS_TALLY:
    case BITSETS_ANY: return are_valid_sets(p, n, n->b);
    case BITSETS_HAS: return are_valid_sets(p, n, 1);
    case BITSETS_TEST: return below(n->c, number);
    case BITSETS_COMPARE: return below(n->a, BITSETS_COMPARISONS) && b && c;
    case BITSETS_BLOCK:
    case BITSETS_CUT: return n->a > 1;
    case BITSETS_COPY: return a && b;
    case BITSETS_COMPUTE: return a && b && c;
    case BITSETS_SIZE: return a && below(n->b, p->relation_count);
    case BITSETS_PUT:
    case BITSETS_QUEUE:
        return operands && below(n->a, p->relation_count) && n->count == p->relations[n->a].arity &&
               p->relations[n->a].kind < BITSETS_CLOSURE;
    case BITSETS_ADD: return a;
    case BITSETS_OFFER:
        return operands && below(n->a, p->kind_count) &&
               below(n->count - p->kinds[n->a].arity, BITSETS_MAX_KEY + 1);
    case BITSETS_EMIT: return operands;
    default: return true;
    }
}

static int32_t greater(int32_t a, int32_t b) { return a > b ? a : b; }

/* Only the nodes that may be backtracked into take a frame of the C stack. */
static bool is_shallow(const bitsets_program *p) {
    int32_t *depths = calloc((size_t)p->node_count, sizeof *depths), deepest = 0;
    if (!depths) return false;
    for (int32_t i = 0; i < p->node_count; i++) {
        const bitsets_node *n = &p->nodes[i];
        int32_t operation = n->operation;
        if (operation <= BITSETS_GIVE_UP) continue;
        depths[i] = depths[n->next] + (operation == BITSETS_BIND || operation == BITSETS_EITHER ||
                                       operation == BITSETS_BLOCK || operation == BITSETS_CUT);
        if (operation != BITSETS_COMPUTE) depths[i] = greater(depths[i], depths[n->other]);
        if (operation == BITSETS_TEST) depths[i] = greater(depths[i], depths[n->c] + 1);
        deepest = greater(deepest, depths[i]);
    }
    free(depths);
    return deepest <= BITSETS_MAX_DEPTH;
}

int bitsets_verify(const bitsets_program *p) {
    if (p->node_count < 1 || p->nodes[0].operation != BITSETS_FAIL || p->index_count < 0 ||
        !spans(0, p->fluents, p->relation_count) || !below(p->reward, p->registers) ||
        !spans(p->action, BITSETS_MAX_ARITY, p->registers) || !below(p->lost, p->node_count) ||
        !below(p->done, p->node_count) || !below(p->choose, p->node_count) ||
        !below(p->unmet, p->node_count) || !below(p->listing, p->node_count))
        return 0;
    for (int32_t i = 0; i < p->index_count; i++) {
        if (!below(p->indexes[i].relation, p->relation_count)) return 0;
        const bitsets_relation *r = &p->relations[p->indexes[i].relation];
        if (i < r->first_index || (int64_t)i - r->first_index >= r->indexes) return 0;
    }
    for (int32_t i = 0; i < p->relation_count; i++)
        if (!is_valid_relation(p, i)) return 0;
    for (int32_t i = 0; i < p->lookup_count; i++)
        if (!is_valid_lookup(p, &p->lookups[i])) return 0;
    for (int32_t i = 0; i < p->kind_count; i++)
        if (!below(p->kinds[i].arity, BITSETS_MAX_ARITY + 1) ||
            !below(p->kinds[i].step, p->node_count))
            return 0;
    for (int32_t i = 0; i < p->node_count; i++)
        if (!is_valid_node(p, i)) return 0;
    return is_shallow(p);
}
