/* Sets of objects, and the tries that hold them. */
#ifndef RRL_BITSETS_ROWS_H
#define RRL_BITSETS_ROWS_H

#include <string.h>

#include "internal.h"

/* In the output, an emitted tuple follows this many words: its total, its tag and its length. */
enum { HEADER = 3 };

static inline uint64_t bit_of(uint64_t object) { return UINT64_C(1) << (object & 63); }

/* Where a wide row has the word `at`, or would have it. */
static inline uint32_t chunk_place(const row *r, uint32_t at) {
    uint32_t low = 0, high = r->size;
    if (high && at - r->chunks[0].at < high && r->chunks[at - r->chunks[0].at].at == at)
        return at - r->chunks[0].at;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (r->chunks[middle].at < at) low = middle + 1;
        else high = middle;
    }
    return low;
}

static inline uint64_t word_at(const row *r, uint32_t at) {
    uint32_t place = chunk_place(r, at);
    return place < r->size && r->chunks[place].at == at ? r->chunks[place].bits : 0;
}

static inline bool row_has(const bitsets_state *s, const row *r, value object) {
    if (object >= s->objects) return false;
    return (s->is_narrow ? r->bits : word_at(r, (uint32_t)(object >> 6))) & bit_of(object);
}

static inline void row_add(bitsets_state *s, row *r, uint32_t object) {
    if (s->is_narrow) {
        r->bits |= bit_of(object);
        return;
    }
    uint32_t at = object >> 6, place = chunk_place(r, at);
    if (place == r->size || r->chunks[place].at != at) {
        if (r->size == r->room) {
            uint32_t room = r->room ? 2 * r->room : 1;
            chunk *larger = bitsets_allocate(s, room * sizeof *larger);
            if (!larger) return;
            if (r->size) memcpy(larger, r->chunks, r->size * sizeof *larger);
            r->chunks = larger, r->room = room;
        }
        memmove(r->chunks + place + 1, r->chunks + place, (r->size++ - place) * sizeof(chunk));
        r->chunks[place] = (chunk){0, at};
    }
    r->chunks[place].bits |= bit_of(object);
    r->bits = 1;
}

static inline void row_remove(const bitsets_state *s, row *r, uint32_t object) {
    if (s->is_narrow) {
        r->bits &= ~bit_of(object);
        return;
    }
    uint32_t place = chunk_place(r, object >> 6);
    if (place == r->size || r->chunks[place].at != object >> 6) return;
    if (r->chunks[place].bits &= ~bit_of(object)) return;
    memmove(r->chunks + place, r->chunks + place + 1, (--r->size - place) * sizeof(chunk));
    r->bits = r->size > 0;
}

static inline void row_clear(row *r) { r->bits = r->size = 0; }

/* The slot that has this key, or the free one where it belongs. A free slot's row is 0. */
static inline slot *slot_for(slot *slots, uint32_t mask, uint64_t key) {
    uint32_t place = (uint32_t)(key * 0x9E3779B97F4A7C15u >> 32) & mask;
    while (slots[place].row && slots[place].key != key) place = (place + 1) & mask;
    return &slots[place];
}

/* The number of the row that follows an object of the row `parent`, or 0 if there is none. */
static inline uint32_t child_row(const trie *t, uint32_t parent, uint32_t object) {
    if (!parent) return 1 + object;
    return t->slots ? slot_for(t->slots, t->mask, (uint64_t)parent << 32 | object)->row : 0;
}

/* memory.c: moves a hash table to one twice as large. Returns false if memory runs out. */
bool bitsets_rehash(bitsets_state *, slot **slots, uint32_t *mask);

#endif
