/* The tables, as the steps that build them. docs/database.md explains each. */
#pragma once

#include "db/db.h"

enum { APPLICATION_ID = 0x52696467 }; /* "Ridg" */

/* The format that this program writes, kept in the file as `user_version`. */
int schema_format(void);

/* Takes a file from an earlier format, or from 0 if it is empty, to the present one. */
void schema_upgrade(Db *db, int format);
