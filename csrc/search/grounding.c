/* Grounds the delete relaxation of a problem on the bitsets engine.

   Facts are numbered as they are reached, and each is put in the grounder's state when its turn
   comes. So each rule is emitted once, by the last of its conditions. A goal counts as reached,
   which can only add rules that never apply. */
#include "catalogue.h"

enum { MAX_EMITTED = 1 << 24 };

/* Runs a node of the grounding program, and keeps what it emits. Grounding ends if that fails. */
static void collect(bitsets_world *w, int32_t node) {
    bitsets_state *s = w->state, *grounder = w->grounder;
    grounder->output.size = 0, grounder->output_limit = MAX_EMITTED,
    grounder->fuel = grounder->work;
    bool has_failed = bitsets_solve(grounder, node) || grounder->failure;
    const int64_t *output = grounder->output.items;
    for (int64_t at = 0, rule = 0; at < grounder->output.size && !has_failed;
         at += HEADER + output[at + 2]) {
        int32_t role = (int32_t)(output[at + 1] % SEARCH_ROLES),
                head = (int32_t)(output[at + 1] / SEARCH_ROLES);
        catalogue *c = role == SEARCH_ACTION ? &w->actions : &w->facts;
        push(s, role == SEARCH_GOAL ? &w->goals : &w->rules,
             numbered_values(s, c, head, (const value *)output + at + HEADER,
                             (int32_t)output[at + 2]));
        if (role == SEARCH_ACTION)
            rule = w->rules.size - 1, push(s, &w->rules, 0), push(s, &w->rules, 0);
        else if (role != SEARCH_GOAL && !s->failure) ((int32_t *)w->rules.items)[rule + role]++;
        has_failed = s->failure;
    }
    if (has_failed) w->grounder = NULL;
}

/* Whether some first fact is like the goal and has the same object in this place, as at(box, here)
   has for the first place of at(box, there). */
static bool starts_elsewhere(const bitsets_world *w, const int32_t *goal, int32_t place) {
    for (int64_t i = 0; i < w->first_facts.size; i++) {
        const int32_t *fact = tuple_of(&w->facts, ((int32_t *)w->first_facts.items)[i]);
        if (fact[0] == goal[0] && fact[place] == goal[place]) return true;
    }
    return false;
}

/* A goal's subject is its first argument; or a later one, if only that starts elsewhere. */
static int32_t subject_of(const bitsets_world *w, const int32_t *goal) {
    for (int32_t place = 1; place < goal[-1]; place++)
        if (starts_elsewhere(w, goal, place)) return goal[place];
    return goal[-1] > 1 ? goal[1] : -1;
}

static void find_subjects(bitsets_world *w) {
    bitsets_state *s = w->state;
    int32_t *goal_of = w->goals.size ? bitsets_allocate(s, s->objects * sizeof *goal_of) : NULL;
    for (int32_t i = 0; goal_of && i < w->goals.size; i++) {
        int32_t subject = subject_of(w, tuple_of(&w->facts, ((int32_t *)w->goals.items)[i]));
        if (subject < 0 || goal_of[subject]) return;
        goal_of[subject] = i + 1;
    }
    /* A goal that mentions another's subject, as on(a, b) does, is not independent of it. */
    for (int32_t i = 0; goal_of && i < w->goals.size; i++) {
        const int32_t *goal = tuple_of(&w->facts, ((int32_t *)w->goals.items)[i]);
        for (int32_t place = 1; place < goal[-1]; place++)
            if (goal_of[goal[place]] && goal_of[goal[place]] != i + 1) return;
    }
    w->goal_of_object = goal_of;
}

void search_bitsets_begin_grounding(search_world *table, bitsets_state *grounder, int32_t start,
                                    const int32_t *nodes, const int32_t *facts, int64_t size) {
    bitsets_world *w = (bitsets_world *)table;
    bitsets_state *s = w->state;
    for (int64_t at = 0, arity; at < size; at += 1 + arity) {
        arity = s->program->relations[facts[at]].arity;
        push(s, &w->first_facts, numbered(s, &w->facts, facts[at], facts + at + 1, (int32_t)arity));
    }
    w->grounder = grounder, w->grounding_nodes = nodes;
    collect(w, start);
    if (w->grounder) find_subjects(w);
}

static void finish(bitsets_world *w) {
    int32_t facts = (int32_t)w->facts.starts.size;
    for (int32_t number = 0; w->goal_of_object && number < facts; number++) {
        const int32_t *fact = tuple_of(&w->facts, number);
        int32_t goal = 0;
        for (int32_t place = 1; place < fact[-1] && !goal; place++)
            goal = w->goal_of_object[fact[place]];
        push(w->state, &w->subjects, goal - 1);
    }
    w->grounder = NULL;
    if (w->state->failure) return;
    w->relaxation = (search_relaxation){w->rules.items,
                                        w->first_facts.items,
                                        w->goals.items,
                                        w->subjects.items,
                                        w->rules.size,
                                        facts,
                                        (int32_t)w->first_facts.size,
                                        (int32_t)w->goals.size};
}

int search_bitsets_ground(search_world *table, int64_t words) {
    bitsets_world *w = (bitsets_world *)table;
    while (w->grounder && w->rules.size < words && w->grounded < w->facts.starts.size) {
        bitsets_state *grounder = w->grounder;
        const int32_t *fact = tuple_of(&w->facts, w->grounded++);
        int32_t node = w->grounding_nodes[fact[0]];
        for (int32_t i = 1; i < fact[-1]; i++)
            grounder->registers[grounder->program->action + i - 1] = (value)fact[i];
        bitsets_put(grounder, fact[0], fact + 1, true);
        if (node) collect(w, node);
    }
    if (w->grounder && w->grounded == w->facts.starts.size) finish(w);
    return !w->grounder;
}

int search_bitsets_has_subjects(const search_world *table) {
    return ((const bitsets_world *)table)->goal_of_object != NULL;
}

const search_relaxation *search_bitsets_relaxation(const search_world *table) {
    const bitsets_world *w = (const bitsets_world *)table;
    return w->relaxation.goal_count ? &w->relaxation : NULL;
}
