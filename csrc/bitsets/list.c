#include "rows.h"

static bool is_node(const bitsets_program *p, int32_t node) {
    return node >= 0 && node < p->node_count;
}

static bool is_valid(const bitsets_program *p, const bitsets_list *list) {
    if (list->rule_count < 0 || list->rule_count > BITSETS_MAX_RULES || list->place < 0)
        return false;
    for (int32_t i = 0; i < list->graph_count; i++) {
        bitsets_graph g = list->graphs[i];
        if (g.arguments < 0 || (int64_t)list->place + 2 + g.arguments > p->registers ||
            !is_node(p, g.positions) || !is_node(p, g.edges) || !is_node(p, g.step))
            return false;
    }
    for (int32_t i = 0; i < list->rule_count; i++) {
        bitsets_rule r = list->rules[i];
        if (r.graph < -1 || r.graph >= list->graph_count || !is_node(p, r.node) ||
            !is_node(p, r.has_target) || !is_node(p, r.is_target) ||
            (r.is_tied && (!i || r.graph < 0 || r.graph != list->rules[i - 1].graph)))
            return false;
    }
    return true;
}

int bitsets_follow(bitsets_state *s, const bitsets_list *list) {
    if (list && !is_valid(s->program, list)) return give_up(s, BITSETS_BAD_INPUT);
    if (list && !(s->walk && s->is_walked)) {
        s->walk = bitsets_allocate(s, s->objects * sizeof *s->walk);
        s->is_walked = bitsets_allocate(s, s->objects);
        if (!s->walk || !s->is_walked) return s->failure;
    }
    s->list = list;
    return s->failure;
}

/* Those of some tied rules, as bits, for which a test accepts. With `is_target` one is enough. */
static inline uint64_t passing(bitsets_state *s, uint64_t rules, size_t test, bool one_is_enough) {
    uint64_t passed = 0;
    for (; rules && !(passed && one_is_enough); rules &= rules - 1) {
        const char *rule = (const char *)&s->list->rules[__builtin_ctzll(rules)];
        if (bitsets_solve(s, *(const int32_t *)(rule + test)) == ACCEPTED) passed |= rules & -rules;
    }
    return passed;
}

/* Appends the new places next to walk[from], and returns the walk's new end. */
static uint32_t widen(bitsets_state *s, const bitsets_graph *graph, uint32_t from, uint32_t end) {
    int64_t start = s->output.size;
    s->registers[s->list->place] = s->walk[from].place;
    bitsets_solve(s, graph->edges);
    const int64_t *output = s->output.items;
    for (int64_t at = start + HEADER; at < s->output.size; at += HEADER + 1) {
        uint64_t place = (uint64_t)output[at];
        if (place >= s->objects || s->is_walked[place]) continue;
        s->is_walked[place] = true;
        /* The first ring is sorted, so each later place gets the least first step that leads to
           it. */
        uint32_t slot = end++;
        for (; !from && slot > 1 && s->walk[slot - 1].place > place; slot--)
            s->walk[slot] = s->walk[slot - 1];
        s->walk[slot] =
            (waypoint){(uint32_t)place, from ? s->walk[from].first_step : (uint32_t)place};
    }
    s->output.size = start;
    return end;
}

/* Searches breadth first from a place for a target nearer than `*distance`, which it then lowers.
   Returns the first step on the way, or -1. */
static int64_t nearer_target(bitsets_state *s, const bitsets_graph *graph, uint64_t rules,
                             uint32_t place, uint32_t *distance) {
    uint32_t end = 1, ring = 1, ring_end = 1;
    int64_t found = -1;
    s->walk[0].place = place, s->is_walked[place] = true;
    for (uint32_t from = 0; from < end && found < 0 && !s->failure; from++) {
        if (from == ring_end) ring++, ring_end = end;
        if (ring >= *distance) break;
        uint32_t fresh = end;
        for (end = widen(s, graph, from, end); fresh < end && found < 0; fresh++) {
            s->registers[s->list->place + 1] = s->walk[fresh].place;
            if (passing(s, rules, offsetof(bitsets_rule, is_target), true))
                found = s->walk[fresh].first_step, *distance = ring;
        }
    }
    while (end) s->is_walked[s->walk[--end].place] = false;
    return found;
}

/* Offers a step of the first of the movers that are nearest to a target. */
static void approach(bitsets_state *s, const bitsets_graph *graph, uint64_t rules) {
    if (!(rules = passing(s, rules, offsetof(bitsets_rule, node), false))) return;
    value *place = s->registers + s->list->place;
    int64_t start = s->output.size, width = HEADER + graph->arguments + 1, nearest = -1, step = -1;
    uint32_t distance = UINT32_MAX;
    bitsets_solve(s, graph->positions);
    int64_t end = s->output.size;
    for (int64_t at = start; at + width <= end && distance > 1; at += width) {
        const int64_t *position = (int64_t *)s->output.items + at + HEADER;
        uint64_t here = (uint64_t)position[graph->arguments], own = rules;
        for (int32_t i = 0; i < graph->arguments; i++) place[2 + i] = (value)position[i];
        if (end - start > width) own = passing(s, rules, offsetof(bitsets_rule, has_target), false);
        int64_t first =
            own && here < s->objects ? nearer_target(s, graph, own, (uint32_t)here, &distance) : -1;
        if (first >= 0) nearest = at, step = first;
    }
    s->output.size = start;
    if (nearest < 0) return;
    const int64_t *position = (int64_t *)s->output.items + nearest + HEADER;
    for (int32_t i = 0; i < graph->arguments; i++) place[2 + i] = (value)position[i];
    place[0] = (value)position[graph->arguments], place[1] = (value)step;
    bitsets_solve(s, graph->step);
}

/* Offers the proposal of a rule and of those tied to it. Returns the next rule. */
static inline int32_t offer_proposal(bitsets_state *s, int32_t first) {
    const bitsets_list *list = s->list;
    const bitsets_rule *rule = &list->rules[first];
    uint64_t tied = bit_of((uint64_t)first);
    int32_t next = first + 1;
    while (next < list->rule_count && list->rules[next].is_tied) tied |= bit_of((uint64_t)next++);
    if (rule->graph < 0) bitsets_solve(s, rule->node);
    else approach(s, &list->graphs[rule->graph], tied);
    return next;
}

int32_t bitsets_decide(bitsets_state *s) {
    s->best_kind = -1, s->total = 0, s->output_limit = INT64_MAX;
    for (int32_t rule = 0, next; s->list && rule < s->list->rule_count; rule = next) {
        next = offer_proposal(s, rule);
        if (s->best_kind >= 0) return rule;
    }
    return -1;
}

int bitsets_propose(bitsets_state *s, int32_t rule) {
    if (s->failure || !s->list || rule < 0 || rule >= s->list->rule_count)
        return give_up(s, BITSETS_BAD_INPUT);
    s->fuel = s->work, s->best_kind = -1, s->output.size = s->total = 0,
    s->output_limit = INT64_MAX;
    offer_proposal(s, rule);
    int32_t arity = s->best_kind < 0 ? 0 : s->program->kinds[s->best_kind].arity;
    int64_t *entry = s->best_kind < 0 ? NULL : extend(s, &s->output, HEADER + arity, sizeof *entry);
    if (entry) entry[0] = 0, entry[1] = s->best_kind, entry[2] = arity;
    for (int32_t i = 0; entry && i < arity; i++) entry[HEADER + i] = (int64_t)s->best[i];
    return bitsets_finish(s, 0);
}
