#include "rows.h"

/* A pause comes after this much work. A step counts as STEP_WORK more than its nodes have used. */
enum { WORK_BETWEEN_PAUSES = 1 << 22, STEP_WORK = 32 };

const bitsets_record *bitsets_record_of(const bitsets_state *s) { return &s->record; }

int bitsets_finish(bitsets_state *s, int result) {
    bitsets_record *r = &s->record;
    r->actions = s->actions.items, r->action_size = s->actions.size;
    r->trail = s->trail.items, r->trail_size = s->trail.size;
    r->steps = s->steps.items, r->step_count = s->steps.size;
    r->output = s->output.items, r->output_size = s->output.size;
    r->total = s->total;
    return s->failure ? s->failure : result;
}

/* Takes the action whose arguments are in their registers. As in Prolog, an addition wins over a
   deletion of the same fact. */
static void take(bitsets_state *s, int32_t kind, int flags) {
    const bitsets_program *p = s->program;
    int32_t arity = p->kinds[kind].arity, *action = extend(s, &s->actions, 1 + arity, sizeof *action);
    bitsets_step *step = extend(s, &s->steps, 1, sizeof *step);
    if (!action || !step) return;
    action[0] = kind;
    step->action_start = s->actions.size - 1 - arity, step->trail_start = s->trail.size;
    for (int32_t i = 0; i < arity; i++) {
        if (s->registers[p->action + i] >= s->objects) give_up(s, BITSETS_BAD_NUMBER);
        action[1 + i] = (int32_t)s->registers[p->action + i];
    }
    s->queue.size = 0;
    if (bitsets_solve(s, p->kinds[kind].step) != ACCEPTED) give_up(s, BITSETS_NOT_COMPILED);
    step->reward = bitsets_number(s, s->registers[p->reward]);
    for (int32_t is_added = 0; is_added <= 1; is_added++)
        for (int64_t at = 0; at < s->queue.size && !s->failure;) {
            const int32_t *entry = (int32_t *)s->queue.items + at;
            at += 2 + p->relations[entry[1]].arity;
            if (entry[1] >= p->fluents) give_up(s, BITSETS_NOT_COMPILED);
            else if (entry[0] == is_added) bitsets_change(s, entry[1], entry + 2, is_added);
        }
    step->trail_end = s->trail.size;
    s->total = 0;
    if (flags & BITSETS_COUNT_UNMET) bitsets_solve(s, p->unmet);
    step->unmet = s->total;
}

void bitsets_take_best(bitsets_state *s, int flags) {
    for (int32_t i = 0; i < s->program->kinds[s->best_kind].arity; i++)
        s->registers[s->program->action + i] = s->best[i];
    take(s, s->best_kind, flags);
}

int bitsets_status(bitsets_state *s) {
    const bitsets_program *p = s->program;
    if (p->lost && bitsets_solve(s, p->lost) == ACCEPTED) return BITSETS_LOST;
    return bitsets_solve(s, p->done) == ACCEPTED ? BITSETS_DONE : 0;
}

bool bitsets_is_repeated(bitsets_state *s) {
    if (!s->steps.size && s->history)
        memset(s->history, 0, ((size_t)s->history_mask + 1) * sizeof(slot));
    while (2 * s->steps.size >= s->history_mask)
        if (!bitsets_rehash(s, &s->history, &s->history_mask)) return false;
    slot *found = slot_for(s->history, s->history_mask, s->hash);
    if (!found->row) *found = (slot){s->hash, (uint32_t)s->steps.size + 1};
    s->record.loop_start = found->row - 1;
    return found->row <= s->steps.size;
}

int bitsets_play(bitsets_state *s, int64_t max_steps, int flags) {
    const bitsets_program *p = s->program;
    for (int64_t spent = 0; spent < WORK_BETWEEN_PAUSES && !s->failure;) {
        s->fuel = s->work;
        if (flags & BITSETS_STOP_AT_LOOP && bitsets_is_repeated(s)) return bitsets_finish(s, BITSETS_LOOP);
        int status = bitsets_status(s);
        if (status) return bitsets_finish(s, status);
        if (bitsets_decide(s) < 0) bitsets_solve(s, p->choose);
        if (s->best_kind < 0 || s->failure) return bitsets_finish(s, BITSETS_LOST);
        if (s->steps.size >= max_steps) return bitsets_finish(s, BITSETS_CUT_SHORT);
        bitsets_take_best(s, flags);
        spent += STEP_WORK + s->work - s->fuel;
    }
    return bitsets_finish(s, BITSETS_PAUSED);
}

int bitsets_play_from(bitsets_state *s, const int32_t *facts, int64_t size, int64_t max_steps,
                      int flags) {
    return bitsets_go_to(s, facts, size) ? s->failure : bitsets_play(s, max_steps, flags);
}

static bool set_arguments(bitsets_state *s, const int32_t *arguments, int32_t arity) {
    for (int32_t i = 0; i < arity; i++) {
        if ((uint32_t)arguments[i] >= s->objects) return false;
        s->registers[s->program->action + i] = (value)arguments[i];
    }
    return true;
}

static bool set_action(bitsets_state *s, const int32_t *action, int64_t size) {
    const bitsets_program *p = s->program;
    return size > 0 && action[0] >= 0 && action[0] < p->kind_count &&
           size == 1 + p->kinds[action[0]].arity && set_arguments(s, action + 1, (int32_t)size - 1);
}

int bitsets_take(bitsets_state *s, const int32_t *action, int64_t size, int flags) {
    if (s->failure || !set_action(s, action, size)) return give_up(s, BITSETS_BAD_INPUT);
    s->fuel = s->work;
    take(s, action[0], flags);
    return bitsets_finish(s, 0);
}

int bitsets_run(bitsets_state *s, int32_t node, const int32_t *action, int64_t size, int64_t limit) {
    if (s->failure || node < 0 || node >= s->program->node_count ||
        (size && !set_action(s, action, size)))
        return give_up(s, BITSETS_BAD_INPUT);
    s->fuel = s->work, s->output_limit = limit;
    s->output.size = s->queue.size = s->total = 0;
    s->best_kind = -1;
    return bitsets_finish(s, bitsets_solve(s, node) == ACCEPTED);
}

int bitsets_measure(bitsets_state *s, const bitsets_test *tests, int32_t test_count,
                    const int32_t *arguments, int32_t arity, int64_t count, uint64_t *passed,
                    int64_t words, int64_t first) {
    if (s->failure || arity < 0 || arity > BITSETS_MAX_ARITY || first < 0 || count < 0 ||
        first + count > 64 * words)
        return give_up(s, BITSETS_BAD_INPUT);
    for (int32_t t = 0; t < test_count; t++)
        if (tests[t].node < 0 || tests[t].node >= s->program->node_count)
            return give_up(s, BITSETS_BAD_INPUT);
    s->fuel = s->work;
    for (int64_t i = 0; i < count && !s->failure; i++, arguments += arity) {
        if (!set_arguments(s, arguments, arity)) return give_up(s, BITSETS_BAD_INPUT);
        /* A test that reads none of the arguments that have changed has the answer that it had. */
        int32_t changed = 0;
        for (int32_t place = 0; i && place < arity; place++)
            changed |= (arguments[place] != arguments[place - arity]) << place;
        if (s->fuel < 0) return give_up(s, BITSETS_TOO_SLOW);
        uint64_t bit = (uint64_t)(first + i), *row = passed;
        for (int32_t t = 0; t < test_count; t++, row += words) {
            bool holds = i && !(tests[t].reads & changed)
                             ? row[(bit - 1) >> 6] & bit_of(bit - 1)
                             : bitsets_solve(s, tests[t].node) == ACCEPTED;
            row[bit >> 6] |= holds ? bit_of(bit) : 0;
        }
    }
    return s->failure;
}
