/* The table for programs: a column for every figure and mark, with plain numbers. */
#pragma once

#include "eval/stats/results.h"
#include "eval/table/grid.h"

void records_add(Grid *grid, const Block *block, bool compared);
