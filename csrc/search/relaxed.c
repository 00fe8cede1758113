/* FF's heuristic (Hoffmann and Nebel, 2001): the length of a plan that ignores deletions. Each fact
   is supported by the rule that reaches it at the least sum of its conditions' costs. */
#include <string.h>

#include "internal.h"

enum { IS_FIRST = 1, IS_GOAL = 2, IS_PLANNED = 4, UNREACHED = INT32_MAX, MOST = 1 << 28 };

void search_relax(search *s, const search_relaxation *task) {
    relaxed_planner *r = &s->relaxed;
    r->task = *task;
    int64_t facts = task->facts;
    (void)EXTEND(s, r->first_user, facts + 3), (void)EXTEND(s, r->flags, facts);
    (void)EXTEND(s, r->costs, facts), (void)EXTEND(s, r->supporters, facts);
    /* A rule with no condition uses the extra fact `facts`, which always holds. */
    int32_t *first = r->first_user.items;
    for (int pass = 0; pass < 2; pass++) {
        int32_t number = 0;
        for (int64_t at = 0; at < task->size; number++) {
            const int32_t *rule = task->rules + at;
            int32_t count = rule[RULE_CONDITIONS] ? rule[RULE_CONDITIONS] : 1;
            for (int32_t i = 0; i < count; i++) {
                int64_t fact = rule[RULE_CONDITIONS] ? rule[RULE_FACTS + i] : facts;
                if (pass) r->users.items[first[fact + 1]++] = number;
                else first[fact + 2]++;
            }
            if (!pass)
                PUSH(s, r->rules, (relaxed_rule){at, count}),
                    PUSH(s, r->fresh, (rule_progress){count, 1});
            at = rule_end(rule) - task->rules;
        }
        for (int64_t fact = 0; !pass && fact <= facts; fact++) first[fact + 2] += first[fact + 1];
        if (!pass) (void)EXTEND(s, r->users, first[facts + 2]);
    }
    (void)EXTEND(s, r->progress, r->rules.size);
    for (int32_t i = 0; i < task->first_count; i++)
        r->flags.items[task->first_facts[i]] |= IS_FIRST;
    for (int32_t i = 0; i < task->goal_count; i++) r->flags.items[task->goals[i]] |= IS_GOAL;
}

static void propagate(search *s, int32_t fact, int32_t cost) {
    relaxed_planner *r = &s->relaxed;
    int32_t start = r->first_user.items[fact], end = r->first_user.items[fact + 1];
    s->work += (end - start) / 2 + 4;
    for (int32_t i = start; i < end; i++) {
        int32_t number = r->users.items[i];
        rule_progress *p = &r->progress.items[number];
        p->cost = p->cost + cost < MOST ? p->cost + cost : MOST;
        if (--p->missing) continue;
        const int32_t *rule = r->task.rules + r->rules.items[number].start;
        for (const int32_t *added = rule_additions(rule), *last = rule_end(rule); added < last;
             added++)
            if (p->cost < r->costs.items[*added]) {
                r->costs.items[*added] = p->cost, r->supporters.items[*added] = number;
                search_push(s, &r->waiting, (uint64_t)p->cost, *added);
            }
    }
}

/* Dijkstra's algorithm, until all the goals are reached. Returns whether they are. */
static bool explore(search *s) {
    relaxed_planner *r = &s->relaxed;
    int32_t left = 0, *costs = r->costs.items;
    memcpy(r->progress.items, r->fresh.items, (size_t)r->rules.size * sizeof(rule_progress));
    s->work += r->rules.size / 8 + r->task.facts / 2, r->waiting.size = 0;
    COVER(s, s->places, r->task.facts);
    for (int32_t fact = 0; fact < r->task.facts; fact++) {
        uint8_t flags = r->flags.items[fact] &= IS_FIRST | IS_GOAL;
        costs[fact] = (flags & IS_FIRST) != (s->places.items[fact] != 0) ? 0 : UNREACHED;
        left += flags & IS_GOAL && costs[fact];
    }
    propagate(s, r->task.facts, 0);
    for (int32_t fact = 0; fact < r->task.facts; fact++)
        if (!costs[fact]) propagate(s, fact, 0);
    while (left && r->waiting.size) {
        heap_entry next = r->waiting.items[0];
        search_pop(&r->waiting);
        if (next.key > (uint64_t)costs[next.value]) continue;
        left -= (r->flags.items[next.value] & IS_GOAL) != 0;
        propagate(s, next.value, costs[next.value]);
    }
    return !left;
}

int32_t search_relaxed_plan(search *s) {
    relaxed_planner *r = &s->relaxed;
    r->helpful.size = r->stack.size = 0;
    if (!r->task.goal_count) return 0;
    if (!explore(s)) return -1;
    int32_t length = 0;
    search_append(s, &r->stack, r->task.goals, r->task.goal_count);
    while (r->stack.size) {
        int32_t fact = r->stack.items[--r->stack.size];
        if (!r->costs.items[fact] || r->flags.items[fact] & IS_PLANNED) continue;
        r->flags.items[fact] |= IS_PLANNED;
        rule_progress *p = &r->progress.items[r->supporters.items[fact]];
        if (p->missing) continue; /* It is in the plan already. */
        p->missing = 1, length++;
        const int32_t *rule = r->task.rules + r->rules.items[r->supporters.items[fact]].start;
        if (p->cost == 1) PUSH(s, r->helpful, rule[RULE_ACTION]);
        search_append(s, &r->stack, rule + RULE_FACTS, rule[RULE_CONDITIONS]);
    }
    return length;
}
