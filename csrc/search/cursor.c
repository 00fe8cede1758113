/* Follows the world's present state, as the facts in which it differs from a base. So a state takes
   room and time in proportion to what has changed, however large the problem. */
#include "internal.h"

static void note(search *s, const int32_t *facts, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        int32_t fact = facts[i];
        COVER(s, s->places, fact);
        int32_t place = s->places.items[fact];
        if (place) {
            int32_t last = s->differing.items[place - 1] = s->differing.items[--s->differing.size];
            s->places.items[last] = place, s->places.items[fact] = 0;
        } else {
            PUSH(s, s->differing, fact);
            s->places.items[fact] = (int32_t)s->differing.size;
        }
        s->hash ^= scrambled((uint64_t)fact + 1);
    }
    s->work += count;
}

void search_toggle(search *s, const numbers *facts) {
    if (facts->size) checked(s, s->world->toggle(s->world, facts->items, (int32_t)facts->size));
    note(s, facts->items, facts->size);
}

void search_go_to(search *s, const int32_t *facts, int64_t count) {
    COVER(s, s->marks, s->places.size);
    s->toggled.size = 0, s->mark++;
    for (int64_t i = 0; i < count; i++) {
        s->marks.items[facts[i]] = s->mark;
        if (!s->places.items[facts[i]]) PUSH(s, s->toggled, facts[i]);
    }
    for (int64_t i = 0; i < s->differing.size; i++)
        if (s->marks.items[s->differing.items[i]] != s->mark)
            PUSH(s, s->toggled, s->differing.items[i]);
    s->work += (count + s->differing.size) / 2;
    search_toggle(s, &s->toggled);
}

void search_take(search *s, int32_t action) {
    int32_t count = checked(s, s->world->take(s->world, action));
    s->changed.size = 0;
    search_append(s, &s->changed, s->world->answer, count);
    note(s, s->changed.items, count);
}

void search_take_back(search *s) { search_toggle(s, &s->changed); }

void search_rebase(search *s, numbers *base) {
    search_append(s, base, s->differing.items, s->differing.size);
    while (s->differing.size) s->places.items[s->differing.items[--s->differing.size]] = 0;
}

void search_restore_base(search *s, numbers *base) {
    search_toggle(s, base);
    search_rebase(s, base);
    RELEASE(s, *base);
}
