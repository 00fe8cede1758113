/* Arrays, hash tables and heaps. Their memory is counted, and what is left is freed with the
   search. */
#include <stdlib.h>
#include <string.h>

#include "internal.h"

typedef struct search_block {
    struct search_block *next, **link;
    int64_t bytes;
    max_align_t data[];
} search_block;

static search_block *block_of(void *items) {
    return (search_block *)((char *)items - offsetof(search_block, data));
}

static void relink(search_block *block) {
    *block->link = block;
    if (block->next) block->next->link = &block->next;
}

_Noreturn void search_abandon(search *s, int verdict) {
    s->verdict = verdict;
    longjmp(s->escape, 1);
}

void *search_resize(search *s, void *items, int64_t size, int64_t *room, size_t item) {
    search_block *old = items ? block_of(items) : NULL;
    int64_t wider = size + size / 2 + 8, bytes = wider * (int64_t)item,
            more = bytes - (old ? old->bytes : 0);
    search_block *block =
        s->bytes + more <= s->max_bytes ? realloc(old, sizeof *block + (size_t)bytes) : NULL;
    if (!block) search_abandon(s, SEARCH_OUT_OF_MEMORY);
    if (!items) block->next = s->blocks, block->link = &s->blocks;
    relink(block);
    s->bytes += more, block->bytes = bytes, *room = wider;
    return block->data;
}

void search_release(search *s, void *items) {
    if (!items) return;
    search_block *block = block_of(items);
    if ((*block->link = block->next)) block->next->link = block->link;
    s->bytes -= block->bytes;
    free(block);
}

void search_free(search *s) {
    while (s && s->blocks) search_release(s, s->blocks->data);
    free(s);
}

int64_t search_append(search *s, numbers *array, const int32_t *items, int64_t count) {
    int32_t *copy = EXTEND(s, *array, count);
    if (count) memcpy(copy, items, (size_t)count * sizeof *items);
    return array->size - count;
}

static table_slot *slot_of(const hash_table *table, uint64_t key) {
    uint64_t mask = (uint64_t)table->slots.size - 1, at = key & mask;
    while (table->slots.items[at].value && table->slots.items[at].key != key) at = (at + 1) & mask;
    return &table->slots.items[at];
}

int32_t search_find(const hash_table *table, uint64_t key) {
    return table->count ? slot_of(table, key)->value : 0;
}

int32_t *search_entry(search *s, hash_table *table, uint64_t key) {
    if (2 * table->count >= table->slots.size) {
        hash_table wider = {.count = table->count};
        int64_t size = table->count ? 2 * table->slots.size : 256;
        (void)EXTEND(s, wider.slots, size);
        for (table_slot *old = table->slots.items; table->slots.size--; old++)
            if (old->value) *slot_of(&wider, old->key) = *old;
        RELEASE(s, table->slots);
        *table = wider;
    }
    table_slot *slot = slot_of(table, key);
    table->count += !slot->value, slot->key = key;
    return &slot->value;
}

void search_push(search *s, heap *h, uint64_t key, int32_t value) {
    (void)EXTEND(s, *h, 1);
    int64_t at = h->size - 1;
    for (; at && h->items[(at - 1) / 2].key > key; at = (at - 1) / 2)
        h->items[at] = h->items[(at - 1) / 2];
    h->items[at] = (heap_entry){key, value};
}

void search_pop(heap *h) {
    heap_entry last = h->items[--h->size];
    int64_t at = 0;
    for (int64_t child; (child = 2 * at + 1) < h->size; at = child) {
        child += child + 1 < h->size && h->items[child + 1].key < h->items[child].key;
        if (h->items[child].key >= last.key) break;
        h->items[at] = h->items[child];
    }
    h->items[at] = last;
}
