/* The part of inputs_visit that goes through a whole dataset. */
#pragma once

#include "cli/inputs.h"

bool batch_visit(const Arguments *arguments, const Visitor *visitor, Arena *arena, Error *error);
