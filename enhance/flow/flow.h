/* The parts of the flow enhancer. All work at half size, where a ridge period still has four
 * samples. A wave is a print with even contrast about 0; a cell is 2x2 of its samples. */
#pragma once

#include "image/orientation.h"

enum {
    WAVE_CELL = 2,
    WAVE_MARGIN = 8, /* samples round the print that filters may read */
};

/* The course of the ridges, per cell. */
typedef struct {
    Plane angle;     /* orientation */
    Plane bend;      /* radians per sample along the ridge */
    Plane certainty; /* 0 to 1: how much the orientations around agree */
    Plane frequency; /* radians per sample across the ridge */
} Course;

/* Fills all but the frequency. `weight` is 0 for cells off the print. */
void course_follow(Course *course, Plane wave, Plane weight, Arena *arena);

/* Fills the frequency, from a wave that has been smoothed along its ridges. */
void course_measure_frequency(Course *course, Plane wave, Plane weight, Arena *arena);

/* How far a filter reaches, in samples. */
typedef struct {
    float along, across;
} Reach;

/* The wave through a Gabor filter bent along the course; 0 in cells without weight. */
Plane gabor_along(Plane wave, const Course *course, Plane weight, Reach reach, Arena *arena);
