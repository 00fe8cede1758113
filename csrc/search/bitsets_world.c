#include <stdlib.h>

#include "catalogue.h"

enum { MAX_LISTED = 1 << 20, CALL_WORK = 8 };

static bitsets_state *begin(search_world *table) {
    bitsets_world *w = (bitsets_world *)table;
    w->answer.size = 0, w->state->fuel = w->state->work;
    return w->state;
}

static int32_t end(search_world *table, int64_t result) {
    bitsets_world *w = (bitsets_world *)table;
    table->answer = w->answer.items, table->work += CALL_WORK + w->state->work - w->state->fuel;
    return w->state->failure ? -1 : (int32_t)result;
}

static int32_t toggle(search_world *table, const int32_t *facts, int32_t count) {
    bitsets_state *s = begin(table);
    for (int32_t i = 0; i < count && !s->failure; i++) {
        const int32_t *fact = tuple_of(&((bitsets_world *)table)->facts, facts[i]);
        bitsets_put(s, fact[0], fact + 1, !bitsets_holds(s, fact[0], fact + 1));
    }
    return end(table, 0);
}

static int32_t status(search_world *table) {
    bitsets_state *s = begin(table);
    int ending = bitsets_status(s);
    s->total = 0;
    bitsets_solve(s, s->program->unmet);
    table->unmet = (int32_t)s->total;
    return end(table, !ending                  ? SEARCH_GOING
                      : ending == BITSETS_DONE ? SEARCH_SOLVED
                                               : SEARCH_DEAD_END);
}

static int32_t actions(search_world *table) {
    bitsets_world *w = (bitsets_world *)table;
    bitsets_state *s = begin(table);
    s->output.size = 0, s->output_limit = MAX_LISTED;
    table->is_partial |= bitsets_solve(s, s->program->listing) == ACCEPTED;
    const int64_t *output = s->output.items;
    for (int64_t at = 0; at < s->output.size && !s->failure;
         at += HEADER + output[at + 2], s->fuel -= CALL_WORK)
        push(s, &w->answer,
             numbered_values(s, &w->actions, (int32_t)output[at + 1],
                             (const value *)output + at + HEADER, (int32_t)output[at + 2]));
    return end(table, w->answer.size);
}

/* Puts an action's arguments in `registers`, and returns its kind. */
static int32_t unpack(const bitsets_world *w, int32_t number, value *registers) {
    const int32_t *action = tuple_of(&w->actions, number);
    for (int32_t i = 1; i < action[-1]; i++) registers[i - 1] = (value)action[i];
    return action[0];
}

static int32_t allows(search_world *table, int32_t action) {
    bitsets_world *w = (bitsets_world *)table;
    bitsets_state *s = begin(table);
    int32_t kind = unpack(w, action, s->registers + s->program->action);
    return end(table, bitsets_solve(s, w->allows[kind]) == ACCEPTED);
}

static int32_t take(search_world *table, int32_t action) {
    bitsets_world *w = (bitsets_world *)table;
    bitsets_state *s = begin(table);
    s->trail.size = s->actions.size = s->steps.size = 0;
    s->best_kind = unpack(w, action, s->best);
    bitsets_take_best(s, 0);
    if (s->failure) return -1;
    table->cost = w->has_costs ? -((bitsets_step *)s->steps.items)->reward : 1;
    const int32_t *trail = s->trail.items;
    for (int64_t at = 0, arity; at < s->trail.size; at += 1 + arity, s->fuel -= CALL_WORK) {
        arity = s->program->relations[trail[at]].arity;
        push(s, &w->answer, numbered(s, &w->facts, trail[at], trail + at + 1, (int32_t)arity));
    }
    return end(table, w->answer.size);
}

static int32_t choose(search_world *table) {
    bitsets_world *w = (bitsets_world *)table;
    bitsets_state *s = begin(table);
    if (!w->has_policy) return 0;
    s->output.size = 0;
    if (bitsets_decide(s) < 0 && !s->list) bitsets_solve(s, s->program->choose);
    if (s->best_kind >= 0)
        push(s, &w->answer,
             numbered_values(s, &w->actions, s->best_kind, s->best,
                             s->program->kinds[s->best_kind].arity));
    return end(table, w->answer.size);
}

search_world *search_bitsets_world(bitsets_state *s, const int32_t *nodes, int has_policy,
                                   int has_costs) {
    for (int32_t kind = 0; kind < s->program->kind_count; kind++)
        if (nodes[kind] < 0 || nodes[kind] >= s->program->node_count) return NULL;
    bitsets_world *w = malloc(sizeof *w);
    if (!w) return NULL;
    search_world table = {toggle, status, actions, allows, take, choose, .answer = NULL};
    *w = (bitsets_world){table, s, nodes, has_policy, has_costs, .answer = {0}};
    return &w->table;
}

void search_bitsets_free(search_world *table) { free(table); }

int32_t search_bitsets_number(search_world *table, const int32_t *action, int32_t size) {
    bitsets_world *w = (bitsets_world *)table;
    const bitsets_program *p = w->state->program;
    if (size < 1 || action[0] < 0 || action[0] >= p->kind_count ||
        size != 1 + p->kinds[action[0]].arity)
        return -1;
    for (int32_t i = 1; i < size; i++)
        if ((uint32_t)action[i] >= w->state->objects) return -1;
    int32_t number = numbered(w->state, &w->actions, action[0], action + 1, size - 1);
    return w->state->failure ? -1 : number;
}

const int32_t *search_bitsets_action(const search_world *table, int32_t number, int32_t *size) {
    const catalogue *c = &((const bitsets_world *)table)->actions;
    if (number < 0 || number >= c->starts.size) return NULL;
    *size = tuple_of(c, number)[-1];
    return tuple_of(c, number);
}
