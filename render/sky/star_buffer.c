#include "sky/star_buffer.h"

#include <math.h>

bool cnb_stars_create(const cnb_device *device, cnb_star_buffer *stars, cnb_error *error) {
    stars->kind = CNB_STARS_NONE;
    return cnb_buffer_create(device, "stars", cnb_star_count() * sizeof(cnb_star_data),
                             VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, CNB_HOST_WRITES, &stars->buffer, error);
}

void cnb_stars_destroy(const cnb_device *device, cnb_star_buffer *stars) {
    cnb_buffer_destroy(device, &stars->buffer);
}

static cnb_star_data star_data(cnb_star star) {
    static const cnb_heavens unturned = {.from_stars = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    double way[3];
    cnb_star_way(&unturned, star, way);
    /* A colour index is the ratio of green light to blue, in magnitudes. Stars a little hotter than the Sun look white.
     */
    const double warmth = fmin(star.colour_index, 1.8) - 0.45;
    return (cnb_star_data){.way = {(float)way[0], (float)way[1], (float)way[2]},
                           .magnitude = (float)star.magnitude,
                           .colour = {(float)exp(0.45 * warmth), (float)exp(-0.1 * warmth), (float)exp(-0.8 * warmth)}};
}

bool cnb_stars_use(const cnb_device *device, const cnb_sky *sky, cnb_star_buffer *stars, cnb_error *error) {
    if (stars->kind == sky->stars && stars->seed == sky->seed)
        return true;
    stars->kind = sky->stars;
    stars->seed = sky->seed;
    stars->count = sky->stars == CNB_STARS_NONE ? 0 : cnb_star_count();
    cnb_star_data *data = stars->buffer.mapped;
    for (size_t rank = 0; rank < stars->count; rank++)
        data[rank] = star_data(sky->stars == CNB_STARS_REAL ? cnb_real_star(rank) : cnb_random_star(sky->seed, rank));
    return true;
}

uint32_t cnb_stars_to_draw(const cnb_star_buffer *stars, const cnb_sky_data *sky) {
    size_t seen = 0, unseen = stars->count;
    while (seen < unseen) {
        const size_t middle = (seen + unseen) / 2;
        if (cnb_real_star(middle).magnitude < sky->faintest_star)
            seen = middle + 1;
        else
            unseen = middle;
    }
    return (uint32_t)seen;
}
