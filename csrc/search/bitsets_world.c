#include "bitsets_world.h"

#include <stdlib.h>

#include "../bitsets/rows.h"

enum { MAX_LISTED = 1 << 20, CALL_WORK = 8, HEADER = 3 };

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
    vector answer, rules, first_facts, goals;
    search_relaxation relaxation;
} bitsets_world;

static const int32_t *tuple_of(const catalogue *c, int32_t number) {
    return (int32_t *)c->words.items + ((int64_t *)c->starts.items)[number] + 1;
}

/* Returns 0 if memory runs out, which spoils the state. */
static int32_t numbered(bitsets_state *s, catalogue *c, int32_t head, const int32_t *arguments, int32_t arity) {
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
static int32_t numbered_values(bitsets_state *s, catalogue *c, int32_t head, const value *objects, int32_t arity) {
    int32_t arguments[BITSETS_MAX_ARITY];
    for (int32_t i = 0; i < arity; i++) {
        if (objects[i] >= s->objects) return give_up(s, BITSETS_BAD_NUMBER), 0;
        arguments[i] = (int32_t)objects[i];
    }
    return numbered(s, c, head, arguments, arity);
}

static void push(bitsets_state *s, vector *v, int32_t number) {
    int32_t *place = extend(s, v, 1, sizeof *place);
    if (place) *place = number;
}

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
    return end(table, !ending ? SEARCH_GOING : ending == BITSETS_DONE ? SEARCH_SOLVED : SEARCH_DEAD_END);
}

static int32_t actions(search_world *table) {
    bitsets_world *w = (bitsets_world *)table;
    bitsets_state *s = begin(table);
    s->output.size = 0, s->output_limit = MAX_LISTED;
    table->is_partial |= bitsets_solve(s, s->program->listing) == ACCEPTED;
    const int64_t *output = s->output.items;
    for (int64_t at = 0; at < s->output.size && !s->failure; at += HEADER + output[at + 2], s->fuel -= CALL_WORK)
        push(s, &w->answer, numbered_values(s, &w->actions, (int32_t)output[at + 1], (const value *)output + at + HEADER, (int32_t)output[at + 2]));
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
        push(s, &w->answer, numbered_values(s, &w->actions, s->best_kind, s->best, s->program->kinds[s->best_kind].arity));
    return end(table, w->answer.size);
}

search_world *search_bitsets_world(bitsets_state *s, const int32_t *nodes, int has_policy, int has_costs) {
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
    if (size < 1 || action[0] < 0 || action[0] >= p->kind_count || size != 1 + p->kinds[action[0]].arity) return -1;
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

/* Runs a node of the grounding program, and keeps what it emits. Returns whether it all fits. */
static bool collect(bitsets_world *w, bitsets_state *grounder, int32_t node, int64_t max_words) {
    bitsets_state *s = w->state;
    grounder->output.size = 0, grounder->output_limit = max_words - w->rules.size;
    if (bitsets_solve(grounder, node) || grounder->failure) return false;
    const int64_t *output = grounder->output.items;
    for (int64_t at = 0, rule = 0; at < grounder->output.size && !s->failure; at += HEADER + output[at + 2]) {
        int32_t role = (int32_t)(output[at + 1] % SEARCH_ROLES), head = (int32_t)(output[at + 1] / SEARCH_ROLES);
        catalogue *c = role == SEARCH_ACTION ? &w->actions : &w->facts;
        push(s, role == SEARCH_GOAL ? &w->goals : &w->rules,
             numbered_values(s, c, head, (const value *)output + at + HEADER, (int32_t)output[at + 2]));
        if (role == SEARCH_ACTION) rule = w->rules.size - 1, push(s, &w->rules, 0), push(s, &w->rules, 0);
        else if (role != SEARCH_GOAL && !s->failure) ((int32_t *)w->rules.items)[rule + role]++;
    }
    return !s->failure && w->rules.size < max_words;
}

/* Facts are numbered as they are reached, and each is put in the state when its turn comes. So each
   rule is emitted once, by the last of its conditions. A goal counts as reached, which can only add
   rules that never apply. */
static bool ground(bitsets_world *w, bitsets_state *grounder, int32_t start, const int32_t *nodes, int64_t max_words) {
    grounder->fuel = grounder->work;
    if (!collect(w, grounder, start, max_words)) return false;
    for (int32_t number = 0; number < w->facts.starts.size; number++) {
        const int32_t *fact = tuple_of(&w->facts, number);
        int32_t fluent = fact[0];
        for (int32_t i = 1; i < fact[-1]; i++) grounder->registers[grounder->program->action + i - 1] = (value)fact[i];
        bitsets_put(grounder, fluent, fact + 1, true);
        if (nodes[fluent] > 0 && !collect(w, grounder, nodes[fluent], max_words)) return false;
    }
    return true;
}

const search_relaxation *search_bitsets_relaxation(search_world *table, bitsets_state *grounder, int32_t start,
                                                   const int32_t *nodes, const int32_t *facts, int64_t size,
                                                   int64_t max_words) {
    bitsets_world *w = (bitsets_world *)table;
    bitsets_state *s = w->state;
    for (int64_t at = 0, arity; at < size; at += 1 + arity) {
        arity = s->program->relations[facts[at]].arity;
        push(s, &w->first_facts, numbered(s, &w->facts, facts[at], facts + at + 1, (int32_t)arity));
    }
    if (!ground(w, grounder, start, nodes, max_words)) return NULL;
    w->relaxation = (search_relaxation){w->rules.items, w->first_facts.items, w->goals.items, w->rules.size,
                                        (int32_t)w->facts.starts.size, (int32_t)w->first_facts.size, (int32_t)w->goals.size};
    return &w->relaxation;
}
