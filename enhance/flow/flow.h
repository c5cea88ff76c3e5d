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
    Image on_print;  /* 0 off the print, and throughout the margin */
    Plane angle;     /* orientation */
    Plane bend;      /* radians per sample along the ridge */
    Plane frequency; /* radians per sample across the ridge */
} Course;

/* Fills the angle and the bend. */
void course_follow(Course *course, Plane wave, Arena *arena);

/* The frequency of each cell, from a wave that has been smoothed along its ridges. */
Plane frequency_measure(Plane wave, Arena *arena);

/* From the middle of a filter's window to its rim, in samples. */
typedef struct {
    float along, across;
} Reach;

/* The wave through a Gabor filter that follows the course; 0 off the print. */
Plane gabor_along(Plane wave, const Course *course, Reach reach, Arena *arena);
