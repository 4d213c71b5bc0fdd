/* Where the vertices of each solid lie. Shaders include this too. */
#ifndef CNB_SOLIDS_H
#define CNB_SOLIDS_H

#include <conurb/portable.h>

/* Rings have a foot and a top for each corner. Their first setting is how far they are rounded, and their second how
 * far the top shrinks towards its middle. */
#define CNB_SOLID_PRISM 0u
#define CNB_SOLID_OCTAGON 1u
#define CNB_SOLID_DRUM 2u
/* Roofs' settings are how far their top lies from their ends, and from their front. */
#define CNB_SOLID_RIDGE 3u
#define CNB_SOLID_MANSARD 4u
#define CNB_SOLID_EAVES 5u
#define CNB_SOLIDS 6u

#define CNB_DRUM_SIDES 20u
#define CNB_RING_SIDES(solid) ((solid) == CNB_SOLID_PRISM ? 4u : (solid) == CNB_SOLID_OCTAGON ? 8u : CNB_DRUM_SIDES)
#define CNB_ROOF_VERTICES(solid) ((solid) == CNB_SOLID_RIDGE ? 6u : (solid) == CNB_SOLID_MANSARD ? 8u : 18u)

#define CNB_HEIGHT_STEP_M 0.03125f
#define CNB_PLINTH_STEP_M 0.125f

/* Shares of a part's front, of its depth and of its height. */
CNB_SHARED_STRUCT(cnb_unit_point) {
    float along, across, up;
};

/* A point near the first corner, taken round to another. */
CNB_SHARED cnb_unit_point cnb_near_corner(cnb_word corner, float along, float across, float up) {
    cnb_unit_point found;
    found.along = ((corner + 1u) & 2u) != 0u ? 1.0f - along : along;
    found.across = (corner & 2u) != 0u ? 1.0f - across : across;
    found.up = up;
    return found;
}

/* Each side has two points, and the front's are 0 and 1. */
CNB_SHARED cnb_unit_point cnb_cut_corner(cnb_word index, float along, float across) {
    const bool is_on_end = (index & 2u) != 0u;
    return cnb_near_corner((index + 1u) >> 1, is_on_end ? 0.0f : along, is_on_end ? across : 0.0f, 0.0f);
}

/* The wall from corner 0 to 1 faces the front. Corners go on round for ever. */
CNB_SHARED cnb_unit_point cnb_ring_corner(cnb_word solid, float rounding, cnb_word corner) {
    if (solid == CNB_SOLID_PRISM)
        return cnb_near_corner(corner, 0.0f, 0.0f, 0.0f);
    if (solid == CNB_SOLID_OCTAGON)
        return cnb_cut_corner(corner, rounding, rounding);
    const float angle = (CNB_FLOAT(corner % CNB_DRUM_SIDES) - 0.5f) * (6.2831853f / CNB_FLOAT(CNB_DRUM_SIDES));
    const float across = cnb_ramp(1.0f - rounding, rounding - 1.0f, cosf(angle));
    return cnb_near_corner(0u, 0.5f + 0.5f * sinf(angle), across, 0.0f);
}

CNB_SHARED cnb_unit_point cnb_ring_vertex(cnb_word solid, float rounding, float taper, cnb_word vertex) {
    cnb_unit_point found = cnb_ring_corner(solid, rounding, vertex >> 1);
    found.up = CNB_FLOAT(vertex & 1u);
    found.along = cnb_lerp(found.along, 0.5f, taper * found.up);
    found.across = cnb_lerp(found.across, 0.5f, taper * found.up);
    return found;
}

/* First the four corners. Then a mansard has four more on top, and the others the two ends of a ridge. Upturned eaves
 * go on with four corners halfway up, and two low points on each side. */
CNB_SHARED cnb_unit_point cnb_roof_vertex(cnb_word solid, float from_end, float from_front, cnb_word vertex) {
    if (vertex < 4u)
        return cnb_near_corner(vertex, 0.0f, 0.0f, solid == CNB_SOLID_EAVES ? 0.36f : 0.0f);
    if (solid != CNB_SOLID_EAVES || vertex < 6u)
        return cnb_near_corner(vertex, from_end, from_front, 1.0f);
    if (vertex < 10u)
        return cnb_near_corner(vertex - 6u, 0.6f * from_end, 0.6f * from_front, 0.42f);
    return cnb_cut_corner(vertex - 10u, 0.5f * from_end, 0.5f * from_front);
}

#endif
