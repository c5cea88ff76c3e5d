#include "eval/reproduce/study.h"

#include "image/scale.h"

const char *entrant_spec(Entrant entrant) {
    static const char *const SPECS[ENTRANTS] = {
        "facet:L=2", "facet:L=3", "facet:L=4",         "facet:L=5", "facet",
        "willis",    "ratha",     "mrf:direction=off", "mrf",       "threshold"};
    return SPECS[entrant];
}

static bool load(const Study *study, Entrants entrants, unsigned roles, Arena *arena,
                 Results *results, Error *error) {
    Experiment *chosen = NULL;
    int count = 0;
    for (int set = 0; set < study->sets->count; set++)
        for (Entrant entrant = entrants.first; entrant <= entrants.last; entrant++)
            if (study->sets->roles[set] & roles)
                *APPEND(arena, chosen, count) = study->experiments[set * ENTRANTS + (int)entrant];
    return results_load(study->db, chosen, count, arena, results, error);
}

bool study_results(const Study *study, Entrants entrants, unsigned roles, Arena *arena,
                   Results *results, Error *error) {
    if (!load(study, entrants, roles, arena, results, error))
        return false;
    results->block_count = results->dataset_count;
    if (!results->means || !(roles & ROLE_FVC) || !study->fvc_mean.title) {
        results->means = NULL;
        return true;
    }
    Results fvc;
    if (!load(study, entrants, ROLE_FVC, arena, &fvc, error))
        return false;
    results->blocks[results->block_count++] = *fvc.means;
    return true;
}

static const char *venue_title(const char *name, unsigned roles, Arena *arena) {
    const char *role = roles & ROLE_DB1 ? "DB1" : roles & ROLE_DB2 ? "DB2" : "Inked";
    return roles == ROLE_FVC ? name : arena_printf(arena, "%s (%s)", role, name);
}

static Venue venue_of(const Block *block, const char *title, unsigned roles) {
    Venue venue = {.title = title, .roles = roles};
    for (Entrant entrant = 0; entrant < ENTRANTS; entrant++)
        venue.results[entrant] = block_find(block, entrant_spec(entrant), NULL);
    return venue;
}

static bool load_venues(Study *study, Arena *arena, Error *error) {
    const Sets *sets = study->sets;
    int fvc_count = 0;
    for (int set = 0; set < sets->count; set++)
        fvc_count += (sets->roles[set] & ROLE_FVC) != 0;
    if (fvc_count > 1)
        study->fvc_mean.title = arena_printf(arena, "Mean of %d FVC sets", fvc_count);
    Results all;
    if (!study_results(study, (Entrants){0, ENTRANTS - 1}, ROLE_ANY, arena, &all, error))
        return false;
    for (int set = 0; set < sets->count; set++)
        study->venues[set] = venue_of(
            results_block(&all, study->experiments[(ptrdiff_t)set * ENTRANTS].dataset),
            venue_title(sets->datasets[set].name, sets->roles[set], arena), sets->roles[set]);
    if (all.means)
        study->fvc_mean = venue_of(all.means, study->fvc_mean.title, ROLE_FVC);
    return true;
}

bool study_run(Db *db, const Sets *sets, RunRequest request, Arena *arena, Study *study,
               Error *error) {
    Contender contenders[ENTRANTS] = {0};
    for (Entrant entrant = 0; entrant < ENTRANTS; entrant++)
        if (!enhancer_parse(entrant_spec(entrant), &contenders[entrant].spec, error))
            return false;
    const Matcher *tico;
    if (!matcher_find("tico", &tico, error))
        return false;
    request = (RunRequest){.datasets = sets->datasets,
                           .dataset_count = sets->count,
                           .contenders = contenders,
                           .contender_count = ENTRANTS,
                           .matchers = &tico,
                           .matcher_count = 1,
                           .dpi = WORKING_DPI,
                           .command = request.command,
                           .build = request.build,
                           .observer = request.observer};
    *study = (Study){.db = db, .sets = sets};
    int count;
    if (!run_experiments(db, &request, arena, &study->experiments, &count, error))
        return false;
    if (count != sets->count * ENTRANTS)
        return FAIL(error, "two of the sets are the same folder");
    return load_venues(study, arena, error);
}

const Venue *study_venue(const Study *study, Role role) {
    if (role == ROLE_FVC)
        return study->fvc_mean.title ? &study->fvc_mean : NULL;
    const Dataset *dataset = sets_first(study->sets, role);
    return dataset ? &study->venues[dataset - study->sets->datasets] : NULL;
}
