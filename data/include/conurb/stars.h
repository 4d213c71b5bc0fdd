/* The stars that an eye can see. data/stars/README.md credits their source. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    double right_ascension, declination; /* radians, J2000 */
    double magnitude;
    double colour_index; /* B-V: 0 is white, and 1.5 orange */
} cnb_star;

size_t cnb_star_count(void);

/* Rank 0 is the brightest. */
cnb_star cnb_real_star(size_t rank);

/* As bright as the real star of that rank, but anywhere in the sky and of any star's colour. */
cnb_star cnb_random_star(uint64_t seed, size_t rank);
