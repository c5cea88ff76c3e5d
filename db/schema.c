#include "db/schema.h"

#include "core/numeric.h"
#include "db/sql.h"

/* Step n takes format n to n + 1. A step that was released never changes: add another, so that new
 * files and upgraded ones are built by the same statements. Hashes are stored as signed integers.
 */
static const char *const steps[] = {
    "CREATE TABLE dataset (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  name TEXT NOT NULL UNIQUE,\n"
    "  title TEXT NOT NULL, -- the name of its folder or manifest, which others may share\n"
    "  source TEXT NOT NULL, -- its absolute path; '' if only imported scores name it\n"
    "  displaced INTEGER NOT NULL, -- 1 once other images were found at that path\n"
    "  synthetic INTEGER NOT NULL);\n"

    "CREATE TABLE edition ( -- a dataset's images, labels and scale at one time\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  dataset INTEGER NOT NULL REFERENCES dataset,\n"
    "  key INTEGER NOT NULL,\n"
    "  labels INTEGER NOT NULL, -- the part of the key that covers names, fingers and contents\n"
    "  images INTEGER NOT NULL,\n"
    "  fingers INTEGER NOT NULL,\n"
    "  UNIQUE (dataset, key));\n"

    "CREATE TABLE member (\n"
    "  edition INTEGER NOT NULL REFERENCES edition,\n"
    "  position INTEGER NOT NULL, -- from 0\n"
    "  name TEXT NOT NULL,\n"
    "  path TEXT, -- NULL if it is the name below the dataset's source\n"
    "  finger INTEGER NOT NULL, -- from 0; -1 if unknown\n"
    "  finger_name TEXT NOT NULL,\n"
    "  impression TEXT NOT NULL,\n"
    "  content INTEGER NOT NULL, -- XXH3 of the file\n"
    "  scale REAL NOT NULL,\n"
    "  PRIMARY KEY (edition, position)) WITHOUT ROWID;\n"

    "CREATE TABLE left_out (\n"
    "  edition INTEGER NOT NULL REFERENCES edition,\n"
    "  name TEXT NOT NULL,\n"
    "  cause TEXT NOT NULL,\n"
    "  PRIMARY KEY (edition, name)) WITHOUT ROWID;\n"

    "CREATE TABLE image ( -- each file that was decoded\n"
    "  content INTEGER PRIMARY KEY,\n"
    "  width INTEGER NOT NULL,\n"
    "  height INTEGER NOT NULL);\n"

    "CREATE TABLE template (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  key INTEGER NOT NULL UNIQUE, -- of the image, scale, method and versions\n"
    "  failure TEXT,\n"
    "  reading INTEGER NOT NULL, -- of a user's output: 1 grey, 2 light ridges, 4 resized, 8 "
    "astray\n"
    "  minutiae INTEGER NOT NULL,\n"
    "  shared_seconds REAL NOT NULL,\n"
    "  enhance_seconds REAL NOT NULL,\n"
    "  extract_seconds REAL NOT NULL,\n"
    "  data BLOB,\n"
    "  map BLOB); -- a PNG, for a few images of a user's method\n"

    "CREATE TABLE experiment (\n"
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,\n"
    "  edition INTEGER NOT NULL REFERENCES edition,\n"
    "  key INTEGER NOT NULL,\n"
    "  conditions INTEGER NOT NULL, -- equal where results may be compared\n"
    "  lineage INTEGER NOT NULL, -- equal where scores may carry over\n"
    "  origin INTEGER NOT NULL, -- 0 built in, 1 folder, 2 command, 3 imported\n"
    "  enhancer TEXT NOT NULL,\n"
    "  resolved TEXT NOT NULL,\n"
    "  matcher TEXT NOT NULL,\n"
    "  enhancer_version INTEGER NOT NULL,\n"
    "  matcher_version INTEGER NOT NULL,\n"
    "  print_version INTEGER NOT NULL,\n"
    "  extractor_version INTEGER NOT NULL,\n"
    "  protocol TEXT NOT NULL,\n"
    "  genuine INTEGER NOT NULL,\n"
    "  impostor INTEGER NOT NULL,\n"
    "  impostors_possible INTEGER NOT NULL,\n"
    "  scale REAL NOT NULL,\n"
    "  scale_origin TEXT NOT NULL,\n"
    "  command TEXT NOT NULL,\n"
    "  build TEXT NOT NULL,\n"
    "  first_score INTEGER NOT NULL, -- it owns genuine + impostor ids from here on\n"
    "  failed INTEGER,\n"
    "  shared_seconds REAL, -- means, of processor time\n"
    "  enhance_seconds REAL,\n"
    "  extract_seconds REAL,\n"
    "  timed_comparisons INTEGER NOT NULL DEFAULT 0,\n"
    "  timed_seconds REAL NOT NULL DEFAULT 0,\n"
    "  finished_at TEXT,\n"
    "  recency INTEGER UNIQUE, -- NULL until it is finished\n"
    "  UNIQUE (edition, key));\n"

    "CREATE TABLE experiment_template (\n"
    "  experiment INTEGER NOT NULL REFERENCES experiment,\n"
    "  position INTEGER NOT NULL,\n"
    "  template INTEGER NOT NULL, -- its key\n"
    "  PRIMARY KEY (experiment, position)) WITHOUT ROWID;\n"

    "CREATE TABLE score (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  pair INTEGER NOT NULL, -- (probe * images + gallery) * 2 + genuine\n"
    "  value REAL NOT NULL);\n"

    "CREATE TABLE shard (\n"
    "  id INTEGER PRIMARY KEY,\n"
    "  job INTEGER NOT NULL, -- of the whole request\n"
    "  number INTEGER NOT NULL,\n"
    "  count INTEGER NOT NULL,\n"
    "  finished INTEGER NOT NULL,\n"
    "  command TEXT NOT NULL,\n"
    "  UNIQUE (job, number));\n"

    "CREATE TABLE shard_experiment (\n"
    "  shard INTEGER NOT NULL REFERENCES shard,\n"
    "  place INTEGER NOT NULL, -- among the job's experiments\n"
    "  experiment INTEGER NOT NULL,\n"
    "  PRIMARY KEY (shard, place)) WITHOUT ROWID;\n"

    "CREATE TABLE memo ( -- small answers that are slow to find; may be emptied\n"
    "  key INTEGER PRIMARY KEY,\n"
    "  value TEXT NOT NULL);\n"

    "CREATE VIEW current_experiment AS\n"
    "  SELECT d.name AS dataset, n.images, e.*\n"
    "  FROM experiment e JOIN edition n ON n.id = e.edition JOIN dataset d ON d.id = n.dataset\n"
    "  WHERE e.recency IN (\n"
    "    SELECT max(recency) FROM experiment JOIN edition ON edition.id = edition\n"
    "    GROUP BY dataset, enhancer, matcher);\n"

    "CREATE VIEW scores (dataset, enhancer, matcher, probe, gallery, genuine, score) AS\n"
    "  SELECT e.dataset, e.enhancer, e.matcher, p.name, g.name, s.pair % 2, s.value\n"
    "  FROM current_experiment e\n"
    "  CROSS JOIN score s\n"
    "    ON s.id >= e.first_score AND s.id < e.first_score + e.genuine + e.impostor\n"
    "  LEFT JOIN member p ON p.edition = e.edition AND p.position = s.pair / 2 / e.images\n"
    "  LEFT JOIN member g ON g.edition = e.edition AND g.position = s.pair / 2 % e.images;\n"

    "CREATE VIEW images (dataset, enhancer, matcher, image, finger, content, scale, minutiae,\n"
    "                    failure, enhance_seconds, extract_seconds) AS\n"
    "  SELECT e.dataset, e.enhancer, e.matcher, m.name, m.finger_name,\n"
    "    printf('%016x', m.content), m.scale, t.minutiae, t.failure, t.enhance_seconds,\n"
    "    t.extract_seconds\n"
    "  FROM current_experiment e\n"
    "  JOIN member m ON m.edition = e.edition\n"
    "  JOIN experiment_template x ON x.experiment = e.id AND x.position = m.position\n"
    "  JOIN template t ON t.key = x.template;\n",
};

int schema_format(void) {
    return COUNT_OF(steps);
}

void schema_upgrade(Db *db, int format) {
    if (format == 0)
        sql_script(db, "PRAGMA auto_vacuum = INCREMENTAL");
    sql_script(db, "BEGIN IMMEDIATE");
    for (int step = format; step < schema_format(); step++)
        sql_script(db, steps[step]);
    sql_script(db, arena_printf(&db->arena,
                                "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                                APPLICATION_ID, schema_format()));
}
