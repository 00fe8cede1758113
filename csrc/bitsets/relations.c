/* Adds tuples to a relation's tries and takes them out, and runs the triggers that follow. */
#include "rows.h"

/* Like child_row, but makes the row if there is none. Returns 0 if memory runs out. */
static uint32_t new_row(bitsets_state *s, trie *t, uint32_t parent, uint32_t object) {
    uint32_t found = child_row(t, parent, object);
    if (found) return found;
    if (2 * (t->row_count - s->objects) > t->mask && !bitsets_rehash(s, &t->slots, &t->mask))
        return 0;
    if (t->row_count == t->row_room) {
        row *rows = bitsets_allocate(s, 2 * (size_t)t->row_room * sizeof *rows);
        if (!rows) return 0;
        t->rows = memcpy(rows, t->rows, t->row_count * sizeof *rows);
        t->row_room *= 2;
    }
    uint64_t key = (uint64_t)parent << 32 | object;
    *slot_for(t->slots, t->mask, key) = (slot){key, t->row_count};
    return t->row_count++;
}

static void insert(bitsets_state *s, trie *t, const int32_t *order, int arity, const int32_t *tuple) {
    uint32_t at = 0;
    for (int place = 0;; place++) {
        uint32_t object = (uint32_t)tuple[order[place]];
        row_add(s, &t->rows[at], object);
        if (place == arity - 1 || !(at = new_row(s, t, at, object))) return;
    }
}

/* An object leaves a row once nothing follows it. */
static void erase(bitsets_state *s, trie *t, const int32_t *order, int arity, const int32_t *tuple) {
    uint32_t path[BITSETS_MAX_ARITY];
    path[0] = 0;
    for (int place = 1; place < arity; place++)
        path[place] = child_row(t, path[place - 1], (uint32_t)tuple[order[place - 1]]);
    for (int place = arity - 1; place >= 0; place--) {
        row_remove(s, &t->rows[path[place]], (uint32_t)tuple[order[place]]);
        if (t->rows[path[place]].bits) return;
    }
}

bool bitsets_holds(const bitsets_state *s, int32_t number, const int32_t *tuple) {
    const bitsets_relation *relation = &s->program->relations[number];
    const trie *t = &s->tries[relation->first_index];
    uint32_t at = 0;
    for (int place = 0; place < relation->arity - 1; place++)
        if (!(at = child_row(t, at, (uint32_t)tuple[place]))) return false;
    return row_has(s, &t->rows[at], (value)tuple[relation->arity - 1]);
}

bool bitsets_put(bitsets_state *s, int32_t number, const int32_t *tuple, bool is_present) {
    if (bitsets_holds(s, number, tuple) == is_present) return false;
    const bitsets_program *p = s->program;
    const bitsets_relation *relation = &p->relations[number];
    for (int32_t i = relation->first_index; i < relation->first_index + relation->indexes; i++) {
        const int32_t *order = p->words + p->indexes[i].order;
        if (is_present) insert(s, &s->tries[i], order, relation->arity, tuple);
        else erase(s, &s->tries[i], order, relation->arity, tuple);
    }
    s->relations[number].size += is_present ? 1 : -1;
    s->fuel -= relation->indexes * relation->arity;
    if (relation->readers || relation->kind == BITSETS_FIXPOINT)
        s->relations[number].content ^= tuple_hash(number, tuple, relation->arity);
    for (int32_t i = 0; i < relation->readers; i++)
        s->relations[p->words[relation->first_reader + i]].epoch++;
    if (relation->trigger) {
        for (int place = 0; place < relation->arity; place++)
            s->registers[relation->arguments + place] = (value)tuple[place];
        bitsets_solve_nested(s, relation->trigger);
    }
    return true;
}

void bitsets_change(bitsets_state *s, int32_t fluent, const int32_t *tuple, bool is_present) {
    if (!bitsets_put(s, fluent, tuple, is_present)) return;
    int arity = s->program->relations[fluent].arity;
    int32_t *entry = extend(s, &s->trail, 1 + arity, sizeof *entry);
    if (!entry) return;
    entry[0] = fluent;
    for (int place = 0; place < arity; place++) entry[1 + place] = tuple[place];
    s->hash ^= tuple_hash(fluent, tuple, arity);
}

void bitsets_clear(bitsets_state *s, int32_t number) {
    const bitsets_relation *relation = &s->program->relations[number];
    if (!s->relations[number].size) return;
    s->relations[number].size = s->relations[number].content = 0;
    for (int32_t i = relation->first_index; i < relation->first_index + relation->indexes; i++) {
        trie *t = &s->tries[i];
        for (uint32_t at = 0; at < t->row_count; at++) row_clear(&t->rows[at]);
        s->fuel -= t->row_count;
    }
}
