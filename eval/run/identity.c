#include "eval/run/identity.h"

#include "dataset/folder.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Db *db;
    Arena *arena;
    StoredDataset *stored;
    int count;
} Catalogue;

static int by_hash(const void *a, const void *b) {
    return (*(const Hash *)a > *(const Hash *)b) - (*(const Hash *)a < *(const Hash *)b);
}

/* The images that two datasets have in common, as a share of each. */
typedef struct {
    double of_stored, of_new;
} Overlap;

static Overlap overlap(const Catalogue *catalogue, const StoredDataset *stored,
                       const Edition *edition) {
    Hash *contents;
    int count = db_dataset_contents(catalogue->db, stored->id, catalogue->arena, &contents);
    if (count == 0)
        return (Overlap){0};
    qsort(contents, (size_t)count, sizeof(Hash), by_hash);
    double common = 0;
    for (int i = 0; i < edition->image_count; i++)
        common += bsearch(&edition->images[i].content, contents, (size_t)count, sizeof(Hash),
                          by_hash) != NULL;
    return (Overlap){common / count, common / edition->image_count};
}

static bool is_in_place(const StoredDataset *stored) {
    return !stored->displaced && access(stored->source, F_OK) == 0;
}

/* How sure it is that the two are one dataset; 0 if they are not. */
typedef enum { UNRELATED, RENAMED, IMPORTED, LISTED, MOVED, COPY, IN_PLACE } Kinship;

/* Whether the dataset is a manifest of images in the stored one's folder. */
static bool lists(const StoredDataset *dataset, const Edition *edition,
                  const StoredDataset *stored) {
    const char *image = edition->images[0].path;
    return path_within(image, stored->source) && !path_within(image, dataset->source);
}

static Kinship kinship(const Catalogue *catalogue, const StoredDataset *stored,
                       const StoredDataset *dataset, const Edition *edition) {
    bool identical = db_dataset_had(catalogue->db, stored->id, edition->labels);
    if (strcmp(stored->title, dataset->title) != 0)
        return identical && !is_in_place(stored) && is_in_place(dataset) ? RENAMED : UNRELATED;
    if (!*stored->source)
        return IMPORTED;
    bool same_path = strcmp(stored->source, dataset->source) == 0 && !stored->displaced;
    if (identical)
        return same_path ? IN_PLACE : COPY;
    Overlap common = overlap(catalogue, stored, edition);
    if (same_path)
        return common.of_new > 0 ? IN_PLACE : UNRELATED;
    if (!is_in_place(stored))
        return common.of_stored > 0.5 || common.of_new > 0.5 ? MOVED : UNRELATED;
    return common.of_stored > 0.5 && common.of_new > 0.5 && lists(dataset, edition, stored)
               ? LISTED
               : UNRELATED;
}

static bool is_taken(const Catalogue *catalogue, const char *name) {
    for (int i = 0; i < catalogue->count; i++)
        if (strcmp(catalogue->stored[i].name, name) == 0)
            return true;
    return false;
}

static const char *numbered(const Catalogue *catalogue, const char *stem, const char *word) {
    const char *name = arena_printf(catalogue->arena, "%s (%s)", stem, word);
    for (int number = 2; is_taken(catalogue, name); number++)
        name = arena_printf(catalogue->arena, "%s (%s %d)", stem, word, number);
    return name;
}

/* DB1_B, else FVC2004/DB1_B, and so on; a manifest first tries its name with the extension. */
static const char *free_name(const Catalogue *catalogue, const StoredDataset *dataset,
                             bool qualify) {
    if (!qualify && !is_taken(catalogue, dataset->title))
        return dataset->title;
    const char *source = dataset->source;
    for (const char *slash = strrchr(source, '/'); slash;
         slash = memrchr(source, '/', (size_t)(slash - source)))
        if (strcmp(slash + 1, dataset->title) != 0 && !is_taken(catalogue, slash + 1))
            return slash + 1;
    return numbered(catalogue, dataset->title, "other");
}

/* Other images now fill the path of a stored dataset. The name goes with the path, so that it never
 * shows the scores of images that are gone; the stored dataset keeps its results under a new one.
 */
static void displace(const Catalogue *catalogue, StoredDataset *dataset, bool take_name,
                     const Crew *crew) {
    for (int i = 0; i < catalogue->count; i++) {
        StoredDataset *other = &catalogue->stored[i];
        if (other->id == dataset->id || other->displaced ||
            strcmp(other->source, dataset->source) != 0)
            continue;
        if (take_name)
            dataset->name = other->name;
        other->name = numbered(catalogue, other->name, "earlier");
        other->displaced = true;
        db_dataset_put(catalogue->db, other);
        crew_note(crew, "%s held other images before; their results are kept as '%s'",
                  dataset->source, other->name);
    }
}

int64_t identity_register(Db *db, StoredDataset dataset, const Edition *edition, bool qualify,
                          const Crew *crew, Arena *arena) {
    Catalogue catalogue = {db, arena, NULL, 0};
    catalogue.count = db_datasets(db, arena, &catalogue.stored);
    StoredDataset same = {0};
    Kinship closest = qualify ? LISTED : UNRELATED;
    for (int i = 0; i < catalogue.count; i++) {
        Kinship kin = kinship(&catalogue, &catalogue.stored[i], &dataset, edition);
        if (kin > closest) {
            closest = kin;
            same = catalogue.stored[i];
        }
    }
    dataset.id = same.id;
    dataset.name =
        same.id && closest != RENAMED ? same.name : free_name(&catalogue, &dataset, qualify);
    displace(&catalogue, &dataset, !same.id || same.displaced || closest == RENAMED, crew);
    if (closest == RENAMED || (same.id && closest == LISTED))
        crew_note(crew, "%s takes the place of %s in the results", dataset.source, same.source);
    if (strcmp(dataset.name, dataset.title) != 0)
        crew_note(crew, "%s is named '%s' in the results, since another dataset is also called %s",
                  dataset.source, dataset.name, dataset.title);
    if (closest == COPY && is_in_place(&same))
        dataset.source = same.source;
    return db_edition_put(db, db_dataset_put(db, &dataset), edition);
}
