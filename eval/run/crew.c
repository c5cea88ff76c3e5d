#include "eval/run/crew.h"

#include <omp.h>
#include <stdarg.h>

Crew crew_new(Observer observer, Arena *arena) {
    Crew crew = {.count = omp_get_max_threads(), .observer = observer};
    crew.workers = NEW_ZEROED(arena, Worker, crew.count);
    for (int i = 0; i < crew.count; i++)
        crew.workers[i].number = i;
    return crew;
}

void crew_empty(Crew *crew) {
    for (int i = 0; i < crew->count; i++)
        arena_release(&crew->workers[i].kept, (ArenaMark){0});
}

void crew_free(Crew *crew) {
    for (int i = 0; i < crew->count; i++) {
        arena_free(&crew->workers[i].scratch);
        arena_free(&crew->workers[i].kept);
    }
}

bool crew_may_go_on(const Crew *crew, Error *error) {
    return !crew->observer.stop || !atomic_load(crew->observer.stop) || FAIL(error, "stopped");
}

bool crew_each(Crew *crew, int count, Task *task, void *context, Error *error) {
    atomic_bool failed = false;
    atomic_int next = 0;
#pragma omp parallel num_threads(crew->count) if (count > 1)
    {
        Worker *worker = &crew->workers[omp_get_thread_num()];
        Error cause;
        for (int index; !atomic_load(&failed) && (index = atomic_fetch_add(&next, 1)) < count;) {
            bool ok = crew_may_go_on(crew, &cause) && task(context, index, worker, &cause);
            if (!ok && !atomic_exchange(&failed, true))
                *error = cause;
            arena_release(&worker->scratch, (ArenaMark){0});
        }
    }
    return !atomic_load(&failed);
}

void crew_stage(Crew *crew, const char *stage, int64_t total) {
    crew->stage = stage;
    crew->done = 0;
    crew->total = total;
    if (total > 0 && crew->observer.progress)
        crew->observer.progress(crew->observer.context, stage, 0, total);
}

void crew_advance(Crew *crew, int64_t steps) {
    if (steps == 0 || !crew->observer.progress)
        return;
#pragma omp critical(progress)
    {
        crew->done += steps;
        crew->observer.progress(crew->observer.context, crew->stage, crew->done, crew->total);
    }
}

void crew_note(const Crew *crew, const char *format, ...) {
    char line[2 * sizeof(Error)];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    if (crew->observer.note)
        crew->observer.note(crew->observer.context, line);
}
