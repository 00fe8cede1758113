/* Recursive predicates, which are computed only when they are read after a change. */
#include "rows.h"

static uint64_t narrow_reach(const trie *edges, uint64_t reached) {
    for (uint64_t waiting = reached & edges->rows[0].bits; waiting;) {
        uint64_t fresh = edges->rows[1 + __builtin_ctzll(waiting)].bits & ~reached;
        reached |= fresh;
        waiting = (waiting & (waiting - 1)) | (fresh & edges->rows[0].bits);
    }
    return reached;
}

/* Appends a row's objects that are not yet seen to the frontier, and returns its new end. */
static uint32_t visit(bitsets_state *s, const row *r, uint32_t end) {
    for (uint32_t i = 0; i < r->size; i++) {
        uint32_t at = r->chunks[i].at;
        uint64_t fresh = r->chunks[i].bits & ~s->seen[at];
        for (s->seen[at] |= fresh; fresh; fresh &= fresh - 1)
            s->frontier[end++] = 64 * at + (uint32_t)__builtin_ctzll(fresh);
    }
    s->fuel -= r->size;
    return end;
}

/* Sets `result` to the seeds and all that the edges lead to from them, breadth first. */
static void reach(bitsets_state *s, const trie *edges, const row *seeds, row *result) {
    if (s->is_narrow) {
        result->bits = narrow_reach(edges, seeds->bits);
        return;
    }
    uint32_t end = visit(s, seeds, 0);
    for (uint32_t i = 0; i < end; i++) end = visit(s, &edges->rows[1 + s->frontier[i]], end);
    row_clear(result);
    for (uint32_t i = 0; i < end; i++) {
        uint32_t object = s->frontier[i], at = object >> 6;
        if (!s->seen[at]) continue;
        row_add(s, result, object);
        if (!s->failure) result->chunks[chunk_place(result, at)].bits = s->seen[at];
        s->seen[at] = 0;
    }
}

/* Semi-naive evaluation: each new tuple runs its relation's trigger, which queues what follows. */
static void fixpoint(bitsets_state *s, int32_t leader) {
    const bitsets_program *p = s->program;
    for (int32_t i = p->fluents; i < p->relation_count; i++)
        if (p->relations[i].kind == BITSETS_FIXPOINT && p->relations[i].leader == leader)
            bitsets_clear(s, i);
    int64_t base = s->queue.size;
    bitsets_solve_nested(s, p->relations[leader].start);
    for (int64_t at = base; at < s->queue.size && !s->failure;) {
        const int32_t *entry = (int32_t *)s->queue.items + at;
        at += 2 + p->relations[entry[1]].arity;
        if (--s->fuel < 0) give_up(s, BITSETS_TOO_SLOW);
        bitsets_put(s, entry[1], entry + 2, true);
    }
    s->queue.size = base;
}

/* A fact may change and yet leave a fixpoint's sources as they were, and so the fixpoint too. */
static uint64_t hash_of_sources(bitsets_state *s, const bitsets_relation *leader) {
    uint64_t hash = 0;
    for (int32_t i = 0; i < leader->sources; i++) {
        int32_t number = s->program->words[leader->first_source + i];
        const bitsets_relation *source = &s->program->relations[number];
        if (source->kind == BITSETS_FIXPOINT) bitsets_refresh(s, source->first_index, 0);
        hash = mixed(hash + s->relations[number].content);
    }
    return hash | 1;
}

void bitsets_refresh(bitsets_state *s, int32_t number, uint32_t at) {
    const bitsets_index *index = &s->program->indexes[number];
    const bitsets_relation *relation = &s->program->relations[index->relation];
    if (relation->kind == BITSETS_FIXPOINT) {
        relation_status *leader = &s->relations[relation->leader];
        if (leader->computed_at == leader->epoch) return;
        leader->computed_at = leader->epoch;
        uint64_t inputs = hash_of_sources(s, &s->program->relations[relation->leader]);
        if (inputs != leader->inputs) fixpoint(s, relation->leader);
        leader->inputs = inputs;
        return;
    }
    row *result = &s->tries[number].rows[at];
    uint64_t epoch = s->relations[index->relation].epoch;
    const trie *edges = &s->tries[index->edges];
    if (relation->kind == BITSETS_CLOSURE && !at) {
        *result = edges->rows[0]; /* An object has a path exactly if it has an edge. */
    } else if (result->epoch != epoch) {
        bool is_closure = relation->kind == BITSETS_CLOSURE;
        reach(s, edges, is_closure ? &edges->rows[at] : s->tries[index->seeds].rows, result);
        result->epoch = epoch;
    }
}
