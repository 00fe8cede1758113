/* The policy's part in the search: rollouts from new states, and restarts.

   A policy that fails a large problem has often gone wrong at some unknown earlier step,
   and another run would not. So the best rollout leaves *anchors* 1, 2, 4, ... goals before its
   last progress. A restart wanders off from one by steps that can be undone, and lets the policy go
   on. Each anchor gets the same amount of work. */
#include "internal.h"

/* A rollout ends after STALLED_WORK with no progress. */
enum { STALLED_WORK = 1 << 25, WALK_DOUBLINGS = 7, MAX_TRIED_BACK = 2000 };

/* Adds some states along `trail`: its end, its last progress, and ever sparser ones before that.
   Returns the last. */
static int32_t add_checkpoints(search *s, int32_t node) {
    int64_t count = s->progress.size, taken = 0, since = 0, back = 1;
    while (2 * back <= count) back *= 2;
    search_enter(s, node);
    for (back = count ? back : 0; taken < s->trail.size && !search_is_overdue(s); back /= 2) {
        int64_t end = back ? s->progress.items[count - back] : s->trail.size;
        while (taken < end) search_take(s, s->trail.items[taken++]);
        int32_t added = search_add_node(s, node, s->trail.items + since, taken - since);
        if (added >= 0) node = added, since = taken;
    }
    return node;
}

/* Makes anchors of a node's ancestors, at about 1, 2, 4, ... steps before it, and of the first. */
static void drop_anchors(search *s, int32_t node) {
    int64_t end = s->nodes.items[node].steps, gap = 0;
    s->anchors.size = 0;
    for (; node >= 0; node = s->nodes.items[node].parent) {
        int64_t back = end - s->nodes.items[node].steps;
        if (back < gap && node) continue;
        PUSH(s, s->anchors, (search_anchor){node, 0});
        gap = back + back / 2 + 1;
    }
}

/* Adds to `trail` the given actions, or else the policy's, up to a state that it has met before.
   Sets `record_step`. */
static void follow(search *s, int32_t node, const int32_t *given, int64_t count) {
    search_world *w = s->world;
    int64_t progressed = work_of(s), room = s->max_steps - s->nodes.items[node].steps;
    int32_t status = checked(s, w->status(w)), fewest = w->unmet;
    s->progress.size = s->record_step = 0;
    while (status == SEARCH_GOING && s->trail.size < room && !search_find(&s->followed, s->hash)) {
        if (search_is_overdue(s) || work_of(s) - progressed > STALLED_WORK) break;
        if (given ? s->trail.size == count : !checked(s, w->choose(w))) break;
        int32_t action = given ? given[s->trail.size] : w->answer[0];
        *search_entry(s, &s->followed, s->hash) = action + 1;
        PUSH(s, s->trail, action);
        search_take(s, action);
        status = checked(s, w->status(w));
        if (w->unmet >= fewest) continue;
        fewest = w->unmet, progressed = work_of(s);
        PUSH(s, s->progress, (int32_t)s->trail.size);
        if (fewest < s->fewest_unmet && !s->record_step) s->record_step = s->trail.size;
    }
    if (status == SEARCH_SOLVED) search_solve(s, node, s->trail.items, s->trail.size);
}

/* Goes to the state after so many steps of `trail`, and says if the relaxed problem has a plan. */
static bool has_hope(search *s, int32_t node, int64_t steps) {
    search_enter(s, node);
    for (int64_t i = 0; i < steps; i++) search_take(s, s->trail.items[i]);
    return checked(s, s->world->status(s->world)) == SEARCH_GOING && search_relaxed_plan(s) >= 0;
}

/* Cuts `trail` short before its first dead end, which comes after `steps`, by bisection. */
static void cut_at_dead_end(search *s, int32_t node, int64_t steps) {
    if (has_hope(s, node, s->trail.size)) return;
    for (int64_t dead = s->trail.size; steps + 1 < dead && !search_is_overdue(s);) {
        int64_t middle = (steps + dead) / 2;
        if (has_hope(s, node, middle)) steps = middle;
        else dead = middle;
    }
    s->trail.size = steps;
    while (s->progress.size && s->progress.items[s->progress.size - 1] > steps) s->progress.size--;
}

/* Anchors a rollout if it has had fewer unmet goals than any other, before a dead end.
   Returns whether it has. */
static bool keep_record(search *s, int32_t node) {
    if (!s->record_step || !has_hope(s, node, s->record_step)) return false;
    cut_at_dead_end(s, node, s->record_step);
    has_hope(s, node, s->progress.items[s->progress.size - 1]);
    s->fewest_unmet = s->world->unmet;
    drop_anchors(s, add_checkpoints(s, node));
    return true;
}

void search_roll_out(search *s, int32_t node, const int32_t *given, int64_t count) {
    int64_t began = work_of(s);
    if (!node) s->fewest_unmet = s->world->unmet;
    s->trail.size = 0;
    follow(s, node, given, count);
    if (!keep_record(s, node) && (s->progress.size || given)) {
        cut_at_dead_end(s, node, 0);
        add_checkpoints(s, node);
    }
    s->rollout_work += work_of(s) - began;
}

static int32_t list_actions(search *s) {
    search_world *w = s->world;
    int32_t count = checked(s, w->status(w)) == SEARCH_GOING ? checked(s, w->actions(w)) : 0;
    s->listed.size = 0;
    search_append(s, &s->listed, w->answer, count);
    return count;
}

static bool leads_back(search *s, uint64_t hash) {
    bool is_back = false;
    for (int32_t i = 0, count = list_actions(s); i < count && i < MAX_TRIED_BACK && !is_back; i++) {
        search_take(s, s->listed.items[i]);
        is_back = s->hash == hash;
        search_take_back(s);
    }
    return is_back;
}

/* A random one of the helpful actions, or of all if that is not allowed; or -1. */
static int32_t random_action(search *s, bool is_guided) {
    const numbers *helpful = &s->relaxed.helpful;
    if (is_guided && search_relaxed_plan(s) > 0 && helpful->size) {
        int32_t action = helpful->items[random_below(s, helpful->size)];
        bool is_going = checked(s, s->world->status(s->world)) == SEARCH_GOING;
        if (is_going && checked(s, s->world->allows(s->world, action))) return action;
    }
    int32_t count = list_actions(s);
    return count ? s->listed.items[random_below(s, count)] : -1;
}

/* Makes `trail` of random steps that one action undoes. If it finds none, the last step is any.
   Every other walk follows the heuristic, which so cannot lead into a dead end that it misses. */
static void wander(search *s) {
    bool is_guided = random_below(s, 2);
    int64_t tries = 1 << (random_below(s, WALK_DOUBLINGS) + 4 * is_guided);
    for (s->trail.size = 0; tries-- && !search_is_overdue(s);) {
        int32_t action = random_action(s, is_guided);
        if (action < 0) return;
        uint64_t hash = s->hash;
        search_take(s, action);
        s->wandered.size = 0;
        search_append(s, &s->wandered, s->changed.items, s->changed.size);
        if ((!tries && !s->trail.size) || leads_back(s, hash)) PUSH(s, s->trail, action);
        else search_toggle(s, &s->wandered);
    }
}

void search_restart(search *s) {
    search_anchor *anchor = s->anchors.items;
    for (search_anchor *other = anchor; other < s->anchors.items + s->anchors.size; other++)
        if (other->work < anchor->work) anchor = other;
    int64_t began = work_of(s);
    search_enter(s, anchor->node);
    wander(s);
    anchor->work += 1;
    if (s->nodes.items[anchor->node].steps + s->trail.size <= s->max_steps) {
        follow(s, anchor->node, NULL, 0);
        if (!keep_record(s, anchor->node)) anchor->work += work_of(s) - began;
    }
    s->restart_work += 1 + work_of(s) - began;
}
