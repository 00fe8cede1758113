/* Goal serialisation, for problems in which each goal is about one object, its subject: a box, a
   parcel, a tile. An attempt meets the goals one at a time, and moves no other subject meanwhile.

   Each stage is a weighted A* search. Until some subject moves it is breadth first, so the nearest
   goes first. After that it is drawn on by the subject's own distance from its goal. If a stage
   fails, the next attempt begins with the subjects that were left over. */
#include <string.h>

#include "internal.h"

enum {
    NOBODY = -1,
    FAR = INT32_MAX,
    WEIGHT = 3,
    LEAST_EXPANSIONS = 20000,
    STAGE_EXPANSIONS = 100000
};

/* Sets each fact's `distance`: the fewest rules that lead from it to its subject's goal, where each
   rule has a condition about that subject. It is breadth-first search, backwards from the goals. */
static void measure_distances(search *s, serial_planner *p) {
    const search_relaxation *task = p->task;
    numbers first = {0}, sources = {0}, waiting = {0};
    (void)EXTEND(s, first, task->facts + 2);
    for (int pass = 0; pass < 2; pass++) {
        for (const int32_t *rule = task->rules; rule < task->rules + task->size;
             rule = rule_end(rule))
            for (const int32_t *added = rule_additions(rule); added < rule_end(rule); added++)
                for (const int32_t *needed = rule + RULE_FACTS; needed < rule_additions(rule);
                     needed++) {
                    int32_t subject = task->subjects[*added];
                    if (subject == NOBODY || subject != task->subjects[*needed]) continue;
                    if (pass) sources.items[first.items[*added + 1]++] = *needed;
                    else first.items[*added + 2]++;
                }
        for (int32_t fact = 0; !pass && fact < task->facts; fact++)
            first.items[fact + 2] += first.items[fact + 1];
        if (!pass) (void)EXTEND(s, sources, first.items[task->facts + 1]);
    }
    int32_t *distances = EXTEND(s, p->distances, task->facts);
    for (int32_t fact = 0; fact < task->facts; fact++) distances[fact] = FAR;
    for (int32_t i = 0; i < task->goal_count; i++)
        distances[task->goals[i]] = 0, PUSH(s, waiting, task->goals[i]);
    for (int64_t at = 0; at < waiting.size; at++)
        for (int32_t fact = waiting.items[at], i = first.items[fact]; i < first.items[fact + 1];
             i++)
            if (distances[sources.items[i]] == FAR)
                distances[sources.items[i]] = distances[fact] + 1,
                PUSH(s, waiting, sources.items[i]);
    s->work += task->size;
    RELEASE(s, first), RELEASE(s, sources), RELEASE(s, waiting);
}

/* Starts in the first state. Each attempt but the first puts off the subjects by random amounts. */
static void begin_attempt(search *s, serial_planner *p) {
    const search_relaxation *task = p->task;
    int64_t spread = 1 + p->steps.size / task->goal_count;
    memset(p->holds.items, 0, (size_t)p->holds.size);
    for (int32_t i = 0; i < task->first_count; i++) p->holds.items[task->first_facts[i]] = true;
    for (int32_t i = 0; i < task->goal_count; i++)
        p->subjects.items[i].delay = (int32_t)random_below(s, spread);
    p->steps.size = p->here.size = 0;
}

/* Sets the subjects' distances, and returns the highest priority below `limit` of one that is not
   at its goal, or -1. */
static int32_t next_priority(serial_planner *p, int32_t limit) {
    const search_relaxation *task = p->task;
    int32_t highest = -1;
    for (int32_t i = 0; i < task->goal_count; i++) p->subjects.items[i].distance = FAR;
    for (int32_t fact = 0; fact < task->facts; fact++)
        if (p->holds.items[fact] && task->subjects[fact] != NOBODY) {
            int32_t *distance = &p->subjects.items[task->subjects[fact]].distance;
            if (p->distances.items[fact] < *distance) *distance = p->distances.items[fact];
        }
    for (const serial_subject *own = p->subjects.items; own < p->subjects.items + task->goal_count;
         own++)
        if (own->distance && own->priority < limit && own->priority > highest)
            highest = own->priority;
    return highest;
}

/* Updates a node by the facts that the last step has changed. Returns false if that has moved a
   subject which must wait, or has left one with no way to its goal. */
static bool follow_subject(const search *s, const serial_planner *p, int32_t priority,
                           serial_node *node) {
    int32_t nearest = FAR;
    bool has_left = false;
    for (const int32_t *fact = s->changed.items; fact < s->changed.items + s->changed.size;
         fact++) {
        int32_t subject = *fact < p->task->facts ? p->task->subjects[*fact] : NOBODY;
        if (subject == NOBODY) continue;
        const serial_subject *own = &p->subjects.items[subject];
        if (node->subject == NOBODY && own->distance && own->priority == priority)
            node->subject = subject, node->distance = own->distance;
        if (node->subject != subject) return false;
        int32_t distance = p->distances.items[*fact];
        if (p->holds.items[*fact] == (s->places.items[*fact] != 0))
            has_left |= distance == node->distance;
        else if (distance < nearest) nearest = distance;
    }
    if (has_left || nearest < node->distance) node->distance = nearest;
    return node->distance != FAR;
}

/* Makes the present state a node, unless it is known or not allowed. */
static void offer(search *s, serial_planner *p, int32_t priority, serial_node node) {
    if (search_find(&p->known, s->hash) || !follow_subject(s, p, priority, &node)) return;
    *search_entry(s, &p->known, s->hash) = 1;
    node.facts = search_append(s, &p->pool, s->differing.items,
                               node.fact_count = (int32_t)s->differing.size);
    PUSH(s, p->nodes, node);
    int64_t estimate = INT32_MAX + (int64_t)node.steps;
    if (node.subject != NOBODY) {
        const serial_subject *own = &p->subjects.items[node.subject];
        estimate += own->delay + WEIGHT * (int64_t)(node.distance - own->distance);
    }
    search_push(s, &p->waiting, (uint64_t)estimate << 32 | (uint32_t)node.distance,
                (int32_t)p->nodes.size - 1);
}

/* Searches from the base for a node in which one subject of this priority has reached its goal.
   Returns it, or -1. */
static int32_t search_stage(search *s, serial_planner *p, int32_t priority) {
    search_world *w = s->world;
    RELEASE(s, p->known.slots);
    p->known.count = p->nodes.size = p->pool.size = p->waiting.size = s->changed.size = 0;
    for (int64_t i = 0; i < p->subjects.size; i++) p->subjects.items[i].expansions = 0;
    offer(s, p, priority, (serial_node){.parent = -1, .subject = NOBODY});
    for (int32_t expansions = 0;
         p->waiting.size && expansions < STAGE_EXPANSIONS && !search_is_overdue(s);) {
        int32_t number = p->waiting.items[0].value;
        serial_node node = p->nodes.items[number];
        search_pop(&p->waiting);
        if (node.subject != NOBODY &&
            p->subjects.items[node.subject].expansions++ > LEAST_EXPANSIONS)
            continue;
        search_go_to(s, p->pool.items + node.facts, node.fact_count);
        if (checked(s, w->status(w)) == SEARCH_DEAD_END) continue;
        if (node.subject != NOBODY && !node.distance) return number;
        int32_t count = checked(s, w->actions(w));
        p->listed.size = 0, expansions++;
        search_append(s, &p->listed, w->answer, count);
        node.parent = number, node.steps++;
        for (int32_t i = 0; i < count; i++) {
            search_take(s, node.action = p->listed.items[i]);
            offer(s, p, priority, node);
            search_take_back(s);
        }
    }
    return -1;
}

/* Adds to the attempt the steps to a node of the last stage. */
static void keep_stage(search *s, serial_planner *p, int32_t number) {
    const serial_node *node = &p->nodes.items[number];
    int32_t *steps = EXTEND(s, p->steps, node->steps);
    for (const int32_t *fact = p->pool.items + node->facts, *end = fact + node->fact_count;
         fact < end; fact++)
        if (*fact < p->holds.size) p->holds.items[*fact] ^= 1;
    for (; node->parent >= 0; node = &p->nodes.items[node->parent])
        steps[node->steps - 1] = node->action;
}

/* Takes one more subject to its goal. Returns whether it could. */
static bool advance(search *s, serial_planner *p) {
    int64_t start = p->steps.size;
    numbers base = {0};
    search_go_to(s, p->here.items, p->here.size);
    search_rebase(s, &base);
    for (int32_t priority = INT32_MAX;
         start == p->steps.size && (priority = next_priority(p, priority)) >= 0;) {
        int32_t found = search_stage(s, p, priority);
        if (found >= 0) keep_stage(s, p, found);
        search_go_to(s, NULL, 0);
        s->work += p->task->facts / 4;
    }
    search_restore_base(s, &base);
    search_go_to(s, p->here.items, p->here.size);
    for (int64_t i = start; i < p->steps.size; i++) search_take(s, p->steps.items[i]);
    p->here.size = 0;
    search_append(s, &p->here, s->differing.items, s->differing.size);
    return p->steps.size > start;
}

static void end_attempt(search *s, serial_planner *p) {
    s->plan.attempts++;
    if (checked(s, s->world->status(s->world)) == SEARCH_SOLVED && p->steps.size <= s->max_steps)
        search_propose(s, p->steps.items, p->steps.size);
    for (int64_t i = 0; i < p->subjects.size; i++)
        p->subjects.items[i].priority += p->subjects.items[i].distance != 0;
    begin_attempt(s, p);
}

static void serialise(search *s, const search_relaxation *task, int64_t end) {
    serial_planner *p = &s->serial;
    if (!p->task) {
        p->task = task;
        measure_distances(s, p);
        (void)EXTEND(s, p->holds, task->facts), (void)EXTEND(s, p->subjects, task->goal_count);
        begin_attempt(s, p);
    }
    while (work_of(s) < end) {
        if (advance(s, p)) continue;
        end_attempt(s, p);
        return;
    }
}

int search_serialise(search *s, const search_relaxation *task, int64_t work) {
    if (s->verdict > SEARCH_SOLVED || !task->subjects) return s->verdict;
    s->serial_work -= work_of(s);
    if (!setjmp(s->escape)) serialise(s, task, work_of(s) + work);
    s->serial_work += work_of(s);
    return s->verdict;
}
