/* Work on single images, which every experiment that needs it shares. */
#pragma once

#include "db/results.h"

typedef struct {
    Hash key;
    const char *failure; /* NULL unless it cannot be matched */
    int reading, minutiae;
    Times times;
    Bytes packed, map;
} TemplateRecord;

bool db_has_template(Db *db, Hash key);

/* An earlier one with its key stays. */
void db_template_put(Db *db, const TemplateRecord *record);

/* False if there is none. */
bool db_template_get(Db *db, Hash key, Arena *arena, TemplateRecord *record);

/* Deletes templates, and the experiments that use them. */
void db_templates_forget(Db *db, const Hash *keys, int count);

/* That a file could be decoded. */
void db_image_put(Db *db, Hash content, int width, int height);
bool db_has_image(Db *db, Hash content);

/* Answers that are slow to find and safe to lose. NULL if there is none. */
const char *db_memo(Db *db, Hash key, Arena *arena);
void db_memo_put(Db *db, Hash key, const char *value);
