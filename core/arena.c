#include "core/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Under AddressSanitizer each allocation is fenced as malloc's would be. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { FENCE_BYTES = 32 };
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes) ((void)(start), (void)(bytes))
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes) ((void)(start), (void)(bytes))
enum { FENCE_BYTES = 0 };
#endif

enum { ALIGNMENT = 64, BLOCK_BYTES = 3 << 20, HUGE_PAGE = 2 << 20, FIRST_CAPACITY = 8 };

struct ArenaBlock {
    ArenaBlock *next;
    size_t size;
    _Alignas(ALIGNMENT) char bytes[];
};

/* Huge pages, where the system grants them, spare a short command most of its page faults. */
static ArenaBlock *block_new(size_t size) {
    size_t pages = (sizeof(ArenaBlock) + size + HUGE_PAGE - 1) / HUGE_PAGE;
    ArenaBlock *block = aligned_alloc(HUGE_PAGE, pages * HUGE_PAGE);
    if (!block) {
        fputs("ridgebench: out of memory\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    madvise(block, pages * HUGE_PAGE, MADV_HUGEPAGE);
    block->next = NULL;
    block->size = pages * HUGE_PAGE - sizeof *block;
    ASAN_POISON_MEMORY_REGION(block->bytes, block->size);
    return block;
}

static void blocks_free(ArenaBlock *block) {
    while (block) {
        ArenaBlock *next = block->next;
        free(block);
        block = next;
    }
}

/* Moves to the next block. Spare blocks that are too small go, so that they cannot pile up. */
static void advance(Arena *arena, size_t bytes) {
    ArenaBlock **next = arena->current ? &arena->current->next : &arena->first;
    if (!*next || (*next)->size < bytes) {
        blocks_free(*next);
        *next = block_new(bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES);
    }
    arena->current = *next;
    arena->used = 0;
}

void *arena_take(Arena *arena, size_t bytes) {
    size_t padded = (bytes + FENCE_BYTES + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->current || arena->current->size - arena->used < padded)
        advance(arena, padded);
    char *start = arena->current->bytes + arena->used;
    arena->used += padded;
    ASAN_UNPOISON_MEMORY_REGION(start, bytes);
    return start;
}

void *arena_take_zeroed(Arena *arena, size_t bytes) {
    return memset(arena_take(arena, bytes), 0, bytes);
}

void *arena_copy(Arena *arena, const void *data, size_t bytes) {
    void *copy = arena_take(arena, bytes);
    return bytes ? memcpy(copy, data, bytes) : copy;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list measuring, writing;
    va_start(measuring, format);
    va_copy(writing, measuring);
    size_t bytes = (size_t)vsnprintf(NULL, 0, format, measuring) + 1;
    char *text = arena_take(arena, bytes);
    vsnprintf(text, bytes, format, writing);
    va_end(writing);
    va_end(measuring);
    return text;
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t item_bytes) {
    if (count == 0)
        return arena_take(arena, FIRST_CAPACITY * item_bytes);
    if (count < FIRST_CAPACITY || (count & (count - 1)))
        return items;
    return memcpy(arena_take(arena, 2 * count * item_bytes), items, count * item_bytes);
}

ArenaMark arena_mark(const Arena *arena) {
    return (ArenaMark){arena->current, arena->used};
}

void arena_release(Arena *arena, ArenaMark mark) {
    ArenaBlock *block = mark.block ? mark.block : arena->first;
    for (size_t from = mark.used; arena->current; block = block->next, from = 0) {
        size_t to = block == arena->current ? arena->used : block->size;
        ASAN_POISON_MEMORY_REGION(block->bytes + from, to - from);
        if (block == arena->current)
            break;
    }
    arena->current = mark.block;
    arena->used = mark.used;
}

void arena_free(Arena *arena) {
    blocks_free(arena->first);
    *arena = (Arena){0};
}
