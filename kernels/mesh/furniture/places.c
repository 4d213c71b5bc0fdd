#include "mesh/furniture/places.h"

void cnb_mix_srgb(uint32_t from, uint32_t to, float share, uint8_t srgb[3]) {
    for (int channel = 0; channel < 3; channel++)
        srgb[channel] =
            cnb_as_byte(255 * cnb_mix(cnb_byte_share(from, 2 - channel), cnb_byte_share(to, 2 - channel), share));
}

/* A place's weights in the triangle of corners 0, `second` and the next. Returns the least of them. */
static float weigh(const cnb_tile *tile, int second, cnb_vec at, float weights[3]) {
    const cnb_vec first = cnb_plan_of(tile->corners[0].at), way = cnb_sub(at, first);
    const cnb_vec u = cnb_sub(cnb_plan_of(tile->corners[second].at), first);
    const cnb_vec v = cnb_sub(cnb_plan_of(tile->corners[second + 1].at), first);
    const float twice_area = cnb_cross(u, v), per_area = 1 / cnb_max(twice_area, 1e-3f);
    weights[1] = cnb_cross(way, v) * per_area;
    weights[2] = cnb_cross(u, way) * per_area;
    weights[0] = 1 - weights[1] - weights[2];
    return twice_area > 1e-3f ? cnb_min(weights[0], cnb_min(weights[1], weights[2])) : -INFINITY;
}

cnb_footing cnb_footing_on(const cnb_tile *tile, cnb_vec at) {
    float weights[2][3];
    const float inwardness[] = {weigh(tile, 1, at, weights[0]), weigh(tile, 2, at, weights[1])};
    const int half = inwardness[1] > inwardness[0];
    cnb_footing sum = {at, .inwardness = inwardness[half]};
    for (int i = 0; i < 3; i++) {
        const cnb_ground_corner *corner = &tile->corners[i ? i + half : 0];
        const float weight = weights[half][i];
        sum.slope =
            cnb_step(sum.slope, (cnb_vec){corner->slope[0], corner->slope[1]}, weight * (1.0f / CNB_SLOPE_STEPS));
        sum.z_m += weight * corner->at[2];
        sum.depth_m += weight * 0.01f * (float)corner->depth_cm;
        sum.moisture += weight * (1.0f / 255) * (float)corner->moisture;
        sum.celsius += weight * 0.01f * (float)corner->celsius_100;
    }
    return sum;
}

cnb_tile cnb_tile_between(const float right[2][3], const float left[2][3]) {
    const float *const corners[] = {right[0], right[1], left[1], left[0]};
    cnb_tile tile;
    for (int c = 0; c < 4; c++)
        tile.corners[c] = (cnb_ground_corner){{corners[c][0], corners[c][1], corners[c][2]}};
    return tile;
}

cnb_box cnb_tile_box(const cnb_tile *tile) {
    cnb_box box = CNB_EMPTY_BOX;
    for (int c = 0; c < 4; c++)
        box = cnb_box_joined(box, cnb_box_around(cnb_plan_of(tile->corners[c].at), 0));
    return box;
}

cnb_kerbside cnb_kerbside_of(const cnb_half_road *road) {
    const cnb_vec from = cnb_plan_of(road->centre[0]), span = cnb_sub(cnb_plan_of(road->centre[1]), from);
    const float span_m = cnb_length(span);
    const cnb_vec way = cnb_scale(span, 1 / cnb_max(span_m, 1e-3f));
    float taken_m[2], aside_m[2];
    for (int end = 0; end < 2; end++) {
        taken_m[end] = cnb_max(0.1f * (float)road->finish.ends[end].junction_dm, 0);
        aside_m[end] = cnb_cross(way, cnb_sub(cnb_plan_of(road->gutter[end]), from));
    }
    return (cnb_kerbside){road, cnb_step(from, way, taken_m[0]), way, span_m - taken_m[0] - taken_m[1],
                          cnb_min(aside_m[0], aside_m[1])};
}

/* Where a line that runs beside the road crosses a cut: as a share of the line, and the point. */
static float cross_line(const cnb_kerbside *side, const float ends[2][3], float along_m, cnb_vec *at) {
    const cnb_vec from = cnb_plan_of(ends[0]), span = cnb_sub(cnb_plan_of(ends[1]), from);
    const float share =
        (along_m - cnb_dot(cnb_sub(from, side->start), side->way)) / cnb_max(cnb_dot(span, side->way), 1e-3f);
    *at = cnb_step(from, span, cnb_clamp(share, 0, 1));
    return share;
}

cnb_kerb_cut cnb_cut_at(const cnb_kerbside *side, float along_m) {
    cnb_vec gutter, back;
    const float share = cross_line(side, side->road->gutter, along_m, &gutter);
    const float back_share = cross_line(side, side->road->back, along_m, &back);
    return (cnb_kerb_cut){gutter, cnb_max(cnb_cross(side->way, cnb_sub(back, gutter)), 0),
                          cnb_min(share, back_share) > 0 && cnb_max(share, back_share) < 1};
}

void cnb_stand_on_sidewalk(const cnb_kerbside *side, const cnb_kerb_cut *cut, float behind_m, float foot[3]) {
    const cnb_vec at = cnb_step(cut->gutter, cnb_left(side->way), behind_m);
    cnb_tile sidewalk = cnb_tile_between(side->road->gutter, side->road->back);
    for (int c = 0; c < 2; c++)
        sidewalk.corners[c].at[2] += CNB_KERB_HEIGHT_M;
    const cnb_tile road = cnb_tile_between(side->road->centre, side->road->gutter);
    foot[0] = at.x;
    foot[1] = at.y;
    foot[2] = cnb_footing_on(cut->sidewalk_m > 0.1f ? &sidewalk : &road, at).z_m;
}
