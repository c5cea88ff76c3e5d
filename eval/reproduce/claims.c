#include "eval/reproduce/claims.h"

#include "core/numeric.h"
#include "eval/table/table.h"

enum { SIZES = FACET_L5 - FACET_L2 + 1 };

static const Claim CLAIMS[] = {
    {"MAP is within 1 point of the best single L, or better",
     FACET_MAP,
     {FACET_L2, FACET_L5},
     ROLE_DB1 | ROLE_DB2,
     0.01},
    {"facet beats A and B", FACET_MAP, {METHOD_A, METHOD_B}, ROLE_DB1, 0},
    {"Direction helps mrf", MRF_DIRECTED, {MRF_UNDIRECTED, MRF_UNDIRECTED}, ROLE_INKED, 0},
    {"mrf beats directional filtering", MRF_DIRECTED, {METHOD_B, METHOD_B}, ROLE_INKED, 0},
};

static bool difference_at(const Venue *venue, Entrant a, Entrant b, Arena *arena,
                          Difference *difference) {
    return result_difference(venue->results[a], venue->results[b], arena, difference);
}

Finding claim_judge(const Claim *claim, Venues venues, Arena *arena) {
    Difference **excesses = NULL;
    int count = 0;
    bool all_below = true;
    for (int v = 0; v < venues.count; v++)
        for (Entrant rival = claim->rivals.first; rival <= claim->rivals.last; rival++) {
            Difference *difference = NEW(arena, Difference, 1);
            if (!difference_at(venues.items[v], claim->subject, rival, arena, difference))
                return NOT_RESOLVED;
            all_below &= difference->interval.high < claim->margin;
            difference->estimate.value -= claim->margin;
            *difference = difference_of(difference->estimate);
            *APPEND(arena, excesses, count) = difference;
        }
    if (count == 0)
        return NOT_TESTED;
    differences_correct(excesses, count);
    for (int i = 0; i < count; i++)
        if (excesses[i]->verdict == VERDICT_WORSE)
            return CONTRADICTED;
    return all_below ? SUPPORTED : NOT_RESOLVED;
}

typedef struct {
    Difference difference; /* a less b */
    Entrant a, b;
} Duel;

/* Every pair of sizes at every venue, corrected together; 0 if some venue has no intervals. */
static int duel_sizes(Venues venues, Arena *arena, Duel *duels) {
    Difference **family = NULL;
    int count = 0;
    for (int v = 0; v < venues.count; v++)
        for (Entrant a = FACET_L2; a <= FACET_L5; a++)
            for (Entrant b = FACET_L2; b < a; b++) {
                Duel *duel = &duels[count];
                *duel = (Duel){.a = a, .b = b};
                if (!difference_at(venues.items[v], a, b, arena, &duel->difference))
                    return 0;
                *APPEND(arena, family, count) = &duel->difference;
            }
    differences_correct(family, count);
    return count;
}

Finding best_size_judge(Venues venues, Arena *arena) {
    if (venues.count < 2)
        return NOT_TESTED;
    Duel *duels = NEW(arena, Duel, venues.count * SIZES * SIZES);
    int count = duel_sizes(venues, arena, duels), wins[ENTRANTS] = {0}, losses[ENTRANTS] = {0};
    for (const Duel *duel = duels; duel < duels + count; duel++)
        if (duel->difference.verdict != VERDICT_UNRESOLVED) {
            bool a_won = duel->difference.verdict == VERDICT_BETTER;
            wins[a_won ? duel->a : duel->b]++;
            losses[a_won ? duel->b : duel->a]++;
        }
    bool each_loses = true;
    for (Entrant size = FACET_L2; size <= FACET_L5; size++) {
        if (wins[size] == venues.count * (SIZES - 1))
            return CONTRADICTED;
        each_loses &= losses[size] > 0;
    }
    return each_loses ? SUPPORTED : NOT_RESOLVED;
}

static Venues sets_with(const Study *study, unsigned roles) {
    Venues venues = {0};
    for (int set = 0; set < study->sets->count; set++)
        if (study->venues[set].roles & roles)
            venues.items[venues.count++] = &study->venues[set];
    return venues;
}

static const char *venues_text(Venues venues, Arena *arena) {
    if (venues.count == 0)
        return "missing";
    if (venues.count == 1)
        return venues.items[0]->title;
    return arena_printf(arena, "%s and %s", venues.items[0]->title, venues.items[1]->title);
}

static void add_verdict(Grid *verdicts, bool first, const char *claim, const char *data,
                        Finding finding) {
    static const char *const WORDS[] = {"not tested", "not resolved", "supported", "contradicted"};
    grid_row(verdicts, first);
    grid_cell(verdicts, claim);
    grid_cell(verdicts, data);
    grid_cell(verdicts, WORDS[finding]);
}

static void add_evidence(Grid *evidence, const Venue *venue, Entrant a, Entrants rivals) {
    for (Entrant b = rivals.first; b <= rivals.last; b++) {
        grid_row(evidence, b == rivals.first);
        grid_cell(evidence, venue->title);
        grid_cell(evidence, entrant_spec(a));
        grid_cell(evidence, entrant_spec(b));
        GRID_CELL(evidence, "%.2f",
                  100 * (venue->results[a]->rates.eer - venue->results[b]->rates.eer));
        Difference difference;
        grid_cell(evidence, difference_at(venue, a, b, evidence->arena, &difference)
                                ? difference_interval_text(&difference, evidence->arena)
                                : "too few fingers");
    }
}

static void tabulate_claim(const Claim *claim, Venues venues, bool first, Grid *verdicts,
                           Grid *evidence) {
    add_verdict(verdicts, first, claim->words, venues_text(venues, verdicts->arena),
                claim_judge(claim, venues, verdicts->arena));
    for (int v = 0; v < venues.count; v++)
        add_evidence(evidence, venues.items[v], claim->subject, claim->rivals);
}

static void tabulate_best_size(const Study *study, Grid *verdicts, Grid *evidence) {
    const char *words = "The best single L differs between sets";
    Arena *arena = verdicts->arena;
    Venues own = sets_with(study, ROLE_DB1 | ROLE_DB2), fvc = sets_with(study, ROLE_FVC);
    add_verdict(verdicts, true, words, venues_text(own, arena), best_size_judge(own, arena));
    if (fvc.count > 1)
        add_verdict(verdicts, false, words, arena_printf(arena, "The %d FVC sets", fvc.count),
                    best_size_judge(fvc, arena));
    for (int v = 0; v < own.count; v++)
        for (Entrant size = FACET_L2; size < FACET_L5; size++)
            add_evidence(evidence, own.items[v], size, (Entrants){size + 1, FACET_L5});
}

void claims_tabulate(const Study *study, Grid *verdicts, Grid *evidence) {
    grid_column(verdicts, "Claim", false);
    grid_column(verdicts, "Data", false);
    grid_column(verdicts, "Verdict", false);
    grid_column(evidence, "Data", false);
    grid_column(evidence, "Method", false);
    grid_column(evidence, "Minus", false);
    grid_column(evidence, "EER points", true);
    grid_column(evidence, "95% interval", false);
    tabulate_best_size(study, verdicts, evidence);
    const Venue *mean = study_venue(study, ROLE_FVC);
    for (const Claim *claim = CLAIMS; claim < CLAIMS + COUNT_OF(CLAIMS); claim++) {
        tabulate_claim(claim, sets_with(study, claim->roles), true, verdicts, evidence);
        if (mean)
            tabulate_claim(claim, (Venues){{mean}, 1}, false, verdicts, evidence);
    }
    grid_note(verdicts, "By the paired bootstrap over fingers, at 95%. A claim is supported if all "
                        "its comparisons hold, and contradicted if one fails after Holm's "
                        "correction. Not resolved means that these fingers cannot tell.");
    grid_note(verdicts,
              "A (willis) and B (ratha) are ridgebench's versions, which level the contrast first "
              "and were tuned on the FVC sets, as were mrf's open choices. facet is as published. "
              "The papers' own rivals may have been weaker.");
    grid_note(evidence, "Negative favours the first method. These intervals are not corrected for "
                        "the number of comparisons.");
}
