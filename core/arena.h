/* Memory that is given back all at once.
 *
 * A function takes its results and its scratch from the caller's arena, so no error path frees
 * anything. Released memory is kept for reuse: a loop that marks and releases stops calling malloc
 * after its largest turn. One arena serves one thread. Running out of memory ends the process,
 * which the database survives like any other kill. */
#pragma once

#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

/* Starts as {0}. */
typedef struct {
    ArenaBlock *first, *current;
    size_t used; /* bytes of the current block */
} Arena;

typedef struct {
    ArenaBlock *block;
    size_t used;
} ArenaMark;

/* Never NULL; aligned for any vector. */
void *arena_take(Arena *arena, size_t bytes) __attribute__((malloc, returns_nonnull));
void *arena_take_zeroed(Arena *arena, size_t bytes) __attribute__((malloc, returns_nonnull));
void *arena_copy(Arena *arena, const void *data, size_t bytes) __attribute__((returns_nonnull));
char *arena_printf(Arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3), returns_nonnull));

#define NEW(arena, type, count) ((type *)arena_take(arena, sizeof(type) * (size_t)(count)))
#define NEW_ZEROED(arena, type, count)                                                             \
    ((type *)arena_take_zeroed(arena, sizeof(type) * (size_t)(count)))

/* Makes room for one more item in an array that started as NULL and grew only this way. */
void *arena_grow(Arena *arena, void *items, size_t count, size_t item_bytes)
    __attribute__((returns_nonnull));

/* The new last item of a growing array: `*APPEND(arena, names, count) = name`. */
#define APPEND(arena, items, count)                                                                \
    ((items) = arena_grow(arena, items, (size_t)(count), sizeof(__typeof__(*(items)))),            \
     &(items)[(count)++])

/* Releasing gives back everything taken since the mark. */
ArenaMark arena_mark(const Arena *arena);
void arena_release(Arena *arena, ArenaMark mark);
void arena_free(Arena *arena);
