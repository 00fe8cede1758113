#include <math.h>
#include <stdlib.h>

#include "rows.h"

enum { MAX_OBJECTS = 1 << 24 };

static bool make_tries(bitsets_state *s) {
    const bitsets_program *p = s->program;
    for (int32_t i = 0; i < p->index_count; i++) {
        const bitsets_relation *relation = &p->relations[p->indexes[i].relation];
        uint32_t count = relation->arity > 1 ? 1 + s->objects : 1;
        s->tries[i] = (trie){.rows = bitsets_allocate(s, count * sizeof(row)),
                             .row_count = count,
                             .row_room = count,
                             .is_computed = relation->kind != BITSETS_STORED};
    }
    for (int32_t i = 0; i < p->relation_count; i++) s->relations[i].epoch = 1;
    return !s->failure;
}

static bool set_constants(bitsets_state *s, const bitsets_universe *u) {
    for (int32_t i = 0; i < u->number_count; i++)
        s->numbers[i] = bitsets_boxed(s, u->numbers[i].value, u->numbers[i].type == BITSETS_FLOAT);
    for (int32_t i = 0; i < u->constant_count; i++) {
        bitsets_constant c = u->constants[i];
        if (c.place < 0 || c.place >= s->program->registers) return false;
        if (c.type != BITSETS_OBJECT)
            s->registers[c.place] = bitsets_encoded(s, c.value, c.type == BITSETS_FLOAT);
        else if (c.value >= 0 && c.value < MAX_OBJECTS) s->registers[c.place] = (value)c.value;
        else return false;
    }
    return !s->failure;
}

bitsets_state *bitsets_new(const bitsets_program *p, const bitsets_universe *u) {
    if (u->objects < 1 || u->objects > MAX_OBJECTS || u->number_count < 0 ||
        u->number_count > u->objects || u->memory < 0 || u->memory > INT64_C(1) << 34 ||
        u->work < 0)
        return NULL;
    bitsets_state *s = calloc(1, sizeof *s);
    if (!s) return NULL;
    s->program = p, s->memory = u->memory, s->work = u->work;
    s->objects = (uint32_t)u->objects, s->number_count = (uint32_t)u->number_count;
    s->is_narrow = s->objects <= 64;
    s->registers = bitsets_allocate(s, (size_t)p->registers * sizeof(value));
    s->tries = bitsets_allocate(s, (size_t)p->index_count * sizeof(trie));
    s->relations = bitsets_allocate(s, (size_t)p->relation_count * sizeof(relation_status));
    s->numbers = bitsets_allocate(s, s->number_count * sizeof(value));
    s->seen = bitsets_allocate(s, (s->objects / 64 + 1) * sizeof *s->seen);
    s->frontier = bitsets_allocate(s, s->objects * sizeof *s->frontier);
    if (!s->failure && make_tries(s) && set_constants(s, u)) return s;
    bitsets_free(s);
    return NULL;
}

static bool are_facts(const bitsets_state *s, const int32_t *facts, int64_t size) {
    for (int64_t at = 0; at < size;) {
        int32_t fluent = facts[at++];
        if (fluent < 0 || fluent >= s->program->fluents) return false;
        for (int32_t left = s->program->relations[fluent].arity; left; left--, at++)
            if (at == size || (uint32_t)facts[at] >= s->objects) return false;
    }
    return true;
}

int bitsets_load(bitsets_state *s, const int32_t *facts, int64_t size) {
    if (s->failure || !are_facts(s, facts, size)) return give_up(s, BITSETS_BAD_INPUT);
    const bitsets_program *p = s->program;
    s->fuel = s->work;
    for (int32_t i = 0; i < p->relation_count; i++) {
        bitsets_clear(s, i);
        s->relations[i].epoch++, s->relations[i].inputs = 0;
    }
    for (int64_t at = 0; at < size && !s->failure; at += 1 + p->relations[facts[at]].arity)
        bitsets_put(s, facts[at], facts + at + 1, true);
    return bitsets_go_to(s, NULL, (int64_t)(s->trail.size = 0));
}

/* Each of the facts changes its truth, so the order does not matter and a second time undoes it. */
static void toggle(bitsets_state *s, const int32_t *facts, int64_t size) {
    for (int64_t at = 0; at < size && !s->failure; at += 1 + s->program->relations[facts[at]].arity)
        bitsets_put(s, facts[at], facts + at + 1, !bitsets_holds(s, facts[at], facts + at + 1));
}

int bitsets_go_to(bitsets_state *s, const int32_t *facts, int64_t size) {
    if (s->failure || !are_facts(s, facts, size)) return give_up(s, BITSETS_BAD_INPUT);
    s->fuel = s->work;
    toggle(s, s->trail.items, s->trail.size);
    s->trail.size = s->actions.size = s->steps.size = 0;
    s->hash = 0;
    toggle(s, facts, size);
    int32_t *trail = size > 0 ? extend(s, &s->trail, size, sizeof *trail) : NULL;
    if (trail) memcpy(trail, facts, (size_t)size * sizeof *trail);
    return s->failure;
}

void bitsets_undo(bitsets_state *s, uint64_t hash) {
    if (s->failure) return;
    const bitsets_step *step = (bitsets_step *)s->steps.items + --s->steps.size;
    toggle(s, (int32_t *)s->trail.items + step->trail_start, s->trail.size - step->trail_start);
    s->trail.size = step->trail_start, s->actions.size = step->action_start, s->hash = hash;
}
