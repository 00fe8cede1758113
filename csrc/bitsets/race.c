#include "race.h"

#include <math.h>

#include "rows.h"

enum {
    STEP_WORK = 40,
    FAILURES_FIRST = 3,
    IDLE_PLAYS = 12,
    MAX_LISTED = 2000,
    TRIES = 8,
    WALK = 300
};
static const double FREE_STEP = 0.01;

static int64_t below(bitsets_course *c, int64_t limit) {
    return (int64_t)(rrl_rng_next(&c->rng) * (double)limit);
}

static void begin(const bitsets_trial *t, const bitsets_list *list) {
    bitsets_state *s = t->state;
    if (s->failure) { /* The last list was too slow, which says nothing of this one. */
        s->failure = 0;
        bitsets_load(s, t->facts, t->fact_size);
    }
    bitsets_go_to(s, t->start, t->start_size);
    if (s->list != list) bitsets_follow(s, list);
}

static int64_t unmet_goals(bitsets_state *s) {
    s->total = 0;
    bitsets_solve(s, s->program->unmet);
    return s->total;
}

static bitsets_outcome play(bitsets_course *c, const bitsets_trial *t, const bitsets_list *list,
                            int64_t max_steps) {
    bitsets_state *s = t->state;
    bitsets_outcome result = {0};
    begin(t, list);
    int64_t goals = unmet_goals(s), unmet = goals, fewest = goals;
    double cost = 0;
    c->work += s->work - s->fuel;
    while (!s->failure) {
        s->fuel = s->work;
        int status = bitsets_status(s);
        if (status || bitsets_is_repeated(s) || result.steps >= max_steps) {
            result.is_solved = status == BITSETS_DONE && !s->failure;
            break;
        }
        int32_t rule = bitsets_decide(s);
        if (rule >= 0) bitsets_take_best(s, BITSETS_COUNT_UNMET);
        c->work += STEP_WORK + s->work - s->fuel;
        if (rule < 0 || s->failure) {
            result.reached = list->rule_count;
            break;
        }
        const bitsets_step *step = (bitsets_step *)s->steps.items + result.steps++;
        cost += t->unit ? fmax(FREE_STEP, -step->reward / t->unit) : 1;
        if ((unmet = step->unmet) < fewest) fewest = unmet;
        result.fired |= bit_of((uint64_t)rule);
        if (rule > result.reached) result.reached = rule;
    }
    c->steps += result.steps, c->work += STEP_WORK;
    double share = goals ? (double)fewest / (double)goals : 1;
    result.loss = result.is_solved ? log1p(fmin(cost, (double)t->max_steps))
                                   : log1p((double)t->max_steps) + 1 + 2 * share;
    return result;
}

void bitsets_play_course(bitsets_course *c, const bitsets_list *list, bitsets_outcome *outcomes) {
    for (int32_t i = 0; i < c->count; i++)
        outcomes[i] = play(c, &c->trials[i], list, c->trials[i].max_steps);
}

/* Puts a random trial at `place`: one that the rival fails, among the first few, if there is
   any. */
static int32_t draw(bitsets_course *c, int32_t place, const bitsets_outcome *rival) {
    int32_t left = c->count - place, offset = (int32_t)below(c, left), *order = c->order + place;
    for (int32_t tries = 0;
         place < FAILURES_FIRST && tries < left && rival[order[offset]].is_solved; tries++)
        offset = (offset + 1) % left;
    int32_t trial = order[offset];
    order[offset] = order[0];
    return order[0] = trial;
}

/* A sequential test on the paired differences, whose sum and sum of squares are given. */
static bool is_hopeless(int32_t plays, double sum, double squares) {
    double margin = plays < 16 || plays % 8 ? 1.5 : plays < 48 ? 0.5 : 0;
    return sum > margin * sqrt(squares);
}

int bitsets_race(bitsets_course *c, const bitsets_list *list, bitsets_outcome *outcomes,
                 const bitsets_outcome *rival, int32_t shared, double handicap) {
    double sum = 0, squares = 0;
    int32_t plays = 0;
    for (int32_t place = 0; place < c->count; place++) {
        int32_t i = draw(c, place, rival);
        if (rival[i].reached < shared) {
            outcomes[i] = rival[i];
            continue;
        }
        outcomes[i] = play(c, &c->trials[i], list, c->trials[i].max_steps);
        double difference = outcomes[i].loss - rival[i].loss;
        sum += difference, squares += difference * difference, plays++;
        double behind = sum + handicap * (place + 1) / c->count;
        if (squares ? is_hopeless(plays, behind, squares) : plays >= IDLE_PLAYS && handicap >= 0)
            return 0;
    }
    return sum + handicap < 0;
}

/* Takes the action that was emitted at `at`. */
static void take_listed(bitsets_state *s, int64_t at) {
    const int64_t *entry = (int64_t *)s->output.items + at;
    s->best_kind = (int32_t)entry[1];
    for (int32_t i = 0; i < entry[2]; i++) s->best[i] = (value)entry[HEADER + i];
    bitsets_take_best(s, 0);
}

static int64_t next_listed(const bitsets_state *s, int64_t at) {
    return at + HEADER + ((int64_t *)s->output.items)[at + 2];
}

/* Returns how many actions it has emitted. */
static int64_t list_actions(bitsets_state *s) {
    s->fuel = s->work, s->output.size = 0, s->output_limit = MAX_LISTED;
    if (!bitsets_status(s)) bitsets_solve(s, s->program->listing);
    return MAX_LISTED - s->output_limit;
}

static bool leads_back(bitsets_course *c, bitsets_state *s, uint64_t hash) {
    uint64_t here = s->hash;
    bool is_back = false;
    c->work += STEP_WORK * list_actions(s);
    for (int64_t at = 0; at < s->output.size && !is_back && !s->failure; at = next_listed(s, at)) {
        take_listed(s, at);
        is_back = s->hash == hash;
        bitsets_undo(s, here);
    }
    return is_back;
}

/* Returns false if there is none. */
static bool take_random(bitsets_course *c, bitsets_state *s) {
    int64_t count = list_actions(s), at = 0;
    if (!count || s->failure) return false;
    for (int64_t skipped = below(c, count); skipped; skipped--) at = next_listed(s, at);
    take_listed(s, at);
    return !s->failure;
}

double bitsets_usual_cost(bitsets_course *c, int32_t trial) {
    double sum = 0, count = 0;
    if (trial < 0 || trial >= c->count) return 1;
    bitsets_state *s = c->trials[trial].state;
    begin(&c->trials[trial], NULL);
    while (s->steps.size < WALK && take_random(c, s)) {
        double cost = -((bitsets_step *)s->steps.items)[s->steps.size - 1].reward;
        if (cost > 0) sum += cost, count++;
    }
    return count ? sum / count : 1;
}

int bitsets_wander(bitsets_course *c, const bitsets_list *list, int32_t trial, int32_t prefix,
                   int32_t steps) {
    if (trial < 0 || trial >= c->count) return BITSETS_BAD_INPUT;
    bitsets_state *s = c->trials[trial].state;
    play(c, &c->trials[trial], list, prefix);
    for (int32_t tries = TRIES * steps; steps > 0 && tries > 0 && !s->failure; tries--) {
        uint64_t before = s->hash;
        if (!take_random(c, s)) break;
        if (leads_back(c, s, before)) steps--;
        else bitsets_undo(s, before);
    }
    return bitsets_finish(s, 0);
}
