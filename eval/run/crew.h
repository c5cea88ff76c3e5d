/* The threads of a run: their memory, their progress, and how they stop. */
#pragma once

#include "eval/run/run.h"

typedef struct {
    Arena scratch; /* emptied after each task */
    Arena kept;    /* emptied by crew_empty */
    int number;
    char apart[128]; /* keeps neighbours off each other's cache lines */
} Worker;

typedef struct {
    Worker *workers;
    int count;
    Observer observer;
    const char *stage;
    int64_t done, total;
} Crew;

Crew crew_new(Observer observer, Arena *arena);
void crew_empty(Crew *crew);
void crew_free(Crew *crew);

typedef bool Task(void *context, int index, Worker *worker, Error *error);

/* Runs the tasks from 0 up, many at once. Starts no more once one has failed or the observer has
 * asked to stop, and then fails. */
bool crew_each(Crew *crew, int count, Task *task, void *context, Error *error);

/* False, with an error, once the observer has asked to stop. */
bool crew_may_go_on(const Crew *crew, Error *error);

/* For the observer. Only crew_advance may be called from a task. */
void crew_stage(Crew *crew, const char *stage, int64_t total);
void crew_advance(Crew *crew, int64_t steps);
void crew_note(const Crew *crew, const char *format, ...) __attribute__((format(printf, 2, 3)));
