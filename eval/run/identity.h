/* Which dataset of a database a folder or manifest is.
 *
 * Names are not enough, since FVC2002 and FVC2004 both unpack to DB1_B; nor are paths, since
 * folders move. Among the stored datasets with the same title, it is one that
 *   - is at the same path and has any image in common, so a folder may grow or be mended;
 *   - once had exactly these images and labels, so a copy is no second dataset; or
 *   - has left its path and has most of its images in common, so a folder may move and change.
 * Otherwise it is new, and its name gets as much of its path as makes it unique. */
#pragma once

#include "db/catalogue.h"
#include "eval/run/crew.h"

/* Records the dataset and the edition, and gives the edition's id. Of `dataset` it reads the title,
 * the source and whether it is synthetic. With `qualify`, a new one is never named by its title
 * alone. Notes any name that users would not expect. */
int64_t identity_register(Db *db, StoredDataset dataset, const Edition *edition, bool qualify,
                          const Crew *crew, Arena *arena);
