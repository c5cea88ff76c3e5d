/* The sections of the report, below their headings. */
#pragma once

#include "eval/report/page.h"

/* ranking.c */
bool section_ranking(Page *page, Error *error);
bool section_curves(Page *page, Error *error);
bool section_datasets(Page *page, Error *error);

/* record.c */
bool section_times(Page *page, Error *error);
bool section_failures(Page *page, Error *error);
bool section_settings(Page *page, Error *error);

/* gallery.c and hardest.c */
bool section_gallery(Page *page, Error *error);
bool section_hardest(Page *page, Error *error);
