/* Work on single images, which every experiment that needs it shares. */
#pragma once

#include "db/results.h"

typedef struct {
    Hash key;
    Hash method;         /* the part of the key that does not depend on the image */
    const char *failure; /* NULL unless it cannot be matched */
    int reading, minutiae;
    Times times;
    Bytes packed;
} TemplateRecord;

bool db_has_template(Db *db, Hash key);

/* An earlier one with its key stays. */
void db_template_put(Db *db, const TemplateRecord *record);

/* False if there is none. */
bool db_template_get(Db *db, Hash key, Arena *arena, TemplateRecord *record);

/* Whether any of a method's templates has minutiae data, however few. */
bool db_method_ever_worked(Db *db, Hash method);

/* Deletes a method's templates, and the experiments that use them. With `failure`, only those whose
 * failure starts with it, and is not exactly `except`. */
void db_templates_forget(Db *db, Hash method, const char *failure, const char *except);

/* That a file could be decoded. */
void db_image_put(Db *db, Hash content, int width, int height);
bool db_has_image(Db *db, Hash content);

/* Answers that are slow to find and safe to lose. NULL if there is none. */
const char *db_memo(Db *db, Hash key, Arena *arena);
void db_memo_put(Db *db, Hash key, const char *value);
